import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";

/** Also true of the folder itself, and with a slash at the end of either. It compares the names, and follows no link. */
export const isInside = (path: string, folder: string): boolean => join(path, sep).startsWith(join(folder, sep));

/** The path, spelled so that a tool which drops a leading `@` finds the same file. */
export const literal = (path: string): string => path.replace(/^@/, "./@");

/** With symlinks followed as far as the path exists. */
export const real = (path: string): string =>
  existsSync(path) ? realpathSync(path) : dirname(path) === path ? path : join(real(dirname(path)), basename(path));
