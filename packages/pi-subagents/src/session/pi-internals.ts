// Everything that leans on Pi's private or undocumented behaviour. docs/pi-gaps.md has a row for each function.
import {
  AgentSession,
  type DefaultResourceLoader,
  type ExtensionAPI,
  type ExtensionRunner,
  type LoadExtensionsResult,
  type SessionEntry,
  type SessionManager,
} from "@earendil-works/pi-coding-agent";

export type AgentMessage = AgentSession["messages"][number];
type CustomMessage = Extract<AgentMessage, { role: "custom" }>;

interface Private {
  _appendCustomMessage(message: CustomMessage): void;
  _promptPreflightCount?: number;
  _isEmittingAgentSettled?: boolean;
  _deferredSettledActions?: (() => Promise<void>)[];
}

const privately = (session: AgentSession): Private => session as unknown as Private;

/**
 * The session behind an extension's `pi`. Only it knows exactly which extensions, flags and tools are loaded, and a
 * guess at that would let a child slip past a guard. The method is put back before anything else can run.
 */
export function sessionOf(pi: ExtensionAPI): AgentSession {
  const { prototype } = AgentSession;
  const original = Object.getOwnPropertyDescriptor(prototype, "getActiveToolNames") as PropertyDescriptor;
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
  const [session] = seen;
  if (session && typeof privately(session)._appendCustomMessage === "function") return session;
  throw new Error(
    "pi-subagents does not work with this version of Pi. Update pi-subagents, or go back to an older Pi.",
  );
}

/** Adds a message right before a request. `sendCustomMessage` would hold it until the turn is over. */
export function appendNow(session: AgentSession, message: Omit<CustomMessage, "role" | "timestamp">): void {
  privately(session)._appendCustomMessage({ role: "custom", timestamp: Date.now(), ...message });
}

/** A prompt is on its way in, although the session still counts as idle. */
export const isTakingPrompt = (session: AgentSession): boolean => Boolean(privately(session)._promptPreflightCount);

/**
 * While `agent_settled` is being handled, the session counts as idle, but Pi puts off every new turn and then runs
 * them in order. This takes a place in that order, and is false at any other time.
 */
export function putOff(session: AgentSession, action: () => Promise<void>): boolean {
  const { _isEmittingAgentSettled: settling, _deferredSettledActions: actions } = privately(session);
  return Boolean(settling && actions?.push(action));
}

/** Calls `listener` with each entry once it is stored. A throw from the listener fails the append. */
export function tapEntries(manager: SessionManager, listener: (entry: SessionEntry) => void): void {
  const persist = manager._persist.bind(manager);
  manager._persist = (entry) => {
    persist(entry);
    listener(entry);
  };
}

/** Pi takes any UI context for a person who can answer. This one only records that nobody could. */
export function denyHavingUi(runner: ExtensionRunner): void {
  runner.hasUI = () => false;
}

/** Loads files that are known to be extensions. `reload` would first search the disk for every kind of resource. */
export async function loadExtensionFiles(
  loader: DefaultResourceLoader,
  files: string[],
): Promise<LoadExtensionsResult> {
  const direct = loader as unknown as { loadExtensionPaths?(paths: string[]): Promise<LoadExtensionsResult> };
  if (direct.loadExtensionPaths) return direct.loadExtensionPaths(files);
  await loader.reload();
  return loader.getExtensions();
}
