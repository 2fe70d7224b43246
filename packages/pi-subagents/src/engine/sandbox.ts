// Works out an agent's sandbox, and keeps a sandboxed parent from writing by an apply what it could not write itself.
import { join } from "node:path";
import { parentOf } from "../api/paths.ts";
import { Refusal } from "../api/refusal.ts";
import { isInside } from "../base/paths.ts";
import { listed } from "../base/text.ts";
import { type Sandbox, type SandboxMode, stricter } from "../core/sandbox.ts";
import type { Worktree } from "../core/spec.ts";
import { type Agent, givenRole, lineageOf, worktreeOwner } from "../core/state.ts";
import { presentSandbox } from "../policy/roles.ts";
import type { EngineContext } from "./context.ts";

/** Unlike `roleOf`, this has an answer for a role that can no longer run, whose worktree may still be applied. */
function modeOf({ state, config }: EngineContext, agent: Agent): SandboxMode {
  const later = config.roles.get(agent.spec.role.toLowerCase());
  return presentSandbox(givenRole(state, agent)?.role, later, config) ?? "off";
}

/** The strictest mode of the agent and those above it, in the agent's own folder. */
export function sandboxOf(engine: EngineContext, path: string, loaded: { path: string }[] = []): Sandbox | undefined {
  const { place, settings } = engine.config;
  let mode: SandboxMode = "off";
  let [cwd, folder] = [place.cwd, place.cwd];
  let copy: string | undefined;
  let links: string[] = [];
  for (const agent of lineageOf(engine.state, path)) {
    const { worktree, cwd: subfolder } = agent.spec;
    mode = stricter(mode, modeOf(engine, agent));
    if (worktree) [cwd, folder, copy, links] = [worktree.cwd, worktree.folder, worktree.folder, worktree.links];
    else if (subfolder) folder = cwd = join(cwd, subfolder);
  }
  if (mode === "off") return undefined;
  const extensions = loaded.map((extension) => extension.path);
  const write = mode === "workspace" ? settings.sandbox.write : [];
  return { mode, write, network: settings.sandbox.network, folder, copy, links, project: place.cwd, extensions };
}

/** `worktree.setup` may run scripts that a sandboxed agent has written. It must write the copy, even a reviewer's. */
export function sandboxForSetUp(engine: EngineContext, owner: Agent): Sandbox | undefined {
  const sandbox = sandboxOf(engine, owner.path);
  return sandbox && { ...sandbox, mode: "workspace", write: engine.config.settings.sandbox.write, isSetUp: true };
}

/** Whether a session that was opened in `given` can do something that one opened in `now` could not. */
export function isWider(given: Sandbox | undefined, now: Sandbox | undefined): boolean {
  if (!given || !now) return Boolean(now);
  const hasMore = (key: "write" | "network"): boolean => given[key].some((entry) => !now[key].includes(entry));
  return stricter(given.mode, now.mode) !== given.mode || hasMore("write") || hasMore("network");
}

/** Our own git commands trust the config of a worktree's origin, so that must not be one that the parent could make. */
export function assertMayCopy(engine: EngineContext, parent: string, { origin }: Worktree): void {
  const sandbox = sandboxOf(engine, parent);
  if (sandbox?.mode !== "workspace" || origin === sandbox.copy || isInside(sandbox.project, origin)) return;
  const message = `From a sandbox you cannot get a worktree of the nested repository ${origin}. Leave cwd or isolation out.`;
  throw new Refusal("not_allowed", message);
}

function refuse(reason: string, { path }: Agent): never {
  throw new Refusal("not_allowed", `${reason}, so you cannot take the changes of ${path}. The user can, from /agents.`);
}

/** No grant lifts this. A branch is written to the caller's git directory, which it may write only in a worktree. */
export function assertSandboxAllows(
  engine: EngineContext,
  caller: string,
  agent: Agent,
  decision: "apply" | "branch",
): void {
  const sandbox = sandboxOf(engine, caller);
  if (sandbox?.mode === "read-only") refuse("Your sandbox is read-only", agent);
  if (sandbox && !sandbox.copy && decision === "branch") refuse("Your sandbox cannot make a branch", agent);
}

/** `save` brings `agent.changed` up to date. The agent's check can write files too, so call this after it. */
export async function assertSandboxCovers(
  engine: EngineContext,
  caller: string,
  agent: Agent,
  save: () => Promise<unknown>,
): Promise<void> {
  const sandbox = sandboxOf(engine, caller, engine.ports.root.snapshot().extensions);
  const origin = agent.spec.worktree?.origin;
  // The origin of an agent further down may be another agent's copy, which is checked when that is applied.
  const isCallersOrigin = worktreeOwner(engine.state, parentOf(agent.path)) === worktreeOwner(engine.state, caller);
  if (!sandbox || !origin || !isCallersOrigin) return;
  await save();
  const outside = await engine.ports.workspaces.unwritable(sandbox, origin, [...agent.changed]);
  if (outside.length) refuse(`Your sandbox cannot write ${listed(outside, 5)}`, agent);
}
