import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { ROOT } from "../core/paths.ts";
import { defineTools } from "../tools/definitions.ts";
import { toolCard } from "../tui/cards.ts";
import { ceilingOf, listRoles, rootTools } from "./ceiling.ts";
import { registerCommands } from "./commands.ts";
import { manageTree } from "./lifecycle.ts";
import { registerScreen } from "./screen.ts";

export function register(pi: ExtensionAPI): void {
  const tree = manageTree(pi);
  registerCommands(pi, tree, registerScreen(pi, tree));
  const roles = (): string => {
    try {
      const catalog = rootTools(tree());
      return listRoles(tree().config.roles, ceilingOf(tree(), ROOT, catalog), catalog);
    } catch {
      // Pi works out the tools once before `session_start`, and again before each request.
      return "";
    }
  };
  for (const tool of defineTools((name, args, signal) => tree().call(ROOT, name, args, signal), roles)) {
    pi.registerTool({ ...tool, ...toolCard(tool.name) });
  }
}
