import { sep } from "node:path";

/** Also true of the folder itself. It compares the names, and follows no link. */
export const isInside = (path: string, folder: string): boolean => path === folder || path.startsWith(folder + sep);
