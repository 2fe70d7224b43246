// Pi changes weekly. Whatever it changes, agents keep their promises or refuse to run.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { changedPi } from "../../../test/kit/changed-pi.ts";
import { REPO, SUBAGENTS } from "../../../test/kit/home.ts";
import { startPi } from "../../../test/kit/scenario.ts";
import { call, gate, say, spawn, wait } from "../../../test/kit/script.ts";
import { sweep } from "../../../test/kit/slow.ts";
import { assertCompatible, LAST_TESTED_PI, PROBES } from "../src/pi/compat/probes.ts";

const COMPAT = join(SUBAGENTS, "src/pi/compat");
const REFUSAL = new RegExp(`runs no agents on Pi .*, because (.*)\\. It was last tested on Pi ${LAST_TESTED_PI}`);

/** Names so common that renaming them would rename much else in Pi, and in the libraries that it bundles. */
const COMMON_WORDS = ["prompt", "reload", "dispose", "state", "tools", "commands"];
const MEMBERS = [
  ...new Set(Object.values(PROBES).flatMap((members) => members.map((member) => member.split(".")[1]))),
  // Patches that have no probe lean on these.
  "getActiveToolNames",
  "loadExtensionPaths",
];

/** The runner's method `hasUI` shares its name with a documented field of `ctx`, which stays. */
const rename = (member) => (code) =>
  code.replace(new RegExp(member === "hasUI" ? "(?<!get )hasUI(?=\\()" : `\\b${member}\\b`, "g"), `${member}Renamed`);

/** A guarded child wants twelve requests at $0.30 under a budget of $1. */
async function spend(piPackage) {
  const guard = `export default (pi) => pi.on("tool_call", ({ toolName }) => toolName === "bash" ? { block: true, reason: "GUARDED" } : undefined);`;
  const costly = ({ turn }) => ({ ...call("bash", { command: `echo ${turn}` }), usage: { input: 300_000, output: 0 } });
  const pi = await startPi(
    { root: [spawn("a"), wait()], a: (request) => (request.turn < 12 ? costly(request) : say("ALL TWELVE")) },
    {
      piPackage,
      config: { budget: { cost: 1 } },
      agentFiles: { "extensions/guard.js": guard },
      // No other test could use what a changed Pi adds to the shared cache.
      env: { NODE_DISABLE_COMPILE_CACHE: "1" },
    },
  );
  await pi.prompt();
  return {
    pi,
    root: pi.model.last("root"),
    requests: pi.model.requests("a"),
    doctor: await pi.command("/agents doctor"),
  };
}

async function expectPromisesOrRefusal({ pi, root, requests, doctor }) {
  const cause = REFUSAL.exec(root.results[0])?.[1];
  if (cause) {
    expect(requests).toEqual([]);
    expect(doctor).toMatch(new RegExp(`^✗ Pi.*\\n.*because ${cause}`));
    return "refused";
  }
  expect(requests).toHaveLength(4);
  expect(requests[1].results).toEqual(["GUARDED"]);
  expect(root.count("Status: paused")).toBe(1);
  expect(await pi.command("/agents budget")).toContain("$1.20 of $1.00");
  return "kept";
}

sweep(MEMBERS.filter((member) => !COMMON_WORDS.includes(member)))(
  "with %s renamed in Pi, agents keep their promises or refuse to start",
  async (member) => {
    const outcome = await expectPromisesOrRefusal(await spend(changedPi(rename(member))));
    expect(outcome).toBe(member === "loadExtensionPaths" ? "kept" : "refused");
  },
);

test.each(
  Object.values(PROBES)
    .flat()
    .filter((member) => COMMON_WORDS.includes(member.split(".")[1])),
)("without %s, the probes name it", (member) => {
  const [owner, key] = member.split(".");
  const withMembers = (name) =>
    new Proxy(
      {},
      { get: (_, wanted) => (name === owner && wanted === key ? undefined : (parts[name]?.[wanted] ?? true)) },
    );
  const parts = {};
  parts.loader = { getExtensions: () => ({ runtime: withMembers("runtime"), extensions: [withMembers("extension")] }) };
  parts.session = {
    agent: withMembers("agent"),
    sessionManager: withMembers("manager"),
    extensionRunner: withMembers("runner"),
    resourceLoader: withMembers("loader"),
  };
  expect(() => assertCompatible(withMembers("session"))).toThrow(`because it has no ${member}.`);
});

/** Pi keeps the member, and no longer calls it. */
const bypass = (member) => (code, file) =>
  rename(member)(code) +
  (file === "dist/bundle/cli.js"
    ? `\nObject.defineProperty(Object.prototype, "${member}", { value() {}, writable: true });`
    : "");

test("a Pi that goes round the meter is caught at the first reply, which is billed", async () => {
  const { pi, root, requests, doctor } = await spend(changedPi(bypass("streamFunction")));
  expect(requests).toHaveLength(1);
  expect(root.text).toMatch(/Status: paused\. pi-subagents runs no agents.*unmetered/);
  expect(doctor).toMatch(REFUSAL);
  expect(await pi.command("/agents budget")).toContain("$0.30 of $1.00");
  expect(await pi.command("/agents resume a")).toMatch(REFUSAL);
});

test("a Pi that goes round the delivery of mail is caught before the first spawn", async () => {
  expect(await expectPromisesOrRefusal(await spend(changedPi(bypass("prepareRequest"))))).toBe("refused");
});

test("a Pi that stores entries unseen is caught before a child's first request", async () => {
  const { requests, doctor } = await spend(changedPi(bypass("_persist")));
  expect(requests).toEqual([]);
  expect(REFUSAL.exec(doctor)[1]).toBe("an entry was stored unseen");
});

test("every patch has a probe and a row in the docs", () => {
  const patches = readdirSync(COMPAT)
    .filter((name) => name !== "probes.ts")
    .flatMap((name) => [
      ...readFileSync(join(COMPAT, name), "utf8").matchAll(/^export (?:async )?(?:function|const) (\w+)/gm),
    ])
    .map(([, name]) => name);
  const page = readFileSync(join(REPO, "docs/pi-gaps.md"), "utf8");
  expect(new Set(patches)).toEqual(new Set(Object.keys(PROBES)));
  expect(patches.filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});

test("the Pi that refusals name as tested is the one that the tests run on", () => {
  const { devDependencies } = JSON.parse(readFileSync(join(REPO, "package.json"), "utf8"));
  expect(LAST_TESTED_PI).toBe(devDependencies["@earendil-works/pi-coding-agent"]);
});

test("a prompt reaches the model although a result came during a slow input hook", async () => {
  // The result is in while the dialog is open, and the timer that it sets runs out before this one.
  const slow = `export default (pi) => pi.on("input", async ({ text }, ctx) => {
    if (text !== "TYPED") return;
    await ctx.ui.confirm("Go on?", "");
    await new Promise((resolve) => setTimeout(resolve, 200));
  });`;
  const typed = gate();
  const pi = await startPi(
    {
      root: [spawn("a"), say("started"), { ...say("Slowly."), pace: { chars: 1, everyMs: 100 } }],
      a: typed.before(say("FOUND")),
    },
    { agentFiles: { "extensions/slow.js": slow } },
  );
  await pi.prompt();
  const accepted = pi.call("prompt", { message: "TYPED" });
  await pi.until(() => pi.dialogs[0]);
  typed.open();
  await pi.until(async () => (await pi.command("/agents")).includes("completed"));
  await pi.answer(true);
  await accepted;
  const request = await pi.request("root", 3);
  expect([request.count("TYPED"), request.count("FOUND")]).toEqual([1, 1]);
});
