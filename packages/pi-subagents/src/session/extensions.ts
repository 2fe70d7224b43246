// Which of root's extensions a child loads.
import { basename, dirname, isAbsolute, parse, sep } from "node:path";
import type { Extension, SourceInfo } from "@earendil-works/pi-coding-agent";
import type { Role } from "../config/role.ts";
import type { Settings } from "../config/settings.ts";
import { manifestAbove } from "../contract/extension-inheritance.ts";
import { STOCK_TOOLS } from "../core/tool-names.ts";
import type { Launch } from "./launch.ts";

export const GUARD_EVENTS: string[] = [
  "tool_call",
  "tool_result",
  "context",
  "context_with_system",
  "before_provider_request",
  "before_provider_headers",
];

export const isSynthetic = (path: string): boolean => path.startsWith("<") || path.startsWith("builtin:");

const hasAny = ({ handlers, tools }: Extension, events: string[]): boolean =>
  events.some((event) => handlers.has(event)) || STOCK_TOOLS.some((name) => tools.has(name));

export const isGuard = (extension: Extension): boolean => hasAny(extension, GUARD_EVENTS);
export const guardsTools = (extension: Extension): boolean => hasAny(extension, ["tool_call", "tool_result"]);

export const isInside = (file: string, path: string): boolean => file === path || file.startsWith(path + sep);

/** What a person may call an extension: its file, its folder when the file is an index, or its package. */
export function namesOf({ path, origin, source }: SourceInfo): string[] {
  const { name, base, dir } = parse(path.replace(/^builtin:/, ""));
  const folder = ["src", "dist"].includes(basename(dir)) ? dirname(dir) : dir;
  const own = name === "index" ? [basename(folder)] : [name, base];
  const inPackage = origin === "package" || name === "index" ? manifestAbove(path)?.name : undefined;
  return [...own, ...(typeof inPackage === "string" ? [inPackage, basename(inPackage)] : []), source];
}

export function isNamed(source: SourceInfo, entry: string): boolean {
  if (isAbsolute(entry)) return isInside(source.path, entry);
  return namesOf(source).some((name) => name.toLowerCase() === entry.toLowerCase());
}

/** Root's extensions, less Pi's built-in ones and the two of this project, which only root has use for. */
export const inheritable = (loaded: Extension[]): Extension[] =>
  loaded.filter(
    ({ path, tools }) =>
      !path.startsWith("builtin:") && !tools.has("chimera_stats") && !tools.has("codex_conversion_metadata"),
  );

const askedFor = (role: Role, settings: Settings): string[] => [
  ...settings.extensions.include,
  ...(Array.isArray(role.extensions) ? role.extensions : []),
  ...role.extraExtensions,
];

/** What the settings and the role say of an extension. `unwanted` leaves it out unless it is a guard. */
export function standingOf(
  source: SourceInfo,
  role: Role,
  settings: Settings,
): "excluded" | "unwanted" | "asked" | "usual" {
  const isIn = (entries: string[]): boolean => entries.some((entry) => isNamed(source, entry));
  if (isIn(settings.extensions.exclude)) return "excluded";
  if (isIn(role.excludeExtensions)) return "unwanted";
  if (isIn(askedFor(role, settings))) return "asked";
  return role.extensions === true ? "usual" : "unwanted";
}

export interface Choice {
  loaded: Extension[];
  /** What the contract names. */
  extensionPaths: string[];
  /** The child's tools. An extension comes with any tool of its that is among them. */
  tools: string[];
  /** The paths of the parent's extensions. */
  above: string[];
  role: Role;
  settings: Settings;
}

export function chooseExtensions({
  loaded,
  extensionPaths,
  tools,
  above,
  role,
  settings,
}: Choice): Launch["extensions"] {
  const chosen = inheritable(loaded).filter((extension) => {
    const standing = standingOf(extension.sourceInfo, role, settings);
    if (standing === "excluded") return false;
    const usual = extensionPaths.includes(extension.path) || tools.some((name) => extension.tools.has(name));
    return isGuard(extension) || standing === "asked" || (standing === "usual" && usual);
  });
  // An extension that root does not have may be there to restrict, so it must load, and binds the whole subtree.
  const extra = [...above, ...askedFor(role, settings)].filter(
    (path) =>
      isAbsolute(path) &&
      !settings.extensions.exclude.includes(path) &&
      !loaded.some((extension) => isInside(extension.path, path)),
  );
  return [
    ...chosen.map((extension) => ({ path: extension.path, guard: isGuard(extension) })),
    ...[...new Set(extra)].map((path) => ({ path, guard: true })),
  ];
}
