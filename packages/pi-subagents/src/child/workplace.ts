// Aims every process that an agent starts at its own copy, whichever tool starts it, and gives it the agent's variables.
import { AsyncLocalStorage } from "node:async_hooks";
import type { ChildProcess } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import { existsSync, realpathSync } from "node:fs";
import { basename, delimiter, dirname, isAbsolute, join } from "node:path";
import { signalGroup } from "../base/orphans.ts";
import { inCopy, isInside } from "../base/paths.ts";

export interface Workplace {
  /** The worktrees that lead from root's checkout to the one that the agent works in, outermost first. */
  copies: { origin: string; folder: string }[];
  variables: Record<string, string>;
  /** What it starts outside its sandbox must take no program from the copy, which the agent can write. */
  isSandboxed?: boolean;
  /** A command has ended. `group` is its process group, if something of that is still running. */
  onExit?(group: number | undefined): void;
}

/** What Node hands to `ChildProcess.spawn`. */
interface Spawning {
  file: string;
  args: string[];
  cwd?: string;
  envPairs?: string[];
  detached?: boolean;
}

/** These variables say who the user and Pi are, and not where the code is. */
const PERSONAL = /^(HOME|TMPDIR|XDG_\w+|PI_\w+)$/;

/** The copy's counterpart of an absolute path in a checkout above it. What the copy lacks stays where it is. */
function aim({ copies }: Workplace, path: string): string {
  const own = copies.at(-1)?.folder;
  if (!own || !isAbsolute(path) || path.includes("\0") || !existsSync(path)) return path;
  const moved = inCopy(copies, join(realpathSync(dirname(path)), basename(path)));
  return isInside(moved, own) && !isInside(path, own) && existsSync(moved) ? moved : path;
}

/** The folder with the module that aims Python's editable installs at the copy. */
export const pythonFolderOf = (copy: string): string => join(`${copy}.store`, "python");

/** Aims each path in a text, as in `a:b`, `--require=c -Id` or `. e/activate`. */
export function aimText(place: Workplace, text: string): string {
  const aimWords = (part: string): string =>
    part.replace(/(?<=[\s="']|-[A-Z]|^)\/[^\s"';]+/g, (path) => aim(place, path));
  return text
    .split(delimiter)
    .map((part) => (aim(place, part) === part ? aimWords(part) : aim(place, part)))
    .join(delimiter);
}

/** The variables that must change for an environment to lead to the copy. */
function aimedVariables(place: Workplace, env: Record<string, string | undefined>): Record<string, string> {
  if (!place.copies.length) return {};
  const aimed: Record<string, string> = {};
  for (const [name, value = ""] of Object.entries(env)) {
    const moved = PERSONAL.test(name) ? value : aimText(place, value);
    if (moved !== value) aimed[name] = moved;
  }
  const python = pythonFolderOf(place.copies.at(-1)?.folder ?? "");
  aimed.PYTHONPATH = [python, aimed.PYTHONPATH ?? env.PYTHONPATH].filter(Boolean).join(delimiter);
  aimed.PI_WORKTREE_FOLDERS = JSON.stringify(place.copies.map(({ origin, folder }) => [origin, folder]));
  return aimed;
}

const current = new AsyncLocalStorage<Workplace | undefined>();
let ofProcess: Workplace | undefined;
let isListening = false;

/** Node announces a child process before it starts it. */
function onProcess(message: unknown): void {
  const place = current.getStore() ?? ofProcess;
  if (!place) return;
  const child = (message as { process: ChildProcess & { spawn(options: Spawning): unknown } }).process;
  const start = child.spawn.bind(child);
  child.spawn = (options) => {
    const { file, args, cwd, envPairs = [], detached } = options;
    if (detached)
      child.once("exit", () => place.onExit?.(child.pid && signalGroup(child.pid, 0) ? child.pid : undefined));
    const env = Object.fromEntries(
      envPairs.map((pair) => [pair.slice(0, pair.indexOf("=")), pair.slice(pair.indexOf("=") + 1)]),
    );
    const aimed = (path: string): string => (place.isSandboxed ? path : aim(place, path));
    const variables = { ...env, ...(!place.isSandboxed && aimedVariables(place, env)), ...place.variables };
    return start({
      ...options,
      file: aimed(file),
      args: args.map(aimed),
      cwd: place.copies.length ? aim(place, cwd ?? process.cwd()) : cwd,
      envPairs: Object.entries(variables).map(([name, value]) => `${name}=${value}`),
    });
  };
}

/** What a command must set once it is inside its sandbox. */
export function variablesInSandbox(env: Record<string, string | undefined>): Record<string, string> {
  const place = current.getStore() ?? ofProcess;
  return place ? aimedVariables(place, env) : {};
}

function listen(): void {
  if (!isListening) subscribe("child_process", onProcess);
  isListening = true;
}

/** Puts every process that `work` starts, now or later, in that workplace. */
export function inWorkplace<Result>(place: Workplace, work: () => Result): Result {
  listen();
  return current.run(place, work);
}

/** Runs a call from an agent's session back into root, so that what root starts is not aimed at the agent's copy. */
export const outsideWorkplace = <Result>(work: () => Result): Result =>
  current.getStore() ? current.run(undefined, work) : work();

/** Puts this whole process in the workplace. It serves one agent, whose MCP servers start before its session does. */
export function makeWorkplace(place: Workplace): void {
  listen();
  ofProcess = place;
}
