// Drives the real Pi TUI inside a tmux server of its own. Needs no test runner, so benchmarks can use it.
import { execFileSync } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Home } from "./home.ts";
import type { Model } from "./model.ts";
import { piCommand, type PiOptions } from "./pi.ts";
import { until } from "./until.ts";

export interface TuiOptions extends PiOptions {
  tuiMode?: "fullscreen" | "regular";
  columns?: number;
  rows?: number;
}

// The pane outlives Pi so that a crash can be read. Extended keys tell Shift+Enter from Enter.
const CONFIG = `
set -g remain-on-exit on
set -g status off
set -g extended-keys on
set -g escape-time 0
set -g history-limit 20000
`;

export class Tui {
  readonly model: Model;
  readonly home: Home;
  readonly pid: number;
  readonly socket: string;
  #closed = false;

  /** Starts Pi. Await `ready()` before typing, and call `close()` at the end. */
  constructor(model: Model, home: Home, options: TuiOptions = {}) {
    const { tuiMode = "fullscreen", columns = 120, rows = 40, args = [] } = options;
    this.model = model;
    this.home = home;
    const folder = mkdtempSync(join(home.root, "tui-"));
    this.socket = join(folder, "s");
    writeFileSync(join(folder, "conf"), CONFIG);
    const pi = [process.execPath, ...piCommand({ ...options, args: ["--tui-mode", tuiMode, ...args] })];
    const session = ["new-session", "-dP", "-F", "#{pane_pid}", "-x", String(columns), "-y", String(rows)];
    this.pid = Number(this.#tmux(["-f", join(folder, "conf"), ...session, "--", ...pi]));
  }

  #tmux(args: string[], input = ""): string {
    // tmux takes a semicolon at the end of an argument for the end of the command.
    const literal = args.map((arg) => arg.replace(/;$/, "\\;"));
    const { cwd, env } = this.home;
    return execFileSync("tmux", ["-u", "-S", this.socket, ...literal], {
      cwd,
      env,
      input,
      encoding: "utf8",
      maxBuffer: 2 ** 26,
    });
  }

  /** The visible rows. `colours` keeps the escape sequences, and `history` adds the scrollback. */
  screen({ colours = false, history = false } = {}): string {
    return this.#tmux(["capture-pane", "-p", ...(colours ? ["-e"] : []), ...(history ? ["-S", "-"] : [])]);
  }

  get alive(): boolean {
    return !this.#closed && this.#tmux(["display-message", "-p", "#{pane_dead}"]).trim() === "0";
  }

  /** Waits for a condition. A failure shows the screen. */
  until<T>(check: () => T | Promise<T>, timeoutMs?: number): ReturnType<typeof until<T>> {
    return until(check, () => `Pi is ${this.alive ? "running" : "dead"}:\n${this.screen()}`, timeoutMs);
  }

  /** Waits for text on the screen and returns that screen. Fails at once if Pi has exited without showing it. */
  see(text: string | RegExp, timeoutMs?: number): Promise<string> {
    const shown = (): string | false => {
      const wasAlive = this.alive;
      const screen = this.screen();
      if (typeof text === "string" ? screen.includes(text) : screen.search(text) >= 0) return screen;
      if (!wasAlive) throw new Error(`Pi exited without showing ${String(text)}:\n${screen}`);
      return false;
    };
    return until(shown, () => `Wanted ${String(text)} on:\n${this.screen()}`, timeoutMs);
  }

  /** Pi draws its editor before it takes input, but sets the title only once the extensions have started. */
  async ready(): Promise<void> {
    await this.until(() => !this.alive || this.#tmux(["display-message", "-p", "#{pane_title}"]).startsWith("π"));
    if (!this.alive) throw new Error(`Pi exited while starting:\n${this.screen({ history: true })}`);
  }

  /** Types text, without Enter. */
  type(text: string): void {
    this.#tmux(["load-buffer", "-"], text);
    this.#tmux(["paste-buffer", "-dr"]);
  }

  /** Presses keys by their tmux names: `Enter`, `Escape`, `Up`, `C-c`, `M-a`, `S-Enter`, `q`. */
  press(...keys: string[]): void {
    this.#tmux(["send-keys", "--", ...keys]);
  }

  /** Types a prompt or command, then Enter. */
  submit(line: string): void {
    this.type(line);
    this.press("Enter");
  }

  resize(columns: number, rows: number): void {
    this.#tmux(["resize-window", "-x", String(columns), "-y", String(rows)]);
  }

  /** Closes the terminal, and leaves Pi to find out. */
  hangUp(): void {
    this.#closed = true;
    this.#tmux(["kill-server"]);
  }

  /** Kills Pi and this tmux server. */
  async close(): Promise<void> {
    if (this.#closed) return;
    try {
      if (this.alive) process.kill(this.pid, "SIGKILL");
      await this.until(() => !this.alive);
    } finally {
      this.#closed = true;
      this.#tmux(["kill-server"]);
    }
  }
}
