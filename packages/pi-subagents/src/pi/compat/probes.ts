// Checks that this Pi has every member that a patch leans on. Pi changes weekly, and our peer range is "*".
import { type AgentSession, VERSION } from "@earendil-works/pi-coding-agent";
import { Refusal } from "../../api/refusal.ts";
import { listed } from "../../base/text.ts";

export const LAST_TESTED_PI = "1.11.0";

/** By patch: the members that it needs. One that works without its member, or checks for itself, lists none. */
export const PROBES: Record<string, string[]> = {
  sessionOf: [],
  startServersIn: [],
  appendNow: ["session._appendCustomMessage"],
  watchPrompts: ["session.prompt", "runner.getCommand"],
  deferUntilSettled: ["session._deferredSettledActions"],
  watchReloads: ["session.reload"],
  onDispose: ["session.dispose"],
  impersonate: ["agent.state", "loader.getSkills"],
  watchEntries: ["manager._persist"],
  saveSessionNow: ["manager.setSessionFile"],
  mergeForeignEntries: ["manager.fileEntries", "manager.byId"],
  beforeQuit: [],
  delayHangUp: [],
  aroundStart: [],
  mirrorSession: ["manager.setSessionFile", "agent.streamFunction"],
  aroundControls: ["extension.commands"],
  shapeRequests: ["agent.prepareRequest", "agent.convertToLlm"],
  aroundStream: ["agent.streamFunction"],
  onResponse: ["agent.onResponse"],
  changePayload: ["agent.onPayload"],
  denyHavingUi: ["runner.hasUI"],
  loadExtensionFiles: [],
  handlersOf: ["extension.handlers", "extension.tools"],
  mapHandlers: ["extension.handlers", "extension.commands"],
  extensionOf: ["extension.handlers", "extension.tools"],
  nameByFile: ["extension.sourceInfo"],
  withContext: [],
  withDialogs: [],
  withoutMessages: ["runtime.sendMessage", "runtime.sendUserMessage", "runtime.setActiveTools"],
  startingTools: ["session._initialActiveToolNames"],
  importApart: [],
  watchProviders: [],
  providersOf: [],
  aroundHandlers: ["extension.handlers"],
  substituteEvent: ["extension.handlers"],
  setFlags: ["runtime.flagValues"],
  pendingProviders: ["runtime.pendingProviderRegistrations", "runtime.pendingNativeProviderRegistrations"],
};

export const incompatible = (cause: string): Refusal =>
  new Refusal(
    "incompatible_pi",
    `pi-subagents runs no agents on Pi ${VERSION}, because ${cause}. It was last tested on Pi ${LAST_TESTED_PI}. Update pi-subagents, or go back to that Pi.`,
  );

/** Call it before any patch, which would supply the member that it replaces. Children are of root's classes. */
export function assertCompatible(session: AgentSession): void {
  const { agent, sessionManager: manager, extensionRunner: runner, resourceLoader: loader } = session;
  const { runtime, extensions } = loader?.getExtensions?.() ?? {};
  const extension = extensions?.[0];
  const owners: Record<string, unknown> = { session, agent, manager, runner, loader, runtime, extension };
  const missing = [...new Set(Object.values(PROBES).flat())].filter((member) => {
    const [owner = "", key = ""] = member.split(".");
    return (owners[owner] as Record<string, unknown> | undefined)?.[key] === undefined;
  });
  if (missing.length) throw incompatible(`it has no ${listed(missing, 5)}`);
}
