// Which of root's extensions a child loads.
import { basename, dirname, isAbsolute, parse, sep } from "node:path";
import type { Extension, SourceInfo } from "@earendil-works/pi-coding-agent";
import type { Role } from "../config/role.ts";
import type { Settings } from "../config/settings.ts";
import { manifestAbove } from "../contract/extension-inheritance.ts";
import type { Launch } from "./launch.ts";
import { STOCK_TOOLS } from "./projection.ts";

export const GUARD_EVENTS: string[] = [
  "tool_call",
  "tool_result",
  "context",
  "context_with_system",
  "before_provider_request",
  "before_provider_headers",
];

export const isSynthetic = (path: string): boolean => path.startsWith("<") || path.startsWith("builtin:");

export const isGuard = ({ handlers, tools }: Extension): boolean =>
  GUARD_EVENTS.some((event) => handlers.has(event)) || STOCK_TOOLS.some((name) => tools.has(name));

/** What a person may call an extension: its file, its folder when the file is an index, or its package. */
export function namesOf({ path, origin, source }: SourceInfo): string[] {
  const { name, base, dir } = parse(path);
  const folder = ["src", "dist"].includes(basename(dir)) ? dirname(dir) : dir;
  const own = name === "index" ? [basename(folder)] : [name, base];
  const inPackage = origin === "package" || name === "index" ? manifestAbove(path)?.name : undefined;
  return [...own, ...(typeof inPackage === "string" ? [inPackage, basename(inPackage)] : []), source];
}

export function isNamed(source: SourceInfo, entry: string): boolean {
  if (isAbsolute(entry)) return source.path === entry || source.path.startsWith(entry + sep);
  return namesOf(source).some((name) => name.toLowerCase() === entry.toLowerCase());
}

/** Root's extensions, less Pi's built-in ones and the two of this project, which only root has use for. */
export const inheritable = (loaded: Extension[]): Extension[] =>
  loaded.filter(
    ({ path, tools }) =>
      !path.startsWith("builtin:") && !tools.has("chimera_stats") && !tools.has("codex_conversion_metadata"),
  );

export interface Choice {
  loaded: Extension[];
  /** What the contract names. */
  extensionPaths: string[];
  /** The child's tools. An extension comes with any tool of its that is among them. */
  tools: string[];
  role: Role;
  settings: Settings;
}

export function chooseExtensions({ loaded, extensionPaths, tools, role, settings }: Choice): Launch["extensions"] {
  const { include, exclude } = settings.extensions;
  const listed = Array.isArray(role.extensions) ? role.extensions : [];
  const chosen = inheritable(loaded).filter((extension) => {
    const isIn = (entries: string[]): boolean => entries.some((entry) => isNamed(extension.sourceInfo, entry));
    if (isIn(exclude)) return false;
    if (isGuard(extension)) return true;
    if (isIn(role.excludeExtensions)) return false;
    if (isIn([...include, ...listed, ...role.extraExtensions])) return true;
    const usual = extensionPaths.includes(extension.path) || tools.some((name) => extension.tools.has(name));
    return usual && role.extensions === true;
  });
  // An extension that root does not have may be there to restrict the child, so it must load as a guard must.
  const extra = [...include, ...listed, ...role.extraExtensions].filter(
    (path) =>
      isAbsolute(path) && !exclude.includes(path) && !loaded.some(({ sourceInfo }) => isNamed(sourceInfo, path)),
  );
  return [
    ...chosen.map((extension) => ({ path: extension.path, guard: isGuard(extension) })),
    ...[...new Set(extra)].map((path) => ({ path, guard: true })),
  ];
}
