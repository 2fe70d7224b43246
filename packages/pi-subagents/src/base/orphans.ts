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

/** Sends a signal to a process group. Returns whether the group exists. */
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

/** Puts a group on the list of those that end with this process. Returns whether the group exists. */
function enlist(group: number | undefined): group is number {
  if (!group || process.platform === "win32" || !signalGroup(group, 0)) return false;
  shared.groups.add(group);
  publish();
  return true;
}

/** Has a child's group end with this process, for as long as the child runs. */
export function adopt(child: ChildProcess): void {
  const { pid } = child;
  if (!shared.groups.has(pid ?? 0) && enlist(pid)) child.once("exit", () => shared.groups.delete(pid) && publish());
}

/** Like `adopt`, for a group whose leader has exited, as a shell does after `server &`. */
export function adoptGroup(group: number, onEmpty: () => void): void {
  // An empty group's id can be given out again, so it must not stay on the list.
  const watch = (): void => {
    if (signalGroup(group, 0)) return void setTimeout(watch, PRUNE_MS).unref();
    if (shared.groups.delete(group)) publish();
    onEmpty();
  };
  // The leader's exit takes the group off the list, so it is put back only after that.
  queueMicrotask(() => {
    enlist(group);
    watch();
  });
}

const adopters = new Set<object>();

function onProcess(message: unknown): void {
  const child = (message as { process: ChildProcess }).process;
  // To detach a process and `unref` it is how a program asks for a daemon.
  let isDaemon = false;
  const unref = child.unref.bind(child);
  child.unref = () => {
    isDaemon = true;
    if (child.pid && shared.groups.delete(child.pid)) publish();
    unref();
  };
  child.once("spawn", () => isDaemon || adopt(child));
}

/** Adopts what is started from now on, until the returned function is called. */
export function adoptSpawned(): () => void {
  const adopter = {};
  if (!adopters.size) subscribe("child_process", onProcess);
  adopters.add(adopter);
  return () => {
    if (adopters.delete(adopter) && !adopters.size) unsubscribe("child_process", onProcess);
  };
}
