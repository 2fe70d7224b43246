// Finds the saved workflows, and reads each into a role that has a script, without running any of it.
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { type Expression, type Node, parse, type SpreadElement } from "acorn";
import { quote } from "../../base/text.ts";
import { blankRole } from "../../config/built-in-roles.ts";
import type { Draft } from "../../config/definition.ts";
import { explain, isPresent, LineError, NEEDS_TRUST, readText } from "../../config/files.ts";
import { ownSources } from "../../config/place.ts";
import type { Place } from "../../core/settings.ts";

const BUILT_IN = join(import.meta.dirname, "../../../workflows");
const MAX_FILES = 500;
const HAS_META = /^\s*export\s+(const|let|var)\s+meta\b/m;

interface ParsedWorkflow {
  name?: string;
  description: string;
  /** The file as the body of a function, with every line where it was. */
  script: string;
}

let builtIn: Draft[] | undefined;
/** By file. The files are read again before every task, and seldom change. */
const parsed = new Map<string, { text: string; workflow: ParsedWorkflow }>();

const lineOf = (node: Node): number => node.loc?.start.line ?? 1;

function textIn(node: Expression | SpreadElement): string {
  if (node.type === "Literal" && typeof node.value === "string") return node.value;
  if (node.type === "TemplateLiteral" && !node.expressions.length) return node.quasis[0]?.value.cooked ?? "";
  if (node.type === "BinaryExpression" && node.operator === "+" && node.left.type !== "PrivateIdentifier")
    return textIn(node.left) + textIn(node.right);
  throw new LineError(lineOf(node), "the name and description in meta must be plain text");
}

function statementsOf(text: string): ReturnType<typeof parse>["body"] {
  try {
    return parse(text, {
      ecmaVersion: "latest",
      locations: true,
      allowReturnOutsideFunction: true,
      allowAwaitOutsideFunction: true,
      allowImportExportEverywhere: true,
    }).body;
  } catch (error) {
    const { message, loc }: { message: string; loc?: { line: number } } = Object(error);
    throw new LineError(loc?.line ?? 1, message.replace(/ \(\d+:\d+\)$/, ""));
  }
}

function parseWorkflow(text: string): ParsedWorkflow {
  const [exported, another] = statementsOf(text).filter(({ type }) => /^(Import|Export)/.test(type));
  const declaration = exported?.type === "ExportNamedDeclaration" ? exported.declaration : undefined;
  const [meta] = declaration?.type === "VariableDeclaration" ? declaration.declarations : [];
  const isMeta = meta?.id.type === "Identifier" && meta.id.name === "meta";
  const stray = isMeta ? another : exported;
  if (stray) throw new LineError(lineOf(stray), "a workflow can import nothing, and export only meta");
  if (!exported || meta?.init?.type !== "ObjectExpression")
    throw new LineError(1, "meta must be written out, as in export const meta = { name, description }");
  const { properties } = meta.init;
  const field = (wanted: string): string | undefined => {
    const found = properties.find(
      (each) => each.type === "Property" && [Object(each.key).name, Object(each.key).value].includes(wanted),
    );
    return found?.type === "Property" ? textIn(found.value) : undefined;
  };
  const script = text.slice(0, exported.start) + text.slice(exported.start + "export".length);
  return { name: field("name"), description: field("description") ?? "", script: script.replace(/^#!/, "//") };
}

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
