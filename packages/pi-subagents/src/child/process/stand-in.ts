// Makes the idle session of a child's process stand in for root, so that the in-process runner can open the child.
import { setTimeout as sleep } from "node:timers/promises";
import {
  type AgentSession,
  createAgentSession,
  createEventBus,
  type ExtensionAPI,
  SessionManager,
  SettingsManager,
} from "@earendil-works/pi-coding-agent";
import { listed } from "../../base/text.ts";
import { impersonate } from "../../pi/compat/session.ts";
import type { Launch } from "../launch.ts";
import { loadExtensions, resourcesOf } from "../resources.ts";
import type { Inheritance } from "./wire.ts";

/** Longer than root waits for a server, since here it has only just been started. */
const MCP_WAIT_MS = 30_000;
const POLL_MS = 25;

/** Loads the extensions that have providers into a session that never starts. A virtual model may choose any of them. */
async function loadProviders(host: AgentSession, launch: Launch, paths: string[]): Promise<void> {
  const all = {
    ...launch,
    tools: [],
    extensions: paths.map((path) => ({ path, guard: false, loads: "all" as const })),
  };
  await createAgentSession({
    cwd: launch.cwd,
    model: host.model,
    modelRuntime: host.modelRuntime,
    resourceLoader: resourcesOf(host, all, await loadExtensions(host, all, createEventBus())),
    sessionManager: SessionManager.inMemory(launch.cwd, { id: launch.sessionId }, launch.entries),
    settingsManager: SettingsManager.inMemory(launch.settings, { projectTrusted: launch.trusted }),
  });
}

/** Returns what the child must do without, if anything. */
export async function standIn(
  pi: ExtensionAPI,
  host: AgentSession,
  launch: Launch,
  { model, apiKeys, providers, providerSources, mcpServers, mcpTools, skills }: Inheritance,
): Promise<string | undefined> {
  impersonate(host, { model, skills });
  for (const { name, config } of mcpServers) pi.registerMcpServer(name, config);
  for (const [name, config] of providers) pi.registerProvider(name, config);
  if (providerSources.length) await loadProviders(host, launch, providerSources);
  for (const [provider, key] of apiKeys) await host.modelRuntime.setRuntimeApiKey(provider, key);
  await host.modelRuntime.getAvailable();

  // Pi has no event for a server that has connected.
  const absent = (): string[] => mcpTools.filter((name) => !host.getToolDefinition(name));
  const deadline = Date.now() + MCP_WAIT_MS;
  while (absent().length && Date.now() < deadline) await sleep(POLL_MS);
  if (!absent().length) return undefined;
  return `It runs without ${listed(absent(), 5)}: the MCP server did not start a second time.`;
}
