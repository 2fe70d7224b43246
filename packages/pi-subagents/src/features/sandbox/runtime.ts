// Keeps @anthropic-ai/sandbox-runtime in a process of its own. In Pi's it would block the screen while it loads, take
// over signals, have one list of hosts for everybody, and put placeholder files in the folder that Pi runs in.
import { type ChildProcess, spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import { getAgentDir } from "@earendil-works/pi-coding-agent";
import { findProgram, programFolders } from "../../base/paths.ts";
import type { FileRules } from "./writable.ts";

const SERVER = fileURLToPath(new URL("runtime-server.mjs", import.meta.url));
const IDLE_MS = 120_000;
const ERROR_CHARS = 2000;

interface WrapRequest {
  command: string;
  shell: string;
  filesystem: FileRules;
}

type Reply = { id: number; wrapped?: string; error?: string };

/** The running servers, one for each list of allowed hosts. Each ends when it has been idle, or with this process. */
const servers = new Map<string, Server>();

class Server {
  readonly #key: string;
  readonly #process: ChildProcess;
  readonly #waiting = new Map<number, PromiseWithResolvers<string>>();
  #lastId = 0;
  #commands = 0;
  #idle?: NodeJS.Timeout;

  constructor(network: string[]) {
    const [bwrapPath, socatPath, rg] = (["bwrap", "socat", "rg"] as const).map((name) =>
      findProgram(name, programFolders(getAgentDir())),
    );
    const config = {
      network: { allowedDomains: network, deniedDomains: [] },
      filesystem: { allowWrite: [], denyWrite: [], denyRead: [] },
      bwrapPath,
      socatPath,
      ripgrep: rg && { command: rg },
    };
    this.#key = network.join();
    this.#process = spawn(process.execPath, [SERVER, JSON.stringify(config)], {
      cwd: "/",
      // A child's process group is killed when it ends, which would leave the server no time to remove its folder and
      // sockets.
      detached: true,
      // Where Pi is a single executable, this makes it run a script.
      env: { ...process.env, BUN_BE_BUN: "1" },
      stdio: ["ignore", "ignore", "ignore", "ipc"],
    });
    this.#process.on("message", ({ id, wrapped, error = "" }: Reply) => {
      if (wrapped) this.#waiting.get(id)?.resolve(wrapped);
      else this.#waiting.get(id)?.reject(new Error(error.slice(0, ERROR_CHARS)));
    });
    this.#process.on("error", ({ message }) => this.#end(message));
    this.#process.on("exit", (code, signal) => this.#end(signal ?? `exit code ${code}`));
    this.#process.unref();
  }

  #end(cause: string): void {
    if (servers.get(this.#key) === this) servers.delete(this.#key);
    if (this.#process.connected) this.#process.disconnect();
    for (const { reject } of this.#waiting.values()) reject(new Error(`The sandbox's runtime ended: ${cause}.`));
  }

  async use<Result>(request: WrapRequest, run: (wrapped: string) => Promise<Result>): Promise<Result> {
    const [id, reply] = [++this.#lastId, Promise.withResolvers<string>()];
    clearTimeout(this.#idle);
    if (!this.#commands++) this.#process.channel?.ref();
    this.#waiting.set(id, reply);
    this.#process.send({ id, request });
    try {
      const wrapped = await reply.promise;
      return await run(wrapped).finally(() => this.#process.connected && this.#process.send({ id }));
    } finally {
      this.#waiting.delete(id);
      if (!--this.#commands) {
        this.#process.channel?.unref();
        this.#idle = setTimeout(() => this.#end("idle"), IDLE_MS).unref();
      }
    }
  }
}

/** Gives `run` a line for `/bin/sh` that runs the command in a sandbox. The line is good until `run` is over. */
export function withWrapped<Result>(
  network: string[],
  request: WrapRequest,
  run: (wrapped: string) => Promise<Result>,
): Promise<Result> {
  const server = servers.get(network.join()) ?? new Server(network);
  servers.set(network.join(), server);
  return server.use(request, run);
}
