// Starts the keeper: the headless Pi that has the agents while the user is away. keeper.ts is its side.
import { spawn } from "node:child_process";
import { closeSync, openSync, readFileSync, rmSync } from "node:fs";
import type { Api, Model } from "@earendil-works/pi-ai";
import type { AgentSession } from "@earendil-works/pi-coding-agent";
import { oneLine } from "../../base/text.ts";
import { waitAtMost } from "../../base/waiting.ts";
import { isWorkflow } from "../../core/state.ts";
import { setFlags } from "../../pi/compat/extensions.ts";
import { mirrorSession } from "../../pi/compat/process.ts";
import { impersonate } from "../../pi/compat/session.ts";
import { piCommand } from "../../pi/program.ts";
import { runtimeKeys } from "../../pi/snapshot.ts";
import type { RootSnapshot } from "../../policy/snapshot.ts";
import type { Detached } from "../../storage/detached.ts";
import { type Detachable, KEEPER_VARIABLE, publicOptions } from "./claim.ts";

const START_MS = 120_000;
const TAKE_MS = 30_000;
const TRUST_OPTIONS = { given: ["--approve"], assumed: [], none: ["--no-approve"] };

/** What the keeper is told of the Pi that quits. It goes through a pipe, since it may have keys. */
export interface Brief {
  session: Parameters<typeof mirrorSession>[1];
  model: Model<Api>;
  thinking: AgentSession["thinkingLevel"];
  scopedModels: Parameters<AgentSession["setScopedModels"]>[0];
  flags: Parameters<typeof setFlags>[1];
  apiKeys: [provider: string, key: string][];
  skills: Parameters<typeof impersonate>[1]["skills"];
  /** What the headless Pi must find that it has too. */
  expected: { root: RootSnapshot; trust: string; models: string[] };
}

export type ToKeeper = { type: "brief"; brief: Brief } | { type: "go" };
export type FromKeeper = { type: "ready" | "done" } | { type: "refused"; why: string };

export interface Keeper {
  /** Resolves when the keeper could take the agents. Otherwise it rejects with why not. */
  ready: Promise<void>;
  /** Throws if the keeper has ended since. */
  assertAlive(): void;
  /** Has the keeper take the journal as soon as that is free. Resolves when it, or a Pi with a user, has. */
  go(): Promise<void>;
  cancel(): Promise<void>;
}

async function briefOf({ root, tree }: Detachable): Promise<Brief> {
  const { session } = root;
  const { sessionManager: manager, model } = session;
  const [file, snapshot] = [manager.getSessionFile(), root.snapshot()];
  if (!file || !model) throw new Error("This session has no file or no model.");
  const { systemPrompt, appendPrompt } = snapshot;
  const models = [...tree.state.unfinished].flatMap((agent) => (isWorkflow(agent) ? [] : [agent.spec.model]));
  return {
    session: { file, folder: manager.getSessionDir(), leaf: manager.getLeafId(), systemPrompt, appendPrompt },
    model,
    thinking: session.thinkingLevel,
    scopedModels: [...session.scopedModels],
    flags: [...session.extensionRunner.getFlagValues()],
    apiKeys: await runtimeKeys(session),
    skills: session.resourceLoader.getSkills().skills,
    expected: { root: snapshot, trust: tree.config.place.trust, models: [...new Set(models)] },
  };
}

export async function startKeeper(attached: Detachable, { log }: Detached): Promise<Keeper> {
  const { root, tree } = attached;
  const brief = await briefOf(attached);
  const [program, ...first] = piCommand();
  const args = [
    ...first,
    ...["--mode", "text", "--print", "--no-session", "--session-id", root.id],
    ...["--provider", brief.model.provider, "--model", brief.model.id],
    ...TRUST_OPTIONS[tree.config.place.trust],
    ...publicOptions(root.session).flat(),
  ];
  rmSync(log, { force: true });
  const stderr = openSync(log, "a", 0o600);
  const child = spawn(program, args, {
    cwd: tree.config.place.cwd,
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
