// Aims every process that an agent starts at its own copy, whichever tool starts it, and gives it the agent's variables.
import { AsyncLocalStorage } from "node:async_hooks";
import type { ChildProcess } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import { existsSync, globSync, readFileSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, dirname, isAbsolute, join, relative } from "node:path";
import { signalGroup } from "../../base/orphans.ts";
import { isInside } from "../../base/paths.ts";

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

/** These say who the user and Pi are, and not where the code is. */
const PERSONAL = /^(HOME|TMPDIR|XDG_\w+|PI_\w+)$/;

/** The copy's counterpart of an absolute path in a checkout above it. What the copy lacks stays where it is. */
function aim({ copies }: Workplace, path: string): string {
  const own = copies.at(-1)?.folder;
  if (!own || !isAbsolute(path) || path.includes("\0") || !existsSync(path)) return path;
  const moved = copies.reduce(
    (at, { origin, folder }) => (isInside(at, origin) ? join(folder, relative(origin, at)) : at),
    join(realpathSync(dirname(path)), basename(path)),
  );
  return isInside(moved, own) && !isInside(path, own) && existsSync(moved) ? moved : path;
}

/**
 * A Python environment outside the checkout, as conda and Poetry make, finds an editable install by its path in the
 * checkout. These are the same folders in the copy, which `PYTHONPATH` puts first.
 */
function editableInstalls(place: Workplace, programFolders: string[]): string[] {
  const prefixes = new Set([...programFolders.filter(isAbsolute).map(dirname), join(homedir(), ".local")]);
  const pattern = "lib/python3*/site-packages/{*.pth,*.egg-link,__editable__*finder.py}";
  const files = [...prefixes].flatMap((cwd) =>
    existsSync(join(cwd, "lib")) ? globSync(pattern, { cwd }).map((name) => join(cwd, name)) : [],
  );
  const named = files.flatMap((file) => {
    const content = existsSync(file) ? readFileSync(file, "utf8") : "";
    // A finder maps each package to its own folder, and the others list the folders that hold packages.
    const mapping = /^MAPPING.*/m.exec(content)?.[0] ?? "";
    return file.endsWith(".py")
      ? [...mapping.matchAll(/: '([^']+)'/g)].map(([, path = ""]) => dirname(path))
      : content.split(/\r?\n/);
  });
  return [...new Set(named.flatMap((path) => (aim(place, path) === path ? [] : aim(place, path))))];
}

const installsSeen = new WeakMap<Workplace, string[]>();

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
  const installs = installsSeen.get(place) ?? editableInstalls(place, (aimed.PATH ?? env.PATH)?.split(delimiter) ?? []);
  installsSeen.set(place, installs);
  if (installs.length) aimed.PYTHONPATH = [aimed.PYTHONPATH ?? env.PYTHONPATH ?? [], installs].flat().join(delimiter);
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

/** For all that `work` starts, now or later. */
export function inWorkplace<Result>(place: Workplace, work: () => Result): Result {
  listen();
  return current.run(place, work);
}

/** For a way from an agent's session back into root. */
export const outsideWorkplace = <Result>(work: () => Result): Result =>
  current.getStore() ? current.run(undefined, work) : work();

/** For a process that serves one agent, and whose MCP servers start before that agent's session does. */
export function makeWorkplace(place: Workplace): void {
  listen();
  ofProcess = place;
}
