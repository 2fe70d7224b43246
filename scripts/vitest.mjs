// Runs vitest, and reads from its report what passed, failed and was left out.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { ROOT, run } from "./run.mjs";

const REPORT = join(ROOT, "node_modules/.cache/vitest-report.json");

export const forgetLastRun = () => rmSync(REPORT, { force: true });

/** `test/kit/runner.ts` leaves out each test that tries to start one of the `missing` programs. */
export function runVitest(args, { missing, isSlow, reporter = "default" }) {
  const env = { ...process.env, KIT_MISSING_PROGRAMS: missing.join() };
  const output = [`--reporter=${reporter}`, "--reporter=json", `--outputFile.json=${relative(ROOT, REPORT)}`];
  return run("vitest", ["run", `--tags-filter=${isSlow ? "" : "!"}slow`, "--hideSkippedTests", ...output, ...args], {
    env,
  });
}

/** Undefined if vitest ended without a report. */
export function readResults(isSlow) {
  if (!existsSync(REPORT)) return undefined;
  const report = JSON.parse(readFileSync(REPORT, "utf8"));
  // A file that fails to load, or in a hook, has no failed test of its own.
  const broken = report.testResults.filter(
    ({ status, assertionResults }) => status === "failed" && assertionResults.every((test) => test.status !== "failed"),
  );
  const leftOut = report.testResults.flatMap(({ name: file, assertionResults }) =>
    assertionResults
      .filter(({ meta }) => meta.missingProgram)
      .map(({ meta, fullName }) => ({ program: meta.missingProgram, what: `${relative(ROOT, file)}: ${fullName}` })),
  );
  // vitest counts the other command's tests as skipped.
  const others = report.testResults.flatMap(({ assertionResults }) =>
    assertionResults.filter(({ tags }) => tags.includes("slow") !== isSlow),
  );
  return {
    passed: report.numPassedTests,
    failed: report.numFailedTests + broken.length,
    skipped: report.numPendingTests + report.numTodoTests - others.length,
    leftOut,
  };
}
