// Starts the keeper: the headless Pi that has the agents while the user is away. keeper.ts is its side.
import { spawn } from "node:child_process";
import { closeSync, openSync, readFileSync, rmSync } from "node:fs";
import { oneLine } from "../../base/text.ts";
import { waitAtMost } from "../../base/waiting.ts";
import type { Detached } from "../../storage/detached.ts";
import type { Attached } from "../attached.ts";
import { piCommand } from "../program.ts";
import { type Brief, briefOf } from "./brief.ts";
import { KEEPER_VARIABLE } from "./marker.ts";
import { publicOptions } from "./options.ts";

const START_MS = 120_000;
const TAKE_MS = 30_000;
const TRUST_OPTIONS = { given: ["--approve"], assumed: [], none: ["--no-approve"] };

export type ToKeeper = { type: "brief"; brief: Brief } | { type: "go" };
export type FromKeeper = { type: "ready" | "done" } | { type: "refused"; why: string };

export interface Keeper {
  /** Resolves when it could take the agents. Otherwise it rejects with why not. */
  ready: Promise<void>;
  /** Throws if it has ended since. */
  assertAlive(): void;
  /** Has it take the journal as soon as that is free. Resolves when it, or a Pi with a user, has. */
  go(): Promise<void>;
  cancel(): Promise<void>;
}

export async function startKeeper(attached: Attached, { log }: Detached): Promise<Keeper> {
  const { root, engine } = attached;
  const brief = await briefOf(attached);
  const [program, ...first] = piCommand();
  const args = [
    ...first,
    ...["--mode", "text", "--print", "--no-session", "--session-id", root.id],
    ...["--provider", brief.model.provider, "--model", brief.model.id],
    ...TRUST_OPTIONS[engine.config.place.trust],
    ...publicOptions(root.session).flat(),
  ];
  rmSync(log, { force: true });
  const stderr = openSync(log, "a", 0o600);
  const child = spawn(program, args, {
    cwd: engine.config.place.cwd,
    env: { ...process.env, [KEEPER_VARIABLE]: "1" },
    stdio: ["ignore", "ignore", stderr, "ipc"],
    detached: true,
    windowsHide: true,
  });
  closeSync(stderr);
  child.unref();
  const gone = new Promise<string>((resolve) => {
    child.on("error", (error) => resolve(error.message));
    child.on("exit", (code, signal) => resolve(signal ? `it was killed by ${signal}` : `it exited with code ${code}`));
  });

  function ask(message: ToKeeper, ms: number): Promise<void> {
    const { promise, resolve, reject } = Promise.withResolvers<void>();
    const fail = (why: string): void =>
      reject(new Error(`A headless Pi cannot take the agents: ${why.replace(/\.$/, "")}.`));
    const timer = setTimeout(() => fail(`it did not answer in ${ms / 1000} s`), ms);
    child.once("message", (reply: FromKeeper) => (reply.type === "refused" ? fail(reply.why) : resolve()));
    gone
      .then((how) => fail([how, oneLine(readFileSync(log, "utf8"), 600)].filter(Boolean).join(": ")))
      .catch(() => gone.then(fail));
    // A failure to send shows as its exit.
    child.send(message, () => undefined);
    return promise.finally(() => clearTimeout(timer));
  }

  return {
    ready: ask({ type: "brief", brief }, START_MS),
    assertAlive() {
      if (!child.connected) throw new Error("The headless Pi ended before it had the agents.");
    },
    go: () => ask({ type: "go" }, TAKE_MS).finally(() => child.connected && child.disconnect()),
    async cancel() {
      if (child.connected) child.disconnect();
      await waitAtMost(gone);
      child.kill("SIGKILL");
    },
  };
}
