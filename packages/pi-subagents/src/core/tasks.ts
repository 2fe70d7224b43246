// Decisions that give work or mail to an agent. Each returns events, or throws a refusal that says what would work.
import { isBelow, ROOT, USER } from "../api/paths.ts";
import { Refusal } from "../api/refusal.ts";
import { byteLength, oneLine } from "../base/text.ts";
import { isPlaceholder } from "../base/words.ts";
import { assertTreeBudget } from "./budget.ts";
import type { Event, Mail } from "./events.ts";
import { explicitName, freeName } from "./names.ts";
import { brokeOff, BUDGET_RENEWED, CONTINUE, overlap, wroteToUser } from "./notices.ts";
import type { Spec } from "./spec.ts";
import {
  type Agent,
  ancestors,
  type Env,
  isAgent,
  isDone,
  isResumable,
  isUnfinished,
  isWorkflow,
  levelOf,
  type Member,
  needsUser,
  type State,
  worktreeOwner,
} from "./state.ts";

const MAX_MESSAGE_BYTES = 1024 * 1024;
const MAX_UNREAD = 1000;
const TITLE_CHARS = 60;

export const post = (env: Env, to: string, mail: Omit<Mail, "id">): Event & { type: "mail" } => ({
  type: "mail",
  path: to,
  mail: { id: env.newId(), ...mail },
});

/** A notice that is `from` an agent is about its present task, and is withdrawn if that ends before it is read. */
export const notice = (env: Env, to: string, text: string, more: Partial<Mail> = {}): Event & { type: "mail" } =>
  post(env, to, { kind: "NOTICE", from: ROOT, text, quiet: true, ...more });

export const rosterNotice = (env: Env, member: Member): Event => notice(env, member.path, "", { topic: "roster" });

/** Takes those of the ids that are unread out of the member's inbox. */
export function markRead({ path, inbox }: Member, ids: string[]): Event[] {
  const unread = ids.filter((id) => inbox.has(id));
  return unread.length ? [{ type: "read", path, ids: unread }] : [];
}

/** The kinds of mail about an agent that can become false before they are read. An answer is never among them. */
const PERISHABLE = {
  notices: { kind: "NOTICE", matches: () => true },
  stall: { kind: "NOTICE", matches: ({ topic }: Mail) => topic === "stall" },
  stop: { kind: "FINAL_ANSWER", matches: ({ status }: Mail) => status !== "completed" },
} as const;

/** Takes back unread mail about the agent. */
export function withdraw(state: State, agent: Agent, what: keyof typeof PERISHABLE): Event[] {
  const { kind, matches } = PERISHABLE[what];
  return [agent, ...ancestors(state, agent.path), state.root].flatMap((member) => {
    const ids = (member.unread[kind] ? [...member.inbox.values()] : [])
      .filter((mail) => mail.kind === kind && mail.from === agent.path && matches(mail))
      .map(({ id }) => id);
    return markRead(member, ids);
  });
}

/** Who gets the mail that `path` sends upwards: its nearest unfinished ancestor that reads mail, or root. */
export const listenerAbove = (state: State, path: string): Member =>
  ancestors(state, path).find((above) => isUnfinished(above.status) && !isWorkflow(above)) ?? state.root;

function assertMessage(text: string, unread = 0): void {
  if (!text.trim()) throw new Refusal("invalid_argument", "The message is empty.");
  if (byteLength(text) > MAX_MESSAGE_BYTES) {
    throw new Refusal("limit_reached", "The message is over the limit of 1 MiB. Write it to a file and send the path.");
  }
  if (unread >= MAX_UNREAD)
    throw new Refusal("limit_reached", "The target is at the limit of 1,000 unread messages. Let it read them first.");
}

function assertRoom(state: State, env: Env): void {
  assertTreeBudget(state, env);
  if (state.unfinished.size >= env.limits.agents) {
    throw new Refusal(
      "limit_reached",
      `The limit of ${env.limits.agents} unfinished agents (limits.agents) is reached. Wait for some with wait_agent, or do the work yourself.`,
    );
  }
}

interface SpawnRequest {
  parent: string;
  by: string;
  role: string;
  message: string;
  name?: string;
  /** A taken name gets a suffix instead of a refusal. */
  rename?: boolean;
  /** The agent is a workflow, whose message is its arguments and may be empty. */
  isScript?: boolean;
}

/** The path that a new agent would get. It makes the refusals that depend on the tree, before any costly set-up. */
export function pathFor(
  state: State,
  env: Env,
  { parent, role, message, name, rename, isScript }: SpawnRequest,
): string {
  assertMessage(isScript ? role + message : message);
  if (parent !== ROOT && !isUnfinished(state.agents.get(parent)?.status ?? "closed")) {
    throw new Refusal("not_allowed", `${parent} has stopped, so it can start no agent.`);
  }
  if (levelOf(state, parent) >= env.limits.depth) {
    throw new Refusal(
      "limit_reached",
      `Agents nest at most ${env.limits.depth} deep (limits.depth). Do this work yourself.`,
    );
  }
  assertRoom(state, env);
  const isTaken = (candidate: string): boolean => state.agents.has(`${parent}/${candidate}`);
  const own = name?.trim().replace(`${parent}/`, "");
  const wanted = own ? explicitName(own) : undefined;
  if (own && wanted && isTaken(wanted) && !rename && !isPlaceholder(own)) {
    throw new Refusal(
      "name_taken",
      `${parent}/${wanted} exists. Give it more work with followup_task, or choose another task_name.`,
    );
  }
  return `${parent}/${freeName(wanted ?? role, isTaken)}`;
}

/** The part of a task that tells the agent of its check and its schema. */
function terms({ check, schema }: Spec): string {
  return (
    (check ? `\n\nYour answer counts only when this command passes: ${check}` : "") +
    (schema ? `\n\nAnswer with nothing but JSON that meets this schema: ${JSON.stringify(schema)}` : "")
  );
}

export function spawn(
  env: Env,
  path: string,
  { by, role, message, isScript }: SpawnRequest,
  spec: Spec,
  preface?: string,
): Event[] {
  return [
    { type: "spawned", path, spec },
    {
      type: "task",
      path,
      by,
      title: oneLine(message.trim() || role, TITLE_CHARS),
      input: isScript ? message : undefined,
    },
    ...(preface ? [notice(env, path, preface)] : []),
    post(env, path, { kind: "NEW_TASK", from: by, text: isScript ? message : message + terms(spec) }),
    { type: "status", path, status: "queued" },
  ];
}

/** A task for an agent that exists. */
interface NextTask {
  text: string;
  /** It carries on with the task before it. */
  continues: boolean;
  /** It fixes what kept the changes of the task before it from being applied. */
  fixes: boolean;
}

/** Reads a caller's message. Results offer two messages for a caller to send as they are: `CONTINUE`, and `howToFix`. */
export const nextTask = (message: string, howToFix?: string): NextTask => ({
  text: message,
  continues: message === CONTINUE,
  fixes: message === howToFix,
});

export const CARRYING_ON = nextTask(CONTINUE);

/** A task continues a workflow that has stopped, and is the arguments of a new run for one that has finished. */
function assertWorkflowTakes(workflow: Agent, { text, continues }: NextTask): void {
  const { path, status } = workflow;
  if (isUnfinished(status)) throw new Refusal("busy", `${path} is a workflow, and takes no task while it runs.`);
  if (!isDone(workflow) && !/^continue\.?$/i.test(text.trim())) {
    const message = `The workflow ${path} has stopped before its end, and keeps its arguments. Resume it, or send it just "${CONTINUE}", or start another.`;
    throw new Refusal("invalid_argument", message);
  }
  if (isDone(workflow) && continues)
    throw new Refusal("invalid_argument", `The workflow ${path} has finished. To run it anew, give it arguments.`);
}

/** Starts a task on the mail that the agent has, and renews its task budget. */
export function beginTask(state: State, env: Env, agent: Agent, by: string, next: NextTask): Event[] {
  const [{ path }, { text, continues, fixes }] = [agent, next];
  const isSameWork = isUnfinished(agent.status) || continues || fixes;
  const title = isSameWork ? undefined : oneLine(text, TITLE_CHARS);
  if (isWorkflow(agent)) assertWorkflowTakes(agent, next);
  const task: Event = { type: "task", path, by, title, input: isWorkflow(agent) && isDone(agent) ? text : undefined };
  if (isUnfinished(agent.status)) return [task];
  assertRoom(state, env);
  // Any other task leaves the stopped one undone, and the parent must still hear of that.
  const outdated = continues ? withdraw(state, agent, "stop") : [];
  return [...outdated, task, { type: "status", path, status: "queued" }];
}

/** `owner` is who the result counts as being for: the user may continue a task that the parent gave. */
export function followUp(state: State, env: Env, agent: Agent, from: string, next: NextTask, owner = from): Event[] {
  const { text } = next;
  assertMessage(text, agent.unread.NEW_TASK);
  const why = from !== USER && needsUser(agent);
  if (why)
    throw new Refusal("not_allowed", `${agent.path} ${why}. Only the user can continue it, with /agents resume.`);
  const remind = !isUnfinished(agent.status) && !isWorkflow(agent) && agent.children.some(isResumable);
  const { wrapUp } = agent.task;
  const wasWarned = wrapUp && !agent.inbox.has(wrapUp.mailId);
  const news = [isResumable(agent) && brokeOff(agent.cause), wasWarned && BUDGET_RENEWED].filter(Boolean).join(" ");
  return [
    ...markRead(agent, wrapUp ? [wrapUp.mailId] : []),
    ...(remind ? [rosterNotice(env, agent)] : []),
    post(env, agent.path, { kind: "NEW_TASK", from, text }),
    ...(news ? [notice(env, agent.path, news, { from: agent.path })] : []),
    ...beginTask(state, env, agent, owner, next),
  ];
}

export function message(state: State, env: Env, from: string, target: Member, text: string): Event & { type: "mail" } {
  if (target.path === from) throw new Refusal("invalid_argument", "That is your own path. Name another agent.");
  const isDeaf = isWorkflow(target) || (isAgent(target) && !isUnfinished(target.status));
  const to = isDeaf && isBelow(from, target.path) ? listenerAbove(state, target.path) : target;
  if (isWorkflow(to))
    throw new Refusal("invalid_argument", `${to.path} is a workflow, and reads no messages. Name one of its agents.`);
  assertMessage(text, to.unread.MESSAGE);
  return post(env, to.path, { kind: "MESSAGE", from, text, quiet: true });
}

/** Root hears of it with its next request, since the user may well give root the answer. */
export function messageToUser(env: Env, from: string, text: string): Event & { type: "mail" } {
  if (from === ROOT)
    throw new Refusal(
      "invalid_argument",
      "The user reads your replies. Write it there, and end your turn to get an answer.",
    );
  assertMessage(text);
  return notice(env, ROOT, wroteToUser(from, text), { forUser: "" });
}

/** Records a write, and tells the writer who else at work in the same checkout has changed the file. */
export function wrote(state: State, env: Env, member: Member, file: string): Event[] {
  const events: Event[] =
    isAgent(member) && !member.changed.has(file) ? [{ type: "changed", path: member.path, files: [file] }] : [];
  const checkout = worktreeOwner(state, member.path);
  const others = [...state.unfinished]
    .filter((other) => other !== member && other.changed.has(file) && worktreeOwner(state, other.path) === checkout)
    .map(({ path }) => path);
  return others.length ? [...events, notice(env, member.path, overlap(file, others), { from: member.path })] : events;
}
