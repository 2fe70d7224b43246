// What a script's calls mean.
import { sep } from "node:path";
import { Type } from "typebox";
import { Value } from "typebox/value";
import type { Arguments } from "../../api/arguments.ts";
import { Refusal } from "../../api/refusal.ts";
import { quote } from "../../base/text.ts";
import { KeyedMutex } from "../../base/waiting.ts";
import { freeName } from "../../core/names.ts";
import { totalsOf } from "../../core/reports.ts";
import { type Agent, agentAt, descendants, isCutShort } from "../../core/state.ts";
import { followUp, nextTask } from "../../core/tasks.ts";
import type { Kernel } from "../../kernel/kernel.ts";
import { type Ended, parserOf, type ScriptCaller } from "../../kernel/scripts.ts";
import { findRole } from "../../policy/roles.ts";

const DIFF_CHARS = 200_000;
const DECISIONS = ["apply", "discard", "branch"] as const;

const text = Type.Optional(Type.String());
const Options = Type.Object({
  label: text,
  phase: text,
  agentType: text,
  model: text,
  effort: text,
  isolation: Type.Optional(Type.Enum(["worktree", "none"])),
  schema: Type.Optional(Type.Record(Type.String(), Type.Unknown())),
  machine: text,
  gate: text,
  resume: text,
});

/** A call that gave an agent a task also has how that ended. */
export type Called = Partial<Ended> & { value: unknown };

/** Turns the arguments of a script's `agent()` into those of a spawn. */
function readAgentCall([message, given]: unknown[]): { spawn: Arguments<"spawn">; isFollowUp: boolean } {
  if (typeof message !== "string") throw new Error(`agent() takes a prompt, not ${quote(message)}.`);
  if (typeof (given ?? {}) !== "object") throw new Error(`agent() takes an object of options, not ${quote(given)}.`);
  const options: unknown = Object.fromEntries(Object.entries(given ?? {}).filter(([, value]) => value !== null));
  const known = Object.keys(Options.properties);
  const unknown = Object.keys(Object(options)).find((key) => !known.includes(key));
  if (unknown) throw new Error(`agent() has no option ${quote(unknown)}. It has ${known.join(", ")}.`);
  if (!Value.Check(Options, options)) {
    const [problem] = Value.Errors(Options, options);
    throw new Error(`The option ${problem?.instancePath.slice(1)} of agent() ${problem?.message}.`);
  }
  const { label, resume, agentType = "", model, effort, isolation, machine, schema, gate } = options;
  if (resume && (agentType || model || effort || isolation || machine || schema || gate))
    throw new Error("An agent that is resumed keeps its terms, so resume goes only with label and phase.");
  return {
    spawn: {
      message,
      task_name: label && freeName(label.slice(-40), () => false),
      agent_type: agentType,
      model,
      reasoning_effort: effort,
      isolation,
      machine,
      output_schema: schema,
      check: gate,
    },
    isFollowUp: Boolean(resume),
  };
}

function withValue({ agent, ending }: Ended): Called {
  const read = parserOf(agent) ?? String;
  return { agent, ending, value: ending.status === "completed" ? read(ending.text) : null };
}

export type CallParts = Pick<Kernel, "tree" | "supervisor" | "lifecycle" | "scripts" | "workspaceOf">;

export class Calls {
  readonly #parts: CallParts;
  readonly #caller: ScriptCaller;
  /** Follow-ups to one agent take turns. */
  readonly #turns = new KeyedMutex();
  /** The latest agent under each label. */
  readonly #labelled = new Map<string, string>();

  constructor(parts: CallParts, caller: ScriptCaller) {
    this.#parts = parts;
    this.#caller = caller;
  }

  /**
   * Binds a call's label to its agent. Call it when the script gets the answer, so that a label means the same agent in
   * a replay.
   */
  answered([, options]: unknown[], path: string | undefined): void {
    const { label }: { label?: unknown } = Object(options);
    if (path && typeof label === "string") this.#labelled.set(label, path);
  }

  /** Returns a function that carries the call out. Its label is looked up now, since by then another agent may have it. */
  prepare(name: string, args: unknown[], key: string): () => Promise<Called> {
    const label: unknown = name === "agent" ? Object(args[1]).resume : args[0];
    const path = typeof label === "string" ? this.#labelled.get(label) : undefined;
    const labelled = (): Agent => {
      if (!path) throw new Error(`No agent with the label ${quote(label)} has ended in this run.`);
      return agentAt(this.#parts.tree.state, path);
    };
    if (name === "agent") return async () => withValue(await this.#agent(args, key, labelled));
    if (name === "workflow") return async () => withValue(await this.#nested(args, key));
    return name === "inspect" ? () => this.#inspect(labelled()) : () => this.#settle(labelled(), args[1]);
  }

  #agent(args: unknown[], key: string, labelled: () => Agent): Promise<Ended> {
    const { spawn, isFollowUp } = readAgentCall(args);
    if (isFollowUp) return this.#followUp(key, labelled(), spawn.message);
    // A workflow may be called `plan`, and start an agent of the type `Plan`.
    const roles = [...this.#parts.tree.config.roles].filter(([, { script }]) => script === undefined);
    return this.#start(key, {
      ...spawn,
      agent_type: findRole(new Map(roles), spawn.agent_type || "default").name,
    });
  }

  /** Tries again while the tree is at `limits.agents` and some agent in it is on its way to an end. */
  async #withRoom(attempt: () => Promise<Ended>): Promise<Ended> {
    const [{ tree, lifecycle }, { signal }] = [this.#parts, this.#caller];
    const { state } = tree;
    const mustWait = (): boolean =>
      state.unfinished.size >= tree.config.settings.limits.agents &&
      state.queue.size + state.counts.running - state.running.script > 0;
    for (;;) {
      try {
        await lifecycle.assertStartable();
        signal?.throwIfAborted();
        return await attempt();
      } catch (error) {
        if (!(error instanceof Refusal && error.code === "limit_reached" && mustWait())) throw error;
        await tree.until(() => !mustWait(), signal);
      }
    }
  }

  #start(key: string, args: Arguments<"spawn">): Promise<Ended> {
    return this.#withRoom(() => this.#parts.scripts.start(this.#caller, key, args));
  }

  /** The agent's task bears the call's key, so that a replay does not give it again. */
  #followUp(key: string, agent: Agent, message: string): Promise<Ended> {
    const [{ tree, supervisor, scripts }, caller] = [this.#parts, this.#caller];
    const attempt = (): Promise<Ended> => {
      if (agent.task.input !== key) {
        const next = nextTask(message, this.#parts.workspaceOf(agent).changes.howToFix());
        const from = (next.continues && caller.continuesAs) || caller.path;
        const events = followUp(tree.state, tree.env(), agent, from, next, caller.path);
        supervisor.recordOrRefuse(events.map((event) => (event.type === "task" ? { ...event, input: key } : event)));
      }
      return scripts.takeUp(caller, agent);
    };
    return this.#turns.run(agent.spec.id, () => this.#withRoom(attempt));
  }

  #nested([wanted, args]: unknown[], key: string): Promise<Ended> {
    const { roles } = this.#parts.tree.config;
    const { scriptPath }: { scriptPath?: unknown } = Object(wanted);
    const tail = typeof scriptPath === "string" && sep + scriptPath.replace(/^(\.*[/\\])+/, "").replaceAll("/", sep);
    const role = tail
      ? [...roles.values()].find(({ source }) => source.endsWith(tail))
      : roles.get(String(wanted).toLowerCase());
    if (role?.script === undefined) throw new Error(`There is no saved workflow ${quote(wanted)}.`);
    return this.#start(key, { agent_type: role.name, message: args === undefined ? "" : JSON.stringify(args) });
  }

  async #inspect(agent: Agent): Promise<Called> {
    const { changes } = this.#parts.workspaceOf(agent);
    // Keeping them brings the list of its files up to date.
    await changes.settle("keep", { caller: this.#caller.path });
    const { path, status, cause, changed, spec } = agent;
    const diff = changed.size ? (await changes.patches()).rest : "";
    return {
      value: {
        path,
        status: isCutShort(agent) ? "cut short" : status,
        cause,
        model: spec.model,
        cost: totalsOf([agent, ...descendants(agent)], this.#parts.tree.clock.now()).usage.cost,
        files: [...changed],
        folder: spec.worktree?.folder,
        diff: diff.length > DIFF_CHARS ? `${diff.slice(0, DIFF_CHARS)}\n[The rest of the diff is cut.]` : diff,
      },
    };
  }

  async #settle(agent: Agent, given: unknown): Promise<Called> {
    const decision = DECISIONS.find((known) => known === given);
    if (!decision) throw new Error(`settle() takes ${DECISIONS.join(", ")}, not ${quote(given)}.`);
    const [{ path: caller, signal }, { changes }] = [this.#caller, this.#parts.workspaceOf(agent)];
    changes.assertMay(caller, decision);
    return { value: await changes.settle(decision, { caller, signal }) };
  }
}
