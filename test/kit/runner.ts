// Leaves out a test that could not start a program which the launcher has found to be missing, such as tmux.
// So no test has to declare what it needs. The launcher reads `missingProgram` from the report and names each one.
import { type RunnerTask, TestRunner } from "vitest";

const MISSING = process.env.KIT_MISSING_PROGRAMS?.split(",") ?? [];

export default class Runner extends TestRunner {
  override onAfterRunTask(test: RunnerTask) {
    // Only the first error counts: a test that had already failed stays failed.
    const error = test.result?.errors?.[0];
    const missingProgram = MISSING.find((program) => error?.code === "ENOENT" && error.path === program);
    if (missingProgram) {
      Object.assign(test.meta, { missingProgram });
      test.mode = "skip";
      test.result = { state: "skip", note: `needs ${missingProgram}` };
    }
    return super.onAfterRunTask(test);
  }
}
