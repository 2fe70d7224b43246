// Recognises `/agents`, `/<workflow>` and `@name text` in what the user types. What they do is loaded on first use.
import { type ExtensionAPI, type ExtensionContext, parseArgs } from "@earendil-works/pi-coding-agent";
import type { Connection } from "../api/user.ts";
import { lazy } from "../base/lazy.ts";
import { pauseStdout, reportIncomplete, resumeStdout } from "./no-ui.ts";

const load = lazy(() => import("./dispatch.ts"));

/** The name must be exact: `@a.ts` and `@README` are files, even beside agents `a_ts` and `readme`. */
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

/** The line for `/agents` that a prompt stands for. `/<workflow> …` is short for `/agents run <workflow> …`. */
function lineOf(prompt: string, isWorkflow: (name: string) => boolean): string | undefined {
  const [, name, rest = ""] = /^\/(\S+)\s?(.*)$/s.exec(prompt) ?? [];
  if (name === "agents") return rest;
  return name && isWorkflow(name) ? `run ${name} ${rest}` : undefined;
}

/**
 * Finds one of our commands in a prompt. Pi puts piped text and `@file`s in front of the command, which would then go
 * to root's model as an ordinary prompt. That text is returned as `attached`.
 */
function commandIn(
  prompt: string,
  isFirstPrompt: boolean,
  isWorkflow: (name: string) => boolean,
): { line: string; attached: string } | undefined {
  const [first = ""] = isFirstPrompt ? parseArgs(process.argv.slice(2)).messages : [];
  const command = lineOf(first, isWorkflow) !== undefined && prompt.endsWith(first) ? first : prompt;
  const line = lineOf(command, isWorkflow);
  return line === undefined ? undefined : { line, attached: prompt.slice(0, -command.length).trim() };
}

export function registerCommands(
  pi: ExtensionAPI,
  connection: Connection,
  openViewer: (ctx: ExtensionContext) => Promise<void>,
): void {
  reportIncomplete(pi, connection);
  pauseStdout();
  // If the command never gets as far as resuming stdout, Pi would wait for ever for its output to drain.
  pi.on("agent_start", resumeStdout);
  pi.on("session_shutdown", resumeStdout);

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

  // A prompt template or a skill comes before a workflow of the same name.
  function isWorkflow(name: string): boolean {
    if (pi.getCommands().some((command) => command.name === name)) return false;
    try {
      const roles = connection.user().roleNames();
      return roles.some((role) => role.isWorkflow && role.name.toLowerCase() === name.toLowerCase());
    } catch {
      return false;
    }
  }

  pi.on("input", async (input, ctx) => {
    if (input.source === "extension") {
      isFirstPrompt = false;
      return { action: "continue" };
    }
    // The user may have saved the workflow since Pi started.
    if (/^\/[^\s/]+(\s|$)/.test(input.text)) await refresh(connection);
    const command = commandIn(input.text, isFirstPrompt, isWorkflow);
    isFirstPrompt = false;
    if (command) {
      const { dispatch } = await load();
      await dispatch(command.line, ctx, connection, openViewer, { text: command.attached, images: input.images });
      return { action: "handled" };
    }
    const [, name, text = ""] = /^\s*@(\S+)\s*(.*)$/s.exec(input.text) ?? [];
    if (!name || !namesAnAgent(connection, name)) return { action: "continue" };
    await (await load()).address(connection, ctx, input, name, text);
    return { action: "handled" };
  });
}
