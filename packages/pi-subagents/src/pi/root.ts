// Root's Pi session, as the engine knows it.
import { existsSync } from "node:fs";
import type { AgentSession } from "@earendil-works/pi-coding-agent";
import type { AgentEvent, Usage } from "../api/agents.ts";
import { AGENT_EVENT, TO_USER_TYPE } from "../api/names.ts";
import { Listeners } from "../base/listeners.ts";
import { listed } from "../base/text.ts";
import { waitAtMost } from "../base/waiting.ts";
import { readConfiguration, withCurrentRoles } from "../config/configuration.ts";
import { newRole } from "../config/new-role.ts";
import { installedPackages, placeOf } from "../config/place.ts";
import { subfolder } from "../config/subfolder.ts";
import type { Configuration } from "../core/settings.ts";
import { splitModel } from "../core/spec.ts";
import type { Root } from "../engine/ports.ts";
import { type Preflight, trackPreflights } from "../integrations/codex-services.ts";
import { assertEnforceable } from "../integrations/permission-system.ts";
import type { ModelInfo, Models } from "../policy/snapshot.ts";
import { mailIdsIn } from "../storage/entries.ts";
import type { Location } from "../storage/store.ts";
import { bill } from "./billing.ts";
import { Binding, type Bound } from "./binding.ts";
import { saveSessionNow } from "./compat/entries.ts";
import { watchReloads } from "./compat/session.ts";
import { Claim } from "./detach/claim.ts";
import { Dialogs } from "./dialogs.ts";
import { SharedSession } from "./shared-session.ts";
import { describeModel, modelsOf, snapshotsOf } from "./snapshot.ts";

const MCP_WAIT_MS = 15_000;
const RELOAD_WAIT_MS = 10_000;

export class PiRoot implements Root {
  readonly session: AgentSession;
  readonly binding = new Binding();
  readonly isUserAway: boolean;
  readonly dialogs: Dialogs;
  readonly shared: SharedSession;
  readonly claim: Claim;
  /** While the user is away, these get what would have been shown. `from` is an agent, and absent for a warning. */
  readonly said = new Listeners<[said: { from?: string; text: string }]>();
  readonly snapshot: Root["snapshot"];
  readonly ask: Root["ask"];
  readonly rereadRoles = withCurrentRoles;
  readonly assertEnforceable = assertEnforceable;
  readonly newRole = newRole;
  readonly subfolder = subfolder;
  readonly #reload: () => Promise<unknown> | undefined;
  readonly #preflights = new WeakMap<Bound, () => Preflight[]>();

  constructor(session: AgentSession, isUserAway: boolean) {
    this.session = session;
    this.isUserAway = isUserAway;
    this.dialogs = new Dialogs(this.binding, () => session.settingsManager, isUserAway);
    this.ask = this.dialogs.ask;
    this.claim = new Claim(session, isUserAway);
    this.shared = new SharedSession(session.sessionManager, existsSync(this.claim.files?.folder ?? ""));
    this.snapshot = snapshotsOf(session);
    this.#reload = watchReloads(session);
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
      whyNotTake: () => this.claim.whyNotTake(),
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
    return readConfiguration(place, previous);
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

  /** The guards that are registered with the Codex conversion package now. */
  async preflights(): Promise<Preflight[]> {
    const bound = await this.binding.ready();
    const list = this.#preflights.get(bound) ?? trackPreflights(bound.pi.events);
    this.#preflights.set(bound, list);
    return list();
  }

  mayGoOn(): boolean {
    return this.claim.isEntitled;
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

  /** In the terminal the widget says it. */
  announceRecovery(interrupted: string[]): void {
    const text = `Interrupted when Pi last stopped: ${listed(interrupted, 8)}. To continue: /agents resume all`;
    this.binding.use(({ ctx }) => ctx.mode !== "tui" && this.warn(text));
  }
}
