// The conversion package's shell sessions and cells end with the task, but the history still says they are running.
import type { AgentSession, SessionEntry } from "@earendil-works/pi-coding-agent";
import { SHELLS_ENDED } from "../core/notices.ts";

const NOTICE_TYPE = "pi-subagents:shells-ended";

/** What the package records of a call. `traces` are the calls that a script made. */
interface Details {
  session_id?: unknown;
  status?: unknown;
  traces?: { result?: { details?: Details } }[];
}

const isRunning = (details: Details | undefined): boolean =>
  details?.session_id !== undefined ||
  details?.status === "yielded" ||
  (Array.isArray(details?.traces) && details.traces.some(({ result }) => isRunning(result?.details)));

function leftSomethingRunning(entry: SessionEntry): boolean {
  if (entry.type !== "message" || entry.message.role !== "toolResult") return false;
  const { toolName, details } = entry.message;
  return ["exec_command", "exec", "wait"].includes(toolName) && isRunning(details as Details | undefined);
}

/** Adds a notice to the coming task, unless the child has been told since it last left something running. */
export async function tellOfEndedShells(session: AgentSession): Promise<void> {
  const entries = session.sessionManager.getEntries();
  const told = entries.findLastIndex((entry) => entry.type === "custom_message" && entry.customType === NOTICE_TYPE);
  if (entries.findLastIndex(leftSomethingRunning) <= told) return;
  const notice = { customType: NOTICE_TYPE, content: SHELLS_ENDED, display: false };
  await session.sendCustomMessage(notice, { deliverAs: "nextTurn" });
}
