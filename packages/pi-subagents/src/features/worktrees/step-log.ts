// What agents have done in a folder that they share: one line for each step, in the store. An undo is a step too.
import { appendFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { isBelow } from "../../api/paths.ts";
import { markInUse } from "../../base/process-lock.ts";
import { attempt, linesIn } from "./store.ts";
import type { Change, TreeId } from "./trees.ts";

interface LogEntry {
  agent: string;
  changes?: Change[];
  /** A command begins, on these files and this commit. If Pi is killed, what the command removed can still be had. */
  opens?: { id: string; tree: TreeId; head?: string };
  closes?: string;
  /** The entries that `changes` take back, by their places in the log. */
  reverts?: number[];
  /** The entry makes again what an undo took back. */
  isRedo?: boolean;
  /** `changes` are about to be written. They count once the entry is repeated without this. */
  isPlanned?: boolean;
  /** The agent's steps so far were accepted, so that a discard leaves them. */
  accepts?: boolean;
}

export const stepsFileIn = (folder: string): string => join(folder, "steps.jsonl");

export class StepLog {
  readonly entries: LogEntry[] = [];
  readonly #folder: string;
  readonly #session: string | undefined;

  /** The log's first line names the folder of the journal that knows the agents. */
  constructor(folder: string, session: string | undefined) {
    this.#folder = folder;
    this.#session = session;
    // A crash may have cut a line short.
    for (const line of linesIn(stepsFileIn(folder)).slice(1))
      attempt(() => this.entries.push(JSON.parse(line) as LogEntry));
  }

  add(entry: LogEntry): void {
    if (mkdirSync(this.#folder, { recursive: true }))
      appendFileSync(stepsFileIn(this.#folder), JSON.stringify(this.#session ?? ""));
    markInUse(this.#folder);
    appendFileSync(stepsFileIn(this.#folder), `\n${JSON.stringify(entry)}`, { flush: entry.isPlanned });
    this.entries.push(entry);
  }

  /** The places of the entries that no later one takes back, oldest first. */
  get #inEffect(): number[] {
    const [reverted, places] = [new Set<number>(), [] as number[]];
    for (const [place, { reverts = [], isPlanned }] of [...this.entries.entries()].reverse()) {
      if (isPlanned || reverted.has(place)) continue;
      places.push(place);
      for (const other of reverts) reverted.add(other);
    }
    return places.reverse();
  }

  /** The steps of an agent and those below it that are in effect, in groups that end where they were accepted. */
  groupsOf(agent: string): number[][] {
    const groups: number[][] = [[]];
    for (const place of this.#inEffect) {
      const { agent: author, changes, reverts, accepts } = this.entries[place] as LogEntry;
      if (author === agent && accepts) groups.push([]);
      else if ((author === agent || isBelow(author, agent)) && changes?.length && !reverts) groups.at(-1)?.push(place);
    }
    return groups;
  }

  /** The agent's last undo that is in effect. */
  lastUndoOf(agent: string): number | undefined {
    return this.#inEffect.findLast((place) => {
      const entry = this.entries[place];
      return entry?.agent === agent && entry.reverts && !entry.isRedo;
    });
  }

  changesAt(places: number[]): Change[] {
    return places.flatMap((place) => this.entries[place]?.changes ?? []);
  }

  /** The commands that began and never ended. */
  get unclosed(): LogEntry[] {
    const closed = new Set(this.entries.map(({ closes }) => closes));
    return this.entries.filter(({ opens }) => opens && !closed.has(opens.id));
  }
}
