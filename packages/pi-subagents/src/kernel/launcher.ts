// Opens a child's session: works out what it gets from root as it is now, and hands that plan to the runner.
import { parentOf } from "../api/paths.ts";
import { Refusal } from "../api/refusal.ts";
import { untilAborted } from "../base/waiting.ts";
import { REPLIES_KEPT } from "../core/answers.ts";
import { historyLost } from "../core/notices.ts";
import { splitModel } from "../core/spec.ts";
import { type Agent, isUnfinished, lineageOf } from "../core/state.ts";
import { nextTask } from "../core/tasks.ts";
import { AGENT_TOOLS, LEAF_TOOLS } from "../core/tool-names.ts";
import { withoutForbidden } from "../policy/capabilities.ts";
import { withProvider } from "../policy/extensions.ts";
import { promptOf } from "../policy/prompt.ts";
import type { Authority } from "./authority.ts";
import type { Child, Exec, SupervisorChannel } from "./channel.ts";
import type { LaunchPlan, Runner } from "./ports.ts";
import type { Progress } from "./progress.ts";
import { type Service, workspaceOf } from "./service.ts";
import type { Supervisor } from "./supervisor.ts";
import type { Tree } from "./tree.ts";
import type { OpenWorkspace } from "./workspace.ts";

interface Parts {
  tree: Tree;
  supervisor: Supervisor;
  authority: Authority;
  runner: Runner;
  services: Service[];
}

export const noShell: Exec = () => Promise.reject(new Error("This agent's workspace has no shell of its own."));

/** Runs an agent's `check`, the command that must pass before its answer counts or lands. Returns why it failed, if it did. */
export function runCheck(child: Child, workspace: OpenWorkspace, check: string): Promise<string | undefined> {
  async function run(): Promise<string | undefined> {
    const { result, output } = await child.check(check);
    if (result === "blocked")
      throw new Refusal("not_allowed", `Its check (${check}) was not allowed to run: ${output}`);
    return result === "passed" ? undefined : `The check (${check}) failed:\n${output}`;
  }
  return workspace.check?.(run) ?? run();
}

export class Launcher {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Without `progress`, the session is not for a task, and gets no history. */
  async open(
    agent: Agent,
    workspace: OpenWorkspace,
    channel: SupervisorChannel & { progress?: Progress },
    stopped: AbortSignal,
  ): Promise<Child> {
    const { tree, authority, runner } = this.#parts;
    // In the middle of a reload, no server is known yet.
    await tree.root.ready();
    await tree.root.awaitServers();
    await runner.nextTurn();
    await tree.root.ready();
    stopped.throwIfAborted();
    const [plan, restraints] = [this.#plan(agent, channel.progress), authority.restraintsOn(agent)];
    await workspace.equip?.(plan);
    return runner.open(plan, channel, { stopped, restraints });
  }

  #plan(agent: Agent, progress: Progress | undefined): LaunchPlan {
    const { tree, authority, runner, services } = this.#parts;
    const [{ settings }, { path, spec }] = [tree.config, agent];
    const [root, role] = [tree.root.snapshot(), authority.roleOf(agent)];
    const child = authority.configOf(agent, root);
    if (progress) progress.given = child.capabilities;
    // A full fork is declared its parent's agent tools, and a refusal teaches it more than "not found" would.
    const agentTools = authority.rolesFor(path, root).size || runner.hasPrefix(path) ? AGENT_TOOLS : LEAF_TOOLS;
    const plan: LaunchPlan = {
      path,
      role: role.name,
      // A workflow opens a session only to run its check.
      runner: spec.runner === "script" ? "in-process" : spec.runner,
      sessionId: spec.id,
      parentSessionId: tree.state.agents.get(parentOf(path))?.spec.id ?? tree.root.id,
      rootSessionId: tree.root.id,
      cwd: tree.cwdOf(path),
      copies: [],
      variables: {},
      isSandboxed: child.sandbox !== "off",
      model: spec.model,
      thinking: spec.thinking,
      tools: [...child.tools, ...withoutForbidden(root, role, agentTools)],
      needed: child.needed,
      ownTools: [],
      roles: authority.roleList(path, root, child),
      machines: [],
      ...withProvider(child.extensions, root, settings, splitModel(spec.model)[0]),
      compaction: settings.compaction,
      ...promptOf(root, role, workspaceOf(services, agent).prompt(child.tools).join("\n")),
      skills: child.skills,
      preloaded: child.preloaded,
      transcript: tree.store.transcriptOf(spec.id),
      contextFiles: role.contextFiles,
      entries: progress ? this.#historyOf(agent, progress) : [],
    };
    for (const service of services) service.extendPlan?.(plan, { agent, role, child, root });
    return plan;
  }

  /** If part of the history is lost, both the user and the agent are told. */
  #historyOf(agent: Agent, progress: Progress): object[] {
    const { tree, supervisor } = this.#parts;
    const { entries, loss, replies, answered } = tree.store.read(agent, true);
    if (loss && agent.totals.requests) {
      tree.root.warn(`${agent.path} continues without part of its history: ${loss}.`);
      supervisor.notify(agent.path, historyLost(loss, agent.task.title));
    }
    // A task that was stopped may have had its report written already.
    const continues = [...agent.inbox.values()].every(
      ({ kind, text }) => kind !== "NEW_TASK" || nextTask(text).continues,
    );
    if (continues && !answered) progress.complete = replies.slice(-REPLIES_KEPT);
    return entries;
  }

  /** Runs the check of an agent that is not at work. It gets a session, for its guards and sandbox, that reaches no model. */
  async checkAlone(agent: Agent, check: string, signal: AbortSignal): Promise<string | undefined> {
    const workspace = workspaceOf(this.#parts.services, agent).open(signal);
    let child: Child | undefined;
    try {
      await workspace.connect?.();
      child = await this.open(agent, workspace, this.#checkChannel(agent, workspace, signal), signal);
      const failure = await untilAborted(runCheck(child, workspace, check), signal, () => void child?.close());
      signal.throwIfAborted();
      return failure;
    } finally {
      await child?.close();
      await workspace.close?.();
    }
  }

  #checkChannel(agent: Agent, workspace: OpenWorkspace, signal: AbortSignal): SupervisorChannel {
    const { tree, supervisor, services } = this.#parts;
    const channel: SupervisorChannel = {
      admit: () => Promise.resolve("stop"),
      fetch: () => Promise.resolve([]),
      shorten: (text) => Promise.resolve(text),
      record: () => undefined,
      step: () => Promise.resolve(undefined),
      exec: workspace.exec ?? noShell,
      report(report) {
        if (report.type === "warning") tree.root.warn(`${agent.path}: ${report.text}`);
        for (const service of services) service.onReport?.(agent, report);
        if (report.type !== "dialog") return;
        // Whoever wants the check is kept waiting by the dialog.
        const waiter = lineageOf(tree.state, agent.path).findLast(({ status }) => isUnfinished(status));
        if (waiter) supervisor.progressOf(waiter)?.update(report, 0);
        tree.updates.emit();
      },
      execute: () => Promise.reject(new Refusal("not_allowed", "This session only runs a check.")),
      async ask(dialog) {
        channel.report({ type: "dialog", change: 1, title: dialog.title });
        const reply = await tree.root.ask(agent.path, dialog, signal);
        channel.report({ type: "dialog", change: -1 });
        return reply === "nobody" ? undefined : reply.answer;
      },
    };
    return channel;
  }
}
