// Calls in both directions between root and a child's process. They take effect in the order they are sent.
import type { Api, Model } from "@earendil-works/pi-ai";
import type { ExtensionAPI, ProviderConfig, ResourceLoader } from "@earendil-works/pi-coding-agent";
import { type Static, type TSchema, Type } from "typebox";
import { Value } from "typebox/value";
import { ARGUMENTS } from "../../api/arguments.ts";
import { errorText, quote } from "../../base/text.ts";
import {
  CheckResult,
  type Child,
  Dialog,
  type Exec,
  Outcome,
  Report,
  Step,
  type SupervisorChannel,
} from "../../kernel/channel.ts";
import { ASKED_EVENTS } from "../../policy/extensions.ts";
import type { Launch } from "../launch.ts";
import type { AskRoot } from "../root-guards.ts";

/** The key under which an IPC message has a frame. It also names the provider that the process starts with. */
export const CHANNEL = "pi-subagents-bridge";

/** The variable that tells a child's process where the child works, since its MCP servers start before any frame. */
export const WORKPLACE = "PI_SUBAGENT_WORKPLACE";

/** What an in-process child would take from root itself. It has credentials, so it travels only over the IPC channel. */
export interface Inheritance {
  model: Model<Api>;
  apiKeys: [provider: string, key: string][];
  providers: [provider: string, config: ProviderConfig][];
  /** The extensions that have providers, when the model needs one that is code and not data. */
  providerSources: string[];
  mcpServers: ReturnType<ExtensionAPI["getMcpServers"]>;
  mcpTools: string[];
  skills: ReturnType<ResourceLoader["getSkills"]>["skills"];
}

/** What root serves to a child's process. */
export type RootSide = Omit<SupervisorChannel, "exec"> & {
  askRoot: AskRoot;
  /** As the channel's `exec`. The output comes back in calls of `output` with the same `id`. */
  exec(call: { id: string; command: string; cwd: string; timeout?: number }, signal?: AbortSignal): ReturnType<Exec>;
};

export type Bridge = Omit<Child, "close"> & {
  open(launch: Launch, inheritance: Inheritance): Promise<void>;
  output(id: string, base64: string): void;
};

const [id, text, data] = [Type.Integer(), Type.String(), Type.Object({})];

const Frame = Type.Union([
  Type.Object({ type: Type.Literal("call"), id: Type.Optional(id), method: text, args: Type.Array(Type.Unknown()) }),
  Type.Object({ type: Type.Literal("cancel"), id }),
  Type.Object({ type: Type.Literal("reply"), id, value: Type.Optional(Type.Unknown()), error: Type.Optional(text) }),
]);
export type Frame = Static<typeof Frame>;

/** Passes over the messages that are not ours, which a library in a child's process may send to any parent. */
export function onFrameIn(message: unknown, receive: (frame: unknown) => void): void {
  if (Object.hasOwn(Object(message), CHANNEL)) receive(Object(message)[CHANNEL]);
}

/** By method: what it takes, and what it returns. Other code in a child's process can send on the same channel. */
type Signatures<Method extends string = string> = Record<Method, [args: TSchema[], returns?: TSchema]>;

export const CHANNEL_METHODS: Signatures<keyof RootSide> = {
  admit: [[Type.Number()], Type.Enum(["go", "mail", "stop"])],
  fetch: [[Type.Number()], Type.Array(Type.Object({ text, details: Type.Object({ mail: Type.Array(data) }) }))],
  shorten: [[text, Type.Number()], text],
  record: [[Type.Object({ type: text, id: text })]],
  report: [[Report]],
  step: [[Step], Type.Union([text, Type.Undefined()])],
  // The kernel checks the arguments of each command.
  execute: [[Type.Enum(Object.keys(ARGUMENTS)), data], data],
  ask: [[Dialog], Type.Union([text, Type.Boolean(), Type.Undefined()])],
  askRoot: [[Type.Object({ type: Type.Enum([...ASKED_EVENTS]) })], data],
  exec: [
    [Type.Object({ id: text, command: text, cwd: text, timeout: Type.Optional(Type.Number()) })],
    Type.Object({ exitCode: Type.Union([Type.Number(), Type.Null()]) }),
  ],
};

export const BRIDGE_METHODS: Signatures<keyof Bridge> = {
  open: [[Type.Object({ path: text, cwd: text, model: text, tools: Type.Array(text) }), Type.Object({ model: data })]],
  output: [[text, text]],
  run: [[], Outcome],
  check: [[text], CheckResult],
  review: [[text], Type.Union([text, Type.Undefined()])],
};

type Methods = Record<string, (...args: unknown[]) => unknown>;

export class Peer<Remote extends RootSide | Bridge> {
  readonly #local: Methods;
  readonly #localMethods: Signatures;
  readonly #remoteMethods: Signatures;
  readonly #send: (frame: Frame) => void;
  readonly #asked = new Map<number, { method: string; resolve(value: never): void; reject(error: Error): void }>();
  readonly #serving = new Map<number, AbortController>();
  #ids = 0;
  #ended?: Error;

  /** A method of `local` gets a signal after its arguments. */
  constructor(
    local: Exclude<RootSide | Bridge, Remote>,
    localMethods: Signatures,
    remoteMethods: Signatures,
    send: (frame: Frame) => void,
  ) {
    this.#local = local as unknown as Methods;
    this.#localMethods = localMethods;
    this.#remoteMethods = remoteMethods;
    this.#send = send;
  }

  ask<Answer>(method: keyof Remote & string, args: unknown[] = [], signal?: AbortSignal): Promise<Answer> {
    if (this.#ended) return Promise.reject(this.#ended);
    const id = ++this.#ids;
    const cancel = (): void => this.#send({ type: "cancel", id });
    return new Promise<Answer>((resolve, reject) => {
      this.#asked.set(id, { method, resolve, reject });
      this.#send({ type: "call", id, method, args });
      if (signal?.aborted) cancel();
      else signal?.addEventListener("abort", cancel);
    }).finally(() => {
      this.#asked.delete(id);
      signal?.removeEventListener("abort", cancel);
    });
  }

  tell(method: keyof Remote & string, ...args: unknown[]): void {
    this.#send({ type: "call", method, args });
  }

  /** Throws when a frame is malformed, or a call that has no reply fails, since its sender will never know. */
  receive(frame: unknown): void {
    if (!Value.Check(Frame, frame)) throw new Error("it is not a frame");
    if (frame.type === "cancel") return this.#serving.get(frame.id)?.abort();
    if (frame.type === "reply") {
      const asked = this.#asked.get(frame.id);
      if (frame.error !== undefined) return asked?.reject(new Error(frame.error));
      const returns = this.#remoteMethods[asked?.method ?? ""]?.[1];
      if (returns && !Value.Check(returns, frame.value)) throw new Error(`the reply to ${asked?.method} is malformed`);
      return asked?.resolve(frame.value as never);
    }
    const [args] = Object.hasOwn(this.#localMethods, frame.method) ? (this.#localMethods[frame.method] ?? []) : [];
    if (!args || !Value.Check(Type.Tuple(args), frame.args))
      throw new Error(`the call of ${quote(frame.method)} is malformed`);
    if (frame.id === undefined) this.#local[frame.method]?.(...frame.args);
    else void this.#serve(frame.id, frame.method, frame.args);
  }

  /** No more replies will come. The first cause stands. */
  end(cause: Error): void {
    this.#ended ??= cause;
    for (const asked of this.#asked.values()) asked.reject(this.#ended);
    for (const call of this.#serving.values()) call.abort();
  }

  async #serve(id: number, method: string, args: unknown[]): Promise<void> {
    if (this.#ended) return;
    const call = new AbortController();
    this.#serving.set(id, call);
    try {
      this.#send({ type: "reply", id, value: await this.#local[method]?.(...args, call.signal) });
    } catch (error) {
      this.#send({ type: "reply", id, error: errorText(error) });
    }
    this.#serving.delete(id);
  }
}
