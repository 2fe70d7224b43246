// The `sandbox` section of the settings, and the keys of a role that ask for a sandbox.
import { resolve } from "node:path";
import { Type } from "typebox";
import { quote, withHome } from "../../base/text.ts";
import { type Keys, LineError, type LineOf } from "../../config/files.ts";
import type { ConfigPart } from "../../config/parts.ts";
import { readOnly } from "../../config/role-tools.ts";
import * as read from "../../config/role-values.ts";
import { ignore, type Rule } from "../../config/role-values.ts";
import { nameList, section } from "../../config/schema.ts";
import { SANDBOX_MODES, type SandboxMode, stricter } from "../../core/role.ts";
import type { Place } from "../../core/settings.ts";
import { READ_ONLY } from "../../core/tool-names.ts";
import { commonNames } from "../../policy/roles.ts";
import { sandboxObstacle } from "./terms.ts";

const HOST = /^(localhost|\[[\da-f:.]+\]|(\*\.)?[\w-]+(\.[\w-]+)+)(:[1-9]\d{0,4})?$/;
const KEYS = ["mode", "write", "network"];

/** Spells out the paths and hosts of a file that fits the schema. Throws on what would be misread. */
function readSandbox(given: Keys, lineOf: LineOf, { home, cwd }: Place): void {
  const fail = (path: string[], problem: string): never => {
    throw new LineError(lineOf(["sandbox", ...path]), `sandbox.${path[0]} ${problem}`);
  };
  // A mere warning would leave agents with no sandbox, while the user takes them to have one.
  const unknown = Object.keys(given).find((key) => !KEYS.includes(key));
  if (unknown) fail([unknown], `is not a setting; sandbox has ${KEYS.join(", ")}`);
  const entries = (key: string): string[] | undefined =>
    (given[key] as string[] | undefined)?.map((entry) => entry.trim());
  const write = entries("write")?.map((path) => {
    if (!path || /[*$]/.test(path)) fail(["write"], `must list paths with no pattern or variable, not ${quote(path)}`);
    return resolve(cwd, withHome(path, home));
  });
  const network = entries("network")?.map((host) =>
    HOST.test(host.toLowerCase())
      ? host.toLowerCase()
      : fail(["network"], `must list hosts such as example.com, *.example.com or example.com:443, not ${quote(host)}`),
  );
  Object.assign(given, write && { write }, network && { network });
}

/** For the value of one key. */
function narrowsSandbox(value: unknown, current: unknown): boolean {
  if (Array.isArray(value)) return Array.isArray(current) && value.every((entry) => current.includes(entry));
  return stricter(value as SandboxMode, current as SandboxMode) === value;
}

/** As in Codex, a role's file can only narrow the user's sandbox. */
const codexSandbox: Rule = (value, at) => {
  const mode = read.choice(value, ["read-only", "workspace-write", "danger-full-access"]);
  if (mode === "danger-full-access") return ignore(value, at);
  const obstacle = sandboxObstacle(at.agentDir);
  if (mode === "read-only") {
    const tools = [...READ_ONLY, "bash"];
    return obstacle ? readOnly(value, at) : { sandbox: "read-only", tools: commonNames(at.role.tools ?? tools, tools) };
  }
  if (!obstacle) return { sandbox: stricter(at.role.sandbox, "workspace") };
  at.warn(`has no effect: the role gets its parent's tools, since no sandbox can start (${obstacle})`);
  return ignore(value, at);
};

export const SANDBOX_CONFIG: ConfigPart = {
  settings: {
    sandbox: {
      default: { mode: "off", write: [], network: [] },
      schema: section("An operating-system sandbox for children's commands and file tools.", {
        mode: Type.Enum(SANDBOX_MODES, { description: "For a role that names none.", default: "off" }),
        write: nameList(
          "More paths that a workspace sandbox may write. They may begin with ~, or be relative to the project.",
        ),
        network: nameList("The hosts that a sandbox may reach, such as example.com, *.example.com or example.com:443."),
      }),
      read: readSandbox,
      narrows: narrowsSandbox,
    },
  },
  roleKeys: {
    sandbox: {
      rule: (value) => ({ sandbox: read.choice(value, SANDBOX_MODES, { false: "off" }) }),
      restricts: true,
      schema: Type.Enum(SANDBOX_MODES, { description: "In place of sandbox.mode." }),
    },
    sandbox_mode: { rule: codexSandbox, restricts: true },
  },
};
