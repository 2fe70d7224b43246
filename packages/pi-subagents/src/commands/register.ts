// `/agents`, `/<workflow>` and `@name text`. What they do is loaded on first use.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { Connection } from "../api/user.ts";
import { lazy } from "../base/lazy.ts";
import { commandIn, namesWorkflow } from "./attachments.ts";
import { reportIncomplete } from "./incomplete.ts";
import { holdStdout, releaseStdout } from "./stdout.ts";

const load = lazy(() => import("./dispatch.ts"));

/** By exact spelling, unlike a tool's target: `@a.ts` and `@README` are files, even beside agents `a_ts` and `readme`. */
function namesAnAgent(connection: Connection, name: string): boolean {
  try {
    return connection.user().isAddress(name);
  } catch {
    return false;
  }
}

async function refresh(connection: Connection): Promise<void> {
  try {
    await connection.user().refresh();
  } catch {
    // The prompt may not be for us. If it is, the command says what is wrong.
  }
}

export function registerCommands(
  pi: ExtensionAPI,
  connection: Connection,
  openViewer: (ctx: ExtensionContext) => Promise<void>,
): void {
  reportIncomplete(pi, connection);
  holdStdout();
  // If the command never gets as far as releasing it, Pi would wait for ever for its output to drain.
  pi.on("agent_start", releaseStdout);
  pi.on("session_shutdown", releaseStdout);

  pi.registerCommand("agents", {
    description: "See and control the agents",
    getArgumentCompletions: async (typed) => (await load()).complete(typed, connection),
    async handler(line, ctx) {
      isFirstPrompt = false;
      await (await load()).dispatch(line, ctx, connection, openViewer);
    },
  });

  // Only the prompt that Pi makes from its command line can have piped text and files in front of a command.
  let isFirstPrompt = false;
  pi.on("session_start", ({ reason }) => void (isFirstPrompt = reason === "startup"));

  // A prompt template or a skill of that name keeps it.
  function isWorkflow(name: string): boolean {
    if (pi.getCommands().some((command) => command.name === name)) return false;
    try {
      return namesWorkflow(connection.user(), name);
    } catch {
      return false;
    }
  }

  pi.on("input", async (input, ctx) => {
    // The user may have saved the workflow since Pi started.
    if (input.source !== "extension" && /^\/[^\s/]+(\s|$)/.test(input.text)) await refresh(connection);
    const command = input.source === "extension" ? undefined : commandIn(input.text, isFirstPrompt, isWorkflow);
    isFirstPrompt = false;
    if (command) {
      const { dispatch } = await load();
      await dispatch(command.line, ctx, connection, openViewer, { text: command.attached, images: input.images });
      return { action: "handled" };
    }
    const [, name, text = ""] = /^\s*@(\S+)\s*(.*)$/s.exec(input.text) ?? [];
    if (!name || input.source === "extension" || !namesAnAgent(connection, name)) return { action: "continue" };
    await (await load()).address(connection, ctx, input, name, text);
    return { action: "handled" };
  });
}
