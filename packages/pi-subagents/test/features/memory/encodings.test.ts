// Notes that are not UTF-8 are never garbled.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { changeNotes } from "../../../src/features/memory/notes.ts";
import { ADVICE, ENCODINGS } from "../../config/encodings.ts";
import { load, md, USER } from "../../config/scratch.ts";

describe.each(Object.entries(ENCODINGS))("in %s", (_name, encode) => {
  test("notes are neither shown nor overwritten", async () => {
    const notes = encode("- 审查\n");
    const { find } = await load({
      [`${USER}/agents/a.md`]: md("memory: user"),
      [`${USER}/agent-memory/a/MEMORY.md`]: notes,
    });
    const { memory } = find("a");
    expect([memory.notes, memory.problem]).toEqual([undefined, memory.file + ADVICE]);
    await expect(changeNotes(memory, (text) => `${text}- new\n`)).rejects.toThrow(ADVICE);
    expect(readFileSync(memory.file)).toEqual(notes);
  });
});
