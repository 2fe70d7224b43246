// Pins what would otherwise drift without failing any other test. docs/pi-gaps.md has the list.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { REPO, SUBAGENTS } from "../../../../test/kit/home.ts";
import { startPi } from "../../../../test/kit/scenario.ts";

const INTERNALS = join(SUBAGENTS, "src/session/pi-internals.ts");

test("Pi counts a prompt that is still in its input hooks", async () => {
  const extension = `import { isTakingPrompt, sessionOf } from ${JSON.stringify(INTERNALS)};
    export default (pi) => {
      const tell = (_event, ctx) => ctx.ui.notify("taking " + isTakingPrompt(sessionOf(pi)));
      pi.on("session_start", tell);
      pi.on("input", tell);
    };`;
  const pi = await startPi({}, { packages: [], agentFiles: { "extensions/taking.js": extension } });
  await pi.prompt();
  expect(pi.notices).toEqual(["taking false", "taking true"]);
});

test("every function that uses Pi's private members is documented", () => {
  const names = [...readFileSync(INTERNALS, "utf8").matchAll(/^export (?:function|const) (\w+)/gm)].map(
    ([, name]) => name,
  );
  const page = readFileSync(join(REPO, "docs/pi-gaps.md"), "utf8");
  expect(names).toContain("sessionOf");
  expect(names.filter((name) => !page.includes(`| \`${name}\``))).toEqual([]);
});
