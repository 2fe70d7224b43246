// Finds role files, and reads Markdown and TOML into definitions.
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { CONFIG_DIR_NAME, parseFrontmatter } from "@earendil-works/pi-coding-agent";
import { quote } from "../base/text.ts";
import type { Place } from "../core/settings.ts";
import type { Definition } from "./definition.ts";
import { explain, isKeys, isPresent, type Keys, lineAt, LineError, readText } from "./files.ts";
import { fold, isKnownKey, restrictionLike } from "./role-keys.ts";
import { word } from "./role-values.ts";

const MAX_FILES = 2000;
const MAX_ENTRIES = 20_000;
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
    if (key && !/^\s/.test(text) && (!inProse || isKnownKey(key) || restrictionLike(key))) {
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
  const lines = text.split("\n");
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

async function readDefinition(file: string): Promise<Omit<Definition, "trusted">> {
  const stem = basename(file, extname(file));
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
      ? { keys: (await import("smol-toml")).parse(text), body: "" }
      : parseMarkdown(text);
    const named = (wanted: string): string =>
      word(Object.entries(keys).find(([key]) => fold(key) === wanted)?.[1] ?? "");
    const name = [named("package"), named("name") || stem].filter(Boolean).join(".");
    // The permission system has a small parser of its own, which knows only this layout.
    const readByPermissionSystem =
      "permission" in keys &&
      name === stem &&
      file.endsWith(".md") &&
      /^permission:\s*$/m.test(text) &&
      readFileSync(file, "latin1").startsWith("---");
    return { kind: "file", name, file, keys, body, lineOf, readByPermissionSystem };
  } catch (error) {
    const name = /^[ \t]*name[ \t]*[:=][ \t"'‘“]*([\w.-]+)/im.exec(text)?.[1] ?? stem;
    return { kind: "file", name, file, keys: {}, lineOf, damage: explain(file, error) };
  }
}

/** An empty `.git` is no repository. A sandbox makes one where there is none, so that its agent cannot. */
function isRepositoryTop(folder: string): boolean {
  const git = join(folder, ".git");
  return existsSync(git) && (statSync(git).isFile() || existsSync(join(git, "HEAD")));
}

/** The project's folders from `cwd` up to the top of its repository, nearest first. */
function projectFolders({ cwd, home }: Place): string[] {
  const folders = [cwd];
  for (let folder = cwd; !isRepositoryTop(folder); folders.push(folder)) {
    if (folder === dirname(folder) || dirname(folder) === home) return [cwd];
    folder = dirname(folder);
  }
  return folders;
}

/** Strongest first. */
function roleFolders(place: Place): { folder: string; trusted: boolean }[] {
  const under = (base: string, pi: string): string[] =>
    [pi, ...[".agents", ".claude", ".codex"].map((name) => join(base, name))].map((each) => join(each, "agents"));
  const user = under(place.home, place.agentDir);
  const project =
    place.trust === "none" ? [] : projectFolders(place).flatMap((base) => under(base, join(base, CONFIG_DIR_NAME)));
  return [
    ...project
      .filter((folder) => !user.includes(folder))
      .map((folder) => ({ folder, trusted: place.trust === "given" })),
    ...user.map((folder) => ({ folder, trusted: true })),
  ];
}

function listFiles(top: string, count: { files: number; entries: number }, warnings: string[]): string[] {
  const wanted = basename(dirname(top)) === ".codex" ? /\.toml$/i : /(?<!\.chain|^readme)\.md$/i;
  const files: string[] = [];
  const seen = new Set<string>();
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

function stampOf(file: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(file);
    // Clocks of file systems are coarse, so a fresh file can change again under the same stamp.
    return Date.now() - ctimeMs < 2000 ? "" : [ino, size, mtimeMs, ctimeMs].join();
  } catch {
    return "";
  }
}

let cache = new Map<string, { stamp: string; definition: Omit<Definition, "trusted"> }>();

/** Weakest first. Throws when there are too many files. */
export async function readRoleFiles(place: Place, warnings: string[]): Promise<Definition[]> {
  const count = { files: 0, entries: 0 };
  const folders = roleFolders(place).map(({ folder, trusted }) => ({
    trusted,
    files: listFiles(folder, count, warnings),
  }));
  const permissionFolders = [join(place.agentDir, "agents"), join(place.cwd, ".pi", "agents")];
  const definitions: Definition[] = [];
  const fresh: typeof cache = new Map();
  for (const { files, trusted } of folders) {
    const names = new Map<string, string>();
    for (const file of files) {
      const stamp = stampOf(file);
      const cached = cache.get(file);
      const definition = stamp && cached?.stamp === stamp ? cached.definition : await readDefinition(file);
      fresh.set(file, { stamp, definition });
      const twin = names.get(definition.name.toLowerCase());
      if (twin) warnings.push(`${file}:${definition.lineOf("name")}: not used, since ${twin} has the same name`);
      else names.set(definition.name.toLowerCase(), file);
      definitions.push({
        ...definition,
        trusted,
        readByPermissionSystem: !!definition.readByPermissionSystem && permissionFolders.includes(dirname(file)),
      });
    }
  }
  cache = fresh;
  return definitions.toReversed();
}
