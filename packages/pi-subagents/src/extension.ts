// Wires the parts together. It, index.ts and bridge.ts are the only files that may see all of them.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { registerCommands } from "./commands/register.ts";
import { connect } from "./pi/lifecycle.ts";
import { PiRunner } from "./runners/runner.ts";
import { scripts } from "./runners/script/scripts.ts";
import { FileStore } from "./storage/store.ts";
import { defineTools } from "./tools/definitions.ts";
import { serveExtensions } from "./tools/for-extensions.ts";
import { registerTools } from "./tools/register.ts";
import { toolCard } from "./tui/cards.ts";
import { registerScreen } from "./tui/register.ts";
import { workspacesOnDemand } from "./features/worktrees/on-demand.ts";

export function register(pi: ExtensionAPI): void {
  const connection = connect(pi, (root) => ({
    runner: new PiRunner(root, defineTools),
    workspaces: workspacesOnDemand(
      () => {
        const settings = root.session.settingsManager;
        return { path: settings.getShellPath(), commandPrefix: settings.getShellCommandPrefix() };
      },
      () => root.session.sessionManager.getCwd(),
    ),
    scripts,
    openStore: () => new FileStore(root.location),
  }));
  registerTools(pi, connection, toolCard);
  serveExtensions(pi, connection.fromExtension);
  registerCommands(pi, connection, registerScreen(pi, connection));
}
