import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { listRoles } from "../../src/policy/role-list.ts";
import { md, scratch, USER } from "./scratch.ts";

const key = fc.constantFrom(
  ...`description tools permission permissionMode budget spawn extensions skills output_schema runner model thinking aliases
  fork_turns max_turns allowedAgents isolation hooks grant limits roles compaction __proto__ constructor`.split(/\s+/),
);
const scrap = fc.constantFrom(
  ..."[ ] { } ( ) : - * &a *a | > # \" ' , \n \t \r \0 --- ... read Agent( 1e999 ~".split(" "),
  " ",
  "\n  ",
);
const noise = fc.array(fc.oneof(scrap, key), { maxLength: 8 }).map((parts) => parts.join(""));
const value = fc.oneof(noise, fc.json({ maxDepth: 2 }), fc.string({ unit: "binary" }));
const lines = (sign) =>
  fc
    .array(
      fc.tuple(key, value).map((pair) => pair.join(sign)),
      { maxLength: 4 },
    )
    .map((all) => all.join("\n"));
const keys = fc.dictionary(
  key,
  fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.dictionary(key, fc.jsonValue({ maxDepth: 1 }))),
  { maxKeys: 3 },
);

test("no input makes a reader throw, or costs another role", async () => {
  const { write, load } = scratch();
  const role = fc.oneof(
    lines(": ").map((text) => md(text)),
    fc.uint8Array(),
    noise,
  );
  const settings = fc.oneof(
    keys,
    keys.map((a) => ({ roles: { a } })),
    noise,
  );
  const property = fc.asyncProperty(
    role,
    lines(" = "),
    settings,
    fc.constantFrom("given", "assumed"),
    async (a, b, json, trust) => {
      write("repo/.pi/agents/a.md", a);
      write("repo/.codex/agents/b.toml", b);
      write("repo/.pi/pi-subagents.json", json);
      const { roles, find, error } = await load(trust);
      expect(error ?? "pi-subagents.json:1: ").toMatch(/pi-subagents\.json:\d+: /);
      expect(find("explorer").tools).toHaveLength(5);
      expect(listRoles(roles.values(), () => "git").length).toBeLessThanOrEqual(3300);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test("no neighbouring text makes a deny list vanish", async () => {
  const { write, load } = scratch();
  const property = fc.asyncProperty(lines(": "), lines(": "), async (before, after) => {
    write(`${USER}/agents/a.md`, md(`${before}\ndisallowed_tools: [bash]\n${after}`));
    const role = (await load()).roles.get("a");
    expect(role.refusal !== undefined || role.disallowedTools.includes("bash")).toBe(true);
  });
  await fc.assert(property, { seed: 2, numRuns: 500 });
});

test.skipIf(process.platform === "win32")("pipes, link loops and bombs are refused", async () => {
  const bomb = Array.from({ length: 30 }, (_, i) => `  k${i + 1}: &k${i + 1} [${`*k${i},`.repeat(9)}]`).join("\n");
  const files = {
    bomb: md(`output_schema:\n  k0: &k0 x\n${bomb}`),
    cycle: md("tools: &a [*a]"),
    nested: md(`tools: ${"[".repeat(100_000)}`),
    near: md(`budget: {${Array.from({ length: 4900 }, (_, i) => `k${i}`).join()}}`),
    deep: md(`tools: ${"[".repeat(4900)}\nskills:\n  ${"- ".repeat(50_000)}`),
    wide: md(Array.from({ length: 25_000 }, (_, i) => `k${i}: 1`).join("\n")),
    flow: md(`budget: {${Array.from({ length: 30_000 }, (_, i) => `k${i}`).join()}}`),
  };
  const { top, load } = scratch(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`${USER}/agents/${name}.md`, text])),
  );
  const folder = join(top, USER, "agents");
  execFileSync("mkfifo", [join(folder, "pipe.md"), join(top, USER, "pi-subagents.json")]);
  symlinkSync(folder, join(folder, "again"));
  symlinkSync("loop.md", join(folder, "loop.md"));
  const { find, error } = await load();
  expect(error).toMatch(/not a regular file/);
  for (const name of [...Object.keys(files), "pipe", "loop"]) expect(() => find(name)).toThrow(`${name}.md:`);
  expect(find("default").name).toBe("default");
});
