// Lists the role files, and reads those that have changed.
import { readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import type { Place } from "../core/settings.ts";
import type { Definition } from "./definition.ts";
import { isPresent } from "./files.ts";
import { type Parsed, readDefinition } from "./role-parser.ts";
import { type RoleSource, roleSources } from "./role-sources.ts";

const MAX_FILES = 2000;
const MAX_ENTRIES = 20_000;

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

/** Weakest first. Throws when there are too many files. */
export async function readRoleFiles(place: Place, warnings: string[]): Promise<Definition[]> {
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
      const parsed = stamp && cached?.stamp === stamp ? cached.definition : await readDefinition(file);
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
