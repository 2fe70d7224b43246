// Calls in both directions between root and a child's process. They take effect in the order they are sent.
import type { Api, Model } from "@earendil-works/pi-ai";
import type { ExtensionAPI, ProviderConfig, ResourceLoader } from "@earendil-works/pi-coding-agent";
import type { Child, Link } from "../control/ports.ts";
import { errorText } from "../core/text.ts";
import type { Launch } from "../session/launch.ts";

/** The name of the command that carries frames to the child, and of the status that carries them back. */
export const CHANNEL = "pi-subagents-bridge";

/** What an in-process child would take from root itself. It holds credentials, so it travels only on stdin. */
export interface Inheritance {
  model: Model<Api>;
  apiKeys: [provider: string, key: string][];
  providers: [provider: string, config: ProviderConfig][];
  /** Extensions to search for providers, when the model needs one that is code and not data. */
  providerSources: string[];
  mcpServers: ReturnType<ExtensionAPI["getMcpServers"]>;
  mcpTools: string[];
  skills: ReturnType<ResourceLoader["getSkills"]>["skills"];
  agentsFiles: ReturnType<ResourceLoader["getAgentsFiles"]>["agentsFiles"];
}

export type Bridge = Omit<Child, "close"> & { open(launch: Launch, inheritance: Inheritance): Promise<void> };

export type Frame =
  | { type: "call"; id?: number; method: string; args: unknown[] }
  | { type: "cancel"; id: number }
  | { type: "reply"; id: number; value?: unknown; error?: string };

type Methods = Record<string, (...args: unknown[]) => unknown>;

export class Peer<Remote extends Link | Bridge> {
  readonly #local: Methods;
  readonly #send: (frame: Frame) => void;
  readonly #asked = new Map<number, { resolve(value: never): void; reject(error: Error): void }>();
  readonly #serving = new Map<number, AbortController>();
  #ids = 0;
  #ended?: Error;

  /** A method of `local` gets a signal after its arguments. */
  constructor(local: Exclude<Link | Bridge, Remote>, send: (frame: Frame) => void) {
    this.#local = local as unknown as Methods;
    this.#send = send;
  }

  ask<Answer>(method: keyof Remote & string, args: unknown[] = [], signal?: AbortSignal): Promise<Answer> {
    if (this.#ended) return Promise.reject(this.#ended);
    const id = ++this.#ids;
    const cancel = (): void => this.#send({ type: "cancel", id });
    return new Promise<Answer>((resolve, reject) => {
      this.#asked.set(id, { resolve, reject });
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

  /** Throws when a call that has no reply fails, since its sender will never know. */
  receive(frame: Frame): void {
    if (frame.type === "cancel") this.#serving.get(frame.id)?.abort();
    else if (frame.type === "reply") {
      const asked = this.#asked.get(frame.id);
      if (frame.error === undefined) asked?.resolve(frame.value as never);
      else asked?.reject(new Error(frame.error));
    } else if (frame.id === undefined) this.#local[frame.method]?.(...frame.args);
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
