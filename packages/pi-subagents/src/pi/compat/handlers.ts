// Changes how one loaded extension handles events and commands.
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
