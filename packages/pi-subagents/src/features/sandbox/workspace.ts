// Wraps an agent's workspace in its sandbox, and keeps a sandboxed parent from writing by an apply what it could not write itself.
import { join } from "node:path";
import { parentOf } from "../../api/paths.ts";
import { Refusal } from "../../api/refusal.ts";
import { lazy } from "../../base/lazy.ts";
import { listed } from "../../base/text.ts";
import { stricter } from "../../core/role.ts";
import { type Agent, lineageOf, worktreeOwner } from "../../core/state.ts";
import type { Exec } from "../../kernel/channel.ts";
import type { Kernel } from "../../kernel/kernel.ts";
import type { Tree } from "../../kernel/tree.ts";
import type { OpenWorkspace, Workspace, WorkspaceChanges } from "../../kernel/workspace.ts";
import { usesSandbox } from "../../policy/tools.ts";
import type { OpenSandbox } from "./exec.ts";
import { describeSandbox, type Sandbox } from "./terms.ts";

declare module "../../kernel/ports.ts" {
  interface LaunchPlan {
    sandbox?: OpenSandbox;
  }
}

type Parts = Pick<Kernel, "tree" | "authority">;

export const loadExec = lazy(() => import("./exec.ts"));

/** The agent's sandbox, if it has one. `loaded` are the extensions that Pi loads for it. */
export function sandboxOf(
  { tree, authority }: Parts,
  path: string,
  loaded: { path: string }[] = [],
): Sandbox | undefined {
  const mode = authority.sandboxModeOf(path);
  if (mode === "off") return undefined;
  const { place, settings } = tree.config;
  let [cwd, folder] = [place.cwd, place.cwd];
  let copy: string | undefined;
  let links: string[] = [];
  for (const { spec } of lineageOf(tree.state, path)) {
    const { worktree, cwd: subfolder } = spec;
    if (worktree) [cwd, folder, copy, links] = [worktree.cwd, worktree.folder, worktree.folder, worktree.links];
    else if (subfolder) folder = cwd = join(cwd, subfolder);
  }
  const extensions = loaded.map((extension) => extension.path);
  const write = mode === "workspace" ? settings.sandbox.write : [];
  return { mode, write, network: settings.sandbox.network, folder, copy, links, project: place.cwd, extensions };
}

/** Whether a session that was opened in `given` can do something that one opened in `now` could not. */
function isWider(given: Sandbox | undefined, now: Sandbox | undefined): boolean {
  if (!given || !now) return Boolean(now);
  const hasMore = (key: "write" | "network"): boolean => given[key].some((entry) => !now[key].includes(entry));
  return stricter(given.mode, now.mode) !== given.mode || hasMore("write") || hasMore("network");
}

function refuse(reason: string, { path }: Agent): never {
  throw new Refusal("not_allowed", `${reason}, so you cannot take the changes of ${path}. The user can, from /agents.`);
}

function openIn(parts: Parts, agent: Agent, inner: OpenWorkspace): OpenWorkspace {
  const { tree, authority } = parts;
  let given: Sandbox | undefined;
  /** Root owns the sandbox's folders, so they go also when a child's process is killed. */
  let opening: Promise<{ opened: OpenSandbox; close(): Promise<void> }> | undefined;
  async function open(sandbox: Sandbox, tools: string[]): NonNullable<typeof opening> {
    const exec = await loadExec();
    const hasHooks = lineageOf(tree.state, agent.path).some((each) => authority.roleOf(each).hooks);
    if (usesSandbox(tools) || hasHooks) await exec.assertStarts(sandbox.network);
    return exec.open(sandbox);
  }
  return {
    ...inner,
    async equip(plan) {
      given = sandboxOf(parts, agent.path, plan.extensions);
      opening = given && open(given, plan.tools);
      const [, sandbox] = await Promise.all([inner.equip?.(plan), opening]);
      Object.assign(plan, { sandbox: sandbox?.opened, tempFolder: sandbox?.opened.temp });
    },
    isTooWide: () => isWider(given, sandboxOf(parts, agent.path)),
    async close() {
      await inner.close?.();
      await opening?.then((sandbox) => sandbox.close()).catch(() => undefined);
    },
  };
}

/** `worktree.setup` may run scripts that a sandboxed agent has written. It must write the copy, even a reviewer's. */
const setUpShellIn =
  ({ root, config }: Tree, sandbox: Sandbox): Exec =>
  async (...call) => {
    const { open, execInSandbox } = await loadExec();
    const { write } = config.settings.sandbox;
    const { opened, close } = await open({ ...sandbox, mode: "workspace", write, isSetUp: true });
    return execInSandbox(opened, root.shell().path, ...call).finally(close);
  };

/** The changes of an agent in a worktree, as far as the sandbox of whoever takes them allows. No grant lifts this. */
function changesWithin(parts: Parts, agent: Agent, origin: string, inner: WorkspaceChanges): WorkspaceChanges {
  const { tree } = parts;
  return {
    ...inner,
    assertMay(caller, decision) {
      const sandbox = decision === "apply" || decision === "branch" ? sandboxOf(parts, caller) : undefined;
      if (sandbox?.mode === "read-only") refuse("Your sandbox is read-only", agent);
      // A branch is written to the caller's git directory, which it may write only in a worktree.
      if (sandbox && !sandbox.copy && decision === "branch") refuse("Your sandbox cannot make a branch", agent);
      inner.assertMay(caller, decision);
    },
    settle(decision, how) {
      // The origin of an agent further down may be another agent's copy, which is checked when that is applied.
      const isCallersOrigin = worktreeOwner(tree.state, parentOf(agent.path)) === worktreeOwner(tree.state, how.caller);
      const approve = async (files: string[]): Promise<void> => {
        const sandbox = sandboxOf(parts, how.caller, tree.root.snapshot().extensions);
        const outside = sandbox ? await (await loadExec()).unwritable(sandbox, origin, files) : [];
        if (outside.length) refuse(`Your sandbox cannot write ${listed(outside, 5)}`, agent);
      };
      return inner.settle(decision, isCallersOrigin && sandboxOf(parts, how.caller) ? { ...how, approve } : how);
    },
  };
}

/** An agent with no sandbox is wrapped too, since the settings may give it one while it is at work. */
export function sandboxed(parts: Parts, agent: Agent, inner: Workspace): Workspace {
  const [sandbox, origin] = [sandboxOf(parts, agent.path), agent.spec.worktree?.origin];
  return {
    prompt: (tools) => [...inner.prompt(tools), ...(sandbox && usesSandbox(tools) ? [describeSandbox(sandbox)] : [])],
    open: (...use) => openIn(parts, agent, inner.open(...use)),
    changes: origin ? changesWithin(parts, agent, origin, inner.changes) : inner.changes,
    setUpShell: sandbox ? setUpShellIn(parts.tree, sandbox) : inner.setUpShell,
  };
}
