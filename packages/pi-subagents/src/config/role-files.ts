// Lists the Markdown and TOML role files, and parses those that have changed into definitions.
import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, extname, join, relative, sep } from "node:path";
import { parseFrontmatter } from "@earendil-works/pi-coding-agent";
import { lazy } from "../base/lazy.ts";
import { EncodingError } from "../base/text-files.ts";
import { isKeys, type Keys, quote } from "../base/text.ts";
import type { Place } from "../core/settings.ts";
import type { Definition } from "./definition.ts";
import { COPILOT_SUFFIX } from "./dialects.ts";
import { explain, isPresent, lineAt, LineError, readText } from "./files.ts";
import { type RoleSource, roleSources } from "./place.ts";
import { fold, isEverydayKey, isKnownKey, type KeyTable, restrictionLike } from "./role-keys.ts";
import { word } from "./role-values.ts";

const loadToml = lazy(() => import("smol-toml"));

const MAX_FILES = 2000;
const MAX_ENTRIES = 20_000;

type Parsed = Omit<Definition, "trusted" | "scope">;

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
function parseLoosely(table: KeyTable, lines: string[], firstLine: number): Keys {
  const entries: { key: string; line: number; value: string[] }[] = [];
  for (const [index, text] of lines.entries()) {
    const [, key, value = ""] = KEY_LINE.exec(text.trimStart()) ?? [];
    const last = entries.at(-1);
    const line = firstLine + index;
    const inProse = last?.key === "description";
    if (
      key &&
      !/^\s/.test(text) &&
      (!inProse || isKnownKey(table, key) || restrictionLike(table, key) || isEverydayKey(key))
    ) {
      entries.push({ key: word(key), line, value: [value.trim()] });
    } else if (
      inProse &&
      !/^[|>]/.test(last.value[0] ?? "") &&
      restrictionLike(table, key ?? text.trim().split(/\s/)[0] ?? "")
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

function parseMarkdown(table: KeyTable, text: string): { keys: Keys; body: string } {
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
  const keys = parseYaml(header.join("\n")) ?? parseLoosely(table, header, start + 2);
  return {
    keys,
    body: lines
      .slice(end + 1)
      .join("\n")
      .trim(),
  };
}

async function readDefinition(table: KeyTable, file: string): Promise<Parsed> {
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
      : parseMarkdown(table, text);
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

function listFiles(top: string, count: { files: number; entries: number }, warnings: string[]): string[] {
  const wanted = basename(dirname(top)) === ".codex" ? /\.toml$/i : /(?<!\.chain|^readme)\.md$/i;
  const files: string[] = [];
  const seen = new Set<string>();
  if (wanted.test(basename(top))) return isPresent(top) ? [top] : [];
  const folders = isPresent(top) ? [top] : [];
  for (const folder of folders) {
    try {
      if (!statSync(folder).isDirectory() || seen.size === seen.add(realpathSync(folder)).size) continue;
      for (const entry of readdirSync(folder, { withFileTypes: true }).toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
        count.entries++;
        if (/^(\.|node_modules$|skills$)/.test(entry.name)) continue;
        if (wanted.test(entry.name) && !entry.isDirectory()) files.push(join(folder, entry.name));
        else if (!entry.isFile()) folders.push(join(folder, entry.name));
      }
    } catch (error) {
      warnings.push(`${folder}: its roles cannot be read (${Object(error).code})`);
    }
    if (count.files + files.length > MAX_FILES) throw new Error(`${top}: more than the limit of 2,000 role files`);
    if (count.entries > MAX_ENTRIES) throw new Error(`${top}: more than the limit of 20,000 entries in role folders`);
  }
  count.files += files.length;
  return files;
}

/** A text that changes when the file does. It is empty if the file must be read in any case. */
function stampOf(file: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(file);
    // Clocks of file systems are coarse, so a fresh file can change again under the same stamp.
    return Date.now() - ctimeMs < 2000 ? "" : [ino, size, mtimeMs, ctimeMs].join();
  } catch {
    return "";
  }
}

/** A plugin's role is `plugin:folder:name`. Its bare name finds it too, unless another role has that. */
function withPluginName(parsed: Parsed, { plugin, path }: RoleSource): Parsed {
  if (!plugin) return parsed;
  const folders = relative(path, parsed.file).split(sep).slice(0, -1);
  return { ...parsed, name: [plugin, ...folders, parsed.name].join(":"), alias: parsed.name };
}

let cache = new Map<string, { stamp: string; definition: Parsed }>();

/** The definitions in all the role files, weakest first. Throws when there are too many files. */
export async function readRoleFiles(place: Place, table: KeyTable, warnings: string[]): Promise<Definition[]> {
  const count = { files: 0, entries: 0 };
  const sources = (await roleSources(place, warnings)).map((source) => ({
    source,
    files: listFiles(source.path, count, warnings),
  }));
  const permissionFolders = [join(place.agentDir, "agents"), join(place.cwd, ".pi", "agents")];
  const definitions: Definition[] = [];
  const fresh: typeof cache = new Map();
  for (const { files, source } of sources) {
    const { trusted, scope, home } = source;
    const names = new Map<string, string>();
    for (const file of files) {
      const stamp = stampOf(file);
      const cached = cache.get(file);
      const parsed = stamp && cached?.stamp === stamp ? cached.definition : await readDefinition(table, file);
      fresh.set(file, { stamp, definition: parsed });
      const definition = withPluginName(parsed, source);
      const twin = names.get(definition.name.toLowerCase());
      if (twin) warnings.push(`${file}:${definition.lineOf("name")}: not used, since ${twin} has the same name`);
      else names.set(definition.name.toLowerCase(), file);
      definitions.push({
        ...definition,
        trusted,
        scope,
        home,
        readByPermissionSystem: !!definition.readByPermissionSystem && permissionFolders.includes(dirname(file)),
      });
    }
  }
  cache = fresh;
  return definitions.toReversed();
}
