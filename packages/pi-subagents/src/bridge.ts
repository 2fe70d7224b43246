// The extension that a child's process loads. It opens the child beside Pi's own session, which stays idle and only
// carries frames: Pi's RPC mode cannot take a history, settings or a key except through files and the command line.
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { Child, Report } from "./engine/channel.ts";
import type { RemoteShell } from "./engine/machine-port.ts";
import { makeWorkplace, type Workplace } from "./features/worktrees/environment.ts";
import { sessionOf, startServersIn } from "./pi/compat/session.ts";
import { openInProcess } from "./runners/in-process.ts";
import { adoptSpawned } from "./base/orphans.ts";
import { standIn } from "./runners/process/stand-in.ts";
import {
  type Bridge,
  BRIDGE_METHODS,
  CHANNEL,
  CHANNEL_METHODS,
  type Frame,
  Peer,
  type RootSide,
  WORKPLACE,
} from "./runners/process/wire.ts";
import { inCopy } from "./runners/session/places.ts";
import { defineTools } from "./tools/definitions.ts";

const THROTTLE_MS = 100;

function channelOver(peer: Peer<RootSide>): RootSide {
  // Each `text` or `output` replaces the last, and a fast stream would send its whole text for every token.
  const held = new Map<string, Report>();
  const flushed = (): Peer<RootSide> => {
    for (const report of held.values()) peer.tell("report", report);
    held.clear();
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
    exec: (call, signal) => flushed().ask("exec", [call], signal),
    record: (entry) => flushed().tell("record", entry),
    report(report) {
      if (report.type !== "text" && report.type !== "output") return flushed().tell("report", report);
      if (!held.size) setTimeout(flushed, THROTTLE_MS);
      held.set(report.type, report);
    },
  };
}

export default function bridge(pi: ExtensionAPI): void {
  let child: Child | undefined;
  let send: ((frame: Frame) => void) | undefined;
  const opened = (): Child => {
    if (!child) throw new Error("The child is not open.");
    return child;
  };
  /** By id: who reads the output of each command that is running on the child's machine. */
  const readers = new Map<string, (data: Buffer) => unknown>();
  const remoteShell: RemoteShell = (command, cwd, { onData, timeout, signal }) => {
    const id = randomUUID();
    readers.set(id, onData);
    return channel.exec({ id, command, cwd, timeout }, signal).finally(() => readers.delete(id));
  };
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
        remoteShell,
        onRequest: () => undefined,
      });
    },
    output: (id, base64) => void readers.get(id)?.(Buffer.from(base64, "base64")),
    run: () => opened().run(),
    check: (command) => opened().check(command),
    stopHooks: (answer) => opened().stopHooks(answer),
  };
  const peer = new Peer<RootSide>(served, BRIDGE_METHODS, CHANNEL_METHODS, (frame) => send?.(frame));
  const channel = channelOver(peer);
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
  pi.registerCommand(CHANNEL, { handler: (json) => Promise.resolve(peer.receive(JSON.parse(json))) });
  pi.on("session_start", (_event, ctx) => {
    const { ui, cwd } = ctx;
    // Pi has read the project's settings in root's folder. From here on, what goes by the process's folder finds the copy.
    const own = inCopy(place.copies, cwd);
    if (own !== cwd && existsSync(own)) {
      process.chdir(own);
      startServersIn(ctx, own);
    }
    send = (frame) => ui.setStatus(CHANNEL, JSON.stringify(frame));
    pi.unregisterProvider(CHANNEL);
  });
  pi.on("session_shutdown", async () => {
    const closing = child?.close();
    peer.end(new Error("Stopped."));
    await closing;
  });
}
