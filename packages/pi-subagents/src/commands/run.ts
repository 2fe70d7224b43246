// `/agents run`: the user starts an agent, or a script runs one and reads its result as JSON.
import type { Results } from "../api/agents.ts";
import { Refusal, type RefusalCode, TEXT_ONLY } from "../api/refusal.ts";
import type { Connection } from "../api/user.ts";
import { errorText, listed, plainText } from "../base/text.ts";
import { type Attachments, namesWorkflow } from "./attachments.ts";
import { start } from "./control.ts";
import { FLAGS_USAGE, readRunLine } from "./run-line.ts";
import { mentionsJson, print, releaseStdout, reserveStdout } from "./stdout.ts";
import type { Terminal } from "./terminal.ts";

/** What a script gets in place of a result when no agent was started. */
interface Refused {
  status: "refused";
  code: RefusalCode;
  answer: string;
}

/** JSON leaves these as they are, and a terminal or a log would obey them. */
const UNSAFE_IN_JSON = /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;
const asEscape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

async function printJson(result: Results["run"] | Refused): Promise<void> {
  if (result.status !== "completed") process.exitCode = 1;
  reserveStdout();
  releaseStdout();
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
    const roles = user.roleNames().map(({ name }) => name.toLowerCase());
    const line = readRunLine(text, roles);
    isJson = line.isJson;
    // Piped text is added only now, so that nothing in it is taken for a flag.
    const args = { ...line.args, message: [line.args.message, attached.text].filter(Boolean).join("\n\n") };
    if (attached.images?.length) throw new Refusal("invalid_argument", TEXT_ONLY);
    if (!args.agent_type || !(args.message || namesWorkflow(user, args.agent_type))) {
      const choices = `Roles: ${listed(roles, 12)}. Flags, before the task: ${FLAGS_USAGE}.`;
      throw new Refusal("invalid_argument", `Use /agents run <role> <task>. ${choices}`);
    }
    if (isJson && terminal.hasUI) throw new Refusal("invalid_argument", "--json is for pi -p and pi --mode json.");
    if (isJson) reserveStdout();
    releaseStdout();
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
