import { type ExtensionAPI, VERSION } from "@earendil-works/pi-coding-agent";

const OLDEST_PI = "1.10.0";

export default async function subagents(pi: ExtensionAPI): Promise<void> {
  if (VERSION.localeCompare(OLDEST_PI, "en", { numeric: true }) < 0) {
    const message = `pi-subagents needs Pi ${OLDEST_PI} or newer, and this is ${VERSION}. Run \`pi update\`.`;
    pi.on("session_start", (_event, ctx) => (ctx.hasUI ? ctx.ui.notify(message, "error") : console.error(message)));
    return;
  }
  // Loaded only now, since an older Pi lacks some of what it imports.
  const { register } = await import("./extension.ts");
  register(pi);
}
