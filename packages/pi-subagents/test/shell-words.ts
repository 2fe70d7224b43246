// Words that are hard to quote, and how a real shell reads a line of them.
import { execFileSync } from "node:child_process";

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
export const WORDS = [...AWKWARD, ...SIGNS, ...SIGNS.flatMap((a) => SIGNS.flatMap((b) => SIGNS.map((c) => a + b + c)))];

export const wordsIn = (shell: string, line: string) =>
  execFileSync(shell, { input: `nl='\n'; printf '%s\\0' ${line}`, encoding: "utf8" })
    .split("\0")
    .slice(0, -1);
