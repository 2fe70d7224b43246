// One task of one agent, from opening its session to closing it. It is also the child's link to the supervisor.
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { checkBudgets } from "../core/budget.ts";
import type { Letter } from "../core/letters.ts";
import { splitModel } from "../core/spec.ts";
import type { Agent, Task } from "../core/state.ts";
import { errorText, oneLine } from "../core/text.ts";
import { Live } from "./live.ts";
import type { Child, Dialog, Link, Ports, Report } from "./ports.ts";
import type { Supervisor } from "./supervisor.ts";

const WARN_AT_REPEATS = 5;
const PAUSE_AT_REPEATS = 10;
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
  #warned?: Task;
  #repeats = { signature: "", count: 0 };

  /** `previous` is the agent's last run, whose session must be closed first. */
  constructor(agent: Agent, supervisor: Supervisor, ports: Ports, previous: Promise<void> | undefined) {
    this.#agent = agent;
    this.#supervisor = supervisor;
    this.#ports = ports;
    this.done = this.#live(previous);
  }

  get stopped(): boolean {
    return this.#stop.signal.aborted;
  }

  stop(): void {
    this.#stop.abort(STOPPED);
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
    this.report({ type: "call", text: `check: ${oneLine(check, 200)}` });
    const { result, output } = await child.check(check);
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
    else if (this.#repeats.count >= PAUSE_AT_REPEATS) {
      const cause = `It was looping: the same tool call gave the same result ${PAUSE_AT_REPEATS} times running.`;
      supervisor.finish(agent, { status: "paused", reason: "loop", cause });
    } else if (warning && this.#warned !== agent.task) {
      this.#warned = agent.task;
      supervisor.notify(agent.path, warning);
    }
    if (this.stopped) return "stop";
    return agent.inbox.size ? "mail" : "go";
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
    if (report.type === "spent") {
      supervisor.note([{ type: "spent", path: agent.path, spend: report.spend }]);
      this.#ports.bill(agent.path, report);
    } else if (report.type === "tool") {
      const count = report.signature === this.#repeats.signature ? this.#repeats.count + 1 : 1;
      this.#repeats = { signature: report.signature, count };
      if (count === WARN_AT_REPEATS) {
        const warning = `You seem to be in a loop: the same tool call gave the same result ${count} times running. Change your approach or answer now; at ${PAUSE_AT_REPEATS} you are paused.`;
        supervisor.notify(agent.path, warning);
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
