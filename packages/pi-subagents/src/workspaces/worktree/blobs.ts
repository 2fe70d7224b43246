// The bytes behind versions, wherever they are: in memory, in a copy's store, or in the user's repository.
import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { copyFile, rename } from "node:fs/promises";
import { join } from "node:path";
import type { File } from "./files.ts";
import { gitIn } from "./git.ts";
import type { DiskPath } from "./paths.ts";
import { blobHash, blobId, idOf, modeIn, NONE, type Version } from "./versions.ts";

export async function readObjects(repository: string, ids: string[]): Promise<Map<string, Buffer>> {
  const objects = new Map<string, Buffer>();
  if (ids.length === 0) return objects;
  const output = await gitIn(repository, ["cat-file", "--batch=%(objectsize)"], { input: `${ids.join("\n")}\n` });
  let at = 0;
  for (const id of ids) {
    const start = output.indexOf("\n", at) + 1;
    const size = Number(output.toString("latin1", at, start));
    if (Number.isNaN(size)) throw new Error(`${repository} has lost the object ${id}.`);
    objects.set(id, output.subarray(start, start + size));
    at = start + size + 1;
  }
  return objects;
}

/** Lives for one operation. */
export class Blobs {
  readonly format: string;
  readonly #repository: string;
  readonly #folder: string;
  readonly #made = new Map<string, Buffer>();
  readonly #read = new Map<string, Buffer>();

  /** `folder` has a file for each blob, named by its id. */
  constructor(repository: string, format: string, folder: string) {
    this.#repository = repository;
    this.format = format;
    this.#folder = folder;
  }

  /** Remembers a file in memory only. */
  add(file: File | undefined): Version {
    if (!file) return NONE;
    const id = blobId(this.format, file.data);
    this.#made.set(id, file.data);
    return `${file.mode} ${id}`;
  }

  /** Puts bytes in the store, outside the user's repository. */
  keep(id: string, data: Buffer): void {
    if (fs.existsSync(join(this.#folder, id))) return;
    const staged = join(this.#folder, randomUUID());
    fs.writeFileSync(staged, data);
    fs.renameSync(staged, join(this.#folder, id));
  }

  /** The same for a large file. The id is that of the copy, so it is true even if the file is being written to. */
  async keepFile(source: DiskPath): Promise<string> {
    const staged = join(this.#folder, randomUUID());
    await copyFile(source, staged, fs.constants.COPYFILE_FICLONE);
    const id = await this.identify(staged);
    await rename(staged, join(this.#folder, id));
    return id;
  }

  async identify(file: string | Buffer): Promise<string> {
    const hash = blobHash(this.format, fs.statSync(file).size);
    for await (const chunk of fs.createReadStream(file, { highWaterMark: 1 << 20 })) hash.update(chunk as Buffer);
    return hash.digest("hex");
  }

  /** The bytes of a blob that the repository may lack. Undefined means that only the repository can have it. */
  outside(id: string): Buffer | undefined {
    const file = join(this.#folder, id);
    return this.#made.get(id) ?? (fs.existsSync(file) ? fs.readFileSync(file) : undefined);
  }

  /** Reads many at once, which saves `file` a process for each. */
  async load(versions: Version[]): Promise<void> {
    const isNear = (id: string): boolean =>
      this.#made.has(id) || this.#read.has(id) || fs.existsSync(join(this.#folder, id));
    const ids = [...new Set(versions.map(idOf))].filter((id) => id && !isNear(id));
    for (const [id, data] of await readObjects(this.#repository, ids)) this.#read.set(id, data);
  }

  async file(version: Version): Promise<File | undefined> {
    if (!version) return undefined;
    await this.load([version]);
    const data = this.#read.get(idOf(version)) ?? this.outside(idOf(version));
    if (!data) throw new Error(`${this.#folder} has lost the file ${idOf(version)}.`);
    return { mode: modeIn(version), data };
  }
}
