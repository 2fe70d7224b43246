// This computer's end of a placement: a git directory of ours that follows the worktree's files.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Copy } from "../worktree/copy.ts";
import { git, gitIn, refused, text } from "../worktree/git.ts";
import { readHead } from "../worktree/history.ts";
import { fields, type GitPath } from "../worktree/paths.ts";
import { scanFolder } from "../worktree/save.ts";
import { type MachineHistory, tipsOf } from "../worktree/state.ts";
import { historyFor, revisions } from "./far-history.ts";
import { addToIndex, NO_CONVERSION, SETTINGS, type Side, writeTree } from "./snapshots.ts";

/** All that goes there of the user's git config. The rest may hold tokens, and names programs of this computer. */
const SHARED_CONFIG = "^(user\\.(name|email)|core\\.(autocrlf|eol))$";

/** What the far side's repository is made from. */
export interface Start {
  /** The flags for `git init`. */
  init: string[];
  tree: string;
  /** The files in the tree. */
  paths: GitPath[];
  history: MachineHistory;
  /** The tree, the commits that the history starts from without their parents, and the agent's own commits. */
  packs: Buffer[];
  /** The ignore rules that are not among the project's files. */
  exclude: Buffer;
  config: string[][];
}

export function nearSide(folder: string, gitDir: string): Side {
  const options = { env: { GIT_DIR: gitDir, GIT_WORK_TREE: folder }, config: SETTINGS };
  const run = (args: string[], input?: Buffer): Promise<Buffer> => git(folder, args, { ...options, input });
  const list = async (args: string[]): Promise<GitPath[]> => fields(await run(args));
  return { git: run, listInParallel: (first, second) => Promise.all([list(first), list(second)]) };
}

async function ignoreRules(folder: string, gitDir: string): Promise<Buffer> {
  const named = await gitIn(gitDir, ["config", "--path", "core.excludesFile"]).then(text, refused);
  const global = named ?? join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "git", "ignore");
  const files = [resolve(folder, global), join(gitDir, "info", "exclude")];
  const rules = await Promise.all(files.map((file) => readFile(file, "latin1").catch(() => "")));
  return Buffer.from(rules.join("\n"), "latin1");
}

/** Makes `gitDir`, with the worktree's files in its index. It borrows the objects of the agent's repository. */
export async function begin(copy: Copy, agent: string, gitDir: string): Promise<Start> {
  const { worktree, manifest, blobs, state } = copy;
  const { folder } = worktree;
  if (!manifest) throw new Error(`${folder} has not been built`);
  const init = ["--quiet", "--template=", ...(blobs.format === "sha1" ? [] : [`--object-format=${blobs.format}`])];
  const [files, exclude, head, config] = await Promise.all([
    scanFolder(copy, manifest),
    ignoreRules(folder, manifest.gitDir),
    readHead(manifest.gitDir),
    gitIn(manifest.gitDir, ["config", "-z", "--get-regexp", SHARED_CONFIG]).catch(refused),
    git(folder, ["init", "--bare", ...init, gitDir]),
  ]);
  await mkdir(join(gitDir, "info"), { recursive: true });
  await writeFile(join(gitDir, "info", "attributes"), NO_CONVERSION);
  await writeFile(join(gitDir, "info", "exclude"), exclude);
  await writeFile(join(gitDir, "objects", "info", "alternates"), `${join(manifest.gitDir, "objects")}\n`);

  const side = nearSide(folder, gitDir);
  const paths = [...files.keys()];
  await addToIndex(side, paths);
  const tree = await writeTree(side);
  const history = historyFor(state.onMachine?.[agent], head);
  const { shallow } = history;
  const own = tipsOf(history).filter((commit) => !shallow.includes(commit));
  const wanted = [revisions([...shallow.map((commit) => `--shallow ${commit}`), ...shallow, tree], [])];
  // A pack of their own, so that a far side which has named one of the user's older commits does not get that.
  if (own.length) wanted.push(revisions(own, shallow));
  // A partial clone lacks the files that are not checked out.
  const flags = ["--revs", "--stdout", "--quiet", "--delta-base-offset", "--missing=allow-any"];
  const packs = await Promise.all(wanted.map((input) => side.git(["pack-objects", ...flags], input)));
  const settings = (config?.toString().split("\0").slice(0, -1) ?? []).map((entry) => entry.split("\n", 2));
  return { init, tree, paths, history, packs, exclude, config: settings.filter((setting) => setting.length === 2) };
}
