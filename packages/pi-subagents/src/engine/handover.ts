// Brings every agent to a stop between two steps, so that another Pi can go on from there, and goes on from such a stop.
import { ROOT } from "../api/paths.ts";
import { oneLine } from "../base/text.ts";
import type { Event } from "../core/events.ts";
import { askAgain, CUT_OFF } from "../core/notices.ts";
import { type Agent, awaitsDialog, type Env, isWorkflow, type State } from "../core/state.ts";
import { markRead, notice } from "../core/tasks.ts";
import type { EngineContext } from "./context.ts";
import type { Holds } from "./holds.ts";
import { SUSPENDED, type TaskRun } from "./supervisor.ts";

/** As long as a check may take. A command that never ends must not hold up all the others for the night. */
const LONGEST_WAIT_MS = 1_800_000;

type Context = EngineContext & { readonly holds: Holds; env(): Env };

export class Handover {
  readonly #engine: Context;
  #isHurried = false;
  #isReviewing = false;
  #cancelDeadline?: () => void;

  constructor(engine: Context) {
    this.#engine = engine;
    engine.changes.add(() => this.#review());
  }

  /** The agents whose command, check or other step the hand-over is waiting for. */
  get busy(): Agent[] {
    return [...this.#engine.supervisor.runs].flatMap(([agent, run]) => (run.stopped ? [] : [agent]));
  }

  /** The agents that can do nothing until the user has answered or logged in. */
  get needingUser(): Agent[] {
    const { state, supervisor, holds } = this.#engine;
    return [...state.unfinished].filter(
      (agent) => awaitsDialog(agent) || holds.needsUser(agent) || supervisor.waits.questionForUser(agent),
    );
  }

  /** Whether any agent is at work, or will be with no help from the user. */
  get canGoOnAlone(): boolean {
    const { state, supervisor } = this.#engine;
    const stuck = new Set(this.needingUser);
    return [...state.unfinished].some(
      (agent) => !stuck.has(agent) && (agent.status !== "waiting" || supervisor.runs.get(agent)?.hasNextStep),
    );
  }

  /** Starts nothing more, cuts requests short, and lets other steps finish. Resolves when no session is open, or at `stay`. */
  async begin(): Promise<void> {
    const { supervisor, changes, ports } = this.#engine;
    if (!supervisor.isLeaving) {
      [supervisor.isLeaving, this.#isHurried] = [true, false];
      this.#cancelDeadline = ports.after(LONGEST_WAIT_MS, () => this.hurry());
      this.#review();
    }
    while (supervisor.isLeaving && supervisor.runs.size) await changes.next();
    this.#cancelDeadline?.();
  }

  /** Ends the steps that are still running. */
  hurry(): void {
    this.#isHurried = true;
    this.#review();
  }

  /** Calls the hand-over off. */
  stay(): void {
    this.#engine.supervisor.isLeaving = false;
    this.#engine.supervisor.reschedule();
  }

  /** Records what only this process knew. Throws if that, or anything before it, cannot be written. */
  commit(): void {
    const { supervisor } = this.#engine;
    supervisor.commit([
      { type: "handed", path: ROOT, waits: supervisor.waits.saved, questions: supervisor.questions.all },
    ]);
  }

  /** Goes on from what `commit` recorded. */
  take({ waits, questions }: NonNullable<State["handed"]>): void {
    const { state, supervisor, ports } = this.#engine;
    // Nothing may start before every wait is back.
    supervisor.isLeaving = true;
    // With root's model never run, what is asked of it is left to the user.
    supervisor.wakeups.isSuppressed = ports.root.isUserAway;
    const waiting = new Set(waits.map(({ path }) => path));
    // Each gets a status, which uses the record up: after a crash, nothing goes on by itself.
    const statuses = [...state.unfinished].map(({ path, reason, cause }): Event =>
      waiting.has(path)
        ? { type: "status", path, status: "waiting" }
        : { type: "status", path, status: "queued", reason, cause },
    );
    supervisor.note([...markRead(state.root, ports.root.deliveredMail()), ...statuses]);
    for (const question of questions) supervisor.questions.add(question);
    for (const wait of waits) supervisor.restoreWait(wait);
    this.stay();
  }

  #review(): void {
    const { supervisor, ports } = this.#engine;
    if (this.#isReviewing || supervisor.isHalted || !(supervisor.isLeaving || ports.root.isUserAway)) return;
    this.#isReviewing = true;
    try {
      if (supervisor.isLeaving) supervisor.freeWaitingCalls();
      for (const [agent, run] of supervisor.runs) {
        if (run.stopped) continue;
        if (run.progress.dialogs) this.#putAside(agent, run.progress.asks);
        else if (supervisor.isLeaving && (this.#isHurried || !this.#mustFinishStep(agent, run)))
          this.#suspend(agent, run);
      }
    } finally {
      this.#isReviewing = false;
    }
  }

  /** A model's script that waits for an agent would wait for ever, since that agent is stopping too. */
  #mustFinishStep(agent: Agent, run: TaskRun): boolean {
    return run.isBusy && (isWorkflow(agent) || !this.#engine.supervisor.waits.collecting(agent));
  }

  #suspend(agent: Agent, run: TaskRun): void {
    const { supervisor } = this.#engine;
    const isCut = run.isBusy && !isWorkflow(agent);
    const news = isCut ? [notice(this.#engine.env(), agent.path, CUT_OFF, { from: agent.path })] : [];
    if (agent.status !== "waiting") return supervisor.putBack(agent, news);
    run.stop(SUSPENDED);
    supervisor.note(news);
  }

  /** Frees the agent's slot. A call cannot be kept open across processes, so its model is asked to make it again. */
  #putAside(agent: Agent, asks = "an extension's own dialog"): void {
    const [{ path }, cause] = [agent, oneLine(asks, 200)];
    const news = isWorkflow(agent) ? [] : [notice(this.#engine.env(), path, askAgain(cause), { from: path })];
    this.#engine.supervisor.putBack(agent, news, { reason: "dialog", cause });
  }
}
