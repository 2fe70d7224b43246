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

export interface RequestShaper {
  /** Runs before each turn's request. It may add entries to the session, delay the request, or refuse it. */
  before(signal: AbortSignal | undefined): Promise<void>;
  /** Decides which messages a request has. With a virtual model, `model` is not the session's. */
  messages(all: AgentMessage[], convert: Agent["convertToLlm"], model: Model<Api> | undefined): Promise<Message[]>;
  onIncompatible(why: string): void;
}

/** Has `shaper` prepare each of the session's requests. Call it once for each session. */
export function shapeRequests(session: AgentSession, shaper: RequestShaper): void {
  const { agent } = session;
  const { prepareRequest, convertToLlm } = agent;
  const pass = tripwire(session, () =>
    shaper.onIncompatible(incompatible("a request went by without its mail").message),
  );
  let model: Model<Api> | undefined;
  agent.prepareRequest = async (request, signal) => {
    pass();
    await shaper.before(signal);
    const prepared = (await prepareRequest?.(request, signal)) ?? undefined;
    model = prepared?.model;
    return prepared;
  };
  agent.convertToLlm = (all) => shaper.messages(all, convertToLlm, model ?? session.model);
}

export type AroundStream = (stream: Agent["streamFunction"]) => Agent["streamFunction"];

/** Every request goes through `around`, a compaction's too. `onBypass` gets a reply whose request did not. */
export function aroundStream(
  session: AgentSession,
  around: AroundStream,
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

/** `change` gets each request's body, after every extension has had its say. */
export function changePayload({ agent }: AgentSession, change: (body: Record<string, unknown>) => object): void {
  const { onPayload } = agent;
  agent.onPayload = async (payload, model) =>
    change(((await onPayload?.(payload, model)) ?? payload) as Record<string, unknown>);
}
