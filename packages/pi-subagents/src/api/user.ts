// What only the person may do, such as raising the budget. The commands and the screen get this; no model does.
import type { Changes, Execute, Status } from "./agents.ts";
import type { Budget, MailView, Views } from "./views.ts";

export interface RoleView {
  name: string;
  description: string;
  source: string;
  /** Keys of its file that have no effect here. */
  ignored: string[];
  /** The file with its notes, and why they are not used, if they are not. */
  memory?: { file: string; problem?: string };
  /** What it would get from root now, or why it cannot run. */
  gets:
    | {
        model: string;
        isOwnModel: boolean;
        inPlaceOf?: string;
        thinking: string;
        tools: string[];
        withheld: string[];
        sandbox?: string;
      }
    | string;
}

export interface PastSessionView {
  id: string;
  /** Holds its journal and transcripts. */
  folder: string;
  modifiedAt: number;
  openIn: "this Pi" | "another Pi" | undefined;
  /** Set if its agents were left to a headless Pi, and nobody has come back to them. */
  detached?: { isAtWork: boolean; completed: number; open: string; needUser: string[] };
  cost: number;
  size: number;
  /** The few that matter most. `transcript` is the name of a file in `folder`. */
  agents: { path: string; status: Status; title: string; transcript: string }[];
  damage?: string;
}

/** What an agent was asked, and what came of it, in full. */
export interface WorkView {
  /** Oldest first. */
  tasks: string[];
  /** Its answer to the last of them, or what it has said so far. */
  answer: string;
  /** Why it stopped early. */
  cause?: string;
  /** It has no outcome if it has not run, or if the agent was closed and no longer tells. */
  check?: { command: string; outcome?: "passed" | "failed"; failure?: string };
  files: string[];
}

/** A worktree's changes: a patch for each apply that is not undone, oldest first, and one for all the rest. */
export interface Patches {
  applied: string[];
  rest: string;
}

/** Something that `/agents clean` can remove. */
export interface Leftover {
  kind: "history" | "worktree";
  /** Differs once the thing has changed. */
  key: string;
  description: string;
  losesWork: boolean;
  remove(): void | Promise<void>;
}

/** The result of one of the doctor's checks: what was found, then each problem with its fix. */
export type Finding = [summary: string, ...problems: string[]];

export interface UserControls extends Views {
  /** The commands that the tools have, given by the user. */
  execute: Execute;
  /** Reads the settings and roles again. */
  refresh(): Promise<void>;
  /** The text steers an agent that is at work, and is a new task for one that is not. */
  tell(paths: string[], text: string): Promise<void>;
  /** Continues the agents, each with its resumable descendants. Returns the paths of those that were not at work. */
  resume(paths: string[], model?: string): Promise<string[]>;
  /** Applies changes that a conflict or a failed check has held back. Conflicts land with markers. */
  applyAnyway(path: string): Promise<Changes>;
  /** Has the author fix what held its changes back. */
  askToFix(path: string): Promise<void>;
  /** Takes the agent's last applied change out of the files, and keeps later edits. Returns the files. */
  undo(path: string): Promise<string[]>;
  /** Also cancels the agents that are being set up, and those that a running script would go on to start. */
  stopAll(): void;
  /** Keys that are left out stay as they are. It continues no agent by itself. */
  setBudget(budget: Partial<Budget>): void;
  /** Returns a function that ends the watch, and gives the last result of each agent that root has been sent since. */
  watchResults(): () => { from: string; status?: Status; text: string; remarks: string[] }[];
  machineNames(): string[];
  roleNames(): { name: string; description: string; canRun: boolean; isWorkflow: boolean }[];
  roles(name?: string): RoleView[];
  /** Writes a commented file for a new role of the user's, and returns it. */
  newRole(name: string): string;
  /** Newest first. Undefined when sessions are not saved. */
  history(): PastSessionView[] | undefined;
  work(path: string): WorkView;
  /** Also for a worktree that is gone, as long as its ref is there. */
  patches(path: string): Promise<Patches>;
  /** What was last changed at or before that time, and is not in use. */
  leftovers(before: number): Promise<Leftover[]>;
}

/** Agents that work on after Pi has quit. */
export interface Detaching {
  /** Hands the agents to a headless Pi, and quits. Returns a few words if it has not. */
  detach(): Promise<string>;
  /** Takes this session's agents from a headless Pi, or from one that cannot be reached, since the user wants them. Returns whether it has. */
  takeBack(): Promise<boolean>;
  /** Gives agents that are on their way back a moment to arrive. */
  awaitArrival(): Promise<void>;
  /** Stops detached agents: those of the session that `target` names, or this one's. Returns nothing if there are none. */
  stop(target: string): Promise<string | undefined>;
}

/** The front ends' way to the session's agents. It stays good while Pi reloads or changes sessions. */
export interface Connection {
  /** Throws a refusal when the agents could not start. */
  user(): UserControls;
  detaching(): Detaching;
  /** Commands from root's model, and from another extension. Both act as root. */
  fromModel: Execute;
  fromExtension: Execute;
  /** The roles, as root's model is told of them. */
  roleList(): string;
  /** Each check of the doctor's, by name. It works when the agents could not start, too. */
  checkup(): Promise<Record<string, Finding>>;
  /** With no UI, Pi exits when a command returns. This waits until no agent is at work and root has heard them out. */
  untilAllDone(): Promise<void>;
  /** The mail in an entry of root's session, from its text and details. */
  mailIn(text: string, details: object): MailView[];
  /** Root's definition of a tool, which can draw its calls. */
  toolDefinition(name: string): object | undefined;
}
