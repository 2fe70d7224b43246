// The words that scenarios are written in.
import type { Request } from "./request.ts";

export interface Reply {
  text?: string;
  reasoning?: string;
  calls?: { name: string; args: unknown }[];
  /** Overrides the finish reason. */
  finish?: string;
  /** Answers with this HTTP status, and `text` as the error message. */
  status?: number;
  headers?: Record<string, string>;
  /** After `text`: go silent, or send this error inside the stream. */
  hang?: boolean;
  streamError?: string;
  /** While it hangs, it sends a comment this often. */
  keepAliveMs?: number;
  /** Streams `text` in pieces of `chars` characters, `everyMs` apart. */
  pace?: { chars: number; everyMs: number };
  usage?: { input: number; output: number; cached?: number };
}

export type Step = Reply | ((request: Request) => Reply | Promise<Reply>);

/**
 * Keys are an agent's path, its last name, `root`, `summary` (compaction) or `*` (any other child).
 * A list gives one step for each request; a lone step answers them all.
 * With no step left, root says `OK` and a child says `DONE <name>`.
 */
export type Script = Record<string, Step | Step[]>;

export const say = (text: string): Reply => ({ text });
export const call = (name: string, args: unknown = {}): Reply => ({ calls: [{ name, args }] });
export const wait = (args: object = {}): Reply => call("wait_agent", args);
export const waitAll = (): Reply => wait({ until: "all" });
export const fail = (status: number, text: string): Reply => ({ status, text });
export const hang = (text = ""): Reply => ({ text, hang: true });

export const spawn = (name: string, args: object = {}): Reply =>
  call("spawn_agent", { task_name: name, message: `Do the ${name} job.`, ...args });

/** Several tool calls in one reply. */
export const together = (...replies: Reply[]): Reply => ({ calls: replies.flatMap((reply) => reply.calls ?? []) });

/** Holds a reply back until the test opens the gate: `scout: [gate.before(say("FOUND"))]`. */
export function gate(): { open: () => void; before: (reply: Reply) => Step } {
  let open = (): void => undefined;
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, before: (reply) => () => opened.then(() => reply) };
}
