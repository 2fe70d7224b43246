// The machine's end of a placement. Its folder has `work`, where commands run, and `sync`, our git directory for that.
import { CONFIG, unpacking } from "../../features/worktrees/git.ts";
import { fields, type GitPath, joined, readable } from "../../features/worktrees/paths.ts";
import type { FarRefs } from "../../features/worktrees/state.ts";
import type { Connection } from "./connection.ts";
import { revisions } from "../../features/worktrees/history.ts";
import { NO_CONVERSION } from "../../features/worktrees/snapshots.ts";
import { type Change, indexUpdate } from "../../features/worktrees/trees.ts";
import { LISTING_REFS, parseRefs } from "./far-history.ts";
import { printing, quoted } from "./far-shell.ts";
import type { Start } from "./near-side.ts";
import { type Delta, SETTINGS, type Side } from "./transfer.ts";

const words = (args: string[]): string => args.map(quoted).join(" ");

const OURS = `git -C work --git-dir=../sync --work-tree=. ${words([...CONFIG, ...SETTINGS].flatMap((each) => ["-c", each]))}`;
const ours = (args: string[]): string => `${OURS} ${words(args)}`;
const oursOn = (args: string[], input: Buffer): string => `${printing(input)} | ${ours(args)}`;
const agents = (...args: string[]): string =>
  `git -C work --git-dir=.git ${words(["-c", "core.hooksPath=/dev/null", ...args])}`;
const put = (file: string, content: string | Buffer): string => `${printing(Buffer.from(content))} >${file}`;

export class FarSide implements Side {
  /** The worktree's counterpart. */
  readonly work: string;
  readonly #connection: Connection;
  #trackedIgnored: GitPath[] = [];

  constructor(connection: Connection) {
    this.#connection = connection;
    this.work = `${connection.folder}/work`;
  }

  git(args: string[], input: Buffer = Buffer.alloc(0)): Promise<Buffer> {
    return this.#connection.ask(oursOn(args, input));
  }

  async listInParallel(first: string[], second: string[]): Promise<[GitPath[], GitPath[]]> {
    const script = `${ours(second)} >second & ${ours(first)} && wait $! && printf '\\000' && cat second`;
    const all = fields(await this.#connection.ask(script));
    return [all.slice(0, all.indexOf("")), all.slice(all.indexOf("") + 1)];
  }

  /** The agent may have done anything to its repository, so what git cannot read there counts as absent. */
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

  /** What a repository that has `known` lacks of these commits of the agent's. It may be incomplete. */
  packCommits(commits: string[], known: string[]): Promise<Buffer> {
    const listing = agents("rev-list", "--objects", "--ignore-missing", "--stdin");
    const packing = agents("pack-objects", "--stdout", "--quiet", "--delta-base-offset");
    return this.#connection.ask(`${printing(revisions(commits, known))} | ${listing} | ${packing} || :`);
  }

  /** Touches only the files that have changed. `read-tree` would go through all of them. */
  async take({ tree, pack, changes }: Delta): Promise<void> {
    const [present, gone] = [changes.filter(({ to }) => to), changes.filter(({ to }) => !to)];
    const pathsOf = (some: Change[]): Buffer => joined(some.map(({ path }) => path));
    const removal = ["--literal-pathspecs", "rm", "-qf", "--pathspec-from-file=-", "--pathspec-file-nul"];
    const steps = [
      ours(unpacking(pack)),
      ...(gone.length ? [oursOn(removal, pathsOf(gone))] : []),
      oursOn(...indexUpdate(tree, present)),
      oursOn(["checkout-index", "-z", "--force", "--index", "--stdin"], pathsOf(present)),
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
