// Which of root's extensions bind or serve a child, and how much of each it loads.
import { isAbsolute } from "node:path";
import { isInside } from "../base/paths.ts";
import type { Role } from "../core/role.ts";
import type { Settings } from "../core/settings.ts";
import { STOCK_TOOLS } from "../core/tool-names.ts";
import type { LoadedExtension, RootSnapshot, Source } from "./snapshot.ts";

/** Each of these events stands alone, so root's live instance of a guard can judge it for a child. */
export const ASKED_EVENTS = ["tool_call", "tool_result"] as const;

/** Events that only a person causes, or that are about the session and not about its work. */
const SESSION_EVENTS: string[] = [
  "project_trust",
  "resources_discover",
  "session_start",
  "session_shutdown",
  "session_info_changed",
  "session_before_switch",
  "session_before_fork",
  "session_before_tree",
  "session_tree",
  "mcp_servers_change",
  "model_select",
  "thinking_level_select",
  "ui_prompt_start",
  "ui_prompt_end",
  "user_bash",
  // A handler takes the text for the user's, and may run or permit what it says. A task is a model's text.
  "input",
];

/** Handlers of these tell the model more, or give it more to do. */
export const STEERING_EVENTS: string[] = ["before_agent_start", "turn_end", "agent_end", "agent_before_settle"];

/** No handler of these can refuse an action or hide something from the model. */
const HARMLESS_EVENTS = new Set([
  ...SESSION_EVENTS,
  ...STEERING_EVENTS,
  "agent_start",
  "agent_settled",
  "turn_start",
  "message_start",
  "message_update",
  "tool_execution_start",
  "tool_execution_update",
  "tool_execution_end",
  "after_provider_response",
  "provider_stream_event",
  "cache_warming_decision",
  "session_before_compact",
  "session_compact",
  "session_compact_failed",
]);

export const PERMISSION_SYSTEM = "@gotgenes/pi-permission-system";

const isAsked = (event: string): boolean => ASKED_EVENTS.some((asked) => asked === event);

/**
 * Filter events are `context`, `message_end`, the provider's requests, and any event that Pi adds later. Their handlers
 * follow one conversation, so a child needs an instance of its own for them.
 */
export const isFilterEvent = (event: string): boolean => !HARMLESS_EVENTS.has(event) && !isAsked(event);

const replacesStockTool = ({ tools }: LoadedExtension): boolean => STOCK_TOOLS.some((name) => tools.includes(name));

/**
 * Pi has no mark on an extension that restricts, so one is a guard unless all that it handles is known to be harmless.
 */
export const isGuard = (extension: LoadedExtension): boolean =>
  extension.events.some((event) => !HARMLESS_EVENTS.has(event)) || replacesStockTool(extension);

/**
 * Two guards know about child sessions: one applies the rules of the child's role, and the other tells a second session
 * from the first by its module's state. So each runs whole in a child, from root's modules, and root's instance is not
 * asked.
 */
const knowsChildren = ({ names }: LoadedExtension): boolean =>
  names.includes(PERMISSION_SYSTEM) || names.includes("pi-lens");

export const isSynthetic = (path: string): boolean => path.startsWith("<") || path.startsWith("builtin:");

export const guardsTools = (extension: LoadedExtension): boolean =>
  ["tool_call", "tool_result"].some((event) => extension.events.includes(event)) || replacesStockTool(extension);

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

export interface ChosenExtension {
  path: string;
  /** A guard that fails to load fails the task. */
  guard: boolean;
  /**
   * How much of the extension the child has an instance of. With `filters`, only the handlers that guard, start and
   * end.
   */
  loads: "all" | "filters" | "nothing";
  /** Root's instance judges the child's tool calls. */
  isAsked?: boolean;
  /** The child's instance adds nothing to a prompt and does nothing when a run ends, as that is meant for root. */
  isQuiet?: boolean;
  /** The child's instance is shown root's folder, and each call as root would make it. */
  seesFromRoot?: boolean;
  /** The child's instance comes from root's modules, and not from a copy of them. */
  sharesModules?: boolean;
}

/** The conversion package's handlers are about the tools and the provider of the session that it runs in. */
const canBeAsked = (extension: LoadedExtension): boolean => !knowsChildren(extension) && !extension.isConversion;

/** The paths of root's extensions whose live handlers judge what children do. One may add a handler at any time. */
export const askedExtensions = ({ extensions }: RootSnapshot, settings: Settings): string[] =>
  inheritable(extensions)
    .filter((one) => canBeAsked(one) && !settings.extensions.exclude.some((entry) => isNamed(one, entry)))
    .map(({ path }) => path);

/** Root's provider serves a child too, unless its extension follows the run, and so has to hear of the child's. */
export function withProvider(
  chosen: ChosenExtension[],
  root: RootSnapshot,
  settings: Settings,
  provider: string,
): { extensions: ChosenExtension[]; ownProviders: string[] } {
  const asked = askedExtensions(root, settings);
  const owner = root.extensions.findLast(({ providers }) => providers.includes(provider));
  const followsRun = owner?.events.some((event) => !SESSION_EVENTS.includes(event));
  if (!owner || !followsRun || !asked.includes(owner.path) || isSynthetic(owner.path))
    return { extensions: chosen, ownProviders: [] };
  const own: ChosenExtension = { path: owner.path, guard: isGuard(owner), loads: "all", isAsked: true };
  const extensions = chosen.map((other) => (other.path === own.path ? own : other));
  return { extensions: extensions.includes(own) ? extensions : [...extensions, own], ownProviders: [own.path] };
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
  const chosen = inheritable(loaded).flatMap((extension): ChosenExtension[] => {
    const { path, events, names, isConversion } = extension;
    const policy = extensionPolicy(extension, role, settings);
    if (policy === "excluded") return [];
    const guard = isGuard(extension);
    const hasTool = tools.some((name) => extension.tools.includes(name));
    const isWanted =
      policy === "asked" || (policy === "usual" && (hasTool || (isConversion && extensionPaths.includes(path))));
    if (!guard && !isWanted) return [];
    if (knowsChildren(extension))
      return [{ path, guard, loads: "all", sharesModules: true, seesFromRoot: names.includes(PERMISSION_SYSTEM) }];
    if (isConversion) return [{ path, guard, loads: "all", sharesModules: true }];

    if (isWanted || hasTool || replacesStockTool(extension)) {
      const isQuiet = policy !== "asked" && events.includes("tool_call");
      return [{ path, guard, loads: "all", isAsked: true, isQuiet }];
    }
    return [{ path, guard, loads: events.some(isFilterEvent) ? "filters" : "nothing", isAsked: true, isQuiet: true }];
  });
  // An extension that root does not have may be there to restrict, so it must load, and binds the whole subtree.
  const extra = [...above, ...askedFor(role, settings)].filter(
    (path) =>
      isAbsolute(path) &&
      !settings.extensions.exclude.includes(path) &&
      !loaded.some((extension) => isInside(extension.path, path)),
  );
  return [...chosen, ...[...new Set(extra)].map((path) => ({ path, guard: true, loads: "all" as const }))];
}

/** A child that needs an instance for such an extension's tools or filters has its results judged by that instance. */
const judgesResultsInChild = ({ events, tools }: LoadedExtension): boolean =>
  events.includes("tool_result") && (tools.length > 0 || events.some(isFilterEvent));

/** Whether a guard of tools would start in the child's folder, and so may take its rules from there. */
export const hasRulesByFolder = (extensions: LoadedExtension[]): boolean =>
  inheritable(extensions).some((extension) => replacesStockTool(extension) || judgesResultsInChild(extension));

/** Whether one of root's extensions judges tool calls or their results. */
export const isGuarded = (extensions: LoadedExtension[]): boolean => inheritable(extensions).some(guardsTools);
