// One task of a workflow: its script runs, and its calls start agents below it.
import { setImmediate as nextLoop } from "node:timers/promises";
import pLimit from "p-limit";
import { nameOf, USER } from "../../api/paths.ts";
import { lazy } from "../../base/lazy.ts";
import { errorText, oneLine } from "../../base/text.ts";
import { answerOf, fitAnswer, valueIn } from "../../core/answers.ts";
import { checkBudgets } from "../../core/budget.ts";
import type { Ending } from "../../core/endings.ts";
import { type Agent, isCutShort, isWorkflow, runsOwnCheck } from "../../core/state.ts";
import type { Kernel } from "../../kernel/kernel.ts";
import { violation } from "../../kernel/output-schema.ts";
import { Progress } from "../../kernel/progress.ts";
import { keyFor } from "../../kernel/scripts.ts";
import type { TaskRun } from "../../kernel/supervisor.ts";
import type { OpenWorkspace } from "../../kernel/workspace.ts";
import { type Called, type CallParts, Calls } from "./calls.ts";
import { type Notebook, openNotebook, Replay, type ScriptStep } from "./notebook.ts";
import type { ScriptHost } from "./sandbox.ts";

const LINES_IN_PARTIAL_OUTPUT = 10;

const loadSandbox = lazy(() => import("./sandbox.ts"));

type How = Omit<Ending, "text">;
type Outcome = Omit<ScriptStep, "key" | "spent">;

type Parts = CallParts & Pick<Kernel, "authority" | "launcher">;

export class WorkflowRun implements TaskRun {
  readonly progress = new Progress();
  readonly done: Promise<void>;
  readonly workspace: OpenWorkspace;
  readonly #parts: Parts;
  /** Few calls are under way at once, so that a large fan-out leaves room under `limits.agents` for others. */
  readonly #limit = pLimit(1);
  readonly #workflow: Agent;
  readonly #stop = new AbortController();
  /** The calls that are being carried out. */
  readonly #underWay = new Set<Promise<void>>();
  readonly #lines: string[] = [];
  #notebook?: Notebook;
  #ownSteps = 0;
  /** How many of the calls under way have had their turn. */
  #calls = 0;
  #phase = "";
  #counts = { asked: 0, ended: 0 };
  /** Once this is set no call begins, and the workflow pauses when those under way have ended. */
  #pause?: How;
  /** The budget for which one of its agents answered early. */
  #cutShort?: Pick<How, "reason" | "cause">;

  constructor(parts: Parts, workflow: Agent, previous: Promise<void> | undefined) {
    this.#parts = parts;
    this.#workflow = workflow;
    this.workspace = parts.workspaceOf(workflow).open(this.#stop.signal, this.progress);
    this.done = this.#runTask(previous);
  }

  get stopped(): boolean {
    return this.#stop.signal.aborted;
  }

  /** While a workflow only waits for the results of agents, it can be stopped and replayed at no cost. */
  get isBusy(): boolean {
    return this.#ownSteps > 0;
  }

  get hasNextStep(): boolean {
    return this.isBusy || this.#calls > this.#parts.supervisor.waits.collecting(this.#workflow);
  }

  stop(reason?: Error): void {
    this.#stop.abort(reason);
  }

  /** Runs work of the workflow's own, such as a set-up, an apply or a check. */
  async #ownStep<Result>(step: () => Promise<Result>): Promise<Result> {
    this.#ownSteps++;
    try {
      return await step();
    } finally {
      // Later, so that what came of the step is stored first.
      void nextLoop().then(() => {
        this.#ownSteps--;
        this.#parts.tree.updates.emit();
      });
    }
  }

  /** A workflow never waits for a slot, so there is nothing to wake. */
  wake(): void {}

  #finish(how: How): void {
    if (this.stopped) return;
    if (how.status === "errored" || (how.status === "completed" && how.reason)) this.#notebook?.forgetProvisional();
    if (how.cause) this.#notebook?.log(how.cause);
    const [{ supervisor, tree }, { path, task }] = [this.#parts, this.#workflow];
    const text = how.status === "completed" ? this.progress.complete.join("") : `It is ${how.status}. ${how.cause}`;
    supervisor.finish([this.#workflow], how);
    // No reply of root's will tell the user, who asked for it.
    if (task.by === USER && tree.root.hasUser()) tree.root.tellUser(path, fitAnswer(text));
  }

  async #runTask(previous: Promise<void> | undefined): Promise<void> {
    await previous;
    try {
      if (!this.stopped) await this.#work();
    } catch (error) {
      this.#finish({ status: "errored", cause: errorText(error) });
    }
    await Promise.all(this.#underWay);
    await this.workspace.close?.();
    this.#parts.tree.store.release(this.#workflow.spec.id);
  }

  #openNotebook(): Notebook {
    const [{ tree, supervisor }, workflow] = [this.#parts, this.#workflow];
    const history = tree.store.read(workflow, true).entries;
    const notebook = openNotebook(history, workflow.task.round, (entry) => supervisor.recordEntry(workflow, entry));
    for (const batch of supervisor.unreadMail(workflow, Infinity)) notebook.mail(batch);
    return notebook;
  }

  async #work(): Promise<void> {
    const [parts, workflow, { signal }] = [this.#parts, this.#workflow, this.#stop];
    const { spec, task } = workflow;
    const isUsers = [...workflow.inbox.values()].some(({ from }) => from === USER);
    const notebook = (this.#notebook = this.#openNotebook());
    const { script: source, source: file } = parts.authority.roleOf(workflow);
    if (source === undefined) throw new Error(`${spec.role} is no longer a workflow that may run.`);
    await this.#ownStep(async () => this.workspace.setUp?.());
    const args = task.input?.trim() ? valueIn(task.input.trim()) : undefined;
    const script = { source, file, args, total: spec.budget.tokens ?? null };
    const { runScript } = await loadSandbox();
    const answer = answerOf(await runScript(script, this.#host(notebook, isUsers), signal));
    // An agent that the script did not await is not cut off in the middle of its work.
    await Promise.all(this.#underWay);
    signal.throwIfAborted();
    await this.#ownStep(() => this.#complete(notebook, answer));
  }

  async #complete(notebook: Notebook, answer: string): Promise<void> {
    const [parts, workflow, { signal }] = [this.#parts, this.#workflow, this.#stop];
    const { spec } = workflow;
    this.progress.complete = [answer];
    const problem = spec.schema && violation(spec.schema, JSON.stringify(valueIn(answer)));
    if (problem) throw new Error(`Its return value does not meet output_schema: ${problem}`);
    const failure =
      spec.check && runsOwnCheck(workflow) && (await parts.launcher.checkAlone(workflow, spec.check, signal));
    if (failure) return this.#finish({ status: "errored", reason: "check", cause: failure });
    await this.workspace.save?.(true);
    signal.throwIfAborted();
    notebook.answer(answer);
    this.#finish({ status: "completed", ...this.#cutShort });
  }

  #show(): void {
    const { asked, ended } = this.#counts;
    const tally = `${ended} of ${asked} agents ended`;
    this.progress.activity = [this.#phase, tally, this.#lines.at(-1)].filter(Boolean).join(" · ");
    this.progress.complete = [[`${tally}.`, ...this.#lines].join("\n")];
    this.#parts.tree.updates.emit();
  }

  #log(text: string, isPhase = false): void {
    if (this.stopped || (isPhase && text === this.#phase)) return;
    if (isPhase) this.#phase = text;
    else if (this.#lines.push(oneLine(text, 300)) > LINES_IN_PARTIAL_OUTPUT) this.#lines.shift();
    this.#notebook?.log(isPhase ? `Phase: ${text}` : text);
    this.#show();
  }

  #host(notebook: Notebook, isUsers: boolean): ScriptHost {
    const { path, task } = this.#workflow;
    const replay = new Replay(notebook);
    const calls = new Calls(this.#parts, {
      path,
      signal: this.#stop.signal,
      continuesAs: isUsers ? USER : undefined,
      onNote: (text) => this.#log(text),
    });
    // A budget that is renewed counts from nothing again, and the script sees the spend of the whole run.
    const spentBefore = Math.max(0, (notebook.steps.at(-1)?.spent ?? 0) - task.charged.tokens);
    const made = new Map<number, { name: string; args: unknown[] }>();
    const seen = new Map<string, number>();
    return {
      log: (text, isPhase) => this.#log(text, isPhase),
      call: (id, name, args) => {
        // Equal calls are told apart by their number, and runs by their round.
        const alike = keyFor([path, task.round, name, args]);
        const key = `${alike}-${seen.set(alike, (seen.get(alike) ?? 0) + 1).get(alike)}`;
        const { phase }: { phase?: unknown } = Object(name === "agent" && args[1]);
        if (typeof phase === "string") this.#phase = phase;
        made.set(id, { name, args });
        this.#counts.asked += Number(name === "agent");
        this.#show();
        if (replay.recall(id, key)) return;
        const make = calls.prepare(name, args, key);
        this.#carryOut(name === "settle" ? () => this.#ownStep(make) : make, (step) => {
          // What it has seen of an agent may no longer be so when a failed run goes on.
          const isProvisional = step.isProvisional || name === "inspect";
          replay.add(id, { ...step, key, isProvisional, spent: spentBefore + task.charged.tokens });
        });
      },
      next: async () => {
        const [id, step] = await replay.next();
        const { name, args = [] } = made.get(id) ?? {};
        made.delete(id);
        this.#cutShort ??= step.cutShort;
        if (name === "agent") calls.answered(args, step.path);
        this.#counts.ended += Number(name === "agent");
        this.#show();
        return [id, step];
      },
    };
  }

  #carryOut(make: () => Promise<Called>, answer: (step: Outcome) => void): void {
    const { agents, concurrency } = this.#parts.tree.config.settings.limits;
    this.#limit.concurrency = Math.ceil(Math.min(agents / 2, concurrency * 2)) || 1;
    const job = async (): Promise<void> => {
      if (this.stopped || this.#pause) return;
      this.#calls++;
      const step = await this.#stepFrom(make);
      this.#calls--;
      if (step && !this.stopped) answer(step);
    };
    const work = this.#limit(job).then(() => {
      this.#underWay.delete(work);
      if (this.#pause && !this.#underWay.size) this.#finish(this.#pause);
    });
    this.#underWay.add(work);
  }

  /**
   * Makes a call. Undefined for one that was stopped by what stops the whole workflow. It is made again at the resume.
   */
  async #stepFrom(make: () => Promise<Called>): Promise<Outcome | undefined> {
    const parts = this.#parts;
    const tryToPause = (how: Pick<How, "reason" | "cause"> | undefined): boolean => {
      const pause = checkBudgets(parts.tree.state, parts.tree.env(), this.#workflow).pause ?? how;
      if (pause) this.#pause ??= { status: "paused", ...pause };
      return Boolean(pause);
    };
    try {
      const { value, agent, ending } = await make();
      if (!agent || !ending) return { outcome: { ok: true, value } };
      const { status, cause } = ending;
      const isOwnFault = agent.reason === "task-budget" || agent.reason === "loop";
      if (status === "paused" && tryToPause(isOwnFault ? undefined : { reason: agent.reason, cause })) return undefined;
      const isProvisional = status !== "completed" || isCutShort(agent);
      if (isProvisional)
        this.#log(`${nameOf(agent.path)} is ${status === "completed" ? "cut short" : status}. ${cause ?? agent.cause}`);
      const cutShort = isCutShort(agent) ? { reason: agent.reason, cause: agent.cause } : undefined;
      if (status !== "completed" && isWorkflow(agent))
        return { outcome: { ok: false, message: cause ?? status }, isProvisional };
      return { outcome: { ok: true, value }, path: agent.path, isProvisional, cutShort };
    } catch (error) {
      return tryToPause(undefined)
        ? undefined
        : { outcome: { ok: false, message: errorText(error) }, isProvisional: true };
    }
  }
}
