// Gives a script's call its agent. After a stop or a crash, that is the one that the call had already started.
import type { Arguments } from "../../api/arguments.ts";
import { USER } from "../../api/paths.ts";
import { Refusal } from "../../api/refusal.ts";
import { untilAborted } from "../../base/waiting.ts";
import { CONTINUE } from "../../core/notices.ts";
import { type Agent, isCutShort, isUnfinished } from "../../core/state.ts";
import { followUp } from "../../core/tasks.ts";
import type { Engine } from "../engine.ts";
import { storedEnding } from "../run-agent.ts";
import { spawnAgent } from "../spawn.ts";
import type { Returned } from "../waits.ts";

/** The run that makes the calls. */
export interface Caller {
  engine: Engine;
  workflow: Agent;
  signal: AbortSignal;
  /** The user has started or continued it, which lets it continue an agent that only they may. */
  isUsers: boolean;
  log(text: string): void;
}

export interface Ended {
  agent: Agent;
  ending: Returned;
}

function giveTask({ engine, workflow, isUsers }: Caller, agent: Agent, text: string, input?: string): void {
  const from = isUsers && text === CONTINUE ? USER : workflow.path;
  const events = followUp(engine.state, engine.env(), agent, from, text, workflow.path);
  engine.supervisor.commit(events.map((event) => (event.type === "task" && input ? { ...event, input } : event)));
}

/**
 * A stored answer, or else the agent's next ending. Unlike `reuse` in run-agent.ts, this continues an agent that was cut
 * short, and leaves a closed one closed.
 */
async function takeUp(caller: Caller, agent: Agent): Promise<Ended> {
  const stored = !isCutShort(agent) && storedEnding(caller.engine, agent);
  if (stored) return { agent, ending: stored };
  if (agent.status === "closed")
    return { agent, ending: { status: "closed", text: "", cause: "It was closed.", messages: [] } };
  if (!isUnfinished(agent.status)) giveTask(caller, agent, CONTINUE);
  return { agent, ending: await caller.engine.supervisor.collect(agent, caller.signal) };
}

/** Tries again while the tree is at `limits.agents` and some agent in it is on its way to an end. */
async function withRoom({ engine, signal }: Caller, attempt: () => Promise<Ended>): Promise<Ended> {
  const { state, changes } = engine;
  const mustWait = (): boolean =>
    state.unfinished.size >= engine.config.settings.limits.agents &&
    state.queue.size + state.counts.running - state.running.script > 0;
  for (;;) {
    try {
      await engine.assertStartable();
      signal.throwIfAborted();
      return await attempt();
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "limit_reached" && mustWait())) throw error;
      const { promise, resolve } = Promise.withResolvers<void>();
      const stopListening = changes.add(() => mustWait() || resolve());
      await untilAborted(promise, signal, resolve).finally(stopListening);
    }
  }
}

export function start(caller: Caller, key: string, args: Arguments<"spawn">): Promise<Ended> {
  const { engine, workflow, signal } = caller;
  return withRoom(caller, async () => {
    const earlier = engine.state.byKey.get(key);
    if (earlier) return takeUp(caller, earlier);
    const [agent, ending] = await spawnAgent(engine, { by: workflow.path, key, signal }, args, (child, _, note) => {
      if (note) caller.log(note);
      return [child, engine.supervisor.collect(child, signal)] as const;
    });
    return { agent, ending: await ending };
  });
}

/** Follow-ups to one agent take turns. Its task bears the call's key, so that it is given once. */
export const resume = (caller: Caller, key: string, agent: Agent, message: string): Promise<Ended> =>
  caller.engine.locks.run(agent.spec.id, () =>
    withRoom(caller, () => {
      if (agent.task.input !== key) giveTask(caller, agent, message, key);
      return takeUp(caller, agent);
    }),
  );
