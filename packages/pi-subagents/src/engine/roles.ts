// What each role would get if it were started now, for the user, for a model's list of roles, and for its search.
import type { Abilities, Results } from "../api/agents.ts";
import { ROOT } from "../api/paths.ts";
import type { RoleView } from "../api/user.ts";
import { meansEveryAgent } from "../base/placeholders.ts";
import { errorText } from "../base/text.ts";
import type { Role } from "../core/role.ts";
import { levelOf } from "../core/state.ts";
import { abilitiesOf, describeAbilities } from "../policy/abilities.ts";
import { type Holdings, spawnableRoles } from "../policy/capabilities.ts";
import { chooseModel, keyOf } from "../policy/models.ts";
import { listRoles, searchRoles, summaryOf, wordsIn } from "../policy/role-list.ts";
import type { Models, RootSnapshot } from "../policy/snapshot.ts";
import { equipmentFor, equipmentUnder, holdingsOf, roleOf } from "./authority.ts";
import type { Engine } from "./engine.ts";

const MAX_ROLES = 15;
const MAX_MODELS = 30;

/** What the role would get if root started it now. */
export function describeRole(engine: Engine, root: RootSnapshot, models: Models, role: Role): RoleView {
  const { name, description, source, ignored, memory } = role;
  const view = { name, description, source, ignored, memory: memory && { file: memory.file, problem: memory.problem } };
  const settings = engine.config.settings.models;
  try {
    if (role.refusal) throw new Error(role.refusal);
    const { model, thinking, inPlaceOf } = chooseModel(models, undefined, role, {}, settings);
    const { tools, withheld, sandbox } = equipmentFor(engine, root, ROOT, role, role.check);
    const isOwnModel = Boolean(role.model ?? (!role.inheritsModel && settings.default));
    return {
      ...view,
      gets: {
        model,
        isOwnModel,
        inPlaceOf: inPlaceOf?.name,
        thinking,
        tools,
        withheld,
        sandbox: sandbox === "off" ? undefined : sandbox,
      },
    };
  } catch (error) {
    return { ...view, gets: errorText(error) };
  }
}

/** Returns what tells the abilities of a role under that parent, or nothing for a role that the parent could not start. */
function triedUnder(
  engine: Engine,
  root: RootSnapshot,
  parent: string,
  holdings: Holdings,
): (role: Role) => Abilities | undefined {
  let models: Models | undefined;
  return (role: Role): Abilities | undefined => {
    if (role.refusal || role.isUserOnly) return undefined;
    try {
      const above = engine.state.agents.get(parent)?.spec;
      if (role.model)
        chooseModel((models ??= engine.ports.root.models()), above, role, {}, engine.config.settings.models);
      const { tools, sandbox } = equipmentUnder(engine, root, holdings, role, role.check);
      return abilitiesOf(tools, sandbox);
    } catch {
      return undefined;
    }
  };
}

/** The roles that root or an agent may start. */
export function rolesFor(engine: Engine, root: RootSnapshot, path: string): Map<string, Role> {
  const agent = engine.state.agents.get(path);
  return agent
    ? spawnableRoles(root, engine.config, roleOf(engine, agent), levelOf(engine.state, path))
    : engine.config.roles;
}

export function roleList(engine: Engine, root: RootSnapshot, path: string, holdings: Holdings): string {
  const tryRole = triedUnder(engine, root, path, holdings);
  return listRoles(rolesFor(engine, root, path).values(), (role) => {
    const can = tryRole(role);
    return can && (role.script === undefined ? describeAbilities(can) : "workflow");
  });
}

/** The roles that match the words, and the models that a call may name. */
export function search(engine: Engine, caller: string, query: string): Omit<Results["list"], "agents"> {
  const root = engine.ports.root.snapshot();
  const words = meansEveryAgent(query) ? [] : wordsIn(query).slice(0, 20);
  const tryRole = triedUnder(engine, root, caller, holdingsOf(engine, caller, root));
  const found = searchRoles([...rolesFor(engine, root, caller).values()], words).flatMap((role) => {
    const can = tryRole(role);
    return can
      ? [{ name: role.name, description: summaryOf(role, 300), can, workflow: role.script !== undefined || undefined }]
      : [];
  });
  const { available, scoped, current } = engine.ports.root.models();
  const all = (scoped.length ? scoped : available).map((model) => ({
    model,
    weight:
      2 * words.filter((word) => keyOf(model).includes(word)).length + Number(model.provider === current?.provider),
  }));
  const models = all.toSorted((a, b) => b.weight - a.weight).slice(0, MAX_MODELS);
  return {
    roles: found.slice(0, MAX_ROLES),
    roles_omitted: Math.max(0, found.length - MAX_ROLES) || undefined,
    models: models.map(({ model }) => ({
      model: keyOf(model),
      usd_per_million: { input: model.price.input, output: model.price.output },
    })),
    models_omitted: all.length - models.length || undefined,
  };
}
