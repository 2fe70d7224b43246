// Who waits for what, which messages still need a reply, and when each wait is over. This is the one record of waiting:
// the status `waiting` follows it.
import type { Results, Status } from "../api/agents.ts";
import { isBelow, isWithin, ROOT, USER } from "../api/paths.ts";
import { Refusal } from "../api/refusal.ts";
import { listed } from "../base/text.ts";
import { lateTask } from "../core/endings.ts";
import type { Event, Question, SavedWait } from "../core/events.ts";
import { type Agent, awaitsProvider, hasAlert, isAgent, isAtWork, type Member, type State } from "../core/state.ts";

/** A `wait` command, before it begins. */
interface WaitPlan {
  caller: Member;
  /** The named targets that were unfinished at the start. Without names it waits for all below the caller. */
  watched?: Agent[];
  named?: Set<string>;
  all: boolean;
  questions: Question[];
}

/** An ending that a command hands to the parent. */
export interface Returned {
  warnings?: string[];
  status: Status;
  text: string;
  cause?: string;
  /** What the agent had sent the parent that the parent had not read. */
  messages: string[];
  /** A notice that says the same. The parent gets it unless a tool result that names it is stored. */
  mailId?: string;
}

/** A `wait` command that has begun. One that `hasNoCall` has outlived the tool call that began it. */
export type MailWait = WaitPlan & { for: "mail"; hasNoCall?: boolean; resolve: (result: Results["wait"]) => void };
/** A script's `run`, which takes the child's result instead of the mail. */
type ResultWait = { for: "result"; caller: Member; child: Agent; resolve(result: Returned): void };
/** An agent that has answered is not done before its children are. */
type Wait = MailWait | ResultWait | { for: "children"; caller: Agent };

interface Surroundings {
  /** Whether there is a person to answer. */
  hasUser(): boolean;
  /** The user has left the agents at work, and will be back. */
  isUserAway(): boolean;
  wakeups: Wakeups;
  /** The member has begun its first wait, or ended its last. */
  onWaiting(member: Member, isWaiting: boolean): void;
}

const pendingIn = ({ caller, watched }: WaitPlan): number => (watched ? watched.filter(isAtWork).length : caller.below);

const recipientsOf = (questions: Question[]): string =>
  listed(
    questions.map(({ to }) => to),
    10,
  );

const turnOf = (member: Member | undefined): number => (member && isAgent(member) ? member.totals.requests : 0);

/** The messages that have had no reply yet. One becomes a question when its sender waits for the reply. */
export class Questions {
  readonly #state: State;
  /** By sender, then by recipient: the last message that has had no reply. */
  readonly #unanswered = new Map<string, Map<string, Question>>();

  constructor(state: State) {
    this.#state = state;
  }

  /** Who the question is for. Undefined for the user. */
  recipientOf({ to }: Question): Member | undefined {
    return to === ROOT ? this.#state.root : this.#state.agents.get(to);
  }

  isUnread(question: Question): boolean {
    return this.recipientOf(question)?.inbox.has(question.mailId) ?? false;
  }

  sent(from: string, to: string, mailId: string, text: string): void {
    this.add({ from, to, text, mailId, turn: turnOf(this.#state.agents.get(from)) });
  }

  get all(): Question[] {
    return [...this.#unanswered.values()].flatMap((questions) => [...questions.values()]);
  }

  add(question: Question): void {
    const { from, to } = question;
    this.#unanswered.set(from, (this.#unanswered.get(from) ?? new Map<string, Question>()).set(to, question));
  }

  /** Root and the user each answer for the other, since root passes questions on to the user and answers back. */
  answered(asker: string, by: string): void {
    for (const to of by === ROOT || by === USER ? [ROOT, USER] : [by]) this.#unanswered.get(asker)?.delete(to);
  }

  forget({ from, to }: Question): void {
    this.#unanswered.get(from)?.delete(to);
  }

  turnEnded(member: Member): void {
    for (const questions of this.#unanswered.values()) {
      const question = questions.get(member.path);
      if (question && !this.isUnread(question)) question.ignored = true;
    }
  }

  taskEnded({ path }: Agent): void {
    this.#unanswered.delete(path);
    // The result answers a steer from above, and says so if it came too late.
    for (const [sender, questions] of this.#unanswered) if (isBelow(path, sender)) questions.delete(path);
  }

  /** The caller's messages that a wait could be for. One to a descendant at work is a steer, which its result answers. */
  of(caller: Member): Question[] {
    const isSteer = (question: Question): boolean =>
      isBelow(question.to, caller.path) && (isAtWork(this.recipientOf(question)) || !this.isUnread(question));
    return [...(this.#unanswered.get(caller.path)?.values() ?? [])].filter((question) => !isSteer(question));
  }

  /**
   * Whether a wait that names nobody is for the reply to this message. Only one sent upwards can be meant, and the
   * first wait after it decides. Beside children at work it must be fresh, or a progress report would become a
   * question.
   */
  isImplied(caller: Member, { to, turn, awaited }: Question): boolean {
    const isUpwards = to === USER || isBelow(caller.path, to);
    return isUpwards && (awaited ?? (!caller.below || turnOf(caller) <= turn + 1));
  }
}

export class Waits {
  readonly #state: State;
  readonly #questions: Questions;
  readonly #surroundings: Surroundings;
  readonly #open = new Set<Wait>();

  constructor(state: State, questions: Questions, surroundings: Surroundings) {
    this.#state = state;
    this.#questions = questions;
    this.#surroundings = surroundings;
  }

  get mailWaits(): MailWait[] {
    return [...this.#open].filter((wait) => wait.for === "mail");
  }

  resultWaits(child: Agent): ResultWait[] {
    return [...this.#open].filter((wait): wait is ResultWait => wait.for === "result" && wait.child === child);
  }

  /** How many results the member's script is waiting for. */
  collecting(member: Member): number {
    return [...this.#open].filter((wait) => wait.for === "result" && wait.caller === member).length;
  }

  /** The agents' waits, for another Pi to begin again. A script begins its own. */
  get saved(): SavedWait[] {
    return [...this.#open].flatMap((wait): SavedWait[] => {
      const { path } = wait.caller;
      if (wait.for === "result" || path === ROOT) return [];
      return [
        { path, for: wait.for, ...(wait.for === "mail" && { targets: wait.named && [...wait.named], all: wait.all }) },
      ];
    });
  }

  /** The question that the agent is waiting for the user to answer, if any. */
  questionForUser(agent: Agent): string | undefined {
    if (agent.status !== "waiting") return undefined;
    const asked = this.mailWaits.flatMap(({ caller, questions }) => (caller === agent ? questions : []));
    return asked.findLast((question) => this.#isWithUser(question))?.text;
  }

  #isWithUser({ to, ignored }: Question): boolean {
    const isLeftByRoot = to === ROOT && (ignored || this.#surroundings.wakeups.isSuppressed);
    return (to === USER || isLeftByRoot) && this.#surroundings.hasUser();
  }

  /** `targets` are paths, or `user`. */
  plan(caller: Member, targets: string[] | undefined, all: boolean): WaitPlan {
    const named = targets && new Set(targets);
    const questions = this.#questions
      .of(caller)
      .filter((question) => named?.has(question.to) ?? this.#isImplied(caller, question));
    const watched = targets
      ?.flatMap((path) => this.#state.agents.get(path) ?? [])
      .filter((agent) => isAtWork(agent) && !questions.some(({ to }) => to === agent.path));
    const cycle = watched?.find((agent) => this.#dependsOn(agent, caller.path, new Set()));
    if (cycle) {
      throw new Refusal(
        "invalid_argument",
        `${cycle.path} cannot finish before you do. To ask it something, use send_message and then wait.`,
      );
    }
    return { caller, watched, named, all, questions };
  }

  /** A question that will get no reply must not end a wait for children. */
  #isImplied(caller: Member, question: Question): boolean {
    return this.#questions.isImplied(caller, question) && !(caller.below && this.#getsNoReply(question));
  }

  #dependsOn(agent: Agent, path: string, seen: Set<Agent>): boolean {
    if (isWithin(path, agent.path)) return true;
    if (seen.has(agent)) return false;
    seen.add(agent);
    return this.mailWaits
      .filter(({ caller }) => isWithin(caller.path, agent.path))
      .some(({ watched }) => watched?.some((next) => isAtWork(next) && this.#dependsOn(next, path, seen)));
  }

  /** Whether the caller has unread results that end the wait. */
  hasResults(wait: WaitPlan): boolean {
    const { caller, named, all } = wait;
    if (!caller.unread.FINAL_ANSWER || (all && pendingIn(wait))) return false;
    return !named || [...caller.inbox.values()].some(({ kind, from }) => kind !== "NOTICE" && named.has(from));
  }

  /** Why the wait is over, if it is. */
  #whyOver(wait: MailWait): string | undefined {
    const { caller, watched, all, questions } = wait;
    const pending = pendingIn(wait);
    const left = pending ? ` ${pending} still at work.` : "";
    if (caller.unread.MESSAGE || caller.unread.NEW_TASK || hasAlert(caller)) return `A message for you follows.${left}`;
    if (this.hasResults(wait)) return `Results follow.${left}`;
    if (!all || !pending) {
      const ended = watched?.filter((agent) => !isAtWork(agent)).map(({ path, status }) => `${path} is ${status}`);
      if (ended?.length) return `${listed(ended, 10)}; a result goes to the agent's parent.${left}`;
    }
    if (questions.length && questions.every((question) => this.#cannotBeAnswered(question))) {
      const alone = this.#surroundings.hasUser() ? "" : " No user is present in this run: decide for yourself.";
      return `There was no reply from ${recipientsOf(questions)}.${alone}${left}`;
    }
    if (pending || questions.length) return undefined;
    const sent = this.#questions.of(caller);
    const hint = sent.length ? ` To wait for a reply from ${recipientsOf(sent)}, name it in targets.` : "";
    return `Nothing to wait for: none of these agents is at work.${hint}`;
  }

  /** Whether the question's recipient has passed it over or has stopped, and no user is there to answer instead. */
  #getsNoReply(question: Question): boolean {
    if (this.#isWithUser(question)) return false;
    const recipient = this.#questions.recipientOf(question);
    return !recipient || Boolean(question.ignored) || (isAgent(recipient) && !isAtWork(recipient));
  }

  #cannotBeAnswered(question: Question): boolean {
    if (this.#getsNoReply(question)) return true;
    const { running, queued } = this.#state.counts;
    if (running || queued) return false;
    // Nobody works. Unless some question is with somebody who is free to reply, each waits for another.
    const blocked = new Set([...this.#open].flatMap((wait) => (wait.for === "children" ? [] : [wait.caller])));
    const isWithSomebodyFree = (asked: Question): boolean => {
      const recipient = this.#questions.recipientOf(asked);
      if (this.#isWithUser(asked)) return true;
      return recipient !== undefined && !this.#getsNoReply(asked) && !blocked.has(recipient);
    };
    return ![question, ...this.mailWaits.flatMap(({ questions }) => questions)].some(isWithSomebodyFree);
  }

  /** Something has come that an agent which only waits for its children must act on. */
  #isCalled(agent: Agent): boolean {
    if (!agent.inbox.size) return false;
    const isAsked = this.mailWaits.some(({ questions }) => questions.some(({ mailId }) => agent.inbox.has(mailId)));
    return isAsked || agent.unread.FINAL_ANSWER > 0 || hasAlert(agent) || lateTask(agent) !== undefined;
  }

  add(wait: Wait): void {
    this.#open.add(wait);
    if (wait.for === "mail") {
      for (const question of this.#questions.of(wait.caller)) question.awaited ||= wait.questions.includes(question);
      // A wait that is over at once keeps its slot.
      this.review();
    }
    if (this.#open.has(wait)) this.#surroundings.onWaiting(wait.caller, true);
  }

  /** Returns whether the wait was open. */
  remove(wait: Wait): boolean {
    if (!this.#open.delete(wait)) return false;
    if (![...this.#open].some(({ caller }) => caller === wait.caller)) this.#surroundings.onWaiting(wait.caller, false);
    return true;
  }

  end(wait: MailWait, message: string, timedOut = false): void {
    if (!this.#open.has(wait)) return;
    // A question that may yet get its reply stays open for the next wait.
    for (const question of wait.questions) if (this.#cannotBeAnswered(question)) this.#questions.forget(question);
    this.remove(wait);
    wait.resolve({ message, timed_out: timedOut });
  }

  /** The timeout closes a question that is with the user, unless they have said that they will be back. */
  timeOut(wait: MailWait): void {
    const unanswered = wait.questions.filter((question) => this.#isWithUser(question));
    if (unanswered.length && this.#surroundings.isUserAway()) return;
    for (const question of unanswered) this.#questions.forget(question);
    const paused = [...this.#state.queue]
      .filter(awaitsProvider)
      .map(({ path }) => path)
      .filter((path) => isWithin(path, wait.caller.path));
    const advice = unanswered.length
      ? `There was no reply from ${recipientsOf(unanswered)}. Go on if you safely can, and say in your answer what you assumed.`
      : paused.length
        ? `Paused by their provider, and going on by themselves when that is over: ${listed(paused, 10)}.`
        : "The agents keep working.";
    this.end(wait, `Timed out. ${advice}`, true);
  }

  /** Ends the member's waits, other than a script's: that ends with its child. */
  endAll(member: Member, message: string): void {
    for (const wait of this.#open) {
      if (wait.caller !== member) continue;
      if (wait.for === "mail") this.end(wait, message);
      if (wait.for === "children") this.remove(wait);
    }
  }

  /** Ends every wait that is over. Questions go last, since a member that wakes may yet reply. */
  review(): void {
    for (const wait of this.#open) {
      if (wait.for === "children" && (!wait.caller.below || this.#isCalled(wait.caller))) this.remove(wait);
    }
    for (const wait of this.mailWaits.toSorted((a, b) => a.questions.length - b.questions.length)) {
      const whyOver = this.#whyOver(wait);
      if (whyOver) this.end(wait, whyOver);
    }
  }
}

/** Whether an idle root should be woken. Each piece of mail wakes it once at most. */
export class Wakeups {
  readonly #pending = new Set<string>();
  /** After Esc nothing wakes root, until its next run. */
  isSuppressed = false;

  get isDue(): boolean {
    return this.#pending.size > 0 && !this.isSuppressed;
  }

  add(mailId: string): void {
    this.#pending.add(mailId);
  }

  /** Root has been woken. */
  clear(): void {
    this.#pending.clear();
  }

  follow(events: Event[]): void {
    for (const event of events) {
      if (event.path !== ROOT) continue;
      if (event.type === "mail" && !event.mail.quiet) this.#pending.add(event.mail.id);
      if (event.type === "read") for (const id of event.ids) this.#pending.delete(id);
    }
  }
}
