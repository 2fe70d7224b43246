// Tells what an agent has done to the work that the user had not committed, and puts back what it merely dropped. That
// work is what a file has beyond its committed or staged version.
import { hash } from "node:crypto";
import { below, fields, type GitPath, readable } from "../../base/git-paths.ts";
import { git, gitIn, refused } from "../../base/git.ts";
import { filteredAmong, tracksModes } from "./checkout.ts";
import { type Built, isCheckout } from "./copy.ts";
import { addedBy, diffLines, type Hunk, isText, linesOf, same } from "./merge.ts";
import type { Store } from "./store.ts";
import {
  type Change,
  changesIn,
  type Entry,
  EXECUTABLE,
  type File,
  GITLINK,
  idOf,
  modeIn,
  NONE,
  pathsOf,
  REGULAR,
  SYMLINK,
  type Version,
  versionsIn,
} from "./trees.ts";

/** What has become of the user's uncommitted work in one file. */
interface Judgement {
  /** The agent's file, with the user's work that it dropped. */
  file: File | undefined;
  /** A key for each piece of that work. It stays the same while the baseline does. */
  dropped: string[];
  /** `file` lacks lines of the user's: the agent changed them, or meant to drop them. */
  hasReplaced: boolean;
}

const keyOf = (...parts: unknown[]): string => hash("sha1", JSON.stringify(parts), "base64url").slice(0, 12);
const usesCrlf = (file: File): boolean => file.data.includes("\r\n");
const bare = (line: string): string => line.replace(/\r\n$/, "\n");

/** Gives `file` CRLF if `model` has it. A commit has a text file with LF, also where the checkout has CRLF. */
export function withEndingsOf(model: File | undefined, file: File | undefined): File | undefined {
  if (!model || !file || !isText(model) || !isText(file) || !usesCrlf(model) || usesCrlf(file)) return file;
  return { mode: file.mode, data: Buffer.from(file.data.toString("latin1").replaceAll("\n", "\r\n"), "latin1") };
}

/** Whether two hunks overlap. An insertion has no lines of its own, so it meets a hunk that it only touches. */
function meets(a: Hunk, b: Hunk): boolean {
  const hasInsertion = a.from === a.to || b.from === b.to;
  return hasInsertion ? a.from <= b.to && b.from <= a.to : a.from < b.to && b.from < a.to;
}

function judgeText(baseline: File, users: File, agents: File, meant: string[]): Judgement {
  const [userLines, agentLines] = [linesOf(users.data), linesOf(agents.data)];
  const [old, user, agent] = [linesOf(baseline.data).map(bare), userLines.map(bare), agentLines.map(bare)];
  const sinceBaseline = diffLines(old, agent);
  const sinceUser = diffLines(user, agent);
  const agentAdded = new Set(addedBy(sinceBaseline, agent));
  const dropped: (Hunk & { key: string })[] = [];
  let hasReplaced = usesCrlf(users) !== usesCrlf(baseline) && usesCrlf(users) !== usesCrlf(agents);
  for (const hunk of diffLines(old, user)) {
    const [removed, added] = [new Set(old.slice(hunk.from, hunk.to)), user.slice(hunk.start, hunk.end)];
    const near = sinceUser.filter(({ from, to }) => from <= hunk.end && hunk.start <= to);
    const losesLines = near.some(({ from, to }) => Math.max(from, hunk.start) < Math.min(to, hunk.end));
    const revivesLines = addedBy(near, agent).some((line) => removed.has(line));
    if (!losesLines && !revivesLines) continue;
    // Lines that the agent moved elsewhere would be there twice if they were put back.
    const hasMoved = added.length > 0 && added.every((line) => agentAdded.has(line));
    // An insertion beside lines that are as in the baseline is a separate edit.
    const isRewritten = sinceBaseline.some((other) =>
      other.from === other.to && hunk.from < hunk.to
        ? hunk.from < other.from && other.from < hunk.to
        : meets(hunk, other),
    );
    const key = keyOf(hunk.from, hunk.to, added);
    if (hasMoved || isRewritten || meant.includes(key)) hasReplaced = true;
    else dropped.push({ ...hunk, key });
  }
  let lines = agentLines;
  for (const { from, to, start, end } of dropped.reverse()) {
    const above = sinceBaseline.findLast((other) => other.to <= from);
    const shift = above ? above.end - above.to : 0;
    lines = lines.slice(0, from + shift).concat(userLines.slice(start, end), lines.slice(to + shift));
  }
  const ended = lines.map((line, index) => (index < lines.length - 1 && !line.endsWith("\n") ? `${line}\n` : line));
  const file = dropped.length ? { mode: agents.mode, data: Buffer.from(ended.join(""), "latin1") } : agents;
  return { file, dropped: dropped.map(({ key }) => key), hasReplaced };
}

/** The user's work is what `users` has beyond `baseline`. */
function judgeSince([baseline, users, agents]: (File | undefined)[], meant: string[]): Judgement {
  const untouched: Judgement = { file: agents, dropped: [], hasReplaced: false };
  if (same(users, baseline) || same(users, agents)) return untouched;
  const wasClean = same(users, withEndingsOf(users, baseline));
  const whole = keyOf(baseline?.id, users?.mode, users?.id);
  const old = baseline ?? (users && { mode: users.mode, data: Buffer.alloc(0) });
  const inLines = old && users && agents && [old, users, agents].every(isText) && judgeText(old, users, agents, meant);
  if (same(agents, withEndingsOf(agents, baseline)) || (!agents && !wasClean)) {
    if (meant.includes(whole)) return { ...untouched, hasReplaced: true };
    const lines = inLines || untouched;
    const isPartlyMeant = meant.length > 0 && lines.hasReplaced;
    if (!isPartlyMeant) return { file: users, dropped: [whole, ...lines.dropped], hasReplaced: false };
  }
  if (!old || !users || !agents || users.mode === SYMLINK || agents.mode === SYMLINK)
    return { ...untouched, hasReplaced: !wasClean };
  const judgement = inLines || {
    ...untouched,
    hasReplaced: !users.data.equals(old.data) && !users.data.equals(agents.data),
  };
  const hasDroppedMode = users.mode !== old.mode && agents.mode === old.mode && !meant.includes(users.mode);
  if (!hasDroppedMode || !judgement.file) return judgement;
  return { ...judgement, file: { ...judgement.file, mode: users.mode }, dropped: [...judgement.dropped, users.mode] };
}

/**
 * `users` is the file that the agent was given, and `agents` is what it has made of that. Work is dropped by a return to
 * the committed version or to the staged one. `meant` has the keys of the pieces that the agent dropped on purpose.
 */
export function judge([committed, users, agents, staged]: (File | undefined)[], meant: string[] = []): Judgement {
  const sinceCommit = judgeSince([committed, users, agents], meant);
  if (!staged || same(agents, withEndingsOf(agents, committed))) return sinceCommit;
  // The unstaged work goes back first. In the other order, staged lines that the agent still has could come twice.
  const unstaged = judgeSince([staged, users, agents], meant);
  const both = judgeSince([committed, users, unstaged.file], meant);
  return { ...both, dropped: [...new Set([sinceCommit, unstaged, both].flatMap(({ dropped }) => dropped))] };
}

/**
 * Returns a function that gives each of `versions` as git would write it in `top`. The user's filters run only for a
 * file that has one and is not at that version.
 */
async function asCheckedOut(
  store: Store,
  top: string | undefined,
  versions: Map<GitPath, Version>,
  changes: Change[],
): Promise<(path: GitPath) => Version> {
  if (!top || !isCheckout(top)) return (path) => versions.get(path) ?? NONE;
  const hasOtherMode = ({ path, from }: Change): boolean =>
    [modeIn(versions.get(path) ?? NONE), modeIn(from)].sort().join() === `${REGULAR},${EXECUTABLE}`;
  if (changes.some(hasOtherMode) && !(await tracksModes(top)))
    for (const { path, from } of changes.filter(hasOtherMode))
      versions.set(path, `${modeIn(from)} ${idOf(versions.get(path) ?? NONE)}`);
  const suspects = pathsOf(changes.filter(({ path, from }) => versions.get(path) && versions.get(path) !== from));
  for (const path of (await filteredAmong(top, suspects).catch(refused)) ?? []) {
    const version = versions.get(path) ?? NONE;
    const data = await git(top, ["cat-file", "--filters", `--path=${readable(path)}`, idOf(version)]).catch(refused);
    if (data && modeIn(version) !== SYMLINK) versions.set(path, await store.put({ mode: modeIn(version), data }));
  }
  return (path) => versions.get(path) ?? NONE;
}

/**
 * Returns a function that gives what `git reset --hard` would leave at each of `changes`, in a checkout whose
 * repositories are at `heads`.
 */
export async function committedVersions(
  store: Store,
  top: string | undefined,
  heads: Built["repositories"],
  changes: Change[],
): Promise<(path: GitPath) => Version> {
  const committed = new Map<GitPath, Version>();
  for (const [folder, head] of heads) {
    const inside = pathsOf(changes).filter((path) => !folder || path.startsWith(`${folder}/`));
    const files = inside.length ? await store.read(head).catch(refused) : undefined;
    for (const path of inside) {
      const version = files?.get(folder ? path.slice(folder.length + 1) : path) ?? NONE;
      committed.set(path, modeIn(version) === GITLINK ? NONE : version);
    }
  }
  return asCheckedOut(store, top, committed, changes);
}

/** The files that a repository has staged. `folder` is its place in the checkout. */
export async function stagedIn(store: Store, gitDir: string, folder: GitPath = ""): Promise<Entry[]> {
  const since = (tree: string): Promise<Buffer | undefined> =>
    gitIn(gitDir, ["diff-index", "--cached", "-z", tree, "--"]).catch(refused);
  return changesIn(fields((await since("HEAD")) ?? (await since(store.empty)) ?? Buffer.of()))
    .filter(({ to }) => to && modeIn(to) !== GITLINK)
    .map(({ path, to }) => ({ path: below(folder, path), to }));
}

/** Returns a function that gives what `git checkout -- .` would leave at those of `changes` that are staged. */
export const stagedVersions = (
  store: Store,
  top: string | undefined,
  staged: Entry[],
  changes: Change[],
): Promise<(path: GitPath) => Version> => asCheckedOut(store, top, versionsIn(staged), changes);
