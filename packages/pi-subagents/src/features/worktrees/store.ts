// The private store of one repository: a bare git repository in Pi's agent folder. It has its own link to each of the
// user's objects, so nothing that the user does to their repository takes anything from it.
import { hash, randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { chmod, copyFile, rename, rm } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { inspect, namesIn, onDisk, pacer, walk } from "../../base/git-paths.ts";
import { replaceFile } from "../../base/text-files.ts";
import { Folder } from "./snapshots.ts";
import { MAX_TEXT_BYTES, Trees } from "./trees.ts";

const CONFIG = `[core]
repositoryFormatVersion = 1
bare = true
fileMode = true
symlinks = true
ignoreCase = false
trustCtime = true
checkStat = default
untrackedCache = false
autocrlf = false
safecrlf = false
protectNTFS = ${process.platform === "win32"}
looseCompression = 1
bigFileThreshold = ${MAX_TEXT_BYTES}
packedGitWindowSize = 8m
packedGitLimit = 64m
[pack]
compression = 1
[gc]
auto = 0
pruneExpire = never
`;

/** Turns off every conversion of a file's bytes. It goes in `info/attributes`, which outranks the project's attributes. */
export const NO_CONVERSION = "* -text -filter -ident -working-tree-encoding\n";

export const storesIn = (agentDir: string): string => join(agentDir, "subagent-stores");

/** The folder of a repository's store. `repository` is the user's git directory. */
export function storeFor(agentDir: string, repository: string, format: string): string {
  const name = basename(basename(repository) === ".git" ? dirname(repository) : repository).replace(/\W+/g, "-");
  return join(storesIn(agentDir), `${name.slice(0, 40)}-${hash("sha1", repository).slice(0, 12)}.${format}`);
}

export const readText = (file: string): string => (fs.existsSync(file) ? fs.readFileSync(file, "utf8") : "");

export const linesIn = (file: string): string[] => readText(file).split("\n").filter(Boolean);

/** Removes a file or a folder, also one in which a command has made folders read-only. */
export async function erase(path: string): Promise<void> {
  const remove = (): Promise<void> => rm(path, { recursive: true, force: true, maxRetries: 3 });
  await remove().catch(async () => {
    for (const [inner, stats] of walk(path, "")) if (stats.isDirectory()) await chmod(onDisk(path, inner), 0o700);
    await remove();
  });
}

/** Hard-links a repository's objects, which is safe because git never changes their files. Across file systems it copies. */
export async function linkObjects(from: string, to: string, isAgents = false): Promise<void> {
  const pace = pacer();
  for (const folder of (namesIn(from, "") ?? []).filter((name) => /^(pack|[\da-f]{2})$/.test(name))) {
    const had = new Set(namesIn(to, folder));
    // A pack counts once it has its index.
    const names = (namesIn(from, folder) ?? [])
      .filter((name) => !had.has(name) && /^([\da-f]{38,}|\w+-\w+\.(pack|promisor|idx))$/.test(name))
      .sort((a, b) => Number(a.endsWith(".idx")) - Number(b.endsWith(".idx")));
    if (names.length) fs.mkdirSync(join(to, folder), { recursive: true });
    for (const name of names) {
      const [source, target, draft] = [join(from, folder, name), join(to, folder, name), join(to, randomUUID())];
      await pace();
      // On macOS a link to a symlink is a link to what that points at.
      if (isAgents && !inspect(dirname(from), `${basename(from)}/${folder}/${name}`)?.isFile()) continue;
      try {
        fs.linkSync(source, target);
      } catch {
        // The user's `git gc` may have packed it meanwhile.
        if (fs.existsSync(target) || !fs.existsSync(source)) continue;
        await copyFile(source, draft, fs.constants.COPYFILE_FICLONE);
        await rename(draft, target);
      }
    }
  }
}

export class Store extends Trees {
  readonly #folders = new Map<string, Folder>();

  /** No file is touched before `create`. */
  constructor(dir: string) {
    super(dir, dir.slice(dir.lastIndexOf(".") + 1));
  }

  get exists(): boolean {
    return fs.existsSync(join(this.dir, "config"));
  }

  /** Whether the repository that the store was made for is no longer where it was. */
  get isOrphan(): boolean {
    const repository = readText(join(this.dir, "description"));
    return repository !== "" && !fs.existsSync(repository);
  }

  create(repository: string): void {
    if (this.exists) return;
    for (const name of ["objects/pack", "refs", "info", "indexes"])
      fs.mkdirSync(join(this.dir, name), { recursive: true, mode: 0o700 });
    const put = (name: string, content: string): void =>
      replaceFile(join(this.dir, name), content, { draft: join(this.dir, `${randomUUID()}.new`) });
    put("HEAD", "ref: refs/heads/none\n");
    put("description", repository);
    put("info/attributes", NO_CONVERSION);
    put("config", `${CONFIG}[extensions]\nobjectFormat = ${this.format}\n`);
  }

  /** Takes in the objects of one of the user's git directories, with those that it borrows. */
  async absorb(gitDir: string): Promise<void> {
    this.create(gitDir);
    const folders = new Set([join(gitDir, "objects")]);
    for (const objects of folders) {
      await linkObjects(objects, join(this.dir, "objects"));
      for (const other of linesIn(join(objects, "info", "alternates"))) folders.add(resolve(objects, other));
    }
    this.followShallow(gitDir);
  }

  /** The commits that the store has without their parents. */
  get shallow(): string[] {
    return linesIn(join(this.dir, "shallow"));
  }

  /** Tells git which commits have come from this repository without their parents. */
  followShallow(gitDir: string): void {
    const had = new Set(this.shallow);
    const added = linesIn(join(gitDir, "shallow")).filter((commit) => !had.has(commit) && /^[\da-f]+$/.test(commit));
    if (added.length) fs.appendFileSync(join(this.dir, "shallow"), `${added.join("\n")}\n`);
  }

  /** The `Folder` for `top`. `copy` is given for an agent's copy, which has an index and a git directory of ours. */
  folder(top: string, copy?: { index: string; gitDir: string }): Folder {
    const folder = this.#folders.get(top) ?? new Folder(this, top, copy?.index ?? this.#indexFor(top), copy?.gitDir);
    this.#folders.set(top, folder);
    return folder;
  }

  forget(top: string): void {
    this.#folders.delete(top);
  }

  /** Each Pi has an index of its own for a checkout. It takes over the index of a Pi that has quit, to read fewer files. */
  #indexFor(top: string): string {
    const [indexes, stem] = [join(this.dir, "indexes"), hash("sha1", top).slice(0, 12)];
    const own = join(indexes, `${stem}-${process.pid}-${randomUUID()}`);
    for (const name of namesIn(indexes, "") ?? []) {
      const [other, pid] = name.split("-");
      if (other !== stem || isAlive(Number(pid))) continue;
      if (name.endsWith(".lock")) fs.rmSync(join(indexes, name), { force: true });
      else attempt(() => fs.renameSync(join(indexes, name), own));
    }
    return own;
  }
}

/** Runs a step that may fail, as when another process has taken it first. Returns whether it worked. */
export function attempt(step: () => unknown): boolean {
  try {
    step();
    return true;
  } catch {
    return false;
  }
}

const isAlive = (pid: number): boolean => attempt(() => process.kill(pid, 0));
