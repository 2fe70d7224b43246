// Text that is put into a shell's command stays text, as the real `sh` and `bash` read it.
import { describe, expect, test } from "vitest";
import { asTyped } from "../src/features/detach/claim.ts";
import { WORDS, wordsIn } from "./shell-words.ts";

describe.skipIf(process.platform === "win32").each(["sh", "bash"])("%s", (shell) => {
  test("reads each word of a printed command as it was given", () => {
    expect(wordsIn(shell, asTyped([WORDS]))).toEqual(WORDS);
  });
});
