// What each command does. Those of root, of every child, of other extensions and of the user all come through here.
import { setImmediate as nextTick } from "node:timers/promises";
import { Value } from "typebox/value";
import type { Execute, Results } from "../api/agents.ts";
import { type Arguments, ARGUMENTS, type Command } from "../api/arguments.ts";
import { isBelow, isWithin, ROOT, USER } from "../api/paths.ts";
import { Refusal } from "../api/refusal.ts";
import { errorText, oneLine } from "../base/text.ts";
import { anySignal } from "../base/waiting.ts";
import { isPlaceholder, meansEveryAgent } from "../base/words.ts";
import { fitAnswer, reportIn } from "../core/answers.ts";
import { treeBudget } from "../core/budget.ts";
import { isUser, normalizeTarget } from "../core/names.ts";
import { USER_SPOKE, userDid } from "../core/notices.ts";
import { mostRelevant, totalsOf } from "../core/reports.ts";
import {
  descendants,
  isAgent,
  isAtWork,
  isKnown,
  isUnfinished,
  isWorkflow,
  memberAt,
  resolveSubordinate,
  resolveTarget,
  shownStatus,
  type State,
} from "../core/state.ts";
import { followUp, listenerAbove, nextTask } from "../core/tasks.ts";
import { keyOf } from "../policy/models.ts";
import { abilitiesOf, searchRoles, summaryOf, wordsIn } from "../policy/role-list.ts";
import { activityOf } from "./activity.ts";
import type { Authority } from "./authority.ts";
import type { Moves } from "./moves.ts";
import type { Scripts } from "./scripts.ts";
import { workspaceOf } from "./service.ts";
import { spawnAgent, type SpawnParts } from "./spawn.ts";
import type { Tree } from "./tree.ts";

const DEFAULT_WAIT_MS = 600_000;
const MAX_WAIT_MS = 3_600_000;

/** The results of `list` and `stats` are bounded in size, and say how much they leave out. */
const MAX_LISTED = 60;
const MAX_STATS = 40;
const MAX_ROLES = 15;
const MAX_MODELS = 30;

const timeoutOf = ({ timeout_ms: ms = 0 }: Arguments<"wait">): number =>
  ms > 0 ? Math.min(ms, MAX_WAIT_MS) : DEFAULT_WAIT_MS;

type CommandParts = SpawnParts & { scripts: Scripts; moves: Moves };
type Result<Name extends Command> = Results[Name] & { mailId?: string };
type Handler<Name extends Command> = (
  parts: CommandParts,
  caller: string,
  args: Arguments<Name>,
  signal: AbortSignal | undefined,
) => Result<Name> | Promise<Result<Name>>;

const spawn: Handler<"spawn"> = (parts, by, args, signal) =>
  spawnAgent(parts, { by, signal }, args, (agent, { tools, sandbox }, remarks) => {
    const { path, status, spec } = agent;
    const task = args.message.trim() ? ` with this task: ${args.message}` : ".";
    if (by === USER) parts.supervisor.tellRoot(userDid("started", [path], task));
    const { code, text } = activityOf(parts.tree, parts.supervisor, agent);
    const waits = code === "usage-limit" && `It waits for its provider (${text}), and then starts by itself.`;
    const note = [remarks, waits].filter(Boolean).join(" ") || undefined;
    return { task_name: path, status, model: spec.model, can: abilitiesOf(tools, sandbox), note };
  });

const giveTask: Handler<"followUp"> = async (parts, caller, { target, message, model }) => {
  const { tree, supervisor, authority, lifecycle, moves } = parts;
  await lifecycle.assertStartable();
  const agent = resolveSubordinate(tree.state, caller, target);
  authority.assertStillWithin(agent);
  supervisor.recordOrRefuse([
    ...followUp(
      tree.state,
      tree.env(),
      agent,
      caller,
      nextTask(message, workspaceOf(parts.services, agent).changes.howToFix()),
    ),
    ...moves.asked(agent, model),
  ]);
  return { task_name: agent.path, status: shownStatus(agent) };
};

const send: Handler<"send"> = ({ tree: { state, root }, supervisor }, caller, { target, message }) => {
  const to = supervisor.send(caller, isUser(target) ? USER : resolveTarget(state, caller, target), message);
  if (to === USER) root.tellUser(caller, message);
  const agent = state.agents.get(to);
  const note =
    agent && !isUnfinished(agent.status) ? "It is not at work, and reads this only with its next task." : undefined;
  return { task_name: to, status: agent && shownStatus(agent), note };
};

/** The paths that a wait is for. Undefined means all the agents below the caller. */
function targetsOf(state: State, caller: string, targets: string[] = []): string[] | undefined {
  const given = targets.filter((target) => !isPlaceholder(target) || isKnown(state, caller, target));
  if (given.some((target) => meansEveryAgent(target) && !isPlaceholder(target))) return undefined;
  const paths = given.map((target) => {
    if (isUser(target)) return USER;
    const member = resolveTarget(state, caller, target);
    // A message to the workflow above has gone to whoever started that.
    return (isWorkflow(member) && isBelow(caller, member.path) ? listenerAbove(state, member.path) : member).path;
  });
  // To wait for oneself can only mean for the agents below.
  const others = paths.filter((path) => path !== caller);
  return others.length ? others : undefined;
}

const wait: Handler<"wait"> = ({ tree: { state, root }, supervisor }, caller, args, signal) => {
  const targets = targetsOf(state, caller, args.targets);
  if (caller === ROOT && root.hasUnreadPrompt()) return { message: USER_SPOKE, timed_out: false };
  return supervisor.wait(
    memberAt(state, caller),
    { targets, all: args.until === "all", timeoutMs: timeoutOf(args) },
    signal,
  );
};

const interrupt: Handler<"interrupt"> = ({ tree: { state }, supervisor }, caller, { target }) => {
  const agent = resolveSubordinate(state, caller, target);
  const previous = shownStatus(agent);
  // The ending of an agent further down is mailed to its parent, so the caller would see nothing of it.
  const isFurtherDown = listenerAbove(state, agent.path).path !== caller;
  const said = fitAnswer(reportIn((isFurtherDown && supervisor.progressOf(agent)?.replies) || []));
  const { text = said, messages = [], mailId } = supervisor.stop([agent], caller, "interrupted").get(agent) ?? {};
  return { previous_status: previous, messages: messages.length ? messages : undefined, partial_output: text, mailId };
};

const close: Handler<"close"> = async ({ tree, supervisor, services }, caller, args, signal) => {
  const { target, changes: decision = "keep" } = args;
  const agent = resolveSubordinate(tree.state, caller, target);
  const { changes } = workspaceOf(services, agent);
  changes.assertMay(caller, decision);
  const previous = shownStatus(agent);
  const { text, messages = [], mailId } = supervisor.stop([agent], caller, "closed").get(agent) ?? {};
  const outcome = await changes.settle(decision, { caller, signal, isAttended: true });
  if (caller === USER && decision !== "keep") {
    const rest = [` and chose to ${decision} its changes.`, outcome.note].filter(Boolean).join(" ");
    supervisor.tellRoot(userDid("closed", [agent.path], rest));
  }
  return {
    previous_status: previous,
    ...outcome,
    partial_output: text || undefined,
    messages: messages.length ? messages : undefined,
    mailId,
  };
};

const rounded = (amount: number): number => Number(amount.toFixed(8));

/** The text, or nothing if it asks for every agent. */
const narrowing = (state: State, caller: string, text = ""): string =>
  meansEveryAgent(text) && !isKnown(state, caller, text) ? "" : text;

/** The roles that match the words, and the models that a call may name. */
function search(tree: Tree, authority: Authority, caller: string, query: string): Omit<Results["list"], "agents"> {
  const root = tree.root.snapshot();
  const words = meansEveryAgent(query) ? [] : wordsIn(query).slice(0, 20);
  const abilitiesIn = authority.abilitiesUnder(caller, root, authority.capabilitiesOf(caller, root));
  const found = searchRoles([...authority.rolesFor(caller, root).values()], words).flatMap((role) => {
    const can = abilitiesIn(role);
    return can
      ? [{ name: role.name, description: summaryOf(role, 300), can, workflow: role.script !== undefined || undefined }]
      : [];
  });
  const { available, scoped, current } = tree.root.models();
  const all = (scoped.length ? scoped : available).map((model) => ({
    model,
    weight:
      2 * words.filter((word) => keyOf(model).includes(word)).length + Number(model.provider === current?.provider),
  }));
  const models = all.toSorted((a, b) => b.weight - a.weight).slice(0, MAX_MODELS);
  return {
    roles: found.slice(0, MAX_ROLES),
    roles_omitted: Math.max(0, found.length - MAX_ROLES) || undefined,
    models: models.map(({ model }) => ({
      model: keyOf(model),
      usd_per_million: { input: model.price.input, output: model.price.output },
    })),
    models_omitted: all.length - models.length || undefined,
  };
}

const list: Handler<"list"> = ({ tree, supervisor, authority }, caller, args) => {
  const prefix = normalizeTarget(narrowing(tree.state, caller, args.path_prefix));
  const start = prefix && !prefix.startsWith("/") ? `${caller}/${prefix}` : prefix;
  const named = tree.state.byName.get(prefix) ?? [];
  const all = descendants(tree.state.root).filter(
    ({ path }) => path.startsWith(start) || named.some((top) => isWithin(path, top.path)),
  );
  const agents = mostRelevant(all, MAX_LISTED).map((agent) => ({
    agent_name: agent.path,
    agent_status: shownStatus(agent),
    agent_type: agent.spec.role,
    task: agent.task.title,
    activity: oneLine(activityOf(tree, supervisor, agent).text, 120),
  }));
  const found = args.roles ? search(tree, authority, caller, args.roles) : {};
  return { agents, omitted: all.length - agents.length || undefined, ...found, note: tree.readOnlyReason };
};

const stats: Handler<"stats"> = ({ tree }, caller, args) => {
  const [{ state }, env] = [tree, tree.env()];
  const target = narrowing(state, caller, args.target);
  const top = target ? resolveTarget(state, caller, target) : state.root;
  const all = [...(isAgent(top) ? [top] : []), ...descendants(top)];
  const costliest = new Set(all.toSorted((a, b) => b.totals.usage.cost - a.totals.usage.cost).slice(0, MAX_STATS));
  const { cost, tokens } = treeBudget(state, env);
  const left = (limit: number | null, used: number): number | null =>
    limit === null ? null : rounded(Math.max(0, limit - used));
  return {
    total: totalsOf(all, env.now),
    budget: {
      cost_left: left(cost, state.charged.cost),
      tokens_left: left(tokens, state.charged.tokens),
      root_cost: rounded(state.chargedToRoot.cost) || undefined,
      estimated_cost: rounded(state.estimated.cost) || undefined,
    },
    agents: all
      .filter((agent) => costliest.has(agent))
      .map((agent) => ({
        agent_name: agent.path,
        agent_status: shownStatus(agent),
        model: agent.spec.model,
        machine: agent.spec.machine,
        ...totalsOf([agent], env.now),
      })),
    omitted: all.length - costliest.size || undefined,
    note: tree.readOnlyReason,
  };
};

const HANDLERS: { [Name in Command]: Handler<Name> } = {
  spawn,
  run: ({ scripts }, ...call) => scripts.run(...call),
  followUp: giveTask,
  send,
  wait,
  interrupt,
  close,
  list,
  stats,
};

/** Commands that are under way, by caller. The calls of one reply run side by side, so a later one must wait for these. */
class Pending {
  readonly #calls = new Map<string, Set<Promise<unknown>>>();

  track<Value>(caller: string, work: Promise<Value>): Promise<Value> {
    const calls = this.#calls.get(caller) ?? new Set();
    this.#calls.set(caller, calls.add(work));
    return work.finally(() => calls.delete(work) && !calls.size && this.#calls.delete(caller));
  }

  /** Resolves when the caller's commands that are under way now have ended. */
  settled(caller: string): Promise<unknown> {
    return Promise.allSettled([...(this.#calls.get(caller) ?? [])]);
  }
}

export class Commands {
  readonly #parts: CommandParts;
  /** Spawns and follow-ups. */
  readonly #tasks = new Pending();
  /** Closes, which may change the files that a later task starts from. */
  readonly #closes = new Pending();

  constructor(parts: CommandParts) {
    this.#parts = parts;
  }

  /** Returns the function that gives commands in the name of root, an agent or the user. */
  as(caller: string): Execute {
    return (command, args, signal) => {
      const work = this.#carryOut(command, caller, args, signal).catch((cause: unknown) => {
        if (cause instanceof Refusal) throw cause;
        throw new Refusal(signal?.aborted ? "aborted" : "failed", errorText(cause), { cause });
      });
      if (command === "close") return this.#closes.track(caller, work);
      return command === "spawn" || command === "followUp" ? this.#tasks.track(caller, work) : work;
    };
  }

  async #carryOut<Name extends Command>(
    command: Name,
    caller: string,
    args: Arguments<Name>,
    given: AbortSignal | undefined,
  ): Promise<Result<Name>> {
    const { tree, supervisor } = this.#parts;
    const [problem] = Value.Errors(ARGUMENTS[command], args);
    if (problem)
      throw new Refusal("invalid_argument", `${problem.instancePath.slice(1) || "The arguments"} ${problem.message}.`);
    const startsAgent = command === "spawn" || command === "run";
    const isCancellable = startsAgent || command === "followUp";
    const signal = isCancellable ? anySignal(supervisor.startSignal, given) : given;
    // A wait is for the spawns of its whole reply. Other commands take effect after the spawns and tasks before them.
    if (command === "wait") await nextTick();
    // Both lists are read before any wait, so that no command waits for a later one.
    await Promise.all([!startsAgent && this.#tasks.settled(caller), isCancellable && this.#closes.settled(caller)]);
    if (command !== "wait") signal?.throwIfAborted();
    if (["send", "wait", "interrupt", "close"].includes(command)) tree.assertWritable();
    return HANDLERS[command](this.#parts, caller, args, signal);
  }

  /** Other extensions give commands as root, but they are not root's model: they read no mail, and it knows nothing of them. */
  readonly fromExtension: Execute = async (command, args, signal) => {
    if (command === "wait") return this.#waitByStatus(args as Arguments<"wait">, signal) as never;
    const { supervisor } = this.#parts;
    const stopAll = supervisor.startSignal;
    const result = await this.as(ROOT)(command, args, signal);
    // A loop over many runs must end, and not go on to the next.
    if (command === "run" && (stopAll.aborted || signal?.aborted)) {
      throw stopAll.aborted ? stopAll.reason : new Refusal("aborted", "The run was aborted.");
    }
    if (command === "spawn" || command === "followUp") {
      const [{ task_name: path }, { message }] = [result as Results["followUp"], args as Arguments<"followUp">];
      supervisor.notify(ROOT, oneLine(`An extension gave ${path} this task: ${message}`, 1000));
    }
    return result;
  };

  /** Mail would end root's own wait, and stays unread until its model has a turn. So an extension's goes by statuses alone. */
  async #waitByStatus(args: Arguments<"wait">, signal?: AbortSignal): Promise<Results["wait"]> {
    const { tree } = this.#parts;
    await this.#tasks.settled(ROOT);
    tree.assertWritable();
    const { state } = tree;
    const named = targetsOf(state, ROOT, args.targets)?.flatMap((path) => state.agents.get(path) ?? []);
    const watched = (named ?? [...state.unfinished]).filter(isAtWork);
    const pending = (): number => watched.filter(isAtWork).length;
    const isOver = (): boolean => !pending() || (args.until !== "all" && pending() < watched.length);
    const timeUp = new AbortController();
    const cancel = tree.clock.after(timeoutOf(args), () => timeUp.abort());
    await tree.until(() => isOver() || Boolean(tree.readOnlyReason), anySignal(timeUp.signal, signal));
    cancel();
    if (signal?.aborted) throw new Refusal("aborted", "The wait was aborted. The agents keep working.");
    tree.assertWritable();
    return { message: `${isOver() ? "" : "Timed out. "}${pending()} still at work.`, timed_out: !isOver() };
  }
}
