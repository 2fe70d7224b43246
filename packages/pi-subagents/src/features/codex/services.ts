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

type PreflightAnswer = { block?: boolean; reason?: string } | undefined;
export type Preflight = (call: NestedCall) => PreflightAnswer | Promise<PreflightAnswer>;

interface Broker {
  protocol: string;
  isActive(): boolean;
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

/** Calls off the guards that have registered on this bus through the package's helper, which follows the last broker. */
export function dismissPreflights(bus: EventBus): void {
  const idle: Broker = { protocol: PREFLIGHT, isActive: () => true, register: () => () => undefined };
  bus.emit(`${PREFLIGHT}/available`, idle);
}

/**
 * Returns a function that lists the guards that are registered with the package now. Its broker keeps them to itself, but they
 * move to whichever broker is announced. So this announces one that notes each guard, and hands it on to the real one.
 */
export function trackPreflights(bus: EventBus): () => Preflight[] {
  const guards = new Set<Preflight>();
  let broker: Broker | undefined;
  let hasThemAll = false;
  const relay: Broker = {
    protocol: PREFLIGHT,
    isActive: () => broker?.isActive() ?? false,
    register(guard) {
      const leave = broker?.register(guard);
      guards.add(guard);
      return () => {
        guards.delete(guard);
        leave?.();
      };
    },
  };
  // A guard that registers later asks for the real broker, and all the others go back to that with it.
  bus.on(`${PREFLIGHT}/available`, (offer) => {
    if (offer !== relay) [broker, hasThemAll] = [offer as Broker, false];
  });
  bus.emit(`${PREFLIGHT}/request`, { protocol: PREFLIGHT });
  return () => {
    if (broker && !hasThemAll) bus.emit(`${PREFLIGHT}/available`, relay);
    hasThemAll = true;
    return [...guards];
  };
}
