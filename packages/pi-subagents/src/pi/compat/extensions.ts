// What we read of Pi's loaded extensions, and the patches that change how one handles events and commands.
import { AsyncLocalStorage } from "node:async_hooks";
import {
  type AgentSession,
  createSyntheticSourceInfo,
  DefaultResourceLoader,
  type Extension,
  type ExtensionContext,
  type ExtensionEvent,
  type ExtensionRunner,
  type ExtensionUIContext,
  type LoadExtensionsResult,
} from "@earendil-works/pi-coding-agent";

export type Handler = (event: object, ctx: ExtensionContext) => Promise<unknown>;
type Handlers = NonNullable<ReturnType<Extension["handlers"]["get"]>>;
export type Runtime = LoadExtensionsResult["runtime"];

/** Pi takes any UI context for a person who can answer. This one only records that nobody could. */
export function denyHavingUi(runner: ExtensionRunner): void {
  runner.hasUI = () => false;
}

/** Loads files that are known to be extensions. `reload` would first search the disk for every kind of resource. */
export async function loadExtensionFiles(
  loader: DefaultResourceLoader,
  files: string[],
): Promise<LoadExtensionsResult> {
  const direct = loader as unknown as { loadExtensionPaths?(paths: string[]): Promise<LoadExtensionsResult> };
  if (direct.loadExtensionPaths) return direct.loadExtensionPaths(files);
  await loader.reload();
  return loader.getExtensions();
}

/** Pi has no mark on an extension that restricts, so guards are known by what they handle. */
export const handlersOf = ({ handlers, tools }: Extension): { events: string[]; tools: string[] } => ({
  events: [...handlers.keys()],
  tools: [...tools.keys()],
});

/**
 * A view of a loaded extension with each handler replaced by what `change` gives for it, if anything. It covers the
 * handlers that are added later too.
 */
export function mapHandlers(
  extension: Extension,
  change: (event: string, handler: Handler) => Handler | undefined,
): Extension {
  const get = (event: string): Handlers | undefined =>
    extension.handlers.get(event)?.flatMap((handler) => (change(event, handler) as Handlers[number] | undefined) ?? []);
  const handlers = new Proxy(extension.handlers, {
    get(target, key): unknown {
      const value: unknown = Reflect.get(target, key);
      if (key === "get") return get;
      return typeof value === "function" ? value.bind(target) : value;
    },
  });
  return { ...extension, handlers, commands: new Map() };
}

/** An extension with one handler for these events. Going through a loader would search the disk for every child. */
export const extensionOf = (path: string, events: readonly string[], handler: Handler): Extension => ({
  path,
  resolvedPath: path,
  sourceInfo: createSyntheticSourceInfo(path, { source: "inline" }),
  handlers: new Map(events.map((event) => [event, [handler] as Handlers])),
  tools: new Map(),
  messageRenderers: new Map(),
  commands: new Map(),
  flags: new Map(),
  shortcuts: new Map(),
});

/** Pi calls an extension that was given as a function `<inline:name>`. Where that name is a file, it gets the file's. */
export function nameByFile({ extensions, errors, runtime }: LoadExtensionsResult, files: string[]): void {
  const named = (path: string): string => files.find((file) => path === `<inline:${file}>`) ?? path;
  for (const extension of extensions) extension.path = extension.sourceInfo.path = named(extension.path);
  for (const error of errors) error.path = named(error.path);
  for (const pending of [...runtime.pendingProviderRegistrations, ...runtime.pendingNativeProviderRegistrations])
    pending.extensionPath = named(pending.extensionPath);
}

/** The context with some members replaced. The others stay getters, which Pi uses to tell that it is stale. */
export const withContext = (ctx: ExtensionContext, members: Partial<ExtensionContext>): ExtensionContext =>
  Object.defineProperties({} as ExtensionContext, {
    ...Object.getOwnPropertyDescriptors(ctx),
    ...Object.getOwnPropertyDescriptors(members),
  });

const DIALOGS = ["select", "confirm", "input", "editor", "custom"] as const;
type OpenDialog = (...args: unknown[]) => Promise<unknown>;

/** The UI with each way to ask the user replaced by what `change` gives for it. */
export function withDialogs(
  ui: ExtensionUIContext,
  change: (open: OpenDialog, name: string) => OpenDialog,
): ExtensionUIContext {
  const changed = DIALOGS.map((name) => [
    name,
    change((...args) => Reflect.apply(ui[name], ui, args) as Promise<unknown>, name),
  ]);
  return { ...ui, ...(Object.fromEntries(changed) as object) };
}

const SENDING = ["sendMessage", "sendUserMessage"] as const;
const MUTABLE = [...SENDING, "setActiveTools"] as const;
type Action = (typeof MUTABLE)[number];

const muted = new AsyncLocalStorage<{ runtime: Runtime; actions: readonly Action[] }>();
const patched = new WeakSet<Runtime>();

/**
 * While `work` lasts, the messages that it has extensions send are dropped, and with `keepsTools` their changes of the
 * active tools too. The runtime must be bound to its session.
 */
export async function withoutMessages<Result>(
  runtime: Runtime,
  work: () => Promise<Result>,
  { keepsTools = false } = {},
): Promise<Result> {
  for (const name of patched.has(runtime) ? [] : MUTABLE) {
    const act = runtime[name];
    runtime[name] = (...args: unknown[]): void => {
      const scope = muted.getStore();
      if (scope?.runtime !== runtime || !scope.actions.includes(name)) Reflect.apply(act, runtime, args);
    };
  }
  patched.add(runtime);
  const scope = { runtime, actions: keepsTools ? [...MUTABLE] : [...SENDING] };
  try {
    return await muted.run(scope, work);
  } finally {
    scope.actions = [];
  }
}

/** The tools that are active until an extension says otherwise. */
export function startingTools(session: AgentSession): string[] {
  const { _initialActiveToolNames: chosen = [] } = session as unknown as { _initialActiveToolNames?: string[] };
  const isOnByDefault = (name: string): boolean => session.getToolDefinition(name)?.defaultActive !== false;
  return session
    .getAllTools()
    .filter(({ name, exposure, sourceInfo }) =>
      sourceInfo.source === "builtin" ? chosen.includes(name) : exposure === "direct" && isOnByDefault(name),
    )
    .map(({ name }) => name);
}

export function setFlags(runtime: Runtime, flags: [string, string | boolean][]): void {
  for (const [name, value] of flags) runtime.flagValues.set(name, value);
}

/** The providers that extensions have asked to register, before they have a session. */
export const pendingProviders = (runtime: Runtime): { name: string; extensionPath: string }[] => [
  ...runtime.pendingProviderRegistrations,
  ...runtime.pendingNativeProviderRegistrations.map((native) => ({ ...native, name: native.provider.id })),
];

// A reload evaluates this module again, and the class is to be patched once.
const OWNERS = Symbol.for("@pi-chimera/pi-subagents:providers");
type Registration = { name: string; extensionPath?: string };
type Owners = WeakMap<Runtime, Registration[]>;
const shared = globalThis as { [OWNERS]?: Owners };

/**
 * Pi forgets which extension registered a provider right after it has asked its loader for the extensions. So call this
 * while they load.
 */
export function watchProviders(): void {
  if (shared[OWNERS]) return;
  const owners: Owners = (shared[OWNERS] = new WeakMap());
  const { prototype } = DefaultResourceLoader;
  const getExtensions = Reflect.get(prototype, "getExtensions");
  prototype.getExtensions = function (this: DefaultResourceLoader): LoadExtensionsResult {
    const result = getExtensions.call(this);
    const { runtime } = result;
    // The probes refuse a Pi without these lists, and root itself must still start.
    if (!runtime?.pendingProviderRegistrations || !runtime.pendingNativeProviderRegistrations) return result;
    const virtual = runtime.pendingVirtualModelRegistrations ?? [];
    const pending = [
      ...pendingProviders(runtime),
      ...virtual.map((one) => ({ ...one, name: one.definition.provider })),
    ];
    if (pending.length) owners.set(runtime, pending);
    return result;
  };
}

export const providersOf = ({ resourceLoader }: AgentSession, path: string): string[] =>
  (shared[OWNERS]?.get(resourceLoader.getExtensions().runtime) ?? [])
    .filter(({ extensionPath }) => extensionPath === path)
    .map(({ name }) => name);

/** Puts `around` round each of the extension's handlers. */
export function aroundHandlers(
  extension: Extension,
  around: (handle: () => Promise<unknown>, event: ExtensionEvent) => Promise<unknown>,
): void {
  for (const handlers of extension.handlers.values()) {
    for (const [index, handler] of handlers.entries()) {
      handlers[index] = (...args) => around(() => handler(...args), args[0] as ExtensionEvent);
    }
  }
}

/** Gives the extension `substitute` in place of each event of this type, if it handles such a substitute at all. */
export function substituteEvent({ handlers }: Extension, type: string, substitute: ExtensionEvent): void {
  const substitutes = handlers.get(substitute.type)?.map((handler): typeof handler => {
    return (_event, ...rest) => handler(substitute, ...rest);
  });
  if (substitutes) handlers.set(type, substitutes);
}

/** Puts `around` round each of the extension's commands and shortcuts. `name` is what the user typed. */
export function aroundControls(
  { commands, shortcuts }: Extension,
  around: (handle: () => Promise<void>, name: string) => Promise<void>,
): void {
  for (const [name, command] of commands) {
    const { handler } = command;
    command.handler = (...args) => around(() => handler(...args), `/${name}`);
  }
  for (const [key, shortcut] of shortcuts) {
    const { handler } = shortcut;
    shortcut.handler = (...args) => around(async () => handler(...args), key);
  }
}
