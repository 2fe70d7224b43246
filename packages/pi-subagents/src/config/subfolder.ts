// The folder that an agent's `cwd` names.
import { readdirSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join, relative, resolve, sep } from "node:path";
import { Refusal } from "../api/refusal.ts";
import { isInside } from "../base/paths.ts";
import { isPlaceholder } from "../base/placeholders.ts";
import { withHome } from "../base/text.ts";
import { isPresent } from "./files.ts";

const NOT_RULES = /^(settings|mcp|pi-subagents|package(-lock)?|tsconfig)\.json$/;

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch {
    return [];
  }
}

/** The files in a folder's `.pi` from which a guard may take its rules. */
function guardRulesIn(folder: string): string[] {
  const pi = join(folder, ".pi");
  const places = [pi, join(pi, "agent"), join(pi, "extensions"), ...namesIn(join(pi, "extensions"))];
  const settings = places.flatMap(namesIn).filter((file) => /\.(jsonc?|ya?ml|toml)$/.test(file));
  return settings.filter((file) => !NOT_RULES.test(basename(file)));
}

/** Relative to `from`, and empty for `from` itself. */
export function subfolder(from: string, given: string, hasRulesByFolder: boolean): string {
  const named = resolve(from, withHome(given.trim(), homedir()));
  if (!isPresent(named) && isPlaceholder(given)) return "";
  if (!isPresent(named) || !statSync(named, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Refusal("invalid_argument", `cwd must be a folder in ${from}, and ${named} is not one.`);
  }
  const [top, folder] = [realpathSync(from), realpathSync(named)];
  if (!isInside(folder, top)) throw new Refusal("not_allowed", `cwd must be inside ${from}, and ${folder} is not.`);
  if (relative(top, folder).toLowerCase().split(sep).includes(".git"))
    throw new Refusal("not_allowed", `cwd cannot be ${folder}, which is git's own. Name a folder of the project.`);
  const [rules] = hasRulesByFolder && folder !== top ? [top, folder].flatMap(guardRulesIn) : [];
  if (rules) {
    const message = `A guard may take its rules from ${rules}, and an agent in another folder would have other rules than you. Leave cwd out, and name the folder in the task.`;
    throw new Refusal("not_allowed", message);
  }
  return relative(top, folder);
}
