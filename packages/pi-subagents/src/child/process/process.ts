// Runs a child in a `pi --mode rpc` process of its own, and talks to it over Node's IPC channel. This is root's side,
// and bridge.ts is the other.
import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { AgentSession } from "@earendil-works/pi-coding-agent";
import { adopt, signalGroup } from "../../base/orphans.ts";
import { errorText, plainText } from "../../base/text.ts";
import { waitAtMost } from "../../base/waiting.ts";
import { AGENT_TOOLS, STOCK_TOOLS } from "../../core/tool-names.ts";
import type { Child, SupervisorChannel } from "../../kernel/channel.ts";
import { handlersOf, providersOf } from "../../pi/compat/extensions.ts";
import { piCommand } from "../../pi/program.ts";
import { modelFor, runtimeKeys } from "../../pi/snapshot.ts";
import { inheritable, isFilterEvent, isSynthetic } from "../../policy/extensions.ts";
import { channelToRoot } from "../extension-copies.ts";
import type { Launch } from "../launch.ts";
import { guardFailure } from "../resources.ts";
import type { AskRoot } from "../root-guards.ts";
import {
  type Bridge,
  BRIDGE_METHODS,
  CHANNEL,
  CHANNEL_METHODS,
  type Frame,
  type Inheritance,
  onFrameIn,
  Peer,
  type RootSide,
  WORKPLACE,
} from "./wire.ts";

const BRIDGE = fileURLToPath(new URL("../../bridge.ts", import.meta.url));
const MCP = "builtin:mcp";
const BARE = ["session", "extensions", "skills", "prompt-templates", "themes", "context-files"];

const STDERR_BYTES = 8 * 1024;
// With the two waits after it, this stays below the 8 s that root gives its children when it quits.
const QUIT_MS = 4000;
const STEP_MS = 1000;
interface PiProcess {
  send(frame: Frame): void;
  /** Settles when the process is gone, in bounded time. */
  end(): Promise<void>;
}

interface ProcessOptions {
  args: string[];
  cwd: string;
  env: Record<string, string>;
  onFrame(frame: unknown): void;
  /** The process can do no more work. This may come more than once. */
  onLoss(cause: Error): void;
}

export function startPi(options: ProcessOptions): PiProcess {
  const [program, ...first] = piCommand();
  const child = spawn(program, [...first, ...options.args], {
    cwd: options.cwd,
    env: { ...process.env, ...options.env },
    // Pi stays for as long as its stdin is open.
    stdio: ["pipe", "ignore", "pipe", "ipc"],
    detached: process.platform !== "win32",
    windowsHide: true,
  });
  adopt(child);
  const kill = (signal: NodeJS.Signals): boolean => (child.pid && signalGroup(child.pid, signal)) || child.kill(signal);

  let stderr = Buffer.alloc(0);
  child.stderr?.on("data", (chunk: Buffer) => (stderr = Buffer.concat([stderr, chunk]).subarray(-STDERR_BYTES)));
  child.stdin?.on("error", () => undefined);
  child.on("message", (message) => {
    try {
      onFrameIn(message, (frame) => options.onFrame(frame));
    } catch (error) {
      options.onLoss(new Error(`A message from its process was lost: ${errorText(error)}`));
    }
  });
  const drained = new Promise((resolve) => child.on("close", resolve));
  let isGone = false;
  const gone = new Promise<string>((resolve) => {
    child.on("error", (error) => resolve(`could not start (${error.message})`));
    child.on("exit", (code, signal) => resolve(signal ? `was killed by ${signal}` : `exited with code ${code}`));
  }).then(async (how) => {
    isGone = true;
    kill("SIGKILL");
    // A process that it left behind may keep the pipes open.
    await waitAtMost(drained, STEP_MS);
    for (const pipe of child.stdio) pipe?.destroy();
    const said = plainText(stderr.toString()).trim();
    options.onLoss(new Error(`Its process ${how}.${said && ` The end of its stderr:\n${said}`}`));
  });

  async function end(): Promise<void> {
    child.stdin?.end();
    await waitAtMost(gone, QUIT_MS);
    for (const signal of ["SIGTERM", "SIGKILL"] as const) {
      if (!isGone) kill(signal);
      await waitAtMost(gone, STEP_MS);
    }
  }

  let ending: Promise<void> | undefined;
  return {
    // A failure to send shows as the exit.
    send: (frame) => void child.send({ [CHANNEL]: frame }, () => undefined),
    end: () => (ending ??= end()),
  };
}

const isData = (value: unknown): boolean =>
  typeof value === "object" ? Object.values(value ?? {}).every(isData) : typeof value !== "function";

async function inheritanceOf(root: AgentSession, launch: Launch): Promise<Inheritance> {
  const { modelRuntime: models, resourceLoader: loader } = root;
  const { extensions, runtime } = loader.getExtensions();
  const model = modelFor(root, launch.model);
  const providers: Inheritance["providers"] = [];
  for (const { id } of models.getProviders()) {
    const config = models.getRegisteredProviderConfig(id);
    if (config && isData(config)) providers.push([id, config as Inheritance["providers"][number][1]]);
  }
  const needsCode =
    !models.getPhysicalModel(model.provider, model.id) ||
    models.getRegisteredNativeProvider(model.provider) ||
    !isData(models.getRegisteredProviderConfig(model.provider));
  const onDisk = inheritable(extensions.map((loaded) => ({ path: loaded.path, ...handlersOf(loaded) })))
    .map(({ path }) => path)
    .filter((path) => !isSynthetic(path));
  // Under an SDK host's own loader, nobody saw which extension registered the provider.
  const isOwnerKnown = onDisk.some((path) => providersOf(root, path).includes(model.provider));
  const files = isOwnerKnown ? onDisk.filter((path) => providersOf(root, path).length) : onDisk;
  const mcpTools = root
    .getAllTools()
    .flatMap(({ name, sourceInfo }) => (sourceInfo.path === MCP && launch.tools.includes(name) ? [name] : []));
  return {
    model,
    apiKeys: await runtimeKeys(root),
    providers,
    providerSources: needsCode ? files : [],
    mcpServers: mcpTools.length ? runtime.mcpServers.list() : [],
    mcpTools,
    skills: loader.getSkills().skills.filter(({ name }) => launch.skills.includes(name)),
  };
}

/** What an SDK host gave root as objects has no file that another process could load. */
function checkPortable(root: AgentSession, launch: Launch, channel: SupervisorChannel): void {
  const tools = root.getAllTools();
  const sandbox = tools.find(({ name, sourceInfo }) => sourceInfo.source === "sdk" && STOCK_TOOLS.includes(name));
  const mustRunInChild = ({ events, tools }: ReturnType<typeof handlersOf>): boolean =>
    events.some(isFilterEvent) || tools.some((name) => STOCK_TOOLS.includes(name));
  const inline = root.resourceLoader
    .getExtensions()
    .extensions.filter(({ path }) => isSynthetic(path) && launch.extensions.some((chosen) => chosen.path === path));
  const guard = inline.find((extension) => mustRunInChild(handlersOf(extension))) ?? sandbox?.sourceInfo;
  if (guard) throw guardFailure(guard.path, 'it exists only in this process. Use "runner": "in-process".');
  const own = [...AGENT_TOOLS, ...launch.ownTools];
  for (const { name, sourceInfo } of tools) {
    if (!sourceInfo.path.startsWith("<") || !launch.tools.includes(name) || own.includes(name)) continue;
    channel.report({ type: "warning", text: `It runs without ${name}, which exists only in root's process.` });
  }
}

interface InOwnProcess {
  root: AgentSession;
  askRoot: AskRoot;
  stopped: AbortSignal;
}

export async function openProcess(launch: Launch, channel: SupervisorChannel, options: InOwnProcess): Promise<Child> {
  const { root, stopped } = options;
  checkPortable(root, launch, channel);
  const inheritance = await inheritanceOf(root, launch);
  stopped.throwIfAborted();

  const builtIn = root.resourceLoader
    .getExtensions()
    .extensions.map(({ path }) => path)
    .filter((path) => path.startsWith("builtin:") && (path !== MCP || inheritance.mcpTools.length));
  const exec: RootSide["exec"] = ({ id, command, cwd, timeout }, signal) => {
    // Each piece is answered, so that a flood of output waits at its source and not in memory.
    const onData = (data: Buffer): unknown => peer.ask("output", [id, data.toString("base64")]).catch(() => undefined);
    return channel.exec(command, cwd, { onData, timeout, signal });
  };
  const served = { ...channelToRoot(channel), askRoot: options.askRoot, exec };
  const peer: Peer<Bridge> = new Peer<Bridge>(served, CHANNEL_METHODS, BRIDGE_METHODS, (frame) => pi.send(frame));
  const pi = startPi({
    args: [
      ...BARE.map((what) => `--no-${what}`),
      ...[BRIDGE, ...builtIn].flatMap((path) => ["-e", path]),
      launch.trusted ? "--approve" : "--no-approve",
      "--models",
      `${CHANNEL}/${CHANNEL}`,
    ],
    // In a worktree, Pi would install the project's packages again and miss an untracked mcp.json.
    cwd: root.sessionManager.getCwd(),
    env: {
      PI_SUBAGENT_CHILD: "1",
      PI_SUBAGENT_CHILD_AGENT: launch.role,
      PI_SUBAGENT_PARENT_PID: String(process.pid),
      PI_SUBAGENT_RUN_ID: launch.sessionId,
      [WORKPLACE]: JSON.stringify({
        copies: launch.copies,
        variables: launch.variables,
        isSandboxed: launch.isSandboxed,
      }),
    },
    onFrame: (frame) => peer.receive(frame),
    onLoss: (cause) => peer.end(cause),
  });

  stopped.addEventListener("abort", () => void pi.end());
  await peer.ask("open", [launch, inheritance]).catch((error: unknown) => {
    void pi.end();
    throw error;
  });
  return {
    run: () => peer.ask("run"),
    check: (command) => peer.ask("check", [command]),
    review: (answer) => peer.ask("review", [answer]),
    close: () => pi.end(),
  };
}
