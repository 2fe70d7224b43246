// `wait_agent`: who waits for what, the questions that agents ask each other, and when each wait is over.
import type { Mail } from "../core/events.ts";
import { isBelow, isWithin } from "../core/paths.ts";
import { type Agent, isAgent, isUnfinished, type Member, memberAt, type State } from "../core/state.ts";
import { listed } from "../core/text.ts";

export interface WaitResult {
  message: string;
  timed_out: boolean;
}

export interface Question {
  to: Member;
  mail: Mail;
  /** The recipient's turn ended after it read the question. */
  ignored?: boolean;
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

const isBusy = (member: Member): boolean => isAgent(member) && isUnfinished(member.status);
const isSpurned = ({ to, ignored }: Question): boolean => ignored || (isAgent(to) && !isBusy(to));
const pendingIn = ({ caller, watched }: Plan): number => (watched ? watched.filter(isBusy).length : caller.below);

export class Waits {
  readonly #state: State;
  readonly #open = new Set<Wait>();
  /** By sender, then by recipient: the last message that has had no reply. */
  readonly #unanswered = new Map<string, Map<string, Question>>();
  /** Whether a member is inside a script's `run_agent`. */
  readonly #isCollecting: (member: Member) => boolean;

  constructor(state: State, isCollecting: (member: Member) => boolean) {
    this.#state = state;
    this.#isCollecting = isCollecting;
  }

  sent(to: string, mail: Mail): void {
    this.#unanswered.get(to)?.delete(mail.from);
    const questions = this.#unanswered.get(mail.from) ?? new Map<string, Question>();
    this.#unanswered.set(mail.from, questions.set(to, { to: memberAt(this.#state, to), mail }));
  }

  forget({ to, mail }: Question): void {
    this.#unanswered.get(mail.from)?.delete(to.path);
  }

  /** Whether somebody waits for the reply to a question that the member has not read. */
  isAsked({ inbox }: Member): boolean {
    return [...this.#open].some(({ questions }) => questions.some(({ mail }) => inbox.has(mail.id)));
  }

  turnEnded(member: Member): void {
    for (const questions of this.#unanswered.values()) {
      const question = questions.get(member.path);
      if (question && !member.inbox.has(question.mail.id)) question.ignored = true;
    }
  }

  taskEnded({ path }: Agent): void {
    this.#unanswered.delete(path);
    // The result answers a steer from above, and says so if it came too late.
    for (const [sender, questions] of this.#unanswered) if (isBelow(path, sender)) questions.delete(path);
    this.endAll(path, "You were stopped.");
  }

  plan(caller: Member, targets: Member[] | undefined, all: boolean): Plan {
    const named = targets && new Set(targets.map(({ path }) => path));
    // A message to one's own working descendant is a steer: its result is the reply.
    const questions = [...(this.#unanswered.get(caller.path)?.values() ?? [])].filter(
      ({ to, mail, ignored }) =>
        (named?.has(to.path) ?? !(ignored && caller.below)) &&
        !(isBelow(to.path, caller.path) && (isBusy(to) || !to.inbox.has(mail.id))),
    );
    const watched = targets
      ?.filter(isAgent)
      .filter((agent) => isBusy(agent) && !questions.some(({ to }) => to === agent));
    const cycle = watched?.find((agent) => this.#dependsOn(agent, caller.path, new Set()));
    if (cycle) {
      throw new Error(
        `${cycle.path} cannot finish before you do. To ask it something, use send_message and then wait.`,
      );
    }
    return { caller, watched, named, all, questions };
  }

  #dependsOn(agent: Agent, path: string, seen: Set<Agent>): boolean {
    if (isWithin(path, agent.path)) return true;
    if (seen.has(agent)) return false;
    seen.add(agent);
    return [...this.#open]
      .filter(({ caller }) => isWithin(caller.path, agent.path))
      .some(({ watched }) => watched?.some((next) => isBusy(next) && this.#dependsOn(next, path, seen)));
  }

  /** Whether the caller has unread results that end the wait. */
  hasResults(wait: Plan): boolean {
    const { caller, named, all } = wait;
    if (!caller.unread.FINAL_ANSWER || (all && pendingIn(wait))) return false;
    return !named || [...caller.inbox.values()].some((mail) => named.has(mail.from));
  }

  /** Why the wait is over, if it is. */
  #verdict(wait: Wait): string | undefined {
    const { caller, watched, all, questions } = wait;
    const pending = pendingIn(wait);
    const left = pending ? ` ${pending} still at work.` : "";
    if (caller.unread.MESSAGE || caller.unread.NEW_TASK) return `A message for you follows.${left}`;
    if (this.hasResults(wait)) return `Results follow.${left}`;
    if (!all || !pending) {
      const ended = watched?.filter((agent) => !isBusy(agent)).map(({ path, status }) => `${path} is ${status}`);
      if (ended?.length) return `${listed(ended, 10)}; a result goes to the agent's parent.${left}`;
    }
    const silent = questions.filter((question) => this.#isHopeless(question)).map(({ to }) => to.path);
    if (silent.length && silent.length === questions.length)
      return `There was no reply from ${listed(silent, 10)}.${left}`;
    return pending || questions.length ? undefined : "Nothing to wait for: none of these agents is at work.";
  }

  #isHopeless(question: Question): boolean {
    if (isSpurned(question)) return true;
    const { running, queued } = this.#state.counts;
    if (running || queued) return false;
    // Nobody works. Unless some question is with a member that is free to reply, each waits for another.
    const open = [...this.#open];
    const blocked = new Set(open.map(({ caller }) => caller));
    return [question, ...open.flatMap(({ questions }) => questions)].every(
      (asked) => isSpurned(asked) || blocked.has(asked.to) || this.#isCollecting(asked.to),
    );
  }

  add(wait: Wait): void {
    this.#open.add(wait);
  }

  isOpen(wait: Wait): boolean {
    return this.#open.has(wait);
  }

  end(wait: Wait, message: string, timedOut = false): void {
    if (!this.#open.delete(wait)) return;
    // A question that may yet get its reply stays open for the next wait.
    for (const question of wait.questions) if (this.#isHopeless(question)) this.forget(question);
    wait.end({ message, timed_out: timedOut });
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
