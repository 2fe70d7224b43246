// The shape of pi-subagents.json. `scripts/write-schema.ts` publishes it for editors.
import { type TObject, type TProperties, type TSchemaOptions, Type } from "typebox";
import { DEFAULT_BUDGET } from "../core/budget.ts";
import type { Settings } from "../core/settings.ts";
import { TaskBudget, THINKING_LEVELS, TreeBudget } from "../core/spec.ts";
import { type ConfigPart, roleKeysOf, sectionsOf } from "./parts.ts";

const DEFAULTS = {
  limits: { concurrency: 8, processes: 4, agents: 256, depth: 2 },
  budget: DEFAULT_BUDGET,
  taskBudget: { turns: 200, cost: null, tokens: null, minutes: null },
  models: { default: null, fallback: [], aliases: {} },
  compaction: {},
  extensions: { include: [], exclude: [] },
  runner: "in-process" as const,
};

export const defaultSettings = (parts: ConfigPart[]): Settings =>
  structuredClone({
    ...DEFAULTS,
    ...Object.fromEntries(sectionsOf(parts).map(([name, own]) => [name, own.default])),
  }) as unknown as Settings;

export function section(description: string, properties: TProperties, options?: TSchemaOptions): TObject {
  const optional = Object.entries(properties).map(([key, schema]) => [key, Type.Optional(schema)] as const);
  return Type.Object(Object.fromEntries(optional), { description, ...options });
}

const count = (minimum: number, description: string) => Type.Integer({ minimum, description });
const text = (description: string) => Type.String({ description });
export const nameList = (description: string) => Type.Array(Type.String({ minLength: 1 }), { description });
const flagOrList = (description: string) => Type.Union([Type.Boolean(), Type.Array(Type.String())], { description });
const Runner = Type.Enum(["in-process", "process"], { description: "Where children run." });

const ROLE_KEYS = {
  description: text("Tells the model when to choose this role."),
  prompt: text("Takes the place of the file's body."),
  model: text("provider/id, an id, or a part of one that matches one model."),
  fallback: nameList("Models to go on with, in place of models.fallback."),
  thinking: Type.Enum(THINKING_LEVELS),
  tools: nameList("The only tools it may use."),
  disallowed_tools: nameList("Tools that it may not use, added to the file's."),
  grant: nameList("Tools that it gets even when its parent lacks them."),
  extensions: flagOrList("Extensions besides the guards: the usual ones, none, or these."),
  skills: flagOrList("Your skills, none, or these, which are put in its prompt."),
  prompt_mode: Type.Enum(["append", "replace"]),
  fork_turns: Type.Union([Type.Enum(["none", "all"]), Type.Integer({ minimum: 0 })]),
  isolation: Type.Enum(["worktree", "none"]),
  budget: section("Tightens taskBudget.", TaskBudget.properties),
  spawn: flagOrList("Whether it may start agents, or the roles that it may start."),
  check: text("A command that must pass before a task counts as done."),
  output_schema: Type.Object({}, { description: "A JSON Schema for its answer." }),
  runner: Runner,
  color: Type.String(),
  enabled: Type.Boolean(),
};

export const roleSchema = (parts: ConfigPart[]): TObject =>
  section("Keys that win over the role's file. A new name makes a new role.", {
    ...ROLE_KEYS,
    ...Object.fromEntries(roleKeysOf(parts).flatMap(([name, { schema }]) => (schema ? [[name, schema]] : []))),
  });

const SECTIONS = {
  $schema: Type.String(),
  limits: section(
    "These hold across the whole tree.",
    {
      concurrency: count(1, "Agents that work at once. More are queued."),
      processes: count(1, "Children that run in a process of their own at once."),
      agents: count(0, "Unfinished agents."),
      depth: count(0, "Levels of agents below the root."),
    },
    { default: DEFAULTS.limits },
  ),
  budget: section("For all children of one session. Cost is in US dollars; null is no limit.", TreeBudget.properties, {
    default: DEFAULTS.budget,
  }),
  taskBudget: section("For each task. null is no limit.", TaskBudget.properties, { default: DEFAULTS.taskBudget }),
  models: section("Each is provider/id, an id, or a part of one that matches one model.", {
    default: Type.Union([Type.String(), Type.Null()], { description: "For children whose call and role name none." }),
    fallback: nameList("Models to go on with, in order, after a usage limit or an outage."),
    aliases: Type.Record(Type.String(), Type.String({ minLength: 1 }), {
      description: "What a name such as sonnet stands for.",
    }),
  }),
  compaction: section("Pi's compaction settings, for children. The default is your own.", {
    enabled: Type.Boolean(),
    reserveTokens: count(0, "Tokens kept free for the reply."),
    keepRecentTokens: count(0, "Recent tokens that are not summarised."),
    modelOverrides: Type.Record(
      Type.String(),
      section("For one provider/id.", {
        reserveTokens: Type.Integer({ minimum: 0 }),
        keepRecentTokens: Type.Integer({ minimum: 0 }),
      }),
    ),
  }),
  extensions: section("Names, or paths relative to this file.", {
    include: nameList("Extensions that every child loads."),
    exclude: nameList("Extensions that no child loads, even guards."),
  }),
  runner: Runner,
  // The role reader checks these, so that a mistake in one role costs only that role.
  roles: Type.Record(Type.String(), Type.Unknown()),
};

export const settingsSchema = (parts: ConfigPart[]): TObject =>
  section("Settings of @pi-chimera/pi-subagents.", {
    ...SECTIONS,
    ...Object.fromEntries(sectionsOf(parts).map(([name, { schema }]) => [name, schema])),
  });
