// Checks what agents depend on: settings, roles, models, guards, the journal, and the programs that the built-in roles
// run. A check that throws is a finding, and the others still run.
import { accessSync, constants, existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname, isAbsolute, join } from "node:path";
import {
  createFindTool,
  createGrepTool,
  createLocalBashOperations,
  getAgentDir,
  getShellConfig,
  VERSION,
} from "@earendil-works/pi-coding-agent";
import { ROOT } from "../api/paths.ts";
import { Refusal } from "../api/refusal.ts";
import type { Finding } from "../api/user.ts";
import { git, GitRefusal, inScratch, isOldGit, OLDEST_GIT, outputText } from "../base/git.ts";
import { findProgram } from "../base/paths.ts";
import { errorText, listed, oneLine, plural, quote, reasonOf } from "../base/text.ts";
import { resolveCapabilities } from "../policy/capabilities.ts";
import { inheritable, isGuard, isNamed } from "../policy/extensions.ts";
import { chooseModel, keyOf, withKey } from "../policy/models.ts";
import { findRole } from "../policy/roles.ts";
import { isDelegation } from "../policy/tools.ts";
import type { Attached } from "./attached.ts";
import { availableModels } from "./snapshot.ts";

const PROBE_SECONDS = 10;
const GIT_USERS = "Worktrees need git, and so does the git tool of explorer and reviewer.";

/** Checks by the name that the report shows. */
type DoctorChecks = Record<string, () => Finding | Promise<Finding>>;

export interface DoctorPart {
  /** Checks of another extension, which are listed beside the guards. */
  checkExtensions?(attached: Attached): DoctorChecks;
  checkup?(attached: Attached): DoctorChecks;
}

function settings({ kernel }: Attached): Finding {
  const { config } = kernel.tree;
  const { limits, runner } = config.settings;
  return [
    `${limits.concurrency} agents at once, ${limits.depth} deep, ${runner}. Yours go in ${join(getAgentDir(), "pi-subagents.json")}`,
    ...(config.error ? [`${config.error.replace(/\.$/, "")}. Fix: mend or remove that file.`] : []),
    ...config.warnings.map((warning) => `${warning}. Fix: change what it names, in that file.`),
  ];
}

/** This check only reports, since nothing shows whether a guard or the user switched the tools off on purpose. */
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

async function checkGit(cwd: string): Promise<Finding> {
  const version = await git(cwd, ["--version"]).then(outputText, () => undefined);
  if (!version) return ["not found", `${GIT_USERS} Fix: install git, and put it on PATH.`];
  if (isOldGit(/\d+\.\d+/.exec(version)?.[0] ?? "")) {
    return [version, `Worktrees need git ${OLDEST_GIT} or newer. Fix: upgrade git.`];
  }
  try {
    // The reasons for a refusal are told apart by their wording, so git must not translate them.
    const top = await git(cwd, ["rev-parse", "--show-toplevel"], { env: { LC_ALL: "C" } });
    return [`${version}; the repository is ${outputText(top)}`];
  } catch (error) {
    if (!(error instanceof GitRefusal)) throw error;
    if (error.message.includes("not a git repository (or any")) {
      return [`${version}; no repository here, so worktrees and the git tool need a git init first`];
    }
    const trustCommand = /git config --global --add safe\.directory .*/.exec(error.message)?.[0];
    const problem = trustCommand
      ? `It belongs to another user. ${GIT_USERS} Fix: if you trust it, run \`${trustCommand}\`.`
      : `${reasonOf(error)}. ${GIT_USERS} Fix: mend that, until \`git status\` works here.`;
    return [`${version}; it refuses the repository here`, problem];
  }
}

interface SearchProgram {
  name: string;
  /** Pi's tool that runs it. */
  tool: string;
  /** The names that Pi tries on PATH. The first is also its name in Pi's own folder. */
  commands: [string, ...string[]];
  debianPackage: string;
  /** Makes one short call of the tool. */
  probe(cwd: string, signal: AbortSignal): Promise<unknown>;
}

const SEARCH_PROGRAMS: SearchProgram[] = [
  {
    name: "ripgrep (rg)",
    tool: "grep",
    commands: ["rg"],
    debianPackage: "ripgrep",
    probe: (_cwd, signal) =>
      inScratch(async (folder) => {
        await writeFile(join(folder, "sample.txt"), "sample\n");
        return createGrepTool(folder).execute("doctor", { pattern: "sample" }, signal);
      }),
  },
  {
    name: "fd",
    tool: "find",
    commands: ["fd", "fdfind"],
    debianPackage: "fd-find",
    // This runs in the user's folder, because outside a repository Pi passes a flag that older versions of fd reject.
    probe: (cwd, signal) => createFindTool(cwd).execute("doctor", { pattern: "*", limit: 1 }, signal),
  },
];

const piBinFolder = (): string => join(getAgentDir(), "bin");

/** Looks where Pi does, in the same order. Pi does not export its own search. */
function locate({ commands }: SearchProgram): string | undefined {
  const own = join(piBinFolder(), commands[0] + (process.platform === "win32" ? ".exe" : ""));
  if (existsSync(own)) return own;
  return commands.find((command) => findProgram(command));
}

function adviseOnMissing({ name, tool, debianPackage }: SearchProgram): string {
  const isOffline = /^(1|true|yes)$/i.test(process.env.PI_OFFLINE ?? "");
  const effect = isOffline
    ? "fails, and Pi does not download it in offline mode"
    : "fails unless Pi can download it from GitHub";
  const fix = `install it on PATH (on Debian: apt install ${debianPackage}), or put it in ${piBinFolder()}`;
  return `${name} is missing, so the ${tool} tool of explorer and reviewer ${effect}. Fix: ${fix}.`;
}

async function checkSearchProgram(program: SearchProgram, cwd: string): Promise<Finding> {
  const { name, tool } = program;
  const found = locate(program);
  // Calling the tool now would start a download, and the doctor changes nothing.
  if (!found) return [`${tool} has no ${name}`, adviseOnMissing(program)];
  const summary = `${tool} runs ${found}`;
  try {
    await program.probe(cwd, AbortSignal.timeout(PROBE_SECONDS * 1000));
    return [summary];
  } catch (error) {
    const fix = `put a current ${name} in ${piBinFolder()}, where Pi looks first`;
    return [summary, `The ${tool} tool of explorer and reviewer fails here: ${reasonOf(error)}. Fix: ${fix}.`];
  }
}

export async function checkSearch(cwd: string): Promise<Finding> {
  const findings = await Promise.all(SEARCH_PROGRAMS.map((program) => checkSearchProgram(program, cwd)));
  return [findings.map(([summary]) => summary).join("; "), ...findings.flatMap(([, ...problems]) => problems)];
}

/** `shellPath` is Pi's setting of that name. */
async function checkShell(cwd: string, shellPath: string | undefined): Promise<Finding> {
  try {
    const { shell } = getShellConfig(shellPath);
    const options = { onData: () => {}, timeout: PROBE_SECONDS };
    const { exitCode } = await createLocalBashOperations({ shellPath }).exec("exit 0", cwd, options);
    if (exitCode !== 0) throw new Error(`${shell} ended with exit code ${exitCode}`);
    return [shell];
  } catch (error) {
    const users = "The bash tool of default and worker needs one, and so do check and worktree.setup.";
    const fix = shellPath
      ? "correct or remove shellPath in Pi's settings.json"
      : "install bash (on Windows, Git for Windows has it), or set shellPath in Pi's settings.json";
    return ["none that works", `${reasonOf(error)}. ${users} Fix: ${fix}.`];
  }
}

export async function checkup(current: () => Attached, parts: DoctorPart[]): Promise<Record<string, Finding>> {
  const checks: DoctorChecks = { Pi: () => [VERSION] };
  let cwd = process.cwd();
  try {
    const attached = current();
    const { tree, lifecycle } = attached.kernel;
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
    checks.Shell = () => checkShell(cwd, tree.root.shell().path);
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
