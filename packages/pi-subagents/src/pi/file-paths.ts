// Asks Pi's own file tools which file a path means. Their rule changes between releases: one drops a leading `@`,
// another tries other spaces and accents.
import { access } from "node:fs/promises";
import { createReadTool, createWriteTool } from "@earendil-works/pi-coding-agent";
import { incompatible } from "./compat/probes.ts";

export const FILE_TOOLS = ["read", "write", "edit", "grep", "find", "ls"];

/** Runs the tool with operations that only note where it goes. Throws what Pi does for a path that it refuses. */
export async function fileMeant(tool: string, cwd: string, path: string): Promise<string> {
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
      ? createWriteTool(cwd, { operations: { mkdir: () => Promise.resolve(), writeFile } })
      : createReadTool(cwd, { operations: { access: tryFile, readFile: async () => Buffer.of() } });
  await probe.execute("probe", { path, content: "" }).catch((error: unknown) => {
    if (!meant) throw error;
  });
  if (!meant) throw incompatible("its file tools do not say which file a path means");
  return meant;
}
