// Reads what a session has left on disk, without the product's own readers.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

export interface Logged {
  type: string;
  path: string;
  status?: string;
  reason?: string;
  ids?: string[];
  spec?: { id: string };
  mail?: { id: string; kind: string; from: string; text: string; status?: string };
  spend?: { usage: { output: number; cost: number }; estimated?: boolean };
}

export interface Entry {
  type: string;
  id: string;
  usage?: { cost: { total: number } };
  details?: { mail?: { id: string }[] };
  message?: { usage?: { input: number; output: number }; details?: { mail?: { id: string }[]; mailId?: string } };
}

/** The whole lines of a file that parse. */
export function linesOf<Line>(file: string): Line[] {
  const lines = existsSync(file) ? readFileSync(file, "utf8").split("\n").slice(0, -1) : [];
  return lines.flatMap((line) => {
    try {
      return [JSON.parse(line) as Line];
    } catch {
      return [];
    }
  });
}

export class Disk {
  readonly session: string;
  readonly folder: string;
  readonly journal: string;

  constructor(session: string, id = linesOf<Entry>(session)[0]?.id ?? "") {
    this.session = session;
    this.folder = join(dirname(session), "subagents", id);
    this.journal = join(this.folder, "journal.jsonl");
  }

  get events(): Logged[] {
    return linesOf<{ events?: Logged[] }>(this.journal).flatMap(({ events }) => events ?? []);
  }

  /** By path: the last status. */
  get statuses(): Record<string, string> {
    return Object.fromEntries(this.events.flatMap(({ path, status }) => (status ? [[path, status]] : [])));
  }

  get unfinished(): string[] {
    return Object.entries(this.statuses).flatMap(([path, status]) =>
      ["queued", "running", "waiting"].includes(status) ? [path] : [],
    );
  }

  /** The journal's spend less that in Pi's total, in dollars. Root's woken turns are in that total as its own replies. */
  get unbilled(): number {
    const spent = this.events.reduce(
      (sum, { type, spend }) => sum + (type === "spent" ? (spend?.usage.cost ?? 0) : 0),
      0,
    );
    const billed = linesOf<Entry>(this.session).reduce((sum, { usage }) => sum + (usage?.cost.total ?? 0), 0);
    return Math.round((spent - billed) * 1e8) / 1e8 || 0;
  }

  get locks(): string[] {
    return readdirSync(this.folder).filter((name) => name.endsWith(".lock"));
  }

  transcript(path: string): string {
    const id = this.events.find((event) => event.spec && event.path === path)?.spec?.id;
    return id ? join(this.folder, `${id}.jsonl`) : this.session;
  }
}
