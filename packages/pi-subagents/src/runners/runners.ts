// Opens children as Pi sessions, in root's process or in one of their own.
import { setImmediate as nextLoop } from "node:timers/promises";
import {
  buildSessionContext,
  getAgentDir,
  getPackageDir,
  type SessionEntry,
  type ToolDefinition,
} from "@earendil-works/pi-coding-agent";
import type { Execute } from "../api/agents.ts";
import { ROOT } from "../api/paths.ts";
import type { Child, SupervisorChannel } from "../engine/channel.ts";
import type { RemoteShell } from "../engine/machine-port.ts";
import type { LaunchPlan, Runner } from "../engine/ports.ts";
import { announcingChild } from "../integrations/permission-system.ts";
import type { PiRoot } from "../pi/root.ts";
import { tokensOf } from "../pi/spend.ts";
import type { Restraints } from "../policy/capabilities.ts";
import { isInside } from "../policy/extensions.ts";
import { usesSandbox } from "../policy/sandbox.ts";
import type { RootSnapshot } from "../policy/snapshot.ts";
import { assertSandboxStarts, openSandbox } from "../workspaces/shell/shell.ts";
import { channelToRoot, ExtensionCopies, onRootsBehalf } from "./extension-copies.ts";
import { type InProcess, openInProcess } from "./in-process.ts";
import { adoptSpawned } from "./orphans.ts";
import { rootGuards } from "./root-guards.ts";
import { forkEntries, inheritedEntries, trackCustoms } from "./session/history.ts";
import type { Launch } from "./session/launch.ts";
import { contextFilesFor } from "./session/places.ts";
import { type Prefix, trackPrefix } from "./session/prefix.ts";
import { skillPrompts } from "./session/skills.ts";

const OPENINGS_AT_ONCE = 16;

type DefineTools = (execute: Execute, roles: string, machines: string[]) => ToolDefinition[];

/** What the engine gives with a plan. */
interface Given {
  stopped: AbortSignal;
  freeProcesses: () => number;
  restraints: (root: RootSnapshot) => Restraints;
  remoteShell?: RemoteShell;
}

export class PiRunner implements Runner {
  readonly #root: PiRoot;
  readonly #defineTools: DefineTools;
  readonly #rootCustoms: () => SessionEntry[];
  /** By path: the last request of root and of each running in-process child, for a fork to share. */
  readonly #lastRequests = new Map<string, Prefix>();
  /** By path: what a fork that has not yet started will share. */
  readonly #forkPrefixes = new Map<string, Prefix>();
  /** Processes whose task is over. They no longer count as running, but still load the machine. */
  readonly #exiting = new Set<Promise<void>>();
  /** By root's runner, which a reload replaces. After that, an extension's files may have changed. */
  readonly #copies = new WeakMap<object, ExtensionCopies>();
  #openings = { ready: Promise.resolve(), size: 0 };
  // Pi's loader answers a second `import()` with the module half evaluated, so all callers share the first.
  #processRunner?: Promise<typeof import("./process/process.ts")>;

  constructor(root: PiRoot, defineTools: DefineTools) {
    this.#root = root;
    this.#defineTools = defineTools;
    this.#rootCustoms = trackCustoms(root.session.sessionManager);
    trackPrefix(root.session, (prefix) => this.#lastRequests.set(ROOT, prefix));
  }

  /** A few children open in each turn of the event loop, so that a large fan-out holds up neither keys nor requests. */
  nextTurn(): Promise<void> {
    const { ready, size } = this.#openings;
    this.#openings =
      size < OPENINGS_AT_ONCE ? { ready, size: size + 1 } : { ready: ready.then(() => nextLoop()), size: 1 };
    return this.#openings.ready;
  }

  fork(history: SessionEntry[] | undefined, turns: "all" | number): SessionEntry[] {
    const { messages } = history
      ? buildSessionContext(history)
      : this.#root.session.sessionManager.buildSessionContext();
    return forkEntries(messages, turns);
  }

  tokensIn(history: SessionEntry[]): number {
    const last = history.findLast(
      (entry) =>
        entry.type === "compaction" ||
        (entry.type === "message" && entry.message.role === "assistant" && entry.message.usage.totalTokens > 0),
    );
    const counted = last?.type === "message" && last.message.role === "assistant" ? last.message.usage.totalTokens : 0;
    const since = last ? history.slice(history.indexOf(last) + 1) : [];
    const added = tokensOf(since.flatMap((entry) => (entry.type === "message" ? [entry.message] : [])));
    return Math.max(counted + added, tokensOf(buildSessionContext(history).messages));
  }

  sharePrefix(parent: string, path: string): void {
    const prefix = this.#lastRequests.get(parent);
    if (prefix) this.#forkPrefixes.set(path, prefix);
  }

  hasPrefix(path: string): boolean {
    return this.#forkPrefixes.has(path);
  }

  async open(
    plan: LaunchPlan,
    channel: SupervisorChannel,
    stopped: AbortSignal,
    freeProcesses: () => number,
    restraints: (root: RootSnapshot) => Restraints,
    remoteShell?: RemoteShell,
  ): Promise<Child> {
    const launch = this.#complete(plan, channel);
    const given = { stopped, freeProcesses, restraints, remoteShell };
    if (!plan.sandbox) return this.#open(launch, channel, given);
    if (usesSandbox(plan.tools) || plan.hooks.length) await assertSandboxStarts(plan.sandbox.network);
    // Root owns the sandbox's folders, so they go also when a child's process is killed.
    const { opened, close } = await openSandbox(plan.sandbox);
    try {
      const child = await this.#open({ ...launch, openSandbox: opened }, channel, given);
      return { ...child, close: () => child.close().finally(close) };
    } catch (error) {
      await close();
      throw error;
    }
  }

  #open(
    launch: Launch,
    channel: SupervisorChannel,
    { stopped, freeProcesses, restraints, remoteShell }: Given,
  ): Promise<Child> {
    const root = this.#root;
    const prefix = this.#forkPrefixes.get(launch.path);
    this.#forkPrefixes.delete(launch.path);
    const custom = root.dialogs.custom(launch.path, stopped, (change) => channel.report({ type: "dialog", change }));
    const askRoot = rootGuards(launch, channel, { root, restraints, stopped, custom });
    return announcingChild(
      (event, data) => root.emit(event, data),
      launch,
      async () => {
        if (launch.runner === "in-process")
          return this.#openHere(launch, channel, { askRoot, custom, prefix, remoteShell });
        const { openProcess } = await (this.#processRunner ??= import("./process/process.ts"));
        return openProcess(launch, channel, {
          root: root.session,
          askRoot,
          remoteShell,
          stopped,
          freeProcesses,
          exiting: this.#exiting,
        });
      },
    );
  }

  /** Adds root's flags and settings, and the state that its extensions have saved. */
  #complete(plan: LaunchPlan, channel: SupervisorChannel): Launch {
    const { settingsManager, extensionRunner } = this.#root.session;
    const entries = plan.entries as SessionEntry[];
    const loadsAny = plan.extensions.some(({ loads }) => loads !== "nothing");
    for (const entry of loadsAny ? inheritedEntries(this.#rootCustoms(), entries, plan.role) : []) {
      entries.push({ ...entry, parentId: entries.at(-1)?.id ?? null });
      channel.record(entry);
    }
    const settings = settingsManager.getSettings();
    return {
      ...plan,
      entries,
      rootCwd: this.#root.session.sessionManager.getCwd(),
      rootTools: this.#root.session.getActiveToolNames(),
      appendPrompt: [...plan.appendPrompt, ...skillPrompts(this.#root.session, plan)],
      flags: [...extensionRunner.getFlagValues()],
      settings: { ...settings, cacheWarming: "off", compaction: { ...settings.compaction, ...plan.compaction } },
      trusted: settingsManager.isProjectTrusted(),
      agentsFiles: contextFilesFor(this.#root.session, plan),
      readable: plan.copies.length ? this.#readable() : [],
      hasUi: this.#root.hasUser(),
    };
  }

  /** Pi's prompt names its docs and the skills by their paths, and long results are saved beside the session. */
  #readable(): string[] {
    const { resourceLoader, sessionManager } = this.#root.session;
    const skills = resourceLoader.getSkills().skills.map(({ baseDir }) => baseDir);
    const folders = [getAgentDir(), getPackageDir(), sessionManager.getSessionDir(), ...skills];
    return folders.filter((folder) => folder && !isInside(sessionManager.getCwd(), folder));
  }

  async #openHere(
    launch: Launch,
    given: SupervisorChannel,
    options: Pick<InProcess, "askRoot" | "custom" | "prefix" | "remoteShell">,
  ): Promise<Child> {
    const { session } = this.#root;
    const copies = this.#copies.get(session.extensionRunner) ?? new ExtensionCopies();
    this.#copies.set(session.extensionRunner, copies);
    const channel = channelToRoot(given);
    const lease = copies.lease((text) => channel.report({ type: "warning", text }));
    const child = await openInProcess(launch, channel, {
      ...options,
      root: session,
      tools: this.#defineTools(channel.execute, launch.roles, launch.machines),
      onRequest: (request) => this.#lastRequests.set(launch.path, request),
      askRoot: onRootsBehalf(options.askRoot),
      remoteShell: options.remoteShell && onRootsBehalf(options.remoteShell),
      lease,
    }).catch((error: unknown) => {
      lease.release();
      throw error;
    });
    const stopAdopting = adoptSpawned();
    const close = async (): Promise<void> => {
      await child.close();
      lease.release();
      stopAdopting();
      this.#lastRequests.delete(launch.path);
    };
    return { ...child, close };
  }
}
