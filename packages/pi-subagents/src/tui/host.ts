// What the views need from the rest of the extension.
import type { SessionEntry, ToolRenderers } from "@earendil-works/pi-coding-agent";
import type { Live } from "../control/live.ts";
import type { Event } from "../core/events.ts";
import type { Letter } from "../core/letters.ts";
import type { TreeBudget } from "../core/spec.ts";
import type { Agent, State } from "../core/state.ts";

/** The tree at one moment. */
export interface Sight {
  state: State;
  now: number;
  budget: { cost: number | null; tokens: number | null };
  /** Root's unread mail waits for the user's next prompt. */
  held: boolean;
  /** Why the agents can only be looked at. Their statuses are then not live. */
  fault?: string;
  /** Those that a budget or Pi's exit has stopped since the user's last prompt. */
  halted: ReadonlySet<Agent>;
  /** The last few that stopped beside those still at work, since the user's last prompt. */
  recent: readonly Agent[];
  /** The start of a completed agent's answer. */
  answer: (agent: Agent) => string;
  /** What each was asked to do, worded so that tasks that begin alike differ. */
  titles: (agents: Agent[]) => string[];
  /** Its role's `color`. */
  colour: (agent: Agent) => string | undefined;
  live: (agent: Agent) => Live | undefined;
}

export interface Host {
  cwd: string;
  look(): Sight;
  subscribe(listener: (events: Event[]) => void): () => void;
  transcript(agent: Agent): { entries: SessionEntry[]; loss?: string };
  onEntry(listener: (agent: Agent, entry: SessionEntry) => void): () => void;
  letterIn(entry: SessionEntry): Letter | undefined;
  renderers(tool: string): ToolRenderers | undefined;
  tell(agent: Agent, text: string): Promise<unknown>;
  stop(agent: Agent): unknown;
  /** Sets the budget first, if one is given. */
  resume(agents: Agent[], budget?: TreeBudget): Promise<unknown>;
  diff(agent: Agent): Promise<string>;
  close(agent: Agent, changes: "apply" | "discard"): Promise<unknown>;
}
