// Where settings and roles are looked for, and how far the project's may be believed.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import {
  DefaultPackageManager,
  getAgentDir,
  hasTrustRequiringProjectResources,
  parseArgs,
  ProjectTrustStore,
  SettingsManager,
} from "@earendil-works/pi-coding-agent";
import type { Place } from "../core/settings.ts";

// Pi decides once, at its start. A `.pi/skills` that appears later must not pass for a question that was answered.
const asked = new Map<string, boolean>();

/** Pi trusts, unasked, any project that holds nothing Pi itself would load. Our files are not on that list. */
function userTrusts(cwd: string, agentDir: string): boolean {
  if (!asked.has(cwd)) asked.set(cwd, hasTrustRequiringProjectResources(cwd));
  if (asked.get(cwd) || parseArgs(process.argv.slice(2)).projectTrustOverride) return true;
  try {
    const saved = existsSync(join(agentDir, "trust.json")) ? new ProjectTrustStore(agentDir).get(cwd) : null;
    return (
      saved ?? SettingsManager.create(cwd, agentDir, { projectTrusted: false }).getDefaultProjectTrust() === "always"
    );
  } catch {
    return false;
  }
}

export function placeOf(cwd: string, piTrustsProject: boolean, packages: string[] = []): Place {
  const agentDir = getAgentDir();
  const trust = !piTrustsProject ? "none" : userTrusts(cwd, agentDir) ? "given" : "assumed";
  return { cwd, agentDir, home: homedir(), trust, packages };
}

/** The project's come first. Pi reads a project's settings, and so has its packages, only if it trusts it. */
export const installedPackages = (cwd: string, settingsManager: SettingsManager): string[] =>
  new DefaultPackageManager({ cwd, agentDir: getAgentDir(), settingsManager })
    .listConfiguredPackages()
    .flatMap(({ installedPath }) => installedPath ?? [])
    .toReversed();
