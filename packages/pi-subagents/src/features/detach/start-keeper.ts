// Starts the keeper: the headless Pi that has the agents while the user is away. keeper.ts is its side.
import { spawn } from "node:child_process";
import { closeSync, openSync, readFileSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Api, Model } from "@earendil-works/pi-ai";
import type { AgentSession } from "@earendil-works/pi-coding-agent";
import { listed, oneLine } from "../../base/text.ts";
import { waitAtMost } from "../../base/waiting.ts";
import { isWorkflow } from "../../core/state.ts";
import { STOCK_TOOLS } from "../../core/tool-names.ts";
import { setFlags } from "../../pi/compat/extensions.ts";
import { mirrorSession } from "../../pi/compat/process.ts";
import { impersonate } from "../../pi/compat/session.ts";
import { piCommand } from "../../pi/program.ts";
import { availableModels, runtimeKeys } from "../../pi/snapshot.ts";
import { inheritable, isGuard } from "../../policy/extensions.ts";
import { keyOf } from "../../policy/models.ts";
import type { RootSnapshot } from "../../policy/snapshot.ts";
import type { Detached } from "../../storage/detached.ts";
import { type Detachable, KEEPER_VARIABLE, publicOptions } from "./claim.ts";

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

// What the headless Pi is told of the one that quits. It goes through a pipe, since it may hold keys.

const TOOLS_WAIT_MS = 10_000;
const POLL_MS = 50;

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

export async function briefOf({ root, tree }: Detachable): Promise<Brief> {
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

/** For before the extensions start, so that each restores its state as it would in a reopened session. */
export async function takeOn(session: AgentSession, brief: Brief): Promise<void> {
  mirrorSession(session, brief.session);
  impersonate(session, brief);
  session.agent.state.thinkingLevel = brief.thinking;
  session.setScopedModels(brief.scopedModels);
  setFlags(session.resourceLoader.getExtensions().runtime, brief.flags);
  for (const [provider, key] of brief.apiKeys) await session.modelRuntime.setRuntimeApiKey(provider, key);
  await session.modelRuntime.getAvailable();
}

/** Why a guard of the other Pi's would not bind the agents here. `failures` are the errors at its start, by path. */
function lostGuards(expected: RootSnapshot, here: RootSnapshot, failures: Map<string, string>): string[] {
  const guards = inheritable(expected.extensions)
    .filter(isGuard)
    .flatMap(({ path, events }) => {
      const own = here.extensions.find((extension) => extension.path === path);
      if (!own) return [`the guard ${path} is not loaded there`];
      if (failures.has(path)) return [`the guard ${path} failed to start: ${failures.get(path)}`];
      const lost = isGuard({ ...own, tools: [], events: events.filter((event) => !own.events.includes(event)) });
      return lost ? [`the guard ${path} does not watch the same events there`] : [];
    });
  const replaced = expected.tools
    .filter(({ name, source }) => STOCK_TOOLS.includes(name) && !source.isBuiltIn)
    .filter(({ name, source }) => here.tools.find((tool) => tool.name === name)?.source.path !== source.path)
    .map(({ name, source }) => `${name} is not that of ${source.path} there`);
  return [...guards, ...replaced];
}

/** Gives this Pi the other one's active tools, and throws if it has less of anything else. */
export async function matchRoot(
  { root, tree }: Detachable,
  { expected }: Brief,
  failures: Map<string, string>,
): Promise<void> {
  const { session } = root;
  const guards = lostGuards(expected.root, root.snapshot(), failures);
  if (guards.length) throw new Error(listed(guards, 5));
  if (tree.config.error) throw new Error(tree.config.error);
  if (tree.config.place.trust !== expected.trust) throw new Error("it would not trust the project as this Pi does");

  // Pi has no event for an MCP server that has connected.
  const absent = (): string[] => expected.root.activeTools.filter((name) => !session.getToolDefinition(name));
  await root.awaitServers();
  for (const until = Date.now() + TOOLS_WAIT_MS; absent().length && Date.now() < until;) await sleep(POLL_MS);
  if (absent().length) throw new Error(`it lacks the tools ${listed(absent(), 5)}`);
  session.setActiveToolsByName(expected.root.activeTools);

  const known = new Set(availableModels(session).map(keyOf));
  const models = expected.models.filter((key) => !known.has(key));
  if (models.length) throw new Error(`it cannot use ${listed(models, 5)}`);
}
