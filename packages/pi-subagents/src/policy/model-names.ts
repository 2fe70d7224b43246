// What a model's name says about it.
import type { ModelInfo } from "./snapshot.ts";

/** In Claude Code's agent files, each of these means the newest model of its family. */
export const CLAUDE_FAMILIES: string[] = ["haiku", "sonnet", "opus", "fable"];

const VENDORS = [new RegExp(`claude|${CLAUDE_FAMILIES.join("|")}`, "i"), /gpt(?!-oss)|codex|(^|\/)o\d\b/i, /gemini/i];

/** Whether any of the models is from the provider that `name` begins with, or else from the vendor that it suggests. */
export function hasLoginFor(name: string, available: ModelInfo[]): boolean {
  const [first = "", ...rest] = name.toLowerCase().split("/");
  if (rest.length) return available.some(({ provider }) => provider.toLowerCase() === first);
  const vendor = VENDORS.find((pattern) => pattern.test(name));
  const [family = first] = /[a-z]+/.exec(first) ?? [];
  return available.some(({ id }) => vendor?.test(id) ?? id.toLowerCase().includes(family));
}
