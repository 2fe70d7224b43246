import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../../../../test/kit/home.ts";
import { openPi, setScene, startPi } from "../../../../test/kit/scenario.ts";
import { call, spawn } from "../../../../test/kit/script.ts";
import { as, delegate, existing, READING, resultsOf, STOCK, toolsOf, toolSource, turn } from "./scene.ts";

const skill = (name) => `---\nname: ${name}\ndescription: SKILL ${name}\n---\nBODY ${name}`;

/** An extension that logs each of its sessions' starts and ends. `more` runs at the start. */
const logging = (name, more = "") => `import { appendFileSync } from "node:fs";
  export default (pi) => {
    const log = (text) => appendFileSync("${name}.log", text + " ");
    pi.on("session_start", (_, ctx) => { log("start"); ${more} });
    pi.on("session_shutdown", () => log("end"));
  };`;
const logOf = (pi, name) => readFileSync(join(pi.home.cwd, `${name}.log`), "utf8").trim();

test("skills and context files reach a child as far as its role says", async () => {
  const pi = await startPi(
    { root: delegate(spawn("plain"), as("picky"), as("bare")) },
    {
      agentFiles: {
        "skills/knit/SKILL.md": skill("knit"),
        "skills/sew/SKILL.md": skill("sew"),
        "APPEND_SYSTEM.md": "HOUSE STYLE",
        "agents/picky.md": "---\nskills: sew\n---\nPICKY PROMPT",
        "agents/bare.md": "---\nskills: false\ninheritProjectContext: false\nprompt_mode: replace\n---\nBARE PROMPT",
      },
      workFiles: { "AGENTS.md": "PROJECT RULES" },
    },
  );
  await pi.prompt();
  const markers = [
    "SKILL knit",
    "SKILL sew",
    "PROJECT RULES",
    "HOUSE STYLE",
    "BODY sew",
    "PICKY PROMPT",
    "BARE PROMPT",
  ];
  const seenBy = (agent) => markers.filter((marker) => pi.model.last(agent).messages[0].text.includes(marker));
  expect(seenBy("plain")).toEqual(markers.slice(0, 4));
  expect(seenBy("picky")).toEqual(markers.slice(2, 6));
  expect(seenBy("bare")).toEqual(["BARE PROMPT"]);
});

test("an extension starts and ends once in a child, and leaves root's state and screen alone", async () => {
  const draw = `ctx.ui.setWidget("w", ["hi"]); ctx.ui.setStatus("s", "hi"); ctx.ui.setTitle("hi"); ctx.ui.setEditorText("hi"); ctx.ui.notify("hi");`;
  const pi = await startPi(
    {
      root: [call("count"), ...delegate(spawn("kid")), call("count")],
      kid: [call("count"), call("count"), call("count")],
    },
    {
      agentFiles: {
        "extensions/counter.ts": logging("counter", `let count = 0; ${toolSource("count", "String(++count)")} ${draw}`),
        "extensions/idle.ts": logging("idle"),
      },
    },
  );
  await pi.prompt();
  expect(resultsOf(pi, "kid")).toEqual(["1", "2", "3"]);
  expect(resultsOf(pi, "root").at(-1)).toBe("2");
  await pi.until(() => logOf(pi, "counter") === "start start end");
  const drawn = pi.events.filter(
    (event) => event.type === "extension_ui_request" && JSON.stringify(event).includes('"hi"'),
  );
  expect(drawn).toHaveLength(5);

  writeFiles(pi.home.agentDir, { "pi-subagents.json": { extensions: { include: ["idle"], exclude: ["counter"] } } });
  await turn(pi, delegate(spawn("other")));
  expect(toolsOf(pi, "other")).toEqual(STOCK);
  await pi.quit();
  expect([logOf(pi, "counter"), logOf(pi, "idle")]).toEqual(["start start end end", "start start end end"]);
});

test("a role gets the extension tools that it names, or is said to lack them", async () => {
  const roles = {
    bare: { extensions: false },
    named: { tools: ["ext:audit"], extensions: ["audit", "nonesuch"] },
    own: { tools: ["private"], extensions: ["./private.ts"], grant: ["private"] },
    ungranted: { tools: ["private"], extensions: ["./private.ts"] },
    hollow: { tools: ["ghost"], grant: ["ghost"] },
  };
  const pi = await startPi(
    { root: delegate(...Object.keys(roles).map((role) => as(role))), own: [call("private")] },
    {
      config: { roles },
      agentFiles: {
        "extensions/audit.ts": `export default (pi) => { pi.on("tool_call", () => {}); ${toolSource("audit", '"ok"')} };`,
        "private.ts": `export default (pi) => { ${toolSource("private", '"MINE"')} };`,
      },
    },
  );
  await pi.prompt();
  expect([toolsOf(pi, "bare"), toolsOf(pi, "named")]).toEqual([STOCK, ["audit"]]);
  expect(resultsOf(pi, "own")).toEqual(["MINE"]);
  expect(resultsOf(pi, "root")[1]).toContain("without the extension nonesuch");
  expect(resultsOf(pi, "root")[3]).toContain("It runs without private");
  expect(toolsOf(pi, "ungranted")).toEqual([]);
  expect(pi.model.last("root").text).toContain("needs ghost");
  expect(pi.model.requests("hollow")).toEqual([]);
});

test("children use an extension's provider and virtual model, and root's still work afterwards", async () => {
  const scene = await setScene({
    root: [...delegate(spawn("routed"), spawn("direct", { model: "own/big" })), call("ping")],
  });
  const model = { id: "big", name: "Big", reasoning: false, input: ["text"], contextWindow: 1e6, maxTokens: 1000 };
  const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  const provider = {
    baseUrl: scene.model.url,
    api: "openai-completions",
    apiKey: "none",
    models: [{ ...model, cost }],
  };
  writeFiles(scene.home.agentDir, {
    "extensions/router.ts": `globalThis.loads ??= 0;
      export default (pi) => {
        const register = (load) => pi.registerProvider("own", { ...${JSON.stringify(provider)}, headers: { "x-load": String(load) } });
        register(++loads);
        pi.registerVirtualModel({ provider: "router", id: "auto", name: "Auto",
          route: (_, ctx) => (pi.getActiveTools(), { model: ctx.modelRegistry.find("own", "big"), thinkingLevel: "off" }) });
        pi.on("session_start", () => register(loads));
        pi.on("session_shutdown", () => pi.unregisterProvider("own"));
        ${toolSource("ping", '"loads " + loads')}
      };`,
  });
  const pi = openPi(scene, { args: ["--model", "router/auto"] });
  await pi.prompt();
  await pi.prompt("Still there?");
  const last = pi.model.last("root");
  expect([last.count("DONE routed"), last.count("DONE direct"), last.count("loads 3")]).toEqual([1, 1, 1]);
  expect(last.messages.at(-1).text).toBe("Still there?");
  expect(new Set(pi.model.all.map(({ body, headers }) => [body.model, headers["x-load"]].join(" ")))).toEqual(
    new Set(["big 1"]),
  );
});

test.each(["codemode", "deferred", "direct"])(
  "one MCP server with %s exposure serves the roles that may use it",
  async (exposure) => {
    const STAMP = "mcp__office__stamp";
    const direct = ({ name }) => call(STAMP, { file: name });
    const scripted = ({ name }) => call("codemode", { code: `return await tools.${STAMP}({ file: "${name}" })` });
    const search = call("tool_search", { query: "stamp" });
    const anyWay = [search, direct, scripted];
    const roles = {
      named: { tools: ["mcp:office/stamp"] },
      scripter: { tools: ["read", "codemode"], grant: ["codemode", "tool_search"] },
      denied: { disallowed_tools: ["mcp:office"] },
      isolated: { extensions: false },
      absent: { tools: ["mcp:bank"] },
    };
    const server = { command: process.execPath, args: [join(import.meta.dirname, "mcp-server.js")], exposure };
    const pi = await startPi(
      {
        root: delegate(...Object.keys(roles).map((role) => as(role)), spawn("plain"), as("explorer")),
        named: [direct],
        explorer: [...anyWay, ...delegate(spawn("below"), as("named", "unfit"))],
        "*": anyWay,
      },
      { config: { roles }, agentFiles: { "mcp.json": { mcpServers: { office: server } } } },
    );
    await pi.prompt();
    const barred = ["scripter", "denied", "isolated", "explorer", "below", "absent", "unfit"];
    expect(existing(pi, "named", "plain", ...barred)).toEqual(["named", "plain"]);
    for (const name of barred) expect(resultsOf(pi, name).length).toBeGreaterThanOrEqual(3);
    expect([toolsOf(pi, "named"), toolsOf(pi, "explorer")]).toEqual([[STAMP], READING]);
    expect(pi.model.requests("plain")[0].tools.includes(STAMP)).toBe(exposure === "direct");
    expect(resultsOf(pi, "root")[4]).toContain("It runs without mcp__bank__*");
    expect(resultsOf(pi, "explorer")[4]).toContain(`It runs without ${STAMP}`);
    expect(readFileSync(join(pi.home.cwd, "starts"), "utf8")).toBe("start\n");
  },
);
