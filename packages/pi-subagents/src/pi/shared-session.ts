// Two Pis on one session each append to its file, on a branch of their own. Mail is given to one of them, so the other
// takes a copy from the file: whichever branch the user goes on with has each result once.
import type { SessionEntry, SessionManager } from "@earendil-works/pi-coding-agent";
import type { MailBatch } from "../core/mail-batches.ts";
import { batchIn, mailIdsIn } from "../storage/entries.ts";
import { sizeOf } from "../storage/lines.ts";
import { mergeForeignEntries, watchEntries } from "./compat/entries.ts";

/** The first entry after another Pi's mail names that mail's entries, so that it is still delivered after a crash. */
type Marked = SessionEntry & { missedMail?: string[] };

export class SharedSession {
  readonly #manager: SessionManager;
  readonly #merge: () => SessionEntry[];
  /** The ids of the other Pi's entries with mail that no entry of ours names yet. */
  #unmarked: string[] = [];
  #mayHaveMissed: boolean;

  /** With `hadAgents`, another Pi may have written between this one's reading of the file and now. */
  constructor(manager: SessionManager, hadAgents: boolean) {
    this.#manager = manager;
    this.#merge = mergeForeignEntries(manager, hadAgents ? 0 : sizeOf(manager.getSessionFile()));
    this.#mayHaveMissed = hadAgents;
    watchEntries(manager, {
      before: (entry: Marked) => {
        this.catchUp();
        if (this.#unmarked.length) entry.missedMail = this.#unmarked.splice(0);
      },
    });
  }

  /** Takes in what another Pi has written, its spend too. */
  catchUp(): void {
    for (const entry of this.#merge()) if (batchIn(entry)) this.#unmarked.push(entry.id);
    this.#mayHaveMissed ||= this.#unmarked.length > 0;
  }

  /** The mail that went to another Pi's branch and is not on this one. The caller must deliver it. */
  missed(): MailBatch[] {
    this.catchUp();
    if (!this.#mayHaveMissed) return [];
    this.#mayHaveMissed = false;
    const branch: Marked[] = this.#manager.getBranch();
    const known = new Set(branch.flatMap(mailIdsIn));
    return [...branch.flatMap(({ missedMail = [] }) => missedMail), ...this.#unmarked].flatMap((id) => {
      const entry = this.#manager.getEntry(id);
      const ids = entry ? mailIdsIn(entry).filter((mailId) => !known.has(mailId)) : [];
      for (const mailId of ids) known.add(mailId);
      return (entry && ids.length && batchIn(entry)) || [];
    });
  }
}
