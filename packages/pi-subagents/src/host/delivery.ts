// Root as a member of its tree: its mail goes into its next request, and some mail starts one.
import { ROOT } from "../core/paths.ts";
import { errorText } from "../core/text.ts";
import { asMessage, deliver, mailIdsIn, roomIn, spaceOutMail } from "../session/mailbox.ts";
import { isTakingPrompt, putOff, tapEntries } from "../session/pi-internals.ts";
import { watchTools } from "../session/tool-watch.ts";
import type { Tree } from "./tree.ts";

/** Results that come this close together share one request. */
const GATHER_MS = 40;

export const USER_SPOKE = "The user wrote to you; their message follows. The agents keep working.";

export class Delivery {
  readonly #tree: Tree;
  readonly #stopWatching: () => void;
  /** After Esc nothing wakes root, until its next run. */
  #hushed = false;
  #timer?: NodeJS.Timeout;
  #closed = false;

  constructor(tree: Tree) {
    this.#tree = tree;
    const { root } = tree;

    // Mail stays unread until its entry is stored, so there is no queue of Pi's for Esc to empty.
    const { prepareRequest } = root.agent;
    root.agent.prepareRequest = async (request, signal) => {
      const { supervisor, state } = tree;
      if (state.root.inbox.size && !signal?.aborted && !tree.fault)
        deliver(root, supervisor.letters(state.root, roomIn(root)));
      return (await prepareRequest?.(request, signal)) ?? undefined;
    };
    tapEntries(
      root.sessionManager,
      (entry) => tree.fault ?? tree.supervisor.delivered(tree.state.root, mailIdsIn(entry)),
    );

    spaceOutMail(root);
    this.#stopWatching = watchTools(root, (file) => tree.fault ?? tree.supervisor.wrote(tree.state.root, file));
    root.subscribe((event) => {
      if (tree.fault) return;
      if (event.type === "agent_start") this.#hushed = false;
      else if (event.type === "queue_update" && event.steering.length) tree.supervisor.endWaits(ROOT, USER_SPOKE);
      else if (event.type === "compaction_end" && event.result) tree.supervisor.compacted(tree.state.root);
      else if (event.type === "agent_settled") {
        this.#hushed = event.aborted;
        tree.supervisor.turnEnded(tree.state.root);
      }
    });
    tree.subscribe(() => this.#schedule());
  }

  get isHushed(): boolean {
    return this.#hushed;
  }

  /** Whether root's unread mail waits for the user's next prompt. */
  get isHeld(): boolean {
    return this.#hushed || !this.#tree.supervisor.rootIsDue;
  }

  #schedule(): void {
    const { root, binding } = this.#tree;
    if (this.#timer || this.#closed || this.isHeld || root.isStreaming) return;
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      if (!binding.current) binding.use(() => this.#schedule());
      else if (binding.current.ctx.hasUI) void this.#wake();
    }, GATHER_MS);
  }

  async #wake(): Promise<void> {
    const { root, supervisor, state, binding } = this.#tree;
    // A letter that Pi put off would come after a turn that has read the same mail, or after an Esc not yet reported.
    if (putOff(root, () => this.#wake()) || this.#closed || this.isHeld) return;
    if (!root.isIdle || isTakingPrompt(root)) return this.#schedule();
    supervisor.rootWasWoken();
    const [letter] = supervisor.letters(state.root, roomIn(root));
    if (!letter) return;
    await root.sendCustomMessage(asMessage(letter), { triggerTurn: true }).catch((error: unknown) => {
      binding.say(`The agents' results wait for your next prompt: ${errorText(error)}`);
    });
  }

  /**
   * With no UI, Pi exits when root's run settles. Awaited there, this keeps it until the tree has settled or root is
   * due, and Pi then runs the turn that it starts before going on.
   */
  async hold(): Promise<void> {
    const tree = this.#tree;
    // A spent budget wakes root once and no prompt will follow, so that turn waits for every agent to pause.
    const isPausing = ({ toldOfBudget, counts } = tree.state): boolean => toldOfBudget && counts.running > 0;
    const isDue = (): boolean => !this.isHeld && !isPausing();
    await tree.until(() => this.#closed || isDue() || !tree.state.unfinished.size || Boolean(tree.fault));
    if (tree.state.unfinished.size) await new Promise((resolve) => setTimeout(resolve, GATHER_MS));
    void this.#wake();
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#timer);
    this.#stopWatching();
  }
}
