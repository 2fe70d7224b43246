// What we read of Pi's loaded extensions, and change in a child's.
import type {
  AgentSession,
  DefaultResourceLoader,
  Extension,
  ExtensionRunner,
  LoadExtensionsResult,
} from "@earendil-works/pi-coding-agent";

type Runtime = LoadExtensionsResult["runtime"];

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

/** A copy of a loaded extension that handles only these events, and has no commands. */
export function borrow(extension: Extension, events: string[]): Extension {
  const handlers = new Map([...extension.handlers].filter(([event]) => events.includes(event)));
  return { ...extension, handlers, commands: new Map() };
}

export function setFlags(runtime: Runtime, flags: [string, string | boolean][]): void {
  for (const [name, value] of flags) runtime.flagValues.set(name, value);
}

/** The providers that extensions have asked to register, before they have a session. */
export const pendingProviders = (runtime: Runtime): { name: string; extensionPath: string }[] => [
  ...runtime.pendingProviderRegistrations,
  ...runtime.pendingNativeProviderRegistrations.map((native) => ({ ...native, name: native.provider.id })),
];

/** A promise for each MCP server that is still connecting. An older Pi has no list of them. */
export const pendingServers = ({ resourceLoader }: AgentSession): Promise<unknown>[] =>
  [...(resourceLoader.getExtensions().runtime.pendingNamespaces?.values() ?? [])].map(({ ready }) => ready);
