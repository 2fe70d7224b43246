import { spawn } from "node:child_process";
import { mkdtemp, realpath, rm } from "node:fs/promises";
import { devNull, tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fields, type GitPath, joined } from "./paths.ts";

export interface Options {
  input?: string | Buffer;
  env?: Record<string, string>;
  /** An open file that it reads in place of `input`, or prints to. */
  stdin?: number;
  stdout?: number;
  /** More settings, each `key=value`. */
  config?: string[];
}

export const OLDEST_GIT: string = "2.29";

/** Git's own limit for keeping fetched objects loose. */
const UNPACK_LIMIT: number = 100;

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
  "core.precomposeUnicode=true",
  "i18n.commitEncoding=UTF-8",
  "merge.conflictStyle=merge",
];

/** Other `GIT_` variables could point git at another repository or index. */
const INHERITED: RegExp = /^(?!GIT_)|^GIT_(CONFIG_|EXEC_PATH$|CEILING_DIRECTORIES$)/i;

/** Git ran and said no, as opposed to not starting. */
export class GitRefusal extends Error {}

export function git(cwd: string, args: string[], options: Options = {}): Promise<Buffer> {
  const inherited = Object.entries(process.env).filter(([name]) => INHERITED.test(name));
  // A repository that an agent has made could name any program as the way to fetch an object that it lacks.
  const env = { ...Object.fromEntries(inherited), GIT_ALLOW_PROTOCOL: "none", ...options.env };
  const config = [...CONFIG, ...(options.config ?? [])].flatMap((setting) => ["-c", setting]);
  return new Promise((succeed, reject) => {
    const child = spawn("git", ["-C", cwd, ...config, ...args], {
      env,
      windowsHide: true,
      stdio: [options.stdin ?? "pipe", options.stdout ?? "pipe", "pipe"],
    });
    const output: Buffer[] = [];
    const errors: Buffer[] = [];
    child.on("error", (error) => reject(new Error(`Worktrees need the git program on PATH (${error.message}).`)));
    child.stdout?.on("data", (chunk: Buffer) => output.push(chunk));
    child.stderr?.on("data", (chunk: Buffer) => errors.push(chunk));
    child.on("close", (code, signal) => {
      if (code === 0) return succeed(Buffer.concat(output));
      const reason = Buffer.concat(errors).toString().trim() || `exit ${code ?? signal}`;
      reject(new (signal ? Error : GitRefusal)(`git ${args[0]} failed in ${cwd}: ${reason}`));
    });
    // A git that exits before reading its input is reported through its exit code.
    child.stdin?.on("error", () => {}).end(options.input);
  });
}

/** Runs git on a repository's own directory, or on the `.git` file that names it. */
export function gitIn(repository: string, args: string[], options: Options = {}): Promise<Buffer> {
  return git(dirname(repository), args, { ...options, env: { GIT_DIR: repository, ...options.env } });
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

/** The call that stores a pack. It reads its input to the pack's end, and waits for nothing after that. */
export const unpacking = (pack: Buffer): string[] =>
  pack.length < 12 || pack.readUInt32BE(8) < UNPACK_LIMIT
    ? ["unpack-objects", "-q"]
    : ["index-pack", "--stdin", "--fix-thin"];

/** False where the disk has no executable bit, and git has been told to keep the one that is committed. */
export const tracksModes = async (top: string): Promise<boolean> =>
  (await git(top, ["config", "--type=bool", "core.fileMode"]).then(text, refused)) !== "false";

export interface Checkout {
  top: string;
  gitDir: string;
  /** The git directory that all of its linked worktrees share. */
  common: string;
  /** `sha1` or `sha256`. */
  format: string;
}

export async function locate(cwd: string): Promise<Checkout> {
  const flags = ["--show-toplevel", "--git-dir", "--git-common-dir", "--show-object-format"];
  const answer = await git(cwd, ["rev-parse", ...flags]).catch((error: unknown) => {
    if (!(error instanceof GitRefusal)) throw error;
    throw new GitRefusal(`Worktrees need a git repository. ${error.message}`, { cause: error });
  });
  const [top = "", gitDir = "", common = "", format = "", more] = text(answer).split("\n");
  if (more) throw new GitRefusal(`Worktrees need a repository with no line break in its path, unlike ${cwd}.`);
  const real = async (path: string): Promise<string> => realpath(resolve(await realpath(cwd), path));
  return { top: await real(top), gitDir: await real(gitDir), common: await real(common), format };
}

const FILTERS = new Set(["filter", "ident", "working-tree-encoding"]);

/** Those of a checkout's files that git stores in another form than they have on disk, line endings aside. */
export async function filteredAmong(top: string, paths: GitPath[]): Promise<Set<GitPath>> {
  if (!paths.length) return new Set();
  const answer = fields(await git(top, ["check-attr", "-z", "--stdin", "--all"], { input: joined(paths) }));
  return new Set(
    answer.filter((_, at) => at % 3 === 0 && FILTERS.has(answer[at + 1] ?? "") && answer[at + 2] !== "unset"),
  );
}
