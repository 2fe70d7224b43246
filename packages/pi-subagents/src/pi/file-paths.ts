// Asks Pi's own file tools which file a path means. Their rule changes between releases: one drops a leading `@`,
// another tries other spaces and accents.
import { access } from "node:fs/promises";
import { createReadTool, createWriteTool } from "@earendil-works/pi-coding-agent";

export const FILE_TOOLS = ["read", "write", "edit", "grep", "find", "ls"];

const nothing = (): Promise<void> => Promise.resolve();

/** Runs the tool with operations that only note where it goes. Gives nothing for a path that Pi refuses. */
export async function fileMeant(tool: string, cwd: string, path: string): Promise<string | undefined> {
  let meant: string | undefined;
  const writeFile = async (file: string): Promise<void> => void (meant = file);
  /** Of the spellings that Pi tries, the one that exists, or else the first. */
  async function tryFile(file: string): Promise<void> {
    meant ??= file;
    await access(file);
    meant = file;
  }
  const probe =
    tool === "write"
      ? createWriteTool(cwd, { operations: { mkdir: nothing, writeFile } })
      : createReadTool(cwd, { operations: { access: tryFile, readFile: async () => Buffer.of() } });
  await probe.execute("probe", { path, content: "" }).catch(nothing);
  return meant;
}
