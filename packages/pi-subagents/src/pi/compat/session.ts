// Patches of a session's life and its prompts. probes.ts checks what each needs, and docs/pi-gaps.md says why.
import type { Api, Model } from "@earendil-works/pi-ai";
import {
  AgentSession,
  type ExtensionAPI,
  type ExtensionContext,
  type ResourceLoader,
} from "@earendil-works/pi-coding-agent";
import { incompatible } from "./probes.ts";

export type AgentMessage = AgentSession["messages"][number];
type Skills = ReturnType<ResourceLoader["getSkills"]>;
type CustomMessage = Extract<AgentMessage, { role: "custom" }>;

/**
 * The session behind an extension's `pi`. Only it knows exactly which extensions, flags and tools are loaded, and a
 * guess at that would let a child slip past a guard. The method is put back before anything else can run.
 */
export function sessionOf(pi: ExtensionAPI): AgentSession {
  const { prototype } = AgentSession;
  const original = Object.getOwnPropertyDescriptor(prototype, "getActiveToolNames");
  if (!original) throw incompatible("it has no session.getActiveToolNames");
  const seen: AgentSession[] = [];
  prototype.getActiveToolNames = function (this: AgentSession): string[] {
    seen.push(this);
    return [];
  };
  try {
    pi.getActiveTools();
  } finally {
    Object.defineProperty(prototype, "getActiveToolNames", original);
  }
  if (!seen[0]) throw incompatible("its session cannot be reached");
  return seen[0];
}

/** Adds a message right before a request. `sendCustomMessage` would hold it until the turn is over. */
export function appendNow(session: AgentSession, message: Omit<CustomMessage, "role" | "timestamp">): void {
  const { _appendCustomMessage: append } = session as unknown as Record<string, (message: CustomMessage) => void>;
  append?.call(session, { role: "custom", timestamp: Date.now(), ...message });
}

/**
 * Returns a function that tells whether a prompt is on its way in, which a session that counts as idle does not show. A
 * command is no prompt, and its handler is never told of images, so `onCommand` may refuse one by throwing.
 */
export function watchPrompts(
  session: AgentSession,
  onCommand: (text: string, hasImages: boolean) => void,
): () => boolean {
  const prompt = session.prompt.bind(session);
  let pending = 0;
  session.prompt = async (text, options) => {
    const isCommand = text.startsWith("/") && session.extensionRunner.getCommand(text.slice(1).split(" ")[0] ?? "");
    if (isCommand) onCommand(text, Boolean(options?.images?.length));
    else pending++;
    return prompt(text, options).finally(() => isCommand || pending--);
  };
  return () => pending > 0;
}

/**
 * While `agent_settled` is being handled, Pi puts off every new turn, and then runs them in order before it goes on.
 * This takes a place in that order.
 */
export function deferUntilSettled(session: AgentSession, action: () => Promise<void>): void {
  (session as unknown as { _deferredSettledActions: unknown[] })._deferredSettledActions.push(action);
}

/**
 * Returns a function that gives the reload that is under way, and calls `onEnd` after each. Extensions start one after
 * another, no event follows the last, and one that is left out is told nothing.
 */
export function watchReloads(session: AgentSession, onEnd: () => unknown): () => Promise<unknown> | undefined {
  const reload = session.reload.bind(session);
  let underWay: Promise<void> | undefined;
  session.reload = (...args) => (underWay = reload(...args).finally(() => (underWay = undefined))).finally(onEnd);
  return () => underWay;
}

/** An SDK host can dispose of a session with no `session_shutdown`. */
export function onDispose(session: AgentSession, listener: () => void): void {
  const dispose = session.dispose.bind(session);
  session.dispose = () => {
    listener();
    dispose();
  };
}

/** Gives a session another's model, skills and context files, without saving anything. */
export function impersonate(
  { agent, resourceLoader: loader }: AgentSession,
  { model, skills }: { model: Model<Api> } & Pick<Skills, "skills">,
): void {
  agent.state.model = model;
  loader.getSkills = () => ({ skills, diagnostics: [] });
}

/**
 * Has the MCP extension, which gets this `session_start` context after us, read its config in the session's folder and
 * start its servers in another. It asks for the folder, then whether the project is trusted, then for the folder again.
 */
export function startServersIn(ctx: ExtensionContext, folder: string): void {
  const isTrusted = ctx.isProjectTrusted();
  ctx.isProjectTrusted = () => {
    Object.defineProperty(ctx, "cwd", { value: folder });
    return isTrusted;
  };
}
