// The supervisor with no Pi: a clock, a journal and children that do what a test tells them.
import { setImmediate as flush } from "node:timers/promises";
import { Supervisor } from "../../src/control/supervisor.ts";
import { emptyState, resolveSubordinate } from "../../src/core/state.ts";
import { CONTINUE, followUp, pathFor, spawn } from "../../src/core/tasks.ts";

export class World {
  now = 0;
  records = [];
  diskFull = false;
  failNextOpen = false;
  /** By path: how to tell a child that is in the middle of a request what its model replied. */
  thinking = new Map();
  /** Every text that reached a transcript or a tool result, with whom it reached. */
  received = [];
  /** Every message and task that was accepted. */
  sent = [];
  billed = [];
  /** The requests that ended with the tree's budget already spent, each as its agent and that budget. */
  overshoot = [];
  timers = new Set();
  #ids = 0;

  constructor(settings) {
    const env = () => ({ ...settings, now: this.now, newId: () => `m${++this.#ids}` });
    this.env = env;
    this.supervisor = new Supervisor(emptyState(), {
      env,
      after: (ms, run) => {
        const timer = { at: this.now + ms, run };
        this.timers.add(timer);
        return () => this.timers.delete(timer);
      },
      journal: {
        append: (record) => {
          if (this.diskFull) throw new Error("The disk is full.");
          this.records.push(JSON.stringify(record));
        },
      },
      save: (name) => name,
      open: async (agent, link, stopped) => {
        if (!this.failNextOpen) return this.#child(agent, link, stopped);
        this.failNextOpen = false;
        throw new Error("It could not be opened.");
      },
      release() {},
      record: ({ path }, { letter }) => this.#take(path, letter),
      bill: (_path, { spend }) => this.billed.push(spend.usage),
      warn() {},
      hasUser: () => false,
      isRootHushed: () => false,
    });
    this.state = this.supervisor.state;
  }

  #take(path, letter) {
    this.received.push({ path, text: letter.text, mail: letter.details.mail });
    return letter.details.mail.map(({ id }) => id);
  }

  #token(kind) {
    return `<${kind}${++this.#ids}>`;
  }

  #child(agent, link, stopped) {
    const run = async () => {
      for (;;) {
        if ((await link.admit()) === "stop") return { text: "" };
        for (const letter of await link.fetch(1e9)) link.record({ letter });
        const move = await new Promise((resolve) => {
          this.thinking.set(agent.path, resolve);
          stopped.addEventListener("abort", () => resolve(undefined));
          if (stopped.aborted) resolve(undefined);
        });
        this.thinking.delete(agent.path);
        if (!move) return { text: "" };
        const limit = this.state.budget.cost ?? this.env().budget.cost ?? Infinity;
        if (this.state.charged.cost >= limit) this.overshoot.push(`${agent.path} ${limit}`);
        const usage = { input: move.n, output: 1, cache_read: 2, cache_write: 3, cost: move.n % 4 };
        link.report({ type: "spent", spend: { usage, source: "turn", toolCalls: 1 } });
        if (move.kind === "fail") return { text: "", error: "The model failed." };
        if (move.kind === "limited") link.report({ type: "retry", ms: 1000, limited: true });
        else if (move.kind === "answer") return { text: this.#token("answer") };
        else await this.act(agent.path, move, stopped);
      }
    };
    return { run, close: async () => {} };
  }

  /** A tool call by root or a child, or an act of the user's. A refusal is as good an outcome as any. */
  async act(caller, { kind, n }, signal) {
    const { supervisor, state } = this;
    const members = [state.root, ...state.agents.values()];
    const target = members[n % members.length];
    const self = state.agents.get(caller) ?? state.root;
    const text = this.#token(kind);
    const hand = ({ path }, ending) => {
      this.received.push({ path: caller, text: ending.messages.join(), returned: path });
      supervisor.delivered(self, [ending.mailId]);
    };
    try {
      if (kind === "spawn" || kind === "script") {
        const birth = { parent: self.path, by: caller, role: "role", message: text };
        const spec = {
          id: "id",
          role: "role",
          model: "p/m",
          thinking: "off",
          runner: n % 3 ? "in-process" : "process",
          budget: {},
        };
        const path = pathFor(state, this.env(), birth);
        supervisor.commit(spawn(this.env(), path, birth, spec));
        this.sent.push(text);
        if (kind === "script") hand({ path }, await supervisor.collect(state.agents.get(path), signal));
      } else if (kind === "send" || kind === "ask") {
        supervisor.send(caller, target, text);
        this.sent.push(text);
      } else if (kind === "followup") {
        supervisor.commit(
          followUp(state, this.env(), resolveSubordinate(state, caller, target.path), caller, n % 3 ? text : CONTINUE),
        );
        if (n % 3) this.sent.push(text);
      } else if (kind === "interrupted" || kind === "closed") {
        for (const [agent, ending] of supervisor.stop([resolveSubordinate(state, caller, target.path)], caller, kind))
          hand(agent, ending);
      }
      if (caller !== "user" && (kind === "wait" || kind === "ask" || kind === "waitFor")) {
        const targets = kind === "waitFor" || (kind === "ask" && n % 3) ? [target.path] : undefined;
        await supervisor.wait(self, { targets, all: n % 2 === 0, timeoutMs: 600_000, signal });
      }
    } catch (error) {
      if (error.constructor !== Error) this.crash = error;
    }
  }

  /** One request of root's and the call that it makes, unless root is inside a call. No call ends its turn. */
  rootMoves(move) {
    if (this.rootIsBusy) return;
    const { supervisor, state } = this;
    for (const letter of supervisor.letters(state.root, 1e9))
      supervisor.delivered(state.root, this.#take("/root", letter));
    if (!move || ["answer", "fail", "limited"].includes(move.kind)) return supervisor.turnEnded(state.root);
    this.rootIsBusy = true;
    void this.act("/root", move).then(() => (this.rootIsBusy = false));
  }

  advance(ms) {
    this.now += ms;
    for (const timer of this.timers) if (timer.at <= this.now && this.timers.delete(timer)) timer.run();
  }

  /** Lets every child answer, without letting any wait time out. */
  async drain() {
    for (let round = 0; round < 500 && (this.state.unfinished.size || this.rootIsBusy); round++) {
      this.advance(1000);
      this.rootMoves();
      for (const reply of this.thinking.values()) reply({ kind: "answer", n: 0 });
      await flush();
    }
    await flush();
    this.rootMoves();
  }
}
