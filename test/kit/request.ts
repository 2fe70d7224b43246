// One request to the scripted model, as tests look at it.
import type { IncomingHttpHeaders } from "node:http";

interface Body {
  model: string;
  messages: { role: string; content: string | { text?: string }[] | null }[];
  tools?: { function: { name: string; description: string } }[];
  [key: string]: unknown;
}

export class Request {
  readonly at = performance.now();
  readonly body: Body;
  readonly chars: number;
  readonly headers: IncomingHttpHeaders;
  readonly messages: { role: string; text: string }[];
  readonly tools: string[];
  /** The asking agent's path, or `summary` for a compaction. */
  readonly path: string;
  /** How many requests the same agent made before this one. */
  turn = 0;
  repliedAt?: number;
  aborted = false;

  constructor(raw: string, headers: IncomingHttpHeaders) {
    this.body = JSON.parse(raw) as Body;
    this.chars = raw.length;
    this.headers = headers;
    this.messages = this.body.messages.map(({ role, content }) => ({
      role,
      text: typeof content === "string" ? content : (content ?? []).map((part) => part.text ?? "").join(""),
    }));
    this.tools = (this.body.tools ?? []).map((tool) => tool.function.name);
    const tasks = this.messages
      .filter(({ role }) => role === "user")
      .flatMap(({ text }) => [...text.matchAll(/^Message Type: NEW_TASK\nTask name: (\S+)/gm)]);
    this.path = this.tools.length ? (tasks.at(-1)?.[1] ?? "/root") : "summary";
  }

  get name(): string {
    return this.path.slice(this.path.lastIndexOf("/") + 1);
  }

  get text(): string {
    return this.messages.map(({ text }) => text).join("\n");
  }

  /** The texts of the tool results, oldest first. */
  get results(): string[] {
    return this.messages.filter(({ role }) => role === "tool").map(({ text }) => text);
  }

  count(marker: string): number {
    return this.text.split(marker).length - 1;
  }
}
