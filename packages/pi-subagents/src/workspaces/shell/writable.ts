// The paths that a sandboxed command may write. Whatever makes Pi or git run code outside the sandbox is kept from it.
import { existsSync, realpathSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, relative, sep } from "node:path";
import { getAgentDir } from "@earendil-works/pi-coding-agent";
import { isInside } from "../../base/paths.ts";
import { programFolders } from "../../base/programs.ts";
import { type Sandbox, SETTINGS_FOLDERS } from "../../core/sandbox.ts";
import { gitDirOf } from "../../features/worktrees/copy.ts";
import { type GitPaths, gitPathsOf, NO_GIT_PATHS } from "./git-paths.ts";
import { makeEmpty, type Reserved } from "./reserved-paths.ts";

/** A sandbox, with what its project's git config names. */
export type Surveyed = Sandbox & { git: GitPaths };

export const survey = async (sandbox: Sandbox): Promise<Surveyed> => ({
  ...sandbox,
  git: sandbox.mode === "workspace" ? await gitPathsOf(sandbox.project) : NO_GIT_PATHS,
});

/** A denial wins. */
export type FileRules = Record<"allowWrite" | "denyWrite" | "denyRead", { path: string; literal: true }[]>;

/** Otherwise a folder with brackets in its name would be read as a pattern. */
const literally = (paths: string[]): FileRules["allowWrite"] =>
  [...new Set(paths)].map((path) => ({ path, literal: true }));

/** The runtime lets every command write these unless it is told not to. */
const runtimeDefaults = (): string[] => [
  "/tmp/claude",
  "/private/tmp/claude",
  join(homedir(), ".npm", "_logs"),
  join(homedir(), ".claude", "debug"),
];

/** The project's settings, and git's, that the agent could otherwise make, each after the folders that lead to it. */
export function pathsToReserve({ mode, folder, write, project, git }: Surveyed): Reserved[] {
  const tops = mode === "workspace" ? [folder, ...write].flatMap((path) => [path, resolved(path)]) : [];
  const isGits = (path: string): boolean => path.split(sep).slice(0, -1).includes(".git");
  const withParents = (each: Reserved): Reserved[] =>
    tops.some((top) => top !== each.path && isInside(each.path, top)) && !isGits(each.path)
      ? [...withParents({ path: dirname(each.path) }), each]
      : [];
  const folders = [...[...SETTINGS_FOLDERS, ".git"].map((name) => join(project, name)), ...git.folders];
  return [...folders.map((path) => ({ path })), ...git.files.map((path) => ({ path, isFile: true }))].flatMap(
    withParents,
  );
}

/** Git takes programs to run from these. It follows `commondir` to another config, so that must be there to be kept. */
function gitControls(gitDir: string): string[] {
  if (!existsSync(gitDir)) return [];
  makeEmpty({ path: join(gitDir, "hooks") });
  if (!existsSync(join(gitDir, "commondir"))) writeFileSync(join(gitDir, "commondir"), ".\n");
  makeEmpty({ path: join(gitDir, "config.worktree"), isFile: true });
  return ["config", "config.worktree", "hooks", "commondir"].map((name) => join(gitDir, name));
}

const resolved = (path: string): string => (existsSync(path) ? realpathSync(path) : path);

/** The real path of the worktree or project that the agent's folder is or lies in. */
const topOf = ({ copy, project }: Sandbox): string => resolved(copy ?? project);

/** A path in that checkout, spelled from its real top. Links further down are not followed, as an agent can make them. */
const fromTop = (sandbox: Sandbox, path: string): string =>
  join(topOf(sandbox), relative(sandbox.copy ?? sandbox.project, path));

/** What Pi or git runs, or takes settings from. A folder that holds the whole checkout cannot be among them. */
function keptPaths(sandbox: Surveyed): string[] {
  const { folder, copy, project, extensions, git } = sandbox;
  const paths = [
    ...[".git", ...SETTINGS_FOLDERS].map((name) => join(project, name)),
    ...[folder, copy ?? project].flatMap((each) => [join(each, ".git"), join(each, ".pi")]),
    ...git.folders,
    ...git.files,
    ...extensions,
    ...programFolders(getAgentDir()),
    getAgentDir(),
  ];
  return paths.flatMap((path) => [path, resolved(path)]).filter((path) => !isInside(topOf(sandbox), path));
}

/** Whether a command in the sandbox could write this path of its checkout. */
export function canWrite(sandbox: Surveyed, path: string): boolean {
  const isIn = (folder: string): boolean => isInside(fromTop(sandbox, path), folder);
  const allowed = [fromTop(sandbox, sandbox.folder), ...sandbox.write.map(resolved)];
  return sandbox.mode === "workspace" && allowed.some(isIn) && !keptPaths(sandbox).some(isIn);
}

export function fileRules(sandbox: Surveyed & { temp: string }): FileRules {
  const { mode, folder, copy, project, temp } = sandbox;
  const gitDirs = mode === "workspace" && copy ? [gitDirOf(copy)] : [];
  // The runtime passes over a path that is a symlink. The user's own may be one, and a subfolder that became one must not.
  const own = [...(canWrite(sandbox, folder) ? [fromTop(sandbox, folder)] : []), ...gitDirs];
  const couldBeSwapped = (path: string): boolean =>
    [project, ...sandbox.write].some((other) => other !== path && isInside(path, other));
  const extra = sandbox.write.filter(existsSync).map((path) => (couldBeSwapped(path) ? path : realpathSync(path)));
  // Another Pi in this checkout may have given up the paths that it made.
  pathsToReserve(sandbox).forEach(makeEmpty);
  const kept = [
    ...keptPaths(sandbox),
    ...gitDirs.flatMap(gitControls),
    ...runtimeDefaults().filter((path) => !extra.some((allowed) => isInside(path, allowed))),
  ];
  // A rule for a missing path would put a placeholder in the user's files. One above the agent's own would cover that.
  const denyWrite = kept
    .filter(existsSync)
    .map((path) => realpathSync(path))
    .filter((path) => ![temp, ...own].some((allowed) => isInside(allowed, path)) && !extra.includes(path));
  return { allowWrite: literally([temp, ...own, ...extra]), denyWrite: literally(denyWrite), denyRead: [] };
}
