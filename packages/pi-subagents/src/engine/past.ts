// What earlier sessions and finished agents have left behind.
import { parentOf } from "../api/paths.ts";
import { Refusal } from "../api/refusal.ts";
import type { Leftover, PastSessionView, Patches, WorkView } from "../api/user.ts";
import { isInside } from "../base/paths.ts";
import { dateOf, listed, plural } from "../base/text.ts";
import { reportIn } from "../core/answers.ts";
import { envelope, payloads } from "../core/mail-batches.ts";
import { mostRelevant } from "../core/reports.ts";
import {
  type Agent,
  ancestors,
  descendants,
  isResumable,
  isUnfinished,
  isWorkflow,
  worktreeOwner,
} from "../core/state.ts";
import type { Engine } from "./engine.ts";
import type { PastSession, SavedWork } from "./ports.ts";
import { stepperOf } from "./shared-folder.ts";

const AGENTS_SHOWN = 5;

const canGoOn = (agent: Agent): boolean => isUnfinished(agent.status) || isResumable(agent);

const isUnfinishedWorkflow = (agent: Agent): boolean => isWorkflow(agent) && canGoOn(agent);

export function pastSessionsOf({ store }: Engine): PastSessionView[] | undefined {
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
function tasksOf({ store }: Engine, { path, inbox }: Agent, entries: object[]): string[] {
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
  { status, cause, spec: { check: command, worktree } }: Agent,
  hasAnswered: boolean,
): WorkView["check"] {
  if (!command) return undefined;
  if (worktree?.problem?.check) return { command, outcome: "failed", failure: worktree.problem.check };
  if (status === "errored" && cause?.startsWith("The check (")) return { command, outcome: "failed" };
  const hasPassed = status === "completed" || (status === "closed" && hasAnswered && worktree?.passed);
  return { command, outcome: hasPassed ? "passed" : undefined };
}

export function workOf(engine: Engine, agent: Agent): WorkView {
  const { entries, replies, answered } = engine.store.read(agent);
  return {
    tasks: tasksOf(engine, agent, entries),
    answer: reportIn(replies),
    cause: agent.cause,
    check: checkOf(agent, answered),
    files: [...agent.changed],
  };
}

export async function patchesOf(engine: Engine, agent: Agent): Promise<Patches> {
  const [{ ports, readOnlyReason }, { worktree }] = [engine, agent.spec];
  if (!worktree)
    return { applied: [], rest: agent.changed.size ? await ports.workspaces.steps.diff(stepperOf(engine, agent)) : "" };
  // The folder may hold edits that are newer than the last save.
  if (!worktree.removed && !readOnlyReason) await ports.workspaces.save(worktree, [], true);
  return ports.workspaces.savedPatches(worktree);
}

function historyLeftover(session: PastSession, dropSteps: () => Promise<void>): Leftover {
  const { id, size, modifiedAt, state, damage } = session;
  const open = [...state.agents.values()].filter(canGoOn).length;
  const note = damage ? ", UNREADABLE in part" : open ? `, ${open} NOT FINISHED` : "";
  return {
    kind: "history",
    key: `${id} ${size}`,
    description: `session ${id} (${dateOf(modifiedAt)}): ${plural(state.agents.size, "agent")}${note}`,
    losesWork: Boolean(note),
    async remove() {
      session.remove();
      await dropSteps();
    },
  };
}

export async function leftoversOf(engine: Engine, before: number): Promise<Leftover[]> {
  const { store, ports, config } = engine;
  const others = (store.pastSessions() ?? []).filter(({ folder }) => folder !== store.folder);
  // A journal whose header cannot be read may be another workspace's, or a newer version's.
  const isOld = ({ inUse, cwd, modifiedAt, state }: PastSession): boolean =>
    !inUse && Boolean(cwd) && modifiedAt <= before && ![...state.agents.values()].some(isUnfinishedWorkflow);
  const old = others.filter(isOld);
  const sessionWith = new Map(
    others.flatMap((session) =>
      [...session.state.agents.values()].map(({ spec }) => [spec.worktree?.ref, session] as const),
    ),
  );
  const ownerOf = (ref: string): Agent | undefined =>
    [...engine.state.agents.values()].find(({ spec }) => spec.worktree?.ref === ref);
  const isSpared = ({ id, session: folder, isHeld }: SavedWork): boolean => {
    const own = ownerOf(id);
    // Descendants work in their ancestor's worktree, or merge their own into it.
    const isNeeded =
      own && ([own, ...descendants(own)].some(canGoOn) || ancestors(engine.state, own.path).some(isUnfinishedWorkflow));
    if (own) return Boolean(engine.readOnlyReason ?? isNeeded);
    const session = sessionWith.get(id) ?? others.find((other) => other.folder === folder);
    // A journal that is not known here is another workspace's, and only a clean there can tell what it needs.
    return session ? !old.includes(session) : isHeld || folder !== undefined;
  };
  const worktreeLeftover = (work: SavedWork, { id, folder, files, ignored = [], at } = work): Leftover => ({
    kind: "worktree",
    key: `${id} ${at} ${files.join()} ${ignored.join()}`,
    description: [
      id.startsWith("steps/") ? "checkpoints" : id,
      at ? ` (${dateOf(at)})` : "",
      folder ? " and its folder" : "",
      files.length ? `, NOT APPLIED: ${listed(files, 3)}` : "",
      ignored.length ? `, with ignored files that it changed: ${listed(ignored, 3)}` : "",
    ].join(""),
    losesWork: files.length > 0,
    async remove() {
      if (isSpared(work)) throw new Refusal("busy", "its agent is at work again");
      await ports.workspaces.drop(work);
      const owner = ownerOf(id);
      if (!owner) return;
      engine.copies.amend(owner, {
        removed: "unbuilt",
        hasLanded: undefined,
        aside: undefined,
        unapplied: undefined,
        problem: undefined,
      });
      engine.supervisor.note([{ type: "changed", path: owner.path, files: [], all: true }]);
    },
  });
  // An agent with a `cwd` may have had a worktree of another repository than root's.
  const origins = [engine.state, ...old.map(({ state }) => state)].flatMap((state) =>
    [...state.agents.values()].flatMap(({ path, spec }) =>
      spec.worktree && !worktreeOwner(state, parentOf(path)) && isInside(spec.worktree.origin, config.place.cwd)
        ? [spec.worktree.origin]
        : [],
    ),
  );
  const found = new Map<string, SavedWork>();
  for (const checkout of new Set([config.place.cwd, ...origins])) {
    for (const work of await ports.workspaces.list(checkout, isSpared)) if (work.at <= before) found.set(work.id, work);
  }
  // A session's checkpoints go with its history.
  const isOfSession = ({ id, session }: SavedWork): boolean => !id.startsWith("refs/") && session !== undefined;
  const dropSteps = async ({ folder }: PastSession): Promise<void> => {
    for (const work of found.values())
      if (isOfSession(work) && work.session === folder) await ports.workspaces.drop(work);
  };
  return [
    ...[...found.values()].filter((work) => !isOfSession(work)).map((work) => worktreeLeftover(work)),
    ...old.map((session) => historyLeftover(session, () => dropSteps(session))),
  ];
}
