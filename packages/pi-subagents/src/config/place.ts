// Where things are: the folders that settings and roles come from, how far the project's may be believed, and the
// subfolder that an agent may work in. Roles come from the project, the user, Pi packages and Claude Code's plugins.
import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import {
  CONFIG_DIR_NAME,
  DefaultPackageManager,
  getAgentDir,
  hasTrustRequiringProjectResources,
  parseArgs,
  ProjectTrustStore,
  SettingsManager,
} from "@earendil-works/pi-coding-agent";
import { Refusal } from "../api/refusal.ts";
import { isInside } from "../base/paths.ts";
import { isKeys, type Keys, withHome } from "../base/text.ts";
import { isPlaceholder } from "../base/words.ts";
import type { Place } from "../core/settings.ts";
import type { Definition } from "./definition.ts";
import { explain, isPresent, parseJson, readText, valueAt } from "./files.ts";

/** Files in `.pi` that are known to have no guard's rules. */
const NOT_RULES = /^(settings|mcp|pi-subagents|package(-lock)?|tsconfig)\.json$/;

// By folder: whether Pi has asked the user to trust it. Pi asks only at its start, so a `.pi/skills` that appears later
// must not pass for a question that was answered.
const asked = new Map<string, boolean>();

/**
 * Whether the user has chosen to trust the project. Pi trusts, unasked, any project that has nothing that Pi itself
 * would load, and our files are not on that list.
 */
function userTrusts(cwd: string, agentDir: string): boolean {
  if (!asked.has(cwd)) asked.set(cwd, hasTrustRequiringProjectResources(cwd));
  if (asked.get(cwd) || parseArgs(process.argv.slice(2)).projectTrustOverride) return true;
  try {
    const saved = existsSync(join(agentDir, "trust.json")) ? new ProjectTrustStore(agentDir).get(cwd) : null;
    return (
      saved ?? SettingsManager.create(cwd, agentDir, { projectTrusted: false }).getDefaultProjectTrust() === "always"
    );
  } catch {
    return false;
  }
}

export function placeOf(cwd: string, piTrustsProject: boolean, packages: string[] = []): Place {
  const agentDir = getAgentDir();
  const trust = !piTrustsProject ? "none" : userTrusts(cwd, agentDir) ? "given" : "assumed";
  return { cwd, agentDir, home: homedir(), trust, packages };
}

/** The folders of Pi's installed packages, the project's first. Pi has a project's packages only if it trusts it. */
export const installedPackages = (cwd: string, settingsManager: SettingsManager): string[] =>
  new DefaultPackageManager({ cwd, agentDir: getAgentDir(), settingsManager })
    .listConfiguredPackages()
    .flatMap(({ installedPath }) => installedPath ?? [])
    .toReversed();

export interface RoleSource extends Pick<Definition, "scope" | "trusted"> {
  /** A folder to search, or one file. */
  path: string;
  home: string;
  /** The plugin, whose name its roles' names begin with. */
  plugin?: string;
}

/** An empty `.git` is no repository. A sandbox makes one where there is none, so that its agent cannot. */
function isRepositoryTop(folder: string): boolean {
  const git = join(folder, ".git");
  return existsSync(git) && (statSync(git).isFile() || existsSync(join(git, "HEAD")));
}

/** The project's folders from `cwd` up to the top of its repository, nearest first. */
export function projectFolders({ cwd, home }: Place): string[] {
  const folders = [cwd];
  for (let folder = cwd; !isRepositoryTop(folder); folders.push(folder)) {
    if (folder === dirname(folder) || dirname(folder) === home) return [cwd];
    folder = dirname(folder);
  }
  return folders;
}

/** The project's role folders and then the user's, strongest first. */
export function ownSources(place: Place): RoleSource[] {
  const under = (base: string, pi: string): string[] => [
    pi,
    ...[".agents", ".claude", ".codex"].map((name) => join(base, name)),
  ];
  const user = under(place.home, place.agentDir);
  const project =
    place.trust === "none" ? [] : projectFolders(place).flatMap((base) => under(base, join(base, CONFIG_DIR_NAME)));
  return [...project.filter((home) => !user.includes(home)), ...user].map((home) => ({
    path: join(home, "agents"),
    home,
    scope: user.includes(home) ? "user" : "project",
    trusted: user.includes(home) || place.trust === "given",
  }));
}

/** Reads a manifest or a settings file. One that is damaged costs only the roles that it leads to. */
async function readJson(file: string, warnings: string[]): Promise<Keys> {
  try {
    const data = isPresent(file) ? await parseJson(readText(file)) : {};
    return isKeys(data) ? data : {};
  } catch (error) {
    warnings.push(`${explain(file, error)}; any roles that it leads to are not read`);
    return {};
  }
}

const pathsIn = (value: unknown, folder: string): string[] =>
  [value].flat().flatMap((entry) => (typeof entry === "string" ? [resolve(folder, entry)] : []));

async function packageSources(home: string, warnings: string[]): Promise<RoleSource[]> {
  const manifest = await readJson(join(home, "package.json"), warnings);
  const listed = valueAt(manifest, ["pi-subagents", "agents"]) ?? valueAt(manifest, ["pi", "subagents", "agents"]);
  return pathsIn(listed, home).map((path) => ({ path, home, scope: "package", trusted: true }));
}

/** The ids of the plugins that are on. Later files win, but an unvetted project can only switch a plugin off. */
async function enabledPlugins(place: Place, warnings: string[]): Promise<string[]> {
  const read = async (folder: string, name: string): Promise<[string, unknown][]> =>
    Object.entries(Object((await readJson(join(folder, ".claude", name), warnings)).enabledPlugins));
  const switches = new Map(await read(place.home, "settings.json"));
  for (const folder of place.trust === "none" ? [] : projectFolders(place).toReversed()) {
    for (const [id, isOn] of [...(await read(folder, "settings.json")), ...(await read(folder, "settings.local.json"))])
      if (!isOn || place.trust === "given") switches.set(id, isOn);
  }
  return [...switches].flatMap(([id, isOn]) => (isOn ? [id] : []));
}

async function pluginSources(place: Place, warnings: string[]): Promise<RoleSource[]> {
  const { plugins } = await readJson(join(place.home, ".claude", "plugins", "installed_plugins.json"), warnings);
  if (!isKeys(plugins)) return [];
  const folders: unknown[] = projectFolders(place);
  const sources: RoleSource[] = [];
  for (const id of await enabledPlugins(place, warnings)) {
    // Version 1 of the file has one installation for each plugin, and version 2 a list.
    const installed = [plugins[id]].flat().filter(isKeys);
    const here = installed.find(({ projectPath }) => folders.includes(projectPath));
    const home = (here ?? installed.find(({ projectPath }) => !projectPath))?.installPath;
    if (typeof home !== "string") continue;
    const { name, agents = "agents" } = await readJson(join(home, ".claude-plugin", "plugin.json"), warnings);
    const plugin = typeof name === "string" ? name : id.replace(/@.*/, "");
    for (const path of pathsIn(agents, home)) sources.push({ path, home, plugin, scope: "plugin", trusted: true });
  }
  return sources;
}

/** Every place that may have role files, strongest first. */
export async function roleSources(place: Place, warnings: string[]): Promise<RoleSource[]> {
  const sources = ownSources(place);
  for (const folder of place.packages ?? []) sources.push(...(await packageSources(folder, warnings)));
  return [...sources, ...(await pluginSources(place, warnings))];
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch {
    return [];
  }
}

/** The files in a folder's `.pi` from which a guard may take its rules. */
function guardRulesIn(folder: string): string[] {
  const pi = join(folder, ".pi");
  const places = [pi, join(pi, "agent"), join(pi, "extensions"), ...namesIn(join(pi, "extensions"))];
  const settings = places.flatMap(namesIn).filter((file) => /\.(jsonc?|ya?ml|toml)$/.test(file));
  return settings.filter((file) => !NOT_RULES.test(basename(file)));
}

/** Checks the folder that `given` names, and returns it relative to `from`. It is empty for `from` itself. */
export function subfolder(from: string, given: string, hasRulesByFolder: boolean): string {
  const named = resolve(from, withHome(given.trim(), homedir()));
  if (!isPresent(named) && isPlaceholder(given)) return "";
  if (!isPresent(named) || !statSync(named, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Refusal("invalid_argument", `cwd must be a folder in ${from}, and ${named} is not one.`);
  }
  const [top, folder] = [realpathSync(from), realpathSync(named)];
  if (!isInside(folder, top)) throw new Refusal("not_allowed", `cwd must be inside ${from}, and ${folder} is not.`);
  if (relative(top, folder).toLowerCase().split(sep).includes(".git"))
    throw new Refusal("not_allowed", `cwd cannot be ${folder}, which is git's own. Name a folder of the project.`);
  const [rules] = hasRulesByFolder && folder !== top ? [top, folder].flatMap(guardRulesIn) : [];
  if (rules) {
    const message = `A guard may take its rules from ${rules}, and an agent in another folder would have other rules than you. Leave cwd out, and name the folder in the task.`;
    throw new Refusal("not_allowed", message);
  }
  return relative(top, folder);
}
