// Runs agents' commands on other machines, through any program that gives a shell there.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { quote } from "shell-quote";
import { Refusal } from "../../api/refusal.ts";
import type { Finding } from "../../api/user.ts";
import { lazy } from "../../base/lazy.ts";
import { oneLine, plural, reasonOf } from "../../base/text.ts";
import type { Kernel } from "../../kernel/kernel.ts";
import type { Service } from "../../kernel/service.ts";
import { hasShell } from "../../policy/tools.ts";
import type { Feature } from "../feature.ts";
import { copiesOf } from "../worktrees/index.ts";
import { askedMachine, assertMayPlace, MACHINE_CONFIG, machinesFor } from "./settings.ts";
import { loadPlacement, Slots } from "./shell.ts";
import type { Machine } from "./types.ts";
import { Machines } from "./workspace.ts";

async function checkMachine(machine: Machine, project: string): Promise<Finding> {
  try {
    const { tryMachine } = await loadPlacement();
    return [`${await tryMachine(machine, project)}; ${plural(machine.slots, "slot")}`];
  } catch (error) {
    const [program = "", ...args] = machine.command;
    const isOneString = /\s/.test(program) && !existsSync(resolve(project, program));
    const fix = isOneString
      ? `give each word of its command a string of its own: ${JSON.stringify([...program.trim().split(/\s+/), ...args])}`
      : `\`echo git --version | ${oneLine(quote([...machine.command, "sh"]), 200)}\` must work, and ask for nothing`;
    return ["cannot be used", `${reasonOf(error)}. Fix: ${fix}.`];
  }
}

function start({ tree, supervisor, authority }: Kernel): Service {
  const slots = new Slots(tree, supervisor);
  const all = new Machines({ tree, authority, slots, copies: copiesOf(tree) }, supervisor);
  return {
    gate: slots,
    workspace: (agent, inner) => all.wrap(agent, inner),
    reviseSpawn({ role, args }) {
      const machine = askedMachine(tree.config.settings, role, args.machine);
      if (!machine) return { role, args };
      if (role.isolation === "none")
        throw new Refusal("not_allowed", `The role ${role.name} forbids a worktree, which a machine needs.`);
      return { role: { ...role, machine }, args: { ...args, isolation: "worktree" } };
    },
    authorize: (_child, { role, parent, root }) => assertMayPlace(root, tree.config.settings, role, parent),
    prepareSpawn({ child: { machine, tools }, spec }) {
      const needsSlot = spec.runner !== "script" && (hasShell(tools) || spec.check !== undefined);
      if (machine) Object.assign(spec, { machine, needsSlot });
    },
    extendPlan(plan, { agent, child }) {
      plan.machine = agent.spec.machine;
      plan.machines = machinesFor(tree.config.settings, child);
    },
    machineNames: () => Object.keys(tree.config.settings.machines),
  };
}

export const machines: Feature = {
  ...MACHINE_CONFIG,
  start,
  checkup({ kernel }) {
    const { settings, place } = kernel.tree.config;
    // They are tried all at once, since each may have a long wait for its scheduler or its container.
    const findings = Object.entries(settings.machines).map(
      ([name, machine]) => [name, checkMachine(machine, place.cwd)] as const,
    );
    return Object.fromEntries(findings.map(([name, finding]) => [`Machine ${name}`, () => finding]));
  },
  loadChildModule: lazy(() => import("./session-part.ts")),
};
