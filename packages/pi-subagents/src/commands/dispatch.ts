// Carries out what the user typed.
import type { ExtensionContext, InputEvent } from "@earendil-works/pi-coding-agent";
import { TEXT_ONLY } from "../api/refusal.ts";
import type { Connection, UserControls } from "../api/user.ts";
import { errorText, oneLine } from "../base/text.ts";
import type { Attachments } from "./attachments.ts";
import { clean } from "./clean.ts";
import { SUBCOMMANDS } from "./completion.ts";
import { budget, resume, stop, tell, undo } from "./control.ts";
import { exportPage } from "./export.ts";
import { history, overview, stats } from "./reports.ts";
import { run } from "./run.ts";
import { doctor, newRole, roles } from "./setup.ts";
import { answer, type Terminal } from "./terminal.ts";

export { complete } from "./completion.ts";

type Handler = (user: UserControls, args: string, terminal: Terminal) => string | Promise<string>;

const HANDLERS: Record<Exclude<keyof typeof SUBCOMMANDS, "detach" | "doctor" | "resume" | "run">, Handler> = {
  stop,
  undo,
  budget,
  stats,
  roles,
  new: newRole,
  history,
  export: exportPage,
  clean,
};

export function dispatch(
  line: string,
  ctx: ExtensionContext,
  connection: Connection,
  openViewer: (ctx: ExtensionContext) => Promise<void>,
  attached: Attachments = {},
): Promise<void> {
  const [, word = "", args = ""] = /^(\S*)\s*(.*)$/s.exec(line.trim()) ?? [];
  return answer(ctx, connection, async (terminal) => {
    if (word && !Object.hasOwn(SUBCOMMANDS, word)) {
      const usage = Object.entries(SUBCOMMANDS).map(([name, [takes]]) => `${name} ${takes}`.trim());
      throw new Error(`There is no /agents ${oneLine(word, 40)}. Use /agents alone, or with: ${usage.join(", ")}.`);
    }
    const name = word as keyof typeof SUBCOMMANDS | "";
    if (name && args && !SUBCOMMANDS[name][0]) throw new Error(`/agents ${name} takes no arguments.`);
    if (name !== "doctor" && name !== "run") await connection.detaching().awaitArrival();
    if (name === "run") return run(connection, args, attached, terminal);
    if (attached.images?.length) throw new Error(TEXT_ONLY);
    if (attached.text) throw new Error("Only /agents run <role> <task> takes piped text or a file. Nothing was done.");
    if (name === "doctor") return doctor(await connection.checkup());
    const user = connection.user();
    await user.refresh();
    const detaching = connection.detaching();
    if (name === "detach") return detaching.detach();
    if (name === "resume") return resume(user, args, terminal, () => detaching.takeBack());
    const stoppedElsewhere = name === "stop" && (await detaching.stop(args));
    if (stoppedElsewhere) return stoppedElsewhere;
    if (name) return HANDLERS[name](user, args, terminal);
    if (terminal.mode !== "tui") return overview(user);
    await openViewer(ctx);
    return "";
  });
}

/** A refused message goes back to the editor and not on to root, for which it was not meant. */
export function address(
  connection: Connection,
  ctx: ExtensionContext,
  input: InputEvent,
  name: string,
  text: string,
): Promise<void> {
  return answer(ctx, connection, async (terminal) => {
    try {
      if (input.images?.length) throw new Error(TEXT_ONLY);
      await connection.detaching().awaitArrival();
      await connection.user().refresh();
      return await tell(connection.user(), name, text, terminal);
    } catch (error) {
      terminal.ui.setEditorText([input.text, terminal.ui.getEditorText()].filter(Boolean).join("\n"));
      throw new Error(`Not sent: ${oneLine(input.text, 80)}\n${errorText(error)}`, { cause: error });
    }
  });
}
