// The extension that a child's process loads. It opens the child beside Pi's own session, which stays idle: Pi's RPC mode
// cannot take a history, settings or a key except through files and the command line.
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import {
  type AgentSession,
  createAgentSession,
  createEventBus,
  type ExtensionAPI,
  SessionManager,
  SettingsManager,
} from "@earendil-works/pi-coding-agent";
import { adoptSpawned } from "./base/orphans.ts";
import { inCopy } from "./base/paths.ts";
import { listed } from "./base/text.ts";
import { openInProcess } from "./child/in-process.ts";
import type { Launch } from "./child/launch.ts";
import { loadChildModules } from "./child/parts.ts";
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
} from "./child/process/wire.ts";
import { loadExtensions, resourcesOf } from "./child/resources.ts";
import { makeWorkplace, type Workplace } from "./child/workplace.ts";
import type { Child, Exec, Report, SupervisorChannel } from "./kernel/channel.ts";
import { impersonate, sessionOf, startServersIn } from "./pi/compat/session.ts";
import { defineTools } from "./tools/definitions.ts";
import { FEATURES } from "./wiring.ts";

const THROTTLE_MS = 100;

/** Longer than root waits for a server, since here it has only just been started. */
const MCP_WAIT_MS = 30_000;
const POLL_MS = 25;

/** By id: who reads the output of each command that is running through `exec`. */
type Readers = Map<string, (data: Buffer) => unknown>;

/** Loads the extensions that have providers into a session that never starts. A virtual model may choose any of them. */
async function loadProviders(host: AgentSession, launch: Launch, paths: string[]): Promise<void> {
  const all = {
    ...launch,
    tools: [],
    extensions: paths.map((path) => ({ path, guard: false, loads: "all" as const })),
  };
  await createAgentSession({
    cwd: launch.cwd,
    model: host.model,
    modelRuntime: host.modelRuntime,
    resourceLoader: resourcesOf(host, all, await loadExtensions(host, all, createEventBus())),
    sessionManager: SessionManager.inMemory(launch.cwd, { id: launch.sessionId }, launch.entries),
    settingsManager: SettingsManager.inMemory(launch.settings, { projectTrusted: launch.trusted }),
  });
}

/**
 * Makes this process's idle session stand in for root, so that the in-process runner can open the child. Returns what
 * the child must do without, if anything.
 */
async function standIn(
  pi: ExtensionAPI,
  host: AgentSession,
  launch: Launch,
  { model, apiKeys, providers, providerSources, mcpServers, mcpTools, skills }: Inheritance,
): Promise<string | undefined> {
  impersonate(host, { model, skills });
  for (const { name, config } of mcpServers) pi.registerMcpServer(name, config);
  for (const [name, config] of providers) pi.registerProvider(name, config);
  if (providerSources.length) await loadProviders(host, launch, providerSources);
  for (const [provider, key] of apiKeys) await host.modelRuntime.setRuntimeApiKey(provider, key);
  await host.modelRuntime.getAvailable();

  // Pi has no event for a server that has connected.
  const absent = (): string[] => mcpTools.filter((name) => !host.getToolDefinition(name));
  const deadline = Date.now() + MCP_WAIT_MS;
  while (absent().length && Date.now() < deadline) await sleep(POLL_MS);
  if (!absent().length) return undefined;
  return `It runs without ${listed(absent(), 5)}: the MCP server did not start a second time.`;
}

function channelOver(peer: Peer<RootSide>, readers: Readers): SupervisorChannel & Pick<RootSide, "askRoot"> {
  // Each `text` or `output` replaces the last, and a fast stream would send its whole text for every token.
  const latest = new Map<string, Report>();
  const flushed = (): Peer<RootSide> => {
    for (const report of latest.values()) peer.tell("report", report);
    latest.clear();
    return peer;
  };
  return {
    admit: (tokens) => flushed().ask("admit", [tokens]),
    fetch: (room) => flushed().ask("fetch", [room]),
    shorten: (text, room) => flushed().ask("shorten", [text, room]),
    execute: (command, args, signal) => flushed().ask("execute", [command, args], signal),
    ask: (dialog, signal) => flushed().ask("ask", [dialog], signal),
    step: (step) => flushed().ask("step", [step]),
    askRoot: (event, signal) => flushed().ask("askRoot", [event], signal),
    exec(command, cwd, { onData, timeout, signal }) {
      const id = randomUUID();
      readers.set(id, onData);
      const call = flushed().ask<Awaited<ReturnType<Exec>>>("exec", [{ id, command, cwd, timeout }], signal);
      return call.finally(() => readers.delete(id));
    },
    record: (entry) => flushed().tell("record", entry),
    report(report) {
      if (report.type !== "text" && report.type !== "output") return flushed().tell("report", report);
      if (!latest.size) setTimeout(flushed, THROTTLE_MS);
      latest.set(report.type, report);
    },
  };
}

export default function bridge(pi: ExtensionAPI): void {
  let child: Child | undefined;
  /** Resolves when the last frame has left this process. */
  let sent: Promise<unknown> = Promise.resolve();
  const send = (frame: Frame): void => void (sent = new Promise((done) => process.send?.({ [CHANNEL]: frame }, done)));
  const opened = (): Child => {
    if (!child) throw new Error("The child is not open.");
    return child;
  };
  const readers: Readers = new Map();
  const served: Bridge = {
    async open(launch, inheritance) {
      const root = sessionOf(pi);
      const lack = await standIn(pi, root, launch, inheritance);
      if (lack) channel.report({ type: "warning", text: lack });
      const tools = defineTools(channel.execute, launch.roles, launch.machines);
      child = await openInProcess(launch, channel, {
        root,
        tools,
        askRoot: channel.askRoot,
        modules: await loadChildModules(FEATURES),
        onRequest: () => undefined,
      });
    },
    output: (id, base64) => void readers.get(id)?.(Buffer.from(base64, "base64")),
    run: () => opened().run(),
    check: (command) => opened().check(command),
    review: (answer) => opened().review(answer),
  };
  const peer = new Peer<RootSide>(served, BRIDGE_METHODS, CHANNEL_METHODS, send);
  const channel = channelOver(peer, readers);
  adoptSpawned();
  const place = JSON.parse(process.env[WORKPLACE] ?? "{}") as Workplace;
  delete process.env[WORKPLACE];
  makeWorkplace(place);
  // Extensions start another Pi from this path, and Pi's RPC entry would force that one into RPC mode.
  if (process.argv[1]) process.argv[1] = process.argv[1].replace(/rpc-entry\.js$/, "cli.js");

  // Pi exits when it has no model, and the child's provider may come only with `open`. This one cannot be called.
  const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  pi.registerProvider(CHANNEL, {
    baseUrl: "none:",
    apiKey: "none",
    api: CHANNEL,
    models: [{ id: CHANNEL, name: CHANNEL, reasoning: false, input: ["text"], cost, contextWindow: 1, maxTokens: 1 }],
  });
  pi.on("session_start", (_event, ctx) => {
    const { cwd } = ctx;
    // Pi has read the project's settings in root's folder. From here on, what goes by the process's folder finds the copy.
    const own = inCopy(place.copies, cwd);
    if (own !== cwd && existsSync(own)) {
      process.chdir(own);
      startServersIn(ctx, own);
    }
    pi.unregisterProvider(CHANNEL);
  });
  // The first event after every extension has started. Node keeps root's messages until they have a listener.
  pi.on("resources_discover", () => {
    setImmediate(() => process.on("message", (message) => onFrameIn(message, (frame) => peer.receive(frame))));
  });
  pi.on("session_shutdown", async () => {
    const closing = child?.close();
    peer.end(new Error("Stopped."));
    await closing;
    await sent;
  });
}
