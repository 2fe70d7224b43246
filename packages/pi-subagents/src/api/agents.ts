// The interface to a session's agents, for the tools, the commands, the screen and other extensions alike.
// This file is the package's `./api` export. docs/api.md shows how to connect.
import type { Arguments, Command } from "./arguments.ts";

export type { Arguments, Command } from "./arguments.ts";
export type { Refusal, RefusalCode } from "./refusal.ts";

export type Status = "queued" | "running" | "waiting" | "paused" | "interrupted" | "completed" | "errored" | "closed";

export interface Usage {
  input: number;
  output: number;
  cache_read: number;
  cache_write: number;
  /** In US dollars. */
  cost: number;
}

export interface Totals {
  usage: Usage;
  requests: number;
  tool_calls: number;
  compactions: number;
  queued_ms: number;
  running_ms: number;
}

export interface Abilities {
  shell: boolean;
  edits: boolean;
  /** It can read history and diffs, with the `git` tool or with a shell. */
  git: boolean;
  /** Set if its commands and file tools run in a sandbox. */
  sandbox?: "workspace" | "read-only";
}

interface Stopped {
  previous_status: Status;
  partial_output?: string;
  /** What the agent had sent its parent that the parent had not read. */
  messages?: string[];
}

/** What has become of an agent's changes. */
export interface Changes {
  changed_files: string[];
  /** How many more there are than the list shows. */
  changed_files_omitted?: number;
  /** An agent with no worktree of its own has this only when its steps were taken out or made again. */
  changes?: "applied" | "discarded" | "kept" | "branch";
  branch?: string;
  /** What else the owner of the files should know. */
  note?: string;
}

export interface Results {
  spawn: { task_name: string; status: Status; model: string; can: Abilities; note?: string };
  run: Changes & {
    task_name: string;
    status: Status;
    /** The answer, or the cause and any partial output. */
    answer: string;
    /** The answer parsed, with `output_schema`. */
    value?: unknown;
    usage: Usage;
    messages?: string[];
    check_passed?: boolean;
    /** Set when a budget made it answer early: why, and how to continue it. */
    cut_short?: string;
  };
  send: { task_name: string; status?: Status; note?: string };
  followUp: { task_name: string; status: Status };
  wait: { message: string; timed_out: boolean };
  list: {
    agents: { agent_name: string; agent_status: Status; agent_type: string; task: string; activity: string }[];
    omitted?: number;
    /** Only for a search of the roles. */
    roles?: { name: string; description: string; can: Abilities; workflow?: boolean }[];
    roles_omitted?: number;
    models?: { model: string; usd_per_million: { input: number; output: number } }[];
    models_omitted?: number;
    note?: string;
  };
  interrupt: Stopped;
  close: Stopped & Changes;
  stats: {
    total: Totals;
    /** `null` is no limit. */
    budget: {
      cost_left: number | null;
      tokens_left: number | null;
      /** Dollars that count against it: for root's turns that mail started, and for requests that reported no usage. */
      root_cost?: number;
      estimated_cost?: number;
    };
    agents: ({ agent_name: string; agent_status: Status; model: string; machine?: string } & Totals)[];
    omitted?: number;
    note?: string;
  };
}

/** An agent's status has changed. */
export interface AgentEvent {
  path: string;
  parent: string;
  role: string;
  status: Status;
  sessionId: string;
}

/** Names a notice that says the same as a result. The parent gets that unless a stored tool result names it. */
interface Receipt {
  mailId?: string;
}

/** Carries out one command as one caller. It rejects with a `Refusal`, and with nothing else. */
export type Execute = <Name extends Command>(
  command: Name,
  args: Arguments<Name>,
  signal?: AbortSignal,
) => Promise<Results[Name] & Receipt>;

type Method<Name extends Command> =
  object extends Arguments<Name>
    ? (args?: Arguments<Name>, options?: { signal?: AbortSignal }) => Promise<Results[Name]>
    : (args: Arguments<Name>, options?: { signal?: AbortSignal }) => Promise<Results[Name]>;

export type Agents = { [Name in Command]: Method<Name> } & {
  /** Returns a function that ends the subscription. */
  subscribe(listener: (event: AgentEvent) => void): () => void;
};

/** What to emit on `pi.events` as `pi-subagents:connect`. `reply` is called at once. */
export interface ConnectRequest {
  version: 1;
  reply(agents: Agents): void;
}
