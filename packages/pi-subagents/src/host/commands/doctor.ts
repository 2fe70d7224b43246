// Checks what agents depend on. A check that throws is a finding, and the others still run.
import { accessSync, constants, existsSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { getAgentDir, VERSION } from "@earendil-works/pi-coding-agent";
import { findRole } from "../../config/roles.ts";
import { CONVERSION_PACKAGE, identifyPackage } from "../../contract/extension-inheritance.ts";
import { ROOT } from "../../core/paths.ts";
import { errorText, listed, oneLine, plural } from "../../core/text.ts";
import { inheritable, isGuard, isNamed } from "../../session/extensions.ts";
import { availableModels, keyOf } from "../../session/models.ts";
import { equip, rootTools } from "../ceiling.ts";
import type { TreeGetter } from "../lifecycle.ts";
import type { Tree } from "../tree.ts";
import { checkGit, checkSearch, checkShell } from "./doctor-programs.ts";
import type { Finding } from "./finding.ts";
import { capped } from "./reports.ts";
import { outfit } from "./roles.ts";

const MAX_PROBLEMS = 10;
const OLD_PI = "Before 1.8, Pi's footer and /session leave out what agents spend. Fix: run `pi update`.";

function settings({ config }: Tree): Finding {
  const { limits, runner } = config.settings;
  return [
    `${limits.concurrency} agents at once, ${limits.depth} deep, ${runner}. Yours go in ${join(getAgentDir(), "pi-subagents.json")}`,
    ...(config.error ? [`${config.error} Fix: mend or remove that file.`] : []),
    ...config.warnings.map((warning) => `${warning}. Fix: change what it names, in that file.`),
  ];
}

function roles(tree: Tree): Finding {
  const catalog = rootTools(tree);
  const problems = [...tree.config.roles.values()].flatMap((role) => {
    try {
      outfit(tree, role, catalog);
      return [];
    } catch (error) {
      const file = isAbsolute(role.source) ? role.source : `roles.${role.name} in pi-subagents.json`;
      return [`${role.name} cannot run: ${oneLine(errorText(error), 400).replace(/\.$/, "")}. Fix: edit ${file}.`];
    }
  });
  return [`${tree.config.roles.size - problems.length} can run. See /agents roles`, ...problems];
}

function models({ root }: Tree): Finding {
  const { model, modelRuntime } = root;
  if (!model || !modelRuntime.hasConfiguredAuth(model.provider)) {
    return ["root has none that it can use", "Children inherit root's model. Fix: /login, then /model."];
  }
  const unpriced = model.cost.input || model.cost.output ? "" : ". It has no price, so only a token budget limits it";
  return [`${availableModels(root).length} available; children inherit ${keyOf(model)}${unpriced}`];
}

function extensions(tree: Tree): Finding {
  const {
    roles: known,
    settings: {
      extensions: { include, exclude },
    },
  } = tree.config;
  const all = tree.root.resourceLoader.getExtensions().extensions;
  const role = known.get("default") ?? findRole(known, [...known.keys()][0] ?? "default");
  const chosen = equip(tree, role, ROOT, rootTools(tree)).extensions;
  const paths = (guards: boolean): string =>
    listed(
      chosen.filter(({ guard }) => guard === guards).map(({ path }) => path),
      8,
    ) || "none";
  const dropped = inheritable(all).filter((one) => isGuard(one) && !chosen.some(({ path }) => path === one.path));
  const unknown = [...include, ...exclude].filter(
    (entry) => !(isAbsolute(entry) ? existsSync(entry) : all.some(({ sourceInfo }) => isNamed(sourceInfo, entry))),
  );
  return [
    `a ${role.name} child loads these guards: ${paths(true)}; and these other extensions: ${paths(false)}`,
    ...dropped.map(({ path }) => `${path} guards root but no child. Fix: take it out of extensions.exclude.`),
    ...unknown.map((entry) => `No extension is called "${entry}". Fix: correct it under extensions in the settings.`),
  ];
}

function conversion(tree: Tree): Finding {
  const { inheritedToolNames } = rootTools(tree);
  const source = tree.root.getAllTools().find(({ name }) => inheritedToolNames.includes(name))?.sourceInfo;
  if (!source) return [`${CONVERSION_PACKAGE} is not loaded, and is optional`];
  const version = identifyPackage(source, CONVERSION_PACKAGE)?.version ?? "of unknown version";
  const excluded = tree.config.settings.extensions.exclude.some((entry) => isNamed(source, entry));
  return [
    `${CONVERSION_PACKAGE} ${version}, with ${listed(inheritedToolNames, 12)}`,
    ...(excluded ? ["Children do not get its tools. Fix: take it out of extensions.exclude."] : []),
  ];
}

function journal({ storage: { folder }, fault, state }: Tree): Finding {
  if (!folder) return ["none, because of --no-session: agents end with this Pi"];
  const summary = `${plural(state.agents.size, "agent")} in ${folder}`;
  if (fault) return [summary, fault];
  let existing = folder;
  while (!existsSync(existing)) existing = dirname(existing);
  try {
    accessSync(existing, constants.W_OK);
    return [summary];
  } catch (error) {
    return [summary, `${errorText(error)}. Fix: make that folder writable, or use --session-dir.`];
  }
}

export async function doctor(getTree: TreeGetter): Promise<string> {
  const footer = VERSION.localeCompare("1.8.0", "en", { numeric: true }) < 0 ? [OLD_PI] : [];
  const checks: Record<string, () => Finding | Promise<Finding>> = { Pi: () => [VERSION, ...footer] };
  let cwd = process.cwd();
  try {
    const tree = getTree();
    await tree.refresh();
    cwd = tree.root.sessionManager.getCwd();
    const ofTree = {
      Settings: settings,
      Roles: roles,
      Models: models,
      Guards: extensions,
      Conversion: conversion,
      Journal: journal,
      Shell: ({ root }: Tree) => checkShell(cwd, root.settingsManager.getShellPath()),
    };
    for (const [name, check] of Object.entries(ofTree)) checks[name] = () => check(tree);
  } catch (error) {
    const fix = "Fix: mend that and /reload. If it stays, run `pi update` and update pi-subagents.";
    checks.Agents = () => ["could not start", `${errorText(error)} ${fix}`];
  }
  checks.Git = () => checkGit(cwd);
  checks.Search = () => checkSearch(cwd);

  const lines: string[] = [];
  let count = 0;
  for (const [name, check] of Object.entries(checks)) {
    const [summary, ...problems] = await Promise.resolve()
      .then(check)
      .catch((error: unknown): Finding => ["could not be checked", errorText(error)]);
    count += problems.length;
    lines.push(`${problems.length ? "✗" : "✓"} ${name}: ${oneLine(summary, 1500)}`);
    lines.push(...capped(problems, MAX_PROBLEMS).map((problem) => `    ${oneLine(problem, 800)}`));
  }
  return [...lines, count ? `${plural(count, "problem")} found.` : "No problems found."].join("\n");
}
