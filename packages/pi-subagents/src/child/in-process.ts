// Runs a child as another Pi session in root's process.
import {
  type AgentSession,
  createAgentSession,
  createEventBus,
  type ExtensionUIContext,
  SessionManager,
  SettingsManager,
  type ToolDefinition,
} from "@earendil-works/pi-coding-agent";
import { isInside } from "../base/paths.ts";
import { waitAtMost } from "../base/waiting.ts";
import type { Child, SupervisorChannel } from "../kernel/channel.ts";
import { denyHavingUi } from "../pi/compat/extensions.ts";
import type { Prefix } from "../pi/root.ts";
import { enableableTools, modelFor } from "../pi/snapshot.ts";
import type { Lease } from "./extension-copies.ts";
import { harness } from "./harness.ts";
import type { Launch } from "./launch.ts";
import { type ChildModule, firstAnswer, type PartHost, partsExtension } from "./parts.ts";
import { trackPrefix } from "./prefix.ts";
import { guardFailure, lentRuntime, loadExtensions, ownRuntimeFor, resourcesOf, sharedTools } from "./resources.ts";
import { askingRoot, type AskRoot } from "./root-guards.ts";
import { plainPaths } from "./root-view.ts";
import { uiFor } from "./ui.ts";
import { inWorkplace, type Workplace } from "./workplace.ts";

const CHECK_SECONDS = 1800;

export interface InProcess {
  root: AgentSession;
  /** The agent tools, bound to the child's channel. */
  tools: ToolDefinition[];
  /** For a full fork: its parent's last request. */
  prefix?: Prefix;
  onRequest: (prefix: Prefix) => void;
  /** Shows an extension's own component as one of the child's dialogs. */
  custom?: ExtensionUIContext["custom"];
  askRoot: AskRoot;
  modules: ChildModule[];
  /** Copies of the extensions' modules. A child in a process of its own needs none. */
  lease?: Lease;
}

/** Whatever the child starts, by any tool or extension, is aimed at its own folder. */
export async function openInProcess(launch: Launch, channel: SupervisorChannel, options: InProcess): Promise<Child> {
  const { copies, variables, isSandboxed } = launch;
  const place: Workplace = {
    copies,
    variables,
    isSandboxed,
    onExit: (group) => channel.report({ type: "exited", group }),
  };
  const child = await inWorkplace(place, () => openSession(launch, channel, options));
  return {
    run: () => inWorkplace(place, () => child.run()),
    check: (command) => inWorkplace(place, () => child.check(command)),
    review: (answer) => inWorkplace(place, () => child.review(answer)),
    close: () => inWorkplace(place, () => child.close()),
  };
}

async function openSession(launch: Launch, channel: SupervisorChannel, options: InProcess): Promise<Child> {
  const { root } = options;
  const bus = createEventBus();
  const extensions = await loadExtensions(root, launch, bus, options.lease);
  // First, so that the child's own guards see the arguments as root's have left them.
  extensions.extensions.unshift(plainPaths(launch), askingRoot(options.askRoot));
  const host: PartHost = { channel, bus, bash: (call) => child.bash(call) };
  const parts = options.modules.flatMap(({ sessionPart }) => sessionPart(launch, host) ?? []);
  extensions.extensions.push(partsExtension(launch, parts));
  const ownModels = await ownRuntimeFor(root, launch, extensions);
  const { session } = await createAgentSession({
    cwd: launch.cwd,
    model: modelFor(root, launch.model),
    thinkingLevel: launch.thinking,
    modelRuntime: ownModels ?? lentRuntime(root),
    resourceLoader: resourcesOf(root, launch, extensions),
    sessionManager: SessionManager.inMemory(launch.cwd, { id: launch.sessionId }, launch.entries),
    settingsManager: SettingsManager.inMemory(launch.settings, { projectTrusted: launch.trusted }),
    // Pi lets every MCP tool past an allow list that names none.
    tools: [...launch.tools, "mcp__"],
    // Of several tools with one name, Pi keeps the last of these, so no other `git` can take the read-only one's place.
    customTools: [...sharedTools(root, launch), ...options.tools, ...parts.flatMap(({ tools = [] }) => tools)],
  });
  // Pi declares the whole allow list, and a server's hundred tools would be in every request.
  const declared = root.getActiveToolNames();
  const isIndirect = (name: string): boolean =>
    ["codemode", "deferred"].includes(session.getToolDefinition(name)?.exposure ?? "") && !declared.includes(name);
  const active = session.getActiveToolNames();
  if (active.some(isIndirect)) session.setActiveToolsByName(active.filter((name) => !isIndirect(name)));
  const child = harness(session, launch, channel, {
    parts,
    prefix: trackPrefix(session, options.onRequest, options.prefix),
    hostBash: () => sharedTools(root, { ...launch, tools: ["bash"] })[0],
  });
  for (const part of parts) part.beforeStart?.(session);
  const runner = session.extensionRunner;

  async function close(): Promise<void> {
    await child.close();
    if (runner.hasHandlers("session_shutdown"))
      await waitAtMost(runner.emit({ type: "session_shutdown", reason: "quit" }));
    try {
      session.dispose();
    } catch {
      // A provider that fails to free its resources has no bearing on the task.
    }
    // A login that is being renewed must be saved before Pi quits. Pi 1.10 can only wait for that.
    if (ownModels) await waitAtMost(ownModels.dispose?.() ?? ownModels.settleCredentialWrites());
  }

  try {
    for (const { path, error } of extensions.errors) channel.report({ type: "warning", text: `${path}: ${error}` });
    let broken: Error | undefined;
    if (!launch.hasUi) denyHavingUi(runner);
    await session.bindExtensions({
      // In this mode extensions know to use plain dialogs, and not to draw.
      mode: launch.hasUi ? "rpc" : "print",
      uiContext: uiFor(runner.getUIContext(), channel, launch.hasUi, options.custom),
      onError({ extensionPath, event, error }) {
        const isGuard = launch.extensions.some(({ path, guard }) => guard && isInside(extensionPath, path));
        if (isGuard && event === "session_start") broken ??= guardFailure(extensionPath, error);
        else if (event !== "register_mcp_server")
          channel.report({ type: "warning", text: `${extensionPath}: ${error}` });
      },
    });
    if (broken) throw broken;
    const absent = launch.needed.filter((name) => !session.getToolDefinition(name));
    if (absent.length) throw new Error(`Its role needs ${absent.join(", ")}, which no extension gave it.`);
    // An extension's enabler may insist on all of its tools, and the role may name only some.
    const dormant = enableableTools(session).filter((name) => launch.needed.includes(name));
    if (dormant.length) session.setActiveToolsByName([...session.getActiveToolNames(), ...dormant]);
    for (const part of parts) await part.afterStart?.(session);
  } catch (error) {
    await close();
    throw error;
  }
  return {
    run: child.run,
    check: (command) => child.bash({ origin: "check", command, seconds: CHECK_SECONDS }),
    review: (answer) => firstAnswer(parts, (part) => part.review?.(answer)),
    close,
  };
}
