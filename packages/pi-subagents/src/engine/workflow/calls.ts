// What a script's calls do. Each can be made again after a crash, and then takes up the work that it had begun.
import { quote } from "../../base/text.ts";
import { CONTINUE } from "../../core/notices.ts";
import { totalsOf } from "../../core/reports.ts";
import { valueIn } from "../../core/return-values.ts";
import { type Agent, agentAt, descendants, isCutShort, isUnfinished, isWorkflow } from "../../core/state.ts";
import { followUp } from "../../core/tasks.ts";
import { findRole } from "../../policy/roles.ts";
import { assertMayDecide, decideChanges } from "../changes.ts";
import type { Engine } from "../engine.ts";
import { parseAnswer } from "../output-schema.ts";
import { spawnAgent } from "../spawn.ts";
import type { Returned } from "../waits.ts";
import { type AgentCall, readAgentCall } from "./options.ts";

const DIFF_CHARS = 200_000;
const DECISIONS = ["apply", "discard", "branch"] as const;

export interface Called {
  value: unknown;
  /** The agent that was given a task, and how that ended. */
  agent?: Agent;
  ending?: Returned;
}

export class Calls {
  readonly #engine: Engine;
  readonly #workflow: Agent;
  readonly #signal: AbortSignal;
  readonly #log: (text: string) => void;
  /** The latest agent under each label. */
  readonly #labelled = new Map<string, string>();

  constructor(engine: Engine, workflow: Agent, signal: AbortSignal, log: (text: string) => void) {
    this.#engine = engine;
    this.#workflow = workflow;
    this.#signal = signal;
    this.#log = log;
  }

  /** For when the script gets a call's answer, so that a label means the same agent in a replay. */
  answered([, options]: unknown[], path: string | undefined): void {
    const { label }: { label?: unknown } = Object(options);
    if (path && typeof label === "string") this.#labelled.set(label, path);
  }

  make(name: string, args: unknown[], key: string): Promise<Called> {
    if (name === "agent") return this.#agent(readAgentCall(args), key);
    if (name === "workflow") return this.#nested(args, key);
    return name === "inspect" ? this.#inspect(this.#find(args[0])) : this.#settle(this.#find(args[0]), args[1]);
  }

  #find(label: unknown): Agent {
    const path = this.#labelled.get(String(label));
    if (!path) throw new Error(`No agent with the label ${quote(label)} has ended in this run.`);
    return agentAt(this.#engine.state, path);
  }

  /** A stored answer, or the ending of an agent that is at work or is continued now. */
  #takeUp(agent: Agent): Promise<Returned> {
    const { state, store, supervisor } = this.#engine;
    const text = agent.answerFile && !isCutShort(agent) && store.readSaved(agent.answerFile);
    if (text) return Promise.resolve({ status: "completed", text, messages: [] });
    if (agent.status === "closed")
      return Promise.resolve({ status: "closed", text: "", cause: "It was closed.", messages: [] });
    if (!isUnfinished(agent.status))
      supervisor.commit(followUp(state, this.#engine.env(), agent, this.#workflow.path, CONTINUE));
    return supervisor.collect(agent, this.#signal);
  }

  async #start({ spawn, resume }: AgentCall, key: string): Promise<readonly [Agent, Promise<Returned>]> {
    const engine = this.#engine;
    const { path: by, spec } = this.#workflow;
    await engine.assertStartable();
    this.#signal.throwIfAborted();
    const earlier = resume ? this.#find(resume) : engine.state.byKey.get(key);
    if (earlier && resume && earlier.task.input !== key) {
      const events = followUp(engine.state, engine.env(), earlier, by, spawn.message);
      engine.supervisor.commit(events.map((event) => (event.type === "task" ? { ...event, input: key } : event)));
    }
    if (earlier) return [earlier, this.#takeUp(earlier)];
    const role = findRole(engine.config.roles, spawn.agent_type || "default");
    const isApart = spawn.isolation === "worktree" || role.isolation === "worktree";
    const checks = [isApart && spec.check, spawn.check].filter(Boolean);
    const check = checks.length > 1 ? checks.map((command) => `(\n${command}\n)`).join(" && ") : checks.join("");
    return spawnAgent(engine, { by, key, signal: this.#signal }, { ...spawn, check }, (agent, _, note) => {
      if (note) this.#log(note);
      return [agent, engine.supervisor.collect(agent, this.#signal)] as const;
    });
  }

  async #agent(call: AgentCall, key: string): Promise<Called> {
    const [agent, ended] = await this.#start(call, key);
    const ending = await ended;
    if (ending.status !== "completed") return { value: null, agent, ending };
    const read = isWorkflow(agent) ? valueIn : agent.spec.schema ? parseAnswer : String;
    return { value: read(ending.text), agent, ending };
  }

  #nested([wanted, args]: unknown[], key: string): Promise<Called> {
    const { roles } = this.#engine.config;
    const { scriptPath }: { scriptPath?: unknown } = Object(wanted);
    const tail = typeof scriptPath === "string" && scriptPath.replace(/^(\.+[/\\])+/, "");
    const role = tail
      ? [...roles.values()].find(({ source }) => source.endsWith(tail))
      : roles.get(String(wanted).toLowerCase());
    if (role?.script === undefined) throw new Error(role?.refusal ?? `There is no saved workflow ${quote(wanted)}.`);
    return this.#agent(
      { spawn: { agent_type: role.name, message: args === undefined ? "" : JSON.stringify(args) } },
      key,
    );
  }

  async #inspect(agent: Agent): Promise<Called> {
    const { copies, ports } = this.#engine;
    await copies.tidy(agent);
    const { path, status, cause, changed, spec } = agent;
    const diff = spec.worktree && changed.size ? await ports.workspaces.diff(spec.worktree) : "";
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
    const caller = this.#workflow.path;
    assertMayDecide(this.#engine, caller, agent, decision);
    return { value: await decideChanges(this.#engine, agent, decision, { caller, signal: this.#signal }) };
  }
}
