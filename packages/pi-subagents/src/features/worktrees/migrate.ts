// Moves what versions 1 and 2 kept in the user's repository to the store. The state is written next to last, and the
// user's ref is deleted last, so a migration that is cut short is simply run again.
import * as fs from "node:fs";
import { basename, join, resolve } from "node:path";
import { fields, type GitPath, namesIn, readable, sorted } from "../../base/git-paths.ts";
import { gitDirOf, gitIn, outputText, refused, sidecarOf } from "../../base/git.ts";
import { holderOf } from "../../base/process-lock.ts";
import { replaceFile } from "../../base/text-files.ts";
import type { Worktree } from "../../core/spec.ts";
import { headOf, locate, readPosition, readTips } from "./checkout.ts";
import {
  type Built,
  type Conflict,
  type Edit,
  type History,
  isCheckout,
  type Landing,
  makeSidecar,
  newState,
  ownerOf,
  readState,
  record,
  REFS,
  type State,
} from "./copy.ts";
import { cloneGitDir, excludeLinks, restoreHistory } from "./git-dir.ts";
import { OUR_EMAIL } from "./save.ts";
import { erase, readText, type Store } from "./store.ts";
import { type Change, entriesOf, isChange, NONE, pathsOf, type Version } from "./trees.ts";
import { committedVersions, judge } from "./user-work.ts";

/**
 * Version 1 made a linked worktree, whose base is a commit with all of the origin's files. This record is in each
 * save's message.
 */
interface Version1Save {
  worktree: Worktree & { base: string };
  /** The first base, which no apply moves. */
  start: string;
  head: string;
}

/** Version 2 has this as `state.json`, in the second parent of each save. */
interface OldState {
  worktree: Worktree;
  start?: string;
  startBranch?: string;
  history: History;
  onMachine?: State["onMachine"];
  aside: string[];
  edits: OldEdit[];
  preserved: GitPath[];
  /** Paths at which the agent's commits may have what is not its own. */
  foreign?: GitPath[];
  applied?: { moves: OldMove[]; isPartial: boolean };
  older?: { moves: OldMove[]; isPartial: boolean }[];
  undone?: GitPath[];
  applying?: OldMove[];
  undoing?: OldMove[];
  /** The bases that the last apply or undo moved, which the manifest may have yet to follow. */
  rebase: { turn: number; bases: [GitPath, Version][] };
  hasHeld: boolean;
  /** Set for a linked worktree of version 1. */
  linked?: { first: string; base: string };
}
type OldEdit = Record<"base" | "own" | "held" | "committed", Version> & {
  path: GitPath;
  replaces: boolean;
  isMeant?: boolean;
};
type OldMove = { edit: OldEdit; before: Version; after: Version; permissions?: number };
type OldConflict = { marked: Version; base: Version; own: Version };

/** Version 2 has this as `manifest.json`, beside a folder. */
interface Manifest extends Record<"origin" | "generated" | "committed" | "refs", [string, string][]> {
  repositories: GitPath[];
  conflicts: [GitPath, OldConflict][];
  arriving: { path: GitPath; to: Version; origin: Version; conflict?: OldConflict }[];
  turn: number;
  isSetUpOnMachine?: boolean;
}

const editOf = ({ path, base, own, replaces }: OldEdit): Edit => ({
  path,
  from: base,
  to: own,
  ...(replaces && { replaces }),
});
const writeOf = ({ edit, before, after, permissions }: OldMove): Change => ({
  path: edit.path,
  from: before,
  to: after,
  permissions,
});

const readCommit = async (store: Store, commit: string): Promise<string> =>
  outputText(await store.git(["cat-file", "commit", commit]));

async function version1SaveOn(store: Store, commit: string): Promise<Version1Save | undefined> {
  const [, saved] = /\n\nSave an agent's worktree\n\n(\{.*)/s.exec(await readCommit(store, commit)) ?? [];
  return saved ? (JSON.parse(saved) as Version1Save) : undefined;
}

/** The agent's HEAD, or the user's commit `start` if that HEAD is still on one of our own commits. */
async function agentsHead(
  store: Store,
  head: string | undefined,
  start: string | undefined,
): Promise<string | undefined> {
  return !head || (await readCommit(store, head)).includes(`\nauthor pi-subagents <${OUR_EMAIL}>`) ? start : head;
}

async function fromVersion1(
  store: Store,
  tip: string,
  { worktree, start: first, head }: Version1Save,
): Promise<OldState> {
  const start = await store.git(["rev-parse", "--quiet", "--verify", `${first}^`]).then(outputText, refused);
  const oldEdit = ({ path, from, to }: Change): OldEdit => ({
    path,
    base: from,
    committed: from,
    own: to,
    held: to,
    replaces: false,
  });
  const changes = await store.diff(worktree.base, tip);
  const committed = await committedVersions(store, worktree.origin, [["", start]], changes);
  const edits: OldEdit[] = [];
  for await (const [change, sides] of store.load(changes, ({ path, from, to }) => [committed(path), from, to]))
    edits.push({ ...oldEdit(change), own: await store.put(judge(sides).file) });
  // An apply made the save that it applied into the base, and that save's message has the base from before.
  const before = (await version1SaveOn(store, worktree.base))?.worktree.base;
  const landed = before ? await store.diff(before, worktree.base) : [];
  const moves = landed.map((change) => ({ edit: oldEdit(change), before: change.from, after: change.to }));
  return {
    worktree,
    start,
    history: { head: await agentsHead(store, head, start), refs: [], stash: [] },
    aside: [],
    edits: edits.filter(({ base, own }) => base !== own),
    preserved: pathsOf(edits.filter(({ own, held }) => own !== held)),
    applied: moves.length ? { moves, isPartial: false } : undefined,
    rebase: { turn: 0, bases: [] },
    hasHeld: true,
    linked: { first, base: worktree.base },
  };
}

async function readOld(store: Store, tip: string): Promise<OldState | undefined> {
  const saved = await version1SaveOn(store, tip);
  if (saved) return fromVersion1(store, tip, saved);
  if (!(await readCommit(store, tip)).endsWith("\n\nSave an agent's work")) return undefined;
  return JSON.parse(outputText(await store.git(["cat-file", "blob", `${tip}^2:state.json`]))) as OldState;
}

/** Git's own directory for a linked worktree of version 1. */
function registrationOf(repository: string, folder: string): string | undefined {
  const all = (namesIn(repository, "worktrees") ?? []).map((name) => join(repository, "worktrees", name));
  return all.find((each) => resolve(each, readText(join(each, "gitdir")).trim()) === join(folder, ".git"));
}

/** What the folder's files are to be compared with. */
async function readBaseline(
  store: Store,
  folder: string,
  old: OldState,
  manifest: Manifest,
): Promise<Pick<State, "built" | "conflicts">> {
  const blobs = (namesIn(sidecarOf(folder, "blobs"), "") ?? []).map((name) => `blobs/${name}\n`).join("");
  await store.git(["hash-object", "-w", "--no-filters", "--stdin-paths"], { top: sidecarOf(folder), input: blobs });
  const [origin, generated, conflicts] = [
    new Map(manifest.origin),
    new Map(manifest.generated),
    new Map(manifest.conflicts),
  ];
  const found = await store.find(folder, pathsOf(manifest.arriving));
  const moved =
    manifest.turn < old.rebase.turn
      ? old.rebase.bases.map(([path, version]) => ({ path, origin: version, conflict: undefined }))
      : [];
  for (const { path, origin: version, conflict } of [
    ...moved,
    ...manifest.arriving.filter(({ path, to }) => found(path).version === to),
  ]) {
    origin.set(path, version);
    generated.delete(path);
    if (conflict) conflicts.set(path, conflict);
    else conflicts.delete(path);
  }
  const base = await store.edit(store.empty, entriesOf(new Map([...origin, ...generated])));
  const repositories: Built["repositories"] = [];
  for (const path of manifest.repositories)
    repositories.push([path, await headOf(join(old.worktree.origin, readable(path), ".git"))]);
  return {
    built: {
      base,
      work: base,
      generated: [...generated].map(([path, to]) => ({ path, from: origin.get(path) ?? NONE, to })),
      repositories,
      isSettingUp: fs.existsSync(sidecarOf(folder, "setting-up")),
      isSetUpOnMachine: manifest.isSetUpOnMachine,
    },
    conflicts: [...conflicts].map(([path, { marked, base: from, own: to }]): Conflict => ({ path, from, to, marked })),
  };
}

/** Makes a folder a copy of today's kind. A linked worktree gets a git directory of its own. */
async function adoptFolder(store: Store, repository: string, old: OldState, state: State): Promise<Partial<State>> {
  const { folder, origin, links } = state.worktree;
  const [stored, gitDir] = [readText(sidecarOf(folder, "manifest.json")), gitDirOf(folder)];
  const manifest = stored ? (JSON.parse(stored) as Manifest) : undefined;
  const linkedBase = old.linked && (await store.treeOf(old.linked.base));
  const built = linkedBase ? { base: linkedBase, work: linkedBase, generated: [], repositories: [] } : undefined;
  const baseline = manifest ? await readBaseline(store, folder, old, manifest) : { built };
  makeSidecar(state.worktree);
  const counted = sorted([
    ...state.counted,
    ...fields(
      fs.existsSync(sidecarOf(folder, "written")) ? fs.readFileSync(sidecarOf(folder, "written")) : Buffer.of(),
    ),
  ]);
  if (baseline.built) await store.git(["read-tree", baseline.built.base], { index: sidecarOf(folder, "index") });
  const news = {
    ...baseline,
    counted,
    givenTrees: [...state.givenTrees, ...(baseline.built ? [baseline.built.base] : [])],
  };
  const registration = registrationOf(repository, folder);
  if (!registration) {
    if (fs.existsSync(gitDir)) replaceFile(join(gitDir, "objects/info/alternates"), `${join(store.dir, "objects")}\n`);
    return { ...news, givenRefs: manifest?.refs ?? [] };
  }
  const history = { ...state.history, head: await agentsHead(store, await headOf(registration), old.start) };
  const source = await locate(isCheckout(origin) && !ownerOf(origin) ? origin : join(repository, ".."));
  await erase(gitDir);
  await cloneGitDir(store, source, await readPosition(source.gitDir), gitDir, false);
  excludeLinks(gitDir, links);
  await restoreHistory(gitDir, history, true);
  replaceFile(join(folder, ".git"), `gitdir: ${gitDir}\n`, { draft: sidecarOf(folder, "git.new") });
  return { ...news, history, givenRefs: [...(await readTips(gitDir))] };
}

async function convert(store: Store, repository: string, ref: string, old: OldState, at: number): Promise<State> {
  const { start, history, onMachine, aside, preserved, undone, hasHeld, applying, undoing } = old;
  const landings = [...(old.older ?? []), ...(old.applied ? [old.applied] : [])].map(
    ({ moves, isPartial }): Landing => ({
      edits: moves.map(({ edit }) => editOf(edit)),
      writes: moves.map(writeOf),
      position: {},
      start,
      isPartial,
    }),
  );
  const meant: State["meant"] = [];
  for await (const [{ path }, sides] of store.load(
    old.edits.filter(({ own, held }) => own === held),
    ({ committed, base, own }) => [committed, base, own],
  ))
    meant.push([path, judge(sides).dropped]);
  // Of a worktree with no folder, the user's work is known only in the files that the agent changed or committed.
  const users = old.edits
    .filter(({ base, committed }) => base !== committed)
    .map(({ path, base }) => ({ path, to: base }));
  const own = new Set(pathsOf([...old.edits, ...landings.flatMap(({ edits }) => edits)]));
  const atHead = await store.read(history.head);
  for (const path of old.foreign ?? []) if (!own.has(path)) users.push({ path, to: atHead.get(path) ?? NONE });
  const moves = applying ?? undoing;
  // Version 1 did not say which branch it started on.
  const branch = old.linked ? (await readPosition(repository)).branch : old.startBranch;
  return {
    ...newState({ ...old.worktree, ref, repository, store: store.dir }),
    at,
    start: { head: start, branch },
    givenTrees: [
      await store.edit(old.linked?.first ?? start ?? store.empty, users),
      ...(old.linked ? [old.linked.base] : []),
    ],
    edits: old.edits.map(editOf).filter(isChange),
    dropped: preserved,
    meant: meant.filter(([, keys]) => keys.length),
    counted: pathsOf(old.edits),
    history,
    onMachine,
    aside,
    landings,
    undone,
    writing: moves && { writes: moves.map(writeOf), position: {}, edits: applying?.map(({ edit }) => editOf(edit)) },
    hasHeld,
  };
}

async function migrateRef(store: Store, repository: string, ref: string, tip: string): Promise<void> {
  const old = await readOld(store, tip);
  if (!old) return;
  const { folder } = old.worktree;
  const [owner, registration] = [ownerOf(folder), registrationOf(repository, folder)];
  // An older Pi is still using it.
  if ([sidecarOf(folder), registration].some((marks) => marks && holderOf(marks))) return;
  if (!readState(store, ref)) {
    const at = Number(/^committer .* (\d+) \S+$/m.exec(await readCommit(store, tip))?.[1]) * 1000;
    // Refs travel with a clone of the repository, so a ref's word alone does not make a folder this repository's.
    const isForeign =
      fs.existsSync(folder) &&
      !registration &&
      !(owner && (owner.repository === repository || !fs.existsSync(owner.repository ?? "")));
    if (isForeign) old.worktree.folder = join(store.dir, "work", basename(ref), "folder");
    const state = await convert(store, repository, ref, old, at);
    const adopted = fs.existsSync(state.worktree.folder) ? await adoptFolder(store, repository, old, state) : {};
    await store.git(["update-ref", ref, tip]);
    record({ store, state }, { ...adopted, hasHeld: true });
  }
  if (registration) await erase(registration);
  for (const name of ["blobs", "manifest.json", "written", "meant", "setting-up"])
    if (ownerOf(folder)?.store === store.dir) await erase(sidecarOf(folder, name));
  await gitIn(repository, ["update-ref", "-d", ref, tip]);
}

/** Moves a repository's old worktrees to the store. Returns the refs that could not be moved, each with the reason. */
export async function migrate(store: Store, repository: string): Promise<Map<string, string>> {
  const listing = await gitIn(repository, ["for-each-ref", "--format=%(refname) %(objectname)", REFS]).catch(refused);
  const left = new Map<string, string>();
  if (listing?.length) await store.absorb(repository);
  for (const [, ref = "", tip = ""] of outputText(listing ?? Buffer.of()).matchAll(/^(\S+) (\w+)$/gm)) {
    await migrateRef(store, repository, ref, tip).catch((error: Error) => left.set(ref, error.message));
    if (!readState(store, ref) && !left.has(ref)) left.set(ref, "an older pi-subagents is using it. Quit that Pi");
  }
  return left;
}
