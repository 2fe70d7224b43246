// Root as a member of its tree: its mail goes into its next request, and some mail starts one.
import type { Usage } from "@earendil-works/pi-ai";
import type { AgentSession } from "@earendil-works/pi-coding-agent";
import { ROOT } from "../api/paths.ts";
import { Refusal, TEXT_ONLY } from "../api/refusal.ts";
import { errorText } from "../base/text.ts";
import { spentBudget, treeBudget } from "../core/budget.ts";
import type { MailBatch } from "../core/mail-batches.ts";
import { USER_SPOKE } from "../core/notices.ts";
import type { Member } from "../core/state.ts";
import type { Kernel } from "../kernel/kernel.ts";
import type { Lifecycle } from "../kernel/lifecycle.ts";
import type { Supervisor } from "../kernel/supervisor.ts";
import type { Tree } from "../kernel/tree.ts";
import { mailIdsIn } from "../storage/entries.ts";
import { watchEntries } from "./compat/entries.ts";
import { incompatible } from "./compat/probes.ts";
import { shapeRequests } from "./compat/requests.ts";
import { deferUntilSettled, watchPrompts } from "./compat/session.ts";
import { asMessage, deliver, repeatMail, roomIn, watchArrival } from "./mailbox.ts";
import { inMessageOrder } from "./message-order.ts";
import { cacheKeyOf, type PiRoot } from "./root.ts";
import { estimatedUsage, spendOf } from "./spend.ts";
import { watchTools } from "./tool-watch.ts";

/** Results that come this close together share one request. */
const GATHER_MS = 40;

/** Root's requests once the budget is spent: one to look at how things stand, and one to say so. */
const LAST_REQUESTS = 2;

/** Root's turns that mail has started. Nobody may be watching those, so they count against the agents' budget. */
class WokenTurns {
  readonly #tree: Tree;
  readonly #supervisor: Supervisor;
  readonly #session: AgentSession;
  #isWoken = false;
  #wasStopped = false;
  /** The requests that root has made since this budget was spent. */
  #over?: { budget: string; requests: number };

  constructor(tree: Tree, supervisor: Supervisor, session: AgentSession) {
    this.#supervisor = supervisor;
    this.#tree = tree;
    this.#session = session;
    session.subscribe((event) => {
      if (event.type === "message_start" && event.message.role === "user") this.#isWoken = false;
      if (!this.#isWoken || tree.readOnlyReason) return;
      const { model } = session;
      if (event.type === "compaction_end") this.#charge(model?.provider ?? "", event.result?.usage);
      if (event.type !== "message_end") return;
      const { message } = event;
      if (message.role === "toolResult") this.#charge("tools", message.usage);
      if (message.role !== "assistant") return;
      const hasSaid = message.content.some((part) => part.type !== "text" || part.text);
      const estimated = model && hasSaid ? estimatedUsage(model, session.messages, message) : undefined;
      this.#charge(message.provider, estimated ?? message.usage, estimated && true);
    });
  }

  #charge(provider: string, usage: Usage | undefined, estimated?: boolean): void {
    if (!usage) return;
    const spend = spendOf(this.#session, provider, usage, { source: "request", toolCalls: 0, estimated });
    this.#supervisor.recordFact([{ type: "woken", path: ROOT, spend }]);
  }

  /** The budget that is spent, and root's requests since then. Undefined while the budget lasts. */
  #overrun(): { reading: string; count: { requests: number } } | undefined {
    const [{ state }, env] = [this.#tree, this.#tree.env()];
    const [reading, budget] = [spentBudget(state, env), JSON.stringify(treeBudget(state, env))];
    if (!reading) return undefined;
    if (this.#over?.budget !== budget) this.#over = { budget, requests: 0 };
    return { reading, count: this.#over };
  }

  /** Returns whether root may be woken. The turn counts until `end`, or until the user speaks in it. */
  begin(): boolean {
    if (this.#overrun()?.count.requests) return false;
    return (this.#isWoken = true);
  }

  /** Returns whether the budget stopped the turn, which looks to Pi like the user's Esc. */
  end(): boolean {
    const wasStopped = this.#wasStopped;
    this.#isWoken = this.#wasStopped = false;
    return wasStopped;
  }

  /** Comes before each of root's requests, and ends a turn that has gone past the budget. */
  admit(): void {
    const overrun = this.#isWoken && !this.#tree.readOnlyReason && this.#overrun();
    if (!overrun) return;
    const spent = `The agents' budget is spent (${overrun.reading})`;
    if (++overrun.count.requests === 1) {
      const text = `${spent}, and this turn counts against it. Tell the user how things stand, and end your turn.`;
      this.#supervisor.notify(ROOT, text, { forUser: `${spent}. To raise it: /agents budget` });
    }
    if (overrun.count.requests <= LAST_REQUESTS) return;
    this.#tree.root.warn(`${spent}, so the turn that their mail started was stopped.`);
    this.#wasStopped = true;
    // Aborting first keeps Pi from treating the error as one to retry.
    void this.#session.abort();
    throw new Error("Stopped.");
  }
}

export class Delivery {
  readonly #tree: Tree;
  readonly #supervisor: Supervisor;
  readonly #lifecycle: Lifecycle;
  readonly #root: PiRoot;
  readonly #woken: WokenTurns;
  readonly #isTakingPrompt: () => boolean;
  readonly #stopWatching: () => void;
  /** From a run's start until every extension has handled its end. Pi counts as idle a little sooner. */
  #isInRun = false;
  #timer?: NodeJS.Timeout;
  #closed = false;

  constructor(
    { tree, supervisor, lifecycle, services }: Pick<Kernel, "tree" | "supervisor" | "lifecycle" | "services">,
    root: PiRoot,
  ) {
    this.#tree = tree;
    this.#supervisor = supervisor;
    this.#lifecycle = lifecycle;
    this.#root = root;
    const { session } = root;
    this.#woken = new WokenTurns(tree, supervisor, session);
    const ifWritable = (act: (member: Member) => void): void => {
      if (!tree.readOnlyReason) act(tree.state.root);
    };

    // Mail stays unread until its entry is stored, so there is no queue of Pi's for Esc to empty.
    const deliverUnlessAborted = async (signal?: AbortSignal): Promise<void> => {
      if (signal?.aborted) return;
      this.#woken.admit();
      await repeatMail(session, (text, room) => supervisor.shorten(text, room));
      if (signal?.aborted) return;
      deliver(session, root.shared.missed());
      this.#deliver();
    };
    watchArrival(session);
    shapeRequests(session, {
      before: deliverUnlessAborted,
      async messages(all, convert, model) {
        const messages = await convert(all);
        root.lastRequests.set(ROOT, { messages, cacheKey: cacheKeyOf(session) });
        return inMessageOrder(messages, model);
      },
      onIncompatible: (why) => lifecycle.declareIncompatible(why),
    });
    watchEntries(session.sessionManager, {
      stored: (entry) => ifWritable((member) => supervisor.delivered(member, mailIdsIn(entry))),
    });
    this.#stopWatching = watchTools(session, (file) =>
      ifWritable((member) => {
        supervisor.wrote(member, file);
        for (const service of services) service.onReport?.(member, { type: "wrote", file });
      }),
    );
    this.#isTakingPrompt = watchPrompts(session, (text, hasImages) => {
      if (hasImages && /^\/agents(\s|$)/.test(text)) throw new Refusal("invalid_argument", TEXT_ONLY);
    });
    session.subscribe((event) => {
      if (event.type === "agent_start" || event.type === "agent_settled") this.#isInRun = event.type === "agent_start";
      ifWritable((member) => {
        if (event.type === "agent_start") supervisor.wakeups.isSuppressed = false;
        else if (event.type === "queue_update" && event.steering.length) supervisor.waits.endAll(member, USER_SPOKE);
        else if (event.type === "compaction_end" && event.result) supervisor.compacted(member);
        else if (event.type === "agent_settled") {
          supervisor.wakeups.isSuppressed = !this.#woken.end() && event.aborted;
          supervisor.turnEnded(member);
        }
      });
    });
    tree.updates.add(() => this.#schedule());
  }

  #unreadMail(): MailBatch[] {
    const { state, readOnlyReason } = this.#tree;
    const hasMail = state.root.inbox.size && !readOnlyReason;
    return hasMail ? this.#supervisor.unreadMail(state.root, roomIn(this.#root.session)) : [];
  }

  #deliver(): void {
    const batches = this.#unreadMail();
    deliver(this.#root.session, batches);
    const ids = batches.flatMap(({ details }) => details.mail.map(({ id }) => id));
    if (ids.some((id) => this.#tree.state.root.inbox.has(id))) {
      this.#lifecycle.declareIncompatible(incompatible("an entry was stored unseen").message);
      this.#supervisor.delivered(this.#tree.state.root, ids);
    }
  }

  get #isDue(): boolean {
    const { isSuspending, wakeups } = this.#supervisor;
    return !this.#closed && !isSuspending && wakeups.isDue;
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
    this.#supervisor.wakeups.clear();
    if (!this.#woken.begin()) return this.#tree.updates.emit();
    await this.#root.session.sendCustomMessage(asMessage(batch), { triggerTurn: true }).catch((error: unknown) => {
      this.#root.warn(`The agents' results wait for your next prompt: ${errorText(error)}`);
    });
  }

  get #isAtRest(): boolean {
    return this.#closed || !this.#tree.state.unfinished.size || Boolean(this.#tree.readOnlyReason);
  }

  /** Waits until root is due or no agent is at work. */
  async #untilDue(): Promise<void> {
    const tree = this.#tree;
    // A spent budget wakes root once and no prompt will follow, so that turn waits for every agent to pause.
    const isPausing = (): boolean => tree.state.toldOfBudget && tree.state.counts.running > 0;
    await tree.until(() => this.#isAtRest || (this.#isDue && !isPausing()));
    if (!this.#isAtRest) await new Promise((resolve) => setTimeout(resolve, GATHER_MS));
  }

  /** With no UI, Pi exits when root's run settles. Awaited there, this keeps it for as long as agents work. */
  async keepAlive(): Promise<void> {
    const { readOnlyReason, state } = this.#tree;
    if (readOnlyReason) return;
    // Root's turn is over, which an agent that asked it something must learn before this wait.
    this.#supervisor.turnEnded(state.root);
    await this.#untilDue();
    // The mail is fetched only then, since another extension's turn may come first and read it.
    deferUntilSettled(this.#root.session, () => this.#wake());
  }

  /** As `keepAlive`, for a command, which has no run to keep going. */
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
