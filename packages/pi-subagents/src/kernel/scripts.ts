// Agents for scripts: the `run` command, and the calls of a workflow. A script that runs again is given the agents that
// it had started, each with its stored answer or else continued.
import { createHash } from "node:crypto";
import type { Changes, Results } from "../api/agents.ts";
import type { Arguments } from "../api/arguments.ts";
import { ROOT } from "../api/paths.ts";
import { errorText, isKeys } from "../base/text.ts";
import { KeyedMutex } from "../base/waiting.ts";
import { valueIn } from "../core/answers.ts";
import { describeFallback, howToContinue } from "../core/endings.ts";
import { totalsOf } from "../core/reports.ts";
import { type Agent, descendants, isCutShort, isUnfinished, isWorkflow, runsOwnCheck } from "../core/state.ts";
import { CARRYING_ON, followUp } from "../core/tasks.ts";
import { parseAnswer } from "./output-schema.ts";
import { workspaceOf } from "./service.ts";
import { spawnAgent, type SpawnParts } from "./spawn.ts";
import type { Suspension } from "./suspension.ts";
import type { Returned } from "./waits.ts";
import { changesOf } from "./workspace.ts";

import pLimit, { type LimitFunction } from "p-limit";

/** A script, as the caller of its agents. */
export interface ScriptCaller {
  path: string;
  signal: AbortSignal | undefined;
  /** In whose name an agent is continued, if not the script's. Some agents only the user may continue. */
  continuesAs?: string;
  /** Hears at once what a new agent has to do without. */
  onNote(note: string): void;
}

export interface Ended {
  agent: Agent;
  ending: Returned;
}

const sortKeys = (_key: string, value: unknown): unknown =>
  isKeys(value) ? Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1))) : value;

/** Equal calls have equal keys, in whatever order their arguments are written. */
export const keyFor = (call: unknown): string =>
  createHash("sha256").update(JSON.stringify(call, sortKeys)).digest("base64url");

/** The function that turns the agent's answer into a value. There is none for an answer that is plain text. */
export const parserOf = (agent: Agent): ((answer: string) => unknown) | undefined =>
  isWorkflow(agent) ? valueIn : agent.spec.schema && parseAnswer;

export class Scripts {
  readonly #parts: SpawnParts & { suspension: Suspension };
  /** Equal calls share one agent, so they take turns. */
  readonly #turns = new KeyedMutex();
  /** By caller: how many of its `run` commands may be under way. */
  readonly #limits = new Map<string, LimitFunction>();

  constructor(parts: SpawnParts & { suspension: Suspension }) {
    this.#parts = parts;
  }

  /** Starts an agent and waits for its ending. With `mayReuse`, it takes up the one that has this key, if any. */
  async start(caller: ScriptCaller, key: string, args: Arguments<"spawn">, mayReuse = true): Promise<Ended> {
    const [{ tree, supervisor }, { path: by, signal }] = [this.#parts, caller];
    const earlier = mayReuse && tree.state.byKey.get(key);
    if (earlier) return this.takeUp(caller, earlier);
    const [agent, ending] = await spawnAgent(this.#parts, { by, key, signal }, args, (child, _, note) => {
      if (note) caller.onNote(note);
      return [child, supervisor.collect(child, signal)] as const;
    });
    return { agent, ending: await ending };
  }

  /** The agent's stored answer, or else its next ending, for which it is continued if need be. */
  async takeUp({ path, signal, continuesAs = path }: ScriptCaller, agent: Agent): Promise<Ended> {
    const { tree, supervisor } = this.#parts;
    // A workflow goes on only when somebody resumes it, which asks for the rest of an answer that was cut short. A
    // model that wants a closed agent back says so with `reuse`, and a workflow has no such way.
    const isForWorkflow = isWorkflow(tree.state.agents.get(path));
    const text = agent.answerFile && !(isForWorkflow && isCutShort(agent)) && tree.store.readSaved(agent.answerFile);
    if (text) return { agent, ending: { status: "completed", text, messages: [] } };
    if (isForWorkflow && agent.status === "closed")
      return { agent, ending: { status: "closed", text: "", cause: "It was closed.", messages: [] } };
    if (!isUnfinished(agent.status))
      supervisor.recordOrRefuse(followUp(tree.state, tree.env(), agent, continuesAs, CARRYING_ON, path));
    return { agent, ending: await supervisor.collect(agent, signal) };
  }

  /** The `run` command. */
  run(caller: string, args: Arguments<"run">, signal?: AbortSignal): Promise<Results["run"]> {
    const key = keyFor([caller, { ...args, reuse: undefined, changes: undefined }]);
    const limit = this.#limits.get(caller) ?? pLimit(1);
    this.#limits.set(caller, limit);
    // A caller's scripts take up to half of `limits.agents`, and the rest wait. The other half is for their children.
    limit.concurrency = Math.ceil(this.#parts.tree.config.settings.limits.agents / 2) || 1;
    const job = (): Promise<Results["run"]> => limit(() => this.#run(caller, key, args, signal));
    return args.reuse ? this.#turns.run(key, job) : job();
  }

  async #run(
    caller: string,
    key: string,
    { reuse = false, changes: wanted = "keep", ...args }: Arguments<"run">,
    signal: AbortSignal | undefined,
  ): Promise<Results["run"]> {
    const { tree, lifecycle, suspension, services } = this.#parts;
    await lifecycle.assertStartable();
    signal?.throwIfAborted();
    const remarks: string[] = [];
    const { agent, ending } = await this.start(
      { path: caller, signal, onNote: (note) => remarks.push(note) },
      key,
      { ...args, isolation: args.isolation ?? (wanted === "branch" ? "worktree" : undefined) },
      reuse,
    );
    const { status, text, cause, messages, warnings = [] } = ending;
    if (signal?.aborted && caller === ROOT) suspension.abortedScripts.set(agent, tree.clock.now());
    const completed = status === "completed";
    // Unfinished work is neither merged nor thrown away, since the agent may be continued.
    const [{ changes }, decision] = [workspaceOf(services, agent), completed ? wanted : "keep"] as const;
    let outcome: Changes;
    let conflict: string | undefined;
    try {
      changes.assertMay(caller, decision);
      outcome = await changes.settle(decision, { caller, signal });
    } catch (error) {
      [outcome, conflict] = [changesOf(agent), errorText(error)];
    }
    return {
      task_name: agent.path,
      status: conflict ? "errored" : status,
      answer: [conflict ?? cause, text].filter(Boolean).join("\n\n"),
      value: completed ? parserOf(agent)?.(text) : undefined,
      ...outcome,
      note: [...remarks, describeFallback(agent), outcome.note, ...warnings].filter(Boolean).join(" ") || undefined,
      usage: totalsOf([agent, ...descendants(agent)], tree.clock.now()).usage,
      messages: messages.length ? messages : undefined,
      check_passed: (completed && runsOwnCheck(agent)) || undefined,
      cut_short: isCutShort(agent) ? `${agent.cause} ${howToContinue(agent)}` : undefined,
    };
  }
}
