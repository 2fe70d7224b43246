// What the Codex conversion package offers to other extensions over `pi.events`.
import type { EventBus, ExtensionContext } from "@earendil-works/pi-coding-agent";

const PREFLIGHT = "@howaboua/pi-codex-conversion/code-mode-preflight/v1";

/** A call that a script makes inside `exec`. Pi does not see it. The input of `apply_patch` is the patch's text. */
interface NestedCall {
  toolName: string;
  input: unknown;
  toolCallId: string;
  cwd: string;
  extensionContext: ExtensionContext;
  signal: AbortSignal;
}

type Verdict = { block?: boolean; reason?: string } | undefined;
type Preflight = (call: NestedCall) => Verdict | Promise<Verdict>;

interface Broker {
  register(preflight: Preflight): () => void;
}

/** Asks the package for one of its services. The bus is synchronous, so the answer is there at once or never. */
export function service<T>(bus: EventBus, prefix: string, protocol: unknown): T | undefined {
  let found: T | undefined;
  const stop = bus.on(`${prefix}available`, (offer) => (found = offer as T));
  bus.emit(`${prefix}request`, { protocol });
  stop();
  return found;
}

/** Lets `preflight` block the calls inside `exec`. Without the package it does nothing. */
export function onNestedCall(bus: EventBus, preflight: Preflight): void {
  service<Broker>(bus, `${PREFLIGHT}/`, PREFLIGHT)?.register(preflight);
}
