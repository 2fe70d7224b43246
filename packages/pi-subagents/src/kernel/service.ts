// What a feature adds to the kernel of one session. Every member is optional, and features are asked in wiring order.
import type { Arguments } from "../api/arguments.ts";
import type { Leftover } from "../api/user.ts";
import type { Role } from "../core/role.ts";
import type { Spec } from "../core/spec.ts";
import type { Agent, Member } from "../core/state.ts";
import type { Capabilities, ChildConfig } from "../policy/capabilities.ts";
import type { RootSnapshot } from "../policy/snapshot.ts";
import type { Report } from "./channel.ts";
import type { LaunchPlan, PastSession } from "./ports.ts";
import type { Gate } from "./scheduler.ts";
import type { TaskRun } from "./supervisor.ts";
import { plainWorkspace, type Workspace } from "./workspace.ts";

/** A spawn that has passed the policy and is not yet in the journal. */
export interface Spawning {
  parent: string;
  /** The new agent's name. */
  name: string;
  role: Role;
  args: Arguments<"spawn">;
  child: ChildConfig;
  root: RootSnapshot;
  /** A service may change this. */
  spec: Spec;
}

export interface Service {
  gate?: Gate;
  workspace?(agent: Agent, inner: Workspace): Workspace;
  /** Runs a task in place of a model, for an agent of a kind that it knows. `previous` must be over first. */
  startRun?(agent: Agent, previous: Promise<void> | undefined): TaskRun | undefined;
  /** Changes a spawn's role or arguments before the policy sees them. */
  reviseSpawn?(call: Pick<Spawning, "role" | "args">): Pick<Spawning, "role" | "args">;
  /** Throws if a child must not run so. It is asked for every task, and for every role that a model is offered. */
  authorize?(child: ChildConfig, asked: { role: Role; parent: Capabilities; root: RootSnapshot; check?: string }): void;
  prepareSpawn?(spawning: Spawning): void | Promise<void>;
  /** The agent is in the journal, and its parent waits for this. */
  afterSpawn?(agent: Agent): Promise<unknown> | undefined;
  extendPlan?(plan: LaunchPlan, from: { agent: Agent; role: Role; child: ChildConfig; root: RootSnapshot }): void;
  /** Hears every report of a child, and each file that root writes. */
  onReport?(member: Member, report: Report): void;
  /** The names that root may give as `machine`. */
  machineNames?(): string[];
  /** What `/agents clean` could remove, of all that was last changed at or before that time. */
  leftovers?(before: number, sessions: { others: PastSession[]; old: PastSession[] }): Promise<ServiceLeftovers>;
  /** Pi is quitting, and every run is over. */
  close?(): void | Promise<void>;
}

export interface ServiceLeftovers {
  own: Leftover[];
  /** Removes what goes with the history of an old session. */
  forget(session: PastSession): Promise<void>;
}

export const workspaceOf = (services: Service[], agent: Agent): Workspace =>
  services.reduce((inner, service) => service.workspace?.(agent, inner) ?? inner, plainWorkspace(agent));
