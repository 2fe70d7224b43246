// Removes other sessions' history and the worktrees that nobody works in, after showing them and asking.
import { type Agent, descendants, isResumable, isUnfinished } from "../../core/state.ts";
import { errorText, listed, oneLine, plainText, plural } from "../../core/text.ts";
import { type PastSession, removeSession } from "../../journal/history.ts";
import { holderOf } from "../../journal/lock.ts";
import { dropLeftover, type Leftover, listLeftovers } from "../../worktrees/clean.ts";
import { locate } from "../../worktrees/repository.ts";
import type { Tree } from "../tree.ts";
import type { Terminal } from "./dispatch.ts";
import { capped, dateOf, sessionsOf } from "./reports.ts";

const MAX_ROWS = 8;
const DAY_MS = 86_400_000;

interface Item {
  /** Differs once the thing has changed. */
  key: string;
  row: string;
  /** Removing it loses work. */
  loses: boolean;
  remove: () => void | Promise<void>;
}

const canGoOn = (agent: Agent): boolean => isUnfinished(agent.status) || isResumable(agent);

/** Descendants work in their ancestor's worktree, or merge their own into it. */
const isNeeded = (owner: Agent): boolean => [owner, ...descendants(owner)].some(canGoOn);

function historyItem(session: PastSession): Item {
  const { id, size, modifiedAt, state, fault } = session;
  const open = [...state.agents.values()].filter(canGoOn).length;
  const note = fault ? ", UNREADABLE in part" : open ? `, ${open} NOT FINISHED` : "";
  return {
    key: `${id} ${size}`,
    row: `session ${id} (${dateOf(modifiedAt)}): ${plural(state.agents.size, "agent")}${note}`,
    loses: Boolean(note),
    remove: () => removeSession(session),
  };
}

async function survey(tree: Tree, before: number): Promise<{ histories: Item[]; worktrees: Item[] }> {
  const cwd = tree.root.sessionManager.getCwd();
  const others = sessionsOf(tree).filter(({ folder }) => folder !== tree.storage.folder);
  // A journal whose header cannot be read may be another workspace's, or a newer version's.
  const old = others.filter((session) => !session.inUse && session.cwd && session.modifiedAt <= before);
  const theirs = new Map(
    others.flatMap((session) =>
      [...session.state.agents.values()].map((agent) => [agent.spec.worktree?.ref, { session, agent }] as const),
    ),
  );
  const isSpared = (ref: string, directory?: string): boolean => {
    const own = [...tree.state.agents.values()].find(({ spec }) => spec.worktree?.ref === ref);
    if (own) return Boolean(tree.fault) || isNeeded(own);
    const other = theirs.get(ref);
    // One that no journal here knows is being set up, or is from `--no-session` or another workspace.
    return other ? !old.includes(other.session) : Boolean(directory && holderOf(directory));
  };
  const worktreeItem = ({ ref, folder, files, at }: Leftover): Item => ({
    key: `${ref} ${at} ${files.join()}`,
    row: `${ref}${folder ? " and its folder" : ""}${files.length ? `, NOT APPLIED: ${listed(files, 3)}` : ""}`,
    loses: files.length > 0,
    remove: async () => {
      if (isSpared(ref)) throw new Error("its agent is at work again");
      await dropLeftover(cwd, ref);
    },
  });
  const inRepository = await locate(cwd).then(Boolean, () => false);
  const leftovers = inRepository ? await listLeftovers(cwd, isSpared) : [];
  return { histories: old.map(historyItem), worktrees: leftovers.filter(({ at }) => at <= before).map(worktreeItem) };
}

function section(title: string, loss: string, items: Item[]): string[] {
  if (!items.length) return [];
  const losing = items.filter(({ loses }) => loses).length;
  const rows = items.toSorted((a, b) => Number(b.loses) - Number(a.loses)).map(({ row }) => oneLine(row, 200));
  const heading = `${title}: ${items.length}${losing ? `, ${losing} with ${loss}` : ""}`;
  return [heading, ...capped(rows, MAX_ROWS).map((row) => `  ${row}`)];
}

export async function clean(tree: Tree, days: string, { hasUI, ui }: Terminal): Promise<string> {
  if (!/^\d*$/.test(days)) throw new Error("Use /agents clean, or /agents clean 30 to keep the last 30 days.");
  const before = days ? Date.now() - Number(days) * DAY_MS : Infinity;
  const { histories, worktrees } = await survey(tree, before);
  const preview = [
    ...section("Agent histories", "unfinished work", histories),
    ...section("Worktrees", "unapplied changes", worktrees),
  ].join("\n");
  if (!preview) return "Nothing to clean.";
  if (!hasUI) return `${preview}\nNothing was removed. Run /agents clean in an interactive Pi, which asks first.`;
  if (!(await ui.confirm("Remove these for good?", plainText(preview)))) return "Nothing was removed.";

  // The question may have been open for long, so only what is still as it was shown goes.
  const now = await survey(tree, before);
  const current = new Map([...now.worktrees, ...now.histories].map((item) => [item.key, item]));
  const kept: string[] = [];
  const shown = [...worktrees, ...histories];
  for (const { key, row } of shown) {
    try {
      const item = current.get(key);
      if (!item) throw new Error("it has changed, or is in use");
      await item.remove();
    } catch (error) {
      kept.push(oneLine(`Kept ${row}: ${errorText(error)}`, 500));
    }
  }
  return [`Removed ${shown.length - kept.length} of ${shown.length}.`, ...capped(kept, MAX_ROWS)].join("\n");
}
