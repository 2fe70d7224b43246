// `npm test`: every static check, then the tests that are not tagged as slow. `npm run test:slow`: those that are.
// With arguments, only vitest runs, and it gets them.
// Whatever needs a program that cannot be had is left out and named at the end.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { needWorkspace } from "./dependencies.mjs";
import { findProgram, howToGet, labelOf, needProgram } from "./programs.mjs";
import { ROOT, run, wasInterrupted } from "./run.mjs";
import { forgetLastRun, readResults, runVitest } from "./vitest.mjs";

/** The programs that some tests start. */
const TEST_PROGRAMS = ["bwrap", "git", "prlimit", "ps", "rg", "socat", "sshd", "ssh", "tmux"];
/** Every other test loads Pi, or code that is written for the Node that Pi needs. */
const TESTS_FOR_ANY_NODE = "packages/compat-contract";

/** An address would tie every install to the registry mirror of whoever wrote the lockfile. */
function checkLockfile() {
  const lines = readFileSync(join(ROOT, "pnpm-lock.yaml"), "utf8").split("\n");
  const found = lines.filter((line) => /:\/\/|\btarball:/.test(line) && !/^\s*deprecated:/.test(line));
  for (const line of found) console.error(`pnpm-lock.yaml holds an address: ${line.trim()}`);
  return found.length ? 1 : 0;
}

/** actionlint finds these by itself only beside a `.git`, which a downloaded archive lacks. */
const workflowFiles = () => readdirSync(join(ROOT, ".github/workflows")).map((name) => `.github/workflows/${name}`);

// Nothing here builds, so the contract's copies are compared as they were committed.
const STATIC_CHECKS = [
  { name: "contract", run: () => run("node", ["scripts/contract.mjs", "check"]) },
  { name: "lockfile", run: checkLockfile },
  // The linter's configuration is TypeScript, which Node 20 cannot load.
  { name: "lint", needs: "node", run: () => run("oxlint", ["--type-aware", "--deny-warnings"]) },
  { name: "format", run: () => run("oxfmt", ["--check"]) },
  {
    name: "types and publint",
    run: () => run("turbo", ["run", "typecheck", "publint", "--continue", "--output-logs=errors-only"]),
  },
  { name: "workflows", needs: "actionlint", run: () => run("actionlint", workflowFiles()) },
  { name: "unused code", run: () => run("knip", []) },
];

async function missingAmong(programs) {
  const missing = [];
  for (const program of programs) if (!(await findProgram(program))) missing.push(program);
  return missing;
}

/** The steps that can run without the `missing` programs, and what that leaves out. */
function plan(checks, args, { missing, isSlow }) {
  const canRun = ({ needs }) => !missing.includes(needs);
  const leftOut = checks
    .filter((step) => !canRun(step))
    .map(({ name, needs }) => ({ program: needs, what: `the ${name} check` }));
  let tests = () => runVitest(args, { missing, isSlow });
  if (missing.includes("node")) {
    // vitest's default reporter crashes on Node 20 when it has a failure to show.
    tests = () => runVitest([TESTS_FOR_ANY_NODE], { missing, reporter: "tap-flat" });
    const what = `every test outside ${TESTS_FOR_ANY_NODE}. No test ran on Pi, and the count below omits them all.`;
    leftOut.push({ program: "node", what });
  }
  return { steps: [...checks.filter(canRun), { name: "tests", run: tests }], leftOut };
}

function printLeftOut(leftOut) {
  for (const program of new Set(leftOut.map((item) => item.program))) {
    console.log(`\nLeft out, because ${labelOf(program)} is missing:`);
    for (const item of leftOut) if (item.program === program) console.log(`  ${item.what}`);
    console.log(howToGet(program));
  }
}

const countLine = ({ passed, failed, skipped }) =>
  `${passed} passed, ${failed} failed${skipped ? `, ${skipped} skipped` : ""}`;

export async function check(args, { isSlow }) {
  const isWholeRun = !args.length;
  const hasChecks = isWholeRun && !isSlow;
  if (!hasChecks) await needProgram("node");
  const missing = await missingAmong(hasChecks ? ["node", "actionlint"] : []);
  if (!missing.includes("node")) missing.push(...(await missingAmong(TEST_PROGRAMS)));
  await needWorkspace();
  forgetLastRun();

  const { steps, leftOut } = plan(hasChecks ? STATIC_CHECKS : [], args, { missing, isSlow });
  const failed = [];
  for (const step of steps) {
    console.log(`\n== ${step.name}`);
    const code = await step.run();
    if (wasInterrupted(code)) return code;
    if (code) failed.push(step.name);
  }

  const results = readResults(isSlow);
  leftOut.push(...(results?.leftOut ?? []));
  printLeftOut(leftOut);
  // With arguments, vitest also counts as skipped the tests that the user did not ask for.
  const isIncomplete = leftOut.length > 0 || (isWholeRun && results?.skipped > 0);
  const isCi = /^(true|1)$/i.test(process.env.CI ?? "");
  if (isIncomplete && isCi) failed.push("completeness (with CI=true, nothing may be left out or skipped)");
  if (failed.length) console.log(`\nFailed checks: ${failed.join(", ")}`);
  if (results) console.log(`\n${countLine(results)}`);
  return failed.length ? 1 : 0;
}
