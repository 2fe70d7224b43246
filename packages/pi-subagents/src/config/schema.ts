// The shape of pi-subagents.json. `scripts/write-schema.ts` publishes it for editors.
import { type TObject, type TProperties, type TSchemaOptions, Type } from "typebox";
import { DEFAULT_BUDGET } from "../core/budget.ts";
import { SANDBOX_MODES } from "../core/sandbox.ts";
import { TaskBudget, THINKING_LEVELS, TreeBudget } from "../core/spec.ts";
import { DEFAULT_SLOTS } from "./machine-settings.ts";

export const DEFAULTS = {
  limits: { concurrency: 8, processes: 4, agents: 256, depth: 2 },
  budget: DEFAULT_BUDGET,
  taskBudget: { turns: 200, cost: null, tokens: null, minutes: null },
  models: { default: null, fallback: [], aliases: {} },
  compaction: {},
  extensions: { include: [], exclude: [] },
  worktree: { link: [], setup: null },
  sandbox: { mode: "off" as const, write: [], network: [] },
  machines: {},
  runner: "in-process" as const,
  onQuit: "stop" as const,
  notify: null,
};

function section(description: string, properties: TProperties, options?: TSchemaOptions): TObject {
  const optional = Object.entries(properties).map(([key, schema]) => [key, Type.Optional(schema)] as const);
  return Type.Object(Object.fromEntries(optional), { description, ...options });
}

const count = (minimum: number, description: string) => Type.Integer({ minimum, description });
const text = (description: string) => Type.String({ description });
const list = (description: string) => Type.Array(Type.String({ minLength: 1 }), { description });
const flagOrList = (description: string) => Type.Union([Type.Boolean(), Type.Array(Type.String())], { description });
const Runner = Type.Enum(["in-process", "process"], { description: "Where children run." });

export const RoleSchema = section("Keys that win over the role's file. A new name makes a new role.", {
  description: text("Tells the model when to choose this role."),
  prompt: text("Takes the place of the file's body."),
  model: text("provider/id, an id, or a part of one that matches one model."),
  fallback: list("Models to go on with, in place of models.fallback."),
  thinking: Type.Enum(THINKING_LEVELS),
  tools: list("The only tools it may use."),
  disallowed_tools: list("Tools that it may not use, added to the file's."),
  grant: list("Tools that it gets even when its parent lacks them."),
  extensions: flagOrList("Extensions besides the guards: the usual ones, none, or these."),
  skills: flagOrList("Your skills, none, or these, which are put in its prompt."),
  memory: Type.Union([Type.Enum(["user", "project", "local"]), Type.Literal(false)], {
    description: "Where it keeps notes across sessions.",
  }),
  prompt_mode: Type.Enum(["append", "replace"]),
  fork_turns: Type.Union([Type.Enum(["none", "all"]), Type.Integer({ minimum: 0 })]),
  isolation: Type.Enum(["worktree", "none"]),
  sandbox: Type.Enum(SANDBOX_MODES, { description: "In place of sandbox.mode." }),
  machine: text("One of machines, where its commands run. It implies a worktree."),
  budget: section("Tightens taskBudget.", TaskBudget.properties),
  spawn: flagOrList("Whether it may start agents, or the roles that it may start."),
  check: text("A command that must pass before a task counts as done."),
  output_schema: Type.Object({}, { description: "A JSON Schema for its answer." }),
  runner: Runner,
  color: Type.String(),
  enabled: Type.Boolean(),
});

export const SettingsSchema = section("Settings of @pi-chimera/pi-subagents.", {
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
    fallback: list("Models to go on with, in order, after a usage limit or an outage."),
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
    include: list("Extensions that every child loads."),
    exclude: list("Extensions that no child loads, even guards."),
  }),
  worktree: section("How a new worktree is prepared.", {
    link: list("Ignored paths, such as a folder of data, to share with it by a symlink."),
    setup: Type.Union([Type.String(), Type.Null()], { description: "A command to run in it." }),
  }),
  sandbox: section("An operating-system sandbox for children's commands and file tools.", {
    mode: Type.Enum(SANDBOX_MODES, { description: "For a role that names none.", default: "off" }),
    write: list("More paths that a workspace sandbox may write. They may begin with ~, or be relative to the project."),
    network: list("The hosts that a sandbox may reach, such as example.com, *.example.com or example.com:443."),
  }),
  machines: Type.Record(
    Type.String(),
    Type.Object({
      command: Type.Array(Type.String({ minLength: 1 }), {
        minItems: 1,
        description: "A program and its arguments. With sh appended, it must give a shell on its stdin and stdout.",
      }),
      slots: Type.Optional(Type.Integer({ minimum: 1, default: DEFAULT_SLOTS, description: "Agents there at once." })),
      setup: Type.Optional(
        Type.Union([Type.String(), Type.Null()], { description: "Runs there first, in place of worktree.setup." }),
      ),
    }),
    { description: "By name: other machines that agents' commands can run on." },
  ),
  runner: Runner,
  onQuit: Type.Enum(["stop", "detach"], {
    description: "What becomes of agents at work when Pi quits.",
    default: "stop",
  }),
  notify: Type.Union([Type.String({ minLength: 1 }), Type.Array(Type.String(), { minItems: 1 }), Type.Null()], {
    description: "A command that runs when detached agents end or need you. It gets the facts as JSON on stdin.",
  }),
  // The role reader checks these, so that a mistake in one role costs only that role.
  roles: Type.Record(Type.String(), Type.Unknown()),
});
