// Ends the process groups that this process started, once it is gone. No handler runs after SIGKILL or in a stuck
// process, so the job falls to a shell that waits for its input to close. Windows has no such groups.
import { type ChildProcess, spawn } from "node:child_process";
import { subscribe, unsubscribe } from "node:diagnostics_channel";

// Each line lists all the groups. The script is constant, and all that it reads is process ids.
const REAPER = `while read -r line; do groups=$line; done
[ -n "$groups" ] || exit
for group in $groups; do kill -s TERM -- "-$group"; done
sleep 2
for group in $groups; do kill -s KILL -- "-$group"; done`;
const PRUNE_MS = 1000;

// A reload evaluates this module again, and one reaper is enough.
const KEY = Symbol.for("@pi-chimera/pi-subagents:orphans");
const shared = ((globalThis as Record<symbol, unknown>)[KEY] ??= { groups: new Set() }) as {
  groups: Set<number>;
  reaper?: ChildProcess;
};

/** Returns whether the group exists. */
export function signalGroup(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-pid, signal);
  } catch {
    return false;
  }
}

function publish(): void {
  if (!shared.reaper) {
    shared.reaper = spawn("/bin/sh", ["-c", REAPER], { cwd: "/", detached: true, stdio: ["pipe", "ignore", "ignore"] });
    const forget = (): void => (shared.reaper = undefined);
    shared.reaper.on("error", forget).on("exit", forget).unref();
    shared.reaper.stdin?.on("error", () => undefined);
  }
  shared.reaper.stdin?.write(`${[...shared.groups].join(" ")}\n`);
}

/** With `background`, the group is still ended when its leader has exited, as a shell does after `server &`. */
export function adopt(child: ChildProcess, background = false): void {
  const { pid } = child;
  if (!pid || process.platform === "win32" || shared.groups.has(pid) || !signalGroup(pid, 0)) return;
  shared.groups.add(pid);
  publish();
  // An empty group's id can be given out again, so it must not stay on the list.
  const release = (): void => {
    if (background && signalGroup(pid, 0)) setTimeout(release, PRUNE_MS).unref();
    else if (shared.groups.delete(pid)) publish();
  };
  child.once("exit", release);
}

/** For each caller of `adoptSpawned` that has not yet stopped, its `background`. */
const adopters = new Set<{ background: boolean }>();

function onProcess(message: unknown): void {
  const child = (message as { process: ChildProcess }).process;
  const background = [...adopters].some((adopter) => adopter.background);
  // To detach a process and `unref` it is how a program asks for a daemon.
  let isDaemon = false;
  const unref = child.unref.bind(child);
  child.unref = () => {
    isDaemon = true;
    if (child.pid && shared.groups.delete(child.pid)) publish();
    unref();
  };
  child.once("spawn", () => isDaemon || adopt(child, background));
}

/** Adopts what is started from now on, until the returned function is called. */
export function adoptSpawned(background = false): () => void {
  const adopter = { background };
  if (!adopters.size) subscribe("child_process", onProcess);
  adopters.add(adopter);
  return () => {
    if (adopters.delete(adopter) && !adopters.size) unsubscribe("child_process", onProcess);
  };
}
