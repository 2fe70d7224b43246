// Opens a child for a task: works out what it gets from root as it is now, and hands that to the runner.
import { parentOf } from "../api/paths.ts";
import { REPLIES_KEPT } from "../core/answers.ts";
import { describeMachine } from "../core/machine.ts";
import { CONTINUE, historyLost } from "../core/notices.ts";
import { describeSandbox } from "../core/sandbox.ts";
import { splitModel } from "../core/spec.ts";
import { type Agent, lineageOf } from "../core/state.ts";
import { AGENT_TOOLS, LEAF_TOOLS, REMEMBER } from "../core/tool-names.ts";
import { OWN_PORTS, whereYouAre } from "../core/worktree-text.ts";
import { withoutForbidden } from "../policy/capabilities.ts";
import { conversionFor } from "../policy/codex-tools.ts";
import { withProvider } from "../policy/extensions.ts";
import { usesReadOnlyGit } from "../policy/git-names.ts";
import { machinesFor } from "../policy/machines.ts";
import { promptOf } from "../policy/prompt.ts";
import { confineCodexTools, usesSandbox } from "../policy/sandbox.ts";
import { canChangeFiles, hasShell } from "../policy/tools.ts";
import { equipmentFor, restraintsOn, roleOf } from "./authority.ts";
import type { Child, SupervisorChannel } from "./channel.ts";
import { cwdOf, ownersFrom, worktreeOf } from "./copies.ts";
import type { Engine } from "./engine.ts";
import type { RemoteShell } from "./machine-port.ts";
import type { LaunchPlan } from "./ports.ts";
import type { Progress } from "./progress.ts";
import { roleList, rolesFor } from "./roles.ts";
import { sandboxOf } from "./sandbox.ts";

/** A loss is said to both user and agent. */
function historyOf({ store, supervisor, ports }: Engine, agent: Agent, progress: Progress): object[] {
  const { entries, loss, replies, answered } = store.read(agent, true);
  if (loss && agent.totals.requests) {
    ports.root.warn(`${agent.path} continues without part of its history: ${loss}.`);
    supervisor.notify(agent.path, historyLost(loss, agent.task.title));
  }
  // A task that was stopped may have had its report written already.
  const continues = [...agent.inbox.values()].every(({ kind, text }) => kind !== "NEW_TASK" || text === CONTINUE);
  if (continues && !answered) progress.complete = replies.slice(-REPLIES_KEPT);
  return entries;
}

function hooksOf(engine: Engine, agent: Agent): LaunchPlan["hooks"] {
  const all = lineageOf(engine.state, agent.path).flatMap((each) =>
    (roleOf(engine, each).hooks ?? [])
      .filter(({ event }) => each === agent || event === "PreToolUse")
      .map((hook) => [JSON.stringify(hook), { ...hook, isInherited: each !== agent }] as const),
  );
  // A hook that several of them have runs once.
  return [...new Map(all.toReversed()).values()].toReversed();
}

function planFor(
  engine: Engine,
  agent: Agent,
  progress: Progress | undefined,
  variables: LaunchPlan["variables"],
): LaunchPlan {
  const { config, state, ports } = engine;
  const { path, spec } = agent;
  const [root, role] = [ports.root.snapshot(), roleOf(engine, agent)];
  const equipment = equipmentFor(engine, root, parentOf(path), role, spec.check);
  const { capabilities, needed, extensions, skills, preloaded } = equipment;
  const sandbox = sandboxOf(engine, path, extensions);
  if (progress) Object.assign(progress, { given: capabilities, sandbox });
  const copies = ownersFrom(state, path).map(worktreeOf);
  const [copy] = copies;
  const limits =
    sandbox && usesSandbox(equipment.tools) && describeSandbox(sandbox, (each) => ports.workspaces.exists(each));
  const elsewhere = spec.machine && hasShell(equipment.tools) && describeMachine(spec.machine);
  const place = [copy && whereYouAre(copy), limits, elsewhere, hasShell(equipment.tools) && OWN_PORTS];
  const { conversion, projected } = conversionFor(root, config.settings, role, equipment);
  const roles = rolesFor(engine, root, path);
  // A full fork is declared its parent's agent tools, and a refusal teaches it more than "not found" would.
  const agentTools = roles.size || ports.runner.hasPrefix(path) ? AGENT_TOOLS : LEAF_TOOLS;
  const memory = role.memory?.problem ? undefined : role.memory;
  return {
    path,
    role: role.name,
    // A workflow opens a session only to run its check.
    runner: spec.runner === "script" ? "in-process" : spec.runner,
    sessionId: spec.id,
    parentSessionId: state.agents.get(parentOf(path))?.spec.id ?? ports.root.id,
    rootSessionId: ports.root.id,
    cwd: cwdOf(engine, path),
    copies: copies.toReversed().map(({ origin, folder, links }) => ({ origin, folder, links })),
    variables,
    takesSteps: canChangeFiles(capabilities) && sandbox?.mode !== "read-only",
    sandbox,
    machine: spec.machine,
    model: spec.model,
    thinking: spec.thinking,
    tools: [
      ...equipment.tools,
      ...withoutForbidden(root, role, [
        ...confineCodexTools(projected, equipment),
        ...agentTools,
        ...(memory ? [REMEMBER] : []),
      ]),
    ],
    needed,
    readOnlyGit: usesReadOnlyGit(capabilities),
    roles: roleList(engine, root, path, equipment),
    machines: machinesFor(config.settings, equipment),
    ...withProvider(extensions, root, config.settings, splitModel(spec.model)[0]),
    conversion,
    compaction: config.settings.compaction,
    ...promptOf(root, role, place.filter(Boolean).join("\n")),
    skills,
    preloaded,
    memory,
    hooks: hooksOf(engine, agent),
    transcript: engine.store.transcriptOf(spec.id),
    contextFiles: role.contextFiles,
    entries: progress ? historyOf(engine, agent, progress) : [],
  };
}

/** Without `progress`, the session is not for a task, and gets no history. */
export async function openChild(
  engine: Engine,
  agent: Agent,
  channel: SupervisorChannel & { progress?: Progress },
  stopped: AbortSignal,
  remoteShell?: RemoteShell,
): Promise<Child> {
  const { root, runner } = engine.ports;
  const variables = await engine.ports.workspaces.processes.variablesFor(agent.spec.id);
  // In the middle of a reload, no server is known yet.
  await root.ready();
  await root.awaitServers();
  await runner.nextTurn();
  await root.ready();
  stopped.throwIfAborted();
  const freeProcesses = (): number => engine.config.settings.limits.processes - engine.state.running.process;
  const plan = planFor(engine, agent, channel.progress, variables);
  return runner.open(plan, channel, {
    stopped,
    freeProcesses,
    restraints: restraintsOn(engine, agent),
    remoteShell,
  });
}
