// Joins the parts. Only the files directly in this folder may see all of them.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { PiRunner } from "./child/runner.ts";
import { registerCommands } from "./commands/register.ts";
import { detachCustodian } from "./features/detach/index.ts";
import { connect } from "./pi/lifecycle.ts";
import { defineTools } from "./tools/definitions.ts";
import { registerTools, serveExtensions } from "./tools/register.ts";
import { toolCard } from "./tui/cards.ts";
import { registerScreen } from "./tui/register.ts";
import { FEATURES } from "./wiring.ts";

export function register(pi: ExtensionAPI): void {
  const connection = connect(pi, {
    features: FEATURES,
    makeRunner: (root) => new PiRunner(root, defineTools, FEATURES),
    custodian: detachCustodian,
  });
  registerTools(pi, connection, toolCard);
  serveExtensions(pi, connection.fromExtension);
  registerCommands(pi, connection, registerScreen(pi, connection));
}
