// The text of /codex-compat.
import type { ToolInfo } from "@earendil-works/pi-coding-agent";
import { CONVERSION_PACKAGE, identifyPackage, manifestAbove } from "./contract/extension-inheritance.ts";
import type { Metadata } from "./metadata.ts";

const SUBAGENTS_PACKAGE = "@pi-chimera/pi-subagents";
/** Another extension that owns one of these is probably a look-alike, or a copy that the contract cannot identify. */
const TELLTALE_TOOLS = ["exec_command", "write_stdin", "apply_patch"];

const list = (names: string[]): string => names.join(", ") || "none";

/** This is also true of a copy that the contract passes over, which pi-subagents does recognise. */
const isFromConversion = ({ sourceInfo }: ToolInfo): boolean =>
  identifyPackage(sourceInfo, CONVERSION_PACKAGE) !== null ||
  manifestAbove(sourceInfo.path)?.name === CONVERSION_PACKAGE;

function conversionLines({ conversion, inheritedToolNames }: Metadata, tools: ToolInfo[]): string[] {
  if (!conversion && tools.some(isFromConversion)) {
    return [
      "Codex conversion: loaded, but not as a package",
      "  Children get its tools. For codex_conversion_metadata to report it, load it with `pi install` or `-e`.",
    ];
  }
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

function clashLines(tools: ToolInfo[]): string[] {
  const foreign = tools.filter((tool) => TELLTALE_TOOLS.includes(tool.name) && !isFromConversion(tool));
  return [...Map.groupBy(foreign, ({ sourceInfo }) => sourceInfo.path)].flatMap(([path, owned]) => [
    `Clash: ${path} provides ${list(owned.map(({ name }) => name))} but is not recognised as ${CONVERSION_PACKAGE}.`,
    "  If it is that package, check its package.json and load it with `pi install` or `-e`.",
    "  If it is another, remove it before using the conversion package: two extensions cannot share a tool name.",
  ]);
}

/** The contract cannot see guards, settings or roles, so this says only what a child has at most. */
function childLines(
  { extensionPaths }: Metadata,
  tools: ToolInfo[],
  active: string[],
  subagentsPath: string,
): string[] {
  const own = tools.filter(isFromConversion);
  const others = extensionPaths.filter(
    (path) => path !== subagentsPath && !own.some(({ sourceInfo }) => sourceInfo.path === path),
  );
  return [
    "A child on this model gets, as far as its role and your settings allow:",
    `  Conversion tools: ${list(own.map(({ name }) => name).filter((name) => active.includes(name)))}`,
    `  The tools of these extensions:${others.length ? "" : " none"}`,
    ...others.map((path) => `    ${path}`),
    "Your guards bind it too, whether or not they have tools. `/agents doctor` lists them.",
  ];
}

function subagentsLines(metadata: Metadata, tools: ToolInfo[], active: string[]): string[] {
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
  return [
    `pi-subagents: loaded${active.includes("spawn_agent") ? "" : ", but spawn_agent is not active"}`,
    ...childLines(metadata, tools, active, path),
  ];
}

export function report(metadata: Metadata, tools: ToolInfo[], active: string[]): string {
  const lines = [...conversionLines(metadata, tools), ...clashLines(tools), ...subagentsLines(metadata, tools, active)];
  // Paths and versions come from other people's packages, and this goes to a terminal.
  return lines.map((line) => line.replaceAll(/\p{Cc}/gu, " ")).join("\n");
}
