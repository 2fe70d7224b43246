// What the engine needs to run an agent's commands on another machine, and what it hands the runner for that.
import type { Machine } from "../core/machine.ts";

export interface CommandOptions {
  /** Output waits for a promise that this returns. */
  onData(this: void, data: Buffer): unknown;
  signal?: AbortSignal;
  /** In seconds. */
  timeout?: number;
}

/** Runs a command as Pi's `bash` tool expects: it rejects with `aborted` or `timeout:<seconds>`. `cwd` is local. */
export type RemoteShell = (command: string, cwd: string, options: CommandOptions) => Promise<{ exitCode: number }>;

export interface PlacementRequest {
  machine: Machine;
  /** The agent's id. It gets back the commits, branches and stash of its earlier placements. */
  agent: string;
  /** Where the machine's command is started. */
  project: string;
  signal: AbortSignal;
  /** The files that the agent's file tools have written, which go there even if git ignores them. */
  written(this: void): string[];
  /** Gets a few words on each step. */
  onActivity(this: void, text: string): void;
}

/** One connection to a machine, with a copy of a worktree there. It takes one command at a time. */
export interface Placement {
  readonly isLost: boolean;
  /** Sends the worktree's changes, runs the command, and fetches its changes. A rejection loses the placement. */
  exec(command: string, cwd: string, options: CommandOptions): Promise<number | "timeout">;
  /** Ends its commands and removes its folder, in bounded time. It never rejects. */
  close(): Promise<void>;
}
