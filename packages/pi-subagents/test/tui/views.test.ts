import { stripVTControlCharacters } from "node:util";
import {
  createBashToolDefinition,
  createReadToolDefinition,
  initTheme,
  ToolExecutionComponent,
} from "@earendil-works/pi-coding-agent";
import { CURSOR_MARKER, renderFakeCursor, visibleWidth } from "@earendil-works/pi-tui";
import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { Live } from "../../src/control/live.ts";
import { apply } from "../../src/core/apply.ts";
import { envelope } from "../../src/core/letters.ts";
import { emptyState } from "../../src/core/state.ts";
import { AGENT_TOOLS } from "../../src/core/tool-names.ts";
import { letterIn } from "../../src/session/mailbox.ts";
import { mailCard, toolCard } from "../../src/tui/cards.ts";
import { withMentions } from "../../src/tui/completion.ts";
import { display } from "../../src/tui/display.ts";
import { drawn, MARKS } from "../../src/tui/lines.ts";
import { Viewer } from "../../src/tui/viewer.ts";
import { drawWidget } from "../../src/tui/widget.ts";

initTheme("dark");
const tui = { terminal: { rows: 60 }, requestRender: vi.fn() };
// Pi exports its theme only by handing it to a renderer.
let theme;
const lender = { renderCall: (_args, given) => ((theme = given), drawn(() => [])) };
new ToolExecutionComponent("", "", {}, {}, lender, tui, ".").render(1);

const letter = (kind, text) => ({
  text: envelope("/root", { kind, from: "/root/a", text }),
  details: { mail: [{ id: "1", kind, from: "/root/a" }] },
});

function exchange(text, id) {
  const calls = ["bash", "read", "send_message", text].map((name, index) => {
    return { type: "toolCall", id: `${id}-${index}`, name, arguments: { command: text, path: text, [text]: text } };
  });
  const content = [{ type: "text", text }];
  const mail = ["NEW_TASK", "MESSAGE"].map((kind) => letter(kind, text));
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
function hostWith(agents, text, { exchanges = 1, fault = "" } = {}) {
  const state = emptyState();
  for (const [path, status] of agents) {
    const spec = { id: "id", role: text, model: text, runner: "in-process", budget: {}, worktree: {} };
    const events = [
      { type: "spawned", path, spec },
      { type: "task", path, by: "/root", title: text },
      { type: "status", path, status, cause: text },
      { type: "mail", path, mail: { id: path, kind: "MESSAGE", from: "user", text } },
      { type: "mail", path: "/root", mail: { id: path, kind: "FINAL_ANSWER", from: path, text, status } },
    ];
    apply(state, { at: 0, events: status === "running" ? events.slice(0, -1) : events });
  }
  const live = Object.assign(new Live(), { activity: text, streaming: text, output: text });
  const halted = new Set([...state.agents.values()].filter(({ status }) => status === "paused"));
  const sight = {
    state,
    now: 9e6,
    budget: { cost: 0, tokens: 9 },
    held: true,
    halted,
    fault,
    recent: [],
    answer: () => text,
    titles: (shown) => shown.map(() => text),
    colour: () => text,
  };
  const tools = { bash: createBashToolDefinition("."), read: createReadToolDefinition(".") };
  return {
    cwd: ".",
    live,
    look: () => ({ ...sight, live: (agent) => (state.unfinished.has(agent) ? live : undefined) }),
    transcript: () => ({ entries: Array.from({ length: exchanges }, (_, id) => exchange(text, id)).flat() }),
    onEntry: () => () => undefined,
    letterIn,
    renderers: vi.fn(
      (name) => (name === "send_message" ? toolCard(name) : Object.hasOwn(tools, name) && tools[name]) || {},
    ),
    diff: () => Promise.resolve(text),
    resume: () => Promise.reject(new Error(text)),
    stop: () => Promise.reject(new Error(text)),
  };
}

async function viewerAfter(host, ...keys) {
  const viewer = Object.assign(new Viewer(host, tui, theme, vi.fn()), { focused: true });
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
// oxlint-disable-next-line no-control-regex -- Styles are control sequences.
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
  const [host, faulty] = [hostWith(agents, text), hostWith(agents, text, { fault: text })];
  const cards = [false, true].flatMap((expanded) => [
    mailCard(letter("FINAL_ANSWER", text), expanded, theme),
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
    ...[host, faulty].map((each) => drawn((width) => drawWidget(each.look(), theme, width))),
    ...cards,
    ...(await Promise.all(keys.map((pressed) => viewerAfter(host, ...pressed)))),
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
  const host = hostWith([["/root/a", "running"]], "Task");
  host.live.update({ type: "activity", text: "stalled: no data for 90s" }, 0);
  expect(plain(drawWidget(host.look(), theme, 100))).toMatch(/a +Task +stalled: no data for 90s/);
  host.live.update({ type: "retry", ms: 30_000, limited: true }, host.look().now - 18_000);
  expect(plain(drawWidget(host.look(), theme, 100))).toMatch(/a +Task +rate limited, retry in 12s/);
});

test("a role's colour is on its agent's name", () => {
  const sight = hostWith([["/root/a", "running"]], "Task").look();
  const row = (colour) => drawWidget({ ...sight, colour: () => colour }, theme, 100)[1];
  expect(new Set([undefined, "Red", "blue", "#f80"].map(row)).size).toBe(4);
  expect(row("plaid")).toBe(row(undefined));
});

test("a card's line is worded for the user, and expands to what the model read", () => {
  const stopped = letter("FINAL_ANSWER", "Status: errored. No key.\n\nTo continue it: followup_task()");
  stopped.details.mail[0].status = "errored";
  const shown = (mail, expanded) => plain(mailCard(mail, expanded, theme).render(100));
  expect(shown(stopped, false)).toMatch(/✗ a errored: No key\. {9}/);
  expect(shown(stopped, true)).toContain("followup_task()");
  expect(shown(letter("NOTICE", "The user continued /root/a, /root/b."), false)).toContain("You continued a, b.");
});

test("names come before Pi's files, and only at the start of a prompt", async () => {
  const { state } = hostWith(
    ["/root/a", "/root/a/api", "/root/api", "/root/b"].map((path) => [path, "running"]),
    "",
  ).look();
  const files = { getSuggestions: () => Promise.resolve({ prefix: "@a", items: [{ value: "@a.ts" }] }) };
  const offered = async (line) => {
    const { items } = await withMentions(files, () => state).getSuggestions([line], 0, line.length, {});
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
  const host = hostWith(agents, "Task", { exchanges: 5000 });
  const widget = drawWidget(host.look(), theme, 100);
  expect(widget).toHaveLength(9);
  expect(plain(widget)).toMatch(/128 running · 5000 completed[^]*and 123 more · 5000 results/);
  const screen = (await viewerAfter(host, "\x1b[A")).render(100);
  expect(screen).toHaveLength(60);
  expect(plain(screen)).toMatch(/5128\/5128[^]*→ . a5127/);
  expect(host.renderers.mock.calls.length).toBeLessThan(20);
});

test("changes share a frame, and no timer runs once no agent does", () => {
  vi.useFakeTimers();
  const host = hostWith([["/root/a", "running"]], "Task");
  let changed;
  host.subscribe = (listener) => ((changed = listener), vi.fn());
  const ui = { setWidget: (_key, make) => make(tui), addAutocompleteProvider: vi.fn(), onTerminalInput: vi.fn() };
  display(host, ui, new AbortController().signal);
  tui.requestRender.mockClear();
  for (let count = 0; count < 1000; count++) changed([]);
  vi.advanceTimersByTime(300);
  expect(tui.requestRender).toHaveBeenCalledTimes(3);
  apply(host.look().state, { at: 0, events: [{ type: "status", path: "/root/a", status: "completed" }] });
  vi.advanceTimersByTime(100);
  expect(vi.getTimerCount()).toBe(0);
  vi.useRealTimers();
});
