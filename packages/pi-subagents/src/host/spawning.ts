// Turns the arguments of `spawn_agent` into an agent, or into a refusal that says what would work.
import { randomUUID } from "node:crypto";
import { buildSessionContext } from "@earendil-works/pi-coding-agent";
import type { Role } from "../config/role.ts";
import { findRole } from "../config/roles.ts";
import { tightest } from "../core/budget.ts";
import { nameOf, ROOT, USER } from "../core/paths.ts";
import { isPlaceholder } from "../core/placeholders.ts";
import type { ForkTurns, Spec } from "../core/spec.ts";
import { type Agent, agentAt } from "../core/state.ts";
import { type Birth, pathFor, spawn } from "../core/tasks.ts";
import { listed } from "../core/text.ts";
import { forkEntries } from "../session/history.ts";
import { availableModels, checkEffort, isModelName, keyOf, modelFor, resolveModel } from "../session/models.ts";
import { assertSchema } from "../session/output-schema.ts";
import { forkPreface } from "../session/prompt.ts";
import type { Arguments } from "../tools/definitions.ts";
import { assertEquipped, awaitServers, equip, type Equipment, rootTools, spawnableRoles } from "./ceiling.ts";
import { abandon, makeWorktree } from "./checkouts.ts";
import type { Tree } from "./tree.ts";

type SpawnArguments = Omit<Arguments<"run_agent">, "changes" | "reuse">;

export interface Origin {
  parent: string;
  /** The parent, or the user. */
  by: string;
  /** Set by `run_agent`. */
  key?: string;
  signal?: AbortSignal;
}

/** `by` is who gives the task. Root may have written a role, or a file that the task names, in the same reply. */
export async function assertStartable(tree: Tree, by: string): Promise<void> {
  if (by === ROOT) await tree.rootEditsDone();
  await tree.rereadRoles();
  tree.takeOverJournal();
  const refusal = tree.fault ?? tree.config.error;
  if (refusal) throw new Error(refusal);
}

async function roleFor(tree: Tree, parent: string, name: string): Promise<Role> {
  const { roles } = tree.config;
  const role = findRole(roles, isPlaceholder(name) && !roles.has(name.toLowerCase()) ? "default" : name);
  if (role.tools?.some((tool) => tool.startsWith("mcp__"))) await awaitServers(tree);
  const caller = tree.state.agents.get(parent);
  if (!caller) return role;
  const allowed = spawnableRoles(tree, findRole(tree.config.roles, caller.spec.role), parent, rootTools(tree));
  if (allowed.has(role.name.toLowerCase())) return role;
  if (allowed.size) throw new Error(`Your role may start only these roles: ${listed([...allowed.keys()], 20)}.`);
  const { depth } = tree.config.settings.limits;
  throw new Error(
    `You may not start agents: your role forbids it, or you are at limits.depth (${depth}). Do this work yourself.`,
  );
}

/** The call's model wins over the role's, and that over the parent's. So does its reasoning effort. */
function modelAndEffort(
  { root, state }: Tree,
  parent: string,
  role: Role,
  args: SpawnArguments,
): Pick<Spec, "model" | "thinking"> {
  const above = state.agents.get(parent)?.spec;
  const given = args.model?.trim() ?? "";
  const asked = isPlaceholder(given) && !(given && isModelName(given, availableModels(root))) ? undefined : given;
  const scoped = root.scopedModels.map(({ model }) => model);
  const text = asked || role.model;
  const home = above ? above.model.split("/")[0] : root.model?.provider;
  const choices = (): typeof scoped => (asked && scoped.length ? scoped : availableModels(root));
  const named = text ? resolveModel(text, choices(), home, asked ? "call" : "role") : undefined;
  const model = named?.model ?? (above ? modelFor(root, above.model) : root.model);
  if (!model) throw new Error("No model is selected. The user can choose one with /model.");
  const effort = args.reasoning_effort ? checkEffort(args.reasoning_effort, model) : undefined;
  const ofRole = asked ? (named?.thinking ?? role.thinking) : (role.thinking ?? named?.thinking);
  return { model: keyOf(model), thinking: effort ?? ofRole ?? above?.thinking ?? root.thinkingLevel };
}

function forkTurnsFor(role: Role, given: string | undefined): ForkTurns {
  if (!given) return role.forkTurns ?? "none";
  return given === "all" ? given : Number(given) || "none";
}

/** The role's budget and check hold beside the call's. The call's schema replaces the role's. */
function termsFor(role: Role, args: SpawnArguments): Pick<Spec, "budget" | "check" | "schema"> {
  const invalid = Object.entries(args.budget ?? {}).find(([, limit]) => !(limit > 0));
  if (invalid) throw new Error(`budget.${invalid[0]} must be above zero, or null for the default.`);
  const checks = [...new Set([role.check, args.check?.trim()].filter(Boolean))];
  const schema = args.output_schema ?? role.outputSchema;
  if (schema) assertSchema(schema);
  const check = checks.length > 1 ? checks.map((command) => `(\n${command}\n)`).join(" && ") : checks[0];
  return { budget: tightest(role.budget, args.budget), check, schema };
}

const isUnrestricted = (role: Role): boolean =>
  !role.tools &&
  !(role.disallowedTools.length + role.grant.length + role.excludeExtensions.length + role.extraExtensions.length) &&
  role.promptMode === "append" &&
  role.extensions === true &&
  role.skills === true &&
  role.contextFiles;

/** Copies the parent's context now, so that a fork that is queued, or outlives a crash, has what was meant. */
function seedFork(tree: Tree, parent: string, id: string, turns: "all" | number): void {
  const { transcripts } = tree.storage;
  const above = tree.state.agents.get(parent);
  const { messages } = above
    ? buildSessionContext(transcripts.read(above.spec.id).entries)
    : tree.root.sessionManager.buildSessionContext();
  tree.storage.journal?.claim();
  try {
    for (const entry of forkEntries(messages, turns)) transcripts.append(id, entry);
  } finally {
    transcripts.release(id);
  }
}

/** `onBirth` is called in the same tick as the spawn, before the agent can have done anything. */
export async function spawnAgent<Result>(
  tree: Tree,
  { parent, by, key, signal }: Origin,
  args: SpawnArguments,
  onBirth: (agent: Agent, equipment: Equipment) => Result,
): Promise<Result> {
  await assertStartable(tree, by);
  const role = await roleFor(tree, parent, args.agent_type?.trim() ?? "");
  const birth: Birth = {
    parent,
    by,
    role: role.name,
    message: args.message,
    name: args.task_name,
    rename: Boolean(key),
  };
  const name = nameOf(pathFor(tree.state, tree.env(), birth));
  const turns = forkTurnsFor(role, args.fork_turns);
  const spec: Spec = {
    id: randomUUID(),
    role: role.name,
    runner: role.runner ?? tree.config.settings.runner,
    key,
    ...modelAndEffort(tree, parent, role, args),
    ...termsFor(role, args),
  };
  const equipment = equip(tree, role, parent, rootTools(tree));
  assertEquipped(tree, role, equipment, spec.check);

  if (args.isolation === "worktree" && role.isolation === "none")
    throw new Error(`The role ${role.name} forbids a worktree.`);
  if (args.isolation === "worktree" || role.isolation === "worktree") {
    spec.worktree = await makeWorktree(tree, { parent, name, id: spec.id }, signal);
  }
  let path: string;
  try {
    signal?.throwIfAborted();
    path = pathFor(tree.state, tree.env(), birth);
    if (turns !== "none") seedFork(tree, parent, spec.id, turns);
    tree.supervisor.commit(spawn(tree.env(), path, birth, spec, turns === "none" ? undefined : forkPreface(role)));
  } catch (error) {
    if (spec.worktree) await abandon(spec.worktree);
    throw error;
  }

  const parentModel = tree.state.agents.get(parent)?.spec.model ?? (tree.root.model && keyOf(tree.root.model));
  const prefix = tree.lastRequests.get(parent);
  const isTwin = turns === "all" && by !== USER && spec.model === parentModel && isUnrestricted(role) && !spec.worktree;
  if (prefix && isTwin) tree.forkPrefixes.set(path, prefix);
  return onBirth(agentAt(tree.state, path), equipment);
}
