// What the headless Pi is told of the one that quits. It goes through a pipe, since it may hold keys.
import { setTimeout as sleep } from "node:timers/promises";
import type { Api, Model } from "@earendil-works/pi-ai";
import type { AgentSession } from "@earendil-works/pi-coding-agent";
import { listed } from "../../base/text.ts";
import { isWorkflow } from "../../core/state.ts";
import { STOCK_TOOLS } from "../../core/tool-names.ts";
import { inheritable } from "../../policy/extensions.ts";
import { isGuard } from "../../policy/guards.ts";
import { keyOf } from "../../policy/models.ts";
import type { RootSnapshot } from "../../policy/snapshot.ts";
import type { Attached } from "../attached.ts";
import { setFlags } from "../compat/extensions.ts";
import { mirrorSession } from "../compat/headless.ts";
import { impersonate } from "../compat/session.ts";
import { availableModels, runtimeKeys } from "../snapshot.ts";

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

export async function briefOf({ root, engine }: Attached): Promise<Brief> {
  const { session } = root;
  const { sessionManager: manager, model } = session;
  const [file, snapshot] = [manager.getSessionFile(), root.snapshot()];
  if (!file || !model) throw new Error("This session has no file or no model.");
  const { systemPrompt, appendPrompt } = snapshot;
  const models = [...engine.state.unfinished].flatMap((agent) => (isWorkflow(agent) ? [] : [agent.spec.model]));
  return {
    session: { file, folder: manager.getSessionDir(), leaf: manager.getLeafId(), systemPrompt, appendPrompt },
    model,
    thinking: session.thinkingLevel,
    scopedModels: [...session.scopedModels],
    flags: [...session.extensionRunner.getFlagValues()],
    apiKeys: await runtimeKeys(session),
    skills: session.resourceLoader.getSkills().skills,
    expected: { root: snapshot, trust: engine.config.place.trust, models: [...new Set(models)] },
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
  { root, engine }: Attached,
  { expected }: Brief,
  failures: Map<string, string>,
): Promise<void> {
  const { session } = root;
  const guards = lostGuards(expected.root, root.snapshot(), failures);
  if (guards.length) throw new Error(listed(guards, 5));
  if (engine.config.error) throw new Error(engine.config.error);
  if (engine.config.place.trust !== expected.trust) throw new Error("it would not trust the project as this Pi does");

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
