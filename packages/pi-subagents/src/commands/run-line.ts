// Reads what follows `/agents run`: a role, flags before or right after it, and the task.
import type { Arguments } from "../api/arguments.ts";
import { Refusal } from "../api/refusal.ts";
import { quote } from "../base/text.ts";
import { readAmount } from "./amounts.ts";

/** For each flag, its value if it takes one, and what it does. */
export const RUN_FLAGS = {
  "--model": ["<model>", "Run it on this model"],
  "--worktree": ["", "Give it its own git copy"],
  "--machine": ["<name>", "Run its commands on this machine"],
  "--check": ["<command>", "A command that must pass"],
  "--budget": ["<limit>", "Dollars, tokens, turns or minutes"],
  "--json": ["", "Print one JSON object, under pi -p"],
} as const;
type Flag = keyof typeof RUN_FLAGS;

export const FLAGS_USAGE = Object.entries(RUN_FLAGS)
  .map(([flag, [value]]) => `${flag} ${value}`.trim())
  .join(", ");

export interface RunLine {
  args: Arguments<"spawn">;
  isJson: boolean;
}

/** A list's dash, a rule of dashes and a negative number are not flags. */
const FLAG = /^(--?[a-z][^\s=]*)(=?)/i;
const END_OF_FLAGS = /^--(\s+|$)/;
const VALUE = /^(?:"((?:[^"\\]|\\.)*)"|'([^']*)'|([^\s"']\S*))(?=\s|$)/s;
const UNIT = /^\s+(token|turn|minute)s?(?=\s|$)/i;

function refuse(message: string): never {
  throw new Refusal("invalid_argument", message);
}

function knownFlag(name: string): Flag {
  if (Object.hasOwn(RUN_FLAGS, name)) return name as Flag;
  return refuse(
    `/agents run has no flag ${quote(name)}. It takes ${FLAGS_USAGE}. If the task starts with a dash, put -- before it.`,
  );
}

/** Returns the value at the start of `text`, and what follows it. */
function readValue(flag: Flag, text: string): [value: string, rest: string] {
  const [whole, double, single, bare] = VALUE.exec(text) ?? [];
  if (!whole && /^["']/.test(text)) refuse(`The value of ${flag} needs a closing quote, with a space after it.`);
  const value = double?.replace(/\\(["\\])/g, "$1") ?? single ?? bare ?? "";
  if (!whole || !value.trim() || bare?.startsWith("--")) refuse(`${flag} needs a value: ${flag} ${RUN_FLAGS[flag][0]}`);
  // Otherwise `--budget 20 turns` would allow 20 dollars.
  const [unit = ""] = (flag === "--budget" && bare && UNIT.exec(text.slice(whole.length))) || [];
  return [value + unit, text.slice(whole.length + unit.length)];
}

function setFlag(line: RunLine, flag: Flag, value: string): void {
  const { args } = line;
  if (flag === "--json") line.isJson = true;
  else if (flag === "--worktree") args.isolation = "worktree";
  else if (flag === "--budget") {
    const [unit, amount] = readAmount(value) ?? [];
    if (!unit || !amount) {
      refuse(
        `--budget ${quote(value)} is not a limit. Give dollars (2), 500k tokens, 20 turns or 10 minutes, above zero.`,
      );
    }
    if (args.budget?.[unit]) refuse(`--budget limits ${unit} twice.`);
    args.budget = { ...args.budget, [unit]: amount };
  } else {
    const key = ({ "--model": "model", "--machine": "machine", "--check": "check" } as const)[flag];
    if (args[key]) refuse(`${flag} is given twice.`);
    args[key] = value;
  }
}

/** Adds the flags at the start of `text` to `line`. Returns the rest, and whether `--` has ended all flags. */
function readFlags(line: RunLine, text: string): [rest: string, isEnded: boolean] {
  let rest = text.trimStart();
  for (let match; (match = FLAG.exec(rest)); rest = rest.trimStart()) {
    const [whole, name = "", equals] = match;
    const flag = knownFlag(name);
    let value = "";
    rest = rest.slice(whole.length);
    if (RUN_FLAGS[flag][0]) [value, rest] = readValue(flag, equals ? rest : rest.trimStart());
    else if (equals) refuse(`${flag} takes no value.`);
    setFlag(line, flag, value);
  }
  return [rest.replace(END_OF_FLAGS, ""), END_OF_FLAGS.test(rest)];
}

/** `roles` are in lower case. The role and the task may come back empty. */
export function readRunLine(text: string, roles: string[]): RunLine {
  const line: RunLine = { args: { message: "" }, isJson: false };
  const [rest, isEnded] = readFlags(line, text);
  // A role's name may have spaces in it.
  const words = `${rest.toLowerCase().replace(/\s/g, " ")} `;
  const spaced = roles.find((name) => name.includes(" ") && words.startsWith(`${name} `));
  const role = spaced ?? rest.split(/\s/, 1).join("");
  const afterRole = rest.slice(role.length);
  line.args.agent_type = role;
  line.args.message = (isEnded ? afterRole : readFlags(line, afterRole)[0]).trim();
  return line;
}
