// Reads one value of a tool call. Each reader returns undefined for a blank, and throws when it would have to guess.
import { Refusal } from "../api/refusal.ts";
import { isPlaceholder } from "../base/placeholders.ts";
import { oneLine } from "../base/text.ts";

export type Fields = Record<string, unknown>;

/** `name` is the argument's, for a refusal to quote. */
export type Reader = (value: unknown, name: string) => unknown;

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export function isBlank(value: unknown): boolean {
  if (typeof value === "string") return !value.trim();
  return value === null || value === undefined || (typeof value === "object" && !Object.keys(value).length);
}

/** For a field that names nothing, so that a word such as "none" cannot be a name. */
export const isUnset = (value: unknown): boolean =>
  isBlank(value) || value === false || value === 0 || (typeof value === "string" && isPlaceholder(value));

function refuse(name: string, wanted: string, value: unknown): never {
  throw new Refusal("invalid_argument", `${name} must be ${wanted}, not ${oneLine(JSON.stringify(value), 80)}.`);
}

/** Models often send a list or an object as the text of its JSON. */
export function decoded(value: unknown): unknown {
  if (typeof value !== "string" || !/^\s*[[{]/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

/** Full-width letters and digits become ASCII. */
const spelling = (value: unknown): string =>
  (typeof value === "string" ? value : JSON.stringify(value)).normalize("NFKC").trim().toLowerCase();

/** The name of an agent, a role or a model. */
export const readName: Reader = (value, name) => {
  const only: unknown = Array.isArray(value) && value.length === 1 ? value[0] : value;
  if (isBlank(only) || only === false || only === 0) return undefined;
  return typeof only === "string" || typeof only === "number" ? String(only) : refuse(name, "one name", value);
};

/** Words to search for. `true` asks for everything. */
export const readWords: Reader = (value, name) => {
  const words: unknown[] = value === true ? ["*"] : [decoded(value)].flat();
  if (isUnset(value)) return undefined;
  return words.every((word) => typeof word === "string") ? words.join(" ") : refuse(name, "a few words", value);
};

/** A model that wanted to send structured data means its JSON. */
export function readMessage(value: unknown): string | undefined {
  if (value === null || value === undefined) return undefined;
  if (Array.isArray(value) && value.every((line) => typeof line === "string")) return value.join("\n");
  return typeof value === "string" ? value : JSON.stringify(value);
}

export const readCommand: Reader = (value, name) => {
  if (isUnset(value)) return undefined;
  const only: unknown = Array.isArray(value) && value.length === 1 ? value[0] : value;
  return typeof only === "string" ? only : refuse(name, "one shell command, as text", value);
};

export const readTargets: Reader = (value, name) => {
  const targets = [decoded(value)].flat().map((target) => readName(target, name) as string | undefined);
  const names = targets.flatMap((target) => target?.split(/[,，、]/) ?? []).filter((target) => !isBlank(target));
  return names.length ? names : undefined;
};

/** Zero is what a model writes for a number that it does not mean. */
export const readAmount: Reader = (value, name) => {
  if (isUnset(value)) return undefined;
  // "1,000" is left out on purpose: it is a thousand in English and one in German.
  const digits = name === "budget.cost" ? spelling(value).replace(/^\$/, "") : spelling(value);
  return /^-?\d*\.?\d+(e[+-]?\d+)?$/.test(digits) ? Number(digits) || undefined : refuse(name, "a number", value);
};

export const readChoice =
  (choices: readonly string[], synonyms: Record<string, string> = {}): Reader =>
  (value, name) => {
    const word = spelling(value ?? "");
    const choice = choices.find((each) => each === word || each === synonyms[word]);
    return choice ?? (isUnset(value) ? undefined : refuse(name, `one of ${choices.join(", ")}`, value));
  };

export const readFlag: Reader = (value, name) => {
  const word = readChoice(["true", "false"], { yes: "true", 1: "true", no: "false", 0: "false" })(value, name);
  return word === undefined ? undefined : word === "true";
};

/** "none" is a real choice here, which overrides the role's. */
export const readForkTurns: Reader = (value, name) => {
  const word = spelling(value ?? "");
  if (/^\d+$/.test(word) || word === "none" || word === "all") return word;
  if (word === "true" || word === "false") return word === "true" ? "all" : "none";
  return isUnset(value) ? undefined : refuse(name, `"none", "all" or a number of turns such as "3"`, value);
};

/** "none" is OpenAI's word for no reasoning. */
export const readEffort: Reader = (value) => {
  const word = spelling(value ?? "");
  return word === "none" ? "off" : isUnset(value) ? undefined : word;
};

/** Gives the schema as an object. An empty one is returned too, since a script may mean it. */
export const readSchema: Reader = (value, name) => {
  const schema = decoded(value);
  if (isFields(schema)) return schema;
  return isUnset(schema) ? undefined : refuse(name, "a JSON Schema object, or the text of one", value);
};
