// The options of Pi's command line that decide what agents may do, and how to give them to another Pi.
import { resolve } from "node:path";
import { type AgentSession, getAgentDir, parseArgs } from "@earendil-works/pi-coding-agent";
import { quote } from "shell-quote";

/** An option's name, and its value if it has one that may be written down. */
export type Option = string[];

/** Stands for a value that may be a key. */
const SECRET = "<value>";

/** The options that hold no secret, and so may go on a command line, which any user of the machine can see. */
export function publicOptions({ resourceLoader }: AgentSession): Option[] {
  const given = parseArgs(process.argv.slice(2));
  // By file, since a source may be relative, or an address with a token in it.
  const files = resourceLoader
    .getExtensions()
    .extensions.flatMap(({ path, sourceInfo }) => (sourceInfo.source === "cli" ? [path] : []));
  const builtIn = given.extensions?.filter((source) => source.startsWith("builtin:")) ?? [];
  return [
    ...[...files, ...builtIn].map((path) => ["-e", path]),
    given.tools && ["--tools", given.tools.join()],
    given.excludeTools && ["--exclude-tools", given.excludeTools.join()],
    given.noTools && ["--no-tools"],
    given.noBuiltinTools && ["--no-builtin-tools"],
    given.noExtensions && ["--no-extensions"],
    given.noMcp && ["--no-mcp"],
    given.noContextFiles && ["--no-context-files"],
  ].filter((option) => Array.isArray(option));
}

const agentDirOption = (): Option => ["--agent-dir", getAgentDir()];

export function optionsOf(session: AgentSession): Option[] {
  const { unknownFlags, apiKey } = parseArgs(process.argv.slice(2));
  const flags = [...unknownFlags].map(([name, value]) => {
    // Pi reads this flag before it parses the others, so its parser lists it among those of extensions.
    if (name === "agent-dir") return agentDirOption();
    return value === true ? [`--${name}`] : [`--${name}`, SECRET];
  });
  return [...publicOptions(session), ...flags, ...(apiKey ? [["--api-key", SECRET]] : [])];
}

/** Those of another Pi's options that this one lacks. An extension or the agent folder counts however it was given. */
export function lacking(session: AgentSession, options: Option[]): Option[] {
  const loaded = session.resourceLoader.getExtensions().extensions.map(({ path }) => ["-e", path]);
  const own = new Set([...optionsOf(session), ...loaded, agentDirOption()].map((option) => option.join("\0")));
  return options.filter((option) => !own.has(option.join("\0")));
}

export const asTyped = (options: Option[]): string =>
  options
    .flat()
    .map((word) => (word === SECRET ? word : quote([word])))
    .join(" ");

export function commandToOpen(session: AgentSession): string {
  const { sessionManager } = session;
  const given = parseArgs(process.argv.slice(2));
  // Pi finds an id only in its folders of sessions, and a file that was opened by its path may be anywhere.
  const file = /[/\\]|\.jsonl$/.test(given.session ?? "") ? sessionManager.getSessionFile() : undefined;
  const where = [
    given.sessionDir ? ["--session-dir", resolve(sessionManager.getSessionDir())] : [],
    ["--session", file ?? session.sessionId],
  ];
  return `pi ${asTyped([...optionsOf(session), ...where])}`;
}
