// Holds agents back from a provider that has refused one for a usage limit or an expired login. At the reset one agent
// tries, and the rest follow if it gets through. Nothing of this is stored.
import { duration, oneLine } from "../base/text.ts";
import { mayFallBack } from "../core/fallbacks.ts";
import { splitModel } from "../core/spec.ts";
import { type Agent, isPutBack } from "../core/state.ts";
import type { Report } from "./channel.ts";
import type { EngineContext } from "./context.ts";
import { moveBack } from "./move-to.ts";

const FIRST_DELAY_MS = 5000;
const LONGEST_DELAY_MS = 900_000;
/** A weekly limit, and a day to spare. */
const LONGEST_RESET_MS = 8 * 86_400_000;
/** A run with no user waits no longer than this before it reports, and neither does a wait of root's. */
export const SHORT_HOLD_MS = 300_000;

/** Timers stand still while a computer sleeps, and the countdown on screen shows seconds in its last hour. */
const tickFor = (left: number): number => Math.min(left, left > 3_600_000 ? 20_000 : 1000);

type Refused = Extract<Report, { type: "refused" }>;

interface Hold {
  cause: string;
  isLogin: boolean;
  since: number;
  until: number;
  failures: number;
  /** The agent that is finding out whether it has lifted. */
  trier?: Agent;
}

const providerOf = (model: string): string => splitModel(model)[0];
const hasFallenBackFrom = ({ task }: Agent, model: string): boolean =>
  Boolean(task.left?.some((left) => left.model === model && left.cause));
const isAbleToTry = ({ status }: Agent): boolean => status !== "waiting";

export class Holds {
  readonly #engine: EngineContext;
  /** By model, since some limits are one model's alone. */
  readonly #holds = new Map<string, Hold>();
  #cancelTimer?: () => void;

  constructor(engine: EngineContext) {
    this.#engine = engine;
    engine.changes.add((events) => {
      if (this.#holds.size && events.some(({ type }) => type === "status")) queueMicrotask(() => this.#giveUp());
    });
  }

  /** A new hold covers the provider's other models too, unless the agent was moved to one to get round it. */
  #holdOn({ spec: { model }, wasMoved }: Agent): Hold | undefined {
    const own = this.#holds.get(model);
    if (own || wasMoved || !this.#holds.size) return own;
    const now = this.#engine.ports.now();
    return [...this.#holds].find(
      ([other, { failures, until }]) => providerOf(other) === providerOf(model) && failures === 1 && now < until,
    )?.[1];
  }

  /** Returns why the agent may make no request now. The first to ask after the reset becomes the one that tries. */
  holdBack(agent: Agent): string | undefined {
    const hold = this.#holdOn(agent);
    if (!hold) return undefined;
    const isOtherTrying = hold.trier !== agent && hold.trier?.status === "running";
    if (isOtherTrying || this.#engine.ports.now() < hold.until) return hold.cause;
    hold.trier = agent;
    return undefined;
  }

  /** Whether the agent is held by what only the user can end: a login, or a limit that no plan's reset explains. */
  needsUser(agent: Agent): boolean {
    const { state, config } = this.#engine;
    const hold = agent.status === "queued" && !mayFallBack(state, config.settings, agent) && this.#holdOn(agent);
    return hold ? hold.isLogin || hold.until - hold.since > LONGEST_RESET_MS : false;
  }

  get isAny(): boolean {
    return this.#holds.size > 0;
  }

  isHeld(model: string): boolean {
    return this.#engine.ports.now() < (this.#holds.get(model)?.until ?? 0);
  }

  /** A few words on what a queued agent is held for, and until when. */
  describe(agent: Agent): string | undefined {
    const hold = agent.status === "queued" && this.#holdOn(agent);
    if (!hold) return undefined;
    const left = hold.until - this.#engine.ports.now();
    const what = hold.isLogin ? `run /login ${providerOf(agent.spec.model)}` : "usage limit";
    return `${what}, ${left > 0 ? `next try in ${duration(left)}` : "trying again"}`;
  }

  /** Returns the cause, and whether it is news. */
  refused(agent: Agent, { why, text, ms }: Refused): { cause: string; isNew: boolean } {
    const [{ model }, now] = [agent.spec, this.#engine.ports.now()];
    const isLogin = why === "login";
    const cause = isLogin
      ? `The login to ${providerOf(model)} has expired. The user must run /login ${providerOf(model)}.`
      : `${model} has reached a usage limit: ${oneLine(text, 200)}`;
    const known = this.#holds.get(model);
    // Others that were under way when the first was refused say nothing new.
    if (known && known.trier !== agent) return { cause, isNew: false };
    const failures = (known?.failures ?? 0) + 1;
    const backoff = Math.min(FIRST_DELAY_MS * 2 ** (failures - 1), LONGEST_DELAY_MS);
    const delay = ms && failures === 1 ? ms : Math.max(ms ?? 0, backoff);
    this.#holds.set(model, { cause, isLogin, since: known?.since ?? now, until: now + delay, failures });
    this.#setTimer();
    return { cause, isNew: known?.isLogin !== isLogin };
  }

  answered(agent: Agent): void {
    if (this.#holds.get(agent.spec.model)?.trier !== agent) return;
    this.#holds.delete(agent.spec.model);
    this.#bringBack(agent.spec.model, Infinity);
    this.#engine.supervisor.reschedule();
  }

  /** An agent whose fallback is held too goes on with whichever of its models is free first. */
  #bringBack(model: string, max: number): void {
    const stranded = [...this.#engine.state.queue].filter(
      (agent) => isPutBack(agent) && hasFallenBackFrom(agent, model) && this.isHeld(agent.spec.model),
    );
    for (const agent of stranded.slice(0, max)) moveBack(this.#engine, agent, model, agent.cause ?? "usage limit");
  }

  /** A hold whose time has come needs an agent to try it. */
  #findTriers(): void {
    const inUse = new Set([...this.#engine.state.unfinished].filter(isAbleToTry).map(({ spec }) => spec.model));
    for (const model of this.#holds.keys()) if (!this.isHeld(model) && !inUse.has(model)) this.#bringBack(model, 1);
  }

  /** The user thinks that it has lifted. */
  tryNow(agent: Agent): void {
    const hold = this.#holdOn(agent);
    if (hold) hold.until = hold.since = this.#engine.ports.now();
  }

  #setTimer(): void {
    const { ports } = this.#engine;
    this.#cancelTimer?.();
    const waits = [...this.#holds.values()].map(({ until }) => until - ports.now()).filter((ms) => ms > 0);
    if (!waits.length) return;
    this.#cancelTimer = ports.after(tickFor(Math.min(...waits)), () => {
      this.#setTimer();
      if (!this.#engine.supervisor.isHalted) this.#findTriers();
      this.#engine.supervisor.reschedule();
    });
  }

  /** With nobody there, a long wait would look like a hang. The agents pause for good, and their parents are told. */
  #giveUp(): void {
    const { state, config, supervisor, ports } = this.#engine;
    if (ports.root.hasUser() || supervisor.isHalted) return;
    for (const agent of [...state.queue]) {
      const hold = agent.status === "queued" && this.#holdOn(agent);
      if (!hold || ports.now() >= hold.until || mayFallBack(state, config.settings, agent)) continue;
      const left = [...this.#holds].filter(([model]) => hasFallenBackFrom(agent, model)).map(([, other]) => other);
      if ([hold, ...left].some(({ isLogin, since, until }) => !isLogin && until - since <= SHORT_HOLD_MS)) continue;
      supervisor.finish([agent], { status: "paused", reason: "provider", cause: hold.cause });
    }
  }

  close(): void {
    this.#cancelTimer?.();
  }
}
