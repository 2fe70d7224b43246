// Drives the real `pi` in RPC, print or JSON mode.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { join } from "node:path";
import { type Home, PI_PACKAGE } from "./home.ts";
import { InProcess } from "./in-process.ts";
import type { Model } from "./model.ts";
import type { Request } from "./request.ts";
import { until } from "./until.ts";

export interface PiOptions {
  args?: string[];
  /** The folder of another install of Pi's npm package. */
  piPackage?: string;
  /** Runs Pi inside this process. Only for RPC mode. */
  inProcess?: boolean;
}

export interface PiEvent {
  type: string;
  [key: string]: unknown;
}

/** The arguments for Node that start Pi. */
export const piCommand = ({ piPackage = PI_PACKAGE, args = [] }: PiOptions): string[] => [
  join(piPackage, "dist/bundle/cli.js"),
  ...args,
];

export class Pi {
  readonly model: Model;
  readonly home: Home;
  readonly process: ChildProcessWithoutNullStreams | InProcess;
  readonly startedAt = performance.now();
  readonly events: PiEvent[] = [];
  stdout = "";
  stderr = "";
  exit?: { code: number | null; signal: string | null; at: number };
  #commands = 0;

  constructor(model: Model, home: Home, options: PiOptions) {
    this.model = model;
    this.home = home;
    this.process = options.inProcess
      ? new InProcess(home, piCommand(options))
      : spawn(process.execPath, piCommand(options), { cwd: home.cwd, env: home.env });
    let partial = "";
    this.process.stdout.setEncoding("utf8").on("data", (chunk: string) => {
      this.stdout += chunk;
      if (!options.args?.includes("--mode")) return;
      const lines = chunk.split("\n");
      lines[0] = partial + lines[0];
      partial = lines.pop() ?? "";
      for (const line of lines) this.events.push(JSON.parse(line) as PiEvent);
    });
    this.process.stderr.setEncoding("utf8").on("data", (chunk: string) => (this.stderr += chunk));
    this.process.stdin.on("error", () => undefined); // A dead Pi shows in `exit`.
    this.process.on("close", (code, signal) => (this.exit = { code, signal, at: performance.now() }));
  }

  /** Waits for a condition. A failure shows what Pi and the model last said. */
  until<T>(check: () => T | Promise<T>, timeoutMs?: number): ReturnType<typeof until<T>> {
    const explain = (): string =>
      [
        `exit: ${JSON.stringify(this.exit)}; stderr: ${this.stderr.slice(-2000)}`,
        `errors: ${JSON.stringify(this.errors)}; notices: ${JSON.stringify(this.notices.slice(-5))}`,
        `requests: ${this.model.all
          .slice(-40)
          .map(({ name }) => name)
          .join(" ")}`,
        `root last saw: ${this.model.requests("root").at(-1)?.text.slice(-2000)}`,
      ].join("\n");
    return until(check, explain, timeoutMs);
  }

  /** Waits for an agent's nth request. */
  request(agent: string, nth = 1): Promise<Request> {
    return this.until(() => this.model.requests(agent)[nth - 1]);
  }

  /** Waits for the first request of an agent that holds the marker. */
  sees(agent: string, marker: string): Promise<Request> {
    return this.until(() => this.model.requests(agent).find((request) => request.count(marker)));
  }

  write(message: object): void {
    this.process.stdin.write(`${JSON.stringify(message)}\n`);
  }

  /** Sends an RPC command and returns its data. */
  async call<Data = Record<string, unknown>>(type: string, fields: object = {}): Promise<Data> {
    const id = `kit-${++this.#commands}`;
    const from = this.events.length;
    this.write({ id, type, ...fields });
    const response = await this.until(() => this.events.slice(from).find((event) => event.id === id));
    if (!response.success) throw new Error(`${type} failed: ${String(response.error)}`);
    return response.data as Data;
  }

  /** Types a prompt or command, and returns as soon as Pi has taken it. */
  async type(message: string): Promise<void> {
    await this.call("prompt", { message, streamingBehavior: "steer" });
  }

  /** Types a prompt and waits for root's turn to end. */
  async prompt(message = "Go."): Promise<void> {
    const from = this.events.length;
    await this.type(message);
    await this.until(() => this.events.slice(from).some(({ type }) => type === "agent_settled"));
  }

  /** Runs a slash command and returns the text that it showed. */
  async command(line: string): Promise<string> {
    const from = this.notices.length;
    await this.type(line);
    return this.notices.slice(from).join("\n");
  }

  async idle(): Promise<void> {
    await this.until(async () => !(await this.call("get_state")).isStreaming);
  }

  get notices(): string[] {
    return this.events.filter(({ method }) => method === "notify").map(({ message }) => String(message));
  }

  get errors(): PiEvent[] {
    return this.events.filter(({ type }) => type === "extension_error");
  }

  get dialogs(): PiEvent[] {
    return this.events.filter(({ method }) => ["select", "confirm", "input", "editor"].includes(String(method)));
  }

  /** Waits for the nth dialog and answers it. */
  async answer(reply: string | boolean, nth = 1): Promise<PiEvent> {
    const dialog = await this.until(() => this.dialogs[nth - 1]);
    const fields = typeof reply === "boolean" ? { confirmed: reply } : { value: reply };
    this.write({ type: "extension_ui_response", id: dialog.id, ...fields });
    return dialog;
  }

  /** Closes stdin, which is how an RPC client quits. */
  async quit(): Promise<void> {
    this.process.stdin.end();
    await this.until(() => this.exit);
  }

  /** For the end of a test, whatever state Pi is in. */
  async end(): Promise<void> {
    const { process } = this;
    if (!(process instanceof InProcess)) return this.kill();
    // Pi's quit waits for a handler that has a dialog open, so its input stays open for the answers.
    process.stdin.emit("end");
    await this.until(() => {
      for (const { id } of this.dialogs) this.write({ type: "extension_ui_response", id, cancelled: true });
      return this.exit;
    }).finally(() => process.close(1));
  }

  async kill(signal: NodeJS.Signals = "SIGKILL"): Promise<void> {
    if (!this.exit) this.process.kill(signal);
    await this.until(() => this.exit);
  }
}
