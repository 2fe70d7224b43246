// In the session of a child on a machine: its `bash`, and a hint wherever two disks would puzzle a model.
import { contentText } from "@earendil-works/pi-ai";
import { createBashToolDefinition, type ToolDefinition, type ToolResultEvent } from "@earendil-works/pi-coding-agent";
import { untilAborted } from "../../base/waiting.ts";
import { assertNoneReplaced, bashWith, type SessionPart } from "../../child/parts.ts";
import type { Exec } from "../../kernel/channel.ts";
import { trackEdits } from "../../pi/tool-watch.ts";
import { FULL_OUTPUT_IS_HERE, mayBeOnlyThere } from "./texts.ts";

const FINDING_FILES = ["read", "edit", "ls", "grep", "find"];

function hintFor(machine: string, { toolName, content, isError }: ToolResultEvent): string | undefined {
  const text = contentText(content);
  if (toolName === "bash") return /^\[Showing .*Full output: .*]$/m.test(text) ? FULL_OUTPUT_IS_HERE : undefined;
  const isMissing = isError && FINDING_FILES.includes(toolName) && /ENOENT|(Path|File) not found/.test(text);
  return isMissing ? mayBeOnlyThere(machine) : undefined;
}

export const sessionPart: SessionPart = (launch, { channel }) => {
  const { cwd, machine } = launch;
  if (!machine) return undefined;
  let editsDone: () => unknown = () => undefined;
  // The files are sent once, before the command, so the edits of the same reply must be in them by then.
  const exec: Exec = async (command, folder, options) => {
    const { promise: aborted, resolve } = Promise.withResolvers<void>();
    await untilAborted(Promise.race([editsDone(), aborted]), options.signal, resolve);
    return channel.exec(command, folder, options);
  };
  // Pi's `shellCommandPrefix` and the session's variables are about this computer, so they stay here.
  const options = { operations: { exec }, exposeSessionEnvironment: false };
  const bash = createBashToolDefinition(cwd, options) as unknown as ToolDefinition;
  const tools = launch.tools.includes("bash") ? [bash] : [];
  return {
    tools,
    // A hook stays here, since its script and its input are on this computer.
    shellFor: (origin) => (origin === "check" ? bash : bashWith(launch)),
    beforeStart: (session) => void (editsDone = trackEdits(session)),
    afterStart: (session) => assertNoneReplaced(session, tools, "another machine"),
    afterCall(_call, result) {
      const hint = hintFor(machine, result);
      return hint && `[${hint}]`;
    },
  };
};
