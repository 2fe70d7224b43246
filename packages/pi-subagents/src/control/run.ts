// One task of one agent, from opening its session to closing it. It is also the child's link to the supervisor.
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { checkBudgets, msLeft } from "../core/budget.ts";
import type { Letter } from "../core/letters.ts";
import { USER } from "../core/paths.ts";
import { splitModel } from "../core/spec.ts";
import type { Agent } from "../core/state.ts";
import { listenerAbove, withdraw } from "../core/tasks.ts";
import { errorText, oneLine } from "../core/text.ts";
import { Live } from "./live.ts";
import { LoopGuard, PAUSE_AT_REPEATS, WARN_AT_REPEATS } from "./loop-guard.ts";
import type { Child, Dialog, Link, Ports, Report } from "./ports.ts";
import type { Supervisor } from "./supervisor.ts";
import { STALL_MINUTES, Watchdog } from "./watchdog.ts";

const MAX_REJECTIONS = 2;
const STOPPED = new Error("The agent was stopped.");

export class Run implements Link {
  readonly live = new Live();
  /** Settles when the session is closed and the worktree saved. */
  readonly done: Promise<void>;
  readonly #agent: Agent;
  readonly #supervisor: Supervisor;
  readonly #ports: Ports;
  readonly #stop = new AbortController();
  #wakers: (() => void)[] = [];
  readonly #loopGuard = new LoopGuard();
  readonly #watchdog: Watchdog;
  /** The calls whose silence the parent has been told of. */
  readonly #reportedStalls = new Set<string>();

  /** `previous` is the agent's last run, whose session must be closed first. */
  constructor(agent: Agent, supervisor: Supervisor, ports: Ports, previous: Promise<void> | undefined) {
    this.#agent = agent;
    this.#supervisor = supervisor;
    this.#ports = ports;
    this.#watchdog = new Watchdog((ms, run) => ports.after(ms, run), {
      msLeft: () => msLeft(supervisor.state, ports.env(), agent),
      isWaiting: () => agent.status !== "running" || this.live.dialogs > 0,
      onTimeUp: () => this.#endOverdueCall(),
      onStall: (call) => this.#stalled(call),
    });
    this.done = this.#live(previous);
  }

  get stopped(): boolean {
    return this.#stop.signal.aborted;
  }

  stop(): void {
    this.#stop.abort(STOPPED);
    this.#watchdog.stop();
    this.wake();
  }

  wake(): void {
    for (const wake of this.#wakers.splice(0)) wake();
  }

  #sleep(): Promise<void> {
    return new Promise((resolve) => this.#wakers.push(resolve));
  }

  async #live(previous: Promise<void> | undefined): Promise<void> {
    const stopped = new Promise<undefined>((resolve) => (this.#stop.signal.onabort = () => resolve(undefined)));
    const fail = (error: unknown): undefined => {
      if (!this.stopped) this.#supervisor.finish(this.#agent, { status: "errored", cause: errorText(error) });
    };
    await previous;
    if (this.stopped) return;
    const opening = this.#ports.open(this.#agent, this, this.#stop.signal).catch(fail);
    const child = await Promise.race([opening, stopped]);
    if (child) {
      this.#work(child).catch(fail);
      await stopped;
      await child.close();
    } else {
      // An extension can hold up the opening for ever, and that must not hold up the agent's next task.
      void opening.then((late) => late?.close());
    }
    this.#ports.release(this.#agent);
    if (this.#agent.status !== "completed") await this.#supervisor.saveChanges(this.#agent);
  }

  async #work(child: Child): Promise<void> {
    const agent = this.#agent;
    for (let rejections = 0; ;) {
      while (!this.stopped && agent.status !== "running") await this.#sleep();
      if (this.stopped) return;
      const { text, error } = await child.run();
      if (this.stopped) return;
      if (text) this.live.said = text;
      if (error) throw new Error(error);
      this.#supervisor.turnEnded(agent);
      if (agent.unread.FINAL_ANSWER) continue;
      if (agent.below) {
        this.#supervisor.park(agent);
        continue;
      }
      if (!text) throw new Error("The model gave an empty answer.");
      const problem = await this.#verify(child, text);
      if (!problem && !this.stopped) await this.#supervisor.saveChanges(agent);
      if (this.stopped) return;
      if (!problem) return this.#supervisor.finish(agent, { status: "completed" });
      if (++rejections > MAX_REJECTIONS) throw new Error(problem);
      this.#supervisor.notify(agent.path, `${problem}\nFix that, then give your whole answer again.`);
    }
  }

  async #verify(child: Child, answer: string): Promise<string | undefined> {
    const { schema, check } = this.#agent.spec;
    const violation = schema && this.#ports.violation(schema, answer);
    if (violation) return `The answer does not meet output_schema: ${violation}`;
    if (!check) return undefined;
    this.report({ type: "call", id: "check", text: `check: ${oneLine(check, 200)}` });
    const { result, output } = await child.check(check);
    this.report({ type: "returned", id: "check" });
    if (result === "blocked") throw new Error(`Its check (${check}) was not allowed to run: ${output}`);
    return result === "failed" ? `The check (${check}) failed:\n${output}` : undefined;
  }

  async admit(): Promise<"go" | "mail" | "stop"> {
    const agent = this.#agent;
    const supervisor = this.#supervisor;
    while (!this.stopped) {
      const until = supervisor.holds.get(this.#provider) ?? 0;
      const held = until - this.#ports.env().now;
      if (held <= 0 && agent.status === "running") break;
      if (held > 0) this.live.retry = { at: until, limited: true };
      const cancel = held > 0 ? this.#ports.after(held, () => this.wake()) : undefined;
      await this.#sleep();
      cancel?.();
    }
    if (this.stopped) return "stop";

    const { pause, warning } = checkBudgets(supervisor.state, this.#ports.env(), agent);
    const unwritable = supervisor.ledger.flush();
    if (pause) supervisor.finish(agent, { status: "paused", ...pause });
    else if (unwritable) supervisor.finish(agent, { status: "paused", cause: unwritable });
    else if (this.#loopGuard.repeats >= PAUSE_AT_REPEATS) {
      const cause = `It was looping: the same tool call gave the same result ${PAUSE_AT_REPEATS} times running.`;
      supervisor.finish(agent, { status: "paused", reason: "loop", cause });
    } else if (warning && !agent.task.wrapUp) {
      supervisor.notify(agent.path, warning.text, { from: agent.path, reason: warning.reason });
    }
    if (this.stopped) return "stop";
    return agent.inbox.size ? "mail" : "go";
  }

  #endOverdueCall(): void {
    const { pause } = checkBudgets(this.#supervisor.state, this.#ports.env(), this.#agent);
    if (!pause) return;
    const cause = `${pause.cause} This was ended while it ran: ${this.live.activity}`;
    this.#supervisor.finish(this.#agent, { status: "paused", reason: pause.reason, cause });
  }

  #stalled(call: string | undefined): void {
    const agent = this.#agent;
    const { path } = agent;
    const { state } = this.#supervisor;
    this.live.stalled = call;
    if (call === undefined) {
      const withdrawn = withdraw(state, agent, "stall");
      if (withdrawn.length) this.#reportedStalls.clear();
      return this.#supervisor.note(withdrawn);
    }
    if (this.#reportedStalls.has(call)) return this.#supervisor.stirred();
    this.#reportedStalls.add(call);
    const text = `${path} has stalled: no output for ${STALL_MINUTES} minutes from ${call}\nIt is still running. Wait if that is to be expected, or stop it with interrupt_agent.`;
    const quiet = agent.task.by === USER;
    this.#supervisor.notify(listenerAbove(state, path).path, text, { from: path, topic: "stall", quiet });
  }

  get #provider(): string {
    return splitModel(this.#agent.spec.model)[0];
  }

  fetch(room: number): Promise<Letter[]> {
    return Promise.resolve(this.stopped ? [] : this.#supervisor.letters(this.#agent, room));
  }

  record(entry: SessionEntry): void {
    this.#supervisor.delivered(this.#agent, this.#ports.record(this.#agent, entry));
    if (entry.type === "message" && entry.message.role === "assistant") this.live.streaming = "";
  }

  report(report: Report): void {
    const agent = this.#agent;
    const supervisor = this.#supervisor;
    const { now } = this.#ports.env();
    this.live.update(report, now);
    if (!this.stopped) this.#watchdog.hear(report);
    if (report.type === "spent") {
      supervisor.note([{ type: "spent", path: agent.path, spend: report.spend }]);
      this.#ports.bill(agent.path, report);
    } else if (report.type === "tool") {
      if (this.#loopGuard.count(report, agent.inbox.size > agent.unread.NOTICE) && !this.stopped) {
        const warning = `You seem to be in a loop: the same tool call gave the same result ${WARN_AT_REPEATS} times running. Change your approach or answer now; at ${PAUSE_AT_REPEATS} you are paused.`;
        supervisor.notify(agent.path, warning, { from: agent.path });
      }
    } else if (report.type === "retry" && report.limited) {
      supervisor.holds.set(this.#provider, Math.max(supervisor.holds.get(this.#provider) ?? 0, now + report.ms));
    } else if (report.type === "wrote") supervisor.wrote(agent, report.file);
    else if (report.type === "compacted") supervisor.compacted(agent);
    else if (report.type === "warning") this.#ports.warn(`${agent.path}: ${report.text}`);
    supervisor.stirred();
  }

  async call(tool: string, args: unknown, signal?: AbortSignal): Promise<unknown> {
    if (this.stopped) throw new Error("You were stopped.");
    return this.#ports.call(this.#agent.path, tool, args, this.#orStop(signal));
  }

  async ask(dialog: Dialog, signal?: AbortSignal): Promise<string | boolean | undefined> {
    const { path } = this.#agent;
    this.live.dialogs++;
    this.#supervisor.stirred();
    const reply = await this.#ports.ask(path, dialog, this.#orStop(signal));
    this.live.dialogs--;
    this.#supervisor.stirred();
    if (reply !== "nobody") return reply.answer;
    const title = oneLine(dialog.title, 200);
    this.#supervisor.notify(path, `Refused because nobody could be asked (Pi is running with no UI): ${title}`);
    return undefined;
  }

  #orStop(signal: AbortSignal | undefined): AbortSignal {
    return signal ? AbortSignal.any([signal, this.#stop.signal]) : this.#stop.signal;
  }
}
