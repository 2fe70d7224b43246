// Whether this Pi may take its session's detached agents. They go on by themselves only in a Pi that a user has opened
// since they were detached, and that lacks nothing that restrained them. One that was open before has guards in an
// older state.
import { dirname } from "node:path";
import type { AgentSession } from "@earendil-works/pi-coding-agent";
import { foreignLock } from "../../base/process-lock.ts";
import { Detached } from "../../storage/detached.ts";
import { folderOf } from "../../storage/history.ts";
import { asTyped, lacking } from "./options.ts";

const ON_THEIR_WAY = "they are on their way back from the background";

export class Claim {
  /** Undefined when the session is not saved. */
  readonly files?: Detached;
  /** Set once every extension has started, guards too. */
  started?: { hasUI: boolean };
  /** The user has asked for the agents, or this is the headless Pi and they have been handed to it. */
  isGranted = false;
  /** The hand-over that there was when the session was opened. */
  readonly #foundSince?: number;
  readonly #session: AgentSession;
  readonly #isKeeper: boolean;

  constructor(session: AgentSession, isKeeper: boolean) {
    this.#session = session;
    this.#isKeeper = isKeeper;
    const file = session.sessionManager.getSessionFile();
    this.files = file ? new Detached(folderOf(dirname(file), session.sessionId)) : undefined;
    this.#foundSince = this.files?.note?.since;
  }

  /** Whether there are detached agents, and they may go on in this Pi. */
  get isEntitled(): boolean {
    const note = this.files?.note;
    if (!note) return false;
    if (this.isGranted) return true;
    return (
      Boolean(this.started?.hasUI) && note.since === this.#foundSince && !lacking(this.#session, note.options).length
    );
  }

  /** It completes "Agents are read only in this session: ". */
  whyNotTake(): string | undefined {
    if (this.#isKeeper) return this.isEntitled ? undefined : "they have not been handed over";
    const { files } = this;
    const note = files?.note;
    if (!files || !note) return undefined;
    const { hasPi } = files;
    if (!hasPi && (!note.isHanded || this.isEntitled)) return undefined;
    if (this.isEntitled && foreignLock(files.folder))
      return "they are with a headless Pi under another host name. If that is gone, take over with /agents resume all";
    if (this.isEntitled)
      return `${ON_THEIR_WAY}, when their commands have ended. /agents resume all offers not to wait`;
    if (!this.started) return ON_THEIR_WAY;
    const missing = asTyped(lacking(this.#session, note.options));
    if (!missing) return "they are detached. /agents resume all takes them back, and /agents stop all stops them";
    return `they are detached, and this Pi lacks their ${missing}. /agents resume all takes them without that. To keep it: ${note.open}`;
  }
}
