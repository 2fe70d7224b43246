// What earlier sessions and finished agents have left behind.
import type { Leftover, PastSessionView, WorkView } from "../api/user.ts";
import { dateOf, plural } from "../base/text.ts";
import { reportIn } from "../core/answers.ts";
import { envelope, payloads } from "../core/mail-batches.ts";
import { mostRelevant } from "../core/reports.ts";
import { type Agent, canGoOn, descendants, isUnfinished, isUnfinishedWorkflow } from "../core/state.ts";
import type { PastSession, Store } from "../kernel/ports.ts";
import type { Service, ServiceLeftovers } from "../kernel/service.ts";

const AGENTS_SHOWN = 5;

export function pastSessionsOf(store: Store): PastSessionView[] | undefined {
  return store.pastSessions()?.map(({ id, folder, modifiedAt, inUse, detached, state, damage }) => ({
    id,
    folder,
    modifiedAt,
    openIn: folder === store.folder ? "this Pi" : inUse ? "another Pi" : undefined,
    detached: detached && {
      isAtWork: inUse,
      completed: state.counts.completed,
      open: detached.open,
      needUser: Object.entries(detached.doing ?? {}).flatMap(([path, { needsUser }]) => (needsUser ? [path] : [])),
    },
    cost: state.totals.usage.cost,
    size: state.agents.size,
    agents: mostRelevant(descendants(state.root), AGENTS_SHOWN).map(({ path, status, task, spec }) => ({
      path,
      status: isUnfinished(status) && !inUse && !state.handed ? "interrupted" : status,
      title: task.title,
      transcript: `${spec.id}.jsonl`,
    })),
    damage,
  }));
}

/** The tasks in its transcript, and those that it has yet to read. */
function tasksOf(store: Store, { path, inbox }: Agent, entries: object[]): string[] {
  // By id, since a task is repeated after a compaction.
  const tasks = new Map<string, string>();
  for (const { text, details } of entries.flatMap((entry) => store.batchIn(entry) ?? [])) {
    const [mail] = details.mail;
    // A fork's transcript starts with its parent's, whose tasks are not its own.
    const isOwnTask = mail?.kind === "NEW_TASK" && text.startsWith(envelope(path, { ...mail, text: "" }));
    if (isOwnTask) tasks.set(mail.id, payloads(text)[0] ?? "");
  }
  for (const { id, kind, text } of inbox.values()) if (kind === "NEW_TASK") tasks.set(id, text);
  return [...tasks.values()];
}

function checkOf(
  { status, reason, spec: { check: command, worktree } }: Agent,
  hasAnswered: boolean,
): WorkView["check"] {
  if (!command) return undefined;
  if (worktree?.problem?.check) return { command, outcome: "failed", failure: worktree.problem.check };
  if (status === "errored" && reason === "check") return { command, outcome: "failed" };
  const hasPassed = status === "completed" || (status === "closed" && hasAnswered && worktree?.passed);
  return { command, outcome: hasPassed ? "passed" : undefined };
}

export function workOf(store: Store, agent: Agent): WorkView {
  const { entries, replies, answered } = store.read(agent);
  return {
    tasks: tasksOf(store, agent, entries),
    answer: reportIn(replies),
    cause: agent.cause,
    check: checkOf(agent, answered),
    files: [...agent.changed],
  };
}

function historyLeftover(session: PastSession, ofServices: ServiceLeftovers[]): Leftover {
  const { id, size, modifiedAt, state, damage } = session;
  const open = [...state.agents.values()].filter(canGoOn).length;
  const warning = damage ? ", UNREADABLE in part" : open ? `, ${open} NOT FINISHED` : "";
  return {
    kind: "history",
    key: `${id} ${size}`,
    description: `session ${id} (${dateOf(modifiedAt)}): ${plural(state.agents.size, "agent")}${warning}`,
    losesWork: Boolean(warning),
    async remove() {
      session.remove();
      for (const each of ofServices) await each.forget(session);
    },
  };
}

export async function leftoversOf(store: Store, services: Service[], before: number): Promise<Leftover[]> {
  const others = (store.pastSessions() ?? []).filter(({ folder }) => folder !== store.folder);
  // A journal whose header cannot be read may be another workspace's, or a newer version's.
  const isOld = ({ inUse, cwd, modifiedAt, state }: PastSession): boolean =>
    !inUse && Boolean(cwd) && modifiedAt <= before && ![...state.agents.values()].some(isUnfinishedWorkflow);
  const old = others.filter(isOld);
  const found = await Promise.all(services.flatMap((service) => service.leftovers?.(before, { others, old }) ?? []));
  return [...found.flatMap(({ own }) => own), ...old.map((session) => historyLeftover(session, found))];
}
