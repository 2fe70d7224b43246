// Finds and runs git. Every git process of ours on this computer starts here.
import { type ChildProcess, spawn, type StdioOptions } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { devNull, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { findProgram } from "./paths.ts";

export const OLDEST_GIT: string = "2.29";

export const isOldGit = (version: string): boolean => version.localeCompare(OLDEST_GIT, "en", { numeric: true }) < 0;

interface Launch {
  /** Matches the names of git's own variables that it inherits. The others could point it at another repository. */
  inherits: RegExp;
  env: Record<string, string>;
  /** Settings, each `key=value`, that outrank every config file. */
  config: string[];
  stdio: StdioOptions;
}

/** Starts git, with no shell. Returns undefined if it is not on PATH. */
export function startGit(
  cwd: string,
  args: string[],
  { inherits, env, config, stdio }: Launch,
): ChildProcess | undefined {
  // Given a bare name, Windows looks in the working folder first, and so does any system with `.` on its PATH.
  const program = findProgram("git");
  if (!program) return undefined;
  const inherited = Object.entries(process.env).filter(([name]) => !/^GIT_/i.test(name) || inherits.test(name));
  return spawn(program, ["-C", cwd, ...configFlags(config), ...args], {
    env: { ...Object.fromEntries(inherited), ...env },
    stdio,
    windowsHide: true,
  });
}

export const configFlags = (settings: string[]): string[] => settings.flatMap((setting) => ["-c", setting]);

/** The settings for our own git commands: they run no hook, and the user's config does not change what they do. */
export const PLUMBING_CONFIG: string[] = [
  `core.hooksPath=${devNull}`,
  // Hooks that are set in the config do not go by `core.hooksPath`. These are the two that plumbing commands fire.
  "hook.reference-transaction.enabled=false",
  "hook.post-index-change.enabled=false",
  "core.fsmonitor=",
  "core.sparseCheckout=false",
  "core.splitIndex=false",
  "core.ignoreStat=false",
  "core.longpaths=true",
  "core.quotePath=false",
  "core.precomposeUnicode=true",
  "i18n.commitEncoding=UTF-8",
  "merge.conflictStyle=merge",
];

export interface GitOptions {
  input?: string | Buffer;
  env?: Record<string, string>;
  /** An open file for git to read in place of `input`. */
  stdin?: number;
  /** An open file for git to print to. */
  stdout?: number;
  /** More settings, each `key=value`. */
  config?: string[];
}

/** Git ran and exited with an error, as opposed to not starting or being killed. */
export class GitRefusal extends Error {}

/** For `catch`, where a `GitRefusal` is one of the expected answers. It throws any other error again. */
export function refused(error: unknown): undefined {
  if (!(error instanceof GitRefusal)) throw error;
}

/** Runs a git command of our own, and returns what it printed. */
export function git(cwd: string, args: string[], options: GitOptions = {}): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const child = startGit(cwd, args, {
      inherits: /^GIT_(CONFIG_|EXEC_PATH$|CEILING_DIRECTORIES$)/i,
      // A repository that an agent has made could name any program as the way to fetch an object that it lacks.
      env: { GIT_ALLOW_PROTOCOL: "none", ...options.env },
      config: [...PLUMBING_CONFIG, ...(options.config ?? [])],
      stdio: [options.stdin ?? "pipe", options.stdout ?? "pipe", "pipe"],
    });
    const failToStart = (why: string): void => reject(new Error(`Worktrees need the git program on PATH (${why}).`));
    if (!child) return failToStart("it was not found");
    const output: Buffer[] = [];
    const errors: Buffer[] = [];
    child.on("error", ({ message }) => failToStart(message));
    child.stdout?.on("data", (chunk: Buffer) => output.push(chunk));
    child.stderr?.on("data", (chunk: Buffer) => errors.push(chunk));
    child.on("close", (code, signal) => {
      if (code === 0) return resolve(Buffer.concat(output));
      const reason = Buffer.concat(errors).toString().trim() || `exit ${code ?? signal}`;
      reject(new (signal ? Error : GitRefusal)(`git ${args[0]} failed in ${cwd}: ${reason}`));
    });
    // A git that exits before reading its input is reported through its exit code.
    child.stdin?.on("error", () => {}).end(options.input);
  });
}

/** Runs git on a repository's own directory, or on the `.git` file that names it. */
export function gitIn(gitDir: string, args: string[], options: GitOptions = {}): Promise<Buffer> {
  return git(dirname(gitDir), args, { ...options, env: { GIT_DIR: gitDir, ...options.env } });
}

/** Git's output as a string, without its last line break. */
export const outputText = (output: Buffer): string => output.toString().replace(/\n$/, "");

/** The input for git's `--stdin` that selects `commits`, without the commits that `known` lead to. */
export const revisions = (commits: string[], known: string[]): Buffer =>
  Buffer.from([...commits, ...known.map((commit) => `^${commit}`), ""].join("\n"));

/** Git's own limit for keeping fetched objects loose. */
const UNPACK_LIMIT = 100;

/** The arguments that make git store this pack. Git then reads to the pack's end, and waits for nothing after that. */
export const unpacking = (pack: Buffer): string[] =>
  pack.length < 12 || pack.readUInt32BE(8) < UNPACK_LIMIT
    ? ["unpack-objects", "-q"]
    : ["index-pack", "--stdin", "--fix-thin"];

/** Gives `work` a temporary folder, and removes that afterwards. */
export async function inScratch<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "pi-subagents-"));
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** The sidecar is the folder beside an agent's copy, with its git directory and our index. Every copy has one. */
export const sidecarOf = (copy: string, ...inside: string[]): string => join(`${copy}.store`, ...inside);

/** The git directory of an agent's copy. */
export const gitDirOf = (copy: string): string => sidecarOf(copy, "git");
