// Takes one command at a time: decide, write to the journal, apply, then act. Every method that changes the tree is
// synchronous up to `#settle`, which is what keeps commands from interleaving.
import { upToDate } from "../core/advice.ts";
import { isBareValue } from "../core/answers.ts";
import { end, type Ending, lastWords, lateTask, passOn } from "../core/endings.ts";
import type { Event, Mail, Status } from "../core/events.ts";
import { compose, type Letter } from "../core/letters.ts";
import { parentOf, ROOT, USER } from "../core/paths.ts";
import { type Agent, descendants, hasAlert, isAgent, isUnfinished, type Member, type State } from "../core/state.ts";
import { beginTask, message, messageToUser, nextToRun, notice, rosterNotice } from "../core/tasks.ts";
import { errorText, fitAnswer, isLongAnswer } from "../core/text.ts";
import { wrote } from "../core/writes.ts";
import { Ledger } from "./ledger.ts";
import type { Live } from "./live.ts";
import type { Ports } from "./ports.ts";
import { type Question, Questions } from "./questions.ts";
import { Run } from "./run.ts";
import { type WaitResult, Waits } from "./waits.ts";

/** An ending that a tool call hands to the parent. */
export interface Returned {
  status: Status;
  text: string;
  cause?: string;
  /** What the agent had sent the parent that the parent had not read. */
  messages: string[];
  /** A notice that says the same. The parent gets it unless a tool result that names it is stored. */
  mailId?: string;
}

export class Supervisor {
  readonly state: State;
  readonly ledger: Ledger;
  /** By provider: until when its rate limit holds children back. */
  readonly holds = new Map<string, number>();
  readonly #ports: Ports;
  readonly #questions: Questions;
  readonly #waits: Waits;
  readonly #runs = new Map<Agent, Run>();
  readonly #lastWriters = new Map<string, Member>();
  readonly #parked = new Set<Agent>();
  /** How many waits each member is in. */
  readonly #blocked = new Map<Member, number>();
  readonly #collectors = new Map<Agent, ((result: Returned) => void)[]>();
  readonly #listeners = new Set<(events: Event[]) => void>();
  /** Mail that may wake root and has not yet done so. */
  readonly #rousing = new Set<string>();
  #halted = false;

  constructor(state: State, ports: Ports) {
    this.state = state;
    this.#ports = ports;
    this.ledger = new Ledger(state, ports);
    this.#questions = new Questions(state);
    this.#waits = new Waits(state, this.#questions, {
      isCollecting: ({ path }) => [...this.#collectors.keys()].some((agent) => parentOf(agent.path) === path),
      hasUser: () => ports.hasUser(),
      isRootHushed: () => ports.isRootHushed(),
    });
  }

  /** The listener gets no events when only something live has changed. */
  subscribe(listener: (events: Event[]) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  stirred(events: Event[] = []): void {
    for (const listener of this.#listeners) listener(events);
  }

  live(agent: Agent): Live | undefined {
    const run = this.#runs.get(agent);
    if (!run || run.stopped) return undefined;
    run.live.question = agent.status === "waiting" ? this.#waits.questionForUser(agent) : undefined;
    return run.live;
  }

  /** Resolves when the agent's stopped session is closed, so that it writes no more. */
  async quiet(agent: Agent): Promise<void> {
    const run = this.#runs.get(agent);
    if (run?.stopped) await run.done;
  }

  /** Carries out a decision that gives new work. */
  commit(events: Event[]): void {
    if (this.#halted) throw new Error("This session is closing.");
    this.ledger.commit(events);
    for (const event of events) {
      if (event.type === "mail" && event.mail.kind !== "NOTICE") this.#questions.answered(event.path, event.mail.from);
    }
    this.#settle();
  }

  /** Records facts. */
  note(events: Event[]): void {
    this.ledger.note(events);
    this.#settle();
  }

  notify(path: string, text: string, more?: Partial<Mail>): void {
    this.note([notice(this.#ports.env(), path, text, more)]);
  }

  /** Returns the path of whoever gets the message. */
  send(from: string, target: Member, text: string): string {
    const event = message(this.state, this.#ports.env(), from, target, text);
    this.commit([event]);
    if (from !== USER) this.#questions.sent(from, event.path, event.mail.id, text);
    return event.path;
  }

  sendToUser(from: string, text: string): void {
    const event = messageToUser(this.#ports.env(), from, text);
    this.commit([event]);
    this.#questions.sent(from, USER, event.mail.id, text);
    this.#ports.tellUser(from, text);
  }

  letters(member: Member, room: number): Letter[] {
    const inbox = [...member.inbox.values()].map((mail) => upToDate(this.state, member, mail));
    return compose(member, room, (mail) => this.#save(mail.id, mail.text) ?? "the sender's transcript", inbox);
  }

  delivered(member: Member, ids: string[]): void {
    const unread = ids.filter((id) => member.inbox.has(id));
    if (unread.length) this.note([{ type: "read", path: member.path, ids: unread }]);
  }

  /** Whether root has unread mail that should wake it. */
  get rootIsDue(): boolean {
    return this.#rousing.size > 0;
  }

  /** Each piece of mail wakes root once at most. */
  rootWasWoken(): void {
    this.#rousing.clear();
  }

  turnEnded(member: Member): void {
    this.#questions.turnEnded(member);
    this.#waits.review();
    this.#settle();
  }

  compacted(member: Member): void {
    const events: Event[] = isAgent(member) ? [{ type: "compacted", path: member.path }] : [];
    this.note(member.children.length ? [...events, rosterNotice(this.#ports.env(), member)] : events);
  }

  wrote(member: Member, file: string): void {
    // A run of writes by one member is told once.
    if (this.#lastWriters.get(file) === member && (!isAgent(member) || member.changed.has(file))) return;
    this.#lastWriters.set(file, member);
    this.note(wrote(this.state, this.#ports.env(), member, file));
  }

  async saveChanges(agent: Agent): Promise<void> {
    if (!agent.spec.worktree) return;
    try {
      this.note([{ type: "changed", path: agent.path, files: await this.#ports.saveChanges(agent), all: true }]);
    } catch (error) {
      this.#ports.warn(`The changes of ${agent.path} are only in ${agent.spec.worktree.folder}: ${errorText(error)}`);
    }
  }

  async wait(
    caller: Member,
    options: { targets?: string[]; all: boolean; timeoutMs: number; signal?: AbortSignal },
  ): Promise<WaitResult> {
    const { promise, resolve } = Promise.withResolvers<WaitResult>();
    const plan = this.#waits.plan(caller, options.targets, options.all);
    if (!this.#waits.hasResults(plan)) for (const question of plan.questions) this.#rouse(question);
    // Planned again, since a descendant that was woken replies with its result.
    const wait = { ...this.#waits.plan(caller, options.targets, options.all), end: resolve };
    const abort = (): void => this.#waits.end(wait, "The wait was aborted. The agents keep working.");
    this.#waits.add(wait);
    if (options.signal?.aborted) abort();
    this.#waits.review();
    if (!this.#waits.isOpen(wait)) {
      this.#settle();
      return promise;
    }
    const cancel = this.#ports.after(options.timeoutMs, () => this.#waits.timeOut(wait));
    return this.#block(caller, promise, options.signal, abort).finally(cancel);
  }

  endWaits(path: string, why: string): void {
    this.#waits.endAll(path, why);
  }

  /** Waits for the end of the agent's task, and takes its result instead of the mail. An abort stops the agent. */
  collect(agent: Agent, signal: AbortSignal | undefined): Promise<Returned> {
    const { promise, resolve } = Promise.withResolvers<Returned>();
    this.#collectors.set(agent, [...(this.#collectors.get(agent) ?? []), resolve]);
    const parent = this.state.agents.get(parentOf(agent.path)) ?? this.state.root;
    // The abort may come from inside another command, such as the one that stops the parent.
    const abort = (): void =>
      queueMicrotask(() => {
        if (this.#collectors.has(agent) && !this.#halted) this.stop([agent], parent.path, "interrupted");
      });
    if (signal?.aborted) abort();
    return this.#block(parent, promise, signal, abort);
  }

  /** A waiting agent gives up its slot, so that its own children can run. */
  async #block<T>(member: Member, promise: Promise<T>, signal: AbortSignal | undefined, abort: () => void): Promise<T> {
    signal?.addEventListener("abort", abort);
    this.#blocked.set(member, (this.#blocked.get(member) ?? 0) + 1);
    if (isAgent(member) && isUnfinished(member.status)) this.#setStatus(member, "waiting");
    this.reconsider();
    const result = await promise;
    signal?.removeEventListener("abort", abort);
    const left = (this.#blocked.get(member) ?? 1) - 1;
    if (left) this.#blocked.set(member, left);
    else this.#blocked.delete(member);
    if (!left && isAgent(member) && member.status === "waiting" && !this.#parked.has(member)) {
      this.#setStatus(member, "queued");
    }
    this.#settle();
    return result;
  }

  /** A wait for a reply wakes a recipient that is idle. `#settle` sees to one that waits for its children. */
  #rouse(question: Question): void {
    const to = this.#questions.recipientOf(question);
    if (!to?.inbox.has(question.mailId)) return;
    if (!isAgent(to)) this.#rousing.add(question.mailId);
    if (!isAgent(to) || to.status !== "completed") return;
    try {
      this.commit(beginTask(this.state, this.#ports.env(), to, question.from, question.text));
    } catch (error) {
      // Drop the question: if it stayed open, each later wait would try to wake this agent and fail the same way.
      this.#questions.forget(question);
      throw new Error(`${to.path} could not be woken to read your message. ${errorText(error)}`, { cause: error });
    }
  }

  /** The agent has answered, but is not done before its children are. */
  park(agent: Agent): void {
    this.#parked.add(agent);
    this.#setStatus(agent, "waiting");
    this.#settle();
  }

  finish(agent: Agent, ending: Omit<Ending, "text">): void {
    const late = ending.status === "completed" && lateTask(agent);
    const { path } = agent;
    const next: Event[] = late
      ? [
          { type: "task", path, by: late.from },
          { type: "status", path, status: "queued" },
        ]
      : [];
    this.#end(agent, ending, next);
    this.#settle();
  }

  /** Stops the subtrees at once, so that no slot is refilled in between. Returns the endings that `by` is handed. */
  stop(tops: Agent[], by: string, status: "interrupted" | "closed"): Map<Agent, Returned> {
    const returned = new Map<Agent, Returned>();
    const cause = `It was stopped by ${by === USER ? "the user" : by}.`;
    for (const top of tops) {
      for (const agent of [top, ...descendants(top)]) {
        if (isUnfinished(agent.status)) {
          const handed = parentOf(agent.path) === by;
          const reason = by === USER ? "user" : undefined;
          const result = this.#end(agent, { status, cause, reason, returned: handed, quiet: true });
          if (handed) returned.set(agent, result);
        } else if (status === "closed" && agent.status !== "closed") {
          const closed: Event = { type: "status", path: agent.path, status, reason: agent.reason };
          this.ledger.note([closed, ...passOn(this.state, this.#ports.env(), agent, true)]);
        }
      }
    }
    this.#settle();
    return returned;
  }

  #end(agent: Agent, how: Omit<Ending, "text">, next: Event[] = []): Returned {
    const env = this.#ports.env();
    const run = this.#runs.get(agent);
    const collectors = this.#collectors.get(agent) ?? [];
    const returned = how.returned || collectors.length > 0;
    const live = this.live(agent);
    const isForProgram = agent.spec.schema || (agent.spec.key && isBareValue(live?.said ?? ""));
    const whole = (isForProgram && how.status === "completed" ? live?.said : live?.report) ?? "";
    const file =
      isLongAnswer(whole) || (agent.spec.key && how.status === "completed")
        ? this.#save(env.newId(), whole)
        : undefined;
    const text = fitAnswer(whole, file);
    const words: Mail[] = returned ? lastWords(this.state, agent) : [];
    const read: Event[] = words.length
      ? [{ type: "read", path: parentOf(agent.path), ids: words.map(({ id }) => id) }]
      : [];
    const messages = words.map((mail) => mail.text);
    const gist = [`You stopped ${agent.path}.`, ...messages, text && `Partial output:\n${text}`].join("\n\n").trim();
    const spare = how.returned && !collectors.length ? [notice(env, parentOf(agent.path), gist)] : [];
    this.ledger.note([...end(this.state, env, agent, { ...how, text, file, returned }), ...read, ...spare, ...next]);

    this.#parked.delete(agent);
    this.#collectors.delete(agent);
    this.#questions.taskEnded(agent);
    this.#waits.endAll(agent.path, "You were stopped.");
    run?.stop();
    const result = { status: how.status, text, cause: how.cause, messages, mailId: spare[0]?.mail.id };
    for (const collect of collectors) collect({ ...result, text: whole });
    return result;
  }

  #save(name: string, text: string): string | undefined {
    try {
      return this.#ports.save(name, text);
    } catch (error) {
      this.#ports.warn(`A long text could not be saved: ${errorText(error)}`);
      return undefined;
    }
  }

  #setStatus(agent: Agent, status: Status): void {
    if (agent.status !== status) this.ledger.note([{ type: "status", path: agent.path, status }]);
  }

  /** For a change that no event records, such as new limits. */
  reconsider(): void {
    this.#settle(true);
  }

  /** Does what the state now calls for: ends waits, wakes parents and fills slots. */
  #settle(always = false): void {
    const events = this.ledger.drain();
    if (!this.#halted && (always || events.some(({ type }) => type === "status" || type === "mail"))) {
      for (const agent of this.#parked) {
        const isCalled =
          agent.inbox.size &&
          (agent.unread.FINAL_ANSWER || lateTask(agent) || hasAlert(agent) || this.#waits.isAsked(agent));
        if (agent.below && !isCalled) continue;
        this.#parked.delete(agent);
        this.#setStatus(agent, "queued");
      }
      const env = this.#ports.env();
      for (let next = nextToRun(this.state, env); next; next = nextToRun(this.state, env)) this.#start(next);
      this.#waits.review();
      events.push(...this.ledger.drain());
    }
    for (const event of events) {
      if (event.path !== ROOT) continue;
      if (event.type === "mail" && !event.mail.quiet) this.#rousing.add(event.mail.id);
      if (event.type === "read") for (const id of event.ids) this.#rousing.delete(id);
    }
    this.stirred(events);
  }

  #start(agent: Agent): void {
    this.#setStatus(agent, "running");
    const previous = this.#runs.get(agent);
    if (previous && !previous.stopped) return previous.wake();
    const run = new Run(agent, this, this.#ports, previous?.done);
    this.#runs.set(agent, run);
    void run.done.then(() => this.#runs.get(agent) === run && this.#runs.delete(agent));
  }

  /** Stops all spending. The journal is left as a crash would leave it, so that one recovery serves both. */
  async halt(): Promise<void> {
    this.#halted = true;
    const runs = [...this.#runs.values()];
    for (const run of runs) run.stop();
    for (const { path } of [this.state.root, ...this.state.unfinished]) this.#waits.endAll(path, "Pi is closing.");
    await Promise.all(runs.map(({ done }) => done));
    this.ledger.flush();
  }
}
