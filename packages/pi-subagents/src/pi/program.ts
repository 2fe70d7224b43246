// Finds the program of the Pi that root runs in, to start another like it.
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { getPackageDir } from "@earendil-works/pi-coding-agent";
import { incompatible } from "./compat/probes.ts";

/**
 * The command that starts root's own Pi, in RPC mode unless a later `--mode` says otherwise. `process.argv` would not
 * do: under the SDK it names the host's program.
 */
export function piCommand(): [string, ...string[]] {
  const { execPath } = process;
  if (process.versions.bun && !/^bun(\.exe)?$/.test(basename(execPath))) return [execPath, "--mode", "rpc"];
  // Pi's loader resolves none of its subpaths for an extension, so the export is read from the manifest.
  const manifest = readFileSync(join(getPackageDir(), "package.json"), "utf8");
  const { exports } = JSON.parse(manifest) as { exports?: Record<string, { import?: string }> };
  const entry = exports?.["./rpc-entry"]?.import;
  if (!entry) throw incompatible("it has no rpc-entry export to start another process with");
  return [execPath, join(getPackageDir(), entry)];
}
