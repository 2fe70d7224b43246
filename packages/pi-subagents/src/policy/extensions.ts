// Which of root's extensions a child loads.
import { isAbsolute, sep } from "node:path";
import type { Role } from "../core/role.ts";
import type { Settings } from "../core/settings.ts";
import { STOCK_TOOLS } from "../core/tool-names.ts";
import type { LoadedExtension, RootSnapshot, Source } from "./snapshot.ts";

export const GUARD_EVENTS: string[] = [
  "tool_call",
  "tool_result",
  "context",
  "context_with_system",
  "before_provider_request",
  "before_provider_headers",
];

export const isSynthetic = (path: string): boolean => path.startsWith("<") || path.startsWith("builtin:");

const hasAny = ({ events: handled, tools }: LoadedExtension, events: string[]): boolean =>
  events.some((event) => handled.includes(event)) || STOCK_TOOLS.some((name) => tools.includes(name));

export const isGuard = (extension: LoadedExtension): boolean => hasAny(extension, GUARD_EVENTS);
export const guardsTools = (extension: LoadedExtension): boolean => hasAny(extension, ["tool_call", "tool_result"]);

export const isInside = (file: string, path: string): boolean => file === path || file.startsWith(path + sep);

export function isNamed(source: Source, entry: string): boolean {
  if (isAbsolute(entry)) return isInside(source.path, entry);
  return source.names.some((name) => name.toLowerCase() === entry.toLowerCase());
}

/** Root's extensions, less Pi's built-in ones and the two of this project, which only root has use for. */
export const inheritable = <Loaded extends Pick<LoadedExtension, "path" | "tools">>(loaded: Loaded[]): Loaded[] =>
  loaded.filter(
    ({ path, tools }) =>
      !path.startsWith("builtin:") && !tools.includes("chimera_stats") && !tools.includes("codex_conversion_metadata"),
  );

const askedFor = (role: Role, settings: Settings): string[] => [
  ...settings.extensions.include,
  ...(Array.isArray(role.extensions) ? role.extensions : []),
  ...role.extraExtensions,
];

/** What the settings and the role say of an extension. `unwanted` leaves it out unless it is a guard. */
export function extensionPolicy(
  source: Source,
  role: Role,
  settings: Settings,
): "excluded" | "unwanted" | "asked" | "usual" {
  const isIn = (entries: string[]): boolean => entries.some((entry) => isNamed(source, entry));
  if (isIn(settings.extensions.exclude)) return "excluded";
  if (isIn(role.excludeExtensions)) return "unwanted";
  if (isIn(askedFor(role, settings))) return "asked";
  return role.extensions === true ? "usual" : "unwanted";
}

/** A guard that fails to load fails the task. */
export interface ChosenExtension {
  path: string;
  guard: boolean;
}

interface Choice {
  root: RootSnapshot;
  /** The child's tools. An extension comes with any tool of its that is among them. */
  tools: string[];
  /** The paths of the parent's extensions. */
  above: string[];
  role: Role;
  settings: Settings;
}

export function chooseExtensions({ root, tools, above, role, settings }: Choice): ChosenExtension[] {
  const { extensions: loaded, extensionPaths } = root;
  const chosen = inheritable(loaded).filter((extension) => {
    const policy = extensionPolicy(extension, role, settings);
    if (policy === "excluded") return false;
    const usual = extensionPaths.includes(extension.path) || tools.some((name) => extension.tools.includes(name));
    return isGuard(extension) || policy === "asked" || (policy === "usual" && usual);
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

/** Whether a guard among root's extensions would be loaded in a child. */
export const isGuarded = (extensions: LoadedExtension[]): boolean => inheritable(extensions).some(guardsTools);
