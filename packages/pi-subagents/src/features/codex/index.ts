// Gives children the tools of the Codex conversion package. policy/tool-meanings.ts says what each of them stands for.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { CONFIG_DIR_NAME } from "@earendil-works/pi-coding-agent";
import type { Finding } from "../../api/user.ts";
import { lazy } from "../../base/lazy.ts";
import { listed } from "../../base/text.ts";
import { CONVERSION_PACKAGE } from "../../contract/extension-inheritance.ts";
import type { Role } from "../../core/role.ts";
import type { Settings } from "../../core/settings.ts";
import { STOCK_TOOLS } from "../../core/tool-names.ts";
import type { Kernel } from "../../kernel/kernel.ts";
import type { Service } from "../../kernel/service.ts";
import type { Attached } from "../../pi/attached.ts";
import { identifyConversion } from "../../pi/snapshot.ts";
import { withoutForbidden } from "../../policy/capabilities.ts";
import { CODEX_READER, isUnbounded } from "../../policy/tools.ts";
import { type ChosenExtension, extensionPolicy, guardsTools, isNamed } from "../../policy/extensions.ts";
import type { RootSnapshot } from "../../policy/snapshot.ts";
import type { Feature } from "../feature.ts";

const SHELL = ["exec_command", "write_stdin", "exec", "wait", "notebook"];
const GIVES: Record<string, string[]> = {
  bash: SHELL,
  powershell: SHELL,
  edit: ["apply_patch"],
  write: ["apply_patch"],
  read: ["view_image"],
};

/** The package's tools that these capabilities give. The package then picks among them for the child's own model. */
function codexToolsFor(tools: string[], inheritedToolNames: string[]): string[] {
  const given = tools.filter((name) => STOCK_TOOLS.includes(name)).flatMap((name) => GIVES[name] ?? []);
  return inheritedToolNames.filter((name) => given.includes(name));
}

/**
 * The conversion package's path, if the child loads it, and the tools of it that the child may have. A guard knows tools
 * by name, and one that watches `bash` lets `exec_command` by, so a guarded child gets none that root does not use.
 */
function conversionFor(
  root: RootSnapshot,
  settings: Settings,
  role: Role,
  { tools, extensions }: { tools: string[]; extensions: ChosenExtension[] },
): { conversion?: string; projected: string[] } {
  const own = root.extensions.filter((extension) => extensions.some(({ path }) => path === extension.path));
  const conversion = own.find(({ isConversion }) => isConversion);
  const hasOwnGuard = role.needsPermissionSystem || own.length < extensions.length;
  if (!conversion || hasOwnGuard) return { conversion: conversion?.path, projected: [] };
  const isFree = root.activeTools.includes("exec") || !own.some((other) => other !== conversion && guardsTools(other));
  // A role that leaves the package out may still need it for its provider.
  const isWanted = (name: string): boolean =>
    extensionPolicy(conversion, role, settings) !== "unwanted" || [...(role.tools ?? []), ...role.grant].includes(name);
  const offered = root.inheritedToolNames.filter(
    (name) => isWanted(name) && (isFree || root.activeTools.includes(name)),
  );
  return { conversion: conversion.path, projected: codexToolsFor(tools, offered) };
}

function checkConversion({ kernel: { tree }, root }: Attached): Finding {
  const { inheritedToolNames, tools } = root.snapshot();
  const source = root.session.getAllTools().find(({ name }) => inheritedToolNames.includes(name))?.sourceInfo;
  if (!source) return [`${CONVERSION_PACKAGE} is not loaded, and is optional`];
  const version = identifyConversion(source)?.version ?? "of unknown version";
  const excluded = tree.config.settings.extensions.exclude.some((entry) =>
    tools.some((tool) => inheritedToolNames.includes(tool.name) && isNamed(tool.source, entry)),
  );
  return [
    `${CONVERSION_PACKAGE} ${version}, with ${listed(inheritedToolNames, 12)}`,
    ...(excluded ? ["Children do not get its tools. Fix: take it out of extensions.exclude."] : []),
  ];
}

const start = ({ tree }: Kernel): Service => ({
  prepareSpawn({ role, root, spec }) {
    if (!root.inheritedToolNames.length || role.runner || spec.runner === "script") return;
    // The package reads a project's settings in `session_start` alone, which an in-process child cannot give it.
    const file = join(tree.config.place.cwd, CONFIG_DIR_NAME, "pi-codex-conversion.json");
    if (tree.root.isProjectTrusted() && existsSync(file)) spec.runner = "process";
  },
  extendPlan(plan, { role, child, root }) {
    const { conversion, projected } = conversionFor(root, tree.config.settings, role, child);
    if (!conversion) return;
    plan.conversion = conversion;
    plan.ownProviders.push(conversion);
    // The package starts its own processes and writes files itself, so a confined child keeps Pi's tools.
    const covered = projected.filter((name) => isUnbounded(child) || name === CODEX_READER);
    plan.tools.push(...withoutForbidden(root, role, covered));
  },
});

export const codex: Feature = {
  start,
  checkExtensions: (attached) => ({ Conversion: () => checkConversion(attached) }),
  loadChildModule: lazy(() => import("./session-part.ts")),
};
