// Finds the Codex conversion package in a session.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type AgentSession, CONFIG_DIR_NAME, type SourceInfo } from "@earendil-works/pi-coding-agent";
import { CONVERSION_PACKAGE, identifyPackage, type PackageIdentity } from "../contract/extension-inheritance.ts";
import { insideExec } from "../policy/codex-tools.ts";

/**
 * The contract passes over a copy in an `extensions` folder or setting. Such a copy takes a child's tools away all the
 * same, so it is looked up as one that came with `-e` would be.
 */
export const identifyConversion = (source: SourceInfo): PackageIdentity | null =>
  identifyPackage(source.origin === "package" ? source : { ...source, source: "cli" }, CONVERSION_PACKAGE);

/** The package reads these in `session_start` alone, which an in-process child cannot give it. */
export const hasProjectSettings = ({ settingsManager, sessionManager }: AgentSession): boolean =>
  settingsManager.isProjectTrusted() &&
  existsSync(join(sessionManager.getCwd(), CONFIG_DIR_NAME, "pi-codex-conversion.json"));

/** The tools that the session's `exec` calls itself, and that Pi therefore does not count as callable. */
export function callableInExec(session: AgentSession): string[] {
  if (!session.getActiveToolNames().includes("exec")) return [];
  const tools = session.getAllTools();
  const owner = tools.find(({ name }) => name === "exec")?.sourceInfo.path;
  return insideExec(tools.filter(({ sourceInfo }) => sourceInfo.path === owner).map(({ name }) => name));
}
