// Reads the user's and the project's settings, and merges them field by field.
import { join } from "node:path";
import { CONFIG_DIR_NAME } from "@earendil-works/pi-coding-agent";
import type { TObject } from "typebox";
import { Value } from "typebox/value";
import { EncodingError } from "../base/text-files.ts";
import { isKeys, type Keys, quote } from "../base/text.ts";
import { nearest } from "../base/words.ts";
import type { Place, Settings } from "../core/settings.ts";
import type { Definition } from "./definition.ts";
import {
  explain,
  fewOf,
  isPresent,
  jsonLines,
  LineError,
  type LineOf,
  nameOrPath,
  NEEDS_TRUST,
  parseJson,
  readText,
  valueAt,
} from "./files.ts";
import { type ConfigPart, sectionsOf } from "./parts.ts";
import { defaultSettings, settingsSchema } from "./schema.ts";

export interface LoadedSettings {
  /** `roles` are role keys to lay over the role files, weakest first. */
  settings: Settings & { roles: Definition[] };
  warnings: string[];
  /** Set when a file is unreadable or has an invalid value. It names the file and the line. */
  error?: string;
}

/** The files that hold role keys, weakest first. The first two belong to other extensions, and only our part is read. */
const FILES = [
  { name: "settings.json", rolesAt: ["subagents", "agentOverrides"], kind: "override" },
  { name: "subagents.json", rolesAt: ["agents"], kind: "profile" },
  { name: "pi-subagents.json", rolesAt: ["roles"], kind: "settings" },
] as const;

function validate(schema: TObject, data: unknown, lineOf: LineOf): void {
  const [error] = Value.Errors(schema, data);
  if (!error) return;
  const path = error.instancePath.split("/").slice(1);
  const wanted =
    "allowedValues" in error.params ? `must be one of ${quote(error.params.allowedValues)}` : error.message;
  const found = path.reduce((parent: unknown, key) => Object(parent)[key], data);
  throw new LineError(lineOf(path), `${path.join(".") || "the file"} ${wanted}, not ${quote(found)}`);
}

function narrows(parts: ConfigPart[], path: string[], value: unknown, current: unknown): boolean {
  if (JSON.stringify(value) === JSON.stringify(current)) return true;
  const own = sectionsOf(parts).find(([name]) => name === path[0])?.[1];
  if (own) return Boolean(own.narrows?.(value, current));
  const isLimit = ["limits", "budget", "taskBudget"].includes(path[0] ?? "");
  return isLimit && typeof value === "number" && (typeof current !== "number" || value <= current);
}

interface Merge {
  /** Whether a project that is not trusted may make this change. Undefined for a file that may make any. */
  mayChange?: (path: string[], value: unknown, current: unknown) => boolean;
  warn: (path: string[], message: string) => void;
  locate: (entry: string) => string;
}

function merge(target: Keys, data: Keys, schema: unknown, parents: string[], how: Merge): void {
  const known: Keys = Object(valueAt(schema, ["properties"]));
  for (const [key, value] of Object.entries(data)) {
    const path = [...parents, key];
    const current = target[key];
    if (!Object.hasOwn(known, key)) {
      how.warn(path, `is not a setting; the nearest is ${quote(nearest(key, Object.keys(known))[0])}`);
    } else if (key === "roles" || key === "$schema") {
      continue;
    } else if (parents.length === 0 && valueAt(known[key], ["properties"]) && isKeys(value) && isKeys(current)) {
      merge(current, value, known[key], path, how);
    } else if (how.mayChange && !how.mayChange(path, value, current)) {
      how.warn(path, `is left out: it ${NEEDS_TRUST}`);
    } else if (isKeys(value)) {
      target[key] = { ...Object(current), ...value };
    } else {
      target[key] = parents[0] === "extensions" && Array.isArray(value) ? value.map(how.locate) : value;
    }
  }
}

export async function loadSettings(place: Place, parts: ConfigPart[]): Promise<LoadedSettings> {
  const settings: LoadedSettings["settings"] & Keys = { ...defaultSettings(parts), roles: [] };
  const warnings: string[] = [];
  let error: string | undefined;
  const folders = [{ folder: place.agentDir, trusted: true }];
  const project = join(place.cwd, CONFIG_DIR_NAME);
  if (place.trust !== "none" && project !== place.agentDir)
    folders.push({ folder: project, trusted: place.trust === "given" });

  for (const { name, rolesAt, kind } of FILES) {
    for (const { folder, trusted } of folders) {
      const file = join(folder, name);
      if (!isPresent(file)) continue;
      let text = "";
      try {
        text = readText(file);
        if (kind === "override" && !text.includes('"subagents"')) continue;
        if (text.split(/"\s*:/).length > 5000) throw new Error("more than the limit of 5,000 keys");
        const data = await parseJson(text);
        const lineOf = await jsonLines(text);
        const model = kind === "override" ? valueAt(data, ["subagents", "defaultModel"]) : undefined;
        if (model !== undefined) {
          const where = `${file}:${lineOf(["subagents", "defaultModel"])}: "subagents.defaultModel" is left out`;
          if (typeof model !== "string") warnings.push(`${where}: it must be a model's name`);
          else if (trusted) settings.models.default = model;
          else warnings.push(`${where}: it ${NEEDS_TRUST}`);
        }
        if (kind === "settings") {
          const schema = settingsSchema(parts);
          validate(schema, data, lineOf);
          for (const [key, own] of sectionsOf(parts)) own.read?.(Object(valueAt(data, [key])), lineOf, place);
          merge(settings, Object(data), schema, [], {
            mayChange: trusted ? undefined : (...change) => narrows(parts, ...change),
            locate: (entry) => nameOrPath(entry.trim(), file, place.home),
            warn: (path, message) => warnings.push(`${file}:${lineOf(path)}: ${quote(path.join("."))} ${message}`),
          });
        }
        const roles = valueAt(data, rolesAt) ?? {};
        if (!isKeys(roles)) throw new LineError(lineOf(rolesAt), `${rolesAt.join(".")} must be an object`);
        for (const [role, keys] of Object.entries(roles)) {
          const damage = isKeys(keys)
            ? undefined
            : `${file}:${lineOf([...rolesAt, role])}: a role must be an object of keys`;
          const scope = folder === place.agentDir ? "user" : "project";
          settings.roles.push({
            kind,
            name: role,
            file,
            scope,
            keys: isKeys(keys) ? keys : {},
            lineOf: (key) => lineOf([...rolesAt, role, key]),
            trusted,
            damage,
          });
        }
      } catch (cause) {
        if (cause instanceof EncodingError) text = cause.roughText;
        // Pi reports on its own settings file, unless the trouble may be in our part of it.
        if (kind !== "override" || text.includes('"subagents"')) error ??= explain(file, cause);
      }
    }
  }
  if (/^\s*(inherit)?\s*$/i.test(settings.models.default ?? "")) settings.models.default = null;
  return { settings, warnings: fewOf(warnings), ...(error && { error }) };
}
