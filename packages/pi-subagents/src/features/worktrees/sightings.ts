// What each agent last saw of the files that it has read or written, so that it does not write over what it has not seen.
import { hash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { stampOf } from "./paths.ts";

/** A larger file is known only by its stamp. */
const MAX_READ_BYTES = 8 << 20;

interface Sighting {
  stamp: string;
  /** A file that was only touched, or whose folder was made again, is still the one that was seen. */
  digest: string;
  /** Another agent, or root, has written it since. */
  isOvertaken?: boolean;
}

/** Undefined for a file that is gone or cannot be read: nothing is lost by writing it. */
function sight(file: string, last?: Sighting): Sighting | undefined {
  try {
    const stats = statSync(file);
    const stamp = stampOf(stats);
    if (stamp === last?.stamp) return last;
    return { stamp, digest: stats.isFile() && stats.size <= MAX_READ_BYTES ? hash("sha1", readFileSync(file)) : stamp };
  } catch {
    return undefined;
  }
}

export class Sightings {
  /** By agent, then by absolute path. */
  readonly #seen = new Map<string, Map<string, Sighting>>();

  note(agent: string, file: string): void {
    const [own, now] = [this.#seen.get(agent) ?? new Map<string, Sighting>(), sight(file)];
    this.#seen.set(agent, own);
    if (now) own.set(file, now);
    else own.delete(file);
  }

  isStale(agent: string, file: string): boolean {
    const last = this.#seen.get(agent)?.get(file);
    const now = last && sight(file, last);
    return now !== undefined && now.digest !== last?.digest;
  }

  /** The files that are as the agent last saw them. What its own command then does to those, it knows of. */
  current(agent: string): string[] {
    return [...(this.#seen.get(agent)?.keys() ?? [])].filter((file) => !this.isStale(agent, file));
  }

  /** `author` has changed the file, which no command of another agent's that is running can now claim. */
  overtake(author: string, file: string): void {
    for (const [agent, own] of this.#seen) {
      const last = agent !== author && own.get(file);
      if (last) last.isOvertaken = true;
    }
  }

  /** Notes the files again, unless somebody else is known to have written them. */
  renew(agent: string, files: string[]): void {
    for (const file of files) {
      const last = this.#seen.get(agent)?.get(file);
      if (last && !last.isOvertaken && sight(file, last) !== last) this.note(agent, file);
    }
  }
}
