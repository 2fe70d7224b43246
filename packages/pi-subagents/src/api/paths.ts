// An agent's address: `/root/parser/lexer` is the child `lexer` of root's child `parser`.
export const ROOT = "/root";
/** Stands where a path would, for the person. */
export const USER = "user";

export const parentOf = (path: string): string => path.slice(0, path.lastIndexOf("/"));
export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
export const depthOf = (path: string): number => path.split("/").length - 2;
export const isBelow = (path: string, ancestor: string): boolean => path.startsWith(`${ancestor}/`);
export const isWithin = (path: string, top: string): boolean => path === top || isBelow(path, top);

/** A path as the user types it. */
export const shortPath = (path: string): string => path.replace(`${ROOT}/`, "");
