// Keeps an in-process child's extensions apart from root's and from its siblings'. Many keep their state in module
// variables, reset it in `session_start`, and close whatever that refers to in `session_shutdown`.
import { AsyncLocalStorage } from "node:async_hooks";
import type { ChildProcess } from "node:child_process";
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import type { Server } from "node:net";
import type { ExtensionAPI, ExtensionFactory } from "@earendil-works/pi-coding-agent";
import { signalGroup } from "../base/orphans.ts";
import type { SupervisorChannel } from "../kernel/channel.ts";
import { importApart } from "../pi/compat/modules.ts";
import { outsideWorkplace } from "./workplace.ts";

const KILL_AFTER_MS = 2000;

const LISTENS = "tracing:net.server.listen:asyncStart";

/** While a child's extension is at work: that child's lease. */
const started = new AsyncLocalStorage<Lease>();

/** Wraps a call from a child's extension back into root, so that what root then starts is not taken for the child's. */
export const onRootsBehalf =
  <Args extends unknown[], Result>(work: (...args: Args) => Result) =>
  (...args: Args): Result =>
    outsideWorkplace(() => (started.getStore() ? started.exit(work, ...args) : work(...args)));

/**
 * The channel with each method wrapped by `onRootsBehalf`. Root may answer any of them with a turn, or with another
 * agent.
 */
export const channelToRoot = (channel: SupervisorChannel): SupervisorChannel => ({
  admit: onRootsBehalf(channel.admit.bind(channel)),
  fetch: onRootsBehalf(channel.fetch.bind(channel)),
  shorten: onRootsBehalf(channel.shorten.bind(channel)),
  record: onRootsBehalf(channel.record.bind(channel)),
  report: onRootsBehalf(channel.report.bind(channel)),
  step: onRootsBehalf(channel.step.bind(channel)),
  exec: onRootsBehalf(channel.exec),
  execute: onRootsBehalf(channel.execute),
  ask: onRootsBehalf(channel.ask.bind(channel)),
});

function end(child: ChildProcess): void {
  const kill = (signal: NodeJS.Signals): boolean => (child.pid && signalGroup(child.pid, signal)) || child.kill(signal);
  if (!child.pid || !kill("SIGTERM")) return;
  const timer = setTimeout(() => kill("SIGKILL"), KILL_AFTER_MS).unref();
  child.once("exit", () => clearTimeout(timer));
}

/** The module copies, processes and servers of one child, from its opening to its end. */
export interface Lease {
  /** Stands for the extension in this file. */
  factoryOf(path: string): ExtensionFactory;
  /** Ends the processes and servers that its extensions have left running, and frees their modules for the next child. */
  release(): void;
}

/** Node never frees a module, so a copy serves one child after another, as root's serves one session after another. */
export class ExtensionCopies {
  /** By path: the copies that no child is using. */
  readonly #idle = new Map<string, ExtensionFactory[]>();

  /** `warn` is told of a server that cannot listen, as when root's instance has the port. */
  lease(warn: (text: string) => void): Lease {
    const borrowed: [string, ExtensionFactory][] = [];
    const processes = new Set<ChildProcess>();
    const servers = new Set<Server>();
    const onProcess = (message: unknown): void => {
      if (started.getStore() !== lease) return;
      const child = (message as { process: ChildProcess }).process;
      processes.add(child);
      child.once("exit", () => processes.delete(child));
      // To give a process a group of its own and `unref` it is how a program asks for a daemon, or opens a browser.
      const unref = child.unref.bind(child);
      child.unref = () => {
        if (child.pid && signalGroup(child.pid, 0)) processes.delete(child);
        unref();
      };
    };
    const onListen = (message: unknown): void => {
      const { server } = message as { server: Server };
      if (started.getStore() !== lease || servers.has(server)) return;
      servers.add(server);
      // An error that nobody listens for would end root's process.
      server.on("error", ({ message: text }) => server.listenerCount("error") > 1 || warn(`An extension: ${text}`));
    };
    const watched =
      <Args extends unknown[], Result>(work: (...args: Args) => Result) =>
      (...args: Args): Result =>
        started.run(lease, work, ...args);
    const watching = (pi: ExtensionAPI): ExtensionAPI => ({
      ...pi,
      on: ((event: "input", handler: () => undefined) => pi.on(event, watched(handler))) as ExtensionAPI["on"],
      registerTool: (tool) => pi.registerTool({ ...tool, execute: watched(tool.execute.bind(tool)) }),
    });
    const lease: Lease = {
      factoryOf: (path) =>
        watched(async (pi) => {
          const factory = this.#idle.get(path)?.pop() ?? (await importApart(path));
          borrowed.push([path, factory]);
          await factory(watching(pi));
        }),
      release: () => {
        unsubscribe("child_process", onProcess);
        unsubscribe(LISTENS, onListen);
        const listening = [...servers].filter((server) => server.listening);
        // A module that did not end what it started may still refer to it, and would hand the next child a dead one.
        const isTidy = !listening.length && [...processes].every(({ pid, killed }) => !pid || killed);
        for (const server of listening) server.close();
        for (const child of processes) end(child);
        processes.clear();
        for (const [path, factory] of borrowed.splice(0))
          if (isTidy) this.#idle.set(path, [...(this.#idle.get(path) ?? []), factory]);
      },
    };
    subscribe("child_process", onProcess);
    subscribe(LISTENS, onListen);
    return lease;
  }
}
