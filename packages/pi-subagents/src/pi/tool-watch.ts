// What root's and the children's tool calls mean for the tree: which file a path names, which files are written, and
// which scripts will wait on agents.
import { access } from "node:fs/promises";
import { relative, resolve, sep } from "node:path";
import { type AgentSession, createReadTool, createWriteTool } from "@earendil-works/pi-coding-agent";
import { isInside } from "../base/paths.ts";
import { targetsOfCall } from "../policy/calls.ts";
import { incompatible } from "./compat/probes.ts";

const WORKERS = "PI_CODEMODE_MAX_WORKERS";
const DEFAULT_WORKERS = 2;

export const FILE_TOOLS = ["read", "write", "edit", "grep", "find", "ls"];

/** A script that waits on agents brings its own worker, or it would starve the scripts of those very agents. */
function addWorkers(count: number): void {
  process.env[WORKERS] = String((Number(process.env[WORKERS]) || DEFAULT_WORKERS) + count);
}

/** What the conversion package records of a call: a patch's files, and the calls that a script made inside `exec`. */
interface PatchResult {
  details?: { result?: { changedFiles?: string[] }; traces?: { name: string; result?: PatchResult }[] };
}

/** The files that the package says it has patched: also half way through a patch that failed, or inside a script. */
function filesPatched(tool: string, { details }: PatchResult = {}): string[] {
  if (tool === "apply_patch") return details?.result?.changedFiles ?? [];
  const traces = (tool === "exec" || tool === "wait") && Array.isArray(details?.traces) ? details.traces : [];
  return traces.flatMap(({ name, result }) => filesPatched(name, result));
}

interface RunningCall {
  args: Record<string, unknown>;
  since: number;
  /** The files that it will have written if it succeeds. */
  writes: string[];
  /** The files that have been reported as written. */
  files: Set<string>;
}

interface FinishedCall {
  tool: string;
  args: Record<string, unknown>;
  result: unknown;
  ms: number;
}

/**
 * Asks Pi's own file tool which file a path means, by running it with operations that only record where it goes. Pi's
 * rule changes between releases: one drops a leading `@`, another tries other spaces and accents. Throws what Pi does
 * for a path that it refuses.
 */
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

/**
 * Returns a function that waits for the file edits that are under way, since Pi runs the calls of one reply side by
 * side.
 */
export function trackEdits(session: AgentSession): () => Promise<unknown> {
  const edits = new Map<string, PromiseWithResolvers<void>>();
  session.subscribe((event) => {
    if (event.type === "tool_execution_start" && ["edit", "write", "apply_patch"].includes(event.toolName)) {
      edits.set(event.toolCallId, Promise.withResolvers());
    } else if (event.type === "tool_execution_end") {
      edits.get(event.toolCallId)?.resolve();
      edits.delete(event.toolCallId);
    } else if (event.type === "agent_end") {
      for (const edit of edits.values()) edit.resolve();
      edits.clear();
    }
  });
  return () => Promise.all([...edits.values()].map(({ promise }) => promise));
}

/** `onDone` gets each finished call that the model itself made. */
export function watchTools(
  session: AgentSession,
  onWrite: (file: string) => void,
  onDone?: (call: FinishedCall) => void,
): () => void {
  const cwd = session.sessionManager.getCwd();
  const running = new Map<string, RunningCall>();
  /** By call: the script that it is, or is made by. */
  const scripts = new Map<string, string>();
  const waitingScripts = new Set<string>();
  function wrote(files: string[], reported: Set<string>): void {
    for (const file of files.map((each) => resolve(cwd, each))) {
      if (reported.has(file)) continue;
      reported.add(file);
      onWrite(isInside(file, cwd) ? relative(cwd, file).replaceAll(sep, "/") : file);
    }
  }
  const unsubscribe = session.subscribe((event) => {
    if (event.type === "tool_execution_start") {
      const args = (event.args ?? {}) as Record<string, unknown>;
      const call = {
        args,
        since: Date.now(),
        writes: targetsOfCall(event.toolName, args).writes,
        files: new Set<string>(),
      };
      running.set(event.toolCallId, call);
      // Pi has answered by the time that the tool, which begins with the same steps, has ended.
      if (call.writes.length && typeof args.path === "string")
        void fileMeant(event.toolName, cwd, args.path).then(
          (file) => (call.writes = [file]),
          () => undefined,
        );
      const within = event.toolName === "codemode" ? event.toolCallId : scripts.get(event.parentToolCallId ?? "");
      if (within) scripts.set(event.toolCallId, within);
      // A script's text tells before it needs a worker. One that goes through another tool is known by its call.
      const waits = /run_?agent/i.test(event.toolName === "codemode" ? JSON.stringify(args) : event.toolName);
      if (within && waits && !waitingScripts.has(within)) {
        waitingScripts.add(within);
        addWorkers(1);
      }
    } else if (event.type === "tool_execution_update") {
      // A result has only the last fifty calls of its script.
      const files = running.get(event.toolCallId)?.files ?? new Set();
      wrote(filesPatched(event.toolName, event.partialResult as PatchResult), files);
    } else if (event.type === "tool_execution_end") {
      const { args = {}, since = 0, writes = [], files = new Set<string>() } = running.get(event.toolCallId) ?? {};
      running.delete(event.toolCallId);
      scripts.delete(event.toolCallId);
      if (waitingScripts.delete(event.toolCallId)) addWorkers(-1);
      if (!event.isError) wrote(writes, files);
      wrote(filesPatched(event.toolName, event.result as PatchResult), files);
      if ("parentToolCallId" in event) return;
      onDone?.({ tool: event.toolName, args, result: event.result, ms: Date.now() - since });
    }
  });
  return () => {
    unsubscribe();
    if (waitingScripts.size) addWorkers(-waitingScripts.size);
    waitingScripts.clear();
  };
}
