// An in-process child's extensions, skills and providers. The child shares root's data and connections, and disturbs
// neither.
import { existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import {
  type AgentSession,
  type BeforeAgentStartEvent,
  type ContextEvent,
  createCodemodeExtension,
  createExtensionRuntime,
  createToolSearchExtension,
  DefaultResourceLoader,
  type EventBus,
  type Extension,
  getAgentDir,
  type LoadExtensionsResult,
  ModelRuntime,
  type ResourceLoader,
  SettingsManager,
  stripFrontmatter,
  type ToolCallEvent,
  type ToolDefinition,
} from "@earendil-works/pi-coding-agent";
import { isInside } from "../base/paths.ts";
import { readUtf8 } from "../base/text-files.ts";
import { splitModel } from "../core/spec.ts";
import { STOCK_TOOLS } from "../core/tool-names.ts";
import type { LaunchPlan } from "../kernel/ports.ts";
import {
  type Handler,
  handlersOf,
  loadExtensionFiles,
  mapHandlers,
  nameByFile,
  pendingProviders,
  type Runtime,
  setFlags,
  withContext,
  withDialogs,
  withoutMessages,
} from "../pi/compat/extensions.ts";
import {
  ASKED_EVENTS,
  type ChosenExtension,
  isFilterEvent,
  isSynthetic,
  STEERING_EVENTS,
} from "../policy/extensions.ts";
import { type Lease, onRootsBehalf } from "./extension-copies.ts";
import type { Launch } from "./launch.ts";
import { alsoFromTop, inTermsOf, seenFromRoot } from "./root-view.ts";

const BUILT_IN = { codemode: createCodemodeExtension, tool_search: createToolSearchExtension };

// With root's settings a loader would resolve, and even install, packages.
const NO_SETTINGS = SettingsManager.inMemory({}, { projectTrusted: false });

const MAX_SKILL_BYTES = 100_000;

export function guardFailure(path: string, error: string): Error {
  return new Error(`The guard ${path} failed to load in the child, so the child was not started: ${error}`);
}

/**
 * Lets a `before_agent_start` handler run, since some extensions set their tools up there, but not add to the prompt.
 */
const withoutPrompting =
  (handler: Handler): Handler =>
  async (event, ctx) => {
    const start = event as BeforeAgentStartEvent;
    await handler({ ...start, systemPromptOptions: structuredClone(start.systemPromptOptions) }, ctx);
  };

/** Lets a `context` handler drop and rewrite messages, but not add any. */
const withoutAdding =
  (handler: Handler): Handler =>
  async (event, ctx) => {
    const given = (event as ContextEvent).messages;
    const shown = { ...event, messages: [...given] };
    const { messages = shown.messages } = ((await handler(shown, ctx)) ?? {}) as Partial<ContextEvent>;
    if (messages.length <= given.length) return { messages };
    const known = new Set(given.map(({ role, timestamp }) => `${role} ${timestamp}`));
    return { messages: messages.filter(({ role, timestamp }) => known.has(`${role} ${timestamp}`)) };
  };

/**
 * Lets a handler hear a call that root's instance has let by. It can neither change it, stop it, nor ask the user
 * again.
 */
const overhearing =
  (handler: Handler): Handler =>
  async (event, ctx) => {
    const call = { ...event, input: structuredClone((event as ToolCallEvent).input) };
    const ui = withDialogs(ctx.ui, () => () => Promise.resolve(undefined));
    await handler(call, withContext(ctx, { ui, hasUI: false, abort: () => undefined })).catch(() => undefined);
  };

/** The extension with only those handlers that run in a child's own instance of it. */
function instanceFor(launch: Launch, chosen: ChosenExtension, extension: Extension, runtime: Runtime): Extension {
  const { loads, isAsked, isQuiet, seesFromRoot, sharesModules } = chosen;
  const needed: string[] = ["session_start", "session_shutdown", ...ASKED_EVENTS];
  const isOwnCall = (event: object): boolean => handlersOf(extension).tools.includes((event as ToolCallEvent).toolName);

  // A guard of calls that is here only to filter starts from saved entries, which may be older than root's state. So it
  // does not choose the child's tools either.
  const keepsTools = loads === "filters" && handlersOf(extension).events.includes("tool_call");

  return mapHandlers(extension, (type, given) => {
    const handler: Handler = isQuiet
      ? (event, ctx) => withoutMessages(runtime, () => given(event, ctx), { keepsTools })
      : given;
    if (loads === "filters" && !needed.includes(type) && !isFilterEvent(type)) return undefined;
    // Root's instance has judged the call. This one keeps track of its own tools, and of calls whose results it judges.
    if (isAsked && type === "tool_call") {
      return async (event, ctx) => {
        if (isOwnCall(event)) return handler(event, ctx);
        if (!handlersOf(extension).events.includes("tool_result")) return undefined;
        return overhearing(inTermsOf(launch.rootTools, type, seenFromRoot(launch, type, handler)))(event, ctx);
      };
    }
    if (!sharesModules && type === "tool_call") return alsoFromTop(launch, handler);
    if (isQuiet && type === "before_agent_start") return withoutPrompting(handler);
    if (isQuiet && type.startsWith("context")) return withoutAdding(handler);
    if (isQuiet && STEERING_EVENTS.includes(type)) return undefined;
    if (!seesFromRoot && !(isAsked && type === "tool_result")) return handler;
    // The permission system refuses a call to any tool that its own session lacks.
    const known = launch.rootTools.filter((name) => type !== "tool_call" || launch.tools.includes(name));
    return inTermsOf(known, type, seenFromRoot(launch, type, handler));
  });
}

export async function loadExtensions(
  root: AgentSession,
  launch: Launch,
  bus: EventBus,
  lease?: Lease,
): Promise<LoadExtensionsResult> {
  const chosen = launch.extensions.filter(({ loads }) => loads !== "nothing");
  const onDisk = chosen.filter(({ path }) => !isSynthetic(path));
  // A role may name a folder, in which only Pi's loader can find the extensions.
  const copied = onDisk.flatMap(({ path, sharesModules }) =>
    lease && !sharesModules && statSync(path, { throwIfNoEntry: false })?.isFile()
      ? [{ name: path, factory: lease.factoryOf(path) }]
      : [],
  );
  const files = onDisk.map(({ path }) => path).filter((path) => !copied.some(({ name }) => name === path));
  const isBuiltIn = (name: string): boolean =>
    launch.tools.includes(name) &&
    root.getAllTools().some((tool) => tool.name === name && tool.sourceInfo.source === "builtin");
  const factories = Object.entries(BUILT_IN).flatMap(([name, create]) => (isBuiltIn(name) ? [create()] : []));

  let result: LoadExtensionsResult = { extensions: [], errors: [], runtime: createExtensionRuntime() };
  if (onDisk.length || factories.length) {
    const loader = new DefaultResourceLoader({
      // Pi caches modules for one folder only, and would compile them all again for a worktree's.
      cwd: root.sessionManager.getCwd(),
      agentDir: getAgentDir(),
      settingsManager: NO_SETTINGS,
      eventBus: bus,
      additionalExtensionPaths: files,
      extensionFactories: [...copied, ...factories],
      noExtensions: true,
      noSkills: true,
      noPromptTemplates: true,
      noThemes: true,
      noContextFiles: true,
      systemPrompt: "",
      appendSystemPrompt: [],
    });
    const known = root.resourceLoader.getExtensions().extensions.map(({ path }) => path);
    result = await (!factories.length && !copied.length && files.every((file) => known.includes(file))
      ? loadExtensionFiles(loader, files)
      : loader.reload().then(() => loader.getExtensions()));
  }
  nameByFile(
    result,
    copied.map(({ name }) => name),
  );
  for (const { path } of onDisk.filter(({ guard }) => guard)) {
    const failure = result.errors.find((error) => isInside(error.path, path));
    if (failure || !result.extensions.some((loaded) => isInside(loaded.path, path))) {
      throw guardFailure(path, failure?.error ?? "it was not found");
    }
  }
  // An SDK host's inline extension has no file to load again, so root's instance of it filters for the child too.
  const lend = (extension: Extension): Extension =>
    mapHandlers(extension, (event, handler) => (isFilterEvent(event) ? handler : undefined));
  const inline = root.resourceLoader.getExtensions().extensions.filter(({ path }) => isSynthetic(path));
  const loaded = new Set([...result.extensions, ...inline.map(lend)]);
  const instances = chosen.flatMap((one) =>
    [...loaded]
      .filter((each) => isInside(each.path, one.path) && loaded.delete(each))
      .map((each) => instanceFor(launch, one, each, result.runtime)),
  );
  result.extensions = [...instances, ...result.extensions.filter((extension) => loaded.has(extension))];
  setFlags(result.runtime, launch.flags);
  return result;
}

/** Root's MCP and SDK tools. They run on root's connections, but as the child's own calls, under the child's guards. */
export function sharedTools(root: AgentSession, launch: Launch): ToolDefinition[] {
  return root.getAllTools().flatMap(({ name, sourceInfo: { path, source } }) => {
    const isPis = source === "builtin" && (STOCK_TOOLS.includes(name) || name in BUILT_IN);
    const definition = isSynthetic(path) && !isPis && launch.tools.includes(name) && root.getToolDefinition(name);
    if (!definition) return [];
    // A reload replaces the connection, so the tool is looked up again for each call.
    const execute: ToolDefinition["execute"] = onRootsBehalf((...args) =>
      (root.getToolDefinition(name) ?? definition).execute(...args),
    );
    return [{ ...definition, execute }];
  });
}

export function resourcesOf(root: AgentSession, launch: Launch, extensions: LoadExtensionsResult): ResourceLoader {
  const skills = root.resourceLoader.getSkills().skills.filter(({ name }) => launch.skills.includes(name));
  return {
    getExtensions: () => extensions,
    getSkills: () => ({ skills, diagnostics: [] }),
    getPrompts: () => ({ prompts: [], diagnostics: [] }),
    getThemes: () => ({ themes: [], diagnostics: [] }),
    getAgentsFiles: () => ({ agentsFiles: launch.agentsFiles }),
    getSystemPrompt: () => launch.systemPrompt,
    getSystemPromptSource: () => undefined,
    getAppendSystemPrompt: () => launch.appendPrompt,
    getAppendSystemPromptSources: () => [],
    extendResources: () => undefined,
    reload: () => Promise.resolve(),
  };
}

/** Root's models and logins. A provider that the child's extensions registered would replace root's, so they cannot. */
export const lentRuntime = ({ modelRuntime }: AgentSession): ModelRuntime =>
  new Proxy(modelRuntime, {
    get(target, key): unknown {
      if (/^(un)?register/.test(String(key))) return () => undefined;
      const value: unknown = Reflect.get(target, key);
      return typeof value === "function" ? value.bind(target) : value;
    },
  });

/** A runtime for a child whose provider keeps the state of one session, as the conversion package's does. */
export async function ownRuntimeFor(
  { modelRuntime: shared }: AgentSession,
  launch: Launch,
  { runtime }: LoadExtensionsResult,
): Promise<ModelRuntime | undefined> {
  const [provider] = splitModel(launch.model);
  const isNeeded = pendingProviders(runtime).some(
    ({ name, extensionPath }) => name === provider && launch.ownProviders.includes(extensionPath),
  );
  if (!isNeeded) return undefined;
  const own = await ModelRuntime.create();
  const key =
    shared.getProviderAuthStatus(provider).source === "runtime" && (await shared.getAuth(provider))?.auth.apiKey;
  if (key) await own.setRuntimeApiKey(provider, key);
  return own;
}

function skillText(file: string): string {
  const stats = statSync(file);
  if (!stats.isFile() || stats.size > MAX_SKILL_BYTES) return `It is too long to show here. Read ${file}.`;
  const text = readUtf8(file);
  try {
    return stripFrontmatter(text).trim();
  } catch {
    // Other hosts accept frontmatter that is not valid YAML.
    return text.trim();
  }
}

/** The skills that a role names, as parts of its prompt. A skill with no file of its own is root's. */
export function skillPrompts(root: AgentSession, { preloaded }: LaunchPlan): string[] {
  return preloaded.flatMap(({ name, file: own }) => {
    const file = own ?? root.resourceLoader.getSkills().skills.find((skill) => skill.name === name)?.filePath;
    // A branch switch can take a project's skill away between two tasks.
    return file && existsSync(file)
      ? [`Follow the skill "${name}". Its relative paths start in ${dirname(file)}.\n\n${skillText(file)}`]
      : [];
  });
}
