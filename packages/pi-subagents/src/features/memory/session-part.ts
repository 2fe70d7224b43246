// The tool with which an agent adds to its role's notes.
import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { defineTool, type ToolDefinition } from "@earendil-works/pi-coding-agent";
import { Type } from "typebox";
import { isPlaceholder } from "../../base/words.ts";
import type { SessionPart } from "../../child/parts.ts";
import type { Memory } from "../../core/role.ts";
import { REMEMBER } from "../../core/tool-names.ts";
import { changeNotes, headOfNotes } from "./notes.ts";

declare module "../../kernel/ports.ts" {
  interface LaunchPlan {
    /** What its `remember` tool writes to. */
    memory?: Memory;
  }
}

const MAX_CHARS = 2000;

function withNote(notes: string, text: string): string {
  const note = /^[-#]/.test(text) ? text : `- ${text}`;
  if (`\n${notes}\n`.includes(`\n${note}\n`)) return notes;
  return `${notes}${notes && !notes.endsWith("\n") ? "\n" : ""}${note}\n`;
}

function withReplacement(notes: string, text: string, old: string): string {
  const [before = "", ...after] = notes.split(old);
  if (after.length !== 1) {
    const why = after.length ? `is in the notes ${after.length} times` : "is not in the notes";
    throw new Error(`Nothing was saved: the text in "replaces" ${why}. They now read:\n${headOfNotes(notes)}`);
  }
  const [rest = ""] = after;
  const isWholeLine = /(^|\n)(- )?$/.test(before) && /^(\r?\n|$)/.test(rest);
  if (!text && isWholeLine) return before.replace(/- $/, "") + rest.replace(/^\r?\n/, "");
  const bullet = old.startsWith("- ") && isWholeLine ? "- " : "";
  return before + bullet + (bullet || before.endsWith("- ") ? text.replace(/^- /, "") : text) + rest;
}

/** Notes of the `local` scope are this machine's, so git must not pick them up. */
function keepOutOfGit({ scope, file }: Memory): void {
  try {
    if (scope === "local") writeFileSync(join(dirname(file), ".gitignore"), "*\n", { flag: "wx" });
  } catch {
    // There is one already.
  }
}

const rememberTool = (memory: Memory): ToolDefinition =>
  defineTool({
    name: REMEMBER,
    label: REMEMBER,
    // A call may replace a note of the call before it.
    executionMode: "sequential",
    description:
      "Save a short note for later agents in your role: a lasting fact or lesson, not this task's progress, and never a secret.",
    parameters: Type.Object({
      text: Type.String({ description: "One note. Empty, with replaces, deletes one" }),
      replaces: Type.Optional(
        Type.Union([Type.String(), Type.Null()], { description: "The exact text of an outdated note, or null" }),
      ),
    }),
    async execute(_id, { text: given, replaces }) {
      const [text, old] = [given.trim(), isPlaceholder(replaces ?? "") ? "" : (replaces ?? "").trim()];
      if (!text && !old) throw new Error("Nothing was saved: text is empty.");
      // With a NUL in them, the notes would no longer be read as text.
      if (text.includes("\0")) throw new Error("Nothing was saved: text has a NUL character.");
      if (text.length > MAX_CHARS) throw new Error(`Nothing was saved: a note has at most ${MAX_CHARS} characters.`);
      const notes = await changeNotes(memory, (now) => (old ? withReplacement(now, text, old) : withNote(now, text)));
      keepOutOfGit(memory);
      const isCut = headOfNotes(notes) !== notes.trim();
      const advice = ` The notes are now too long for a prompt, which gets only their start. Shorten or delete older ones with "replaces".`;
      return {
        content: [{ type: "text", text: `Saved in ${memory.file}.${isCut ? advice : ""}` }],
        details: undefined,
      };
    },
  });

export const sessionPart: SessionPart = ({ memory }) => memory && { tools: [rememberTool(memory)] };
