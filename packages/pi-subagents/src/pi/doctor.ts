// Checks what agents depend on. A check that throws is a finding, and the others still run.
import { accessSync, constants, existsSync, readFileSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { getAgentDir, VERSION } from "@earendil-works/pi-coding-agent";
import { ROOT } from "../api/paths.ts";
import { Refusal } from "../api/refusal.ts";
import type { Finding } from "../api/user.ts";
import { errorText, listed, oneLine, plural, quote } from "../base/text.ts";
import { CONVERSION_PACKAGE } from "../contract/extension-inheritance.ts";
import { holdingsOf } from "../engine/authority.ts";
import { resolveCapabilities } from "../policy/capabilities.ts";
import { inheritable, isNamed } from "../policy/extensions.ts";
import { isGuard } from "../policy/guards.ts";
import { chooseModel, keyOf, withKey } from "../policy/models.ts";
import { findRole } from "../policy/roles.ts";
import { isDelegation } from "../policy/tools.ts";
import { Detached } from "../storage/detached.ts";
import type { Attached } from "./attached.ts";
import { identifyConversion } from "./codex-package.ts";
import { checkGit, checkMachine, checkSandbox, checkSearch, checkShell } from "./doctor-programs.ts";
import { availableModels } from "./snapshot.ts";

const LOG_CHARS = 600;

function settings({ engine: { config } }: Attached): Finding {
  const { limits, runner } = config.settings;
  return [
    `${limits.concurrency} agents at once, ${limits.depth} deep, ${runner}. Yours go in ${join(getAgentDir(), "pi-subagents.json")}`,
    ...(config.error ? [`${config.error.replace(/\.$/, "")}. Fix: mend or remove that file.`] : []),
    ...config.warnings.map((warning) => `${warning}. Fix: change what it names, in that file.`),
  ];
}

/** It only reports, since nothing shows whether a guard or the user switched the tools off on purpose. */
function agentTools({ root }: Attached): Finding {
  if (root.snapshot().usableTools.includes("spawn_agent")) return ["root has spawn_agent"];
  return [
    "root lacks spawn_agent",
    "Pi keeps the agent tools off in a session that has had a prompt without pi-subagents. Fix: /reload, unless you or a guard switched them off.",
  ];
}

function roles({ user, engine }: Attached): Finding {
  // Without the settings, a role that names a machine or an alias would seem to be at fault.
  if (engine.config.error) return ["none can run until the settings are mended"];
  const all = user.roles();
  const problems = all.flatMap(({ name, source, gets }) => {
    if (typeof gets !== "string") return [];
    const file = isAbsolute(source) ? source : `roles.${name} in pi-subagents.json`;
    return [`${name} cannot run: ${oneLine(gets, 400).replace(/\.$/, "")}. Fix: edit ${file}.`];
  });
  const refusals = [...engine.config.roles.values()].flatMap(({ refusal }) => refusal ?? []);
  const warnings = engine.config.roleWarnings
    .filter((warning) => !refusals.some((refusal) => warning.startsWith(refusal)))
    .map((warning) => `${warning}. Fix: change what it names, in that file.`);
  return [`${all.length - problems.length} can run. See /agents roles`, ...problems, ...warnings];
}

function models({ engine, root: { session: root } }: Attached): Finding {
  const { model, modelRuntime } = root;
  const { default: byDefault, fallback, aliases } = engine.config.settings.models;
  if (!model || !modelRuntime.hasConfiguredAuth(model.provider)) {
    return ["root has none that it can use", "Children inherit root's model. Fix: /login, then /model."];
  }
  const known = engine.ports.root.models();
  const problems: string[] = [];
  const resolve = (setting: string, name: string, through = aliases): string[] => {
    try {
      return [chooseModel(known, undefined, { model: name }, {}, { aliases: through }).model];
    } catch {
      problems.push(`${setting} names ${quote(name)}, which is not available. Fix: /login, or correct that setting.`);
      return [];
    }
  };
  const [own] = byDefault ? resolve("models.default", byDefault) : [];
  const spare = fallback.flatMap((name) => resolve("models.fallback", name));
  for (const [name, model] of Object.entries(aliases)) resolve(`models.aliases.${name}`, model, {});
  const price = own ? withKey(own, known.available).price : model.cost;
  const facts = [
    `${availableModels(root).length} available; children ${own ? `run on ${own}` : `inherit ${keyOf(model)}`}`,
    price.input || price.output ? "" : "It has no price, so only a token budget limits it",
    spare.length ? `They fall back to ${spare.join(", ")}` : "",
  ];
  return [facts.filter(Boolean).join(". "), ...problems];
}

function extensions({ engine, root }: Attached): Finding {
  const { roles: known, settings: inForce } = engine.config;
  const { include, exclude } = inForce.extensions;
  const snapshot = root.snapshot();
  const all = snapshot.extensions;
  const role = known.get("default") ?? findRole(known, [...known.keys()][0] ?? "default");
  const { extensions: chosen, tools } = resolveCapabilities(
    snapshot,
    inForce,
    role,
    holdingsOf(engine, ROOT, snapshot),
  );
  const paths = (guards: boolean): string =>
    listed(
      chosen.filter(({ guard }) => guard === guards).map(({ path }) => path),
      8,
    ) || "none";
  const dropped = inheritable(all).filter((one) => isGuard(one) && !chosen.some(({ path }) => path === one.path));
  const unknown = [...include, ...exclude].filter(
    (entry) => !(isAbsolute(entry) ? existsSync(entry) : all.some((loaded) => isNamed(loaded, entry))),
  );
  const delegating = snapshot.tools
    .filter(({ name }) => isDelegation(name) && snapshot.usableTools.includes(name))
    .map(({ name, source }) => {
      const who = tools.includes(name) ? "Root and its children have it" : "Only root has it";
      return `${name}, of ${source.path}, seems to start agents outside these limits, budgets and guards. ${who}. Fix: switch that extension off with \`pi config\`, unless you want both.`;
    });
  return [
    `a ${role.name} child is bound by these guards: ${paths(true)}; and loads these other extensions: ${paths(false)}`,
    ...dropped.map(({ path }) => `${path} guards root but no child. Fix: take it out of extensions.exclude.`),
    ...delegating,
    ...unknown.map((entry) => `No extension is called "${entry}". Fix: correct it under extensions in the settings.`),
  ];
}

function conversion({ engine, root }: Attached): Finding {
  const { inheritedToolNames, tools } = root.snapshot();
  const source = root.session.getAllTools().find(({ name }) => inheritedToolNames.includes(name))?.sourceInfo;
  if (!source) return [`${CONVERSION_PACKAGE} is not loaded, and is optional`];
  const version = identifyConversion(source)?.version ?? "of unknown version";
  const excluded = engine.config.settings.extensions.exclude.some((entry) =>
    tools.some((tool) => inheritedToolNames.includes(tool.name) && isNamed(tool.source, entry)),
  );
  return [
    `${CONVERSION_PACKAGE} ${version}, with ${listed(inheritedToolNames, 12)}`,
    ...(excluded ? ["Children do not get its tools. Fix: take it out of extensions.exclude."] : []),
  ];
}

function journal({ engine }: Attached): Finding {
  const { folder, state, readOnlyReason } = engine.store;
  if (!folder) return ["none, because of --no-session: agents end with this Pi"];
  const summary = `${plural(state.agents.size, "agent")} in ${folder}`;
  if (readOnlyReason) return [summary, readOnlyReason];
  let existing = folder;
  while (!existsSync(existing)) existing = dirname(existing);
  try {
    accessSync(existing, constants.W_OK);
    return [summary];
  } catch (error) {
    return [summary, `${errorText(error)}. Fix: make that folder writable, or use --session-dir.`];
  }
}

/** What headless Pis of this workspace have written to stderr, and why one was not started. */
function detached({ engine }: Attached): Finding {
  const problems = (engine.store.pastSessions() ?? []).flatMap(({ id, folder }) => {
    const { log } = new Detached(folder);
    const text = existsSync(log) ? readFileSync(log, "utf8").trim().slice(-LOG_CHARS) : "";
    return text ? [`Session ${id}: ${oneLine(text, LOG_CHARS)} Fix: mend what it names, and delete ${log}.`] : [];
  });
  return [`onQuit is "${engine.config.settings.onQuit}"`, ...problems];
}

export async function checkup(current: () => Attached): Promise<Record<string, Finding>> {
  const checks: Record<string, () => Finding | Promise<Finding>> = { Pi: () => [VERSION] };
  let cwd = process.cwd();
  try {
    const attached = current();
    const { engine, root } = attached;
    await engine.refresh();
    cwd = engine.config.place.cwd;
    const { incompatibility } = engine;
    if (incompatibility) checks.Pi = () => [VERSION, incompatibility];
    const ofAgents = {
      Settings: settings,
      Tools: agentTools,
      Roles: roles,
      Models: models,
      Guards: extensions,
      Conversion: conversion,
      Journal: journal,
      Detaching: detached,
    };
    for (const [name, check] of Object.entries(ofAgents)) checks[name] = () => check(attached);
    checks.Sandbox = () => checkSandbox(engine.config);
    for (const [name, machine] of Object.entries(engine.config.settings.machines)) {
      // They are tried all at once, since each may have to wait for its engine.
      const finding = checkMachine(engine.ports.workspaces, machine, cwd);
      checks[`Machine ${name}`] = () => finding;
    }
    checks.Shell = () => checkShell(cwd, root.session.settingsManager.getShellPath());
  } catch (error) {
    const fix = "Fix: mend that and /reload. If it stays, run `pi update` and update pi-subagents.";
    if (error instanceof Refusal && error.code === "incompatible_pi") checks.Pi = () => [VERSION, error.message];
    else checks.Agents = () => ["could not start", `${errorText(error)} ${fix}`];
  }
  checks.Git = () => checkGit(cwd);
  checks.Search = () => checkSearch(cwd);

  const findings: Record<string, Finding> = {};
  for (const [name, check] of Object.entries(checks)) {
    findings[name] = await Promise.resolve()
      .then(check)
      .catch((error: unknown): Finding => ["could not be checked", errorText(error)]);
  }
  return findings;
}
