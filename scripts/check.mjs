// `npm test`: every static check, then the tests. With arguments, only vitest runs, and it gets them.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ROOT, run } from "./run.mjs";

const REPORT = "node_modules/.cache/vitest-report.json";

/** An address would tie every install to the registry mirror of whoever wrote the lockfile. */
function checkLockfile() {
  const lines = readFileSync(join(ROOT, "pnpm-lock.yaml"), "utf8").split("\n");
  const found = lines.filter((line) => /:\/\/|\btarball:/.test(line) && !/^\s*deprecated:/.test(line));
  for (const line of found) console.error(`pnpm-lock.yaml holds an address: ${line.trim()}`);
  return found.length ? 1 : 0;
}

// Nothing here builds, so the contract's copies are compared as they were committed.
const STATIC_CHECKS = {
  contract: () => run("node", ["scripts/contract.mjs", "check"]),
  lockfile: checkLockfile,
  lint: () => run("oxlint", ["--type-aware", "--deny-warnings"]),
  format: () => run("oxfmt", ["--check"]),
  "types and publint": () => run("turbo", ["run", "typecheck", "publint", "--continue", "--output-logs=errors-only"]),
  workflows: () => run("actionlint", []),
  "unused code": () => run("knip", []),
};

function counts() {
  const report = JSON.parse(readFileSync(join(ROOT, REPORT), "utf8"));
  // A file that fails to load, or in a hook, has no failed test of its own.
  const broken = report.testResults.filter(
    ({ status, assertionResults }) => status === "failed" && assertionResults.every((test) => test.status !== "failed"),
  );
  const skipped = report.numPendingTests + report.numTodoTests;
  const line = `${report.numPassedTests} passed, ${report.numFailedTests + broken.length} failed`;
  return skipped ? `${line}, ${skipped} skipped` : line;
}

export async function check(args) {
  rmSync(join(ROOT, REPORT), { force: true });
  const tests = () =>
    run("vitest", ["run", "--reporter=default", "--reporter=json", `--outputFile=${REPORT}`, ...args]);
  const failed = [];
  for (const [name, step] of Object.entries({ ...(args.length ? {} : STATIC_CHECKS), tests })) {
    console.log(`\n== ${name}`);
    const code = await step();
    if (code > 128) return code; // Ended by a signal, such as Ctrl+C.
    if (code) failed.push(name);
  }
  if (failed.length) console.log(`\nFailed checks: ${failed.join(", ")}`);
  if (existsSync(join(ROOT, REPORT))) console.log(counts());
  return failed.length ? 1 : 0;
}
