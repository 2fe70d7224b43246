// Reads root's session into the plain data that policy/ decides on.
import { basename, dirname, parse } from "node:path";
import { fileURLToPath } from "node:url";
import { type Api, getSupportedThinkingLevels, type Model } from "@earendil-works/pi-ai";
import type { AgentSession, SourceInfo, ToolInfo } from "@earendil-works/pi-coding-agent";
import {
  collectInheritedExtensionMetadata,
  CONVERSION_PACKAGE,
  identifyPackage,
  manifestAbove,
  type PackageIdentity,
} from "../contract/extension-inheritance.ts";
import { STOCK_TOOLS } from "../core/tool-names.ts";
import { keyOf, withKey } from "../policy/models.ts";
import type { ModelInfo, Models, RootSnapshot, Source } from "../policy/snapshot.ts";
import { insideExec } from "../policy/tool-meanings.ts";
import { GATEWAYS } from "../policy/tools.ts";
import { handlersOf, providersOf, startingTools } from "./compat/extensions.ts";
import { isFlatRate } from "./spend.ts";

const OWN_PATH = fileURLToPath(new URL("../index.ts", import.meta.url));

/** The names that extensions give to a tool that switches their other tools on, such as `web_enable`. */
const ENABLER = /(^|_)(enable|activate)(_|$)|(load|search)_tools?$|^mcp$/;

/** What a person may call an extension: its file, its folder when the file is an index, or its package. */
function namesOf({ path, origin, source }: SourceInfo): string[] {
  const { name, base, dir } = parse(path.replace(/^builtin:/, ""));
  const folder = ["src", "dist"].includes(basename(dir)) ? dirname(dir) : dir;
  const own = name === "index" ? [basename(folder)] : [name, base];
  const inPackage = origin === "package" || name === "index" ? manifestAbove(path)?.name : undefined;
  return [...own, ...(typeof inPackage === "string" ? [inPackage, basename(inPackage)] : []), source];
}

/** The tools that the model could switch on, by calling another tool of the same extension. */
export function enableableTools(session: AgentSession): string[] {
  const enablers = session.getActiveToolNames().filter((name) => ENABLER.test(name));
  const all = enablers.length ? session.getAllTools() : [];
  const paths = all.filter(({ name }) => enablers.includes(name)).map(({ sourceInfo }) => sourceInfo.path);
  return all
    .filter(({ name, exposure }) => exposure === "direct" && !STOCK_TOOLS.includes(name))
    .filter(({ sourceInfo }) => paths.includes(sourceInfo.path) && sourceInfo.source !== "builtin")
    .map(({ name }) => name);
}

/**
 * Tells whether an extension is the Codex conversion package. The contract passes over a copy in an `extensions` folder
 * or setting. Such a copy takes a child's tools away all the same, so it is looked up as one that came with `-e` would
 * be.
 */
export const identifyConversion = (source: SourceInfo): PackageIdentity | null =>
  identifyPackage(source.origin === "package" ? source : { ...source, source: "cli" }, CONVERSION_PACKAGE);

/** The tools that the session's `exec` calls itself, and that Pi therefore does not count as callable. */
function callableInExec(session: AgentSession): string[] {
  if (!session.getActiveToolNames().includes("exec")) return [];
  const tools = session.getAllTools();
  const owner = tools.find(({ name }) => name === "exec")?.sourceInfo.path;
  return insideExec(tools.filter(({ sourceInfo }) => sourceInfo.path === owner).map(({ name }) => name));
}

export function usableTools(session: AgentSession): string[] {
  const active = [...new Set([...session.getActiveToolNames(), ...enableableTools(session)])];
  if (!active.some((name) => GATEWAYS.includes(name))) return active;
  return [...new Set([...active, ...session.getCallableToolNames(), ...callableInExec(session)])];
}

/** Root's own model need not be in the catalogue: `--model` takes any id. */
export function availableModels({ model, modelRuntime }: AgentSession): Model<Api>[] {
  const known = modelRuntime.getAvailableSnapshot();
  return model && !known.some((other) => keyOf(other) === keyOf(model)) ? [model, ...known] : [...known];
}

export const modelFor = (root: AgentSession, key: string): Model<Api> =>
  root.model && keyOf(root.model) === key ? root.model : withKey(key, availableModels(root));

export const describeModel = (session: AgentSession, model: Model<Api>): ModelInfo => ({
  provider: model.provider,
  id: model.id,
  levels: getSupportedThinkingLevels(model),
  contextWindow: model.contextWindow || Infinity,
  maxOutput: model.maxTokens,
  price: isFlatRate(session, model.provider)
    ? { input: 0, output: 0 }
    : { input: 0, output: 0, ...(model.cost as object) },
});

export function modelsOf(session: AgentSession): Models {
  const describe = (model: Model<Api>): ModelInfo => describeModel(session, model);
  return {
    current: session.model && describe(session.model),
    thinking: session.thinkingLevel,
    available: availableModels(session).map(describe),
    scoped: session.scopedModels.map(({ model }) => describe(model)),
  };
}

/**
 * Returns a function that takes a snapshot. One is taken whenever one is needed, since root's tools change with its
 * model.
 */
export function snapshotsOf(session: AgentSession): () => RootSnapshot {
  // Names come from manifests on disk, and stay valid for as long as an extension is loaded.
  const sources = new WeakMap<SourceInfo, Source & { isConversion: boolean }>();
  function sourceOf(info: SourceInfo): Source & { isConversion: boolean } {
    const source = sources.get(info) ?? {
      path: info.path,
      isBuiltIn: info.source === "builtin",
      names: namesOf(info),
      isConversion: Boolean(identifyConversion(info)),
    };
    sources.set(info, source);
    return source;
  }
  // The contract reads the disk for every tool, and several snapshots are taken for each child.
  let inherited: { loaded: object; key: string; extensionPaths: string[] } | undefined;
  function extensionPathsOf(tools: ToolInfo[], activeTools: string[]): string[] {
    const loaded = session.extensionRunner;
    const key = JSON.stringify([activeTools, tools.map(({ name, sourceInfo }) => [name, sourceInfo.path])]);
    if (inherited?.loaded !== loaded || inherited.key !== key)
      inherited = { loaded, key, ...collectInheritedExtensionMetadata(tools, activeTools, OWN_PATH) };
    return inherited.extensionPaths;
  }
  return () => {
    const { resourceLoader: loader } = session;
    const [tools, activeTools] = [session.getAllTools(), session.getActiveToolNames()];
    const inheritedToolNames = tools.filter((tool) => sourceOf(tool.sourceInfo).isConversion).map(({ name }) => name);
    return {
      tools: tools.map(({ name, sourceInfo }) => ({ name, source: sourceOf(sourceInfo) })),
      activeTools,
      usableTools: usableTools(session),
      switchedOff: startingTools(session).filter((name) => !activeTools.includes(name)),
      inheritedToolNames,
      extensionPaths: extensionPathsOf(tools, activeTools),
      extensions: loader.getExtensions().extensions.map((extension) => ({
        ...sourceOf(extension.sourceInfo),
        path: extension.path,
        ...handlersOf(extension),
        providers: providersOf(session, extension.path),
      })),
      skills: loader.getSkills().skills.map(({ name }) => name),
      systemPrompt: loader.getSystemPrompt(),
      appendPrompt: loader.getAppendSystemPrompt(),
    };
  };
}

/** The keys that are in no file, as that of `--api-key`. */
export async function runtimeKeys({ modelRuntime: models }: AgentSession): Promise<[provider: string, key: string][]> {
  const keys: [string, string][] = [];
  for (const { id } of models.getProviders()) {
    const key = models.getProviderAuthStatus(id).source === "runtime" && (await models.getAuth(id))?.auth.apiKey;
    if (key) keys.push([id, key]);
  }
  return keys;
}
