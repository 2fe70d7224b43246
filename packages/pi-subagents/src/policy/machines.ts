// Who may have commands run on which machine. A machine must give a child nothing that its parent's shell lacks.
import { Refusal } from "../api/refusal.ts";
import { isPlaceholder } from "../base/placeholders.ts";
import { listed, quote } from "../base/text.ts";
import type { Machine } from "../core/machine.ts";
import type { Role } from "../core/role.ts";
import type { Settings } from "../core/settings.ts";
import type { Holdings } from "./capabilities.ts";
import type { RootSnapshot } from "./snapshot.ts";
import { hasShell, isReplaced } from "./tools.ts";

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
function obstacle(root: RootSnapshot, role: Role, parent: Holdings): string | undefined {
  if (parent.machine && role.machine && role.machine !== parent.machine)
    return `its parent's commands run on ${parent.machine}, and so must those of every agent below`;
  if (parent.sandbox !== "off") return "its parent is in a sandbox, which cannot cover another machine";
  if ((role.sandbox ?? "off") !== "off")
    return `its role has a sandbox, which cannot cover another machine. The user can set roles.${role.name}.sandbox to "off"`;
  if (isReplaced(root, "bash")) return "an extension has replaced bash, and commands there would get round it";
  if (!parent.machine && !hasShell([...parent.capabilities, ...role.grant])) return "its parent has no shell";
  return undefined;
}

export function assertMayPlace(root: RootSnapshot, settings: Settings, role: Role, parent: Holdings): void {
  const name = role.machine ?? parent.machine;
  if (!name) return;
  machineNamed(settings, name);
  const why = obstacle(root, role, parent);
  if (why) throw new Refusal("not_allowed", `The agent cannot run on the machine ${name}: ${why}.`);
}

/** The machines that an agent may name for its children. */
export const machinesFor = (settings: Settings, { machine, sandbox, capabilities }: Holdings): string[] =>
  machine || sandbox !== "off" || !hasShell(capabilities) ? [] : Object.keys(settings.machines);
