// A tree whose root, children and user make the moves that a test gives them, through the kernel's own commands.
import { setImmediate as flush } from "node:timers/promises";
import { Refusal } from "../../src/api/refusal.ts";
import { fakeKernel } from "./fakes.ts";

export class World {
  failNextOpen = false;
  /** By path: how to tell a child that is in the middle of a request what its model replied. */
  thinking = new Map();
  /** Every text that reached a transcript or a tool result, with whom it reached. */
  received = [];
  /** Every message and task that was accepted. */
  sent = [];
  /** The requests that ended with the tree's budget already spent, each as its agent and that budget. */
  overshoot = [];
  #tokens = 0;

  constructor(settings) {
    this.fake = fakeKernel({
      settings,
      open: async ({ path }, channel, { stopped }) => {
        if (!this.failNextOpen) return this.#child(path, channel, stopped);
        this.failNextOpen = false;
        throw new Error("It could not be opened.");
      },
    });
    this.kernel = this.fake.kernel;
    this.state = this.kernel.tree.state;
    this.supervisor = this.kernel.supervisor;
  }

  #take(path, batch) {
    this.received.push({ path, text: batch.text, mail: batch.details.mail });
    return batch.details.mail.map(({ id }) => id);
  }

  #token(kind) {
    return `<${kind}${++this.#tokens}>`;
  }

  #child(path, channel, stopped) {
    const run = async () => {
      for (;;) {
        if ((await channel.admit(0)) === "stop") return { text: "" };
        for (const batch of await channel.fetch(1e9)) {
          this.#take(path, batch);
          channel.record({ batch });
        }
        const move = await new Promise((resolve) => {
          this.thinking.set(path, resolve);
          stopped.addEventListener("abort", () => resolve(undefined));
          if (stopped.aborted) resolve(undefined);
        });
        this.thinking.delete(path);
        if (!move) return { text: "" };
        const limit = this.state.budget.cost ?? this.kernel.tree.env().budget.cost ?? Infinity;
        if (this.state.charged.cost >= limit) this.overshoot.push(`${path} ${limit}`);
        const usage = { input: move.n, output: 1, cache_read: 2, cache_write: 3, cost: move.n % 4 };
        channel.report({ type: "spent", spend: { usage, source: "turn", toolCalls: 1 } });
        if (move.kind === "fail") return { text: "", error: "The model failed." };
        if (move.kind === "limited") channel.report({ type: "retry", ms: 1000, limited: true });
        else if (move.kind === "answer") return { text: this.#token("answer") };
        else await this.act(path, move, channel.execute);
      }
    };
    return { run, review: async () => undefined, close: async () => {} };
  }

  /** A command of root's, a child's or the user's. A typed refusal is as good an outcome as any. */
  async act(caller, { kind, n }, execute = this.kernel.commands.as(caller)) {
    const { supervisor, state } = this;
    const members = [state.root, ...state.agents.values()];
    const target = members[n % members.length].path;
    const message = this.#token(kind);
    const task = { message, agent_type: n % 3 ? "default" : "apart" };
    const handed = (path, { messages = [], mailId }) => {
      this.received.push({ path: caller, text: messages.join(), returned: path });
      supervisor.delivered(state.agents.get(caller) ?? state.root, [mailId]);
    };
    try {
      if (kind === "spawn") await execute("spawn", task);
      else if (kind === "script") await execute("run", task).then((result) => handed(result.task_name, result));
      else if (kind === "send" || kind === "ask") await execute("send", { target, message });
      else if (kind === "followup") await execute("followUp", { target, message: n % 3 ? message : "Continue." });
      else if (kind === "interrupted" || kind === "closed") {
        const result = await execute(kind === "closed" ? "close" : "interrupt", { target });
        if (result.mailId) handed(target, result);
      }
      if (["spawn", "script", "send", "ask"].includes(kind) || (kind === "followup" && n % 3)) this.sent.push(message);
      if (caller !== "user" && ["wait", "ask", "waitFor"].includes(kind)) {
        const targets = kind === "waitFor" || (kind === "ask" && n % 3) ? [target] : undefined;
        await execute("wait", { targets, until: n % 2 ? "any" : "all" });
      }
    } catch (error) {
      if (!(error instanceof Refusal) || error.code === "failed") this.crash = error;
    }
  }

  /** One request of root's and the call that it makes, unless root is inside a call. No call ends its turn. */
  rootMoves(move) {
    if (this.rootIsBusy) return;
    const { supervisor, state } = this;
    for (const batch of supervisor.unreadMail(state.root, 1e9))
      supervisor.delivered(state.root, this.#take("/root", batch));
    if (!move || ["answer", "fail", "limited"].includes(move.kind)) return supervisor.turnEnded(state.root);
    this.rootIsBusy = true;
    void this.act("/root", move).then(() => (this.rootIsBusy = false));
  }

  /** Lets every child answer, without letting any wait time out. */
  async drain() {
    await flush();
    for (let round = 0; round < 500 && (this.state.unfinished.size || this.rootIsBusy); round++) {
      this.fake.advance(1000);
      this.rootMoves();
      for (const reply of this.thinking.values()) reply({ kind: "answer", n: 0 });
      await flush();
    }
    await flush();
    this.rootMoves();
  }
}
