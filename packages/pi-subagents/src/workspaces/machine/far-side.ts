// The machine's end of a placement. Its folder has `work`, where commands run, and `sync`, our git directory for that.
import { CONFIG } from "../worktree/git.ts";
import { fields, type GitPath, joined } from "../worktree/paths.ts";
import type { Connection } from "./connection.ts";
import { printing, quoted } from "./far-shell.ts";
import type { Start } from "./near-side.ts";
import { type Change, type Delta, entering, NO_CONVERSION, SETTINGS, type Side, unpacking } from "./snapshots.ts";

const words = (args: string[]): string => args.map(quoted).join(" ");

const OURS = `git -C work --git-dir=../sync --work-tree=. ${words([...CONFIG, ...SETTINGS].flatMap((each) => ["-c", each]))}`;
const ours = (args: string[]): string => `${OURS} ${words(args)}`;
const oursOn = (args: string[], input: Buffer): string => `${printing(input)} | ${ours(args)}`;
const agents = (...args: string[]): string => `git -C work ${words(args)}`;
const put = (file: string, content: string | Buffer): string => `${printing(Buffer.from(content))} >${file}`;

export class FarSide implements Side {
  /** The worktree's counterpart. */
  readonly work: string;
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
    this.work = `${connection.folder}/work`;
  }

  git(args: string[], input: Buffer = Buffer.alloc(0)): Promise<Buffer> {
    return this.#connection.ask(oursOn(args, input));
  }

  async both(first: string[], second: string[]): Promise<[GitPath[], GitPath[]]> {
    const script = `${ours(second)} >second & ${ours(first)} && wait $! && printf '\\000' && cat second`;
    const all = fields(await this.#connection.ask(script));
    return [all.slice(0, all.indexOf("")), all.slice(all.indexOf("") + 1)];
  }

  /** Touches only the files that have changed. `read-tree` would go through all of them. */
  async take({ tree, pack, changes }: Delta): Promise<void> {
    const [present, gone] = [changes.filter(({ to }) => to), changes.filter(({ to }) => !to)];
    const pathsOf = (some: Change[]): Buffer => joined(some.map(({ path }) => path));
    const removal = ["--literal-pathspecs", "rm", "-qf", "--pathspec-from-file=-", "--pathspec-file-nul"];
    const steps = [
      ours(unpacking(pack)),
      ...(gone.length ? [oursOn(removal, pathsOf(gone))] : []),
      oursOn(...entering(tree, present)),
      oursOn(["checkout-index", "-z", "--force", "--index", "--stdin"], pathsOf(present)),
    ];
    await this.#connection.ask(steps.join(" && "), pack);
  }

  /** Gives `work` the files, and a repository of the agent's own, so that `git status` and `git diff` work there. */
  async fill({ init, tree, head, branch, pack, exclude, config }: Start): Promise<void> {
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
    await this.#connection.ask([unpacking(pack), ["read-tree", "--reset", "-u", tree]].map(ours).join(" && "), pack);
    if (!head) return;
    const checkingOut = [
      put("work/.git/shallow", `${head}\n`),
      agents("update-ref", ...(branch ? [] : ["--no-deref"]), "HEAD", head),
      // Starting from our index keeps the times that it knows, so the first `git status` need not read every file.
      "cp -p sync/index sync/sharedindex.* work/.git",
      agents("-c", "core.splitIndex=false", "read-tree", "--reset", "HEAD"),
    ];
    await this.#connection.ask(checkingOut.join(" && "));
  }
}
