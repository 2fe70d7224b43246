// The messages that have had no reply yet. One becomes a question when its sender waits for the reply.
import { isBelow, ROOT, USER } from "../api/paths.ts";
import type { Question } from "../core/events.ts";
import { type Agent, isAgent, isUnfinished, type Member, type State } from "../core/state.ts";

export const isAtWork = (member: Member | undefined): boolean =>
  member !== undefined && isAgent(member) && isUnfinished(member.status);

const turnOf = (member: Member | undefined): number => (member && isAgent(member) ? member.totals.requests : 0);

export class Questions {
  readonly #state: State;
  /** By sender, then by recipient: the last message that has had no reply. */
  readonly #unanswered = new Map<string, Map<string, Question>>();

  constructor(state: State) {
    this.#state = state;
  }

  /** Undefined for the user. */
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
   * first wait after it decides. Beside children at work it must be fresh, or a progress note would become a question.
   */
  isImplied(caller: Member, { to, turn, awaited }: Question): boolean {
    const isUpwards = to === USER || isBelow(caller.path, to);
    return isUpwards && (awaited ?? (!caller.below || turnOf(caller) <= turn + 1));
  }
}
