// Where an agent's files are and its commands run. A worktree, a sandbox and a machine each wrap another workspace.
import type { Changes } from "../api/agents.ts";
import type { Arguments } from "../api/arguments.ts";
import { Refusal } from "../api/refusal.ts";
import type { Patches } from "../api/user.ts";
import type { AgentView } from "../api/views.ts";
import type { Agent } from "../core/state.ts";
import type { Exec, Step } from "./channel.ts";
import type { LaunchPlan } from "./ports.ts";
import type { Progress } from "./progress.ts";

export type Decision = NonNullable<Arguments<"close">["changes"]>;

export interface Workspace {
  /** What an agent with these tools is told about the place. */
  prompt(tools: string[]): string[];
  /** For one task, or without `progress` for one check of an agent that is not at work. */
  open(signal: AbortSignal, progress?: Progress): OpenWorkspace;
  changes: WorkspaceChanges;
  /** What runs `worktree.setup`, if not a shell on this computer. With `elsewhere`, no set-up is done here. */
  setUpShell?: Exec | "elsewhere";
}

/** Its members are in the order that a task calls them. A check calls only `connect`, `equip`, `check` and `close`. */
export interface OpenWorkspace {
  /** Makes the files ready. A hand-over waits for this. */
  setUp?(): Promise<void>;
  /** Makes the shell ready, which may mean a long wait. The next Pi would do that anew, so a hand-over does not wait. */
  connect?(): Promise<void>;
  /** Adds what the session must know of the place to its plan. */
  equip?(plan: LaunchPlan): void | Promise<void>;
  /** These two serve the channel's methods of the same names. */
  exec?: Exec;
  step?(step: Step): Promise<string | undefined>;
  /** Whether the session can do something that one opened now could not. */
  isTooWide?(): boolean;
  /** The model has stopped, and no call of its is running. */
  afterTurn?(): Promise<void>;
  /** Returns what the agent must hear before its answer can count, if anything. */
  review?(): Promise<string | undefined>;
  /** Wraps the agent's check, which returns why it failed, if it did. */
  check?(run: () => Promise<string | undefined>): Promise<string | undefined>;
  /** The agent has given its last answer. */
  save?(isAccepted: boolean): Promise<void>;
  /** Comes after the session is closed. It never rejects. */
  close?(): Promise<void>;
}

/** Who decides about an agent's changes, and how. */
export interface Settling {
  caller: string;
  signal?: AbortSignal;
  /** Neither a conflict nor a failed check keeps an apply back. */
  isForced?: boolean;
  /** The caller reads a refusal before it asks again, as a model or a person does and a script need not. */
  isAttended?: boolean;
  /** Gets the files that an apply is about to write, and throws if it must not. */
  approve?(files: string[]): Promise<void>;
}

export interface WorkspaceChanges {
  /** Throws if the caller may not decide that. */
  assertMay(caller: string, decision: Decision): void;
  settle(decision: Decision, how: Settling): Promise<Changes>;
  /** Takes the last applied change out of the files, and returns those. */
  undo(): Promise<string[]>;
  patches(): Promise<Patches>;
  /** The task that has the agent fix what kept its changes from being applied. */
  howToFix(): string;
  /** What a result says of them to `reader`. */
  describe(reader: string): string[];
  /** What a person is shown of them. */
  view(): Pick<AgentView, "running" | "worktree">;
}

/** A folder on this computer, in which nothing keeps track of what is changed. */
export function plainWorkspace(agent: Agent): Workspace {
  const refuse = (): never => {
    throw new Refusal("invalid_argument", `There is no record of what ${agent.path} has changed.`);
  };
  return {
    prompt: () => [],
    open: () => ({}),
    changes: {
      assertMay: (_caller, decision) => (decision === "keep" ? undefined : refuse()),
      settle: () => Promise.resolve(changesOf(agent)),
      undo: refuse,
      patches: () => Promise.resolve({ applied: [], rest: "" }),
      howToFix: () => "",
      describe: () => [],
      view: () => ({ running: [] }),
    },
  };
}

const FILES_LISTED = 200;
const OUTCOMES = { keep: "kept", apply: "applied", discard: "discarded", branch: "branch" } as const;

/** What the journal says of the agent's changes. `asked` counts for a worktree with nothing in it. */
export function changesOf({ changed, spec: { worktree } }: Agent, asked: Decision = "keep", note = ""): Changes {
  const removed = worktree?.removed;
  const decision = removed === "unbuilt" ? asked : removed === "undo" ? "discard" : (removed ?? "keep");
  return {
    changed_files: [...changed].slice(0, FILES_LISTED),
    changed_files_omitted: Math.max(0, changed.size - FILES_LISTED) || undefined,
    changes: worktree && OUTCOMES[decision],
    branch: worktree?.branch,
    note: note || undefined,
  };
}
