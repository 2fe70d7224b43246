// Decides which paths a sandboxed command may write. Whatever makes Pi or git run code outside the sandbox is read-only.
import { existsSync, lstatSync, mkdirSync, realpathSync, rmdirSync, unlinkSync, writeFileSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, relative, resolve, sep } from "node:path";
import { getAgentDir } from "@earendil-works/pi-coding-agent";
import { git, gitDirOf, outputText } from "../../base/git.ts";
import { isInside, programFolders } from "../../base/paths.ts";
import { withHome } from "../../base/text.ts";
import { type Sandbox, SETTINGS_FOLDERS } from "./terms.ts";

/**
 * Where, besides `.git`, the user's git takes hooks and config from. Their next commit runs these outside any sandbox.
 * The paths need not exist.
 */
interface GitPaths {
  folders: string[];
  files: string[];
}

const NO_GIT_PATHS: GitPaths = { folders: [], files: [] };

const INCLUDE = /^include(if\..*)?\.path$/s;

const configuredPath = (folder: string, path: string): string => resolve(folder, withHome(path, homedir()));

/** The hooks that are symlinks, since each may lead to a script elsewhere. */
const linkedHooksIn = async (folder: string): Promise<string[]> =>
  (await readdir(folder, { withFileTypes: true }).catch(() => []))
    .filter((entry) => entry.isSymbolicLink())
    .map(({ name }) => join(folder, name));

async function gitPathsOf(project: string): Promise<GitPaths> {
  const found = await git(project, ["rev-parse", "--show-toplevel", "--git-common-dir"]).catch(() => undefined);
  if (!found) return NO_GIT_PATHS;
  const [top = project, common = ".git"] = outputText(found).split("\n");
  const list = (await git(top, ["config", "--list", "-z", "--show-origin", "--includes"])).toString();
  const [folders, files] = [new Set([resolve(project, common, "hooks")]), new Set<string>()];
  for (const [, origin = "", key = "", value] of list.matchAll(/([^\0]*)\0([^\n\0]*)\n?([^\0]*)\0/g)) {
    if (!origin.startsWith("file:")) continue;
    const file = resolve(top, origin.slice("file:".length));
    files.add(file);
    if (value && key === "core.hookspath") folders.add(configuredPath(top, value));
    // A conditional include that is off now may be on in another branch.
    if (value && INCLUDE.test(key)) files.add(configuredPath(dirname(file), value));
  }
  return { folders: [...folders], files: [...files, ...(await Promise.all([...folders].map(linkedHooksIn))).flat()] };
}

/** A sandbox, with the paths that its project's git takes hooks and config from. */
export type Surveyed = Sandbox & { git: GitPaths };

export const survey = async (sandbox: Sandbox): Promise<Surveyed> => ({
  ...sandbox,
  git: sandbox.mode === "workspace" ? await gitPathsOf(sandbox.project) : NO_GIT_PATHS,
});

/** The sandbox runtime's rules for files. Where a path is both allowed and denied, the denial wins. */
export type FileRules = Record<"allowWrite" | "denyWrite" | "denyRead", { path: string; literal: true }[]>;

/** Marks paths as literal, or a folder with brackets in its name would be read as a pattern. */
const literally = (paths: string[]): FileRules["allowWrite"] =>
  [...new Set(paths)].map((path) => ({ path, literal: true }));

/** The runtime lets every command write these unless it is told not to. */
const runtimeDefaults = (): string[] => [
  "/tmp/claude",
  "/private/tmp/claude",
  join(homedir(), ".npm", "_logs"),
  join(homedir(), ".claude", "debug"),
];

/** Only a path that exists can be made read-only. So a missing one is made, empty, for as long as a sandbox is open. */
interface Reserved {
  path: string;
  isFile?: boolean;
}

/** For each path that was made here, how many open sandboxes need it. */
const users = new Map<string, number>();

/** Returns false if something is there already, or if nothing can be made there, in which case an agent cannot either. */
function makeEmpty({ path, isFile }: Reserved): boolean {
  try {
    if (isFile) writeFileSync(path, "", { flag: "wx" });
    else mkdirSync(path);
    return true;
  } catch {
    return false;
  }
}

function release({ path, isFile }: Reserved): void {
  const left = (users.get(path) ?? 1) - 1;
  if (left) return void users.set(path, left);
  users.delete(path);
  try {
    if (!isFile) rmdirSync(path);
    else if (!lstatSync(path).size) unlinkSync(path);
  } catch {
    // The user has put something in it, or removed it.
  }
}

/** Makes the missing paths, each folder listed before its content. Returns a function that removes them again. */
export function reserve(paths: Reserved[]): () => void {
  const reserved = paths.filter((each) => makeEmpty(each) || users.has(each.path));
  for (const { path } of reserved) users.set(path, (users.get(path) ?? 0) + 1);
  return () => reserved.splice(0).toReversed().forEach(release);
}

/** The paths of Pi's and git's settings that the agent could otherwise make, each after the folders that lead to it. */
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

/**
 * The paths in a git directory that can make git run a program. Missing ones are made, so that they can be read-only.
 * `commondir` is among them, because git follows it to another config.
 */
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

/** The paths that Pi or git runs, or takes settings from, except for a folder that contains the whole checkout. */
function protectedPaths(sandbox: Surveyed): string[] {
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
  return sandbox.mode === "workspace" && allowed.some(isIn) && !protectedPaths(sandbox).some(isIn);
}

export function fileRules(sandbox: Surveyed & { temp: string }): FileRules {
  const { mode, folder, copy, project, temp } = sandbox;
  const gitDirs = mode === "workspace" && copy ? [gitDirOf(copy)] : [];
  // The runtime ignores a rule for a symlink. So the user's links are resolved, but none that an agent could have made.
  const own = [...(canWrite(sandbox, folder) ? [fromTop(sandbox, folder)] : []), ...gitDirs];
  const couldBeSwapped = (path: string): boolean =>
    [project, ...sandbox.write].some((other) => other !== path && isInside(path, other));
  const extra = sandbox.write.filter(existsSync).map((path) => (couldBeSwapped(path) ? path : realpathSync(path)));
  // Another Pi in this checkout may have given up the paths that it made.
  pathsToReserve(sandbox).forEach(makeEmpty);
  const readOnly = [
    ...protectedPaths(sandbox),
    ...gitDirs.flatMap(gitControls),
    ...runtimeDefaults().filter((path) => !extra.some((allowed) => isInside(path, allowed))),
  ];
  // Denying a missing path would put a placeholder in the user's files. Denying a parent of the agent's folder would
  // lock that.
  const denyWrite = readOnly
    .filter(existsSync)
    .map((path) => realpathSync(path))
    .filter((path) => ![temp, ...own].some((allowed) => isInside(allowed, path)) && !extra.includes(path));
  return { allowWrite: literally([temp, ...own, ...extra]), denyWrite: literally(denyWrite), denyRead: [] };
}
