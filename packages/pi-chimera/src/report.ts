// The text of /codex-compat.
import type { ToolInfo } from "@earendil-works/pi-coding-agent";
import { CONVERSION_PACKAGE, manifestAbove } from "./contract/extension-inheritance.ts";
import type { Metadata } from "./metadata.ts";

const SUBAGENTS_PACKAGE = "@pi-chimera/pi-subagents";
/** Another extension that owns one of these is probably a look-alike, or a copy that the contract cannot identify. */
const TELLTALE_TOOLS = ["exec_command", "write_stdin", "apply_patch"];

const list = (names: string[]): string => names.join(", ") || "none";

function conversionLines({ conversion, inheritedToolNames }: Metadata): string[] {
  if (!conversion) {
    return [
      "Codex conversion: not loaded",
      `  It is optional. For Codex-style tools, run: pi install npm:${CONVERSION_PACKAGE}`,
    ];
  }
  const { version, source, activeToolNames } = conversion;
  return [
    `Codex conversion: ${version ?? "unknown version"} (${source})`,
    `  Active tools: ${list(activeToolNames)}`,
    `  Inactive tools: ${list(inheritedToolNames.filter((name) => !activeToolNames.includes(name)))}`,
    ...(activeToolNames.length ? [] : ["  They turn on with a Codex-like model. Choose one with /model."]),
  ];
}

function clashLines({ inheritedToolNames }: Metadata, tools: ToolInfo[]): string[] {
  const foreign = tools.filter(({ name }) => TELLTALE_TOOLS.includes(name) && !inheritedToolNames.includes(name));
  return [...Map.groupBy(foreign, ({ sourceInfo }) => sourceInfo.path)].flatMap(([path, owned]) => [
    `Clash: ${path} provides ${list(owned.map(({ name }) => name))} but is not recognised as ${CONVERSION_PACKAGE}.`,
    "  If it is that package, check its package.json and load it with `pi install` or `-e`.",
    "  If it is another, remove it before using the conversion package: two extensions cannot share a tool name.",
  ]);
}

function subagentsLines(tools: ToolInfo[], active: string[]): string[] {
  const path = tools.find(({ name }) => name === "spawn_agent")?.sourceInfo.path;
  if (!path) {
    return [
      "pi-subagents: not loaded",
      `  For child agents, install ${SUBAGENTS_PACKAGE}, and do not exclude spawn_agent with --tools.`,
    ];
  }
  // Not `baseDir`: in a git install that is the repository, which holds both extensions.
  if (manifestAbove(path)?.name !== SUBAGENTS_PACKAGE) {
    return [
      "pi-subagents: not loaded",
      `  Clash: spawn_agent comes from ${path}. Turn that off with \`pi config\` to use ${SUBAGENTS_PACKAGE}.`,
    ];
  }
  return [`pi-subagents: loaded${active.includes("spawn_agent") ? "" : ", but spawn_agent is not active"}`];
}

export function report(metadata: Metadata, tools: ToolInfo[], active: string[]): string {
  const lines = [
    ...conversionLines(metadata),
    ...clashLines(metadata, tools),
    ...subagentsLines(tools, active),
    "A child would inherit, as far as its role allows:",
    `  Conversion tools: ${list(metadata.inheritedToolNames)}`,
    `  Extensions:${metadata.extensionPaths.length ? "" : " none"}`,
    ...metadata.extensionPaths.map((path) => `    ${path}`),
  ];
  // Paths and versions come from other people's packages, and this goes to a terminal.
  return lines.map((line) => line.replaceAll(/\p{Cc}/gu, " ")).join("\n");
}
