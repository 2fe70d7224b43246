// Puts the kernel of one root session together. Each part is given the others that it needs, and no more.
import type { Configuration } from "../core/settings.ts";
import type { Agent } from "../core/state.ts";
import { Authority } from "./authority.ts";
import { Commands } from "./commands.ts";
import { Launcher } from "./launcher.ts";
import { Lifecycle } from "./lifecycle.ts";
import { Moves } from "./moves.ts";
import type { Clock, Root, Runner, Store } from "./ports.ts";
import { Run } from "./run.ts";
import { InFlight } from "./scheduler.ts";
import { Scripts } from "./scripts.ts";
import { type Service, workspaceOf } from "./service.ts";
import { Supervisor, type TaskRun } from "./supervisor.ts";
import { Suspension } from "./suspension.ts";
import { Tree } from "./tree.ts";
import type { Workspace } from "./workspace.ts";

/** The parts, for the wiring and for a feature's entry to choose from. */
export interface Kernel {
  tree: Tree;
  supervisor: Supervisor;
  suspension: Suspension;
  lifecycle: Lifecycle;
  authority: Authority;
  launcher: Launcher;
  moves: Moves;
  scripts: Scripts;
  commands: Commands;
  runner: Runner;
  services: Service[];
  workspaceOf(this: void, agent: Agent): Workspace;
}

export interface KernelPart {
  start?(kernel: Kernel): Service;
}

interface Ports {
  root: Root;
  runner: Runner;
  clock: Clock;
  openStore(this: void): Store;
}

export function startKernel(
  { root, runner, clock, openStore }: Ports,
  config: Configuration,
  features: KernelPart[],
): Kernel {
  const services: Service[] = [];
  const tree = new Tree(root, clock, config, openStore());
  const supervisor: Supervisor = new Supervisor(tree, {
    startRun(agent, previous): TaskRun {
      for (const service of services) {
        const run = service.startRun?.(agent, previous);
        if (run) return run;
      }
      return new Run({ tree, supervisor, launcher, lifecycle, commands, services }, agent, previous);
    },
    describeChanges: (agent, reader) => workspaceOf(services, agent).changes.describe(reader),
  });
  const suspension = new Suspension(tree, supervisor);
  const lifecycle = new Lifecycle({ tree, supervisor, suspension, services, openStore });
  const authority = new Authority(tree, supervisor, services);
  const launcher = new Launcher({ tree, supervisor, authority, runner, services });
  const moves = new Moves(tree, runner);
  const spawning = { tree, supervisor, authority, lifecycle, runner, services };
  const scripts = new Scripts({ ...spawning, suspension });
  const commands = new Commands({ ...spawning, scripts, moves });
  const kernel: Kernel = {
    ...spawning,
    suspension,
    launcher,
    moves,
    scripts,
    commands,
    workspaceOf: (agent) => workspaceOf(services, agent),
  };
  services.push(...features.flatMap((feature) => feature.start?.(kernel) ?? []));
  supervisor.scheduler.gates.push(...services.flatMap(({ gate }) => gate ?? []), suspension, new InFlight(tree));
  lifecycle.start();
  return kernel;
}
