// An agent's `check`: the command that must pass before its answer counts, and before a merge of its changes lands.
import { Refusal } from "../api/refusal.ts";
import { untilAborted } from "../base/waiting.ts";
import { type Agent, descendants, isUnfinished, lineageOf, worktreeOwner } from "../core/state.ts";
import { checkFailed } from "../core/worktree-text.ts";
import type { Child, SupervisorChannel } from "./channel.ts";
import type { Engine } from "./engine.ts";
import { openChild } from "./launch.ts";
import { MachineShell } from "./machine-shell.ts";

/** Returns why it failed, if it did. */
export async function runCheck(engine: Engine, agent: Agent, child: Child, check: string): Promise<string | undefined> {
  const { worktree: own, machine } = agent.spec;
  const run = (): ReturnType<Child["check"]> => child.check(check);
  // While its children or its background jobs work in its folder, what changes there may be theirs.
  const { processes } = engine.ports.workspaces;
  const hasJobs = async (): Promise<boolean> => {
    const ids = [agent, ...descendants(agent)].map(({ spec }) => spec.id).filter((id) => processes.isAnyLeft(id));
    return (await Promise.all(ids.map((id) => processes.list(id)))).flat().length > 0;
  };
  const isAlone = own && !machine && !agent.below && !(await hasJobs());
  const { result, output } = await (isAlone ? engine.ports.workspaces.checking(own, run) : run());
  if (result === "blocked") throw new Refusal("not_allowed", `Its check (${check}) was not allowed to run: ${output}`);
  if (result === "passed") return undefined;
  const worktree = worktreeOwner(engine.state, agent.path)?.spec.worktree;
  return checkFailed(check, output, worktree?.passed ? [] : worktree?.absent);
}

/**
 * The same for an agent that is not at work. It gets a session, for its guards and sandbox, that reaches no model.
 * `ofApply` is the shell on its machine that an apply keeps for all its checks.
 */
export async function checkAlone(
  engine: Engine,
  agent: Agent,
  check: string,
  signal: AbortSignal,
  ofApply?: MachineShell,
): Promise<string | undefined> {
  const { root, workspaces } = engine.ports;
  const channel: SupervisorChannel = {
    admit: () => Promise.resolve("stop"),
    fetch: () => Promise.resolve([]),
    shorten: (text) => Promise.resolve(text),
    record: () => undefined,
    step: () => Promise.resolve(undefined),
    report(report) {
      if (report.type === "warning") root.warn(`${agent.path}: ${report.text}`);
      if (report.type === "exited") workspaces.processes.commandEnded(agent.spec.id, report.group);
      if (report.type !== "dialog") return;
      // The dialog holds up whoever wants the check.
      const waiter = lineageOf(engine.state, agent.path).findLast(({ status }) => isUnfinished(status));
      if (waiter) engine.supervisor.progressOf(waiter)?.update(report, 0);
      engine.changes.emit([]);
    },
    execute: () => Promise.reject(new Refusal("not_allowed", "This session only runs a check.")),
    async ask(dialog) {
      channel.report({ type: "dialog", change: 1, title: dialog.title });
      const reply = await root.ask(agent.path, dialog, signal);
      channel.report({ type: "dialog", change: -1 });
      return reply === "nobody" ? undefined : reply.answer;
    },
  };
  const machine = ofApply ?? (agent.spec.machine ? new MachineShell(engine, agent, false, () => undefined) : undefined);
  const child = await openChild(engine, agent, channel, signal, machine?.exec);
  try {
    await machine?.open(signal);
    const failure = await untilAborted(runCheck(engine, agent, child, check), signal, () => void child.close());
    signal.throwIfAborted();
    return failure;
  } finally {
    await child.close();
    await (ofApply ? ofApply.disconnect() : machine?.close());
  }
}
