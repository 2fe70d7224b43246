// Fits the Codex conversion package to a child's session: its tools, its prompt, its shells, and the guards of the
// calls inside `exec`. index.ts decides which of its tools the child gets.
import { isDeepStrictEqual } from "node:util";
import type {
  AgentSession,
  BeforeAgentStartEventResult,
  EventBus,
  Extension,
  ExtensionContext,
  SessionEntry,
  ToolCallEvent,
} from "@earendil-works/pi-coding-agent";
import type { SessionPart } from "../../child/parts.ts";
import { type CallEvent, cannotRewrite } from "../../child/root-view.ts";
import { STOCK_TOOLS } from "../../core/tool-names.ts";
import type { LaunchPlan } from "../../kernel/ports.ts";
import type { Bound } from "../../pi/binding.ts";
import { aroundHandlers, extensionOf, type Handler, substituteEvent } from "../../pi/compat/extensions.ts";
import type { PiRoot } from "../../pi/root.ts";
import { asNested, fromNested, inCodexTerms } from "../../policy/codex-calls.ts";
import { CODEX_TOOLS, reachedBy } from "../../policy/tool-meanings.ts";

declare module "../../kernel/ports.ts" {
  interface LaunchPlan {
    /** The conversion package's path, if it is among the extensions. */
    conversion?: string;
  }
}

const PREFLIGHT = "@howaboua/pi-codex-conversion/code-mode-preflight/v1";

const RELATIONSHIP = "pi-codex:agent-relationship";

const TOOL_NAME = /\b(?:exec_command|write_stdin|apply_patch|view_image|web__?run|(?:image_gen__)?imagegen)\b/g;

const NOTICE_TYPE = "pi-subagents:shells-ended";

const SHELLS_ENDED =
  "[pi-subagents] No shell session or exec cell from before this task is open to you, and new ones reuse their ids. Start again any that you need. What you start ends with this task.";

/** A call that a script makes inside `exec`. Pi does not see it. The input of `apply_patch` is the patch's text. */
interface NestedCall {
  toolName: string;
  input: unknown;
  toolCallId: string;
  cwd: string;
  extensionContext: ExtensionContext;
  signal: AbortSignal;
}

type PreflightAnswer = { block?: boolean; reason?: string } | undefined;
type Preflight = (call: NestedCall) => PreflightAnswer | Promise<PreflightAnswer>;

interface Broker {
  protocol: string;
  isActive(): boolean;
  register(preflight: Preflight): () => void;
}

/** Asks the package for one of its services. The bus is synchronous, so the answer is there at once or never. */
export function service<T>(bus: EventBus, prefix: string, protocol: unknown): T | undefined {
  let found: T | undefined;
  const stop = bus.on(`${prefix}available`, (offer) => (found = offer as T));
  bus.emit(`${prefix}request`, { protocol });
  stop();
  return found;
}

/** Lets `preflight` block the calls inside `exec`. Without the package it does nothing. */
function onNestedCall(bus: EventBus, preflight: Preflight): void {
  service<Broker>(bus, `${PREFLIGHT}/`, PREFLIGHT)?.register(preflight);
}

/**
 * Unregisters the guards that have registered on this bus through the package's helper, which follows the last broker.
 */
function dismissPreflights(bus: EventBus): void {
  const idle: Broker = { protocol: PREFLIGHT, isActive: () => true, register: () => () => undefined };
  bus.emit(`${PREFLIGHT}/available`, idle);
}

/**
 * Returns a function that lists the guards that are registered with the package now. Its broker keeps them to itself,
 * but they move to whichever broker is announced. So this announces one that records each guard, and hands it on to the
 * real one.
 */
function trackPreflights(bus: EventBus): () => Preflight[] {
  const guards = new Set<Preflight>();
  let broker: Broker | undefined;
  let hasThemAll = false;
  const relay: Broker = {
    protocol: PREFLIGHT,
    isActive: () => broker?.isActive() ?? false,
    register(guard) {
      const leave = broker?.register(guard);
      guards.add(guard);
      return () => {
        guards.delete(guard);
        leave?.();
      };
    },
  };
  // A guard that registers later asks for the real broker, and all the others go back to that with it.
  bus.on(`${PREFLIGHT}/available`, (offer) => {
    if (offer !== relay) [broker, hasThemAll] = [offer as Broker, false];
  });
  bus.emit(`${PREFLIGHT}/request`, { protocol: PREFLIGHT });
  return () => {
    if (broker && !hasThemAll) bus.emit(`${PREFLIGHT}/available`, relay);
    hasThemAll = true;
    return [...guards];
  };
}
/** `name` may be the one that the tool has inside `exec`, where a namespace comes before `__`. */
export const hasTool = (tools: string[], name: string): boolean =>
  [name, name.replace("__", "_"), name.replace(/^.*__/, "")].some((each) => tools.includes(each));

/** Names that are not the package's are the user's own commands, which are no more than the shell that `exec` is. */
const isForbiddenInExec = (name: string, tools: string[]): boolean =>
  (CODEX_TOOLS.includes(name) || name.includes("__")) && !hasTool(tools, name);

/**
 * Fits the package's additions to a system prompt to the child's tools. `after` is the package's rewrite of `before`.
 * All of that rests on its shell, so for a child without one this gives nothing, and Pi's prompt stays. Otherwise only
 * the added lines that name a tool which the child lacks are dropped.
 */
function fitPrompt(
  before: string,
  after: string,
  { active, allowed }: { active: string[]; allowed: string[] },
): string | undefined {
  if (!active.includes("exec") && !active.includes("exec_command")) return undefined;
  const original = new Set(before.split("\n"));
  const namesAbsentTool = (line: string): boolean =>
    (line.match(TOOL_NAME) ?? []).some((name) => !hasTool(allowed, name));
  return after
    .split("\n")
    .filter((line) => original.has(line) || !namesAbsentTool(line))
    .join("\n");
}

/** What the package records of a call. `traces` are the calls that a script made. */
interface Details {
  session_id?: unknown;
  status?: unknown;
  traces?: { result?: { details?: Details } }[];
}

const isRunning = (details: Details | undefined): boolean =>
  details?.session_id !== undefined ||
  details?.status === "yielded" ||
  (Array.isArray(details?.traces) && details.traces.some(({ result }) => isRunning(result?.details)));

function leftSomethingRunning(entry: SessionEntry): boolean {
  if (entry.type !== "message" || entry.message.role !== "toolResult") return false;
  const { toolName, details } = entry.message;
  return ["exec_command", "exec", "wait"].includes(toolName) && isRunning(details as Details | undefined);
}

/**
 * The package's shell sessions and cells end with a task, but the history still says that they are running. This adds a
 * notice to the coming task, unless the child has been told since it last left something running.
 */
async function tellOfEndedShells(session: AgentSession): Promise<void> {
  const entries = session.sessionManager.getEntries();
  const told = entries.findLastIndex((entry) => entry.type === "custom_message" && entry.customType === NOTICE_TYPE);
  if (entries.findLastIndex(leftSomethingRunning) <= told) return;
  const notice = { customType: NOTICE_TYPE, content: SHELLS_ENDED, display: false };
  await session.sendCustomMessage(notice, { deliverAs: "nextTurn" });
}

/**
 * The package's `session_start` closes the WebSockets of every session in the process, with replies on them. Its
 * `model_select` sets up the same tools, provider and code host, and closes only its own session's socket.
 */
function startAlone({ model }: AgentSession, conversion: Extension): void {
  if (!model) return;
  const selected = { type: "model_select", model, previousModel: undefined, source: "restore" } as const;
  substituteEvent(conversion, "session_start", selected);
}

/** The package removes tools even where their replacements are not allowed. This puts back what it took, and no more. */
function keepTools(session: AgentSession, conversion: Extension, launch: LaunchPlan): void {
  aroundHandlers(conversion, async (handle) => {
    const before = session.getActiveToolNames();
    try {
      return await handle();
    } finally {
      const active = session.getActiveToolNames();
      const kept = reachedBy(active, launch.tools);
      const lost = before.filter((name) => [...STOCK_TOOLS, ...launch.needed].includes(name) && !kept.includes(name));
      if (lost.length) session.setActiveToolsByName([...active, ...lost]);
    }
  });
}

/** The package tells the model to use its tools, whether or not the session has them. */
function keepPromptTrue(session: AgentSession, conversion: Extension, launch: LaunchPlan): void {
  aroundHandlers(conversion, async (handle, event) => {
    if (event.type !== "before_agent_start") return handle();
    const before = event.systemPrompt;
    const result = (await handle()) as BeforeAgentStartEventResult | undefined;
    if (result?.systemPrompt === undefined) return result;
    const tools = { active: session.getActiveToolNames(), allowed: launch.tools };
    return { ...result, systemPrompt: fitPrompt(before, result.systemPrompt, tools) };
  });
}

/** The package expects to be alone in its process, with every tool allowed. Call this before `session_start`. */
function fitConversion(session: AgentSession, launch: LaunchPlan): void {
  const conversion = session.resourceLoader.getExtensions().extensions.find(({ path }) => path === launch.conversion);
  if (!conversion) return;
  if (launch.runner === "in-process") startAlone(session, conversion);
  keepTools(session, conversion, launch);
  keepPromptTrue(session, conversion, launch);
}

/** A call inside `exec` must be to one of the child's tools, and then goes past its guards as any other does. */
function guardNestedCalls(session: AgentSession, launch: LaunchPlan, bus: EventBus): void {
  onNestedCall(bus, async (nested) => {
    const { toolName, toolCallId } = nested;
    if (isForbiddenInExec(toolName, launch.tools))
      return { block: true, reason: `${toolName} is not one of this agent's tools.` };
    const call: CallEvent = { ...fromNested(nested), toolCallId, isInExec: true };
    const ruling = await session.extensionRunner.emitToolCall({ type: "tool_call", ...call });
    return ruling?.block || isDeepStrictEqual(call.input, fromNested(nested).input) ? ruling : cannotRewrite(toolName);
  });
  // Root's instances of these guards have been asked by then. The child's would ask again, from an older state.
  if (!hasOwnGuard(launch)) dismissPreflights(bus);
}

const hasOwnGuard = ({ extensions }: LaunchPlan): boolean =>
  extensions.some(({ isAsked, sharesModules }) => !isAsked && !sharesModules);

interface Relationships {
  bind(context: unknown, relationship: Record<string, string>): unknown;
}

/** Guards the calls inside `exec`, and tells Codex whose child this is. */
async function useConversionServices(session: AgentSession, launch: LaunchPlan, bus: EventBus): Promise<void> {
  guardNestedCalls(session, launch, bus);
  await service<Relationships>(bus, `${RELATIONSHIP}:`, 1)?.bind(session.extensionRunner.createContext(), {
    parentThreadId: launch.parentSessionId,
    subagentKind: "collab_spawn",
    cacheAffinityId: launch.rootSessionId.slice(0, 64),
  });
  await tellOfEndedShells(session);
}

/** Puts a call to the guards that are registered with the package. Returns why one blocks it, if one does. */
async function askPreflights(
  preflights: Preflight[],
  call: CallEvent,
  extensionContext: ExtensionContext,
): Promise<string | undefined> {
  const nested = call.isInExec ? call : inCodexTerms(call);
  if (!nested) return undefined;
  const { cwd, signal = new AbortController().signal } = extensionContext;
  for (const preflight of preflights) {
    const { toolName, input } = structuredClone(asNested(nested));
    const answer = await preflight({ toolName, input, toolCallId: call.toolCallId, cwd, extensionContext, signal });
    if (answer?.block) return answer.reason || `A guard blocked ${call.toolName}.`;
  }
  return undefined;
}

export const sessionPart: SessionPart = (launch, { bus }) => {
  if (!launch.conversion) return undefined;
  // A child with a guard that root lacks gets no `exec`, so what that guard says of scripts applies to its other tools.
  const own = hasOwnGuard(launch) ? trackPreflights(bus) : undefined;
  return {
    beforeStart: (session) => fitConversion(session, launch),
    afterStart: (session) => useConversionServices(session, launch, bus),
    judge: own && (({ event }, ctx) => askPreflights(own(), event as CallEvent, ctx)),
  };
};

/** By root's binding, which a reload replaces. */
const inRoot = new WeakMap<Bound, () => Preflight[]>();

/** The guards that root has registered with the package, if root would have had to make the call inside `exec`. */
export async function guardsInRoot(root: PiRoot, event: ToolCallEvent): Promise<Extension[]> {
  const [{ toolName, isInExec }, active] = [event as CallEvent, root.session.getActiveToolNames()];
  if (!(isInExec ?? (active.includes("exec") && !active.includes(toolName)))) return [];
  const bound = await root.binding.ready();
  const list = inRoot.get(bound) ?? trackPreflights(bound.pi.events);
  inRoot.set(bound, list);
  const preflights = list();
  const judge: Handler = async (call, ctx) => {
    const reason = await askPreflights(preflights, call as CallEvent, ctx);
    return reason ? { block: true, reason } : undefined;
  };
  return preflights.length ? [extensionOf("<guards of exec>", ["tool_call"], judge)] : [];
}
