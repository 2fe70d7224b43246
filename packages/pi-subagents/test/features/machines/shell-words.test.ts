// Text that is put into a command for a machine stays text, as the real `sh` and `bash` read it.
import { describe, expect, test } from "vitest";
import { quoted } from "../../../src/features/machines/far-shell.ts";
import { WORDS, wordsIn } from "../../shell-words.ts";

describe.skipIf(process.platform === "win32").each(["sh", "bash"])("%s", (shell) => {
  test("reads each word for a machine as it was given, from one line", () => {
    const line = WORDS.map(quoted).join(" ");
    expect(line).not.toContain("\n");
    expect(wordsIn(shell, line)).toEqual(WORDS);
  });
});
