// One root session's agents, with the supervisor's ports wired to Pi. It outlives `/reload`.
import { randomBytes } from "node:crypto";
import type { AgentSession, SessionEntry } from "@earendil-works/pi-coding-agent";
import type { Ports } from "../control/ports.ts";
import { recover } from "../control/recovery.ts";
import { Supervisor } from "../control/supervisor.ts";
import type { Event } from "../core/events.ts";
import { TO_USER_TYPE } from "../core/letters.ts";
import { parentOf, ROOT } from "../core/paths.ts";
import { type Agent, agentAt, type Env, isAgent, type Member, type State } from "../core/state.ts";
import { errorText, listed } from "../core/text.ts";
import { bounded } from "../session/harness.ts";
import { letterIn, mailIdsIn } from "../session/mailbox.ts";
import { violation } from "../session/output-schema.ts";
import { type Prefix, trackPrefix } from "../session/prefix.ts";
import { trackEdits } from "../session/tool-watch.ts";
import { bill, billWhatIsOwed } from "./billing.ts";
import { Binding } from "./binding.ts";
import { saveWorktree } from "./checkouts.ts";
import { type Configuration, readConfiguration, withCurrentRoles } from "./configuration.ts";
import { Delivery } from "./delivery.ts";
import { Dialogs } from "./dialogs.ts";
import { openChild } from "./launching.ts";
import { ownEntries, recall } from "./recall.ts";
import { keepWhole, Storage } from "./storage.ts";
import { callTool } from "./tool-calls.ts";

const HALT_MS = 8000;
const LEAVING_MS = 2000;
const STARTERS = ["spawn_agent", "followup_task", "run_agent"];

export class Tree {
  readonly root: AgentSession;
  readonly binding = new Binding();
  readonly dialogs = new Dialogs(this.binding, () => this.root.settingsManager);
  readonly delivery: Delivery;
  /** By path: the last request of root and of each running in-process child, for a fork to share. */
  readonly lastRequests = new Map<string, Prefix>();
  /** By path: what a fork that has not yet started will share. */
  readonly forkPrefixes = new Map<string, Prefix>();
  /** By caller: its tool calls that may yet start an agent. */
  readonly starting = new Map<string, Set<Promise<unknown>>>();
  /** The agents of root's scripts that an abort has stopped, and when. */
  readonly aborted = new Map<Agent, number>();
  /** Waits for the file edits of root's present reply. */
  readonly rootEditsDone: () => Promise<unknown>;
  config: Configuration;
  storage: Storage;
  supervisor: Supervisor;
  readonly #listeners = new Set<(events: Event[]) => void>();
  readonly #entryListeners = new Set<(agent: Agent, entry: SessionEntry) => void>();
  readonly #said = new Set<string>();
  // Mail ids must differ from those of other trees and earlier runs, which a forked or reopened transcript may hold.
  readonly #idPrefix = randomBytes(5).toString("hex");
  #ids = 0;
  #readingRoles?: Promise<void>;
  #starts = new AbortController();
  /** `starts` as it was when root began its present reply, whose calls know of no later stop. */
  #replyStarts = this.#starts.signal;
  #closed = false;

  constructor(root: AgentSession, config: Configuration) {
    this.root = root;
    this.config = config;
    this.storage = new Storage(root.sessionManager);
    keepWhole(root.sessionManager);
    this.rootEditsDone = trackEdits(root);
    this.supervisor = this.#supervise();
    this.delivery = new Delivery(this);
    trackPrefix(root, (prefix) => this.lastRequests.set(ROOT, prefix));
    root.subscribe(({ type }) => {
      if (type === "turn_start") this.#replyStarts = this.starts;
    });
    this.subscribe((events) => this.#announce(events));
    this.#recover();
    this.#compareWithRoot();
    this.#sayWhatIsWrong();
  }

  get state(): State {
    return this.supervisor.state;
  }

  /** Why the agents can only be looked at. */
  get fault(): string | undefined {
    return this.#closed ? "This session's agents are closed." : this.storage.journal?.fault;
  }

  env(): Env {
    const { limits, budget, taskBudget } = this.config.settings;
    return { now: Date.now(), limits, budget, taskBudget, newId: this.#newId };
  }

  readonly #newId = (): string => `${this.#idPrefix}-${++this.#ids}`;

  /** Runs one of the agent tools. */
  async call(caller: string, tool: string, args: unknown, signal?: AbortSignal): Promise<unknown> {
    if (caller !== ROOT || !STARTERS.includes(tool)) return callTool(this, caller, tool, args, signal);
    this.#replyStarts.throwIfAborted();
    return callTool(this, caller, tool, args, AbortSignal.any([this.#replyStarts, ...(signal ? [signal] : [])]));
  }

  /** Aborts at the next `cancelStarts`. */
  get starts(): AbortSignal {
    return this.#starts.signal;
  }

  /** Refuses the agents that are on their way: those being set up, and all that a running script would go on to start. */
  cancelStarts(why: string): void {
    this.#starts.abort(new Error(why));
    this.#starts = new AbortController();
  }

  /** The listener gets no events when only something live has changed, which is often: it must be cheap. */
  subscribe(listener: (events: Event[]) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  onEntry(listener: (agent: Agent, entry: SessionEntry) => void): () => void {
    this.#entryListeners.add(listener);
    return () => this.#entryListeners.delete(listener);
  }

  until(condition: () => boolean): Promise<void> {
    return new Promise((resolve) => {
      if (condition()) return resolve();
      const stop = this.subscribe(() => {
        if (!condition()) return;
        stop();
        resolve();
      });
    });
  }

  /** Reads the settings and roles again, and the journal too if another Pi has had it. */
  async refresh(): Promise<void> {
    this.config = await readConfiguration(this.root, this.config);
    if (this.#closed) return;
    this.takeOverJournal();
    this.#sayWhatIsWrong();
    if (this.fault) return;
    this.supervisor.ledger.flush();
    this.supervisor.reconsider();
  }

  takeOverJournal(): void {
    if (this.#closed || !this.storage.journal?.isStale) return;
    this.storage.close();
    this.storage = new Storage(this.root.sessionManager);
    this.supervisor = this.#supervise();
    this.#recover();
  }

  /** The spawns of one reply share one reading. */
  rereadRoles(): Promise<void> {
    const before = this.config;
    this.#readingRoles ??= withCurrentRoles(before)
      .then((current) => {
        // A refresh in the meantime has read more, and later.
        if (this.config === before) this.config = current;
        this.#sayWhatIsWrong();
      })
      .finally(() => (this.#readingRoles = undefined));
    return this.#readingRoles;
  }

  async close(): Promise<void> {
    this.delivery.close();
    const halting = this.supervisor.halt();
    this.cancelStarts("This session is closing.");
    // Pi aborts root's script just before it says that it is leaving. Put back, its agents are recovered like any others.
    for (const [{ path, status, reason }, at] of this.aborted) {
      if (status !== "interrupted" || reason || Date.now() - at > LEAVING_MS) continue;
      this.supervisor.ledger.note([{ type: "status", path, status: "queued" }]);
    }
    await bounded(halting, HALT_MS);
    this.#closed = true;
    this.supervisor.stirred();
    this.storage.close();
    this.binding.detach();
  }

  #sayWhatIsWrong(): void {
    const news = [this.fault, this.config.error, ...this.config.warnings].filter(
      (text) => text && !this.#said.has(text),
    );
    for (const text of news) this.#said.add(text ?? "");
    if (news.length) this.binding.say(`pi-subagents: ${news.join("\n")}`);
  }

  #recover(): void {
    if (this.fault || !this.state.agents.size) return;
    const stopped = recover(this.supervisor, this.env(), (member) =>
      recall(this.#entriesOf(member), isAgent(member) ? member.task.round : undefined),
    ).map(({ path }) => path);
    if (!stopped.length) return;
    const text = `Interrupted when Pi last stopped: ${listed(stopped, 8)}. To continue: /agents resume all`;
    // In the terminal the widget says it.
    this.binding.use(({ ctx }) => ctx.mode !== "tui" && this.binding.say(text));
  }

  #entriesOf(member: Member): SessionEntry[] {
    if (!isAgent(member)) return this.root.sessionManager.getEntries();
    try {
      return this.storage.transcripts.read(member.spec.id).entries;
    } catch (error) {
      this.binding.say(`The history of ${member.path} cannot be read: ${errorText(error)}`);
      return [];
    }
  }

  /** Root's session and the journal are written one after the other, and can be moved or deleted apart. */
  #compareWithRoot(): void {
    if (this.fault || !this.storage.folder) return;
    const entries = ownEntries(this.root.sessionManager);
    billWhatIsOwed(this.binding, this.state, entries);
    if (!this.state.agents.size && entries.some(letterIn)) {
      this.binding.say(`This session's earlier agents cannot be continued: ${this.storage.folder} has no history.`);
    }
  }

  #announce(events: Event[]): void {
    for (const event of events) {
      if (event.type !== "status") continue;
      const { path, status } = event;
      const { role, id: sessionId } = agentAt(this.state, path).spec;
      this.binding.use(({ pi }) =>
        pi.events.emit("pi-subagents:agent", { path, parent: parentOf(path), role, status, sessionId }),
      );
    }
  }

  #supervise(): Supervisor {
    const { storage } = this;
    const ports: Ports = {
      env: () => this.env(),
      after(ms, run) {
        const timer = setTimeout(run, ms);
        return () => clearTimeout(timer);
      },
      journal: storage,
      save: (name, text) => storage.save(name, text),
      open: (agent, link, stopped) => openChild(this, agent, link, stopped),
      record: (agent, entry) => {
        storage.record(agent.spec.id, entry);
        for (const listener of this.#entryListeners) listener(agent, entry);
        return mailIdsIn(entry);
      },
      release: (agent) => {
        storage.transcripts.release(agent.spec.id);
        this.lastRequests.delete(agent.path);
      },
      saveChanges: saveWorktree,
      violation,
      call: (caller, tool, args, signal) => this.call(caller, tool, args, signal),
      ask: this.dialogs.ask,
      // In the middle of a reload there is no binding, and only a user reloads.
      hasUser: () => this.binding.current?.ctx.hasUI ?? true,
      isRootHushed: () => this.delivery.isHushed,
      tellUser: (from, text) =>
        this.binding.use(({ pi, ctx }) =>
          ctx.mode === "tui"
            ? pi.appendEntry(TO_USER_TYPE, { from, text })
            : this.binding.say(`${from}: ${text}`, "info"),
        ),
      bill: (path, { provider, model, spend }) => bill(this.binding, path, provider, model, spend.usage),
      warn: (text) => this.binding.say(text),
    };
    const supervisor = new Supervisor(storage.state, ports);
    supervisor.subscribe((events) => this.#listeners.forEach((listener) => listener(events)));
    return supervisor;
  }
}
