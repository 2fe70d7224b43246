// What a placement starts from: the worktree's files, its commit, and the little of git's config that may go there.
import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { builtOf, type Copy, gitDirOf } from "../../features/worktrees/copy.ts";
import { gitIn, refused, text } from "../../features/worktrees/git.ts";
import { revisions } from "../../features/worktrees/history.ts";
import { save } from "../../features/worktrees/save.ts";
import { type MachineHistory, tipsOf } from "../../features/worktrees/state.ts";
import { historyFor } from "./far-history.ts";

/** All that goes there of the user's git config. The rest may hold tokens, and names programs of this computer. */
const SHARED_CONFIG = "^(user\\.(name|email)|core\\.(autocrlf|eol))$";

/** What the far side's repository is made from. */
export interface Start {
  /** The flags for `git init`. */
  init: string[];
  tree: string;
  history: MachineHistory;
  /** The tree, the commits that the history starts from without their parents, and the agent's own commits. */
  packs: Buffer[];
  /** The ignore rules that are not among the project's files. */
  exclude: Buffer;
  config: string[][];
}

async function ignoreRules(folder: string, gitDir: string): Promise<Buffer> {
  const named = await gitIn(gitDir, ["config", "--path", "core.excludesFile"]).then(text, refused);
  const global = named ?? join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "git", "ignore");
  const files = [resolve(folder, global), join(gitDir, "info", "exclude")];
  const rules = await Promise.all(files.map((file) => readFile(file, "latin1").catch(() => "")));
  return Buffer.from(rules.join("\n"), "latin1");
}

export async function begin(copy: Copy, agent: string): Promise<Start> {
  const {
    worktree: { folder },
    store,
  } = copy;
  const init = ["--quiet", "--template=", ...(store.format === "sha1" ? [] : [`--object-format=${store.format}`])];
  const [exclude, config] = await Promise.all([
    ignoreRules(folder, gitDirOf(folder)),
    gitIn(gitDirOf(folder), ["config", "-z", "--get-regexp", SHARED_CONFIG]).catch(refused),
    save(copy),
  ]);
  const tree = builtOf(copy)?.work;
  if (!tree) throw new Error(`${folder} has not been built`);
  const history = historyFor(copy.state.onMachine?.[agent], copy.state.history);
  const { shallow } = history;
  const own = tipsOf(history).filter((commit) => !shallow.includes(commit));
  const wanted = [revisions([...shallow.map((commit) => `--shallow ${commit}`), ...shallow, tree], [])];
  // A pack of their own, so that a far side which has named one of the user's older commits does not get that.
  if (own.length) wanted.push(revisions(own, shallow));
  // A partial clone lacks the files that are not checked out.
  const flags = ["--revs", "--stdout", "--quiet", "--delta-base-offset", "--missing=allow-any"];
  const packs = await Promise.all(wanted.map((input) => store.git(["pack-objects", ...flags], { input })));
  const settings = (config?.toString().split("\0").slice(0, -1) ?? []).map((entry) => entry.split("\n", 2));
  return { init, tree, history, packs, exclude, config: settings.filter((setting) => setting.length === 2) };
}
