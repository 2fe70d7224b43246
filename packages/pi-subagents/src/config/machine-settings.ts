// The `machines` section of the settings.
import { quote } from "../base/text.ts";
import { isKeys, type Keys, LineError, type LineOf } from "./files.ts";

const NAME = /^[a-z\d][\w.-]{0,39}$/i;
const KEYS = ["command", "slots", "setup"];
export const DEFAULT_SLOTS = 4;

/** Fills in the defaults of a file that fits the schema. Throws on what would be misread. */
export function readMachines(data: Keys, lineOf: LineOf): void {
  for (const [name, machine] of Object.entries(isKeys(data["machines"]) ? data["machines"] : {})) {
    const fail = (path: string[], problem: string): never => {
      throw new LineError(lineOf(["machines", name, ...path]), `the machine ${quote(name)} ${problem}`);
    };
    if (!NAME.test(name)) fail([], "needs a name of at most 40 letters, digits, dots, dashes or underscores");
    const keys: Keys = Object(machine);
    // A misspelt `slots` would put more agents on the machine than the user meant to allow.
    const unknown = Object.keys(keys).find((key) => !KEYS.includes(key));
    if (unknown) fail([unknown], `has no setting ${quote(unknown)}; it has ${KEYS.join(", ")}`);
    keys["slots"] ??= DEFAULT_SLOTS;
    keys["setup"] ??= null;
  }
}
