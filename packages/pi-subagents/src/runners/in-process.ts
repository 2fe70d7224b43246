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
import type { Child, SupervisorChannel } from "../engine/channel.ts";
import type { RemoteShell } from "../engine/machine-port.ts";
import { inWorkplace, type Workplace } from "../features/worktrees/environment.ts";
import { ownPreflights, useConversionServices } from "../integrations/codex-conversion.ts";
import { denyHavingUi } from "../pi/compat/extensions.ts";
import { enableableTools, modelFor } from "../pi/snapshot.ts";
import { trackEdits } from "../pi/tool-watch.ts";
import type { Lease } from "./extension-copies.ts";
import { gitTool } from "./git-tool/tool.ts";
import { askingRoot, type AskRoot } from "./session/ask-root.ts";
import { asCheck } from "./session/check.ts";
import { harness } from "./session/harness.ts";
import { Hooks } from "./session/hooks.ts";
import type { Launch } from "./session/launch.ts";
import { hintingAtMachine } from "./session/machine-hints.ts";
import { plainPaths } from "./session/plain-paths.ts";
import { type Prefix, trackPrefix } from "./session/prefix.ts";
import { rememberTool } from "./session/remember.ts";
import {
  guardFailure,
  lentRuntime,
  loadExtensions,
  ownRuntimeFor,
  resourcesOf,
  sharedTools,
} from "./session/resources.ts";
import { assertNoneReplaced, bashOnMachine, sandboxedTools } from "./session/sandboxed-tools.ts";
import { reportingSteps } from "./session/steps.ts";
import { uiFor } from "./session/ui.ts";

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
  /** Runs a command on `launch.machine`. */
  remoteShell?: RemoteShell;
  /** Copies of the extensions' modules. A child in a process of its own needs none. */
  lease?: Lease;
}

/** Whatever the child starts, by any tool or extension, is aimed at its own folder. */
export async function openInProcess(launch: Launch, channel: SupervisorChannel, options: InProcess): Promise<Child> {
  const { copies, variables } = launch;
  const place: Workplace = {
    copies,
    variables,
    isSandboxed: Boolean(launch.sandbox),
    onExit: (group) => channel.report({ type: "exited", group }),
  };
  const child = await inWorkplace(place, () => openSession(launch, channel, options));
  return {
    run: () => inWorkplace(place, () => child.run()),
    check: (command) => inWorkplace(place, () => child.check(command)),
    stopHooks: (answer) => inWorkplace(place, () => child.stopHooks(answer)),
    close: () => inWorkplace(place, () => child.close()),
  };
}

async function openSession(launch: Launch, channel: SupervisorChannel, options: InProcess): Promise<Child> {
  const { root } = options;
  const bus = createEventBus();
  const extensions = await loadExtensions(root, launch, bus, options.lease);
  // First, so that the child's own guards see the arguments as root's have left them.
  extensions.extensions.unshift(plainPaths(launch), askingRoot(options.askRoot));
  extensions.extensions.push(...ownPreflights(launch, bus));
  if (launch.machine) extensions.extensions.push(hintingAtMachine(launch.machine));
  const hooks = new Hooks(launch, channel, (call) => child.bash(call));
  if (launch.hooks.length) extensions.extensions.push(hooks.extension());
  if (launch.takesSteps) extensions.extensions.push(reportingSteps(launch, channel));
  const remoteBash = launch.machine ? bashOnMachine(launch, options.remoteShell, () => editsDone()) : undefined;
  const ownTools = remoteBash ? [remoteBash].filter(({ name }) => launch.tools.includes(name)) : sandboxedTools(launch);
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
    customTools: [
      ...sharedTools(root, launch),
      ...options.tools,
      ...ownTools,
      ...(launch.memory ? [rememberTool(launch.memory)] : []),
      ...(launch.readOnlyGit ? [gitTool(launch.cwd)] : []),
    ],
  });
  const editsDone: () => unknown = remoteBash ? trackEdits(session) : () => undefined;
  // Pi declares the whole allow list, and a server's hundred tools would be in every request.
  const declared = root.getActiveToolNames();
  const isIndirect = (name: string): boolean =>
    ["codemode", "deferred"].includes(session.getToolDefinition(name)?.exposure ?? "") && !declared.includes(name);
  const active = session.getActiveToolNames();
  if (active.some(isIndirect)) session.setActiveToolsByName(active.filter((name) => !isIndirect(name)));
  // First, so that the harness sees a fork's whole request when it puts the messages in order.
  trackPrefix(session, options.onRequest, options.prefix);
  const child = harness(session, launch, channel, () => sharedTools(root, { ...launch, tools: ["bash"] })[0]);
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
    assertNoneReplaced(launch, ownTools, extensions.extensions);
    const absent = launch.needed.filter((name) => !session.getToolDefinition(name));
    if (absent.length) throw new Error(`Its role needs ${absent.join(", ")}, which no extension gave it.`);
    // An extension's enabler may insist on all of its tools, and the role may name only some.
    const dormant = enableableTools(session).filter((name) => launch.needed.includes(name));
    if (dormant.length) session.setActiveToolsByName([...session.getActiveToolNames(), ...dormant]);
    if (launch.conversion) await useConversionServices(session, launch, bus);
  } catch (error) {
    await close();
    throw error;
  }
  return {
    run: child.run,
    check: (command) => child.bash({ ...asCheck(command), tool: remoteBash }),
    stopHooks: (answer) => hooks.onStop(answer),
    close,
  };
}
