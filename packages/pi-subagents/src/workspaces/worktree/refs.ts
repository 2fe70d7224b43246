// A worktree's ref. Its first parents show the agent's edits. The second parent of each save holds the state, and keeps
// the blobs and commits that the state names from being collected.
import type { Blobs } from "./blobs.ts";
import { gitIn } from "./git.ts";
import { type GitPath, octal } from "./paths.ts";
import { commitsIn, pathsOf, type State, versionsIn } from "./state.ts";
import { idOf, NONE, readTree, type Version, type Versions } from "./versions.ts";

export const REFS: string = "refs/pi-subagents/";
export const OUR_EMAIL: string = "pi-subagents@localhost";
const SUBJECT = "Save an agent's work";
const STATE_FILE = "state.json";

export interface Tip {
  ref: string;
  commit: string;
  message: string;
  at: number;
}

/** `pattern` is one ref, or `REFS` for all. */
export async function readRefs(repository: string, pattern: string): Promise<Tip[]> {
  const format = "%(refname) %(objectname) %(committerdate:unix) %(contents)%00";
  const output = await gitIn(repository, ["for-each-ref", `--format=${format}`, "--", pattern]);
  return [...output.toString().matchAll(/(\S+) (\w+) (\d+) ([^\0]*)\0\n/g)].map(
    ([, ref = "", commit = "", seconds, message = ""]) => ({ ref, commit, message, at: Number(seconds) * 1000 }),
  );
}

/** Undefined if the ref's last commit is not a save of this version. */
export async function readState(repository: string, { commit, message }: Tip): Promise<State | undefined> {
  if (message !== `${SUBJECT}\n`) return undefined;
  return JSON.parse((await gitIn(repository, ["cat-file", "blob", `${commit}^2:${STATE_FILE}`])).toString()) as State;
}

const quoted = (path: GitPath): string => `"${path.replace(/[^ -~]|["\\]/g, octal)}"`;
const data = (bytes: Buffer): (string | Buffer)[] => [`data ${bytes.length}\n`, bytes, "\n"];

/** Deletions first: they make room where a file becomes a folder, or the reverse. */
function fileCommands(files: [GitPath, Version][]): string {
  const deleted = files.flatMap(([path, version]) => (version ? [] : [`D ${quoted(path)}\n`]));
  const written = files.flatMap(([path, version]) => (version ? [`M ${version} ${quoted(path)}\n`] : []));
  return [...deleted, ...written].join("");
}

/** What a save changes in the ref's tree: first the bases that it does not show yet, and then the agent's side. */
async function shownChanges(
  repository: string,
  parent: string | undefined,
  last: State | undefined,
  state: State,
): Promise<{ bases: [GitPath, Version][]; own: [GitPath, Version][] }> {
  const before = new Map(last?.edits.map((edit) => [edit.path, edit]));
  const moved = state.edits.filter(({ path, base }) => before.get(path)?.base !== base);
  const tree: Versions = moved.length > 0 ? await readTree(repository, parent) : new Map();
  const staying = new Set([...state.edits.map(({ path }) => path), ...pathsOf(state.landed)]);
  const reverted = [...before.values()].filter(({ path }) => !staying.has(path));
  return {
    bases: moved.filter(({ path, base }) => (tree.get(path) ?? NONE) !== base).map(({ path, base }) => [path, base]),
    own: [
      ...reverted.map(({ path, base }): [GitPath, Version] => [path, base]),
      ...state.edits.map(({ path, own }): [GitPath, Version] => [path, own]),
    ],
  };
}

/**
 * Adds a save to the ref, so that every earlier state stays reachable, and returns its commit. `last` is the state that
 * `tip` has. Git refuses if another process has moved the ref meanwhile.
 */
export async function writeState(
  { repository, blobs, tip }: { repository: string; blobs: Blobs; tip?: string },
  last: State | undefined,
  state: State,
): Promise<string> {
  const { ref } = state.worktree;
  const commit = (mark: number, message: string, from: string | undefined, merges: string[]): (string | Buffer)[] => [
    `reset ${ref}\ncommit ${ref}\nmark :${mark}\ncommitter pi-subagents <${OUR_EMAIL}> now\n`,
    ...data(Buffer.from(`${message}\n`)),
    from ? `from ${from}\n` : "",
    ...merges.map((parent) => `merge ${parent}\n`),
  ];
  const ids = [...new Set(versionsIn(state).map(idOf))];
  const had = new Set(last && versionsIn(last).map(idOf));
  const added = ids.flatMap((id) => (had.has(id) ? [] : (blobs.outside(id) ?? [])));
  const parent = tip ?? state.start;
  const { bases, own } = await shownChanges(repository, parent, last, state);
  const needsBase = bases.length > 0 || !parent;
  const stream = [
    ...added.flatMap((bytes) => ["blob\n", ...data(bytes)]),
    ...commit(1, "Keep the worktree's state", undefined, commitsIn(state)),
    `M 100644 inline ${STATE_FILE}\n`,
    ...data(Buffer.from(JSON.stringify(state))),
    ids.map((id) => `M 100644 ${id} ${id.slice(0, 2)}/${id.slice(2)}\n`).join(""),
    ...(needsBase ? [...commit(2, "Start from the files as they are", parent, []), fileCommands(bases)] : []),
    ...commit(3, SUBJECT, needsBase ? ":2" : parent, [":1"]),
    fileCommands(own),
    "\nget-mark :3\ndone\n",
  ];
  const input = Buffer.concat(stream.map((part) => (typeof part === "string" ? Buffer.from(part) : part)));
  const output = await gitIn(repository, ["fast-import", "--quiet", "--done", "--date-format=now"], { input });
  return output.toString().trim();
}
