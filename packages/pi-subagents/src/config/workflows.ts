// Finds the saved workflows. Each becomes a role that has a script.
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { quote } from "../base/text.ts";
import type { Place } from "../core/settings.ts";
import { blankRole } from "./built-in-roles.ts";
import type { Draft } from "./definition.ts";
import { explain, isPresent, NEEDS_TRUST, readText } from "./files.ts";
import { ownSources } from "./role-sources.ts";
import { type ParsedWorkflow, parseWorkflow } from "./workflow-parser.ts";

const BUILT_IN = join(import.meta.dirname, "../../workflows");
const MAX_FILES = 500;
const HAS_META = /^\s*export\s+(const|let|var)\s+meta\b/m;

let builtIn: Draft[] | undefined;
/** By file. The files are read again before every task, and seldom change. */
const parsed = new Map<string, { text: string; workflow: ParsedWorkflow }>();

function filesIn(folder: string, warnings: string[]): string[] {
  try {
    const names = isPresent(folder) ? readdirSync(folder).filter((name) => /^[^.].*\.js$/i.test(name)) : [];
    if (names.length > MAX_FILES) warnings.push(`${folder}: only the first ${MAX_FILES} workflows are read`);
    return names
      .toSorted()
      .slice(0, MAX_FILES)
      .map((name) => join(folder, name));
  } catch (error) {
    warnings.push(`${folder}: its workflows cannot be read (${Object(error).code})`);
    return [];
  }
}

const nameOf = (file: string): string => basename(file).slice(0, -".js".length);

function readWorkflow(file: string, scope: Draft["scope"], warnings: string[]): Draft | undefined {
  try {
    const text = readText(file);
    if (!HAS_META.test(text)) {
      warnings.push(`${file}:1: skipped, since it has no "export const meta", and so is not in this dialect`);
      return undefined;
    }
    const known = parsed.get(file);
    const workflow = known?.text === text ? known.workflow : parseWorkflow(text);
    parsed.set(file, { text, workflow });
    const { name, ...rest } = workflow;
    const isPlain = name && /^[\p{L}\p{M}\p{N}._:-]{1,128}$/u.test(name);
    return { ...blankRole(isPlain ? name : nameOf(file), file, scope), ...rest, aliases: [nameOf(file)] };
  } catch (error) {
    const refusal = explain(file, error);
    warnings.push(`${refusal}; that workflow cannot run`);
    return { ...blankRole(nameOf(file), file, scope), script: "", refusal };
  }
}

/** Strongest first. Those of a project that the user has not vetted come last, so that they hide no other. */
export function readWorkflows(place: Place, warnings: string[]): Draft[] {
  const usable: Draft[] = [];
  const untrusted: Draft[] = [];
  for (const { home, scope, trusted } of ownSources(place).filter((source) => basename(source.home) !== ".codex")) {
    for (const file of filesIn(join(home, "workflows"), warnings)) {
      const workflow = readWorkflow(file, scope, warnings);
      if (!workflow) continue;
      const refusal = `${file}:1: the workflow ${quote(workflow.name)} ${NEEDS_TRUST}`;
      if (!trusted) warnings.push(refusal);
      (trusted ? usable : untrusted).push(trusted ? workflow : { ...workflow, refusal });
    }
  }
  builtIn ??= filesIn(BUILT_IN, warnings).flatMap((file) => readWorkflow(file, "built-in", warnings) ?? []);
  return [...usable, ...builtIn, ...untrusted];
}
