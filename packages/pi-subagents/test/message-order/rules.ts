// What providers refuse, by their own validators and the errors that their users report. None was asked directly.
import type { Turn } from "./wires.ts";

/** Says why a history is refused. System messages are not in it. `signature` is what this model signs with. */
export type Rule = (turns: Turn[], signature: string) => string | false;

const callsIn = (turns: Turn[]) => turns.flatMap(({ role, ids = [] }) => (role === "assistant" ? ids : []));
const follows = (turns: Turn[], first: string, second: string) =>
  turns.some(({ role }, index) => role === second && turns[index - 1]?.role === first);

/** All APIs. Anthropic: "`tool_use` ids were found without `tool_result` blocks immediately after". */
export const callsAnswered: Rule = (turns) => {
  let open: string[] = [];
  for (const { role, ids = [] } of [...turns, { role: "user" }]) {
    if (role === "tool" && !open.includes(ids[0])) return "A tool result has no call in the message before it.";
    if (role !== "tool" && open.length) return "A tool call has no result right after it.";
    open = role === "tool" ? open.filter((id) => id !== ids[0]) : ids;
  }
  return false;
};

/** Gemini, Bedrock and Mistral ask for one end or both. It is held against all. */
export const userAtBothEnds: Rule = (turns) =>
  (turns[0]?.role !== "user" || turns.at(-1)?.role === "assistant") && "The model has the first or the last turn.";

export const noEmptyMessage: Rule = (turns) =>
  turns.some(({ text, ids, signatures }) => !text?.trim() && !ids?.length && !signatures?.length) &&
  "A message is empty.";

/** What Pi sends Google in place of another model's signature. */
const UNCHECKED = "skip_thought_signature_validator";

/** Anthropic: "Invalid `signature` in `thinking` block". */
export const ownSignatures: Rule = (turns, signature) =>
  turns.some(({ signatures = [] }) => signatures.some((other) => other !== signature && other !== UNCHECKED)) &&
  "Thinking has another model's signature.";

/** The validator in mistral-common. Bedrock: "Conversation blocks and tool result blocks cannot be provided...". */
export const noUserAfterTool: Rule = (turns) =>
  follows(turns, "tool", "user") && "Unexpected role 'user' after role 'tool'.";

/** Bedrock: "A conversation must alternate between user and assistant roles". Mistral's chat templates ask for it too. */
export const rolesAlternate: Rule = (turns) =>
  (follows(turns, "user", "user") || follows(turns, "assistant", "assistant")) && "Roles must alternate.";

/** Gemini: "function call turn comes immediately after a user turn or after a function response turn". */
export const noCallAfterReply: Rule = (turns) =>
  turns.some(({ role, ids }, index) => role === "assistant" && ids?.length && turns[index - 1]?.role === "assistant") &&
  "A function call must follow a user turn or a function response.";

/** Gemini 3, as Pi's `google-interactions` adapter describes it. */
export const presentCallsSigned: Rule = (turns) =>
  turns
    .slice(turns.findLastIndex(({ role }) => role === "user"))
    .some(({ role, ids, signatures }) => role === "assistant" && ids?.length && !signatures?.length) &&
  "A function call of this turn has no thought signature.";

/** Anthropic: "`tool_use` ids must be unique". */
export const uniqueIds: Rule = (turns) =>
  new Set(callsIn(turns)).size < callsIn(turns).length && "Tool call ids must be unique.";

/** Mistral: "must be a-z, A-Z, 0-9, with a length of 9". OpenAI: "maximum length 64". The rest: Pi's adapters. */
export const idsLike =
  (pattern: RegExp): Rule =>
  (turns) =>
    callsIn(turns).some((id) => !pattern.test(id)) && `A tool call id does not match ${pattern}.`;

/** OpenAI's Responses API, as Pi's `transformMessages` describes it. */
export const noLoneReasoning: Rule = (turns) =>
  turns.some(({ text, ids, signatures }) => signatures?.length && !text && !ids?.length) &&
  "A reasoning item was provided without its required following item.";
