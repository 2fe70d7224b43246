// What a script's calls mean.
import { sep } from "node:path";
import { quote } from "../../base/text.ts";
import { totalsOf } from "../../core/reports.ts";
import { type Agent, agentAt, descendants, isCutShort } from "../../core/state.ts";
import { findRole } from "../../policy/roles.ts";
import { assertMayDecide, decideChanges } from "../changes.ts";
import { patchesOf } from "../past.ts";
import { parserOf } from "../run-agent.ts";
import { type Caller, type Ended, resume, start } from "./agents.ts";
import { readAgentCall } from "./options.ts";

const DIFF_CHARS = 200_000;
const DECISIONS = ["apply", "discard", "branch"] as const;

/** A call that gave an agent a task also has how that ended. */
export type Called = Partial<Ended> & { value: unknown };

function withValue({ agent, ending }: Ended): Called {
  const read = parserOf(agent) ?? String;
  return { agent, ending, value: ending.status === "completed" ? read(ending.text) : null };
}

export class Calls {
  readonly #caller: Caller;
  /** The latest agent under each label. */
  readonly #labelled = new Map<string, string>();

  constructor(caller: Caller) {
    this.#caller = caller;
  }

  /** For when the script gets a call's answer, so that a label means the same agent in a replay. */
  answered([, options]: unknown[], path: string | undefined): void {
    const { label }: { label?: unknown } = Object(options);
    if (path && typeof label === "string") this.#labelled.set(label, path);
  }

  /** Returns what carries the call out. Its label is looked up now, since by then another agent may have it. */
  prepare(name: string, args: unknown[], key: string): () => Promise<Called> {
    const label: unknown = name === "agent" ? Object(args[1]).resume : args[0];
    const path = typeof label === "string" ? this.#labelled.get(label) : undefined;
    const labelled = (): Agent => {
      if (!path) throw new Error(`No agent with the label ${quote(label)} has ended in this run.`);
      return agentAt(this.#caller.engine.state, path);
    };
    if (name === "agent") return async () => withValue(await this.#agent(args, key, labelled));
    if (name === "workflow") return async () => withValue(await this.#nested(args, key));
    return name === "inspect" ? () => this.#inspect(labelled()) : () => this.#settle(labelled(), args[1]);
  }

  #agent(args: unknown[], key: string, labelled: () => Agent): Promise<Ended> {
    const { spawn, isFollowUp } = readAgentCall(args);
    if (isFollowUp) return resume(this.#caller, key, labelled(), spawn.message);
    // A workflow may be called `plan`, and start an agent of the type `Plan`.
    const roles = [...this.#caller.engine.config.roles].filter(([, { script }]) => script === undefined);
    return start(this.#caller, key, {
      ...spawn,
      agent_type: findRole(new Map(roles), spawn.agent_type || "default").name,
    });
  }

  #nested([wanted, args]: unknown[], key: string): Promise<Ended> {
    const { roles } = this.#caller.engine.config;
    const { scriptPath }: { scriptPath?: unknown } = Object(wanted);
    const tail = typeof scriptPath === "string" && sep + scriptPath.replace(/^(\.*[/\\])+/, "").replaceAll("/", sep);
    const role = tail
      ? [...roles.values()].find(({ source }) => source.endsWith(tail))
      : roles.get(String(wanted).toLowerCase());
    if (role?.script === undefined) throw new Error(`There is no saved workflow ${quote(wanted)}.`);
    return start(this.#caller, key, { agent_type: role.name, message: args === undefined ? "" : JSON.stringify(args) });
  }

  async #inspect(agent: Agent): Promise<Called> {
    const { copies, ports } = this.#caller.engine;
    await copies.tidy(agent);
    const { path, status, cause, changed, spec } = agent;
    const diff = changed.size ? (await patchesOf(this.#caller.engine, agent)).rest : "";
    return {
      value: {
        path,
        status: isCutShort(agent) ? "cut short" : status,
        cause,
        model: spec.model,
        cost: totalsOf([agent, ...descendants(agent)], ports.now()).usage.cost,
        files: [...changed],
        folder: spec.worktree?.folder,
        diff: diff.length > DIFF_CHARS ? `${diff.slice(0, DIFF_CHARS)}\n[The rest of the diff is cut.]` : diff,
      },
    };
  }

  async #settle(agent: Agent, given: unknown): Promise<Called> {
    const decision = DECISIONS.find((known) => known === given);
    if (!decision) throw new Error(`settle() takes ${DECISIONS.join(", ")}, not ${quote(given)}.`);
    const {
      engine,
      workflow: { path: caller },
      signal,
    } = this.#caller;
    assertMayDecide(engine, caller, agent, decision);
    return { value: await decideChanges(engine, agent, decision, { caller, signal }) };
  }
}
