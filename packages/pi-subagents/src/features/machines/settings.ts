// Which machines there are, and who may have commands run on them: the `machines` settings, a role's `machine` key, and
// the rule that a machine gives a child nothing that its parent's shell lacks.
import { Type } from "typebox";
import { Refusal } from "../../api/refusal.ts";
import { type Keys, listed, quote } from "../../base/text.ts";
import { isPlaceholder } from "../../base/words.ts";
import { LineError, type LineOf } from "../../config/files.ts";
import type { ConfigPart } from "../../config/parts.ts";
import type { Rule } from "../../config/role-values.ts";
import type { Role } from "../../core/role.ts";
import type { Settings } from "../../core/settings.ts";
import type { Capabilities } from "../../policy/capabilities.ts";
import type { RootSnapshot } from "../../policy/snapshot.ts";
import { hasShell, isReplaced } from "../../policy/tools.ts";
import type { Machine } from "./types.ts";

const NAME = /^[a-z\d][\w.-]{0,39}$/i;
const KEYS = ["command", "slots", "setup"];
const DEFAULT_SLOTS = 4;

/** Fills in the defaults of a file that fits the schema. Throws on what would be misread. */
function readMachines(machines: Keys, lineOf: LineOf): void {
  for (const [name, machine] of Object.entries(machines)) {
    const fail = (path: string[], problem: string): never => {
      throw new LineError(lineOf(["machines", name, ...path]), `the machine ${quote(name)} ${problem}`);
    };
    if (!NAME.test(name)) fail([], "needs a name of at most 40 letters, digits, dots, dashes or underscores");
    const keys: Keys = Object(machine);
    // A misspelt `slots` would put more agents on the machine than the user meant to allow.
    const unknown = Object.keys(keys).find((key) => !KEYS.includes(key));
    if (unknown) fail([unknown], `has no setting ${quote(unknown)}; it has ${KEYS.join(", ")}`);
    keys["slots"] ??= DEFAULT_SLOTS;
    keys["setup"] ??= null;
  }
}

const machineKey: Rule = (value, { settings }) => {
  if (!value) return { machine: undefined };
  if (typeof value === "string" && Object.hasOwn(settings.machines, value.trim())) return { machine: value.trim() };
  throw new Error(`asks for another machine, ${quote(value)}, which is not under "machines" in the settings`);
};

export const MACHINE_CONFIG: ConfigPart = {
  settings: {
    machines: {
      default: {},
      schema: Type.Record(
        Type.String(),
        Type.Object({
          command: Type.Array(Type.String({ minLength: 1 }), {
            minItems: 1,
            description: "A program and its arguments. With sh appended, it must give a shell on its stdin and stdout.",
          }),
          slots: Type.Optional(
            Type.Integer({ minimum: 1, default: DEFAULT_SLOTS, description: "Agents there at once." }),
          ),
          setup: Type.Optional(
            Type.Union([Type.String(), Type.Null()], { description: "Runs there first, in place of worktree.setup." }),
          ),
        }),
        { description: "By name: other machines that agents' commands can run on." },
      ),
      read: readMachines,
    },
  },
  roleKeys: {
    machine: {
      rule: machineKey,
      restricts: true,
      schema: Type.String({ description: "One of machines, where its commands run. It implies a worktree." }),
      confine: (_role, { machine }) => ({ machine }),
      whyUnsafe: ({ machine }, base) => (machine && machine !== base.machine ? "runs commands elsewhere" : undefined),
    },
  },
};

export function machineNamed({ machines }: Settings, name: string): Machine {
  const machine = Object.hasOwn(machines, name) ? machines[name] : undefined;
  if (machine) return machine;
  const known = listed(Object.keys(machines), 20);
  const hint = known ? `Machines: ${known}.` : `The user can add one under "machines" in pi-subagents.json.`;
  throw new Refusal("invalid_argument", `There is no machine ${quote(name)}. ${hint}`);
}

/** The machine that the call or the role names. */
export function askedMachine(settings: Settings, role: Role, given = ""): string | undefined {
  const name = given.trim();
  if (isPlaceholder(name) && !Object.hasOwn(settings.machines, name)) return role.machine;
  machineNamed(settings, name);
  if (!role.machine || role.machine === name) return name;
  throw new Refusal("not_allowed", `The role ${role.name} runs on ${role.machine}. Leave machine out.`);
}

/** Why a child in this role cannot be on its machine, or on its parent's. */
function obstacle(root: RootSnapshot, role: Role, parent: Capabilities): string | undefined {
  if (parent.machine && role.machine && role.machine !== parent.machine)
    return `its parent's commands run on ${parent.machine}, and so must those of every agent below`;
  if (parent.sandbox !== "off") return "its parent is in a sandbox, which cannot cover another machine";
  if ((role.sandbox ?? "off") !== "off")
    return `its role has a sandbox, which cannot cover another machine. The user can set roles.${role.name}.sandbox to "off"`;
  if (isReplaced(root, "bash")) return "an extension has replaced bash, and commands there would get round it";
  if (!parent.machine && !hasShell([...parent.capabilities, ...role.grant])) return "its parent has no shell";
  return undefined;
}

export function assertMayPlace(root: RootSnapshot, settings: Settings, role: Role, parent: Capabilities): void {
  const name = role.machine ?? parent.machine;
  if (!name) return;
  machineNamed(settings, name);
  const why = obstacle(root, role, parent);
  if (why) throw new Refusal("not_allowed", `The agent cannot run on the machine ${name}: ${why}.`);
}

/** The machines that an agent may name for its children. */
export const machinesFor = (settings: Settings, { machine, sandbox, capabilities }: Capabilities): string[] =>
  machine || sandbox !== "off" || !hasShell(capabilities) ? [] : Object.keys(settings.machines);
