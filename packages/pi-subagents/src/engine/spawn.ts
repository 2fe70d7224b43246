// Turns the arguments of a spawn into a queued agent, or into a refusal that says what would work.
import { hash, randomUUID } from "node:crypto";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Arguments } from "../api/arguments.ts";
import { nameOf, parentOf, ROOT, USER } from "../api/paths.ts";
import { Refusal } from "../api/refusal.ts";
import { isPlaceholder } from "../base/placeholders.ts";
import { listed } from "../base/text.ts";
import { tightest } from "../core/budget.ts";
import type { Role } from "../core/role.ts";
import type { ForkTurns, Spec } from "../core/spec.ts";
import { noLogin, spawnNote } from "../core/spawn-text.ts";
import { type Agent, agentAt, isWorkflow, worktreeOwner } from "../core/state.ts";
import { pathFor, spawn } from "../core/tasks.ts";
import type { Equipment } from "../policy/capabilities.ts";
import { hasRulesByFolder } from "../policy/extensions.ts";
import { askedMachine } from "../policy/machines.ts";
import { assertFits, chooseModel, type ChosenModel, keyOf, withKey } from "../policy/models.ts";
import { forkPreface } from "../policy/prompt.ts";
import { findRole } from "../policy/roles.ts";
import { usesSandbox } from "../policy/sandbox.ts";
import { hasForeignTool, hasShell } from "../policy/tools.ts";
import type { Models } from "../policy/snapshot.ts";
import { equipmentFor, roleOf } from "./authority.ts";
import { cwdOf } from "./copies.ts";
import type { Engine } from "./engine.ts";
import { assertSchema } from "./output-schema.ts";
import { rolesFor } from "./roles.ts";
import { assertMayCopy } from "./sandbox.ts";

async function roleFor(engine: Engine, parent: string, name: string): Promise<Role> {
  const { config, state, ports } = engine;
  const role = findRole(config.roles, isPlaceholder(name) && !config.roles.has(name.toLowerCase()) ? "default" : name);
  if (role.tools?.some((tool) => tool.startsWith("mcp__"))) await ports.root.awaitServers();
  if (!state.agents.has(parent)) return role;
  const allowed = rolesFor(engine, ports.root.snapshot(), parent);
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

/** The role's budget and check hold beside the call's. The call's schema replaces the role's. */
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
  engine: Engine,
  models: Models,
  above: Agent | undefined,
  role: Role,
  args: Arguments<"spawn">,
): ChosenModel {
  const settings = engine.config.settings.models;
  if (!above || !isWorkflow(above)) return chooseModel(models, above?.spec, role, args, settings);
  // A workflow's own model is its agents' default. Its file, like a role's, may be from a user of another vendor.
  const isForeign = args.model && roleOf(engine, above).script?.includes(args.model);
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
  engine: Engine,
  { by, key, signal }: { by: string; key?: string; signal?: AbortSignal },
  call: Arguments<"spawn">,
  onSpawn: (agent: Agent, equipment: Equipment, note: string | undefined) => Result,
): Promise<Result> {
  await engine.assertStartable();
  const { state, config, store, ports } = engine;
  const parent = by === USER ? ROOT : by;
  const above = state.agents.get(parent);
  const role = await roleFor(engine, parent, call.agent_type?.trim() ?? "");
  const asked = askedMachine(config.settings, role, call.machine);
  const args: Arguments<"spawn"> = asked ? { ...call, isolation: "worktree" } : call;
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
  const name = nameOf(pathFor(state, engine.env(), request));
  const turns = isScript || isWorkflow(above) ? "none" : forkTurnsFor(role, args.fork_turns);
  const [root, models] = [ports.root.snapshot(), ports.root.models()];
  const given = { role: { ...role }, trust: config.place.trust };
  const roleKey = hash("sha256", JSON.stringify(given), "base64url").slice(0, 16);
  const from = cwdOf(engine, parent);
  if (role.isUserOnly && by !== USER)
    throw new Refusal("not_allowed", `Only the user may start the role ${role.name}, with /agents run.`);
  const { inPlaceOf, ...model } = modelFor(engine, models, above, role, args);
  const spec: Spec = {
    id: randomUUID(),
    role: role.name,
    roleKey,
    runner: isScript ? "script" : (role.runner ?? (root.conversionNeedsProcess ? "process" : config.settings.runner)),
    key,
    cwd: (args.cwd && ports.root.subfolder(from, args.cwd, hasRulesByFolder(root.extensions))) || undefined,
    ...model,
    ...termsFor(role, args, above),
  };
  const equipment = equipmentFor(engine, root, parent, { ...role, machine: asked }, spec.check);
  if (equipment.machine) {
    const needsSlot = !isScript && (hasShell(equipment.tools) || spec.check !== undefined);
    Object.assign(spec, { machine: equipment.machine, needsSlot });
  }
  const isSandboxed = equipment.sandbox !== "off";
  const isIsolated = args.isolation === "worktree" || role.isolation === "worktree";
  // Only in a process of its own does such a tool find the copy, and not root's checkout.
  const isInCopy = isIsolated || worktreeOwner(state, parent);
  if (isInCopy && !isScript && !role.runner && hasForeignTool(equipment.tools, root)) spec.runner = "process";
  const hasCommands = spec.check || role.hooks || (isIsolated && config.settings.worktree.setup);
  if (isSandboxed && (hasCommands || usesSandbox(equipment.tools)))
    await ports.workspaces.assertSandboxStarts(config.settings.sandbox.network);

  if (args.isolation === "worktree" && role.isolation === "none") {
    throw new Refusal(
      "not_allowed",
      `The role ${role.name} forbids a worktree${asked ? ", which a machine needs" : ""}.`,
    );
  }
  if (isIsolated) {
    const { link } = config.settings.worktree;
    const worktree = await ports.workspaces.plan({ from: join(from, spec.cwd ?? ""), name, id: spec.id, link });
    assertMayCopy(engine, parent, worktree);
    spec.worktree = { ...worktree, removed: "unbuilt" };
  }
  signal?.throwIfAborted();
  const parentModel = above?.spec.model ?? (models.current && keyOf(models.current));
  const path = pathFor(state, engine.env(), request);
  // The context is copied now, so that a fork that is queued, or outlives a crash, has what was meant.
  if (turns !== "none") {
    const context = ports.runner.fork(above && store.read(above).entries, turns);
    if (spec.model !== parentModel)
      assertFits("That history", ports.runner.tokensIn(context), withKey(spec.model, models.available));
    store.seed(spec.id, context);
  }
  const events = spawn(engine.env(), path, request, spec, turns === "none" ? undefined : forkPreface(role));
  if (!state.roles.has(roleKey)) events.push({ type: "role", path: ROOT, key: roleKey, ...given });
  engine.supervisor.commit(events);

  const worksWhereParentDoes = !spec.worktree && !spec.cwd && !isSandboxed;
  const isLikeParent =
    turns === "all" && by !== USER && spec.model === parentModel && isUnrestricted(role) && worksWhereParentDoes;
  if (isLikeParent) ports.runner.sharePrefix(parent, path);
  if (inPlaceOf && !inPlaceOf.isAliased)
    engine.warnOnce(noLogin(inPlaceOf.name, spec.model, join(config.place.agentDir, "pi-subagents.json")));
  const note = spawnNote(role, spec.model, inPlaceOf, equipment, by === USER);
  const result = onSpawn(agentAt(state, path), equipment, note);
  // The folder comes after its owner is in the journal, and before the parent can go on to change its files.
  // The runner is loaded once git is busy with the files.
  const loadRunner = (): Promise<unknown> => sleep(100).then(() => ports.runner.nextTurn());
  if (spec.worktree) await Promise.all([engine.copies.build(agentAt(state, path)), loadRunner()]);
  return result;
}
