import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { READ_ONLY } from "../../../src/core/tool-names.ts";
import { load, md, PROJECT, scratch, USER } from "../../config/scratch.ts";
import { needSandbox } from "./scene.ts";

const SETTINGS = `${USER}/pi-subagents.json`;
const MINE = { mode: "workspace", write: ["/a", "/b"], network: ["a.example", "b.example"] };

test("paths and hosts are spelled out, and a role's key wins over the default", async () => {
  const { top, load } = scratch({
    [SETTINGS]: { sandbox: { mode: "workspace", write: ["~/.cache/", "out"], network: [" *.Example.com:443"] } },
    [`${USER}/agents/free.md`]: md("sandbox: off"),
    [`${USER}/agents/plain.md`]: md("description: x"),
  });
  const { settings, find } = await load();
  expect(settings.sandbox.write).toEqual([join(top, "home/.cache"), join(top, "repo/out")]);
  expect(settings.sandbox.network).toEqual(["*.example.com:443"]);
  expect(["free", "plain", "worker"].map((name) => find(name).sandbox)).toEqual(["off", "workspace", "workspace"]);
});

test.each([
  [{ mode: "readonly" }, /json:3: sandbox.mode must be one of/],
  [{ mod: "workspace" }, /json:3: sandbox.mod is not a setting/],
  [{ network: ["https://example.com"] }, /sandbox.network must list hosts.*"https:/],
  [{ network: ["*"] }, /sandbox.network must list hosts/],
  [{ write: ["$HOME/x"] }, /sandbox.write must list paths/],
  ["workspace", /sandbox must be object/],
])("%j is an error that names its place", async (sandbox, message) => {
  expect((await load({ [SETTINGS]: { sandbox } })).error).toMatch(message);
});

test.each(["sandbox: true", "sandbox:", "sandbx: workspace"])("a role with %j is refused", async (keys) => {
  const { roles } = await load({ [`${USER}/agents/x.md`]: md(keys) });
  expect(roles.get("x").refusal).toMatch(/x\.md:2.*sandbox/);
});

test("a project that nobody vetted can narrow the sandbox, and only a trusted one can widen it", async () => {
  const wider = { mode: "off", write: ["/"], network: ["c.example"] };
  const { load, write } = scratch({
    [SETTINGS]: { sandbox: MINE },
    [`${PROJECT}/pi-subagents.json`]: { sandbox: wider, roles: { worker: { sandbox: "off" } } },
    [`${PROJECT}/agents/new.md`]: md("sandbox: off"),
  });
  const modes = ({ find }) => ["worker", "new"].map((name) => find(name).sandbox);
  const unvetted = await load("assumed");
  expect([unvetted.settings.sandbox, modes(unvetted)]).toEqual([MINE, ["workspace", "workspace"]]);
  expect(unvetted.warnings.join()).toContain('"sandbox.network" is left out');
  const trusted = await load("given");
  expect([trusted.settings.sandbox, modes(trusted)]).toEqual([wider, ["off", "off"]]);

  const narrower = { mode: "read-only", write: ["/b"], network: [] };
  write(`${PROJECT}/pi-subagents.json`, { sandbox: narrower });
  expect((await load("assumed")).settings.sandbox).toEqual(narrower);
});

test("Codex's sandbox_mode is a sandbox where one can start, and a choice of tools where not", async () => {
  needSandbox();
  const { load, write } = scratch();
  for (const mode of ["read-only", "workspace-write", "danger-full-access"])
    write(`home/.codex/agents/${mode}.toml`, `name = "${mode}"\nsandbox_mode = "${mode}"`);
  const { find } = await load();
  expect(find("read-only")).toMatchObject({ sandbox: "read-only", tools: [...READ_ONLY, "bash"] });
  expect(find("workspace-write").sandbox).toBe("workspace");

  vi.stubEnv("PATH", "");
  onTestFinished(() => void vi.unstubAllEnvs());
  const without = await load();
  expect(without.find("read-only").tools).toEqual(READ_ONLY);
  expect(["read-only", "workspace-write"].map((name) => without.find(name).sandbox)).toEqual([undefined, undefined]);
  expect(without.warnings.join()).toMatch(/has no effect.*apt install bubblewrap/);

  write(SETTINGS, { sandbox: { mode: "read-only" } });
  expect((await load()).find("danger-full-access").sandbox).toBe("read-only");
});
