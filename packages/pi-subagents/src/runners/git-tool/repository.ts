// Opens a repository so that nothing in its config starts a program, and nothing that git writes lands in it.
import { constants, copyFile, mkdir, mkdtemp, realpath, rm, stat, utimes, writeFile } from "node:fs/promises";
import { devNull, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { type Result, runGit, type RunOptions } from "./program.ts";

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
  const config = [...OVERRIDES, ...withoutFilters].flatMap((setting) => ["-c", setting]);
  const scratch = await mkdtemp(join(tmpdir(), "pi-subagents-git-"));
  try {
    const env = await prepareScratch(scratch, index, objects);
    const run: Repository["run"] = (args, page) => runGit([...config, ...args], { cwd, signal, page, env });
    return await work({ cwd, top, filters, run });
  } finally {
    await rm(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}
