// Changes how one extension of a child's session handles events.
import type { Extension, ExtensionEvent } from "@earendil-works/pi-coding-agent";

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
