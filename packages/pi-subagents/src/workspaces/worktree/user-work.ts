// Tells what an agent has done to the work that the user had not committed, and puts back what it merely dropped.
import { type File, isText, same, SYMLINK } from "./files.ts";
import { addedBy, diffLines, type Hunk, linesOf } from "./line-diff.ts";

export interface Verdict {
  /** The agent's file, with the user's work that it dropped. */
  file: File | undefined;
  hasDropped: boolean;
  /** It changed the user's own lines, so `file` lacks them. */
  hasReplaced: boolean;
}

const usesCrlf = (file: File): boolean => file.data.includes("\r\n");
const bare = (line: string): string => line.replace(/\r\n$/, "\n");

/** A commit has a text file with LF, also where the checkout has CRLF. */
export function withEndingsOf(model: File | undefined, file: File | undefined): File | undefined {
  if (!model || !file || !isText(model) || !isText(file) || !usesCrlf(model) || usesCrlf(file)) return file;
  return { mode: file.mode, data: Buffer.from(file.data.toString("latin1").replaceAll("\n", "\r\n"), "latin1") };
}

/** An insertion has no lines of its own, so it meets a hunk that it only touches. */
function meets(a: Hunk, b: Hunk): boolean {
  const hasInsertion = a.from === a.to || b.from === b.to;
  return hasInsertion ? a.from <= b.to && b.from <= a.to : a.from < b.to && b.from < a.to;
}

function judgeText(committed: File, users: File, agents: File): Verdict {
  const [userLines, agentLines] = [linesOf(users.data), linesOf(agents.data)];
  const [old, user, agent] = [linesOf(committed.data).map(bare), userLines.map(bare), agentLines.map(bare)];
  const sinceCommit = diffLines(old, agent);
  const sinceUser = diffLines(user, agent);
  const agentAdded = new Set(addedBy(sinceCommit, agent));
  const dropped: Hunk[] = [];
  let hasReplaced = usesCrlf(users) !== usesCrlf(committed) && usesCrlf(users) !== usesCrlf(agents);
  for (const hunk of diffLines(old, user)) {
    const [removed, added] = [new Set(old.slice(hunk.from, hunk.to)), user.slice(hunk.start, hunk.end)];
    const near = sinceUser.filter(({ from, to }) => from <= hunk.end && hunk.start <= to);
    const losesLines = near.some(({ from, to }) => Math.max(from, hunk.start) < Math.min(to, hunk.end));
    const revivesLines = addedBy(near, agent).some((line) => removed.has(line));
    if (!losesLines && !revivesLines) continue;
    // Lines that the agent moved elsewhere would be there twice if they were put back.
    const hasMoved = added.length > 0 && added.every((line) => agentAdded.has(line));
    // An insertion beside lines that are as they were committed is a separate edit.
    const isRewritten = sinceCommit.some((other) =>
      other.from === other.to && hunk.from < hunk.to
        ? hunk.from < other.from && other.from < hunk.to
        : meets(hunk, other),
    );
    if (hasMoved || isRewritten) hasReplaced = true;
    else dropped.push(hunk);
  }
  let lines = agentLines;
  for (const { from, to, start, end } of dropped.reverse()) {
    const above = sinceCommit.findLast((other) => other.to <= from);
    const shift = above ? above.end - above.to : 0;
    lines = lines.slice(0, from + shift).concat(userLines.slice(start, end), lines.slice(to + shift));
  }
  const ended = lines.map((line, index) => (index < lines.length - 1 && !line.endsWith("\n") ? `${line}\n` : line));
  const file = { mode: agents.mode, data: Buffer.from(ended.join(""), "latin1") };
  return { file, hasDropped: dropped.length > 0, hasReplaced };
}

/** `users` is the file that the agent was given, and `agents` is what it has made of that. */
export function judge(committed: File | undefined, users: File | undefined, agents: File | undefined): Verdict {
  const untouched: Verdict = { file: agents, hasDropped: false, hasReplaced: false };
  if (same(users, committed) || same(users, agents)) return untouched;
  if (same(agents, withEndingsOf(agents, committed))) return { file: users, hasDropped: true, hasReplaced: false };
  const wasClean = same(users, withEndingsOf(users, committed));
  if (!users || !agents || users.mode === SYMLINK || agents.mode === SYMLINK)
    return { ...untouched, hasReplaced: !wasClean };

  const old = committed ?? { mode: users.mode, data: Buffer.alloc(0) };
  let verdict = untouched;
  if ([old, users, agents].every(isText)) verdict = judgeText(old, users, agents);
  else if (!users.data.equals(old.data) && !users.data.equals(agents.data))
    verdict = { ...untouched, hasReplaced: true };
  const hasDroppedMode = users.mode !== old.mode && agents.mode === old.mode;
  if (!hasDroppedMode || !verdict.file) return verdict;
  return { ...verdict, file: { mode: users.mode, data: verdict.file.data }, hasDropped: true };
}
