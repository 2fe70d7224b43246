// Reads the values of role keys, in the spellings of every dialect. Each reader throws on a value it cannot use.
import { isKeys, type Keys, quote } from "../base/text.ts";
import type { Settings } from "../core/settings.ts";
import type { Definition, Draft } from "./definition.ts";
import type { Dialect } from "./dialects.ts";
import { nameOrPath } from "./files.ts";

export interface Context {
  home: string;
  agentDir: string;
  settings: Settings;
  warnings: string[];
}

export interface Reading extends Context {
  role: Draft;
  from: Definition;
  dialect: Dialect;
  key: string;
  warn: (message: string) => void;
}

/** Returns the fields that the key sets. Throws when the role must be refused. */
export type Rule = (value: unknown, at: Reading) => { [K in keyof Draft]?: Draft[K] | undefined };

export const ignore: Rule = (_, { role, key }) => ({ ignored: [...role.ignored, key] });

export function wrong(wanted: string, value: unknown): never {
  throw new Error(`must be ${wanted}, not ${quote(value)}`);
}

/** Drops the curly quotes of word processors too, which YAML takes for part of the value. */
export function word(value: unknown): string {
  return text(value)
    .replace(/^["'‘“]/, "")
    .replace(/["'’”]$/, "")
    .trim();
}

export function text(value: unknown): string {
  return typeof value === "string" || typeof value === "number" ? String(value).trim() : wrong("text", value);
}

export function asFlag(value: unknown): boolean | undefined {
  if (typeof value !== "string") return typeof value === "boolean" ? value : undefined;
  return /^(true|yes|on|all|\*)$/i.test(word(value))
    ? true
    : /^(false|no|off|none)$/i.test(word(value))
      ? false
      : undefined;
}

export function flag(value: unknown): boolean {
  return asFlag(value) ?? wrong("true or false", value);
}

export function amount(value: unknown): number {
  const number = typeof value === "string" && /^\d+(\.\d+)?$/.test(word(value)) ? Number(word(value)) : value;
  return typeof number === "number" && number >= 0 && number < Infinity ? number : wrong("a number, 0 or more", value);
}

export function choice<const T extends string>(
  value: unknown,
  choices: readonly T[],
  synonyms: Record<string, T> = {},
): T {
  const given = word(typeof value === "boolean" ? String(value) : value).toLowerCase();
  const found = choices.find((each) => each.toLowerCase() === given || each === synonyms[given]);
  return found ?? wrong(`one of ${choices.join(", ")}`, value);
}

export function object(value: unknown): Keys {
  const parsed: unknown = typeof value === "string" && value.startsWith("{") ? JSON.parse(value) : value;
  return isKeys(parsed) ? parsed : wrong("a map of keys", value);
}

export function list(value: unknown, item = /[^,\n]+/g): string[] {
  const parts: unknown[] = Array.isArray(value) ? value : [value ?? ""];
  const items = parts.flatMap((part) => text(part).match(item) ?? []);
  if (items.length > 1000) throw new Error("has more than the limit of 1,000 entries");
  return items.map(word).filter(Boolean);
}

export function flagOrList(value: unknown): boolean | string[] {
  return asFlag(value) ?? (list(value).length > 0 && list(value));
}

export function paths(entries: string[], at: Reading): string[] {
  return entries.map((entry) => nameOrPath(entry, at.from.file, at.home));
}

export function roleNames(value: unknown): boolean | string[] {
  return flagOrList(typeof value === "boolean" ? value : list(value).join().toLowerCase());
}
