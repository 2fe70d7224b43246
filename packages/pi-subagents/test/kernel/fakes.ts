// The kernel with no Pi: a clock, a store in memory, and a root and children that do what a test tells them.
import { Refusal } from "../../src/api/refusal.ts";
import { builtInRoles } from "../../src/config/built-in-roles.ts";
import { emptyState } from "../../src/core/state.ts";
import { WriteQueue } from "../../src/storage/lines.ts";
import { AttentionTracker } from "../../src/views/attention.ts";
import { userControlsOf } from "../../src/views/controls.ts";
import { usageLimits } from "../../src/features/usage-limits/index.ts";
import { startKernel } from "../../src/kernel/kernel.ts";
import { DEFAULTS } from "../config/scratch.ts";
import { rootWith } from "../policy/roots.ts";

const MODEL = {
  provider: "p",
  id: "m",
  levels: ["off"],
  contextWindow: 1e6,
  maxOutput: 0,
  price: { input: 0, output: 0 },
};

/** `open` is the runner's. An entry of a transcript is `{ batch }` if it holds mail, and anything else if not. */
export function fakeKernel({ settings = {}, open = () => new Promise(() => {}), state = emptyState() } = {}) {
  const world = {
    now: 0,
    records: [],
    diskFull: false,
    billed: [],
    warnings: [],
    transcripts: new Map(),
    timers: new Set(),
  };
  const queue = new WriteQueue((reason) => world.warnings.push(reason));
  const write = (record) => () => {
    if (world.diskFull) throw new Refusal("read_only", "The disk is full.");
    world.records.push(JSON.parse(JSON.stringify(record)));
  };
  const store = {
    state,
    recordOrRefuse: (record) => queue.now(write(record)),
    recordFact: (record) => queue.soon(write(record)),
    flush: () => queue.flush(),
    record: (_id, { batch }) => batch?.details.mail.map(({ id }) => id) ?? [],
    read: ({ path }) => ({ entries: [], delivered: [], replies: [], answered: false, ...world.transcripts.get(path) }),
    batchIn: ({ batch }) => batch,
    transcriptOf: (id) => `/saved/${id}.jsonl`,
    save: (name) => name,
    release() {},
    follow: () => false,
    close() {},
  };
  const root = {
    id: "root",
    snapshot: () => rootWith(["read", "bash", "edit", "write"]),
    models: () => ({ current: MODEL, thinking: "off", available: [MODEL], scoped: [] }),
    model: () => MODEL,
    rereadRoles: async (config) => config,
    assertEnforceable() {},
    awaitServers: async () => {},
    ready: async () => {},
    deliveredMail: () => [],
    hasUser: () => false,
    hasUnreadPrompt: () => false,
    bill: (_path, _provider, _model, usage) => world.billed.push(usage),
    warn: (text) => world.warnings.push(text),
    announce() {},
    announceRecovery() {},
  };
  const ports = {
    root,
    runner: { nextTurn: async () => {}, hasPrefix: () => false, open },
    openStore: () => store,
    clock: {
      now: () => world.now,
      after(ms, run) {
        const timer = { at: world.now + ms, run };
        world.timers.add(timer);
        return () => world.timers.delete(timer);
      },
    },
  };
  const roles = new Map(builtInRoles().map((role) => [role.name, role]));
  roles.set("apart", { ...roles.get("default"), name: "apart", runner: "process" });
  const place = { cwd: "/work", trust: "given" };
  const config = {
    place,
    settings: { ...DEFAULTS, ...settings },
    roles,
    disabledRoles: [],
    warnings: [],
    roleWarnings: [],
  };
  const kernel = startKernel(ports, config, [usageLimits]);
  return Object.assign(world, {
    kernel,
    asRoot: kernel.commands.as("/root"),
    user: userControlsOf(kernel, new AttentionTracker(kernel.tree, kernel.supervisor)),
    advance(ms) {
      world.now += ms;
      for (const timer of world.timers) if (timer.at <= world.now && world.timers.delete(timer)) timer.run();
    },
  });
}
