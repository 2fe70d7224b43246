// Root as a member of its tree: its mail goes into its next request, and some mail starts one.
import { Refusal, TEXT_ONLY } from "../api/refusal.ts";
import { errorText } from "../base/text.ts";
import type { MailBatch } from "../core/mail-batches.ts";
import { USER_SPOKE } from "../core/notices.ts";
import type { Member } from "../core/state.ts";
import type { Engine } from "../engine/engine.ts";
import type { Supervisor } from "../engine/supervisor.ts";
import { mailIdsIn } from "../storage/entries.ts";
import { repeatMail, watchArrival } from "./arrival.ts";
import { tapEntries } from "./compat/entries.ts";
import { incompatible } from "./compat/probes.ts";
import { beforeRequest } from "./compat/requests.ts";
import { deferUntilSettled, watchPrompts } from "./compat/session.ts";
import { asMessage, deliver, roomIn } from "./mailbox.ts";
import { keepMessageOrder } from "./message-order.ts";
import type { PiRoot } from "./root.ts";
import { rootWrote } from "../engine/shared-folder.ts";
import { watchTools } from "./tool-watch.ts";
import { WokenTurns } from "./woken-turns.ts";

/** Results that come this close together share one request. */
const GATHER_MS = 40;

export class Delivery {
  readonly #engine: Engine;
  readonly #root: PiRoot;
  readonly #woken: WokenTurns;
  readonly #isTakingPrompt: () => boolean;
  readonly #stopWatching: () => void;
  /** From a run's start until every extension has handled its end. Pi counts as idle a little sooner. */
  #isInRun = false;
  #timer?: NodeJS.Timeout;
  #closed = false;

  constructor(engine: Engine, root: PiRoot) {
    this.#engine = engine;
    this.#root = root;
    const { session } = root;
    this.#woken = new WokenTurns(engine, session);
    const ifWritable = (act: (supervisor: Supervisor, member: Member) => void): void => {
      if (!engine.readOnlyReason) act(engine.supervisor, engine.state.root);
    };

    // Mail stays unread until its entry is stored, so there is no queue of Pi's for Esc to empty.
    const deliverUnlessAborted = async (signal?: AbortSignal): Promise<void> => {
      if (signal?.aborted) return;
      this.#woken.admit();
      await repeatMail(session, (text, room) => engine.supervisor.shorten(text, room));
      if (signal?.aborted) return;
      deliver(session, root.shared.missed());
      this.#deliver();
    };
    watchArrival(session);
    beforeRequest(session, deliverUnlessAborted, (why) => engine.declareIncompatible(why));
    tapEntries(session.sessionManager, (entry) =>
      ifWritable((supervisor, member) => supervisor.delivered(member, mailIdsIn(entry))),
    );
    keepMessageOrder(session);
    this.#stopWatching = watchTools(session, (file) =>
      ifWritable((supervisor, member) => {
        supervisor.wrote(member, file);
        rootWrote(engine, file);
      }),
    );
    this.#isTakingPrompt = watchPrompts(session, (text, hasImages) => {
      if (hasImages && /^\/agents(\s|$)/.test(text)) throw new Refusal("invalid_argument", TEXT_ONLY);
    });
    session.subscribe((event) => {
      if (event.type === "agent_start" || event.type === "agent_settled") this.#isInRun = event.type === "agent_start";
      ifWritable((supervisor, member) => {
        if (event.type === "agent_start") supervisor.wakeups.isSuppressed = false;
        else if (event.type === "queue_update" && event.steering.length) supervisor.waits.endAll(member, USER_SPOKE);
        else if (event.type === "compaction_end" && event.result) supervisor.compacted(member);
        else if (event.type === "agent_settled") {
          supervisor.wakeups.isSuppressed = !this.#woken.end() && event.aborted;
          supervisor.turnEnded(member);
        }
      });
    });
    engine.changes.add(() => this.#schedule());
  }

  #unreadMail(): MailBatch[] {
    const { state, supervisor, readOnlyReason } = this.#engine;
    const hasMail = state.root.inbox.size && !readOnlyReason;
    return hasMail ? supervisor.unreadMail(state.root, roomIn(this.#root.session)) : [];
  }

  #deliver(): void {
    const batches = this.#unreadMail();
    deliver(this.#root.session, batches);
    const ids = batches.flatMap(({ details }) => details.mail.map(({ id }) => id));
    if (ids.some((id) => this.#engine.state.root.inbox.has(id))) {
      this.#engine.declareIncompatible(incompatible("an entry was stored unseen").message);
      this.#engine.supervisor.delivered(this.#engine.state.root, ids);
    }
  }

  get #isDue(): boolean {
    const { isLeaving, wakeups } = this.#engine.supervisor;
    return !this.#closed && !isLeaving && wakeups.isDue;
  }

  #schedule(): void {
    const { binding, session } = this.#root;
    if (this.#timer || this.#isInRun || !this.#isDue) return;
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      if (!binding.current) binding.use(() => this.#schedule());
      else if (!binding.current.ctx.hasUI) return;
      else if (this.#isInRun || !session.isIdle || this.#isTakingPrompt()) this.#schedule();
      else void this.#wake();
    }, GATHER_MS);
  }

  async #wake(): Promise<void> {
    const [batch] = this.#isDue ? this.#unreadMail() : [];
    if (!batch) return;
    this.#engine.supervisor.wakeups.clear();
    if (!this.#woken.begin()) return this.#engine.changes.emit([]);
    await this.#root.session.sendCustomMessage(asMessage(batch), { triggerTurn: true }).catch((error: unknown) => {
      this.#root.warn(`The agents' results wait for your next prompt: ${errorText(error)}`);
    });
  }

  get #isAtRest(): boolean {
    return this.#closed || !this.#engine.state.unfinished.size || Boolean(this.#engine.readOnlyReason);
  }

  /** Waits until root is due or no agent is at work. */
  async #untilDue(): Promise<void> {
    const engine = this.#engine;
    // A spent budget wakes root once and no prompt will follow, so that turn waits for every agent to pause.
    const isPausing = (): boolean => engine.state.toldOfBudget && engine.state.counts.running > 0;
    while (!this.#isAtRest && (!this.#isDue || isPausing())) await engine.changes.next();
    if (!this.#isAtRest) await new Promise((resolve) => setTimeout(resolve, GATHER_MS));
  }

  /** With no UI, Pi exits when root's run settles. Awaited there, this keeps it for as long as agents work. */
  async keepAlive(): Promise<void> {
    const { readOnlyReason, supervisor, state } = this.#engine;
    if (readOnlyReason) return;
    // Root's turn is over, which an agent that asked it something must learn before this wait.
    supervisor.turnEnded(state.root);
    await this.#untilDue();
    // The mail is fetched only then, since another extension's turn may come first and read it.
    deferUntilSettled(this.#root.session, () => this.#wake());
  }

  /** The same for a command, which has no run to keep going. */
  async untilAllDone(): Promise<void> {
    const { session, binding } = this.#root;
    const lastMessage = session.messages.at(-1);
    do {
      await this.#untilDue();
      await this.#wake();
    } while (!this.#isAtRest && binding.current);
    // Pi prints the session's last message if it is a reply, even one from an earlier run.
    if (session.messages.at(-1) === lastMessage && lastMessage?.role === "assistant") this.#deliver();
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#timer);
    this.#stopWatching();
  }
}
