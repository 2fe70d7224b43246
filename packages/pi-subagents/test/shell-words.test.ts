// Text that is put into a shell's command stays text, as the real `sh` and `bash` read it.
import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { asTyped } from "../src/features/detach/claim.ts";
import { quoted } from "../src/features/machines/far-shell.ts";

const AWKWARD = [
  "",
  "~",
  "~/a",
  "a=~",
  "!",
  "it's!",
  "!!",
  "a\nb",
  "\n",
  "a\\\nb",
  "$HOME",
  "`echo`",
  "*",
  "{a,b}",
  "#a",
];
const SIGNS = Array.from(" \t\r\n'\"\\$`!~#*?[]{}()<>|&;:=,@%^-C审\u00A0");
const WORDS = [...AWKWARD, ...SIGNS, ...SIGNS.flatMap((a) => SIGNS.flatMap((b) => SIGNS.map((c) => a + b + c)))];

describe.skipIf(process.platform === "win32").each(["sh", "bash"])("%s", (shell) => {
  const wordsIn = (line: string) =>
    execFileSync(shell, { input: `nl='\n'; printf '%s\\0' ${line}`, encoding: "utf8" })
      .split("\0")
      .slice(0, -1);

  test("reads each word of a printed command as it was given", () => {
    expect(wordsIn(asTyped([WORDS]))).toEqual(WORDS);
  });

  test("reads each word for a machine as it was given, from one line", () => {
    const line = WORDS.map(quoted).join(" ");
    expect(line).not.toContain("\n");
    expect(wordsIn(line)).toEqual(WORDS);
  });
});
