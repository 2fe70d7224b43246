// One root session's agents, and all that the commands work with. It knows the world only through its ports.
import { randomBytes } from "node:crypto";
import { depthOf, parentOf } from "../api/paths.ts";
import { Refusal } from "../api/refusal.ts";
import { KeyedMutex } from "../base/keyed-mutex.ts";
import { Listeners } from "../base/listeners.ts";
import { errorText } from "../base/text.ts";
import { waitAtMost } from "../base/waiting.ts";
import type { Event } from "../core/events.ts";
import { mayFallBack } from "../core/fallbacks.ts";
import type { Configuration } from "../core/settings.ts";
import {
  type Agent,
  agentAt,
  awaitsDialog,
  type Env,
  isAgent,
  isWorkflow,
  shownStatus,
  type State,
} from "../core/state.ts";
import { Copies } from "./copies.ts";
import { Handover } from "./handover.ts";
import { Holds } from "./holds.ts";
import { InFlight } from "./in-flight.ts";
import type { Ports, Store } from "./ports.ts";
import { Slots } from "./slots.ts";
import { Starts } from "./starts.ts";
import { Supervisor, type TaskRun } from "./supervisor.ts";

const HALT_MS = 8000;
const LEAVING_MS = 2000;

type StartRun = (engine: Engine, agent: Agent, previous: Promise<void> | undefined) => TaskRun;

export class Engine {
  readonly ports: Ports;
  readonly starts = new Starts();
  /** The keys are a checkout's folder and a script's `reuse` key. */
  readonly locks = new KeyedMutex();
  /** Listeners get no events when only an agent's progress has changed, which is often: they must be cheap. */
  readonly changes = new Listeners<[events: Event[]]>();
  readonly entries = new Listeners<[agent: Agent, entry: object]>();
  readonly holds = new Holds(this);
  readonly inFlight = new InFlight();
  readonly handover = new Handover(this);
  /** The store has been opened again, and `state` is a new one. */
  readonly reopened = new Listeners<[]>();
  readonly copies = new Copies(this);
  readonly slots = new Slots(this);
  /** The agents of root's scripts that an abort has stopped, and when. */
  readonly abortedScripts = new Map<Agent, number>();
  config: Configuration;
  store: Store;
  supervisor: Supervisor;
  /** Why no agent may work with this Pi, once that is known. */
  incompatibility?: string;
  readonly #startRun: StartRun;
  readonly #warned = new Set<string>();
  // Mail ids must differ from those of other trees and earlier runs, which a forked or reopened transcript may hold.
  readonly #idPrefix = randomBytes(5).toString("hex");
  #ids = 0;
  #readingRoles?: Promise<void>;
  #closed = false;

  constructor(ports: Ports, config: Configuration, startRun: StartRun) {
    this.ports = ports;
    this.config = config;
    this.#startRun = startRun;
    this.store = ports.openStore();
    this.supervisor = this.#supervise();
    this.changes.add((events) => this.#announce(events));
    this.#recover();
    this.#warnOfProblems();
  }

  get state(): State {
    return this.store.state;
  }

  get isClosed(): boolean {
    return this.#closed;
  }

  /** Why the agents can only be looked at. */
  get readOnlyReason(): string | undefined {
    return this.#closed ? "This session's agents are closed." : this.store.readOnlyReason;
  }

  env(): Env {
    const { limits, budget, taskBudget } = this.config.settings;
    return { now: this.ports.now(), limits, budget, taskBudget, newId: this.#newId };
  }

  readonly #newId = (): string => `${this.#idPrefix}-${++this.#ids}`;

  assertWritable(): void {
    if (this.readOnlyReason) throw new Refusal(this.#closed ? "unavailable" : "read_only", this.readOnlyReason);
  }

  /** Comes before every task. The spawns of one reply share one reading of the roles. */
  async assertStartable(): Promise<void> {
    this.#readingRoles ??= this.#rereadRoles().finally(() => (this.#readingRoles = undefined));
    await this.#readingRoles;
    this.assertWritable();
    if (this.incompatibility) throw new Refusal("incompatible_pi", this.incompatibility);
    if (this.config.error) throw new Refusal("bad_settings", this.config.error);
  }

  async #rereadRoles(): Promise<void> {
    const before = this.config;
    const current = await this.ports.root.rereadRoles(before);
    // A refresh in the meantime has read more, and later.
    this.#adopt(this.config === before ? current : this.config);
  }

  /** For when the user acts: reads all the settings again. */
  async refresh(): Promise<void> {
    this.#adopt(await this.ports.root.readConfiguration(this.config));
    if (this.readOnlyReason) return;
    this.store.flush();
    this.supervisor.reschedule();
    this.inFlight.wakeAll();
  }

  #adopt(config: Configuration): void {
    this.config = config;
    this.follow();
    if (!this.#closed) this.#warnOfProblems();
  }

  /** Shows what another Pi has done to the agents, and with `mayTake` takes them over once it has let go. */
  follow(mayTake = true): void {
    if (this.#closed) return;
    if (mayTake && this.store.isStale) {
      this.store.close();
      this.store = this.ports.openStore();
      this.supervisor = this.#supervise();
      this.#recover();
      this.reopened.emit();
    } else if (!this.store.follow()) return;
    this.changes.emit([]);
  }

  /** Pi has done something that no promise can be kept with. Agents at work pause, and no other starts. */
  declareIncompatible(why: string): void {
    if (this.incompatibility) return;
    this.incompatibility = why;
    this.ports.root.warn(why);
    if (this.readOnlyReason) return;
    const parentsFirst = [...this.state.unfinished].toSorted((a, b) => depthOf(a.path) - depthOf(b.path));
    this.supervisor.finish(parentsFirst, { status: "paused", cause: why });
  }

  /** Pi aborts root's script just before it says that it is leaving. Put back, its agents fare like any others. */
  requeueAbortedScripts(): void {
    for (const [{ path, status, reason }, at] of this.abortedScripts) {
      if (status !== "interrupted" || reason || this.ports.now() - at > LEAVING_MS) continue;
      this.supervisor.note([{ type: "status", path, status: "queued" }]);
    }
    this.abortedScripts.clear();
  }

  async close(): Promise<void> {
    if (this.#closed) return;
    const halting = this.supervisor.halt();
    this.holds.close();
    this.starts.cancel("This session is closing.");
    this.requeueAbortedScripts();
    await waitAtMost(
      halting.then(() => (this.readOnlyReason ? undefined : this.copies.close())),
      HALT_MS,
    );
    this.#closed = true;
    this.changes.emit([]);
    this.store.close();
  }

  warnOnce(text: string): void {
    if (!this.#warned.has(text)) this.ports.root.warn(text);
    this.#warned.add(text);
  }

  #warnOfProblems(): void {
    const fresh = (problems: (string | undefined)[]): string[] => {
      const unsaid = problems.filter((text): text is string => text !== undefined && !this.#warned.has(text));
      for (const text of unsaid) this.#warned.add(text);
      return unsaid;
    };
    // Detached agents are announced by whoever decides whether they come back.
    const readOnly = this.store.elsewhere === "detached" ? undefined : this.readOnlyReason;
    const news = fresh([readOnly, this.config.error, ...this.config.warnings]);
    // Roles are judged by the settings, so a mistake in those would make good roles seem flawed.
    const roleWarnings = this.config.error ? [] : this.config.roleWarnings;
    // A collection of hundreds of roles always has a few flaws, and they get one line.
    const [first, ...rest] = fresh(roleWarnings.slice(0, 20));
    if (first) news.push(rest.length ? `${first}. /agents doctor lists this and other problems with roles.` : first);
    if (news.length) this.ports.root.warn(`pi-subagents: ${news.join("\n")}`);
  }

  /** Only the transcripts of root and of unfinished agents are read. */
  #recover(): void {
    if (this.readOnlyReason || !this.state.agents.size) return;
    const { root } = this.ports;
    if (this.state.handed && root.mayGoOn()) return this.handover.take(this.state.handed);
    const nothing = { delivered: [], replies: [], answered: false };
    const interrupted = this.supervisor.recover((member) => {
      try {
        return isAgent(member) ? this.store.read(member) : { ...nothing, delivered: root.deliveredMail() };
      } catch (error) {
        root.warn(`The history of ${member.path} cannot be read: ${errorText(error)}`);
        return nothing;
      }
    });
    if (interrupted.length) root.announceRecovery(interrupted.map(({ path }) => path));
  }

  #announce(events: Event[]): void {
    for (const event of events) {
      if (event.type !== "status") continue;
      const [{ path }, status] = [event, shownStatus(event)];
      const { role, id: sessionId } = agentAt(this.state, path).spec;
      this.ports.root.announce({ path, parent: parentOf(path), role, status, sessionId });
    }
  }

  #mayStart(agent: Agent): boolean {
    if (awaitsDialog(agent) && this.ports.root.isUserAway) return false;
    if (this.slots.keepsWaiting(agent)) return false;
    return isWorkflow(agent) || !this.holds.holdBack(agent) || mayFallBack(this.state, this.config.settings, agent);
  }

  #supervise(): Supervisor {
    return new Supervisor({
      store: this.store,
      root: this.ports.root,
      env: () => this.env(),
      after: this.ports.after,
      mayStart: (agent) => this.#mayStart(agent),
      startRun: (agent, previous) => this.#startRun(this, agent, previous),
      onChange: (events) => this.changes.emit(events),
    });
  }
}
