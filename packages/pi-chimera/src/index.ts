import { fileURLToPath } from "node:url";
import { type ExtensionAPI, VERSION } from "@earendil-works/pi-coding-agent";
import { Type } from "typebox";
import { collectMetadata, type Metadata } from "./metadata.ts";
import { report } from "./report.ts";

const OLDEST_PI = "1.10.0";

export default function chimera(pi: ExtensionAPI): void {
  if (VERSION.localeCompare(OLDEST_PI, "en", { numeric: true }) < 0) {
    const message = `pi-chimera needs Pi ${OLDEST_PI} or newer, and this is ${VERSION}. Run \`pi update\`.`;
    pi.on("session_start", (_event, ctx) => (ctx.hasUI ? ctx.ui.notify(message, "error") : console.error(message)));
    return;
  }

  const ownPath = fileURLToPath(import.meta.url);
  const metadata = (): Metadata => collectMetadata(pi.getAllTools(), pi.getActiveTools(), ownPath);

  pi.registerTool({
    name: "codex_conversion_metadata",
    label: "Codex conversion metadata",
    description:
      "Report whether the Codex conversion package is loaded, which of its tools are active, " +
      "and which extensions have tools that a child agent may get. Changes nothing.",
    parameters: Type.Object({}),
    annotations: { readOnlyHint: true, openWorldHint: false },
    execute() {
      const details = metadata();
      return Promise.resolve({ content: [{ type: "text", text: JSON.stringify(details) }], details });
    },
  });

  pi.registerCommand("codex-compat", {
    description: "Show the Codex conversion tools and what a child agent can get",
    handler(_args, ctx) {
      const text = report(metadata(), pi.getAllTools(), pi.getActiveTools());
      if (ctx.hasUI) ctx.ui.notify(text, "info");
      else console.error(text);
      return Promise.resolve();
    },
  });
}
