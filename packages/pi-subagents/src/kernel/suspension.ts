// Brings every agent to a stop between two steps, so that another Pi can go on from there, and goes on from such a stop.
import { ROOT } from "../api/paths.ts";
import { oneLine } from "../base/text.ts";
import type { Event } from "../core/events.ts";
import { askAgain, CUT_OFF } from "../core/notices.ts";
import { type Agent, awaitsDialog, isWorkflow, type State } from "../core/state.ts";
import { markRead, notice } from "../core/tasks.ts";
import { dialogWait } from "./activity.ts";
import type { Blocked, Gate, Moment } from "./scheduler.ts";
import { type Supervisor, SUSPENDED, type TaskRun } from "./supervisor.ts";
import type { Tree } from "./tree.ts";

/**
 * How long a hand-over waits for a step, which is as long as a check may take. A command that never ends must not keep
 * all the others waiting for the night.
 */
const LONGEST_WAIT_MS = 1_800_000;
/** How soon after it has aborted root's script Pi says that it is quitting. */
const QUITTING_MS = 2000;

export class Suspension implements Gate {
  /** The agents of root's scripts that an abort has stopped, and when. */
  readonly abortedScripts = new Map<Agent, number>();
  readonly #tree: Tree;
  readonly #supervisor: Supervisor;
  #isHurried = false;
  #isReviewing = false;
  #cancelDeadline?: () => void;

  constructor(tree: Tree, supervisor: Supervisor) {
    this.#tree = tree;
    this.#supervisor = supervisor;
    tree.updates.add(() => this.#review());
  }

  check(agent: Agent, at: Moment): Blocked | undefined {
    if (at !== "start") return undefined;
    if (awaitsDialog(agent) && this.#tree.root.isUserAway) return dialogWait(agent);
    return this.#supervisor.isSuspending ? { code: "suspended", text: "held for the hand-over" } : undefined;
  }

  /** Starts nothing more, cuts requests short, and lets other steps finish. Resolves when no session is open, or at `cancel`. */
  async begin(): Promise<void> {
    const supervisor = this.#supervisor;
    if (!supervisor.isSuspending) {
      [supervisor.isSuspending, this.#isHurried] = [true, false];
      this.#cancelDeadline = this.#tree.clock.after(LONGEST_WAIT_MS, () => this.hurry());
      this.#review();
    }
    await this.#tree.until(() => !supervisor.isSuspending || !supervisor.runs.size);
    this.#cancelDeadline?.();
  }

  /** Ends the steps that are still running. */
  hurry(): void {
    this.#isHurried = true;
    this.#review();
  }

  /** Lets the agents go on here. */
  cancel(): void {
    this.#supervisor.isSuspending = false;
    this.#supervisor.reschedule();
  }

  /** Records what only this process knew. Throws if that, or anything before it, cannot be written. */
  save(): void {
    const { waits, questions } = this.#supervisor;
    this.#supervisor.recordOrRefuse([{ type: "handed", path: ROOT, waits: waits.saved, questions: questions.all }]);
  }

  /** Goes on from what `save` recorded. */
  resume({ waits, questions }: NonNullable<State["handed"]>): void {
    const [{ state, root }, supervisor] = [this.#tree, this.#supervisor];
    // Nothing may start before every wait is back.
    supervisor.isSuspending = true;
    // With root's model never run, what is asked of it is left to the user.
    supervisor.wakeups.isSuppressed = root.isUserAway;
    const waiting = new Set(waits.map(({ path }) => path));
    // Each gets a status, which uses the record up: after a crash, nothing goes on by itself.
    const statuses = [...state.unfinished].map(({ path, reason, cause }): Event =>
      waiting.has(path)
        ? { type: "status", path, status: "waiting" }
        : { type: "status", path, status: "queued", reason, cause },
    );
    supervisor.recordFact([...markRead(state.root, root.deliveredMail()), ...statuses]);
    for (const question of questions) supervisor.questions.add(question);
    for (const wait of waits) supervisor.restoreWait(wait);
    this.cancel();
  }

  /**
   * On quit, Pi first aborts a running codemode script, which interrupts its agents. This queues them again, so that they
   * can be detached or recovered.
   */
  requeueAbortedScripts(): void {
    for (const [{ path, status, reason }, at] of this.abortedScripts) {
      if (status !== "interrupted" || reason || this.#tree.clock.now() - at > QUITTING_MS) continue;
      this.#supervisor.recordFact([{ type: "status", path, status: "queued" }]);
    }
    this.abortedScripts.clear();
  }

  #review(): void {
    const supervisor = this.#supervisor;
    if (this.#isReviewing || supervisor.isHalted || !(supervisor.isSuspending || this.#tree.root.isUserAway)) return;
    this.#isReviewing = true;
    try {
      if (supervisor.isSuspending) supervisor.freeWaitingCalls();
      for (const [agent, run] of supervisor.runs) {
        if (run.stopped) continue;
        if (run.progress.dialogs) this.#putAside(agent, run.progress.asks);
        else if (supervisor.isSuspending && (this.#isHurried || !this.#mustFinishStep(agent, run)))
          this.#suspend(agent, run);
      }
    } finally {
      this.#isReviewing = false;
    }
  }

  /** A model's script that waits for an agent would wait for ever, since that agent is stopping too. */
  #mustFinishStep(agent: Agent, run: TaskRun): boolean {
    return run.isBusy && (isWorkflow(agent) || !this.#supervisor.waits.collecting(agent));
  }

  #suspend(agent: Agent, run: TaskRun): void {
    const isCut = run.isBusy && !isWorkflow(agent);
    const news = isCut ? [notice(this.#tree.env(), agent.path, CUT_OFF, { from: agent.path })] : [];
    if (agent.status !== "waiting") return this.#supervisor.requeue(agent, news);
    run.stop(SUSPENDED);
    this.#supervisor.recordFact(news);
  }

  /** Frees the agent's slot. A call cannot be kept open across processes, so its model is asked to make it again. */
  #putAside(agent: Agent, asks = "an extension's own dialog"): void {
    const [{ path }, cause] = [agent, oneLine(asks, 200)];
    const news = isWorkflow(agent) ? [] : [notice(this.#tree.env(), path, askAgain(cause), { from: path })];
    this.#supervisor.requeue(agent, news, { reason: "dialog", cause });
  }
}
