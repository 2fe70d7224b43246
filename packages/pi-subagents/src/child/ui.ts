// What extensions get for a UI when they act for a child.
import type { ExtensionUIContext } from "@earendil-works/pi-coding-agent";
import type { SupervisorChannel } from "../kernel/channel.ts";

/** Dialogs go to the user. All else stays as Pi's stand-in for no UI has it, so root's screen is left alone. */
export function uiFor(
  inert: ExtensionUIContext,
  channel: SupervisorChannel,
  hasUi: boolean,
  custom: ExtensionUIContext["custom"] | undefined,
): ExtensionUIContext {
  const text = (answer: unknown): string | undefined => (typeof answer === "string" ? answer : undefined);
  // Without a word, its answer would pass for the user's refusal.
  const unshown = async <T>(): Promise<T> => {
    if (hasUi) channel.report({ type: "warning", text: `An extension's own dialog needs "runner": "in-process".` });
    else await channel.ask({ method: "input", title: "an extension's own dialog" });
    return undefined as T;
  };
  return {
    ...inert,
    custom: (hasUi && custom) || unshown,
    select: (title, options, { timeout, signal } = {}) =>
      channel.ask({ method: "select", title, options, timeout }, signal).then(text),
    confirm: (title, message: string | undefined, { timeout, signal } = {}) =>
      channel
        .ask({ method: "confirm", title, message: message ?? "", timeout }, signal)
        .then((answer) => answer === true),
    input: (title, placeholder, { timeout, signal } = {}) =>
      channel.ask({ method: "input", title, text: placeholder, timeout }, signal).then(text),
    editor: (title, prefill) => channel.ask({ method: "editor", title, text: prefill }).then(text),
    // Many extensions greet at start-up, which would be said once for each child.
    notify: (message, level = "info") => level === "info" || channel.report({ type: "warning", text: message }),
  };
}
