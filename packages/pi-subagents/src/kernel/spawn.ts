// Turns the arguments of a spawn into a queued agent, or into a refusal that says what would work.
import { hash, randomUUID } from "node:crypto";
import { join } from "node:path";
import type { Arguments } from "../api/arguments.ts";
import { nameOf, parentOf, ROOT, USER } from "../api/paths.ts";
import { Refusal } from "../api/refusal.ts";
import { listed } from "../base/text.ts";
import { isPlaceholder } from "../base/words.ts";
import { tightest } from "../core/budget.ts";
import type { Role } from "../core/role.ts";
import type { ForkTurns, Spec } from "../core/spec.ts";
import { type Agent, agentAt, isWorkflow } from "../core/state.ts";
import { pathFor, spawn } from "../core/tasks.ts";
import type { ChildConfig } from "../policy/capabilities.ts";
import { hasRulesByFolder } from "../policy/extensions.ts";
import { assertFits, chooseModel, type ChosenModel, keyOf, withKey } from "../policy/models.ts";
import { forkPreface } from "../policy/prompt.ts";
import { findRole } from "../policy/roles.ts";
import type { Models } from "../policy/snapshot.ts";
import type { Authority } from "./authority.ts";
import type { Lifecycle } from "./lifecycle.ts";
import { assertSchema } from "./output-schema.ts";
import type { Runner } from "./ports.ts";
import type { Service } from "./service.ts";
import type { Supervisor } from "./supervisor.ts";
import type { Tree } from "./tree.ts";

export interface SpawnParts {
  tree: Tree;
  supervisor: Supervisor;
  authority: Authority;
  lifecycle: Lifecycle;
  runner: Runner;
  services: Service[];
}

async function roleFor(tree: Tree, authority: Authority, parent: string, name: string): Promise<Role> {
  const { config, state, root } = tree;
  const role = findRole(config.roles, isPlaceholder(name) && !config.roles.has(name.toLowerCase()) ? "default" : name);
  if (role.tools?.some((tool) => tool.startsWith("mcp__"))) await root.awaitServers();
  if (!state.agents.has(parent)) return role;
  const allowed = authority.rolesFor(parent, root.snapshot());
  if (allowed.has(role.name.toLowerCase())) return role;
  const message = allowed.size
    ? `Your role may start only these roles: ${listed([...allowed.keys()], 20)}.`
    : `You may not start agents: your role forbids it, or you are at limits.depth (${config.settings.limits.depth}). Do this work yourself.`;
  throw new Refusal("not_allowed", message);
}

function forkTurnsFor(role: Role, given: string | undefined): ForkTurns {
  if (!given) return role.forkTurns ?? "none";
  return given === "all" ? given : Number(given) || "none";
}

/** The role's budget and check apply beside the call's. The call's schema replaces the role's. */
function termsFor(
  role: Role,
  args: Arguments<"spawn">,
  above: Agent | undefined,
): Pick<Spec, "budget" | "check" | "schema"> {
  const invalid = Object.entries(args.budget ?? {}).find(([, limit]) => !(limit > 0));
  if (invalid)
    throw new Refusal("invalid_argument", `budget.${invalid[0]} must be above zero, or null for the default.`);
  const isScript = role.script !== undefined;
  if (isScript && (args.budget?.turns ?? args.budget?.minutes))
    throw new Refusal(
      "invalid_argument",
      "A workflow's budget is in cost or tokens. taskBudget limits each of its agents' turns and minutes.",
    );
  // A workflow's check is a gate for whatever could later be applied.
  const isGated = isWorkflow(above) && (isScript || args.isolation === "worktree" || role.isolation === "worktree");
  const checks = [...new Set([isGated && above?.spec.check, role.check, args.check?.trim()].filter(Boolean))];
  const schema = args.output_schema ?? role.outputSchema;
  if (schema) assertSchema(schema);
  const check = checks.length > 1 ? checks.map((command) => `(\n${command}\n)`).join(" && ") : checks[0] || undefined;
  return { budget: tightest(role.budget, args.budget), check, schema };
}

function modelFor(
  { tree, authority }: SpawnParts,
  models: Models,
  above: Agent | undefined,
  role: Role,
  args: Arguments<"spawn">,
): ChosenModel {
  const settings = tree.config.settings.models;
  if (!above || !isWorkflow(above)) return chooseModel(models, above?.spec, role, args, settings);
  // A workflow's own model is its agents' default. Its file, like a role's, may be from a user of another vendor.
  const isForeign = args.model && authority.roleOf(above).script?.includes(args.model);
  const [ofRole, ofCall] = isForeign
    ? [
        { ...role, model: args.model, hasForeignModel: true },
        { ...args, model: undefined },
      ]
    : [role, args];
  return chooseModel(models, above.spec, ofRole, ofCall, { aliases: settings.aliases });
}

const isUnrestricted = (role: Role): boolean =>
  !role.tools &&
  !(role.disallowedTools.length + role.grant.length + role.excludeExtensions.length + role.extraExtensions.length) &&
  role.promptMode === "append" &&
  role.extensions === true &&
  role.skills === true &&
  !role.memory &&
  role.contextFiles;

/**
 * `by` is the parent, or the user. `key` is set for a script. `onSpawn` is called in the same tick as the spawn, before
 * the agent can have done anything.
 */
export async function spawnAgent<Result>(
  parts: SpawnParts,
  { by, key, signal }: { by: string; key?: string; signal?: AbortSignal },
  call: Arguments<"spawn">,
  onSpawn: (agent: Agent, child: ChildConfig, note: string | undefined) => Result,
): Promise<Result> {
  const { tree, supervisor, authority, runner, services } = parts;
  await parts.lifecycle.assertStartable();
  const { state, config, store } = tree;
  const parent = by === USER ? ROOT : by;
  const above = state.agents.get(parent);
  const named = await roleFor(tree, authority, parent, call.agent_type?.trim() ?? "");
  const { role, args } = services.reduce((asked, service) => service.reviseSpawn?.(asked) ?? asked, {
    role: named,
    args: call,
  });
  const isScript = role.script !== undefined;
  if (isScript && isWorkflow(above) && isWorkflow(state.agents.get(parentOf(parent))))
    throw new Refusal("limit_reached", "A workflow that another has started cannot start a third.");
  const request = {
    parent,
    by,
    role: role.name,
    message: args.message,
    name: args.task_name,
    rename: Boolean(key),
    isScript,
  };
  const name = nameOf(pathFor(state, tree.env(), request));
  const turns = isScript || isWorkflow(above) ? "none" : forkTurnsFor(role, args.fork_turns);
  const [root, models] = [tree.root.snapshot(), tree.root.models()];
  const given = { role: { ...named }, trust: config.place.trust };
  const roleKey = hash("sha256", JSON.stringify(given), "base64url").slice(0, 16);
  const from = tree.cwdOf(parent);
  if (role.isUserOnly && by !== USER)
    throw new Refusal("not_allowed", `Only the user may start the role ${role.name}, with /agents run.`);
  const { inPlaceOf, ...model } = modelFor(parts, models, above, role, args);
  const spec: Spec = {
    id: randomUUID(),
    role: role.name,
    roleKey,
    runner: isScript ? "script" : (role.runner ?? config.settings.runner),
    key,
    cwd: (args.cwd && tree.root.subfolder(from, args.cwd, hasRulesByFolder(root.extensions))) || undefined,
    ...model,
    ...termsFor(role, args, above),
  };
  const child = authority.childConfig(root, authority.capabilitiesOf(parent, root), role, spec.check);
  for (const service of services) await service.prepareSpawn?.({ parent, name, role, args, child, root, spec });
  signal?.throwIfAborted();
  const parentModel = above?.spec.model ?? (models.current && keyOf(models.current));
  const path = pathFor(state, tree.env(), request);
  // The context is copied now, so that a fork that is queued, or outlives a crash, has what was meant.
  if (turns !== "none") {
    const context = runner.fork(above && store.read(above).entries, turns);
    if (spec.model !== parentModel)
      assertFits("That history", runner.tokensIn(context), withKey(spec.model, models.available));
    store.seed(spec.id, context);
  }
  const events = spawn(tree.env(), path, request, spec, turns === "none" ? undefined : forkPreface(role));
  if (!state.roles.has(roleKey)) events.push({ type: "role", path: ROOT, key: roleKey, ...given });
  supervisor.recordOrRefuse(events);

  const worksWhereParentDoes = !spec.worktree && !spec.cwd && child.sandbox === "off";
  const isLikeParent =
    turns === "all" && by !== USER && spec.model === parentModel && isUnrestricted(role) && worksWhereParentDoes;
  if (isLikeParent) runner.sharePrefix(parent, path);
  if (inPlaceOf && !inPlaceOf.isAliased)
    tree.warnOnce(noLogin(inPlaceOf.name, spec.model, join(config.place.agentDir, "pi-subagents.json")));
  const note = spawnNote(role, spec.model, inPlaceOf, child, by === USER);
  const result = onSpawn(agentAt(state, path), child, note);
  for (const service of services) await service.afterSpawn?.(agentAt(state, path));
  return result;
}

/** For the user, when a role's file names a model that they cannot use. */
function noLogin(wanted: string, model: string, file: string): string {
  const setting = JSON.stringify({ models: { aliases: { [wanted]: model } } });
  return `You have no login for ${wanted}, so roles that name it run on ${model}. To choose, put this in ${file} and run /reload: ${setting}`;
}

/** For the caller, when an agent does not get all that its role asks for. */
function spawnNote(
  { memory }: Role,
  model: string,
  inPlaceOf: { name: string; isAliased: boolean } | undefined,
  { withheld, uncovered, machine }: { withheld: string[]; uncovered: string[]; machine?: string },
  isForUser: boolean,
): string | undefined {
  const why = inPlaceOf?.isAliased ? "as models.aliases says" : "which has no login here";
  const reason = machine ? `which could run code here and not on ${machine}` : "which its sandbox cannot cover";
  const remarks = [
    inPlaceOf && `It runs on ${model} in place of ${inPlaceOf.name}, ${why}.`,
    withheld.length && `It runs without ${listed(withheld, 12)}, which ${isForUser ? "root lacks" : "you lack"}.`,
    uncovered.length && `It runs without ${listed(uncovered, 10)}, ${reason}.`,
    memory?.problem && `It runs without its notes: ${memory.problem}.`,
  ];
  return remarks.filter(Boolean).join(" ") || undefined;
}
