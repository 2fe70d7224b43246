// A machine, and an agent's place on one.
import type { CommandOptions } from "../../kernel/channel.ts";

/** A command that gives a shell on its stdin and stdout once `sh` is appended to it. */
export interface Machine {
  command: string[];
  /** How many agents may be there at once. */
  slots: number;
  /** Runs there in every new placement. */
  setup: string | null;
}

declare module "../../core/settings.ts" {
  interface Settings {
    machines: Record<string, Machine>;
  }
}

declare module "../../kernel/ports.ts" {
  interface LaunchPlan {
    /** Where its `bash` and its check run. */
    machine?: string;
  }
}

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
