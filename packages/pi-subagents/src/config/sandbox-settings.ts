// The `sandbox` section of the settings: what its lists may hold, and which changes to it only narrow.
import { resolve } from "node:path";
import { quote, withHome } from "../base/text.ts";
import { type SandboxMode, stricter } from "../core/sandbox.ts";
import type { Place } from "../core/settings.ts";
import { type Keys, LineError, type LineOf } from "./files.ts";

const HOST = /^(localhost|\[[\da-f:.]+\]|(\*\.)?[\w-]+(\.[\w-]+)+)(:[1-9]\d{0,4})?$/;
const KEYS = ["mode", "write", "network"];

/** Spells out the paths and hosts of a file that fits the schema. Throws on what would be misread. */
export function readSandbox(data: Keys, lineOf: LineOf, { home, cwd }: Place): void {
  const section: Keys = Object(data["sandbox"]);
  const fail = (path: string[], problem: string): never => {
    throw new LineError(lineOf(["sandbox", ...path]), `sandbox.${path[0]} ${problem}`);
  };
  // A mere warning would leave agents with no sandbox, while the user takes them to have one.
  const unknown = Object.keys(section).find((key) => !KEYS.includes(key));
  if (unknown) fail([unknown], `is not a setting; sandbox has ${KEYS.join(", ")}`);
  const entries = (key: string): string[] | undefined =>
    (section[key] as string[] | undefined)?.map((entry) => entry.trim());
  const write = entries("write")?.map((path) => {
    if (!path || /[*$]/.test(path)) fail(["write"], `must list paths with no pattern or variable, not ${quote(path)}`);
    return resolve(cwd, withHome(path, home));
  });
  const network = entries("network")?.map((host) =>
    HOST.test(host.toLowerCase())
      ? host.toLowerCase()
      : fail(["network"], `must list hosts such as example.com, *.example.com or example.com:443, not ${quote(host)}`),
  );
  Object.assign(section, write && { write }, network && { network });
}

/** For the value of one key. */
export function narrowsSandbox(value: unknown, current: unknown): boolean {
  if (Array.isArray(value)) return Array.isArray(current) && value.every((entry) => current.includes(entry));
  return stricter(value as SandboxMode, current as SandboxMode) === value;
}
