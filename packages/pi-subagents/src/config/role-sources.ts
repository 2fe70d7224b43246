// Where role files are looked for: the project's and the user's folders, Pi packages and Claude Code's plugins.
import { existsSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { CONFIG_DIR_NAME } from "@earendil-works/pi-coding-agent";
import type { Place } from "../core/settings.ts";
import type { Definition } from "./definition.ts";
import { explain, isKeys, isPresent, type Keys, parseJson, readText, valueAt } from "./files.ts";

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

/** A file that is damaged costs only the roles that it leads to. */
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

/** Later settings files win. A project that the user has not vetted can switch a plugin off, and not on. */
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

/** Strongest first. */
export async function roleSources(place: Place, warnings: string[]): Promise<RoleSource[]> {
  const sources = ownSources(place);
  for (const folder of place.packages ?? []) sources.push(...(await packageSources(folder, warnings)));
  return [...sources, ...(await pluginSources(place, warnings))];
}
