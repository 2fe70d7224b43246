// Opens a child for a task: works out its launch from root as it is now, and hands that to the runner.
import { setImmediate as nextLoop } from "node:timers/promises";
import { findRole } from "../config/roles.ts";
import type { Child, Link } from "../control/ports.ts";
import { REPLIES_KEPT } from "../core/answers.ts";
import { parentOf } from "../core/paths.ts";
import { type Agent, agentAt } from "../core/state.ts";
import { CONTINUE } from "../core/tasks.ts";
import { AGENT_TOOLS, LEAF_TOOLS } from "../core/tool-names.ts";
import { openInProcess } from "../runners/in-process.ts";
import { adoptSpawned } from "../runners/orphans.ts";
import type { openProcess } from "../runners/process.ts";
import { matches } from "../session/authority.ts";
import { usesReadOnlyGit } from "../session/git-names.ts";
import { customsOf, inheritedEntries } from "../session/history.ts";
import type { Launch } from "../session/launch.ts";
import type { Prefix } from "../session/prefix.ts";
import { promptOf } from "../session/prompt.ts";
import { defineTools } from "../tools/definitions.ts";
import { assertEquipped, awaitServers, conversionFor, equip, listRoles, rootTools, spawnableRoles } from "./ceiling.ts";
import { cwdOf, restoreCheckout } from "./checkouts.ts";
import { recall } from "./recall.ts";
import type { Tree } from "./tree.ts";

/** The agent's history, with the state of root's extensions added. A loss is said to both user and agent. */
function historyOf(tree: Tree, agent: Agent, link: Link, hasExtensions: boolean): Launch["entries"] {
  const { entries, loss } = tree.storage.transcripts.open(agent.spec.id);
  if (loss && agent.totals.requests) {
    tree.binding.say(`${agent.path} continues without part of its history: ${loss}.`);
    const text = `Part of your history is lost (${loss}). Your task began: ${agent.task.title}\nSay in your answer that it was lost.`;
    tree.supervisor.notify(agent.path, text);
  }
  // A task that was stopped may have had its report written already.
  const { replies, answered } = recall(entries, agent.task.round);
  const live = tree.supervisor.live(agent);
  const continues = [...agent.inbox.values()].every(({ kind, text }) => kind !== "NEW_TASK" || text === CONTINUE);
  if (live && continues && !answered) live.replies = replies.slice(-REPLIES_KEPT);
  const inherited = hasExtensions
    ? inheritedEntries(customsOf(tree.root.sessionManager), entries, agent.spec.role)
    : [];
  for (const entry of inherited) {
    entries.push({ ...entry, parentId: entries.at(-1)?.id ?? null });
    link.record(entry);
  }
  return entries;
}

function launchOf(tree: Tree, agent: Agent, link: Link, hasUi: boolean): Launch {
  const { root, config } = tree;
  const { path, spec } = agent;
  const role = findRole(config.roles, spec.role);
  const catalog = rootTools(tree);
  const equipment = equip(tree, role, parentOf(path), catalog);
  assertEquipped(tree, role, equipment, spec.check);
  const { extensions, skills } = equipment;
  const live = tree.supervisor.live(agent);
  if (live) live.given = equipment.capabilities;

  const { conversion, projected } = conversionFor(tree, role, equipment, catalog);
  const roles = spawnableRoles(tree, role, path, catalog);
  // A full fork is declared its parent's agent tools, and a refusal teaches it more than "not found" would.
  const agentTools = roles.size || tree.forkPrefixes.has(path) ? AGENT_TOOLS : LEAF_TOOLS;
  const added = [...projected, ...agentTools];
  const isAllowed = (name: string): boolean =>
    !matches(role.disallowedTools, name, catalog) &&
    (name !== "apply_patch" || !["edit", "write"].some((stock) => matches(role.disallowedTools, stock, catalog)));

  const settings = root.settingsManager.getSettings();
  return {
    path,
    role: role.name,
    sessionId: spec.id,
    parentSessionId: tree.state.agents.get(parentOf(path))?.spec.id ?? root.sessionId,
    rootSessionId: root.sessionId,
    cwd: cwdOf(tree, path),
    model: spec.model,
    thinking: spec.thinking,
    tools: [...equipment.tools, ...added.filter(isAllowed)],
    needed: equipment.needed,
    readOnlyGit: usesReadOnlyGit(equipment.capabilities),
    roles: listRoles(roles, equipment.capabilities, catalog),
    extensions,
    conversion,
    flags: [...root.extensionRunner.getFlagValues()],
    settings: {
      ...settings,
      cacheWarming: "off",
      compaction: { ...settings.compaction, ...config.settings.compaction },
    },
    trusted: root.settingsManager.isProjectTrusted(),
    hasUi,
    ...promptOf(root, role),
    skills,
    contextFiles: role.contextFiles,
    entries: historyOf(tree, agent, link, extensions.length > 0),
  };
}

async function openHere(tree: Tree, launch: Launch, link: Link, stopped: AbortSignal, prefix?: Prefix): Promise<Child> {
  const child = await openInProcess(launch, link, {
    root: tree.root,
    tools: defineTools((tool, args, signal) => link.call(tool, args, signal), launch.roles),
    prefix,
    onRequest: (request) => tree.lastRequests.set(launch.path, request),
    custom: tree.dialogs.custom(launch.path, stopped, (change) => {
      const live = tree.supervisor.live(agentAt(tree.state, launch.path));
      if (live && !stopped.aborted) live.dialogs += change;
      tree.supervisor.stirred();
    }),
  });
  const stopAdopting = adoptSpawned();
  return { ...child, close: () => child.close().finally(stopAdopting) };
}

// Pi's loader answers a second `import()` with the module half evaluated, so all callers share the first.
let processRunner: Promise<{ openProcess: typeof openProcess }> | undefined;

async function openApart(tree: Tree, launch: Launch, link: Link, stopped: AbortSignal): Promise<Child> {
  const runner = await (processRunner ??= import("../runners/process.ts"));
  const spare = (): number => tree.config.settings.limits.processes - tree.state.running.process;
  return runner.openProcess(launch, link, { root: tree.root, stopped, spare });
}

const OPENINGS_AT_ONCE = 16;
let batch = { ready: Promise.resolve(), size: 0 };

/** A few children open in each turn of the event loop, so that a large fan-out holds up neither keys nor requests. */
function turnToOpen(): Promise<void> {
  if (batch.size === OPENINGS_AT_ONCE) batch = { ready: batch.ready.then(() => nextLoop()), size: 0 };
  batch.size++;
  return batch.ready;
}

export async function openChild(tree: Tree, agent: Agent, link: Link, stopped: AbortSignal): Promise<Child> {
  await restoreCheckout(tree, agent, stopped);
  await awaitServers(tree);
  await turnToOpen();
  // In the middle of a reload, root's guards are not all there to be inherited.
  const { ctx } = await tree.binding.ready();
  stopped.throwIfAborted();
  const launch = launchOf(tree, agent, link, ctx.hasUI);
  const prefix = tree.forkPrefixes.get(agent.path);
  tree.forkPrefixes.delete(agent.path);

  // The permission system serves a child's questions in the session named here, and only root can have a UI. Naming
  // a root without one would make each question wait ten minutes for its refusal.
  const announce = (event: string): void =>
    tree.binding.use(({ pi }) =>
      pi.events.emit(`subagents:child:${event}`, {
        sessionId: launch.sessionId,
        parentSessionId: launch.hasUi ? launch.rootSessionId : undefined,
      }),
    );
  announce("session-created");
  try {
    const open = agent.spec.runner === "process" ? openApart : openHere;
    const child = await open(tree, launch, link, stopped, prefix);
    announce("bound");
    return { ...child, close: () => child.close().finally(() => announce("disposed")) };
  } catch (error) {
    announce("disposed");
    throw error;
  }
}
