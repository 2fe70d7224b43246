// Runs the git tool's commands so that nothing in the repository's config starts a program, and nothing that git writes
// lands in the repository. Output is read one page at a time.
import type { ChildProcessByStdio } from "node:child_process";
import { constants, copyFile, mkdir, realpath, stat, utimes, writeFile } from "node:fs/promises";
import { devNull } from "node:os";
import { join, resolve } from "node:path";
import type { Readable } from "node:stream";
import { DEFAULT_MAX_BYTES, truncateHead } from "@earendil-works/pi-coding-agent";
import { inScratch, startGit } from "../../base/git.ts";

interface Page {
  text: string;
  /** Lower than the number that was asked for, if the text ended first. */
  number: number;
  hasMore: boolean;
}

/** How many characters make up the first page. A line that is longer than a page is spread over several. */
function firstPageLength(text: string): number {
  const { truncated, firstLineExceedsLimit, content } = truncateHead(text);
  if (!truncated) return text.length;
  if (!firstLineExceedsLimit) return content.length + "\n".length;
  return new TextEncoder().encodeInto(text, new Uint8Array(DEFAULT_MAX_BYTES)).read;
}

/** Picks one page out of a stream of text. It keeps no more than that page in memory, and stops reading once it is full. */
async function readPage(chunks: AsyncIterable<string>, wanted: number): Promise<Page> {
  let text = "";
  let number = 1;
  for await (const chunk of chunks) {
    text += chunk;
    for (let length = firstPageLength(text); length < text.length; length = firstPageLength(text)) {
      if (number === wanted) return { text: text.slice(0, length), number, hasMore: true };
      text = text.slice(length);
      number++;
    }
  }
  return { text, number, hasMore: false };
}

const MAX_ERROR_CHARS = 2000;

/** Git inherits only those of its variables that say where the user's config is. `OVERRIDES` limits that config. */
const INHERITED = /^GIT_(CONFIG_(GLOBAL|SYSTEM|NOSYSTEM|COUNT|KEY_\d+|VALUE_\d+)|CEILING_DIRECTORIES)$/i;

const ENVIRONMENT = {
  GIT_OPTIONAL_LOCKS: "0",
  // A partial clone fetches what it lacks. A git that is too old for the first variable is left with no transport.
  GIT_NO_LAZY_FETCH: "1",
  GIT_ALLOW_PROTOCOL: "",
  // Trace files are opened before `-c` is read, so only these can override the config.
  GIT_TRACE2: "0",
  GIT_TRACE2_EVENT: "0",
  GIT_TRACE2_PERF: "0",
  // The tool recognises some of git's messages.
  LANGUAGE: "en",
};

export interface Result extends Page {
  /** Absent when git was stopped because the page was full. */
  code?: number;
  errors: string;
}

interface RunOptions {
  cwd: string;
  signal: AbortSignal;
  page?: number;
  env?: Record<string, string>;
  config?: string[];
}

/** Runs git with no input, and returns one page of its output. Settles only when the process has ended. */
async function runGit(args: string[], { cwd, signal, page = 1, env, config = [] }: RunOptions): Promise<Result> {
  signal.throwIfAborted();
  const child = startGit(cwd, ["--no-pager", ...args], {
    inherits: INHERITED,
    env: { ...ENVIRONMENT, ...env },
    config,
    stdio: ["ignore", "pipe", "pipe"],
  }) as ChildProcessByStdio<null, Readable, Readable> | undefined;
  if (!child) throw new Error("git is not installed, or not on PATH. Use read, grep and find.");
  let errors = "";
  child.stderr.setEncoding("utf8").on("data", (chunk: string) => (errors = (errors + chunk).slice(-MAX_ERROR_CHARS)));
  child.on("error", (error) => (errors = error.message));
  const closed = new Promise<number | null>((resolve) => child.on("close", resolve));
  const stop = (): void => {
    child.kill("SIGKILL");
    // Where `git` is a wrapper, the real one outlives it and keeps the pipes open.
    child.stdout.destroy();
    child.stderr.destroy();
  };
  signal.addEventListener("abort", stop);
  try {
    const output = await readPage(child.stdout.setEncoding("utf8"), page);
    if (output.hasMore) return { ...output, errors: errors.trim() };
    const code = await closed;
    if (code === null || code < 0) throw new Error(`git did not finish: ${child.signalCode ?? errors}`);
    return { ...output, code, errors: errors.trim() };
  } finally {
    signal.removeEventListener("abort", stop);
    stop();
    await closed;
  }
}

const OVERRIDES = [
  `core.hooksPath=${devNull}`,
  "core.fsmonitor=",
  "log.showSignature=false",
  // A format in the config can ask for a signature. The null device cannot be run.
  ...["openpgp", "x509", "ssh"].map((format) => `gpg.${format}.program=${devNull}`),
  // With `remerge`, the option `-m` would run merge drivers.
  "log.diffMerges=separate",
  "diff.submodule=short",
  "status.submoduleSummary=false",
  // The rest only make the output fit for a model.
  "core.quotePath=false",
  ...["ui", "diff", "status"].map((part) => `color.${part}=false`),
];

export interface Repository {
  /** The working folder and the top of its checkout, without symbolic links. */
  cwd: string;
  top: string;
  /** The names of the filters that the config defines, and that are turned off. */
  filters: string[];
  run(args: string[], page?: number): Promise<Result>;
}

async function locate(options: RunOptions): Promise<{ index: string; objects: string; top: string }> {
  const { cwd } = options;
  const query = ["rev-parse", "--git-path", "index", "--git-path", "objects", "--show-cdup"];
  const { code, text, errors } = await runGit(query, options);
  if (/not a git repository/i.test(errors)) {
    throw new Error(`${cwd} is not in a git repository, so there is no history or diff. Use read, grep and find.`);
  }
  const [index, objects, top = "", ...rest] = text.trimEnd().split("\n");
  if (code !== 0 || !index || !objects || rest.length) throw new Error(errors || `git cannot open ${cwd}.`);
  return { index: resolve(cwd, index), objects: resolve(cwd, objects), top: resolve(cwd, top) };
}

/** Git has no switch for all filters, so each is turned off by name, and one that cannot be named stops the call. */
async function filterNames(options: RunOptions): Promise<string[]> {
  const query = ["config", "--null", "--name-only", "--get-regexp", "^filter\\."];
  const { code, text, errors } = await runGit(query, options);
  if (code !== 0 && code !== 1) throw new Error(errors || "This repository has too many filters to turn off.");
  const names = new Set(text.split("\0").flatMap((key) => /^filter\.(.*)\.[^.]+$/s.exec(key)?.[1] ?? []));
  const odd = [...names].find((name) => /[=\uFFFD]/.test(name));
  if (odd) throw new Error(`The filter "${odd}" in git's config cannot be turned off. Use read, grep and find.`);
  return [...names];
}

/** Git trusts a file's time only if it is earlier than the index's own, so the copy must not be newer. */
async function copyIndex(from: string, to: string): Promise<void> {
  const stats = await stat(from).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOENT") throw error;
  });
  if (!stats) return;
  await copyFile(from, to, constants.COPYFILE_FICLONE);
  await utimes(to, stats.atime, Math.floor(stats.mtimeMs / 1000));
}

/**
 * `git diff` refreshes the index whatever it is told, and reading a sparse index can write trees. So git gets a copy of
 * the index, and an empty object store that borrows the real one. The copy is locked, so that git gives up on the
 * refresh and has no change to tell a hook about.
 */
async function prepareScratch(scratch: string, index: string, objects: string): Promise<Record<string, string>> {
  await mkdir(join(scratch, "objects", "info"), { recursive: true });
  await writeFile(join(scratch, "objects", "info", "alternates"), `${objects}\n`);
  await copyIndex(index, join(scratch, "index"));
  await writeFile(join(scratch, "index.lock"), "");
  return { GIT_INDEX_FILE: join(scratch, "index"), GIT_OBJECT_DIRECTORY: join(scratch, "objects"), TMPDIR: scratch };
}

export async function withRepository<T>(
  folder: string,
  signal: AbortSignal,
  work: (repository: Repository) => Promise<T>,
): Promise<T> {
  const cwd = await realpath(folder);
  const { index, objects, top } = await locate({ cwd, signal });
  const filters = await filterNames({ cwd, signal });
  const withoutFilters = filters.flatMap((name) =>
    ["clean=", "smudge=", "process=", "required=false"].map((setting) => `filter.${name}.${setting}`),
  );
  const config = [...OVERRIDES, ...withoutFilters];
  return inScratch(async (scratch) => {
    const env = await prepareScratch(scratch, index, objects);
    return work({ cwd, top, filters, run: (args, page) => runGit(args, { cwd, signal, page, env, config }) });
  });
}
