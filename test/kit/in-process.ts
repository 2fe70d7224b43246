// Runs Pi's own `main`, from its SDK, inside the test's process. That saves starting Node and compiling Pi for each test.
// Pi takes its environment, folder, arguments and streams from `process`, so those are its own until it exits.
import type { ChildProcess } from "node:child_process";
import { Console } from "node:console";
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { EventEmitter } from "node:events";
import { join } from "node:path";
import { PassThrough, Writable } from "node:stream";
import { pathToFileURL } from "node:url";
import { type Home, PI_PACKAGE } from "./home.ts";

/** Holds the shell that ends what agents have left running, once its input closes. */
const ORPHANS = Symbol.for("@pi-chimera/pi-subagents:orphans");
const ENDINGS = ["exit", "SIGHUP", "SIGINT", "SIGTERM"];

let running: InProcess | undefined;

/** There is one `process` to lend, so a second Pi needs one of its own. */
export const isProcessLent = (): boolean => running !== undefined;

/** Pi keeps the first stdout that it sees, so one stream serves every run. */
const relay = (name: "stdout" | "stderr"): Writable =>
  new Writable({
    write(chunk: Buffer, _encoding, done) {
      running?.[name].write(chunk);
      done();
    },
  });
const [stdout, stderr] = [relay("stdout"), relay("stderr")];

/** Replaces members of an object. Returns a function that puts them back. */
function replace(owner: object, members: Record<string, unknown>): () => void {
  const before = Object.getOwnPropertyDescriptors(owner);
  for (const [key, value] of Object.entries(members)) {
    Object.defineProperty(owner, key, { value, configurable: true, writable: true });
  }
  return () => Object.keys(members).forEach((key) => Object.defineProperty(owner, key, before[key]!));
}

/** In place, since `os.homedir` and new processes do not see a replaced `process.env`. */
function setEnv(env: NodeJS.ProcessEnv): void {
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
}

/** Returns a function that undoes it, and stands in for the exit: listeners run, channels close and globals go. */
function lendProcess({ cwd, env }: Home, members: Record<string, unknown>): () => void {
  const emitter: EventEmitter = process;
  const before = { cwd: process.cwd(), env: { ...process.env }, globals: Reflect.ownKeys(globalThis) };
  const listeners = new Set(ENDINGS.flatMap((event) => emitter.listeners(event)));
  const restoreProcess = replace(process, members);
  const restoreConsole = replace(globalThis, { console: new Console(stderr) });
  const children: ChildProcess[] = [];
  const onChild = (message: unknown): unknown => children.push((message as { process: ChildProcess }).process);
  subscribe("child_process", onChild);
  process.chdir(cwd);
  setEnv(env);
  return () => {
    for (const event of ENDINGS) {
      for (const listener of emitter.listeners(event).filter((one) => !listeners.has(one))) {
        emitter.off(event, listener as () => void);
        if (event === "exit") listener();
      }
    }
    globalThis[ORPHANS]?.reaper?.stdin.end();
    // Other symbols belong to libraries, which are loaded only once.
    const added = Reflect.ownKeys(globalThis).filter((key) => !before.globals.includes(key));
    for (const key of added)
      if (typeof key === "string" || key.description?.startsWith("@pi-chimera/"))
        Reflect.deleteProperty(globalThis, key);
    unsubscribe("child_process", onChild);
    for (const child of children) if (child.connected) child.disconnect();
    restoreProcess();
    restoreConsole();
    process.exitCode = undefined;
    process.chdir(before.cwd);
    setEnv(before.env);
  };
}

async function runMain({ root }: Home, args: string[]): Promise<void> {
  const { DefaultResourceLoader, main } = await import(pathToFileURL(join(PI_PACKAGE, "dist/bundle/index.js")).href);
  // Pi keeps the extensions' modules until it loads for another folder, and a restart must not find their state.
  await new DefaultResourceLoader({ cwd: root, agentDir: root, noExtensions: true, noSkills: true }).reload();
  await main(args);
}

/** Has the streams and the `close` event of a child process. */
export class InProcess extends EventEmitter {
  readonly stdin = new PassThrough();
  readonly stdout = new PassThrough();
  readonly stderr = new PassThrough();
  readonly #giveBack: () => void;

  constructor(home: Home, command: string[]) {
    super();
    const exit = (code = 0): void => {
      this.close(code);
      // Once Pi reads its input, `exit` is the last thing that it calls. Before that, it would go on starting.
      if (this.stdin.readableFlowing === null) throw new Error(`Pi exited with ${code}.`);
    };
    const argv = [process.execPath, ...command];
    this.#giveBack = lendProcess(home, { argv, stdin: this.stdin, stdout, stderr, exit });
    // oxlint-disable-next-line no-this-alias
    running = this;
    runMain(home, command.slice(1)).catch((error: Error) => {
      this.stderr.write(`${error.stack}\n`);
      this.close(1);
    });
  }

  get pid(): never {
    return this.kill();
  }

  kill(): never {
    throw new Error("This test needs a Pi with a process of its own. Call needOwnProcess() first.");
  }

  /** Takes `process` back from Pi. */
  close(code: number): void {
    if (running !== this) return;
    this.#giveBack();
    running = undefined;
    setImmediate(() => this.emit("close", code, null));
  }
}
