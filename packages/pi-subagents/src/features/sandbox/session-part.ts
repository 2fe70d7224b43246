// Pi's own `bash`, `write` and `edit`, with whatever they run or write done inside the child's sandbox.
import { randomUUID } from "node:crypto";
import { access, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import {
  type BashOperations,
  createEditToolDefinition,
  createWriteToolDefinition,
  type ToolDefinition,
} from "@earendil-works/pi-coding-agent";
import { assertNoneReplaced, bashWith, type SessionPart } from "../../child/parts.ts";
import type { OpenSandbox } from "./exec.ts";
import { loadExec } from "./workspace.ts";

const COPY = `mkdir -p -- "$FOLDER" && cat -- "$CONTENT" > "$TARGET"`;
const WRITE_SECONDS = 60;

const shellIn = (sandbox: OpenSandbox, shellPath?: string): BashOperations => ({
  exec: async (...call) => (await loadExec()).execInSandbox(sandbox, shellPath, ...call),
});

/** A look at the path would not do: a command that runs meanwhile can turn it into a symlink. */
async function writeInside(sandbox: OpenSandbox, path: string, content: string): Promise<void> {
  const staged = join(sandbox.temp, `.write-${randomUUID()}`);
  await writeFile(staged, content, { flag: "wx" });
  let output = "";
  const { exitCode } = await shellIn(sandbox)
    .exec(COPY, "/", {
      env: { PATH: process.env.PATH, FOLDER: dirname(path), CONTENT: staged, TARGET: path },
      onData: (data) => void (output += data.toString()),
      timeout: WRITE_SECONDS,
    })
    .finally(() => rm(staged, { force: true }));
  if (exitCode !== 0) throw new Error(`${path} was not written: ${output.trim()}`);
}

export const sessionPart: SessionPart = (launch) => {
  const { cwd, sandbox } = launch;
  if (!sandbox) return undefined;
  const write = (path: string, content: string): Promise<void> => writeInside(sandbox, path, content);
  const bash = bashWith(launch, (shellPath) => shellIn(sandbox, shellPath));
  const editors = [
    createWriteToolDefinition(cwd, { operations: { writeFile: write, mkdir: () => Promise.resolve() } }),
    createEditToolDefinition(cwd, { operations: { writeFile: write, readFile, access } }),
  ] as unknown as ToolDefinition[];
  const tools = [bash, ...editors].filter(({ name }) => launch.tools.includes(name));
  return { tools, shellFor: () => bash, afterStart: (session) => assertNoneReplaced(session, tools, "a sandbox") };
};
