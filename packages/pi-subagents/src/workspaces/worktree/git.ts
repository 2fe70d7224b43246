import { spawn } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { devNull, tmpdir } from "node:os";
import { join } from "node:path";

interface Options {
  input?: string | Buffer;
  env?: Record<string, string>;
  /** More settings, each `key=value`. */
  config?: string[];
}

export const OLDEST_GIT: string = "2.29";

/** Git's own limit for keeping fetched objects loose. */
export const UNPACK_LIMIT: number = 100;

export const CONFIG: string[] = [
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
  "i18n.commitEncoding=UTF-8",
  "merge.conflictStyle=merge",
];

/** Other `GIT_` variables could point git at another repository or index. */
const INHERITED: RegExp = /^(?!GIT_)|^GIT_(CONFIG_|EXEC_PATH$|CEILING_DIRECTORIES$)/i;

/** Git ran and said no, as opposed to not starting. */
export class GitRefusal extends Error {}

export function git(cwd: string, args: string[], options: Options = {}): Promise<Buffer> {
  const inherited = Object.entries(process.env).filter(([name]) => INHERITED.test(name));
  const env = { ...Object.fromEntries(inherited), ...options.env };
  const config = [...CONFIG, ...(options.config ?? [])].flatMap((setting) => ["-c", setting]);
  return new Promise((resolve, reject) => {
    const child = spawn("git", ["-C", cwd, ...config, ...args], { env, windowsHide: true });
    const output: Buffer[] = [];
    const errors: Buffer[] = [];
    child.on("error", (error) => reject(new Error(`Worktrees need the git program on PATH (${error.message}).`)));
    child.stdout.on("data", (chunk: Buffer) => output.push(chunk));
    child.stderr.on("data", (chunk: Buffer) => errors.push(chunk));
    child.on("close", (code, signal) => {
      if (code === 0) return resolve(Buffer.concat(output));
      const reason = Buffer.concat(errors).toString().trim() || `exit ${code ?? signal}`;
      reject(new (signal ? Error : GitRefusal)(`git ${args[0]} failed in ${cwd}: ${reason}`));
    });
    // A git that exits before reading its input is reported through its exit code.
    child.stdin.on("error", () => {}).end(options.input);
  });
}

/** Runs git on a repository's own directory, whatever `safe.bareRepository` says. */
export function gitIn(repository: string, args: string[], options: Options = {}): Promise<Buffer> {
  return git(repository, args, { ...options, env: { GIT_DIR: repository, ...options.env } });
}

export function text(output: Buffer): string {
  return output.toString().replace(/\n$/, "");
}

/** For `catch`, where a refusal is one of the expected answers. */
export function refused(error: unknown): undefined {
  if (!(error instanceof GitRefusal)) throw error;
}

export async function inScratch<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "pi-subagents-"));
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

export async function assertRecentGit(): Promise<void> {
  const version = /\d+\.\d+/.exec(text(await git(tmpdir(), ["--version"])))?.[0];
  if (version && version.localeCompare(OLDEST_GIT, "en", { numeric: true }) < 0)
    throw new Error(`Worktrees need git ${OLDEST_GIT} or newer, and PATH has git ${version}. Install a newer one.`);
}
