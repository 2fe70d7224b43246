// One task of one agent, from opening its session to closing it. It is also the child's channel to the supervisor.
import type { Execute } from "../api/agents.ts";
import { USER } from "../api/paths.ts";
import { Refusal } from "../api/refusal.ts";
import { errorText, oneLine } from "../base/text.ts";
import { anySignal, waitAtMost } from "../base/waiting.ts";
import { checkBudgets, msLeft } from "../core/budget.ts";
import type { Ending } from "../core/endings.ts";
import type { MailBatch } from "../core/mail-batches.ts";
import { CARRY_ON, looping, nobodyToAsk, rejected, stalled, wrapUp } from "../core/notices.ts";
import type { Agent } from "../core/state.ts";
import { listenerAbove, withdraw } from "../core/tasks.ts";
import type { Child, Dialog, Exec, Report, Step, SupervisorChannel } from "./channel.ts";
import type { Commands } from "./commands.ts";
import { type Launcher, noShell, runCheck } from "./launcher.ts";
import type { Lifecycle } from "./lifecycle.ts";
import { violation } from "./output-schema.ts";
import { LoopGuard, PAUSE_AT_REPEATS, Progress, STALL_MINUTES, WARN_AT_REPEATS, Watchdog } from "./progress.ts";
import { type Service, workspaceOf } from "./service.ts";
import type { Supervisor, TaskRun } from "./supervisor.ts";
import type { Tree } from "./tree.ts";
import type { OpenWorkspace } from "./workspace.ts";

const MAX_REJECTIONS = 2;
const PROCESS_END_MS = 7000;
const STOPPED = new Refusal("aborted", "You were stopped.");

interface RunParts {
  tree: Tree;
  supervisor: Supervisor;
  launcher: Launcher;
  lifecycle: Lifecycle;
  commands: Commands;
  services: Service[];
}

export class Run implements TaskRun, SupervisorChannel {
  readonly progress = new Progress();
  readonly workspace: OpenWorkspace;
  readonly done: Promise<void>;
  isBusy = false;
  readonly #parts: RunParts;
  readonly #tree: Tree;
  readonly #supervisor: Supervisor;
  readonly #agent: Agent;
  readonly #stop = new AbortController();
  readonly #loopGuard = new LoopGuard();
  readonly #watchdog: Watchdog;
  /** The calls whose silence the parent has been told of. */
  readonly #reportedStalls = new Set<string>();
  /** The model that its session is on. An agent that waits can be moved to another. */
  readonly #model: string;
  #wakers: (() => void)[] = [];
  /** Set while a request is under way. */
  #leaveGates?: () => void;

  constructor(parts: RunParts, agent: Agent, previous: Promise<void> | undefined) {
    const { tree, supervisor, services } = parts;
    this.#parts = parts;
    this.#tree = tree;
    this.#supervisor = supervisor;
    this.#agent = agent;
    this.#model = agent.spec.model;
    this.#watchdog = new Watchdog(tree.clock.after, {
      msLeft: () => msLeft(tree.state, tree.env(), agent),
      isWaiting: () => agent.status !== "running" || this.progress.dialogs > 0 || Boolean(this.progress.workspaceWait),
      onTimeUp: () => this.#endOverdueCall(),
      onStall: (call) => this.#stalled(call),
    });
    this.workspace = workspaceOf(services, agent).open(this.#stop.signal, this.progress);
    this.done = this.#runTask(previous);
  }

  get stopped(): boolean {
    return this.#stop.signal.aborted;
  }

  stop(reason = STOPPED): void {
    this.#stop.abort(reason);
    this.#watchdog.stop();
    this.#endRequest();
    this.wake();
  }

  wake(): void {
    for (const wake of this.#wakers.splice(0)) wake();
  }

  #endRequest(): void {
    this.#leaveGates?.();
    this.#leaveGates = undefined;
  }

  #finish(ending: Omit<Ending, "text">): void {
    this.#supervisor.finish([this.#agent], ending);
  }

  /** A step is over and the next has not begun. A hand-over stops the run here. */
  #betweenSteps(): void {
    this.isBusy = false;
    if (this.#supervisor.isSuspending) this.#tree.updates.emit();
  }

  #sleep(): Promise<void> {
    return new Promise((resolve) => this.#wakers.push(resolve));
  }

  async #runTask(previous: Promise<void> | undefined): Promise<void> {
    const stopped = new Promise<undefined>((resolve) => (this.#stop.signal.onabort = () => resolve(undefined)));
    const fail = (error: unknown): undefined => {
      // A terminal that closes takes git and other helpers with it. The next Pi meets the error again if it is real.
      if (this.#supervisor.isSuspending) this.#betweenSteps();
      if (!this.stopped) this.#finish({ status: "errored", cause: errorText(error) });
    };
    await previous;
    if (this.stopped) return this.workspace.close?.();
    const opening = this.#open().catch(fail);
    const child = await Promise.race([opening, stopped]);
    if (child) {
      this.#work(child).catch(fail);
      await stopped;
      await child.close();
    } else {
      // An extension can keep a session from opening for ever, and the agent's next task must not wait for that. A
      // process is ended at the stop, and counts against its limit until it is gone.
      const closing = opening.then((late) => late?.close());
      if (this.#agent.spec.runner === "process") await waitAtMost(closing, PROCESS_END_MS);
    }
    await this.workspace.close?.();
    this.#tree.store.release(this.#agent.spec.id);
  }

  async #open(): Promise<Child> {
    const { path, inbox } = this.#agent;
    // A session begins with mail.
    if (!inbox.size) this.#supervisor.notify(path, CARRY_ON, { from: path });
    this.isBusy = true;
    await this.workspace.setUp?.();
    this.#betweenSteps();
    await this.workspace.connect?.();
    return this.#parts.launcher.open(this.#agent, this.workspace, this, this.#stop.signal);
  }

  async #work(child: Child): Promise<void> {
    const agent = this.#agent;
    for (let rejections = 0; ;) {
      this.#betweenSteps();
      while (!this.stopped && agent.status !== "running") await this.#sleep();
      if (this.stopped) return;
      const { text, error, isOutage } = await child.run();
      this.#endRequest();
      if (this.stopped) return;
      this.isBusy = true;
      await this.workspace.afterTurn?.();
      if (this.stopped) return;
      // What a failed reply had said is not among the complete ones, but belongs in the partial output.
      if (text && text !== this.progress.complete.at(-1)) this.progress.update({ type: "replied", text }, 0);
      if (error && isOutage) this.report({ type: "outage", text: error });
      if (this.stopped) return;
      if (error) throw new Error(error);
      this.#supervisor.turnEnded(agent);
      if (agent.unread.FINAL_ANSWER) continue;
      if (agent.below) {
        this.#supervisor.waitForChildren(agent);
        continue;
      }
      if (!text) throw new Error("The model gave an empty answer.");
      const news = await this.workspace.review?.();
      if (news && !this.stopped) this.#supervisor.notify(agent.path, news);
      if (news) continue;
      const problem = await this.#verify(child, text);
      const isLast = !problem || ++rejections > MAX_REJECTIONS;
      if (isLast && !this.stopped) await this.workspace.save?.(!problem);
      if (this.stopped) return;
      if (!problem) return this.#finish({ status: "completed" });
      if (isLast) return this.#finish({ status: "errored", ...problem });
      this.#supervisor.notify(agent.path, rejected(problem.cause));
    }
  }

  /** Returns why the answer does not count, if it does not. */
  async #verify(child: Child, answer: string): Promise<{ cause: string; reason?: "check" } | undefined> {
    const { schema, check } = this.#agent.spec;
    const mismatch = schema && violation(schema, answer);
    if (mismatch) return { cause: `The answer does not meet output_schema: ${mismatch}` };
    const objection = await child.review(answer);
    if (objection) return { cause: objection };
    if (!check) return undefined;
    this.report({ type: "call", id: "check", text: `check: ${oneLine(check, 200)}` });
    const failure = await runCheck(child, this.workspace, check);
    this.report({ type: "returned", id: "check" });
    return failure ? { cause: failure, reason: "check" } : undefined;
  }

  async admit(tokens: number): Promise<"go" | "mail" | "stop"> {
    const [agent, supervisor] = [this.#agent, this.#supervisor];
    const { scheduler } = supervisor;
    this.#endRequest();
    this.#betweenSteps();
    while (!this.stopped) {
      const blocked = agent.status === "running" && scheduler.blocked(agent, "request");
      if (blocked === undefined) break;
      const stopWatching = blocked && scheduler.watch(blocked, () => this.wake());
      this.progress.isAtGate = true;
      await this.#sleep();
      this.progress.isAtGate = false;
      if (stopWatching) stopWatching();
    }
    // A session cannot change its model, so an agent that has been moved gets a new one.
    if (!this.stopped && agent.spec.model !== this.#model) supervisor.requeue(agent, []);
    // A gate may requeue the agent as it enters.
    if (!this.stopped) this.#leaveGates = scheduler.enter(agent, "request", tokens);
    if (!this.stopped) this.#enforceLimits();
    if (!this.stopped) return agent.inbox.size ? "mail" : "go";
    this.#endRequest();
    return "stop";
  }

  /** Pauses an agent that must make no more requests, and warns one that is close to a budget. */
  #enforceLimits(): void {
    const [agent, tree] = [this.#agent, this.#tree];
    const { pause, warning } = checkBudgets(tree.state, tree.env(), agent);
    const obstacle = tree.incompatibility ?? tree.store.flush();
    if (pause) this.#finish({ status: "paused", ...pause });
    else if (obstacle) this.#finish({ status: "paused", cause: obstacle });
    else if (this.#loopGuard.repeats >= PAUSE_AT_REPEATS) {
      const cause = `It was looping: the same tool call gave the same result ${PAUSE_AT_REPEATS} times running.`;
      this.#finish({ status: "paused", reason: "loop", cause });
    } else if (warning && !agent.task.wrapUp) {
      this.#supervisor.notify(agent.path, wrapUp(warning.reading), { from: agent.path, reason: warning.reason });
    }
  }

  #endOverdueCall(): void {
    const { pause } = checkBudgets(this.#tree.state, this.#tree.env(), this.#agent);
    if (!pause) return;
    const cause = `${pause.cause} This was ended while it ran: ${this.progress.activity}`;
    this.#finish({ status: "paused", reason: pause.reason, cause });
  }

  #stalled(call: string | undefined): void {
    const agent = this.#agent;
    const { path } = agent;
    const { state } = this.#tree;
    this.progress.stalled = call;
    if (call === undefined) {
      const withdrawn = withdraw(state, agent, "stall");
      if (withdrawn.length) this.#reportedStalls.clear();
      return this.#supervisor.recordFact(withdrawn);
    }
    if (this.#reportedStalls.has(call)) return this.#tree.updates.emit();
    this.#reportedStalls.add(call);
    const text = stalled(path, STALL_MINUTES, call);
    const quiet = agent.task.by === USER;
    this.#supervisor.notify(listenerAbove(state, path).path, text, { from: path, topic: "stall", quiet });
  }

  fetch(room: number): Promise<MailBatch[]> {
    return Promise.resolve(this.stopped ? [] : this.#supervisor.unreadMail(this.#agent, room));
  }

  shorten(text: string, room: number): Promise<string> {
    return Promise.resolve(this.#supervisor.shorten(text, room));
  }

  record(entry: object): void {
    this.#supervisor.recordEntry(this.#agent, entry);
  }

  report(report: Report): void {
    const [agent, tree, supervisor] = [this.#agent, this.#tree, this.#supervisor];
    this.progress.update(report, tree.clock.now());
    if (!this.stopped) this.#watchdog.hear(report);
    this.isBusy ||= report.type === "call" || (report.type === "spent" && report.spend.source === "turn");
    if (report.type === "spent") {
      supervisor.recordFact([{ type: "spent", path: agent.path, spend: report.spend }]);
      tree.root.bill(agent.path, report.provider, report.model, report.spend.usage);
      if (report.spend.source !== "tool") this.#endRequest();
    } else if (report.type === "tool") {
      if (this.#loopGuard.count(report, agent.inbox.size > agent.unread.NOTICE) && !this.stopped) {
        supervisor.notify(agent.path, looping(WARN_AT_REPEATS, PAUSE_AT_REPEATS), { from: agent.path });
      }
    } else if (report.type === "wrote") supervisor.wrote(agent, tree.fileName(agent, report.file));
    else if (report.type === "compacted") supervisor.compacted(agent);
    else if (report.type === "incompatible") this.#parts.lifecycle.declareIncompatible(report.text);
    else if (report.type === "warning") tree.root.warn(`${agent.path}: ${report.text}`);
    // The agent may be in another run by now, which a late word from its provider must not stop.
    const isOutdated = this.stopped && report.type === "refused";
    if (!isOutdated) for (const service of this.#parts.services) service.onReport?.(agent, report);
    tree.updates.emit();
  }

  async step(step: Step): Promise<string | undefined> {
    return this.workspace.step?.(step);
  }

  readonly exec: Exec = (...call) => (this.workspace.exec ?? noShell)(...call);

  readonly execute: Execute = (command, args, signal) =>
    this.stopped
      ? Promise.reject(STOPPED)
      : this.#parts.commands.as(this.#agent.path)(command, args, anySignal(signal, this.#stop.signal));

  async ask(dialog: Dialog, signal?: AbortSignal): Promise<string | boolean | undefined> {
    const { path } = this.#agent;
    this.report({ type: "dialog", change: 1, title: dialog.title });
    const reply = await this.#tree.root.ask(path, dialog, anySignal(signal, this.#stop.signal));
    this.report({ type: "dialog", change: -1 });
    if (reply !== "nobody") return reply.answer;
    this.#supervisor.notify(path, nobodyToAsk(dialog.title));
    return undefined;
  }
}
