// How the names and targets that people and models write become parts of paths.
import { ROOT } from "../api/paths.ts";
import { Refusal } from "../api/refusal.ts";

const MAX_NAME = 64;
const RESERVED = new Set(["root", "user", "all"]);

/** Agents in stored sessions may have names that were made this way from any script. */
export const underscored = (name: string): string => name.toLowerCase().replace(/[^a-z0-9_]/gu, "_");

/** Six characters that stand for a text. */
function fingerprint(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36).padStart(6, "0").slice(-6);
}

/** Accents are dropped. Letters of other scripts give way to a fingerprint, so that different names stay different. */
function normalize(name: string): string {
  const letters = name.normalize("NFKD").toLowerCase();
  const unaccented = letters.replace(/(?<=[a-z])\p{M}+/gu, "");
  if (!/(?![a-z0-9])[\p{L}\p{N}\p{So}]/u.test(unaccented)) return underscored(unaccented);
  const words = unaccented.match(/[a-z0-9]+/g) ?? ["agent"];
  return `${words.join("_").slice(0, MAX_NAME - 7)}_${fingerprint(letters)}`;
}

/** Spells a target as paths are spelled, so that `My-Task` finds the agent that was spawned under that name. */
export const normalizeTarget = (target: string, spell = normalize): string =>
  target
    .trim()
    .replace(/^@|\/$/g, "")
    .split("/")
    .map(spell)
    .join("/")
    .replace(/^root(?=\/|$)/, ROOT);

/** No agent can have this name. */
export const isUser = (target: string): boolean => /^[@/]?(root\/)?user$/i.test(target.trim());

export function explicitName(raw: string): string {
  const name = normalize(raw.trim());
  if (name.length > MAX_NAME)
    throw new Refusal("invalid_argument", `task_name is over the limit of ${MAX_NAME} characters.`);
  if (RESERVED.has(name))
    throw new Refusal("invalid_argument", `The name "${name}" is reserved. Choose another task_name.`);
  return name;
}

/** The first free one of `stem`, `stem_2`, `stem_3`... Among thousands it may pass over a gap that a chosen name has left. */
export function freeName(stem: string, isTaken: (name: string) => boolean): string {
  const name = normalize(stem).slice(0, MAX_NAME);
  if (!RESERVED.has(name) && !isTaken(name)) return name;
  const numbered = (n: number): string => `${name.slice(0, MAX_NAME - 8)}_${n}`;
  let last = 1;
  // Long strides first, or naming ten thousand agents alike would take fifty million looks.
  for (const stride of [1000, 50, 1]) while (isTaken(numbered(last + stride))) last += stride;
  return numbered(last + 1);
}
