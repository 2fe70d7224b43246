// Patches on the way from a session to its model. Each of the two that a promise rests on has a tripwire, since a Pi
// that still has the member may no longer call it.
import type { Api, AssistantMessage, Message, Model } from "@earendil-works/pi-ai";
import type { AgentSession } from "@earendil-works/pi-coding-agent";
import { incompatible } from "./probes.ts";
import type { AgentMessage } from "./session.ts";

type Agent = AgentSession["agent"];

/** Returns a function to call before each request. `onBypass` gets any reply that came without that call. */
function tripwire(session: AgentSession, onBypass: (reply: AssistantMessage) => void): () => void {
  let hasPassed = false;
  session.subscribe((event) => {
    if (event.type !== "message_end" || event.message.role !== "assistant") return;
    // A run that fails before its request ends with an empty reply, whose stop reason an extension may have changed.
    const { stopReason, content } = event.message;
    const isEmpty = content.every((part) => part.type === "text" && !part.text);
    const isFromModel = stopReason !== "error" && stopReason !== "aborted" && !isEmpty;
    if (isFromModel && !hasPassed) onBypass(event.message);
    hasPassed = false;
  });
  return () => (hasPassed = true);
}

/** `hook` runs before each turn's request. It may add entries to the session, hold the request, or refuse it. */
export function beforeRequest(
  session: AgentSession,
  hook: (signal: AbortSignal | undefined) => void | Promise<void>,
  onIncompatible: (why: string) => void,
): void {
  const { agent } = session;
  const { prepareRequest } = agent;
  const pass = tripwire(session, () => onIncompatible(incompatible("a request went by without its mail").message));
  agent.prepareRequest = async (request, signal) => {
    pass();
    await hook(signal);
    return (await prepareRequest?.(request, signal)) ?? undefined;
  };
}

/** Every request goes through `around`, a compaction's too. `onBypass` gets a reply whose request did not. */
export function aroundStream(
  session: AgentSession,
  around: (stream: Agent["streamFunction"]) => Agent["streamFunction"],
  onBypass: (reply: AssistantMessage, why: string) => void,
): void {
  const { agent } = session;
  const stream = around(agent.streamFunction);
  const pass = tripwire(session, (reply) => onBypass(reply, incompatible("a request went by unmetered").message));
  agent.streamFunction = (...args) => {
    pass();
    return stream(...args);
  };
}

export function onResponse(
  { agent }: AgentSession,
  listener: (status: number, headers: Record<string, string>) => void,
): void {
  const { onResponse: next } = agent;
  agent.onResponse = (response, model) => {
    listener(response.status, response.headers);
    return next?.(response, model);
  };
}

/** `around` decides which messages a request has, with the help of `convert`. */
export function aroundMessages(
  { agent }: AgentSession,
  around: (all: AgentMessage[], convert: Agent["convertToLlm"]) => Promise<Message[]>,
): void {
  const { convertToLlm } = agent;
  agent.convertToLlm = (all) => around(all, convertToLlm);
}

/** Returns what tells the model of the request being made. With a virtual model, that is not the session's. */
export function watchRequestModel(session: AgentSession): () => Model<Api> | undefined {
  const { agent } = session;
  const { prepareRequest } = agent;
  let model: Model<Api> | undefined;
  agent.prepareRequest = async (request, signal) => {
    const prepared = (await prepareRequest?.(request, signal)) ?? undefined;
    model = prepared?.model;
    return prepared;
  };
  return () => model ?? session.model;
}

/** `change` gets each request's body, after every extension has had its say. */
export function changePayload({ agent }: AgentSession, change: (body: Record<string, unknown>) => object): void {
  const { onPayload } = agent;
  agent.onPayload = async (payload, model) =>
    change(((await onPayload?.(payload, model)) ?? payload) as Record<string, unknown>);
}
