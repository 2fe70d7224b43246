// What each command does. Those of root, of every child, of other extensions and of the user all come through here.
import { setImmediate as nextTick } from "node:timers/promises";
import { Value } from "typebox/value";
import type { Execute, Results } from "../api/agents.ts";
import { type Arguments, ARGUMENTS, type Command } from "../api/arguments.ts";
import { isBelow, ROOT, USER } from "../api/paths.ts";
import { Refusal } from "../api/refusal.ts";
import { isPlaceholder, meansEveryAgent } from "../base/placeholders.ts";
import { errorText } from "../base/text.ts";
import { fitAnswer, reportIn } from "../core/answers.ts";
import { isUser } from "../core/names.ts";
import { USER_SPOKE, userDid } from "../core/notices.ts";
import {
  isKnown,
  isUnfinished,
  isWorkflow,
  memberAt,
  resolveSubordinate,
  resolveTarget,
  shownStatus,
  type State,
} from "../core/state.ts";
import { followUp, listenerAbove } from "../core/tasks.ts";
import { abilitiesOf } from "../policy/abilities.ts";
import { assertStillWithin } from "./authority.ts";
import { assertMayDecide, decideChanges } from "./changes.ts";
import type { Engine } from "./engine.ts";
import { askedMove } from "./moves.ts";
import { listAgents, stats } from "./queries.ts";
import { runAgent } from "./run-agent.ts";
import { spawnAgent } from "./spawn.ts";

const DEFAULT_WAIT_MS = 600_000;
const MAX_WAIT_MS = 3_600_000;

export const timeoutOf = ({ timeout_ms: ms = 0 }: Arguments<"wait">): number =>
  ms > 0 ? Math.min(ms, MAX_WAIT_MS) : DEFAULT_WAIT_MS;

type Result<Name extends Command> = Results[Name] & { mailId?: string };
type Handler<Name extends Command> = (
  engine: Engine,
  caller: string,
  args: Arguments<Name>,
  signal: AbortSignal | undefined,
) => Result<Name> | Promise<Result<Name>>;

const spawn: Handler<"spawn"> = (engine, by, args, signal) =>
  spawnAgent(engine, { by, signal }, args, (agent, { tools, sandbox }, remarks) => {
    const { path, status, spec } = agent;
    const task = args.message.trim() ? ` with this task: ${args.message}` : ".";
    if (by === USER) tellRoot(engine, userDid("started", [path], task));
    const hold = engine.holds.describe(agent);
    const waits = hold && `It waits for its provider (${hold}), and then starts by itself.`;
    const note = [remarks, waits].filter(Boolean).join(" ") || undefined;
    return { task_name: path, status, model: spec.model, can: abilitiesOf(tools, sandbox), note };
  });

const giveTask: Handler<"followUp"> = async (engine, caller, { target, message, model }) => {
  await engine.assertStartable();
  const agent = resolveSubordinate(engine.state, caller, target);
  assertStillWithin(engine, agent);
  engine.supervisor.commit([
    ...followUp(engine.state, engine.env(), agent, caller, message),
    ...askedMove(engine, agent, model),
  ]);
  return { task_name: agent.path, status: shownStatus(agent) };
};

const send: Handler<"send"> = ({ state, supervisor, ports }, caller, { target, message }) => {
  const to = supervisor.send(caller, isUser(target) ? USER : resolveTarget(state, caller, target), message);
  if (to === USER) ports.root.tellUser(caller, message);
  const agent = state.agents.get(to);
  const note =
    agent && !isUnfinished(agent.status) ? "It is not at work, and reads this only with its next task." : undefined;
  return { task_name: to, status: agent && shownStatus(agent), note };
};

/** Undefined means all the agents below the caller. */
export function targetsOf(state: State, caller: string, targets: string[] = []): string[] | undefined {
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

const wait: Handler<"wait"> = ({ state, supervisor, ports }, caller, args, signal) => {
  const targets = targetsOf(state, caller, args.targets);
  if (caller === ROOT && ports.root.hasUnreadPrompt()) return { message: USER_SPOKE, timed_out: false };
  return supervisor.wait(
    memberAt(state, caller),
    { targets, all: args.until === "all", timeoutMs: timeoutOf(args) },
    signal,
  );
};

const interrupt: Handler<"interrupt"> = ({ state, supervisor }, caller, { target }) => {
  const agent = resolveSubordinate(state, caller, target);
  const previous = shownStatus(agent);
  // The ending of an agent further down is mailed to its parent, so the caller would see nothing of it.
  const isFurtherDown = listenerAbove(state, agent.path).path !== caller;
  const said = fitAnswer(reportIn((isFurtherDown && supervisor.progressOf(agent)?.replies) || []));
  const { text = said, messages = [], mailId } = supervisor.stop([agent], caller, "interrupted").get(agent) ?? {};
  return { previous_status: previous, messages: messages.length ? messages : undefined, partial_output: text, mailId };
};

const close: Handler<"close"> = async (engine, caller, { target, changes = "keep" }, signal) => {
  const agent = resolveSubordinate(engine.state, caller, target);
  assertMayDecide(engine, caller, agent, changes);
  const previous = shownStatus(agent);
  const { text, messages = [], mailId } = engine.supervisor.stop([agent], caller, "closed").get(agent) ?? {};
  const outcome = await decideChanges(engine, agent, changes, { caller, signal, isAttended: true });
  if (caller === USER && changes !== "keep") {
    const rest = [` and chose to ${changes} its changes.`, outcome.note].filter(Boolean).join(" ");
    tellRoot(engine, userDid("closed", [agent.path], rest));
  }
  return {
    previous_status: previous,
    ...outcome,
    partial_output: text || undefined,
    messages: messages.length ? messages : undefined,
    mailId,
  };
};

export const tellRoot = (engine: Engine, { text, forUser }: { text: string; forUser: string }): void =>
  engine.supervisor.notify(ROOT, text, { forUser });

const HANDLERS: { [Name in Command]: Handler<Name> } = {
  spawn,
  run: runAgent,
  followUp: giveTask,
  send,
  wait,
  interrupt,
  close,
  list: listAgents,
  stats,
};

async function carryOut<Name extends Command>(
  ...[command, engine, caller, args, given]: [Name, ...Parameters<Handler<Name>>]
): Promise<Result<Name>> {
  const [problem] = Value.Errors(ARGUMENTS[command], args);
  if (problem)
    throw new Refusal("invalid_argument", `${problem.instancePath.slice(1) || "The arguments"} ${problem.message}.`);
  const startsAgent = command === "spawn" || command === "run";
  const isCancellable = startsAgent || command === "followUp";
  const signal = isCancellable ? AbortSignal.any([engine.starts.signal, ...(given ? [given] : [])]) : given;
  // A wait is for the spawns of its whole reply. Other commands take effect after the spawns and tasks before them.
  if (command === "wait") await nextTick();
  const { tasks, closes } = engine.starts;
  // Both lists are read before any wait, so that no command waits for a later one.
  await Promise.all([!startsAgent && tasks.settled(caller), isCancellable && closes.settled(caller)]);
  if (command !== "wait") signal?.throwIfAborted();
  if (["send", "wait", "interrupt", "close"].includes(command)) engine.assertWritable();
  return HANDLERS[command](engine, caller, args, signal);
}

export const executeAs =
  (engine: Engine, caller: string): Execute =>
  (command, args, signal) => {
    const work = carryOut(command, engine, caller, args, signal).catch((cause: unknown) => {
      if (cause instanceof Refusal) throw cause;
      throw new Refusal(signal?.aborted ? "aborted" : "failed", errorText(cause), { cause });
    });
    if (command === "close") return engine.starts.closes.track(caller, work);
    return command === "spawn" || command === "followUp" ? engine.starts.tasks.track(caller, work) : work;
  };
