// Reads one Markdown or TOML file into a definition.
import { readFileSync } from "node:fs";
import { basename, extname } from "node:path";
import { parseFrontmatter } from "@earendil-works/pi-coding-agent";
import { lazy } from "../base/lazy.ts";
import { quote } from "../base/text.ts";
import { EncodingError } from "../base/utf8.ts";
import type { Definition } from "./definition.ts";
import { COPILOT_SUFFIX } from "./dialects.ts";
import { explain, isKeys, type Keys, lineAt, LineError, readText } from "./files.ts";
import { fold, isEverydayKey, isKnownKey, restrictionLike } from "./role-keys.ts";
import { word } from "./role-values.ts";

const loadToml = lazy(() => import("smol-toml"));

export type Parsed = Omit<Definition, "trusted" | "scope">;

const KEY_LINE = /^(["']?[\w-]+["']?)[ \t]*[:=](.*)$/;

function parseYaml(yaml: string): Keys | undefined {
  // Pi would stop at such a line, and lose the keys below it.
  if (/^---/m.test(yaml)) return undefined;
  try {
    const { frontmatter } = parseFrontmatter(`---\n${yaml}\n---`);
    return isKeys(frontmatter) ? frontmatter : undefined;
  } catch {
    return undefined;
  }
}

/** Claude Code accepts frontmatter that is not YAML, such as a description full of colons. This reads it a key at a time. */
function parseLoosely(lines: string[], firstLine: number): Keys {
  const entries: { key: string; line: number; value: string[] }[] = [];
  for (const [index, text] of lines.entries()) {
    const [, key, value = ""] = KEY_LINE.exec(text.trimStart()) ?? [];
    const last = entries.at(-1);
    const line = firstLine + index;
    const inProse = last?.key === "description";
    if (key && !/^\s/.test(text) && (!inProse || isKnownKey(key) || restrictionLike(key) || isEverydayKey(key))) {
      entries.push({ key: word(key), line, value: [value.trim()] });
    } else if (
      inProse &&
      !/^[|>]/.test(last.value[0] ?? "") &&
      restrictionLike(key ?? text.trim().split(/\s/)[0] ?? "")
    ) {
      throw new LineError(line, `${quote(text)} looks like a restriction, but is part of the description`);
    } else if (last) last.value.push(text.replace(/^\s+/, (indent) => indent.replaceAll("\t", "  ")));
    else if (!/^\s*(#|$)/.test(text)) throw new LineError(line, `expected "key: value", not ${quote(text)}`);
  }
  const keys = new Map<string, unknown>();
  for (const { key, line, value } of entries) {
    if (keys.has(key)) throw new LineError(line, `${quote(key)} is given twice`);
    const raw = value.join("\n").trimEnd();
    const parsed = parseYaml(`value: ${raw}`);
    if (parsed && Object.keys(parsed).length === 1) keys.set(key, parsed["value"]);
    else if (key === "description" || !/^["'[{]|\n/.test(raw)) keys.set(key, raw);
    else throw new LineError(line, `the value of ${quote(key)} is not valid YAML`);
  }
  return Object.fromEntries(keys);
}

function parseMarkdown(text: string): { keys: Keys; body: string } {
  // Most of a file is its prompt, which need not be split into lines.
  const [head = text] = /^\s*-{3,}\n[^]*?\n-{3,}(?=\n)/.exec(text) ?? [];
  const lines = [...head.split("\n"), ...(head === text ? [] : [text.slice(head.length + 1)])];
  const isFence = (line: string): boolean => /^-{3,}\s*$/.test(line);
  const start = lines.findIndex((line) => line.trim() !== "");
  if (!isFence(lines[start]?.trimStart() ?? "")) {
    // A file may be all prompt, but not one whose keys only lost their fence.
    const example = lines.findIndex((line, index) => index > start && /^\s*(```|~~~)/.test(line));
    const stray = (example < 0 ? lines : lines.slice(0, example)).findIndex((line) =>
      /^\s*(name|tools|disallowed_?[tT]ools|excludeTools|permission\w*|max_?[tT]urns)\s*[:=]/.test(line),
    );
    if (stray >= 0) throw new LineError(stray + 1, "keys must stand between two --- lines at the very top of the file");
    return { keys: {}, body: text.trim() };
  }
  const end = lines.findIndex((line, index) => index > start && isFence(line));
  if (end < 0) throw new LineError(start + 1, "the frontmatter has no closing --- line");
  const header = lines.slice(start + 1, end).map((line) => line.replaceAll("\u00A0", " "));
  // The YAML parser takes time quadratic in the number of keys.
  if (header.join("\n").split(/[\n,[{]/).length > 5000) {
    throw new LineError(start + 1, "the frontmatter is past the limit of 5,000 lines, commas and brackets");
  }
  const keys = parseYaml(header.join("\n")) ?? parseLoosely(header, start + 2);
  return {
    keys,
    body: lines
      .slice(end + 1)
      .join("\n")
      .trim(),
  };
}

export async function readDefinition(file: string): Promise<Parsed> {
  const isForCopilot = COPILOT_SUFFIX.test(file);
  const stem = basename(file.replace(COPILOT_SUFFIX, ".md"), extname(file));
  let text = "";
  const lineOf = (key: string): number => {
    const index = text
      .split("\n")
      .findIndex((line) => !/^\s/.test(line) && fold(line.split(/[:=]/)[0] ?? "") === fold(key));
    return index < 0 ? lineAt(text, text.indexOf(key)) : index + 1;
  };
  try {
    text = readText(file);
    if (!text.trim()) throw new Error("the file is empty");
    const { keys, body } = /\.toml$/i.test(file)
      ? { keys: (await loadToml()).parse(text), body: "" }
      : parseMarkdown(text);
    const named = (wanted: string): string =>
      word(Object.entries(keys).find(([key]) => fold(key) === wanted)?.[1] ?? "");
    // Copilot knows an agent by its file, and `name` is a label.
    const name = [named("package"), (!isForCopilot && named("name")) || stem].filter(Boolean).join(".");
    // The permission system has a small parser of its own, which knows only this layout.
    const readByPermissionSystem =
      "permission" in keys &&
      name === stem &&
      file.endsWith(".md") &&
      /^permission:\s*$/m.test(text) &&
      readFileSync(file, "latin1").startsWith("---");
    const alias = (isForCopilot && named("name")) || undefined;
    return { kind: "file", name, alias, file, keys, body, lineOf, readByPermissionSystem };
  } catch (error) {
    // The damaged role keeps the name that it declares, so that no wider role of that name runs in its place.
    const isIllegible = error instanceof EncodingError;
    if (isIllegible) text = error.roughText;
    const name = isForCopilot
      ? stem
      : (/^[ \t]*name[ \t]*[:=][ \t"'‘“]*([\p{L}\p{M}\p{N}_.-]+)/imu.exec(text)?.[1] ?? stem);
    return { kind: "file", name, file, keys: {}, lineOf, damage: explain(file, error), isIllegible };
  }
}
