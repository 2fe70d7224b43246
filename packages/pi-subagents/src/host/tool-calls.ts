// What each agent tool does. Root's calls and every child's come through here.
import { setImmediate as nextTick } from "node:timers/promises";
import type { WaitResult } from "../control/waits.ts";
import { isUser, ROOT, USER } from "../core/paths.ts";
import { isPlaceholder, meansEveryAgent } from "../core/placeholders.ts";
import { isKnown, isUnfinished, memberAt, resolveSubordinate, resolveTarget } from "../core/state.ts";
import { followUp, listenerAbove } from "../core/tasks.ts";
import { fitAnswer } from "../core/text.ts";
import { abilitiesOf } from "../session/abilities.ts";
import type { Arguments, ToolName } from "../tools/definitions.ts";
import { listAgents, stats } from "../tools/queries.ts";
import { assertWritable, closeAgent } from "./actions.ts";
import { assertStillWithin } from "./ceiling.ts";
import { USER_SPOKE } from "./delivery.ts";
import { runAgent } from "./scripting.ts";
import { assertStartable, spawnAgent } from "./spawning.ts";
import type { Tree } from "./tree.ts";

const DEFAULT_WAIT_MS = 600_000;
const MAX_WAIT_MS = 3_600_000;

type Handler<Name extends ToolName> = (
  tree: Tree,
  caller: string,
  args: Arguments<Name>,
  signal: AbortSignal | undefined,
) => object | Promise<object>;

/** Pi runs the calls of one reply side by side, and the later ones must see the agents and tasks that these start. */
function starting<Result>(tree: Tree, caller: string, work: Promise<Result>): Promise<Result> {
  const calls = tree.starting.get(caller) ?? new Set();
  tree.starting.set(caller, calls.add(work));
  return work.finally(() => calls.delete(work) && !calls.size && tree.starting.delete(caller));
}

/** Makes a call take effect after the spawns and tasks that the caller gave before it. */
const inOrder =
  <Name extends ToolName>(handler: Handler<Name>): ((...call: Parameters<Handler<Name>>) => Promise<object>) =>
  async (tree, caller, args, signal) => {
    const earlier = tree.starting.get(caller);
    if (earlier) await Promise.allSettled(earlier);
    signal?.throwIfAborted();
    return handler(tree, caller, args, signal);
  };

function spawn(tree: Tree, caller: string, given: Arguments<"spawn_agent">, signal?: AbortSignal): Promise<object> {
  const schema = given.output_schema ? (JSON.parse(given.output_schema) as Record<string, unknown>) : undefined;
  const origin = { parent: caller, by: caller, signal };
  return spawnAgent(
    tree,
    origin,
    { ...given, output_schema: schema },
    ({ path, status, spec }, { tools, withheld }) => ({
      task_name: path,
      status,
      model: spec.model,
      can: abilitiesOf(tools),
      note: withheld.length ? `It runs without ${withheld.join(", ")}, which you lack.` : undefined,
    }),
  );
}

async function giveTask(tree: Tree, caller: string, { target, message }: Arguments<"followup_task">): Promise<object> {
  await assertStartable(tree, caller);
  const agent = resolveSubordinate(tree.state, caller, target);
  assertStillWithin(tree, agent);
  tree.supervisor.commit(followUp(tree.state, tree.env(), agent, caller, message));
  return { task_name: agent.path, status: agent.status };
}

const wait: Handler<"wait_agent"> = async (tree, caller, args, signal): Promise<WaitResult> => {
  await nextTick();
  await Promise.allSettled([...(tree.starting.get(caller) ?? [])]);
  assertWritable(tree);
  const { state } = tree;
  const given = (args.targets ?? []).filter((target) => !isPlaceholder(target) || isKnown(state, caller, target));
  const named = (given.some((target) => meansEveryAgent(target) && !isPlaceholder(target)) ? [] : given).map((target) =>
    isUser(target) ? USER : resolveTarget(state, caller, target).path,
  );
  // To wait for oneself can only mean for the agents below.
  const targets = named.some((path) => path !== caller) ? named.filter((path) => path !== caller) : undefined;
  if (caller === ROOT && tree.root.getSteeringMessages().length) return { message: USER_SPOKE, timed_out: false };
  const timeoutMs = args.timeout_ms && args.timeout_ms > 0 ? Math.min(args.timeout_ms, MAX_WAIT_MS) : DEFAULT_WAIT_MS;
  return tree.supervisor.wait(memberAt(state, caller), { targets, all: args.until === "all", timeoutMs, signal });
};

const HANDLERS: { [Name in ToolName]: Handler<Name> } = {
  spawn_agent: (tree, caller, args, signal) => starting(tree, caller, spawn(tree, caller, args, signal)),
  followup_task: (tree, caller, args, signal) =>
    starting(tree, caller, inOrder<"followup_task">(giveTask)(tree, caller, args, signal)),
  send_message: inOrder<"send_message">((tree, caller, { target, message }) => {
    assertWritable(tree);
    if (isUser(target)) {
      tree.supervisor.sendToUser(caller, message);
      return { task_name: USER };
    }
    const to = tree.supervisor.send(caller, resolveTarget(tree.state, caller, target), message);
    const status = tree.state.agents.get(to)?.status;
    const note =
      status && !isUnfinished(status) ? "It is not at work, and reads this only with its next task." : undefined;
    return { task_name: to, status, note };
  }),
  wait_agent: wait,
  list_agents: inOrder<"list_agents">((tree, caller, args) => ({
    ...listAgents(tree.supervisor, tree.env(), caller, args),
    note: tree.fault,
  })),
  chimera_stats: (tree, caller, args) => ({ ...stats(tree.supervisor, tree.env(), caller, args), note: tree.fault }),
  interrupt_agent: inOrder<"interrupt_agent">((tree, caller, { target }) => {
    assertWritable(tree);
    const agent = resolveSubordinate(tree.state, caller, target);
    const previous = agent.status;
    // The ending of an agent further down is mailed to its parent, so the caller would see nothing of it.
    const said = (listenerAbove(tree.state, agent.path).path !== caller && tree.supervisor.live(agent)?.report) || "";
    const glimpse = fitAnswer(said);
    const ending = tree.supervisor.stop([agent], caller, "interrupted").get(agent);
    const messages = ending?.messages.length ? ending.messages : undefined;
    return { previous_status: previous, messages, partial_output: ending?.text ?? glimpse, mailId: ending?.mailId };
  }),
  close_agent: inOrder<"close_agent">((tree, caller, { target, changes = "keep" }) =>
    closeAgent(tree, caller, resolveSubordinate(tree.state, caller, target), changes),
  ),
  run_agent: runAgent,
};

/** Pi has checked `args` against the tool's schema. */
export async function callTool(
  tree: Tree,
  caller: string,
  tool: string,
  args: unknown,
  signal?: AbortSignal,
): Promise<object> {
  return HANDLERS[tool as ToolName](tree, caller, args as never, signal);
}
