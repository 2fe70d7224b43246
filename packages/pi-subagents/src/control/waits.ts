// `wait_agent`: who waits for what, and when each wait is over.
import { isWithin, ROOT, USER } from "../core/paths.ts";
import { type Agent, hasAlert, isAgent, type Member, type State } from "../core/state.ts";
import { listed } from "../core/text.ts";
import { isAtWork, type Question, type Questions } from "./questions.ts";

export interface WaitResult {
  message: string;
  timed_out: boolean;
}

export interface Wait {
  caller: Member;
  /** The named targets that were unfinished at the start. Without names it waits for all below the caller. */
  watched?: Agent[];
  named?: Set<string>;
  all: boolean;
  questions: Question[];
  end(result: WaitResult): void;
}

type Plan = Omit<Wait, "end">;

export interface Surroundings {
  /** Whether a member is inside a script's `run_agent`. */
  isCollecting(member: Member): boolean;
  /** Whether there is a person to answer. */
  hasUser(): boolean;
  /** Whether root will read no mail before the user's next prompt, as after Esc. */
  isRootHushed(): boolean;
}

const pendingIn = ({ caller, watched }: Plan): number => (watched ? watched.filter(isAtWork).length : caller.below);

const recipientsOf = (questions: Question[]): string =>
  listed(
    questions.map(({ to }) => to),
    10,
  );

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

  /** Whether somebody waits for the reply to a question that the member has not read. */
  isAsked({ inbox }: Member): boolean {
    return [...this.#open].some(({ questions }) => questions.some(({ mailId }) => inbox.has(mailId)));
  }

  /** The question that the agent is waiting for the user to answer, if any. */
  questionForUser(agent: Agent): string | undefined {
    const asked = [...this.#open].flatMap(({ caller, questions }) => (caller === agent ? questions : []));
    return asked.findLast((question) => this.#isWithUser(question))?.text;
  }

  #isWithUser({ to, ignored }: Question): boolean {
    const isLeftByRoot = to === ROOT && (ignored || this.#surroundings.isRootHushed());
    return (to === USER || isLeftByRoot) && this.#surroundings.hasUser();
  }

  /** `targets` are paths, or `user`. */
  plan(caller: Member, targets: string[] | undefined, all: boolean): Plan {
    const named = targets && new Set(targets);
    const questions = this.#questions
      .of(caller)
      .filter((question) => named?.has(question.to) ?? this.#isImplied(caller, question));
    const watched = targets
      ?.flatMap((path) => this.#state.agents.get(path) ?? [])
      .filter((agent) => isAtWork(agent) && !questions.some(({ to }) => to === agent.path));
    const cycle = watched?.find((agent) => this.#dependsOn(agent, caller.path, new Set()));
    if (cycle) {
      throw new Error(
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
    return [...this.#open]
      .filter(({ caller }) => isWithin(caller.path, agent.path))
      .some(({ watched }) => watched?.some((next) => isAtWork(next) && this.#dependsOn(next, path, seen)));
  }

  /** Whether the caller has unread results that end the wait. */
  hasResults(wait: Plan): boolean {
    const { caller, named, all } = wait;
    if (!caller.unread.FINAL_ANSWER || (all && pendingIn(wait))) return false;
    return !named || [...caller.inbox.values()].some(({ kind, from }) => kind !== "NOTICE" && named.has(from));
  }

  /** Why the wait is over, if it is. */
  #verdict(wait: Wait): string | undefined {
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
    const notes = this.#questions.of(caller);
    const hint = notes.length ? ` To wait for a reply from ${recipientsOf(notes)}, name it in targets.` : "";
    return `Nothing to wait for: none of these agents is at work.${hint}`;
  }

  /** Its recipient has passed it over or has stopped, and no user is there to answer instead. */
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
    const open = [...this.#open];
    const waiting = new Set(open.map(({ caller }) => caller));
    const isWithSomebodyFree = (asked: Question): boolean => {
      const recipient = this.#questions.recipientOf(asked);
      if (this.#isWithUser(asked)) return true;
      if (!recipient || this.#getsNoReply(asked)) return false;
      return !waiting.has(recipient) && !this.#surroundings.isCollecting(recipient);
    };
    return ![question, ...open.flatMap(({ questions }) => questions)].some(isWithSomebodyFree);
  }

  add(wait: Wait): void {
    for (const question of this.#questions.of(wait.caller)) question.awaited ||= wait.questions.includes(question);
    this.#open.add(wait);
  }

  isOpen(wait: Wait): boolean {
    return this.#open.has(wait);
  }

  end(wait: Wait, message: string, timedOut = false): void {
    if (!this.#open.delete(wait)) return;
    // A question that may yet get its reply stays open for the next wait.
    for (const question of wait.questions) if (this.#cannotBeAnswered(question)) this.#questions.forget(question);
    wait.end({ message, timed_out: timedOut });
  }

  /** The timeout closes a question that is with the user, who may be away for the night. */
  timeOut(wait: Wait): void {
    const unanswered = wait.questions.filter((question) => this.#isWithUser(question));
    for (const question of unanswered) this.#questions.forget(question);
    const advice = unanswered.length
      ? `There was no reply from ${recipientsOf(unanswered)}. Go on if you safely can, and say in your answer what you assumed.`
      : "The agents keep working.";
    this.end(wait, `Timed out. ${advice}`, true);
  }

  endAll(path: string, message: string): void {
    for (const wait of this.#open) if (wait.caller.path === path) this.end(wait, message);
  }

  /** Ends every wait that is over. Waits for results go first, since a member that wakes may yet reply. */
  review(): void {
    for (const wait of [...this.#open].toSorted((a, b) => a.questions.length - b.questions.length)) {
      const verdict = this.#verdict(wait);
      if (verdict) this.end(wait, verdict);
    }
  }
}
