// Each API's wire format: how to read the history in a request, and how to stream a reply.
import { crc32 } from "node:zlib";

/** One message, in terms that all APIs share. Each tool result is a turn of its own. */
export interface Turn {
  role: "user" | "assistant" | "tool" | "system";
  text?: string;
  /** An assistant's calls, or the one that a result answers. */
  ids?: string[];
  /** Of its thinking. */
  signatures?: string[];
}

interface Answer {
  text: string;
  calls: { id: string; name: string; args: unknown }[];
  /** The reply thinks first if it has one. */
  signature?: string;
}

export interface Wire {
  contentType?: string;
  /** The field of a request that holds its history. */
  field: string;
  read(history: unknown[]): Turn[];
  /** The last piece ends the reply. */
  write(answer: Answer): (string | Buffer)[];
}

const THOUGHT = "Let me think.";
const sse = (data) => `${data.type ? `event: ${data.type}\n` : ""}data: ${JSON.stringify(data)}\n\n`;
const textOf = (content) =>
  typeof content === "string" ? content : (content ?? []).map((part) => part.text ?? "").join("");
const each = (parts, pick) => parts.flatMap((part) => pick(part) ?? []);

/** For the APIs that put calls and results in the parts of a message. */
function turnsOfParts(role, parts, { call, result, signature }): Turn[] {
  const text = textOf(parts);
  if (role === "system") return [{ role, text }];
  if (role !== "user") return [{ role: "assistant", text, ids: each(parts, call), signatures: each(parts, signature) }];
  if (!parts.some(result)) return [{ role, text }];
  return parts.map((part) => (result(part) ? { role: "tool", ids: [result(part)] } : { role, text: part.text }));
}

/** For the APIs that send a reply as several items: the turn that the next item belongs to. */
function openReply(turns: Turn[]): Turn {
  if (turns.at(-1)?.role !== "assistant") turns.push({ role: "assistant", text: "", ids: [], signatures: [] });
  return turns.at(-1);
}

export const chat: Wire = {
  field: "messages",
  read: (messages) =>
    messages.map(({ role, content, tool_calls = [], tool_call_id }) => ({
      role: role === "developer" ? "system" : role,
      text: textOf(content),
      ids: tool_call_id ? [tool_call_id] : tool_calls.map(({ id }) => id),
    })),
  write({ text, calls, signature }) {
    const chunk = (delta, finish_reason = null) => sse({ id: "r", choices: [{ index: 0, delta, finish_reason }] });
    return [
      chunk({ role: "assistant", ...(signature && { reasoning_content: THOUGHT }) }),
      chunk({ content: text }),
      ...calls.map(({ id, name, args }, index) =>
        chunk({ tool_calls: [{ index, id, type: "function", function: { name, arguments: JSON.stringify(args) } }] }),
      ),
      `${chunk({}, calls.length ? "tool_calls" : "stop")}data: [DONE]\n\n`,
    ];
  },
};

export const responses: Wire = {
  field: "input",
  read(items) {
    const turns: Turn[] = [];
    for (const { type, role, content, call_id, encrypted_content } of items) {
      if (type === "function_call_output") turns.push({ role: "tool", ids: [call_id] });
      else if (role && role !== "assistant")
        turns.push({ role: role === "user" ? role : "system", text: textOf(content) });
      else {
        const reply = openReply(turns);
        if (type === "function_call") reply.ids.push(call_id);
        else if (type === "reasoning") reply.signatures.push(encrypted_content);
        else reply.text += textOf(content);
      }
    }
    return turns;
  },
  write({ text, calls, signature }) {
    const summary = [{ type: "summary_text", text: THOUGHT }];
    const content = [{ type: "output_text", text, annotations: [] }];
    const output = [
      ...(signature ? [{ type: "reasoning", id: "rs_1", summary, encrypted_content: signature }] : []),
      ...(text ? [{ type: "message", id: "msg_1", role: "assistant", status: "completed", content }] : []),
      ...calls.map(({ id, name, args }) => ({
        type: "function_call",
        id: `fc_${id}${"0".repeat(20)}`,
        call_id: id,
        name,
        arguments: JSON.stringify(args),
      })),
    ];
    return [
      sse({ type: "response.created", response: { id: "resp_1" } }),
      ...output.flatMap((item, output_index) =>
        ["added", "done"].map((stage) => sse({ type: `response.output_item.${stage}`, output_index, item })),
      ),
      sse({ type: "response.completed", response: { id: "resp_1", status: "completed", output } }),
    ];
  },
};

export const anthropic: Wire = {
  field: "messages",
  read: (messages) =>
    messages.flatMap(({ role, content }) =>
      turnsOfParts(role, typeof content === "string" ? [{ text: content }] : content, {
        call: (part) => (part.type === "tool_use" ? part.id : undefined),
        result: (part) => part.tool_use_id,
        signature: (part) => part.signature,
      }),
    ),
  write({ text, calls, signature }) {
    const thinking = [
      { type: "thinking", thinking: "" },
      { type: "thinking_delta", thinking: THOUGHT },
      { type: "signature_delta", signature },
    ];
    const blocks = [
      ...(signature ? [thinking] : []),
      ...(text
        ? [
            [
              { type: "text", text: "" },
              { type: "text_delta", text },
            ],
          ]
        : []),
      ...calls.map(({ id, name, args }) => [
        { type: "tool_use", id, name, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(args) },
      ]),
    ];
    const usage = { input_tokens: 1, output_tokens: 1 };
    return [
      sse({ type: "message_start", message: { id: "msg_1", role: "assistant", content: [], usage } }),
      ...blocks.flatMap(([content_block, ...deltas], index) => [
        sse({ type: "content_block_start", index, content_block }),
        ...deltas.map((delta) => sse({ type: "content_block_delta", index, delta })),
        sse({ type: "content_block_stop", index }),
      ]),
      sse({ type: "message_delta", delta: { stop_reason: calls.length ? "tool_use" : "end_turn" }, usage }) +
        sse({ type: "message_stop" }),
    ];
  },
};

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

/** One message of AWS's binary event stream. */
function frame(type: string, data: object): Buffer {
  const header = (name, value) => [name.length, ...Buffer.from(name), 7, 0, value.length, ...Buffer.from(value)];
  const headers = Buffer.from([...header(":message-type", "event"), ...header(":event-type", type)]);
  const payload = Buffer.from(JSON.stringify(data));
  const withChecksum = (bytes) => Buffer.concat([bytes, uint32(crc32(bytes))]);
  const lengths = Buffer.concat([uint32(16 + headers.length + payload.length), uint32(headers.length)]);
  return withChecksum(Buffer.concat([withChecksum(lengths), headers, payload]));
}

export const bedrock: Wire = {
  contentType: "application/vnd.amazon.eventstream",
  field: "messages",
  read: (messages) =>
    messages.flatMap(({ role, content }) =>
      turnsOfParts(
        role,
        content.filter((part) => !part.cachePoint),
        {
          call: (part) => part.toolUse?.toolUseId,
          result: (part) => part.toolResult?.toolUseId,
          signature: (part) => part.reasoningContent?.reasoningText.signature,
        },
      ),
    ),
  write({ text, calls, signature }) {
    const thinking = [
      { delta: { reasoningContent: { text: THOUGHT } } },
      { delta: { reasoningContent: { signature } } },
    ];
    const blocks = [
      ...(signature ? [thinking] : []),
      ...(text ? [[{ delta: { text } }]] : []),
      ...calls.map(({ id, name, args }) => [
        { start: { toolUse: { toolUseId: id, name } } },
        { delta: { toolUse: { input: JSON.stringify(args) } } },
      ]),
    ];
    return [
      frame("messageStart", { role: "assistant" }),
      ...blocks.flatMap((events, contentBlockIndex) => [
        ...events.map((event) =>
          frame(event.start ? "contentBlockStart" : "contentBlockDelta", { contentBlockIndex, ...event }),
        ),
        frame("contentBlockStop", { contentBlockIndex }),
      ]),
      frame("messageStop", { stopReason: calls.length ? "tool_use" : "end_turn" }),
    ];
  },
};

export const google: Wire = {
  field: "contents",
  read: (contents) =>
    contents.flatMap(({ role, parts }) =>
      turnsOfParts(role, parts, {
        call: (part) => part.functionCall?.id,
        result: (part) => part.functionResponse?.id,
        signature: (part) => part.thoughtSignature,
      }),
    ),
  write({ text, calls, signature }) {
    const chunk = (parts, finishReason?) => sse({ candidates: [{ content: { role: "model", parts }, finishReason }] });
    const parts = calls.map((functionCall, index) => ({
      functionCall,
      ...(!index && { thoughtSignature: signature }),
    }));
    return [
      chunk([...(signature ? [{ thought: true, text: THOUGHT }] : []), { text }, ...parts]),
      chunk([{ text: "" }], "STOP"),
    ];
  },
};

export const interactions: Wire = {
  field: "input",
  read(steps) {
    const turns: Turn[] = [];
    for (const { type, content, id, call_id, signature } of steps) {
      if (type === "function_result") turns.push({ role: "tool", ids: [call_id] });
      else if (type === "user_input") turns.push({ role: "user", text: textOf(content) });
      else {
        const reply = openReply(turns);
        if (type === "function_call") reply.ids.push(id);
        else if (type === "thought") reply.signatures.push(signature);
        else reply.text += textOf(content);
      }
    }
    return turns;
  },
  write({ text, calls, signature }) {
    const steps = [
      ...(signature ? [[{ type: "thought" }, { type: "thought_signature", signature }]] : []),
      ...(text ? [[{ type: "model_output" }, { type: "text", text }]] : []),
      ...calls.map(({ id, name, args }) => [
        { type: "function_call", id, name },
        { type: "arguments_delta", arguments: JSON.stringify(args) },
      ]),
    ];
    const status = calls.length ? "requires_action" : "completed";
    return [
      ...steps.flatMap(([step, delta], index) => [
        sse({ event_type: "step.start", index, step }),
        sse({ event_type: "step.delta", index, delta }),
        sse({ event_type: "step.stop", index }),
      ]),
      sse({ event_type: "interaction.completed", interaction: { id: "i", status } }),
    ];
  },
};
