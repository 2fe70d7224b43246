// Compares and resolves the paths of files, and finds a program's without running it.
import { accessSync, constants, existsSync, realpathSync, statSync } from "node:fs";
import { basename, delimiter, dirname, isAbsolute, join, relative, sep } from "node:path";

/** Whether `path` is `folder` or lies in it. It compares the names, ignores a final slash, and follows no link. */
export const isInside = (path: string, folder: string): boolean => join(path, sep).startsWith(join(folder, sep));

/** The path, spelled so that a tool which drops a leading `@` finds the same file. */
export const literal = (path: string): string => path.replace(/^@/, "./@");

/** The path with its symlinks followed, as far as it exists. */
export const real = (path: string): string =>
  existsSync(path) ? realpathSync(path) : dirname(path) === path ? path : join(real(dirname(path)), basename(path));

const pathFolders = (): string[] => (process.env.PATH ?? "").replaceAll('"', "").split(delimiter);

/** Where Pi's commands look for programs. Pi keeps the ripgrep that it downloads in its agent folder. */
export const programFolders = (agentDir: string): string[] =>
  [...pathFolders(), join(agentDir, "bin")].filter((folder) => isAbsolute(folder));

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return isAbsolute(path) && statSync(path).isFile();
  } catch {
    return false;
  }
}

/**
 * The program's path. A relative folder, such as `.` on PATH, is passed over, or a project could supply the program.
 */
export const findProgram = (name: string, folders = pathFolders()): string | undefined =>
  folders.map((folder) => join(folder, process.platform === "win32" ? `${name}.exe` : name)).find(isProgram);

/** Worktrees that lead from root's checkout to an agent's, outermost first. */
type Copies = { origin: string; folder: string }[];

const moved = (path: string, from: string, to: string): string =>
  isInside(path, from) ? join(to, relative(from, path)) : path;

/** The agent's counterpart of a path in a checkout above it. Any other path stays as it is. */
export const inCopy = (copies: Copies, path: string): string =>
  copies.reduce((at, { origin, folder }) => moved(at, origin, folder), path);

export const inOrigin = (copies: Copies, path: string): string =>
  copies.reduceRight((at, { origin, folder }) => moved(at, folder, origin), path);
