// Keeps agents away from a provider that has refused one for a usage limit or an expired login, and moves them to their
// fallback models. At the reset one agent tries, and the rest follow if it gets through. Nothing of this is stored.
import { ROOT } from "../../api/paths.ts";
import { duration, errorText, oneLine } from "../../base/text.ts";
import type { Event } from "../../core/events.ts";
import { describeFallback } from "../../core/endings.ts";
import { splitModel } from "../../core/spec.ts";
import { type Agent, awaitsProvider, givenRole, isWorkflow } from "../../core/state.ts";
import { retryWait } from "../../kernel/activity.ts";
import type { Report } from "../../kernel/channel.ts";
import type { Moves } from "../../kernel/moves.ts";
import type { Blocked, Gate, Moment } from "../../kernel/scheduler.ts";
import type { Supervisor } from "../../kernel/supervisor.ts";
import type { Tree } from "../../kernel/tree.ts";

const FIRST_DELAY_MS = 5000;
const LONGEST_DELAY_MS = 900_000;
/** A weekly limit, and a day to spare. */
const LONGEST_RESET_MS = 8 * 86_400_000;
/** A run with no user waits no longer than this before it reports, and neither does a wait of root's. */
const SHORT_WAIT_MS = 300_000;
/** Timers stand still while a computer sleeps, and the countdown on screen shows seconds in its last hour. */
const tickFor = (left: number): number => Math.min(left, left > 3_600_000 ? 20_000 : 1000);

type Refused = Extract<Report, { type: "refused" }>;

/** The time in which a model is left alone. */
interface Backoff {
  cause: string;
  isLogin: boolean;
  since: number;
  until: number;
  failures: number;
  /** The agent that is finding out whether the limit has lifted. */
  probingAgent?: Agent;
}

const providerOf = (model: string): string => splitModel(model)[0];
const hasFallenBackFrom = ({ task }: Agent, model: string): boolean =>
  Boolean(task.left?.some((left) => left.model === model && left.cause));

export class ProviderBackoff implements Gate {
  readonly #tree: Tree;
  readonly #supervisor: Supervisor;
  readonly #moves: Moves;
  /** By model, since some limits are one model's alone. */
  readonly #backoffs = new Map<string, Backoff>();
  /** By provider: until when its rate limit delays every request. */
  readonly #rateLimits = new Map<string, number>();
  #cancelTimer?: () => void;

  constructor(tree: Tree, supervisor: Supervisor, moves: Moves) {
    this.#tree = tree;
    this.#supervisor = supervisor;
    this.#moves = moves;
    tree.events.add((events) => {
      if (this.#backoffs.size && events.some(({ type }) => type === "status")) queueMicrotask(() => this.#giveUp());
    });
  }

  check(agent: Agent, at: Moment): Blocked | undefined {
    const [now, provider] = [this.#tree.clock.now(), providerOf(agent.spec.model)];
    if (at === "request") {
      const until = this.#rateLimits.get(provider) ?? 0;
      return until > now ? retryWait(until, now, true) : undefined;
    }
    const backoff = this.#inForce(agent);
    if (!backoff || isWorkflow(agent) || this.#mayFallBack(agent)) return undefined;
    const { isLogin, since, until } = backoff;
    const when = until > now ? `next try in ${duration(until - now)}` : "trying again";
    return {
      code: "usage-limit",
      text: `${isLogin ? `run /login ${provider}` : "usage limit"}, ${when}`,
      // Only the user can end a limit that no plan's reset explains.
      needsUser: isLogin || until - since > LONGEST_RESET_MS,
    };
  }

  /** The first agent to come after the reset becomes the one that tries. Others give up their sessions. */
  enter(agent: Agent, at: Moment): void {
    const backoff = isWorkflow(agent) ? undefined : this.#backoffOf(agent);
    if (backoff && !this.#inForce(agent)) backoff.probingAgent = agent;
    else if (backoff && at === "request") this.#fallBackOrWait(agent, backoff.cause);
  }

  retry(agent: Agent): void {
    const backoff = this.#backoffOf(agent);
    if (backoff) backoff.until = backoff.since = this.#tree.clock.now();
  }

  hear(agent: Agent, report: Report): void {
    if (report.type === "refused") this.#onRefusal(agent, report);
    else if (report.type === "outage") this.#fallBack(agent, report.text);
    else if (report.type === "spent" && report.spend.source === "turn") this.#onAnswer(agent);
    else if (report.type === "retry" && report.limited) {
      const provider = providerOf(agent.spec.model);
      this.#rateLimits.set(provider, Math.max(this.#rateLimits.get(provider) ?? 0, this.#tree.clock.now() + report.ms));
    }
  }

  close(): void {
    this.#cancelTimer?.();
  }

  /** A new backoff covers the provider's other models too, unless the agent was moved to one to get round it. */
  #backoffOf({ spec: { model }, wasMoved }: Agent): Backoff | undefined {
    const own = this.#backoffs.get(model);
    if (own || wasMoved || !this.#backoffs.size) return own;
    const now = this.#tree.clock.now();
    return [...this.#backoffs].find(
      ([other, { failures, until }]) => providerOf(other) === providerOf(model) && failures === 1 && now < until,
    )?.[1];
  }

  /** The agent's backoff, if that lets it make no request now. */
  #inForce(agent: Agent): Backoff | undefined {
    const backoff = this.#backoffOf(agent);
    const isOtherTrying = backoff?.probingAgent !== agent && backoff?.probingAgent?.status === "running";
    return backoff && (isOtherTrying || this.#tree.clock.now() < backoff.until) ? backoff : undefined;
  }

  blocksModel(model: string): boolean {
    return this.#tree.clock.now() < (this.#backoffs.get(model)?.until ?? 0);
  }

  #fallbacksOf(agent: Agent): string[] {
    return givenRole(this.#tree.state, agent)?.role.fallback ?? this.#tree.config.settings.models.fallback;
  }

  /** Whether it is worth starting a queued agent whose model is limited. One that was requeued has looked for another already. */
  #mayFallBack(agent: Agent): boolean {
    return agent.status === "queued" && !awaitsProvider(agent) && this.#fallbacksOf(agent).length > 0;
  }

  /** Closes the agent's session, to go on with its next fallback model. Returns whether it has one. */
  #fallBack(agent: Agent, cause: string): boolean {
    const move = this.#nextFallback(agent, cause);
    if (move) this.#supervisor.requeue(agent, [move]);
    return Boolean(move);
  }

  #nextFallback(agent: Agent, cause: string): Event | undefined {
    for (const name of this.#fallbacksOf(agent)) {
      try {
        const [move] = this.#moves.to(agent, name, oneLine(cause, 160));
        const hasFailed = agent.task.left?.some(({ model }) => model === move?.model);
        if (move && !hasFailed && !this.blocksModel(move.model)) return move;
      } catch (error) {
        this.#tree.warnOnce(`The fallback ${name} was passed over. ${errorText(error)}`);
      }
    }
    return undefined;
  }

  /** Has the agent fall back, or else wait in the queue until the limit lifts. Returns whether it waits. */
  #fallBackOrWait(agent: Agent, cause: string): boolean {
    if (this.#fallBack(agent, cause)) return false;
    this.#supervisor.requeue(agent, [], { reason: "provider", cause: oneLine(cause, 300) });
    return true;
  }

  /** The user and root hear of each limit once. */
  #onRefusal(agent: Agent, { why, text, ms }: Refused): void {
    const [{ root, clock }, { model }, isLogin] = [this.#tree, agent.spec, why === "login"];
    const cause = isLogin
      ? `The login to ${providerOf(model)} has expired. The user must run /login ${providerOf(model)}.`
      : `${model} has reached a usage limit: ${oneLine(text, 200)}`;
    const known = this.#backoffs.get(model);
    // Others that were under way when the first was refused say nothing new.
    const isRepeated = known && known.probingAgent !== agent;
    if (!isRepeated) {
      const [now, failures] = [clock.now(), (known?.failures ?? 0) + 1];
      const growing = Math.min(FIRST_DELAY_MS * 2 ** (failures - 1), LONGEST_DELAY_MS);
      const delay = ms && failures === 1 ? ms : Math.max(ms ?? 0, growing);
      this.#backoffs.set(model, { cause, isLogin, since: known?.since ?? now, until: now + delay, failures });
      this.#setTimer();
    }
    const waits = this.#fallBackOrWait(agent, cause);
    if (isRepeated || known?.isLogin === isLogin || (!waits && !isLogin)) return;
    if (!waits || !root.hasUser()) return root.warn(cause);
    root.warn(`${cause}\nIts agents wait, and go on by themselves. To try now: /agents resume all [model]`);
    const lines = [
      cause,
      `${agent.path} and the others on that provider are paused (${this.check(agent, "start")?.text}), and go on by themselves when that is over. Start no replacements. If the user names another model, pass it to followup_task.`,
      describeFallback(agent),
    ];
    // With no end in sight the user may have to act, and root should not sit in a wait.
    const quiet = (ms ?? Infinity) <= SHORT_WAIT_MS;
    this.#supervisor.notify(ROOT, lines.filter(Boolean).join("\n"), { quiet, forUser: "", from: agent.path });
  }

  #onAnswer(agent: Agent): void {
    const { model } = agent.spec;
    if (this.#backoffs.get(model)?.probingAgent !== agent) return;
    this.#backoffs.delete(model);
    this.#bringBack(model, Infinity);
    this.#supervisor.reschedule();
  }

  /** An agent whose fallback is limited too goes on with whichever of its models is free first. */
  #bringBack(model: string, max: number): void {
    const stranded = [...this.#tree.state.queue].filter(
      (agent) => awaitsProvider(agent) && hasFallenBackFrom(agent, model) && this.blocksModel(agent.spec.model),
    );
    for (const agent of stranded.slice(0, max)) {
      try {
        this.#supervisor.recordFact(this.#moves.to(agent, model, oneLine(agent.cause ?? "usage limit", 160)));
      } catch (error) {
        this.#tree.warnOnce(`${agent.path} cannot go back to ${model}. ${errorText(error)}`);
      }
    }
  }

  /** A backoff whose time has come needs an agent to try its model. */
  #findProbingAgents(): void {
    const able = [...this.#tree.state.unfinished].filter(({ status }) => status !== "waiting");
    const inUse = new Set(able.map(({ spec }) => spec.model));
    for (const model of this.#backoffs.keys())
      if (!this.blocksModel(model) && !inUse.has(model)) this.#bringBack(model, 1);
  }

  #setTimer(): void {
    const { clock } = this.#tree;
    this.#cancelTimer?.();
    const waits = [...this.#backoffs.values()].map(({ until }) => until - clock.now()).filter((ms) => ms > 0);
    if (!waits.length) return;
    this.#cancelTimer = clock.after(tickFor(Math.min(...waits)), () => {
      this.#setTimer();
      if (!this.#supervisor.isHalted) this.#findProbingAgents();
      this.#supervisor.reschedule();
    });
  }

  /** With nobody there, a long wait would look like a hang. The agents pause for good, and their parents are told. */
  #giveUp(): void {
    const { state, root, clock } = this.#tree;
    if (root.hasUser() || this.#supervisor.isHalted) return;
    for (const agent of [...state.queue]) {
      const backoff = agent.status === "queued" && this.#backoffOf(agent);
      if (!backoff || clock.now() >= backoff.until || this.#mayFallBack(agent)) continue;
      const left = [...this.#backoffs].filter(([model]) => hasFallenBackFrom(agent, model)).map(([, other]) => other);
      if ([backoff, ...left].some(({ isLogin, since, until }) => !isLogin && until - since <= SHORT_WAIT_MS)) continue;
      this.#supervisor.finish([agent], { status: "paused", reason: "provider", cause: backoff.cause });
    }
  }
}
