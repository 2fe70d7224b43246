// The agent's repository on a machine: what it is made from, and how its commits, branches and stash are kept. After
// `git stash` or a change of branch they are the only copy of its work, so they go to the store and to each new
// placement.
import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { within } from "../../base/git-paths.ts";
import { gitDirOf, gitIn, outputText, refused, revisions, unpacking } from "../../base/git.ts";
import { builtOf, type Copy, type FarRefs, type MachineHistory, record, save, tipsOf } from "../worktrees/exports.ts";
import type { Start } from "./far-side.ts";

export const sameRefs = (a: FarRefs, b: FarRefs): boolean =>
  JSON.stringify([a.head, a.branch, a.refs, a.stash]) === JSON.stringify([b.head, b.branch, b.refs, b.stash]);

/** The history that a new placement gets. The agent goes on from its own HEAD, unless the worktree's has moved since. */
export function historyFor(
  kept: MachineHistory | undefined,
  { head, branch }: Pick<FarRefs, "head" | "branch">,
): MachineHistory {
  if (kept && kept.start === head) return kept;
  // Git cannot have both the branches `a` and `a/b`.
  const isInWay = (name: string): boolean => Boolean(branch && (within(name, branch) || within(branch, name)));
  const others = kept?.refs.filter(([name]) => !isInWay(name) && name !== kept.branch) ?? [];
  return {
    head,
    branch,
    refs: head && branch ? [...others, [branch, head]] : others,
    stash: kept?.stash ?? [],
    start: head,
    shallow: [...new Set([...(kept?.shallow ?? []), ...(head ? [head] : [])])],
  };
}

/**
 * Saves the history in the store. `pack` has the objects that the store lacks. Git refuses a malformed or incomplete
 * pack.
 */
export async function keepHistory(copy: Copy, agent: string, history: MachineHistory, pack: Buffer): Promise<void> {
  const { store } = copy;
  // If the rest fails, the store still has the files as they were before the command.
  await save(copy);
  await store.git([...unpacking(pack), "--strict"], { input: pack });
  const commits = tipsOf(history).map((commit) => `${commit}^{commit}`);
  await store.git(["rev-list", "--objects", "--quiet", "--stdin"], { input: revisions(commits, history.shallow) });
  record(copy, { onMachine: { ...copy.state.onMachine, [agent]: history }, hasHeld: true });
}

/** The only keys of the user's git config that go to a machine. The rest may have tokens, and names local programs. */
const SHARED_CONFIG = "^(user\\.(name|email)|core\\.(autocrlf|eol))$";

async function ignoreRules(folder: string, gitDir: string): Promise<Buffer> {
  const named = await gitIn(gitDir, ["config", "--path", "core.excludesFile"]).then(outputText, refused);
  const global = named ?? join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "git", "ignore");
  const files = [resolve(folder, global), join(gitDir, "info", "exclude")];
  const rules = await Promise.all(files.map((file) => readFile(file, "latin1").catch(() => "")));
  return Buffer.from(rules.join("\n"), "latin1");
}

/** Saves the worktree, and collects what a new placement starts from. */
export async function collectStart(copy: Copy, agent: string): Promise<Start> {
  const { store } = copy;
  const { folder } = copy.worktree;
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
  // The agent's commits get a separate pack, so that a machine which names an older commit of the user's does not get it.
  if (own.length) wanted.push(revisions(own, shallow));
  // A partial clone lacks the files that are not checked out.
  const flags = ["--revs", "--stdout", "--quiet", "--delta-base-offset", "--missing=allow-any"];
  const packs = await Promise.all(wanted.map((input) => store.git(["pack-objects", ...flags], { input })));
  const settings = (config?.toString().split("\0").slice(0, -1) ?? []).map((entry) => entry.split("\n", 2));
  return { init, tree, history, packs, exclude, config: settings.filter((setting) => setting.length === 2) };
}
