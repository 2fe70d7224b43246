// `/agents run`: reads a role, flags and a task, and starts the agent. A script can get its result as JSON.
import type { InputEvent } from "@earendil-works/pi-coding-agent";
import type { Results } from "../api/agents.ts";
import type { Arguments } from "../api/arguments.ts";
import { Refusal, type RefusalCode, TEXT_ONLY } from "../api/refusal.ts";
import type { Connection } from "../api/user.ts";
import { errorText, listed, plainText, quote } from "../base/text.ts";
import { readAmount, start } from "./control.ts";
import { mentionsJson, print, reserveStdout, resumeStdout } from "./no-ui.ts";
import type { Terminal } from "./terminal.ts";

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

const FLAGS_USAGE = Object.entries(RUN_FLAGS)
  .map(([flag, [value]]) => `${flag} ${value}`.trim())
  .join(", ");

interface RunLine {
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

/**
 * Reads what follows `/agents run`. Flags stand before or right after the role. `roles` are in lower case. The role and
 * the task may come back empty.
 */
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

/** What comes with a command besides its words: piped text, `@file`s and images. */
export type Attachments = Partial<Pick<InputEvent, "text" | "images">>;

/** What a script gets in place of a result when no agent was started. */
interface Refused {
  status: "refused";
  code: RefusalCode;
  answer: string;
}

/** `JSON.stringify` does not escape these characters, and a terminal or a log would obey them. */
const UNSAFE_IN_JSON = /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;
const asEscape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

async function printJson(result: Results["run"] | Refused): Promise<void> {
  if (result.status !== "completed") process.exitCode = 1;
  reserveStdout();
  resumeStdout();
  await print(JSON.stringify(result).replace(UNSAFE_IN_JSON, asEscape));
}

export async function run(
  connection: Connection,
  text: string,
  attached: Attachments,
  terminal: Terminal,
): Promise<string> {
  // A script must get its object even if the line cannot be read, so until then any mention of the flag counts.
  let isJson = mentionsJson(text);
  try {
    const user = connection.user();
    await user.refresh();
    const roles = new Map(user.roleNames().map((role) => [role.name.toLowerCase(), role]));
    const names = [...roles.keys()];
    const line = readRunLine(text, names);
    isJson = line.isJson;
    // Piped text is added only now, so that nothing in it is taken for a flag.
    const args = { ...line.args, message: [line.args.message, attached.text].filter(Boolean).join("\n\n") };
    if (attached.images?.length) refuse(TEXT_ONLY);
    if (!args.agent_type || !(args.message || roles.get(args.agent_type.toLowerCase())?.isWorkflow)) {
      refuse(`Use /agents run <role> <task>. Roles: ${listed(names, 12)}. Flags, before the task: ${FLAGS_USAGE}.`);
    }
    if (isJson && terminal.hasUI) refuse("--json is for pi -p and pi --mode json.");
    if (isJson) reserveStdout();
    resumeStdout();
    if (isJson) {
      await printJson(await user.execute("run", args));
      return "";
    }
    return await start(user, terminal, async () => {
      const { task_name: path, note } = await user.execute("spawn", args);
      if (note && !terminal.hasUI) console.error(plainText(`${path}: ${note}`));
      return `Started ${path}.${note ? ` ${note}` : ""}`;
    });
  } catch (error) {
    const code = error instanceof Refusal ? error.code : "failed";
    if (isJson && !terminal.hasUI) await printJson({ status: "refused", code, answer: errorText(error) });
    throw error;
  }
}
