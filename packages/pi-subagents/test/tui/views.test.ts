import { stripVTControlCharacters } from "node:util";
import {
  createBashToolDefinition,
  createReadToolDefinition,
  initTheme,
  ToolExecutionComponent,
} from "@earendil-works/pi-coding-agent";
import { CURSOR_MARKER, renderFakeCursor, visibleWidth } from "@earendil-works/pi-tui";
import * as fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { apply } from "../../src/core/apply.ts";
import { envelope, mailViews } from "../../src/core/mail-batches.ts";
import { userDid } from "../../src/core/notices.ts";
import { AGENT_TOOLS } from "../../src/core/tool-names.ts";
import { Progress } from "../../src/kernel/progress.ts";
import { batchIn } from "../../src/storage/entries.ts";
import { mailCard, toolCard } from "../../src/tui/cards.ts";
import { withMentions } from "../../src/tui/display.ts";
import { display } from "../../src/tui/display.ts";
import { drawn, MARKS } from "../../src/tui/lines.ts";
import { Viewer } from "../../src/tui/viewer.ts";
import { drawWidget } from "../../src/tui/tree.ts";
import { fakeKernel } from "../kernel/fakes.ts";

initTheme("dark");
const tui = { terminal: { rows: 60 }, requestRender: vi.fn() };
// Pi exports its theme only by handing it to a renderer.
let theme;
const lender = { renderCall: (_args, given) => ((theme = given), drawn(() => [])) };
new ToolExecutionComponent("", "", {}, {}, lender, tui, ".").render(1);

const batch = (kind, text) => ({
  text: envelope("/root", { kind, from: "/root/a", text }),
  details: { mail: [{ id: "1", kind, from: "/root/a" }] },
});

function exchange(text, id) {
  const calls = ["bash", "read", "send_message", text].map((name, index) => {
    return { type: "toolCall", id: `${id}-${index}`, name, arguments: { command: text, path: text, [text]: text } };
  });
  const content = [{ type: "text", text }];
  const mail = ["NEW_TASK", "MESSAGE"].map((kind) => batch(kind, text));
  const messages = [
    { role: "assistant", content, stopReason: "error", errorMessage: text },
    { role: "assistant", content: [{ type: "thinking", thinking: text }, ...calls], stopReason: "toolUse" },
    ...calls.slice(0, -1).map((call) => ({ role: "toolResult", toolCallId: call.id, content })),
  ];
  return [
    ...mail.map(({ text: body, details }) => ({ type: "custom_message", content: body, details })),
    ...messages.map((message) => ({ type: "message", message })),
  ];
}

/** `agents` maps each path to a status. */
function screenWith(agents, text, { exchanges = 1, fault = "" } = {}) {
  const world = fakeKernel({ settings: { budget: { cost: 0, tokens: 9 } } });
  const { kernel, user } = world;
  const entries = Array.from({ length: exchanges }, (_, id) => exchange(text, id)).flat();
  for (const [path, status] of agents) {
    const spec = { id: "id", role: "default", model: text, runner: "in-process", budget: {}, worktree: {} };
    const events = [
      { type: "spawned", path, spec },
      { type: "task", path, by: "/root", title: text },
      { type: "status", path, status, cause: text, reason: status === "paused" ? "budget" : undefined },
      { type: "mail", path, mail: { id: path, kind: "MESSAGE", from: "user", text } },
      { type: "mail", path: "/root", mail: { id: path, kind: "FINAL_ANSWER", from: path, text, status } },
    ];
    apply(kernel.tree.state, { at: 0, events: status === "running" ? events.slice(0, -1) : events });
    world.transcripts.set(path, { entries, replies: [text] });
  }
  world.now = 9e6;
  const progress = Object.assign(new Progress(), { activity: text, streaming: text, output: text });
  kernel.supervisor.progressOf = (agent) => (kernel.tree.state.unfinished.has(agent) ? progress : undefined);
  kernel.tree.config.roles.get("default").color = text;
  Object.assign(kernel.tree.store, { batchIn, readOnlyReason: fault || undefined });
  const refuse = () => Promise.reject(new Error(text));
  Object.assign(user, { diff: () => Promise.resolve(text), resume: refuse, execute: refuse });
  const tools = { bash: createBashToolDefinition("."), read: createReadToolDefinition(".") };
  const renderers = vi.fn(
    (name) => (name === "send_message" ? toolCard(name) : Object.hasOwn(tools, name) && tools[name]) || {},
  );
  return { cwd: ".", user, renderers, progress, kernel };
}

async function viewerAfter(screen, ...keys) {
  const viewer = Object.assign(new Viewer(screen, tui, theme, vi.fn()), { focused: true });
  for (const key of keys) viewer.handleInput(key);
  await new Promise(setImmediate);
  return viewer;
}

const CONTROLS = [
  "\x1b[2J",
  "\x1b[5m",
  "\x9b5m",
  "\x1b]0;t\x07",
  "\x1b]52;c;eA==\x1b\\",
  "\x1b_pi:c\x07",
  "\x1b",
  "\r",
  "\b",
  "\0",
  "\u202e",
  "&#27;[5m",
];
const AWKWARD = [
  "\t",
  "\n",
  " ",
  "界",
  "👩‍👩‍👧‍👦",
  "🇯🇵",
  "⚠️",
  "e\u0301",
  "\ud83d",
  "ำ",
  "/very/long".repeat(25),
  "\n```go\n\t",
  "\n> - ",
  "|a|b|\n|-|-|\n|",
];
const hostile = fc
  .array(fc.oneof(fc.constantFrom(...CONTROLS), fc.constantFrom(...AWKWARD), fc.string({ unit: "binary" })), {
    maxLength: 14,
    size: "max",
  })
  .map((parts) => parts.join(""));
const EVERYTHING = [...CONTROLS, ...AWKWARD].join("x");
const PATHS = [
  "/root/a",
  "/root/a/b",
  `/root/a/b/${"c".repeat(64)}`,
  ...Array.from("defghijk", (name) => `/root/${name}`),
];
// Colours, weights and links are Pi's. Blinking, which the hostile text asks for, is not.
const STYLE = /\x1b\[(?!5m)[\d;]*m|\x1b\]8;;[^\x07\x1b]*(?:\x07|\x1b\\)/g;

function faultsOf(view, width) {
  return view.render(width).filter((line) => {
    const bare = [CURSOR_MARKER, ...renderFakeCursor("|").split("|")].reduce(
      (rest, mark) => rest.replace(mark, ""),
      line,
    );
    return visibleWidth(line) > width || /[\p{Cc}\u202e]/u.test(bare.replace(STYLE, ""));
  });
}

async function everyView(text, statuses, tool) {
  const agents = statuses.map((status, index) => [PATHS[index], status]);
  const [screen, faulty] = [screenWith(agents, text), screenWith(agents, text, { fault: text })];
  const cards = [false, true].flatMap((expanded) => [
    mailCard(mailViews(batch("FINAL_ANSWER", text)), expanded, theme),
    ...[JSON.stringify({ task_name: text, status: text }), text].map((result) => {
      const args = { target: text, message: text, agent_type: text, [text]: [text] };
      const card = new ToolExecutionComponent(tool, "", args, {}, toolCard(tool), tui, ".");
      card.setExpanded(expanded);
      card.updateResult({ content: [{ type: "text", text: result }], isError: result === text });
      return card;
    }),
  ]);
  const keys = [[], ["\x1b[H", "\r"], ["d", "s", "c", "a"]];
  return [
    ...[screen, faulty].map((each) => drawn((width) => drawWidget(each.user, theme, width))),
    ...cards,
    ...(await Promise.all(keys.map((pressed) => viewerAfter(screen, ...pressed)))),
  ];
}

test("no view is too wide or carries an agent's control sequences", async () => {
  const statuses = fc.array(fc.constantFrom(...Object.keys(MARKS)), { minLength: 1, maxLength: PATHS.length });
  const widths = fc.array(fc.integer({ min: 1, max: 200 }), { minLength: 3, maxLength: 3 });
  const everyWidth = Array.from({ length: 200 }, (_, index) => index + 1);
  await fc.assert(
    fc.asyncProperty(hostile, statuses, fc.constantFrom(...AGENT_TOOLS), widths, async (text, each, tool, sizes) => {
      const views = await everyView(text, each, tool);
      for (const width of sizes)
        expect(
          views.flatMap((view) => faultsOf(view, width)),
          `at ${width}`,
        ).toEqual([]);
    }),
    {
      seed: 6,
      numRuns: 60,
      endOnFailure: true,
      examples: [[EVERYTHING, ["running", "paused", "completed"], "spawn_agent", everyWidth]],
    },
  );
});

const plain = (lines) => stripVTControlCharacters(lines.join("\n"));

test("a row counts down to a retry and says when a stream has stalled", () => {
  const screen = screenWith([["/root/a", "running"]], "Task");
  screen.progress.update({ type: "activity", text: "stalled: no data for 90s" }, 0);
  expect(plain(drawWidget(screen.user, theme, 100))).toMatch(/a +Task +stalled: no data for 90s/);
  screen.progress.update({ type: "retry", ms: 30_000, limited: true }, screen.user.tree().now - 18_000);
  expect(plain(drawWidget(screen.user, theme, 100))).toMatch(/a +Task +rate limited, retry in 12s/);
});

test("a role's colour is on its agent's name", () => {
  const { user, kernel } = screenWith([["/root/a", "running"]], "Task");
  const row = (colour) => {
    kernel.tree.config.roles.get("default").color = colour;
    return drawWidget(user, theme, 100)[1];
  };
  expect(new Set([undefined, "Red", "blue", "#f80"].map(row)).size).toBe(4);
  expect(row("plaid")).toBe(row(undefined));
});

test("a card's line is worded for the user, and expands to what the model read", () => {
  const { kernel } = screenWith([["/root/a", "errored"]], "Task");
  const { root } = kernel.tree.state;
  const ending = {
    kind: "FINAL_ANSWER",
    topic: "result",
    from: "/root/a",
    status: "errored",
    cause: "No key.",
    text: "",
  };
  root.inbox.set("/root/a", { id: "/root/a", ...ending });
  root.inbox.set("2", { id: "2", kind: "NOTICE", from: "/root", ...userDid("continued", ["/root/a", "/root/b"], ".") });
  const mail = kernel.supervisor.unreadMail(root, 1e6).flatMap(mailViews);
  const shown = (expanded) => plain(mailCard(mail, expanded, theme).render(100));
  expect(shown(false)).toMatch(/✗ a errored: No key\. {9}.*\n.*You continued a, b\./);
  expect(shown(true)).toContain("followup_task(");
});

test("names come before Pi's files, and only at the start of a prompt", async () => {
  const { user } = screenWith(
    ["/root/a", "/root/a/api", "/root/api", "/root/b"].map((path) => [path, "running"]),
    "",
  );
  const files = { getSuggestions: () => Promise.resolve({ prefix: "@a", items: [{ value: "@a.ts" }] }) };
  const offered = async (line) => {
    const { items } = await withMentions(files, user).getSuggestions([line], 0, line.length, {});
    return items.map(({ value }) => value);
  };
  expect(await offered("@a")).toEqual(["@a", "@a/api", "@api", "@all", "@a.ts"]);
  expect(await offered("see @a")).toEqual(["@a.ts"]);
});

test("thousands of agents and a long transcript cost one screen", async () => {
  const agents = Array.from({ length: 5128 }, (_, index) => [
    `/root/a${index}`,
    index < 5000 ? "completed" : "running",
  ]);
  const screen = screenWith(agents, "Task", { exchanges: 5000 });
  const widget = drawWidget(screen.user, theme, 100);
  expect(widget).toHaveLength(9);
  expect(plain(widget)).toMatch(/128 running · 5000 completed[^]*and 123 more · 5000 results/);
  const lines = (await viewerAfter(screen, "\x1b[A")).render(100);
  expect(lines).toHaveLength(60);
  expect(plain(lines)).toMatch(/5128\/5128[^]*→ . a5127/);
  expect(screen.renderers.mock.calls.length).toBeLessThan(20);
});

test("changes share a frame, and no timer runs once no agent does", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const screen = screenWith([["/root/a", "running"]], "Task");
  let changed;
  screen.user.onChange = (listener) => ((changed = listener), vi.fn());
  const ui = { setWidget: (_key, make) => make(tui), addAutocompleteProvider: vi.fn(), onTerminalInput: vi.fn() };
  display(screen, ui, new AbortController().signal);
  tui.requestRender.mockClear();
  for (let count = 0; count < 1000; count++) changed([]);
  vi.advanceTimersByTime(300);
  expect(tui.requestRender).toHaveBeenCalledTimes(3);
  apply(screen.kernel.tree.state, { at: 0, events: [{ type: "status", path: "/root/a", status: "completed" }] });
  vi.advanceTimersByTime(100);
  expect(vi.getTimerCount()).toBe(0);
});
