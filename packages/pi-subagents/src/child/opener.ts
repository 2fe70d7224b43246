// Opens children as Pi sessions, in root's process or in one of their own.
import { getAgentDir, getPackageDir, type SessionEntry, type ToolDefinition } from "@earendil-works/pi-coding-agent";
import type { Execute } from "../api/agents.ts";
import { lazy } from "../base/lazy.ts";
import { adoptSpawned } from "../base/orphans.ts";
import { isInside } from "../base/paths.ts";
import type { Child, SupervisorChannel } from "../kernel/channel.ts";
import type { LaunchPlan, Opening } from "../kernel/ports.ts";
import { announcingChild } from "../pi/permission-system.ts";
import type { PiRoot, Prefix } from "../pi/root.ts";
import { channelToRoot, ExtensionCopies, onRootsBehalf } from "./extension-copies.ts";
import { inheritedEntries, trackCustoms } from "./history.ts";
import { type InProcess, openInProcess } from "./in-process.ts";
import { contextFilesFor, type Launch } from "./launch.ts";
import type { ChildModule } from "./parts.ts";
import { skillPrompts } from "./resources.ts";
import { rootGuards } from "./root-guards.ts";
import { aimText } from "./workplace.ts";

const loadProcessRunner = lazy(() => import("./process/process.ts"));

export type DefineTools = (execute: Execute, roles: string, machines: string[]) => ToolDefinition[];

/** `prefix` is the request that a full fork starts with. */
type Given = Opening & { prefix?: Prefix };

export class Opener {
  readonly #root: PiRoot;
  readonly #defineTools: DefineTools;
  readonly #rootCustoms: () => SessionEntry[];
  readonly #modules: ChildModule[];
  /** By root's runner, which a reload replaces. After that, an extension's files may have changed. */
  readonly #copies = new WeakMap<object, ExtensionCopies>();

  constructor(root: PiRoot, defineTools: DefineTools, modules: ChildModule[]) {
    this.#root = root;
    this.#defineTools = defineTools;
    this.#modules = modules;
    this.#rootCustoms = trackCustoms(root.session.sessionManager);
  }

  open(plan: LaunchPlan, channel: SupervisorChannel, { stopped, restraints, prefix }: Given): Promise<Child> {
    const [root, launch] = [this.#root, this.#complete(plan, channel)];
    const custom = root.dialogs.custom(launch.path, stopped, (change) => channel.report({ type: "dialog", change }));
    const askRoot = rootGuards(launch, channel, { root, restraints, stopped, custom, modules: this.#modules });
    return announcingChild(
      (event, data) => root.emit(event, data),
      launch,
      async () => {
        if (launch.runner === "in-process") return this.#openHere(launch, channel, { askRoot, custom, prefix });
        const { openProcess } = await loadProcessRunner();
        return openProcess(launch, channel, { root: root.session, askRoot, stopped });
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
    const shellCommandPrefix = settings.shellCommandPrefix && aimText(plan, settings.shellCommandPrefix);
    return {
      ...plan,
      entries,
      rootCwd: this.#root.session.sessionManager.getCwd(),
      rootTools: this.#root.session.getActiveToolNames(),
      appendPrompt: [...plan.appendPrompt, ...skillPrompts(this.#root.session, plan)],
      flags: [...extensionRunner.getFlagValues()],
      settings: {
        ...settings,
        shellCommandPrefix,
        cacheWarming: "off",
        compaction: { ...settings.compaction, ...plan.compaction },
      },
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
    options: Pick<InProcess, "askRoot" | "custom" | "prefix">,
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
      onRequest: (request) => this.#root.lastRequests.set(launch.path, request),
      askRoot: onRootsBehalf(options.askRoot),
      modules: this.#modules,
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
      this.#root.lastRequests.delete(launch.path);
    };
    return { ...child, close };
  }
}

export { loadChildModules } from "./parts.ts";
