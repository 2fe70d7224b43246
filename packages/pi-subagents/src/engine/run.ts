// One task of one agent, from opening its session to closing it. It is also the child's channel to the supervisor.
import type { Execute } from "../api/agents.ts";
import { USER } from "../api/paths.ts";
import { Refusal } from "../api/refusal.ts";
import { errorText, oneLine } from "../base/text.ts";
import { checkBudgets, msLeft, spentBudget } from "../core/budget.ts";
import type { Ending } from "../core/endings.ts";
import type { MailBatch } from "../core/mail-batches.ts";
import { CARRY_ON, looping, nobodyToAsk, rejected, stalled, wrapUp } from "../core/notices.ts";
import { splitModel } from "../core/spec.ts";
import type { Agent } from "../core/state.ts";
import { listenerAbove, withdraw } from "../core/tasks.ts";
import { changesAreGone, stillRunning, wasPutBack } from "../core/worktree-text.ts";
import type { Child, Dialog, Report, Step, SupervisorChannel } from "./channel.ts";
import { runCheck } from "./check.ts";
import { executeAs } from "./commands.ts";
import { fileName } from "./copies.ts";
import type { Engine } from "./engine.ts";
import { openChild } from "./launch.ts";
import { LoopGuard, PAUSE_AT_REPEATS, WARN_AT_REPEATS } from "./loop-guard.ts";
import { MachineShell } from "./machine-shell.ts";
import { fallBack, fallBackOrWait, onRefusal } from "./moves.ts";
import { violation } from "./output-schema.ts";
import { Progress } from "./progress.ts";
import { endSteps, takeStep } from "./shared-folder.ts";
import type { Supervisor, TaskRun } from "./supervisor.ts";
import { STALL_MINUTES, Watchdog } from "./watchdog.ts";

const MAX_REJECTIONS = 2;
const STOPPED = new Refusal("aborted", "You were stopped.");

export class Run implements TaskRun, SupervisorChannel {
  readonly progress = new Progress();
  readonly done: Promise<void>;
  isBusy = false;
  readonly #engine: Engine;
  readonly #agent: Agent;
  readonly #supervisor: Supervisor;
  readonly #stop = new AbortController();
  readonly #loopGuard = new LoopGuard();
  readonly #watchdog: Watchdog;
  readonly #machine?: MachineShell;
  /** The calls whose silence the parent has been told of. */
  readonly #reportedStalls = new Set<string>();
  #wakers: (() => void)[] = [];
  #cancelWake?: () => void;
  /** The model that its session is on. An agent that waits can be moved to another. */
  readonly #model: string;

  constructor(engine: Engine, agent: Agent, previous: Promise<void> | undefined) {
    this.#engine = engine;
    this.#agent = agent;
    this.#model = agent.spec.model;
    this.#supervisor = engine.supervisor;
    this.#watchdog = new Watchdog(engine.ports.after, {
      msLeft: () => msLeft(engine.state, engine.env(), agent),
      isWaiting: () => agent.status !== "running" || this.progress.dialogs > 0 || Boolean(this.progress.machineWait),
      onTimeUp: () => this.#endOverdueCall(),
      onStall: (call) => this.#stalled(call),
    });
    if (agent.spec.machine)
      this.#machine = new MachineShell(engine, agent, true, (text) => (this.progress.machineWait = text));
    this.done = this.#runTask(previous);
  }

  get stopped(): boolean {
    return this.#stop.signal.aborted;
  }

  stop(reason = STOPPED): void {
    this.#stop.abort(reason);
    this.#watchdog.stop();
    this.#engine.inFlight.remove(this);
    this.wake();
  }

  wake(): void {
    for (const wake of this.#wakers.splice(0)) wake();
  }

  #finish(ending: Omit<Ending, "text">): void {
    this.#supervisor.finish([this.#agent], ending);
  }

  /** A step is over and the next has not begun. A hand-over stops the run here. */
  #betweenSteps(): void {
    this.isBusy = false;
    if (this.#supervisor.isLeaving) this.#engine.changes.emit([]);
  }

  #sleep(): Promise<void> {
    return new Promise((resolve) => this.#wakers.push(resolve));
  }

  async #runTask(previous: Promise<void> | undefined): Promise<void> {
    const stopped = new Promise<undefined>((resolve) => (this.#stop.signal.onabort = () => resolve(undefined)));
    const fail = (error: unknown): undefined => {
      // A terminal that closes takes git and other helpers with it. The next Pi meets the error again if it is real.
      if (this.#supervisor.isLeaving) this.#betweenSteps();
      if (!this.stopped) this.#finish({ status: "errored", cause: errorText(error) });
    };
    await previous;
    if (this.stopped) return this.#machine?.close();
    const opening = this.#open().catch(fail);
    const child = await Promise.race([opening, stopped]);
    if (child) {
      this.#work(child).catch(fail);
      await stopped;
      await child.close();
      await endSteps(this.#engine, this.#agent);
    } else {
      // An extension can hold up the opening for ever, and that must not hold up the agent's next task.
      void opening.then((late) => late?.close());
    }
    if (this.#machine) await this.#machine.close();
    this.#engine.store.release(this.#agent.spec.id);
  }

  async #open(): Promise<Child> {
    const { path, spec, task } = this.#agent;
    const reminder = changesAreGone(this.#agent);
    if (reminder) this.#supervisor.notify(path, reminder, { from: path });
    // A session begins with mail.
    if (!this.#agent.inbox.size) this.#supervisor.notify(path, CARRY_ON, { from: path });
    let wasSetUp = false;
    this.isBusy = true;
    await this.#engine.copies.restore(path, this.#stop.signal, (command) => {
      wasSetUp = true;
      this.progress.activity = `setting up: ${oneLine(command ?? "copying ignored files", 200)}`;
      this.#engine.changes.emit([]);
    });
    // The task's minutes start now.
    if (wasSetUp && !this.stopped) this.#supervisor.note([{ type: "task", path, by: task.by }]);
    this.#betweenSteps();
    // A hand-over does not wait for this, since the next Pi gets a placement of its own.
    if (spec.needsSlot) await this.#machine?.open(this.#stop.signal);
    // Nor does the wait for a machine count, unless the task is being taken up again and must keep what it has used.
    if (spec.needsSlot && !task.turns && !task.left && !this.stopped)
      this.#supervisor.note([{ type: "task", path, by: task.by }]);
    return openChild(this.#engine, this.#agent, this, this.#stop.signal, this.#machine?.exec);
  }

  async #work(child: Child): Promise<void> {
    const agent = this.#agent;
    for (let rejections = 0; ;) {
      this.#betweenSteps();
      while (!this.stopped && agent.status !== "running") await this.#sleep();
      if (this.stopped) return;
      const { text, error, isOutage } = await child.run();
      this.#engine.inFlight.remove(this);
      if (this.stopped) return;
      this.isBusy = true;
      await endSteps(this.#engine, agent);
      if (this.stopped) return;
      // What a failed reply had said is not among the complete ones, but belongs in the partial output.
      if (text && text !== this.progress.complete.at(-1)) this.progress.update({ type: "replied", text }, 0);
      if (error && isOutage && fallBack(this.#engine, agent, error)) return;
      if (error) throw new Error(error);
      this.#supervisor.turnEnded(agent);
      if (agent.unread.FINAL_ANSWER) continue;
      if (agent.below) {
        this.#supervisor.waitForChildren(agent);
        continue;
      }
      if (!text) throw new Error("The model gave an empty answer.");
      const restored = await this.#engine.copies.putBack(agent);
      if (restored.length && !this.stopped) this.#supervisor.notify(agent.path, wasPutBack(restored));
      if (restored.length) continue;
      const problem = await this.#verify(child, text);
      const isLast = !problem || rejections >= MAX_REJECTIONS;
      if (isLast && !this.stopped) await this.#engine.copies.saveForResult(agent, !problem);
      const running = isLast ? await this.#engine.copies.findRunning(agent) : [];
      if (running.length) this.progress.warnings.push(stillRunning(running));
      if (this.stopped) return;
      if (!problem) return this.#finish({ status: "completed" });
      if (++rejections > MAX_REJECTIONS) throw new Error(problem);
      this.#supervisor.notify(agent.path, rejected(problem));
    }
  }

  async #verify(child: Child, answer: string): Promise<string | undefined> {
    const { schema, check } = this.#agent.spec;
    const problem = schema && violation(schema, answer);
    if (problem) return `The answer does not meet output_schema: ${problem}`;
    const { result, output } = await child.stopHooks(answer);
    if (result !== "passed") return `A Stop hook refused the answer: ${output}`;
    if (!check) return undefined;
    this.report({ type: "call", id: "check", text: `check: ${oneLine(check, 200)}` });
    const failure = await runCheck(this.#engine, this.#agent, child, check);
    this.report({ type: "returned", id: "check" });
    return failure;
  }

  /** Whether the next request must wait: for a slot, a rate limit, or the bills of those that are in flight. */
  #mustWait(): boolean {
    const { supervisor, inFlight, state, ports } = this.#engine;
    const env = this.#engine.env();
    const until = supervisor.rateLimits.get(this.#provider) ?? 0;
    if (until > env.now) {
      this.progress.retry = { at: until, limited: true };
      this.#cancelWake = ports.after(until - env.now, () => this.wake());
      return true;
    }
    if (this.#agent.status !== "running") return true;
    if (spentBudget(state, env) || !spentBudget(state, env, inFlight.total)) return false;
    this.progress.activity = "waiting: the requests under way may use up the budget";
    inFlight.onRoom(() => this.wake());
    return true;
  }

  async admit(tokens: number): Promise<"go" | "mail" | "stop"> {
    const [agent, supervisor, { inFlight, holds, ports }] = [this.#agent, this.#supervisor, this.#engine];
    inFlight.remove(this);
    this.#betweenSteps();
    while (!this.stopped && this.#mustWait()) {
      await this.#sleep();
      this.#cancelWake?.();
    }
    // A session cannot change its model, so an agent that has been moved gets a new one.
    if (!this.stopped && agent.spec.model !== this.#model) supervisor.putBack(agent, []);
    const held = !this.stopped && holds.holdBack(agent);
    if (held) fallBackOrWait(this.#engine, agent, held);
    if (this.stopped) return "stop";

    const { pause, warning } = checkBudgets(supervisor.state, this.#engine.env(), agent);
    const obstacle = this.#engine.incompatibility ?? this.#engine.store.flush();
    if (pause) this.#finish({ status: "paused", ...pause });
    else if (obstacle) this.#finish({ status: "paused", cause: obstacle });
    else if (this.#loopGuard.repeats >= PAUSE_AT_REPEATS) {
      const cause = `It was looping: the same tool call gave the same result ${PAUSE_AT_REPEATS} times running.`;
      this.#finish({ status: "paused", reason: "loop", cause });
    } else if (warning && !agent.task.wrapUp) {
      supervisor.notify(agent.path, wrapUp(warning.reading), { from: agent.path, reason: warning.reason });
    }
    if (this.stopped) return "stop";
    inFlight.add(this, agent.spec.model, ports.root.model(agent.spec.model), tokens);
    return agent.inbox.size ? "mail" : "go";
  }

  #endOverdueCall(): void {
    const { pause } = checkBudgets(this.#supervisor.state, this.#engine.env(), this.#agent);
    if (!pause) return;
    const cause = `${pause.cause} This was ended while it ran: ${this.progress.activity}`;
    this.#finish({ status: "paused", reason: pause.reason, cause });
  }

  #stalled(call: string | undefined): void {
    const agent = this.#agent;
    const { path } = agent;
    const { state } = this.#supervisor;
    this.progress.stalled = call;
    if (call === undefined) {
      const withdrawn = withdraw(state, agent, "stall");
      if (withdrawn.length) this.#reportedStalls.clear();
      return this.#supervisor.note(withdrawn);
    }
    if (this.#reportedStalls.has(call)) return this.#engine.changes.emit([]);
    this.#reportedStalls.add(call);
    const text = stalled(path, STALL_MINUTES, call);
    const quiet = agent.task.by === USER;
    this.#supervisor.notify(listenerAbove(state, path).path, text, { from: path, topic: "stall", quiet });
  }

  get #provider(): string {
    return splitModel(this.#agent.spec.model)[0];
  }

  fetch(room: number): Promise<MailBatch[]> {
    return Promise.resolve(this.stopped ? [] : this.#supervisor.unreadMail(this.#agent, room));
  }

  shorten(text: string, room: number): Promise<string> {
    return Promise.resolve(this.#supervisor.shorten(text, room));
  }

  record(entry: object): void {
    const mailIds = this.#engine.store.record(this.#agent.spec.id, entry);
    this.#engine.entries.emit(this.#agent, entry);
    this.#supervisor.delivered(this.#agent, mailIds);
  }

  report(report: Report): void {
    const [agent, engine, supervisor] = [this.#agent, this.#engine, this.#supervisor];
    const now = engine.ports.now();
    this.progress.update(report, now);
    if (!this.stopped) this.#watchdog.hear(report);
    this.isBusy ||= report.type === "call" || (report.type === "spent" && report.spend.source === "turn");
    if (report.type === "spent") {
      supervisor.note([{ type: "spent", path: agent.path, spend: report.spend }]);
      engine.ports.root.bill(agent.path, report.provider, report.model, report.spend.usage);
      if (report.spend.source === "turn") {
        engine.inFlight.learn(agent.spec.model, report.spend);
        engine.holds.answered(agent);
      }
      if (report.spend.source !== "tool") engine.inFlight.remove(this);
    } else if (report.type === "refused") {
      if (!this.stopped) onRefusal(engine, agent, report);
    } else if (report.type === "tool") {
      if (this.#loopGuard.count(report, agent.inbox.size > agent.unread.NOTICE) && !this.stopped) {
        supervisor.notify(agent.path, looping(WARN_AT_REPEATS, PAUSE_AT_REPEATS), { from: agent.path });
      }
    } else if (report.type === "retry" && report.limited) {
      const { rateLimits } = supervisor;
      rateLimits.set(this.#provider, Math.max(rateLimits.get(this.#provider) ?? 0, now + report.ms));
    } else if (report.type === "wrote") supervisor.wrote(agent, fileName(engine, agent, report.file));
    else if (report.type === "read") void engine.ports.workspaces.steps.saw(agent.path, report.file);
    else if (report.type === "exited") engine.ports.workspaces.processes.commandEnded(agent.spec.id, report.group);
    else if (report.type === "compacted") supervisor.compacted(agent);
    else if (report.type === "incompatible") engine.declareIncompatible(report.text);
    else if (report.type === "warning") engine.ports.root.warn(`${agent.path}: ${report.text}`);
    engine.changes.emit([]);
  }

  step(step: Step): Promise<string | undefined> {
    this.progress.hasRunCommand ||= !step.isOver && !step.files;
    return takeStep(this.#engine, this.#agent, step);
  }

  readonly execute: Execute = (command, args, signal) =>
    this.stopped
      ? Promise.reject(STOPPED)
      : executeAs(this.#engine, this.#agent.path)(command, args, this.#orStop(signal));

  async ask(dialog: Dialog, signal?: AbortSignal): Promise<string | boolean | undefined> {
    const { path } = this.#agent;
    this.report({ type: "dialog", change: 1, title: dialog.title });
    const reply = await this.#engine.ports.root.ask(path, dialog, this.#orStop(signal));
    this.report({ type: "dialog", change: -1 });
    if (reply !== "nobody") return reply.answer;
    this.#supervisor.notify(path, nobodyToAsk(dialog.title));
    return undefined;
  }

  #orStop(signal: AbortSignal | undefined): AbortSignal {
    return signal ? AbortSignal.any([signal, this.#stop.signal]) : this.#stop.signal;
  }
}
