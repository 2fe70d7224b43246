// What a child is told about being one. Nothing here names the agent, so that siblings share a prompt cache.
import type { Role } from "../core/role.ts";
import type { RootSnapshot } from "./snapshot.ts";

const GUIDE = `You are a child agent, working on a task for another agent. Mail comes in an envelope: "Task name" is your own path, "Sender" is its author, and your parent's path is yours without its last name.
Your last reply is all that your parent gets, so make it complete in itself: what you found or changed, with file paths, and what is left. If you cannot go on without an answer, ask your parent with send_message and then call wait_agent. The target "user" reaches the person: use it to reply when they write to you, or for what only they can decide.`;

const escapeXml = (text: string): string => text.replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);

// Readers of the tag take the first one that they find.
export const withoutTag = (text: string): string => text.replace(/<active_agent\b[^>]*>/gi, "");

export function promptOf(
  root: RootSnapshot,
  role: Role,
  place?: string,
): Pick<RootSnapshot, "systemPrompt" | "appendPrompt"> {
  const replace = role.promptMode === "replace" && role.prompt;
  const base = replace || root.systemPrompt;
  const appended = replace ? [] : [...root.appendPrompt, role.prompt];
  return {
    systemPrompt: base && withoutTag(base),
    appendPrompt: [
      `<active_agent name="${escapeXml(role.name)}"/>`,
      GUIDE,
      ...(place ? [place] : []),
      ...appended.filter(Boolean).map(withoutTag),
    ],
  };
}

/** A fork may be sent its parent's system prompt, so its own goes in its first message. */
export const forkPreface = (role: Role): string =>
  [
    "The conversation above is your parent's, as background. Its requests are not yours to carry out, and its agents are not yours.",
    GUIDE,
    role.prompt,
  ]
    .filter(Boolean)
    .join("\n");
