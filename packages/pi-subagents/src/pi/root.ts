// Root's Pi session, as the kernel knows it.
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import type { Message } from "@earendil-works/pi-ai";
import type { AgentSession } from "@earendil-works/pi-coding-agent";
import type { AgentEvent, Usage } from "../api/agents.ts";
import { AGENT_EVENT, TO_USER_TYPE } from "../api/names.ts";
import { listed } from "../base/text.ts";
import { Listeners, waitAtMost } from "../base/waiting.ts";
import { readConfiguration, withCurrentRoles } from "../config/configuration.ts";
import { newRole } from "../config/new-role.ts";
import type { ConfigPart } from "../config/parts.ts";
import { installedPackages, placeOf, subfolder } from "../config/place.ts";
import type { Configuration } from "../core/settings.ts";
import { splitModel } from "../core/spec.ts";
import type { Root } from "../kernel/ports.ts";
import type { ModelInfo, Models } from "../policy/snapshot.ts";
import { mailIdsIn } from "../storage/entries.ts";
import { folderOf } from "../storage/journal.ts";
import type { Location } from "../storage/store.ts";
import { bill } from "./billing.ts";
import { Binding } from "./binding.ts";
import { saveSessionNow } from "./compat/entries.ts";
import { watchReloads } from "./compat/session.ts";
import { Dialogs } from "./dialogs.ts";
import { assertEnforceable } from "./permission-system.ts";
import { SharedSession } from "./shared-session.ts";
import { describeModel, modelsOf, snapshotsOf } from "./snapshot.ts";

const MCP_WAIT_MS = 15_000;
const RELOAD_WAIT_MS = 10_000;

const MAX_CACHE_KEY = 64;

/** A request as it went to the provider, after every extension had had its say. System messages have the tools. */
export interface Prefix {
  messages: Message[];
  cacheKey: string;
}

export const cacheKeyOf = ({ sessionId }: AgentSession): string => sessionId.slice(0, MAX_CACHE_KEY);

/** Whether this Pi may have its session's agents, which another Pi may have left to it or may still have. */
export interface Custody extends Pick<Root, "isUserAway" | "mayGoOn"> {
  /** Why this Pi may not have the agents. The text completes "Agents are read only in this session: ". */
  whyNotTake(): string | undefined;
}

export class PiRoot implements Root {
  readonly session: AgentSession;
  readonly binding = new Binding();
  readonly isUserAway: boolean;
  readonly dialogs: Dialogs;
  readonly shared: SharedSession;
  /** By path: the last request of root and of each running in-process child, for a fork to share. */
  readonly lastRequests = new Map<string, Prefix>();
  /** Called at the end of every reload. */
  afterReload?: () => Promise<void>;
  /** While the user is away, these get what would have been shown. `from` is an agent, and absent for a warning. */
  readonly said = new Listeners<[said: { from?: string; text: string }]>();
  readonly snapshot: Root["snapshot"];
  readonly ask: Root["ask"];
  readonly assertEnforceable = assertEnforceable;
  readonly newRole = newRole;
  readonly subfolder = subfolder;
  readonly #reload: () => Promise<unknown> | undefined;
  readonly #custody: Custody;
  readonly #configParts: ConfigPart[];

  constructor(session: AgentSession, custody: Custody, configParts: ConfigPart[]) {
    this.session = session;
    this.#custody = custody;
    this.#configParts = configParts;
    this.isUserAway = custody.isUserAway;
    this.dialogs = new Dialogs(this.binding, () => session.settingsManager, this.isUserAway);
    this.ask = this.dialogs.ask;
    const file = session.sessionManager.getSessionFile();
    this.shared = new SharedSession(
      session.sessionManager,
      file !== undefined && existsSync(folderOf(dirname(file), this.id)),
    );
    this.snapshot = snapshotsOf(session);
    this.#reload = watchReloads(session, () => this.afterReload?.());
  }

  get id(): string {
    return this.session.sessionId;
  }

  /** Where its agents are to be kept. */
  get location(): Location {
    const manager = this.session.sessionManager;
    return {
      sessionFile: manager.getSessionFile(),
      sessionId: manager.getSessionId(),
      cwd: manager.getCwd(),
      saveRoot: () => saveSessionNow(manager),
      whyNotTake: () => this.#custody.whyNotTake(),
      warn: (text) => this.warn(text),
    };
  }

  models(): Models {
    return modelsOf(this.session);
  }

  model(key: string): ModelInfo | undefined {
    const model = this.session.modelRuntime.getModel(...splitModel(key));
    return model && describeModel(this.session, model);
  }

  readConfiguration(previous?: Configuration): Promise<Configuration> {
    const { sessionManager, settingsManager } = this.session;
    const cwd = sessionManager.getCwd();
    const place = placeOf(cwd, settingsManager.isProjectTrusted(), installedPackages(cwd, settingsManager));
    return readConfiguration(place, this.#configParts, previous);
  }

  rereadRoles(config: Configuration): Promise<Configuration> {
    return withCurrentRoles(config, this.#configParts);
  }

  isProjectTrusted(): boolean {
    return this.session.settingsManager.isProjectTrusted();
  }

  shell(): ReturnType<Root["shell"]> {
    const settings = this.session.settingsManager;
    return { path: settings.getShellPath(), commandPrefix: settings.getShellCommandPrefix() };
  }

  async awaitServers(): Promise<void> {
    const pending = this.binding.current?.pi.getPendingNamespaces() ?? [];
    if (pending.length) await waitAtMost(Promise.allSettled(pending.map(({ ready }) => ready)), MCP_WAIT_MS);
  }

  async ready(): Promise<void> {
    await this.binding.ready();
    // Guards that start after this extension have yet to restore their state. One of them may be waiting for an agent.
    const reload = this.#reload();
    if (!reload) return;
    await waitAtMost(reload, RELOAD_WAIT_MS);
    await this.binding.ready();
  }

  mayGoOn(): boolean {
    return this.#custody.mayGoOn();
  }

  deliveredMail(): string[] {
    this.shared.catchUp();
    return this.session.sessionManager.getEntries().flatMap(mailIdsIn);
  }

  /** In the middle of a reload there is no binding, and only a user reloads. */
  hasUser(): boolean {
    return this.isUserAway || (this.binding.current?.ctx.hasUI ?? true);
  }

  hasUnreadPrompt(): boolean {
    return this.session.getSteeringMessages().length > 0;
  }

  tellUser(from: string, text: string): void {
    if (this.isUserAway) return this.said.emit({ from, text });
    this.binding.use(({ pi, ctx }) =>
      ctx.mode === "tui" ? pi.appendEntry(TO_USER_TYPE, { from, text }) : this.binding.say(`${from}: ${text}`, "info"),
    );
  }

  warn(text: string): void {
    if (this.isUserAway) this.said.emit({ text });
    else this.binding.say(text);
  }

  bill(path: string, provider: string, model: string, usage: Usage): void {
    bill(this.binding, path, provider, model, usage);
  }

  emit(event: string, data: object): void {
    this.binding.use(({ pi }) => pi.events.emit(event, data));
  }

  announce(event: AgentEvent): void {
    this.emit(AGENT_EVENT, event);
  }

  /** Tells the user which agents were interrupted. In the terminal, the widget does that instead. */
  announceRecovery(interrupted: string[]): void {
    const text = `Interrupted when Pi last stopped: ${listed(interrupted, 8)}. To continue: /agents resume all`;
    this.binding.use(({ ctx }) => ctx.mode !== "tui" && this.warn(text));
  }
}
