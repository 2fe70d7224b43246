// Checks what agents depend on. A check that throws is a finding, and the others still run.
import { accessSync, constants, existsSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { getAgentDir, VERSION } from "@earendil-works/pi-coding-agent";
import { ROOT } from "../api/paths.ts";
import { Refusal } from "../api/refusal.ts";
import type { Finding } from "../api/user.ts";
import { errorText, listed, oneLine, plural, quote } from "../base/text.ts";
import { resolveCapabilities } from "../policy/capabilities.ts";
import { inheritable, isGuard, isNamed } from "../policy/extensions.ts";
import { chooseModel, keyOf, withKey } from "../policy/models.ts";
import { findRole } from "../policy/roles.ts";
import { isDelegation } from "../policy/tools.ts";
import type { Attached } from "./attached.ts";
import { checkGit, checkSearch, checkShell } from "./doctor-programs.ts";
import { availableModels } from "./snapshot.ts";

/** By name. */
export type DoctorChecks = Record<string, () => Finding | Promise<Finding>>;

export interface DoctorPart {
  /** Checks of another extension, which are listed beside the guards. */
  checkExtensions?(attached: Attached): DoctorChecks;
  checkup?(attached: Attached): DoctorChecks;
}

function settings({
  kernel: {
    tree: { config },
  },
}: Attached): Finding {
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

function roles({ user, kernel: { tree } }: Attached): Finding {
  // Without the settings, a role that names a machine or an alias would seem to be at fault.
  if (tree.config.error) return ["none can run until the settings are mended"];
  const all = user.roles();
  const problems = all.flatMap(({ name, source, gets }) => {
    if (typeof gets !== "string") return [];
    const file = isAbsolute(source) ? source : `roles.${name} in pi-subagents.json`;
    return [`${name} cannot run: ${oneLine(gets, 400).replace(/\.$/, "")}. Fix: edit ${file}.`];
  });
  const refusals = [...tree.config.roles.values()].flatMap(({ refusal }) => refusal ?? []);
  const warnings = tree.config.roleWarnings
    .filter((warning) => !refusals.some((refusal) => warning.startsWith(refusal)))
    .map((warning) => `${warning}. Fix: change what it names, in that file.`);
  return [`${all.length - problems.length} can run. See /agents roles`, ...problems, ...warnings];
}

function models({ kernel: { tree }, root: { session: root } }: Attached): Finding {
  const { model, modelRuntime } = root;
  const { default: byDefault, fallback, aliases } = tree.config.settings.models;
  if (!model || !modelRuntime.hasConfiguredAuth(model.provider)) {
    return ["root has none that it can use", "Children inherit root's model. Fix: /login, then /model."];
  }
  const known = tree.root.models();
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

function extensions({ kernel: { tree, authority }, root }: Attached): Finding {
  const { roles: known, settings: inForce } = tree.config;
  const { include, exclude } = inForce.extensions;
  const snapshot = root.snapshot();
  const all = snapshot.extensions;
  const role = known.get("default") ?? findRole(known, [...known.keys()][0] ?? "default");
  const { extensions: chosen, tools } = resolveCapabilities(
    snapshot,
    inForce,
    role,
    authority.capabilitiesOf(ROOT, snapshot),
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

function journal({ kernel: { tree } }: Attached): Finding {
  const { folder, state, readOnlyReason } = tree.store;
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

export async function checkup(current: () => Attached, parts: DoctorPart[]): Promise<Record<string, Finding>> {
  const checks: DoctorChecks = { Pi: () => [VERSION] };
  let cwd = process.cwd();
  try {
    const attached = current();
    const {
      kernel: { tree, lifecycle },
      root,
    } = attached;
    await lifecycle.refresh();
    cwd = tree.config.place.cwd;
    const { incompatibility } = tree;
    if (incompatibility) checks.Pi = () => [VERSION, incompatibility];
    const ofAgents = {
      Settings: settings,
      Tools: agentTools,
      Roles: roles,
      Models: models,
      Guards: extensions,
    };
    for (const [name, check] of Object.entries(ofAgents)) checks[name] = () => check(attached);
    for (const part of parts) Object.assign(checks, part.checkExtensions?.(attached));
    checks.Journal = () => journal(attached);
    for (const part of parts) Object.assign(checks, part.checkup?.(attached));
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
