// Moves files and commits to and from a machine, with git. The folder there has `work`, where commands run, and `sync`, a
// git directory of ours beside the agent's. Its index follows the files in `work`, as the store's does here.
import { fields, type GitPath, joined, readable } from "../../base/git-paths.ts";
import { configFlags, PLUMBING_CONFIG, revisions, unpacking } from "../../base/git.ts";
import { oneLine } from "../../base/text.ts";
import {
  type Change,
  changesIn,
  type FarRefs,
  GITLINK,
  type GitRunner,
  idOf,
  indexUpdate,
  type MachineHistory,
  modeIn,
  NO_CONVERSION,
  pathsOf,
  REGULAR,
  updateIndex,
  writeTree,
} from "../worktrees/exports.ts";
import type { Connection } from "./connection.ts";
import { printing, quoted } from "./far-shell.ts";

/** Settings for our git on the machine, whatever its config says. A split index is quick to write when little has changed. */
const SETTINGS = [
  "core.splitIndex=true",
  // A split index names its shared part by a hash. `feature.manyFiles` leaves that out, and the index then reads as
  // empty.
  "index.skipHash=false",
  "core.excludesFile=",
  "core.fsync=none",
  "core.safecrlf=false",
  "core.protectNTFS=false",
  "diff.renames=false",
];

const words = (args: string[]): string => args.map(quoted).join(" ");

const OURS = `git -C work --git-dir=../sync --work-tree=. ${words(configFlags([...PLUMBING_CONFIG, ...SETTINGS]))}`;
/** A command line for git on `sync`. */
const ours = (args: string[]): string => `${OURS} ${words(args)}`;
const oursOn = (args: string[], input: Buffer): string => `${printing(input)} | ${ours(args)}`;
/** A command line for git on the agent's own repository. */
const agents = (...args: string[]): string =>
  `git -C work --git-dir=.git ${words(["-c", "core.hooksPath=/dev/null", ...args])}`;
const put = (file: string, content: string | Buffer): string => `${printing(Buffer.from(content))} >${file}`;

const ID = "[\\da-f]{40}(?:[\\da-f]{24})?";
const MESSAGE_CHARS = 200;

/** The git commands that print what `parseRefs` reads. Each fails if it has nothing to print. */
const LISTING_REFS = [
  ["show-ref", "--head"],
  ["symbolic-ref", "--quiet", "HEAD"],
  ["log", "--walk-reflogs", "--format=stash %H %gs", "refs/stash", "--"],
];

function parseRefs(text: string): FarRefs {
  const lines = (pattern: string): string[][] =>
    [...text.matchAll(new RegExp(`^${pattern}$`, "gm"))].map((match) => match.slice(1));
  return {
    head: lines(`(${ID}) HEAD`)[0]?.[0],
    branch: lines("(refs/heads/\\S+)")[0]?.[0],
    refs: lines(`(${ID}) (refs/heads/\\S+)`).map(([commit = "", name = ""]) => [name, commit]),
    stash: lines(`stash (${ID}) (.*)`)
      .reverse()
      .map(([commit = "", message = ""]) => [commit, oneLine(message, MESSAGE_CHARS) || "stash"]),
  };
}

/** What the agent's repository on a machine is made from. */
export interface Start {
  /** The flags for `git init`. */
  init: string[];
  tree: string;
  history: MachineHistory;
  /** Packs with the tree, the commits that the history starts from without their parents, and the agent's own commits. */
  packs: Buffer[];
  /** The ignore rules that are not among the project's files. */
  exclude: Buffer;
  config: string[][];
}

const FOLDER_MODE = "040000";

/** What turns one tree into `tree`: the changes, and a pack with the objects that they need. */
interface Delta {
  tree: string;
  pack: Buffer;
  changes: Change[];
}

/** What a repository with the tree `from` lacks of `to`. In the pack, a changed file is a delta against its last version. */
export async function deltaBetween(git: GitRunner, from: string, to: string): Promise<Delta> {
  const all = changesIn(fields(await git(["diff-tree", "-r", "-z", "-t", "--no-renames", from, to])));
  const objects = all
    .filter((change) => change.to)
    // A name only helps to find the last version, and ends with its line.
    .map((change) => `${idOf(change.to)} ${change.path.replaceAll("\n", "").slice(0, 1000)}\n`);
  const list = Buffer.from(`-${from}\n${to} \n${objects.join("")}`, "latin1");
  const pack = await git(["pack-objects", "--stdout", "--quiet", "--delta-base-offset"], list);
  return { tree: to, pack, changes: all.filter((change) => modeIn(change.to || change.from) !== FOLDER_MODE) };
}

export class FarSide {
  /** The folder on the machine that mirrors the worktree. */
  readonly work: string;
  readonly #connection: Connection;
  #trackedIgnored: GitPath[] = [];

  constructor(connection: Connection) {
    this.#connection = connection;
    this.work = `${connection.folder}/work`;
  }

  /** Runs git on `sync`. */
  readonly git: GitRunner = (args, input = Buffer.alloc(0)) => this.#connection.ask(oursOn(args, input));

  /** Runs two git commands side by side, and returns the fields that each printed. No field may be empty. */
  async #listInParallel(first: string[], second: string[]): Promise<[GitPath[], GitPath[]]> {
    const script = `${ours(second)} >second & ${ours(first)} && wait $! && printf '\\000' && cat second`;
    const all = fields(await this.#connection.ask(script));
    return [all.slice(0, all.indexOf("")), all.slice(all.indexOf("") + 1)];
  }

  /** Makes the next snapshot look at these paths even if git ignores them. It enters what it finds, or takes them out. */
  async putStandIns(tree: string, paths: GitPath[]): Promise<void> {
    const entries = paths.map((path) => ({ path, to: `${REGULAR} ${tree}` }));
    if (entries.length) await this.git(...indexUpdate(tree, entries));
  }

  /** Brings the index from the tree `last` up to date with the files that git does not ignore, and returns their tree. */
  async snapshot(last: string): Promise<string> {
    const isGone = ({ to }: Change): boolean => !to || modeIn(to) === GITLINK;
    const entered = new Set<GitPath>();
    for (;;) {
      const [raw, untracked] = await this.#listInParallel(
        ["diff-files", "-z"],
        ["ls-files", "-zo", "--exclude-standard"],
      );
      const [changes, added] = [changesIn(raw), untracked.filter((path) => !path.endsWith("/"))];
      const repositories = untracked.filter((path) => path.endsWith("/") && !entered.has(path));
      if (!changes.length && !added.length && !repositories.length && !entered.size) return last;
      const read = [...pathsOf(changes.filter((change) => !isGone(change))), ...added];
      await updateIndex(this.git, last, read, pathsOf(changes.filter(isGone)));
      if (!repositories.length) return writeTree(this.git);
      // Git looks into a nested repository only if the index has a file there. The next round finds this one missing.
      const standIns = repositories.map((path) => `${path}.pi-subagents`);
      await this.putStandIns(last, standIns);
      for (const path of repositories) entered.add(path);
    }
  }

  /** Reads the agent's repository. The agent may have done anything to it, so what git cannot read counts as absent. */
  async readAgentsGit(): Promise<{ refs: FarRefs; trackedIgnored: GitPath[] }> {
    const listing = `: >listed; printf 'listed\\000'; ${agents("ls-files", "-zci", "--exclude-standard")}`;
    const steps = [
      ...LISTING_REFS.map((args) => agents(...args)),
      "printf '\\000'",
      // The listing goes through every file, so it is made again only after the index has been written.
      `[ work/.git/index -ot listed ] || { ${listing}; }`,
      ":",
    ];
    const [refs = "", wasListed, ...paths] = fields(await this.#connection.ask(steps.join("; ")));
    if (wasListed) this.#trackedIgnored = paths;
    return { refs: parseRefs(readable(refs)), trackedIgnored: this.#trackedIgnored };
  }

  /** A pack of what a repository that has `known` lacks of these commits of the agent's. The pack may be incomplete. */
  packCommits(commits: string[], known: string[]): Promise<Buffer> {
    const listing = agents("rev-list", "--objects", "--ignore-missing", "--stdin");
    const packing = agents("pack-objects", "--stdout", "--quiet", "--delta-base-offset");
    return this.#connection.ask(`${printing(revisions(commits, known))} | ${listing} | ${packing} || :`);
  }

  /** Writes a delta to `work`. It touches only the changed files, where `read-tree` would go through all of them. */
  async take({ tree, pack, changes }: Delta): Promise<void> {
    const [present, gone] = [changes.filter(({ to }) => to), changes.filter(({ to }) => !to)];
    const removal = ["--literal-pathspecs", "rm", "-qf", "--pathspec-from-file=-", "--pathspec-file-nul"];
    const steps = [
      ours(unpacking(pack)),
      ...(gone.length ? [oursOn(removal, joined(pathsOf(gone)))] : []),
      oursOn(...indexUpdate(tree, present)),
      oursOn(["checkout-index", "-z", "--force", "--index", "--stdin"], joined(pathsOf(present))),
    ];
    await this.#connection.ask(steps.join(" && "), pack);
  }

  /** Gives `work` the files, and a repository of the agent's own, so that `git status` and `git diff` work there. */
  async fill({ init, tree, history, packs, exclude, config }: Start): Promise<void> {
    const { head, branch, refs, stash, shallow } = history;
    const making = [
      `git init --bare ${words(init)} sync`,
      `git init ${words(init)} work`,
      "mkdir -p sync/info work/.git/info",
      put("sync/info/attributes", NO_CONVERSION),
      put("sync/info/exclude", exclude),
      "cp sync/info/exclude work/.git/info",
      put("work/.git/objects/info/alternates", `${this.#connection.folder}/sync/objects\n`),
      ...config.map((setting) => agents("config", ...setting)),
      branch ? agents("symbolic-ref", "HEAD", branch) : ":",
    ];
    await this.#connection.ask(making.join(" && "));
    for (const pack of packs) await this.#connection.ask(ours(unpacking(pack)), pack);
    const restoring = [
      ours(["read-tree", "--reset", "-u", tree]),
      ...(shallow.length ? [put("work/.git/shallow", `${shallow.join("\n")}\n`)] : []),
      ...refs.map((ref) => agents("update-ref", ...ref)),
      ...stash.map(([commit, message]) => agents("update-ref", "--create-reflog", "-m", message, "refs/stash", commit)),
    ];
    await this.#connection.ask(restoring.join(" && "));
    if (!head) return;
    const checkingOut = [
      branch ? ":" : agents("update-ref", "--no-deref", "HEAD", head),
      // Starting from our index keeps the times that it knows, so the first `git status` need not read every file.
      "cp -p sync/index sync/sharedindex.* work/.git",
      agents("-c", "core.splitIndex=false", "read-tree", "--reset", "HEAD"),
    ];
    await this.#connection.ask(checkingOut.join(" && "));
  }
}
