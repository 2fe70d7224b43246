// What root's and the children's tool calls mean for the tree: files written, and scripts that will wait on agents.
import { isAbsolute, relative, resolve, sep } from "node:path";
import type { AgentSession } from "@earendil-works/pi-coding-agent";

const WORKERS = "PI_CODEMODE_MAX_WORKERS";
const DEFAULT_WORKERS = 2;

/** A script that waits on agents brings its own worker, or it would starve the scripts of those very agents. */
function addWorkers(count: number): void {
  process.env[WORKERS] = String((Number(process.env[WORKERS]) || DEFAULT_WORKERS) + count);
}

function filesWritten(tool: string, args: Record<string, unknown>): string[] {
  if (tool === "edit" || tool === "write") return typeof args.path === "string" ? [args.path.replace(/^@/, "")] : [];
  if (tool !== "apply_patch" || typeof args.input !== "string") return [];
  const headers = args.input.matchAll(/^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm);
  return Array.from(headers, (match) => match[1] ?? "");
}

/** `onDone` gets each finished call that the model itself made, with its arguments. */
export function watchTools(
  session: AgentSession,
  onWrite: (file: string) => void,
  onDone?: (tool: string, args: unknown, result: unknown) => void,
): () => void {
  const cwd = session.sessionManager.getCwd();
  const running = new Map<string, Record<string, unknown>>();
  /** By call: the script that it is, or is made by. */
  const scripts = new Map<string, string>();
  const waitingScripts = new Set<string>();
  const unsubscribe = session.subscribe((event) => {
    if (event.type === "tool_execution_start") {
      const args = (event.args ?? {}) as Record<string, unknown>;
      running.set(event.toolCallId, args);
      const within = event.toolName === "codemode" ? event.toolCallId : scripts.get(event.parentToolCallId ?? "");
      if (within) scripts.set(event.toolCallId, within);
      // A script's text tells before it needs a worker. One that goes through another tool is known by its call.
      const waits = /run_?agent/i.test(event.toolName === "codemode" ? JSON.stringify(args) : event.toolName);
      if (within && waits && !waitingScripts.has(within)) {
        waitingScripts.add(within);
        addWorkers(1);
      }
    } else if (event.type === "tool_execution_end") {
      const args = running.get(event.toolCallId) ?? {};
      running.delete(event.toolCallId);
      scripts.delete(event.toolCallId);
      if (waitingScripts.delete(event.toolCallId)) addWorkers(-1);
      for (const file of event.isError ? [] : filesWritten(event.toolName, args)) {
        const inside = relative(cwd, resolve(cwd, file));
        onWrite(inside.startsWith(`..${sep}`) || isAbsolute(inside) ? resolve(cwd, file) : inside.replaceAll(sep, "/"));
      }
      if (!("parentToolCallId" in event)) onDone?.(event.toolName, args, event.result);
    }
  });
  return () => {
    unsubscribe();
    if (waitingScripts.size) addWorkers(-waitingScripts.size);
    waitingScripts.clear();
  };
}
