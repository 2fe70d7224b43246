// Takes one command at a time: decide, write to the journal, apply, then act. Every method that changes the tree is
// synchronous up to `#reconcile`, which is what keeps commands from interleaving.
import type { Results, Status } from "../api/agents.ts";
import { parentOf, ROOT, USER } from "../api/paths.ts";
import { Refusal } from "../api/refusal.ts";
import { errorText } from "../base/text.ts";
import { untilAborted } from "../base/waiting.ts";
import { answerIn, fitAnswer, isLongAnswer, reportIn } from "../core/answers.ts";
import { apply } from "../core/apply.ts";
import {
  end,
  type Ending,
  lateTask,
  needsOnlyItsRecord,
  passOn,
  resultText,
  unreadMessagesToParent,
} from "../core/endings.ts";
import type { Event, Mail, Question, SavedWait } from "../core/events.ts";
import { compose, type MailBatch, shorten } from "../core/mail-batches.ts";
import { STILL_WAITING, youStopped } from "../core/notices.ts";
import { roster } from "../core/reports.ts";
import {
  type Agent,
  agentAt,
  descendants,
  isAgent,
  isUnfinished,
  isWorkflow,
  type Member,
  memberAt,
  type State,
} from "../core/state.ts";
import { beginTask, markRead, message, messageToUser, nextTask, notice, rosterNotice, wrote } from "../core/tasks.ts";
import type { Recollection } from "./ports.ts";
import type { Progress } from "./progress.ts";
import { Scheduler } from "./scheduler.ts";
import type { Tree } from "./tree.ts";
import { type MailWait, Questions, type Returned, Waits, Wakeups } from "./waits.ts";
import type { OpenWorkspace } from "./workspace.ts";

/** Why a run is stopped whose task goes on in another session. The agents that it waits for are not stopped with it. */
export const SUSPENDED = new Refusal("aborted", "Your work moves to another session.");

/** One task of one agent, as the supervisor sees it. */
export interface TaskRun {
  readonly progress: Progress;
  readonly stopped: boolean;
  /** Resolves when the session is closed. */
  readonly done: Promise<void>;
  /** The run is in the middle of a step that could not be taken again, such as a command. */
  readonly isBusy: boolean;
  readonly workspace: OpenWorkspace;
  /** For a workflow: it has more to do than wait for its agents. */
  readonly hasNextStep?: boolean;
  stop(reason?: Refusal): void;
  wake(): void;
}

interface SupervisorOptions {
  /** `previous` is the agent's last run, whose session must be closed first. */
  startRun(agent: Agent, previous: Promise<void> | undefined): TaskRun;
  /** What a result says of its agent's changes. */
  describeChanges(agent: Agent, reader: string): string[];
}

export class Supervisor {
  readonly scheduler: Scheduler;
  questions!: Questions;
  waits!: Waits;
  wakeups!: Wakeups;
  /** Every agent is being brought to a stop between two steps. suspension.ts sets this. */
  isSuspending = false;
  readonly #tree: Tree;
  readonly #options: SupervisorOptions;
  readonly #runs = new Map<Agent, TaskRun>();
  readonly #lastWriters = new Map<string, Member>();
  /** What each agent that was requeued had said. */
  readonly #saidBefore = new WeakMap<Agent, string[]>();
  /** The events that have been applied and not yet acted on. */
  #applied: Event[] = [];
  #starts = new AbortController();
  #halted = false;

  constructor(tree: Tree, options: SupervisorOptions) {
    this.#tree = tree;
    this.#options = options;
    const isClosingProcess = ([{ spec }, run]: [Agent, TaskRun]): boolean => run.stopped && spec.runner === "process";
    this.scheduler = new Scheduler(tree, () => [...this.#runs].filter(isClosingProcess).length);
    this.reset();
  }

  /** Forgets all that is not in the journal. Call it when the tree has a new state. */
  reset(): void {
    const { root } = this.#tree;
    this.wakeups = new Wakeups();
    this.questions = new Questions(this.#state);
    this.waits = new Waits(this.#state, this.questions, {
      hasUser: () => root.hasUser(),
      isUserAway: () => root.isUserAway,
      wakeups: this.wakeups,
      // A waiting agent gives up its slot, so that its own children can run.
      onWaiting: (member, isWaiting) => {
        if (!isAgent(member) || !isUnfinished(member.status) || this.#halted) return;
        if (isWaiting !== (member.status === "waiting")) this.#setStatus(member, isWaiting ? "waiting" : "queued");
      },
    });
  }

  get #state(): State {
    return this.#tree.state;
  }

  /** Aborts at the next `cancelStarts`. */
  get startSignal(): AbortSignal {
    return this.#starts.signal;
  }

  /** Refuses the agents that are on their way: those being set up, and all that a running script would go on to start. */
  cancelStarts(why: string): void {
    this.#starts.abort(new Refusal("aborted", why));
    this.#starts = new AbortController();
  }

  get isHalted(): boolean {
    return this.#halted;
  }

  /** Each agent's run, including runs that are stopped and not yet closed. */
  get runs(): ReadonlyMap<Agent, TaskRun> {
    return this.#runs;
  }

  progressOf(agent: Agent): Progress | undefined {
    const run = this.#runs.get(agent);
    return run?.stopped ? undefined : run?.progress;
  }

  /** Resolves when the agent's stopped session is closed, so that it writes no more. */
  async untilClosed(agent: Agent): Promise<void> {
    const run = this.#runs.get(agent);
    if (run?.stopped) await run.done;
  }

  #write(events: Event[], at = this.#tree.env().now, how: "recordFact" | "recordOrRefuse" = "recordFact"): void {
    if (!events.length) return;
    this.#tree.store[how]({ at, events });
    apply(this.#state, { at, events });
    this.#applied.push(...events);
  }

  /** Carries out a decision that gives new work, which is refused unless it is on disk. */
  recordOrRefuse(events: Event[]): void {
    if (this.#halted) throw new Refusal("unavailable", "This session is closing.");
    this.#write(events, undefined, "recordOrRefuse");
    for (const event of events) {
      if (event.type === "mail" && event.mail.kind !== "NOTICE") this.questions.answered(event.path, event.mail.from);
    }
    this.#reconcile();
  }

  /** Records what has happened anyway, such as spend. It counts even while the disk is full. */
  recordFact(events: Event[]): void {
    this.#write(events);
    this.#reconcile();
  }

  notify(path: string, text: string, more?: Partial<Mail>): void {
    this.recordFact([notice(this.#tree.env(), path, text, more)]);
  }

  /** Tells root of something that the user has done. */
  tellRoot({ text, forUser }: { text: string; forUser: string }): void {
    this.notify(ROOT, text, { forUser });
  }

  /** Stores an entry of the agent's transcript. The mail in it then counts as read. */
  recordEntry(agent: Agent, entry: object): void {
    const mailIds = this.#tree.store.record(agent.spec.id, entry);
    this.#tree.entries.emit(agent, entry);
    this.delivered(agent, mailIds);
  }

  /** Returns who gets the message. */
  send(from: string, target: Member | typeof USER, text: string): string {
    const env = this.#tree.env();
    const event = target === USER ? messageToUser(env, from, text) : message(this.#state, env, from, target, text);
    const to = target === USER ? USER : event.path;
    this.recordOrRefuse([event]);
    if (from !== USER) this.questions.sent(from, to, event.mail.id, text);
    return to;
  }

  unreadMail(member: Member, room: number): MailBatch[] {
    const save = (mail: Mail): string => this.#save(mail.id, mail.text) ?? "the sender's transcript";
    return compose(member, room, save, (mail) => this.#textOf(member, mail));
  }

  /** The mail as `reader` should get it now. */
  #textOf(reader: Member, mail: Mail): string {
    if (mail.topic === "roster") return roster(reader);
    if (mail.kind !== "FINAL_ANSWER") return mail.text;
    const agent = agentAt(this.#state, mail.from);
    return resultText(agent, mail, this.#options.describeChanges(agent, reader.path));
  }

  shorten(text: string, room: number): string {
    return shorten(text, room, (whole) => this.#save(this.#tree.env().newId(), whole) ?? "the sender's transcript");
  }

  delivered(member: Member, ids: string[]): void {
    if (ids.length) this.recordFact(markRead(member, ids));
  }

  turnEnded(member: Member): void {
    this.questions.turnEnded(member);
    this.reschedule();
  }

  compacted(member: Member): void {
    const events: Event[] = isAgent(member) ? [{ type: "compacted", path: member.path }] : [];
    this.recordFact(member.children.length ? [...events, rosterNotice(this.#tree.env(), member)] : events);
  }

  wrote(member: Member, file: string): void {
    // A run of writes by one member is told once.
    if (this.#lastWriters.get(file) === member && (!isAgent(member) || member.changed.has(file))) return;
    this.#lastWriters.set(file, member);
    this.recordFact(wrote(this.#state, this.#tree.env(), member, file));
  }

  async wait(
    caller: Member,
    { targets, all, timeoutMs }: { targets?: string[]; all: boolean; timeoutMs: number },
    signal?: AbortSignal,
  ): Promise<Results["wait"]> {
    const { waits } = this;
    const { promise, resolve } = Promise.withResolvers<Results["wait"]>();
    const plan = waits.plan(caller, targets, all);
    if (!waits.hasResults(plan)) for (const question of plan.questions) this.#wakeRecipient(question);
    // Planned again, since a descendant that was woken replies with its result.
    const wait: MailWait = { ...waits.plan(caller, targets, all), for: "mail", resolve };
    waits.add(wait);
    this.reschedule();
    const cancel = this.#tree.clock.after(timeoutMs, () => waits.timeOut(wait));
    try {
      return await untilAborted(promise, signal, () =>
        waits.end(wait, "The wait was aborted. The agents keep working."),
      );
    } finally {
      cancel();
      this.reschedule();
    }
  }

  /** Waits for the end of the agent's task, and takes its result instead of the mail. An abort stops the agent. */
  collect(child: Agent, signal: AbortSignal | undefined): Promise<Returned> {
    const { promise, resolve, reject } = Promise.withResolvers<Returned>();
    const caller = memberAt(this.#state, parentOf(child.path));
    const wait = { for: "result", caller, child, resolve } as const;
    this.waits.add(wait);
    this.reschedule();
    const stop = (): void => {
      if (!this.waits.resultWaits(child).length) return;
      const childGoesOn = this.#halted || this.isSuspending || signal?.reason === SUSPENDED;
      if (!childGoesOn) return void this.stop([child], caller.path, "interrupted");
      this.waits.remove(wait);
      reject(new Refusal("aborted", `${child.path} was not stopped with this script. Its result comes as a message.`));
      this.reschedule();
    };
    // The abort may come from inside another command, such as the one that stops the parent.
    const ending = untilAborted(promise, signal, () => queueMicrotask(stop));
    // The caller awaits it only once the agent's worktree is built, and an unheard rejection before that would end Pi.
    ending.catch(() => undefined);
    return ending;
  }

  waitForChildren(caller: Agent): void {
    this.waits.add({ for: "children", caller });
    this.reschedule();
  }

  /** Lets the agents' `wait` calls return, so that their sessions can close. The agents go on waiting. */
  freeWaitingCalls(): void {
    for (const wait of this.waits.mailWaits) {
      if (wait.hasNoCall || !isAgent(wait.caller)) continue;
      wait.resolve({ message: STILL_WAITING, timed_out: false });
      Object.assign(wait, this.#withoutCall(wait.caller));
    }
  }

  /** Begins a wait that an agent had in another Pi. */
  restoreWait({ path, for: what, targets, all = false }: SavedWait): void {
    const caller = agentAt(this.#state, path);
    if (what === "children") return this.waits.add({ for: what, caller });
    const plan = this.waits.plan(caller, targets, all);
    for (const question of plan.questions) if (question.to === ROOT) this.#wakeRecipient(question);
    this.waits.add({ ...plan, for: what, ...this.#withoutCall(caller) });
  }

  /** For a wait whose tool call is over. Its outcome is mailed to the agent, unless other mail says it all. */
  #withoutCall(agent: Agent): Pick<MailWait, "hasNoCall" | "resolve"> {
    const resolve: MailWait["resolve"] = ({ message: text }) => {
      if (this.#halted || !isUnfinished(agent.status) || agent.inbox.size > agent.unread.NOTICE) return;
      this.#write([notice(this.#tree.env(), agent.path, text, { from: agent.path })]);
    };
    return { hasNoCall: true, resolve };
  }

  /** A wait for a reply wakes a recipient that is idle. `Waits` sees to one that waits for its children. */
  #wakeRecipient(question: Question): void {
    const to = this.questions.recipientOf(question);
    if (!to?.inbox.has(question.mailId)) return;
    if (!isAgent(to)) return this.wakeups.add(question.mailId);
    if (to.status !== "completed") return;
    try {
      this.recordOrRefuse(beginTask(this.#state, this.#tree.env(), to, question.from, nextTask(question.text)));
    } catch (cause) {
      // Drop the question: if it stayed open, each later wait would try to wake this agent and fail the same way.
      this.questions.forget(question);
      const code = cause instanceof Refusal ? cause.code : "failed";
      throw new Refusal(code, `${to.path} could not be woken to read your message. ${errorText(cause)}`, { cause });
    }
  }

  /** Ends the agents' tasks at once, so that no slot is refilled in between. */
  finish(agents: Agent[], ending: Omit<Ending, "text">): void {
    for (const agent of agents) this.#end(agent, ending);
    this.#reconcile();
  }

  /** Closes the agent's session and queues it again, in the same task. Nobody is sent a result. */
  requeue(agent: Agent, events: Event[], why?: Pick<Ending, "reason" | "cause">): void {
    this.#saidBefore.set(agent, this.progressOf(agent)?.replies ?? []);
    this.#runs.get(agent)?.stop(SUSPENDED);
    this.waits.endAll(agent, "You were stopped.");
    this.recordFact([...events, { type: "status", path: agent.path, status: "queued", ...why }]);
  }

  /** Stops the subtrees at once. Returns the endings that `by` is handed. */
  stop(tops: Agent[], by: string, status: "interrupted" | "closed"): Map<Agent, Returned> {
    const returned = new Map<Agent, Returned>();
    const cause = `It was stopped by ${by === USER ? "the user" : by}.`;
    for (const agent of tops.flatMap((top) => [top, ...descendants(top)])) {
      if (isUnfinished(agent.status)) {
        const isCallersChild = parentOf(agent.path) === by;
        const reason = by === USER ? "user" : undefined;
        const result = this.#end(agent, { status, cause, reason, returned: isCallersChild, quiet: true });
        if (isCallersChild) returned.set(agent, result);
      } else if (status === "closed" && agent.status !== "closed") {
        const closed: Event = { type: "status", path: agent.path, status, reason: agent.reason };
        this.#write([closed, ...passOn(this.#state, this.#tree.env(), agent, true)]);
      }
    }
    this.#reconcile();
    return returned;
  }

  /**
   * Makes a state that was read from a journal true again: nothing is running, and what was delivered is not unread.
   * Each step is a whole record that the next recovery would also take, so a recovery may itself be cut short.
   * Returns the agents that it interrupted.
   */
  recover(recall: (member: Member) => Recollection): Agent[] {
    // The endings are dated at the last record, since the agents stopped when Pi did.
    const { at, root, unfinished } = this.#state;
    const stopped = new Map<Agent, string[]>();
    for (const member of [root, ...[...unfinished].toSorted((a, b) => (a.path < b.path ? -1 : 1))]) {
      const { delivered, replies, answered } = recall(member);
      this.#write(markRead(member, delivered), at);
      if (!isAgent(member)) continue;
      const hasAnswered = answered && needsOnlyItsRecord(member);
      if (hasAnswered) this.#end(member, { status: "completed", quiet: true }, replies, at);
      // One that has answered may have another task waiting.
      if (isUnfinished(member.status)) stopped.set(member, hasAnswered ? [] : replies);
    }
    // Parents go first, so that every one of these endings is addressed to root.
    const cause = "Pi quit or crashed while it was working.";
    for (const [agent, replies] of stopped) {
      this.#end(agent, { status: "interrupted", reason: "exit", cause, quiet: true }, replies, at);
    }
    this.reschedule();
    return [...stopped.keys()];
  }

  /** The one way that a task ends. */
  #end(
    agent: Agent,
    how: Omit<Ending, "text">,
    replies = this.progressOf(agent)?.replies ?? this.#saidBefore.get(agent) ?? [],
    at?: number,
  ): Returned {
    const env = this.#tree.env();
    const { path, spec } = agent;
    const isAnswer = how.status === "completed";
    const scripts = this.waits.resultWaits(agent);
    const parent = memberAt(this.#state, parentOf(path));
    // A workflow that has stopped picks its agents' results up when it goes on.
    const isForWorkflow = isWorkflow(parent) && agent.task.by === parent.path;
    const returned = how.returned || scripts.length > 0 || isForWorkflow;
    const whole = isAnswer ? answerIn(replies, spec) : reportIn(replies);
    const file = isLongAnswer(whole) || (spec.key && isAnswer) ? this.#save(env.newId(), whole) : undefined;
    const text = fitAnswer(whole, file);
    const unread = returned ? unreadMessagesToParent(this.#state, agent) : [];
    const messages = unread.map((mail) => mail.text);
    const stopNotice =
      how.returned && !scripts.length && !isForWorkflow
        ? notice(env, parent.path, youStopped(path, messages, text))
        : undefined;
    const warnings = this.progressOf(agent)?.warnings.length ? this.progressOf(agent)?.warnings : undefined;
    const late = isAnswer && lateTask(agent);
    const events: Event[] = [
      ...end(this.#state, env, agent, { ...how, text, file, warnings, returned }),
      ...markRead(
        parent,
        unread.map(({ id }) => id),
      ),
      ...(stopNotice ? [stopNotice] : []),
    ];
    if (late) events.push({ type: "task", path, by: late.from }, { type: "status", path, status: "queued" });
    this.#write(events, at);

    this.#saidBefore.delete(agent);
    this.questions.taskEnded(agent);
    this.waits.endAll(agent, "You were stopped.");
    this.#runs.get(agent)?.stop();
    const result = { status: how.status, text, cause: how.cause, messages, warnings, mailId: stopNotice?.mail.id };
    for (const script of scripts) if (this.waits.remove(script)) script.resolve({ ...result, text: whole });
    return result;
  }

  #save(name: string, text: string): string | undefined {
    try {
      return this.#tree.store.save(name, text);
    } catch (error) {
      this.#tree.root.warn(`A long text could not be saved: ${errorText(error)}`);
      return undefined;
    }
  }

  #setStatus(agent: Agent, status: Status): void {
    this.#write([{ type: "status", path: agent.path, status }]);
  }

  /** For a change that no event records, such as new limits. */
  reschedule(): void {
    this.scheduler.wakeAll();
    this.#reconcile(true);
  }

  /** Does what the state now calls for: ends waits and fills slots. */
  #reconcile(always = false): void {
    if (!this.#halted && (always || this.#applied.some(({ type }) => type === "status" || type === "mail"))) {
      this.waits.review();
      for (let next = this.scheduler.next(); next; next = this.scheduler.next()) this.#start(next);
    }
    const events = this.#applied;
    this.#applied = [];
    this.wakeups.follow(events);
    if (events.length) this.#tree.events.emit(events);
    this.#tree.updates.emit();
  }

  #start(agent: Agent): void {
    this.scheduler.enter(agent, "start");
    this.#setStatus(agent, "running");
    const previous = this.#runs.get(agent);
    if (previous && !previous.stopped) return previous.wake();
    const run = this.#options.startRun(agent, previous?.done);
    this.#runs.set(agent, run);
    void run.done.then(() => {
      if (this.#runs.get(agent) === run) this.#runs.delete(agent);
      if (agent.spec.runner === "process") this.reschedule();
      else if (this.isSuspending) this.#tree.updates.emit();
    });
  }

  /** Stops all spending. The journal is left as a crash would leave it, so that one recovery serves both. */
  async halt(): Promise<void> {
    this.#halted = true;
    const runs = [...this.#runs.values()];
    for (const run of runs) run.stop();
    for (const member of [this.#state.root, ...this.#state.unfinished]) this.waits.endAll(member, "Pi is closing.");
    await Promise.all(runs.map(({ done }) => done));
  }
}
