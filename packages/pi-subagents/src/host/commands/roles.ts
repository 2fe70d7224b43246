// What each role would get if root started it now.
import type { Role } from "../../config/role.ts";
import { findRole } from "../../config/roles.ts";
import { ROOT } from "../../core/paths.ts";
import { errorText, listed, oneLine } from "../../core/text.ts";
import { availableModels, keyOf, resolveModel } from "../../session/models.ts";
import { assertEquipped, equip, type RootTools, rootTools } from "../ceiling.ts";
import type { Tree } from "../tree.ts";
import { capped } from "./reports.ts";

const MAX_ROLES = 30;

/** Throws what a spawn would. */
export function outfit(tree: Tree, role: Role, catalog: RootTools): string[] {
  if (role.refusal) throw new Error(role.refusal);
  const { root } = tree;
  const own = role.model ? resolveModel(role.model, availableModels(root), root.model?.provider) : undefined;
  const model = own?.model ?? root.model;
  const equipment = equip(tree, role, ROOT, catalog);
  assertEquipped(tree, role, equipment, role.check);
  const { tools, withheld } = equipment;
  return [
    `model: ${model ? keyOf(model) : "none"}${own ? "" : " (the parent's)"}, thinking ${role.thinking ?? own?.thinking ?? root.thinkingLevel}`,
    `tools: ${listed(tools, 20) || "none"}${withheld.length ? ` (not ${withheld.join(", ")}, which root lacks)` : ""}`,
  ];
}

export function roles(tree: Tree, name: string): string {
  const known = tree.config.roles;
  const chosen = name ? [known.get(name.toLowerCase()) ?? findRole(known, name)] : [...known.values()];
  const catalog = rootTools(tree);
  const blocks = chosen.map((role) => {
    const lines = [`${role.name} (${role.source})`];
    try {
      lines.push(...outfit(tree, role, catalog));
    } catch (error) {
      lines.push(`cannot run: ${errorText(error)}`);
    }
    if (role.ignored.length) lines.push(`ignored: ${listed(role.ignored, 10)}`);
    return lines.map((line) => oneLine(line, 500)).join("\n  ");
  });
  const hint = blocks.length > MAX_ROLES ? ["To see one: /agents roles <name>"] : [];
  return [...capped(blocks, MAX_ROLES), ...hint].join("\n") || "Every role is disabled.";
}
