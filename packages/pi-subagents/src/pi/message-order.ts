// Fits each request to its model's rules on message order, where Pi does not. The stored history is never changed, so
// it can go to another model later.
import { createHash } from "node:crypto";
import type { Api, AssistantMessage, Message, Model, UserMessage } from "@earendil-works/pi-ai";

const MISTRAL_FAMILY = /(mi[sx]|magis|minis|codes|devs|maths|leans|pix|vox)tral/i;
const MISTRAL_CALL_ID = /^[a-zA-Z0-9]{9}$/;

/** A gateway passes Mistral's rules on, whichever API it speaks. */
const isMistral = ({ api, id, name }: Model<Api>): boolean =>
  api === "mistral-conversations" || MISTRAL_FAMILY.test(`${id} ${name}`);

const needsStrictTurns = (model: Model<Api>): boolean =>
  isMistral(model) || (model.api === "bedrock-converse-stream" && !/claude/i.test(`${model.id} ${model.name}`));

const isFrom = (reply: AssistantMessage, model: Model<Api>): boolean =>
  reply.provider === model.provider && reply.api === model.api && reply.model === model.id;

/** Pi leaves out a reply that failed, was aborted or is empty. One that only thinks counts as empty here. */
const isSent = ({ stopReason, content }: AssistantMessage): boolean =>
  stopReason !== "error" &&
  stopReason !== "aborted" &&
  content.some((part) => (part.type === "text" ? part.text.trim() : part.type !== "thinking"));

const withoutEmptyReplies = (messages: Message[]): Message[] =>
  messages.filter((message) => message.role !== "assistant" || isSent(message));

const partsOf = ({ content }: UserMessage): Exclude<UserMessage["content"], string> =>
  typeof content === "string" ? [{ type: "text", text: content }] : content;

/** Makes user and model take turns: user messages in a row become one, and one after tool results gets a reply first. */
function takeTurns(messages: Message[]): Message[] {
  const fitted: Message[] = [];
  let lastReply: AssistantMessage | undefined;
  for (const message of withoutEmptyReplies(messages)) {
    if (message.role === "assistant") lastReply = message;
    else if (message.role === "user") {
      // Pi moves system messages to the front.
      const at = fitted.findLastIndex(({ role }) => role !== "system");
      const previous = fitted[at];
      if (previous?.role === "user") {
        fitted[at] = {
          ...previous,
          content: [...partsOf(previous), { type: "text", text: "\n\n" }, ...partsOf(message)],
        };
        continue;
      }
      // The results need not be here: Pi makes up those that an interrupt or a crash left out.
      if (lastReply?.content.some(({ type }) => type === "toolCall")) {
        lastReply = { ...lastReply, content: [{ type: "text", text: "Noted." }], stopReason: "stop" };
        fitted.push(lastReply);
      }
    }
    fitted.push(message);
  }
  return fitted;
}

/**
 * Renames another model's tool calls if this one would refuse their ids: some servers count from zero in every reply,
 * and Mistral takes nine letters or digits. A call gets the same id in every request, which keeps the prompt cache.
 */
function renameCalls(messages: Message[], model: Model<Api>): Message[] {
  const isValid = (id: string): boolean => !isMistral(model) || MISTRAL_CALL_ID.test(id);
  const used = new Set<string>();
  const renamed = new Map<string, string>();
  function rename(id: string, isOwn: boolean): string {
    const keeps = isOwn || (isValid(id) && !used.has(id));
    const next = keeps ? id : createHash("sha256").update(`${used.size} ${id}`).digest("hex").slice(0, 9);
    used.add(next);
    renamed.set(id, next);
    return next;
  }
  return messages.map((message) => {
    if (message.role === "toolResult") {
      return { ...message, toolCallId: renamed.get(message.toolCallId) ?? message.toolCallId };
    }
    if (message.role !== "assistant" || !isSent(message)) return message;
    const isOwn = isFrom(message, model);
    const content = message.content.map((part) =>
      part.type === "toolCall" ? { ...part, id: rename(part.id, isOwn) } : part,
    );
    return { ...message, content };
  });
}

function fit(messages: Message[], model: Model<Api>): Message[] {
  if (needsStrictTurns(model)) return takeTurns(messages);
  // The Responses APIs refuse reasoning that nothing follows.
  return model.api.endsWith("-responses") ? withoutEmptyReplies(messages) : messages;
}

/**
 * Fits the messages to the model. It must come after anything that adds messages to a request. Fitting twice changes
 * nothing more.
 */
export const inMessageOrder = (messages: Message[], model: Model<Api> | undefined): Message[] =>
  model ? renameCalls(fit(messages, model), model) : messages;
