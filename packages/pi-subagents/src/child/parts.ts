// What a feature adds to a child's session. Each call's paths and command are read once, for all parts.
import {
  type AgentSession,
  type BashOperations,
  createBashToolDefinition,
  type EventBus,
  type Extension,
  type ExtensionContext,
  SettingsManager,
  type ToolCallEvent,
  type ToolDefinition,
  type ToolResultEvent,
} from "@earendil-works/pi-coding-agent";
import type { CheckResult, Report, SupervisorChannel } from "../kernel/channel.ts";
import { extensionOf, handlersOf } from "../pi/compat/extensions.ts";
import type { PiRoot } from "../pi/root.ts";
import { type CallTargets, targetsOfCall } from "../policy/calls.ts";
import { absolute, type Launch } from "./launch.ts";

/** Who makes a call. A `hook` is a command of the user's that a part runs. */
type Origin = "model" | "check" | "hook";

/** A tool call as the parts see it. Its paths are absolute. */
export interface ParsedCall extends CallTargets {
  id: string;
  tool: string;
  /** The tool is run with this very object. */
  input: Record<string, unknown>;
  origin: Origin;
  event: ToolCallEvent | ToolResultEvent;
}

/** A check or a hook, which runs as a `bash` call. */
export interface BashCall {
  origin: Exclude<Origin, "model">;
  command: string;
  seconds: number;
  /** What is really run, given the command as the guards have left it. */
  wrap?: (command: string) => string;
}

export type RunAsBash = (call: BashCall) => Promise<CheckResult>;
type Answer = string | undefined | Promise<string | undefined>;

export interface Part {
  /** These tools take the place of any others with their names. */
  tools?: ToolDefinition[];
  /** The `bash` that runs a check or a hook, in place of the session's. */
  shellFor?(origin: BashCall["origin"]): ToolDefinition;
  /** These come before and after the child's extensions hear `session_start`. */
  beforeStart?(session: AgentSession): void;
  afterStart?(session: AgentSession): void | Promise<void>;
  /** Gets a call that every guard has let by. Returns why it is blocked, if it is. */
  judge?(call: ParsedCall, ctx: ExtensionContext): Answer;
  /** As `judge`, once every part has let the call by. */
  beforeCall?(call: ParsedCall): Answer;
  /** Returns what to add to the result. The parts are asked in reverse, so the first sees what all the others did. */
  afterCall?(call: ParsedCall, result: ToolResultEvent): Answer;
  /** Returns why the agent's answer does not count, if it does not. */
  review?(answer: string): Answer;
  /** Says what a provider's error means, if it knows. `isLogin` means that the provider is used through a login. */
  readError?(text: string, facts: { isLogin: boolean; retryAfterMs: number }): Report | undefined;
}

export interface PartHost {
  channel: SupervisorChannel;
  /** The event bus of the child's extensions. */
  bus: EventBus;
  bash: RunAsBash;
}

/** Makes a feature's part for one child. Undefined for a child that has no use for the feature. */
export type SessionPart = (launch: Launch, host: PartHost) => Part | undefined;

export interface ChildModule {
  sessionPart: SessionPart;
  /** Guards of root's that are not among its extensions. They get the call as it was made. */
  guardsInRoot?(root: PiRoot, call: ToolCallEvent): Promise<Extension[]>;
}

export interface ChildPart {
  /** Called for the first child, in whichever process opens that child. */
  loadChildModule?(): Promise<ChildModule>;
}

export const loadChildModules = (features: ChildPart[]): Promise<ChildModule[]> =>
  Promise.all(features.flatMap((feature) => feature.loadChildModule?.() ?? []));

function parse(cwd: string, event: ParsedCall["event"]): ParsedCall {
  const { toolCallId: id, toolName: tool, input } = event;
  const { command, folders, reads, writes } = targetsOfCall(tool, input as ParsedCall["input"]);
  const located = (paths: string[]): string[] => paths.map((path) => absolute(cwd, path));
  const origin = (["check", "hook"] as const).find((each) => id.startsWith(`${each}-`)) ?? "model";
  const paths = { folders: located(folders), reads: located(reads), writes: located(writes) };
  return { id, tool, input: input as ParsedCall["input"], origin, event, command, ...paths };
}

/** The first thing that a part has to say. */
export async function firstAnswer(parts: Part[], ask: (part: Part) => Answer): Promise<string | undefined> {
  for (const part of parts) {
    const answer = await ask(part);
    if (answer) return answer;
  }
  return undefined;
}

/** The parts as one extension. It goes last, so that they see each call as the guards have left it. */
export function partsExtension({ cwd }: Launch, parts: Part[]): Extension {
  const has = (member: keyof Part): boolean => parts.some((part) => part[member] !== undefined);
  const events = [
    ...(has("judge") || has("beforeCall") ? ["tool_call"] : []),
    ...(has("afterCall") ? ["tool_result"] : []),
  ];
  return extensionOf("<pi-subagents>", events, async (given, ctx) => {
    const event = given as ToolCallEvent | ToolResultEvent;
    const call = parse(cwd, event);
    if (event.type === "tool_call") {
      const reason =
        (await firstAnswer(parts, (part) => part.judge?.(call, ctx))) ??
        (await firstAnswer(parts, (part) => part.beforeCall?.(call)));
      return reason ? { block: true, reason } : undefined;
    }
    const added: ToolResultEvent["content"] = [];
    for (const part of parts.toReversed()) {
      const text = await part.afterCall?.(call, event);
      if (text) added.push({ type: "text", text: `\n${text}` });
    }
    return added.length ? { content: [...event.content, ...added] } : undefined;
  });
}

/** Pi's `bash` with the child's settings, on this computer unless `operations` say otherwise. */
export function bashWith(
  { cwd, settings }: Launch,
  operations?: (shellPath?: string) => BashOperations,
): ToolDefinition {
  const shellPath = SettingsManager.inMemory(settings).getShellPath();
  const options = { shellPath, operations: operations?.(shellPath), commandPrefix: settings.shellCommandPrefix };
  return createBashToolDefinition(cwd, options) as unknown as ToolDefinition;
}

/**
 * An extension's own `bash` may be there to restrict, so a part's must not take its place. One of root's is left out
 * beforehand, but what an extension that only the role loads replaces is known only once it has started.
 */
export function assertNoneReplaced(session: AgentSession, tools: ToolDefinition[], place: string): void {
  const { extensions } = session.resourceLoader.getExtensions();
  for (const { name } of tools) {
    const owner = extensions.find((extension) => handlersOf(extension).tools.includes(name));
    const fix = `Take ${name} or that extension out of its role.`;
    if (owner) throw new Error(`${owner.path} replaces ${name}, which ${place} cannot cover. ${fix}`);
  }
}
