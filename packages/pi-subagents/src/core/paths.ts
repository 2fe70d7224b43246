export const ROOT = "/root";
export const USER = "user";

const MAX_NAME = 64;
const RESERVED = new Set(["root", "user", "all"]);

export const parentOf = (path: string): string => path.slice(0, path.lastIndexOf("/"));
export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
export const depthOf = (path: string): number => path.split("/").length - 2;
export const isBelow = (path: string, ancestor: string): boolean => path.startsWith(`${ancestor}/`);
export const isWithin = (path: string, top: string): boolean => path === top || isBelow(path, top);

const normalize = (name: string): string => name.toLowerCase().replace(/[^a-z0-9_]/gu, "_");

/** Spells a target as paths are spelled, so that `My-Task` finds the agent that was spawned under that name. */
export const normalizeTarget = (target: string): string =>
  target
    .trim()
    .replace(/^@|\/$/g, "")
    .split("/")
    .map(normalize)
    .join("/")
    .replace(/^root(?=\/|$)/, ROOT);

export function explicitName(raw: string): string {
  const name = normalize(raw.trim());
  if (name.length > MAX_NAME) throw new Error(`task_name is over the limit of ${MAX_NAME} characters.`);
  if (RESERVED.has(name)) throw new Error(`The name "${name}" is reserved. Choose another task_name.`);
  return name;
}

/** The first free one of `stem`, `stem_2`, `stem_3`... */
export function freeName(stem: string, isTaken: (name: string) => boolean): string {
  let name = normalize(stem).slice(0, MAX_NAME);
  const base = name.slice(0, MAX_NAME - 8);
  for (let n = 2; RESERVED.has(name) || isTaken(name); n++) name = `${base}_${n}`;
  return name;
}
