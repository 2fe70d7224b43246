// What goes into a child's transcript before a task: a fork's past, and the state that root's extensions saved.
import { randomUUID } from "node:crypto";
import { getCurrentSystemMessage, type Message } from "@earendil-works/pi-ai";
import {
  convertToLlm,
  type SessionEntry,
  type SessionManager,
  VIRTUAL_MODEL_STATE_ENTRY,
} from "@earendil-works/pi-coding-agent";
import { TO_USER_TYPE } from "../api/names.ts";
import type { AgentMessage } from "../pi/compat/session.ts";
import { noUsage } from "../pi/spend.ts";

/** The transcript gives each entry its parent. */
const stamp = (): { id: string; parentId: null; timestamp: string } => ({
  id: randomUUID().slice(-12),
  parentId: null,
  timestamp: new Date().toISOString(),
});

/** The copy has no mail ids and no usage: both belong to the parent. */
function copy(message: Message): Message {
  if (message.role === "user") return { role: "user", content: message.content, timestamp: message.timestamp };
  if (message.role === "toolResult") return { ...message, usage: undefined };
  if (message.role !== "assistant") return message;
  return { ...message, usage: noUsage() };
}

/** The parent's context, or its last `turns` turns, without the reply whose tool calls are still running. */
export function forkEntries(context: AgentMessage[], turns: "all" | number): SessionEntry[] {
  const talk = context.filter(({ role }) => role !== "system");
  const last = talk.findLastIndex(({ role }) => role !== "toolResult");
  const reply = talk[last];
  const calls = reply?.role === "assistant" ? reply.content.filter(({ type }) => type === "toolCall").length : 0;
  const finished = calls > talk.length - 1 - last ? talk.slice(0, last) : talk;
  const starts = finished.flatMap(({ role }, index) => (role === "user" ? [index] : []));
  const kept = turns === "all" ? finished : finished.slice(starts.at(-turns) ?? 0);
  // Without a system message in front, some providers would get the child's own after the history.
  const system = getCurrentSystemMessage(convertToLlm(context));
  const messages = [...(system ? [system] : []), ...convertToLlm(kept)];
  return messages.map((message) => ({ type: "message", ...stamp(), message: copy(message) }));
}

/**
 * Returns a function that lists the custom entries on the current branch. Only the branch's new end is read each time.
 */
export function trackCustoms(manager: SessionManager): () => SessionEntry[] {
  let [leaf, customs]: [string | null, SessionEntry[]] = [null, []];
  return () => {
    const found: SessionEntry[] = [];
    let entry = manager.getLeafEntry();
    for (; entry && entry.id !== leaf; entry = entry.parentId ? manager.getEntry(entry.parentId) : undefined) {
      if (entry.type === "custom") found.push(entry);
    }
    [leaf, customs] = [manager.getLeafId(), [...(entry ? customs : []), ...found.toReversed()]];
    return customs;
  };
}

/** Entries of these types say who a session is, so a child has its own. The last is only for root's screen. */
const NOT_INHERITED = ["active_agent", "codex-agent-relationship", VIRTUAL_MODEL_STATE_ENTRY, TO_USER_TYPE];

/** The custom entries to add so that the last one of each type, which is what extensions restore from, is root's. */
export function inheritedEntries(rootBranch: SessionEntry[], own: SessionEntry[], role: string): SessionEntry[] {
  const customs = (entries: SessionEntry[]): (SessionEntry & { type: "custom" })[] =>
    entries.filter((entry) => entry.type === "custom");
  const latest = (entries: SessionEntry[]): Map<string, SessionEntry & { type: "custom" }> =>
    new Map(customs(entries).map((entry) => [entry.customType, entry]));

  const identity = { type: "custom", ...stamp(), customType: "active_agent", data: { name: role } } as const;
  const roots = customs(rootBranch).filter(({ customType }) => !NOT_INHERITED.includes(customType));
  const have = new Set(own.map(({ id }) => id));
  const unseen = roots.filter(({ id }) => !have.has(id));
  const current = latest([...own, ...unseen]);
  const outdated = [...latest([...roots, identity]).values()].filter(
    ({ customType, data }) => JSON.stringify(current.get(customType)?.data) !== JSON.stringify(data),
  );
  return [...unseen, ...outdated.map((entry) => ({ ...entry, ...stamp() }))];
}
