// Whether this Pi may take its session's detached agents. They go on by themselves only in a Pi that a user has opened
// since they were detached, as an older one has guards in an older state. That Pi must also have the command-line
// options that restrained them.
import { dirname, resolve } from "node:path";
import { type AgentSession, getAgentDir, parseArgs } from "@earendil-works/pi-coding-agent";
import { quote } from "shell-quote";
import { foreignLock } from "../../base/process-lock.ts";
import type { Kernel } from "../../kernel/kernel.ts";
import type { Attached } from "../../pi/attached.ts";
import { Detached } from "../../storage/detached.ts";
import { folderOf } from "../../storage/journal.ts";

/** Set for the headless Pi that keeps detached agents. */
export const KEEPER_VARIABLE = "PI_SUBAGENTS_KEEPER";

const ON_THEIR_WAY = "they are on their way back from the background";

/** Stands for a value that may be a key. */
const SECRET = "<value>";

/** What the rest of this folder works with. */
export type Detachable = Pick<Attached, "root" | "user" | "close"> &
  Pick<Kernel, "tree" | "supervisor" | "suspension" | "lifecycle"> & { claim: Claim };

/**
 * An option of Pi's command line that bears on what agents may do: its name, and its value if that may be written down.
 */
type Option = string[];

/** The options that have no secret, and so may go on a command line, which any user of the machine can see. */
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

export class Claim {
  /** Undefined when the session is not saved. */
  readonly files?: Detached;
  /** Set once every extension has started, guards too. */
  started?: { hasUI: boolean };
  /** The user has asked for the agents, or this is the headless Pi and they have been handed to it. */
  isGranted = false;
  /** The hand-over that there was when the session was opened. */
  readonly #foundSince?: number;
  readonly #session: AgentSession;
  readonly #isKeeper: boolean;

  constructor(session: AgentSession, isKeeper: boolean) {
    this.#session = session;
    this.#isKeeper = isKeeper;
    const file = session.sessionManager.getSessionFile();
    this.files = file ? new Detached(folderOf(dirname(file), session.sessionId)) : undefined;
    this.#foundSince = this.files?.handOver?.since;
  }

  /** Whether there are detached agents, and they may go on in this Pi. */
  get isEntitled(): boolean {
    const handOver = this.files?.handOver;
    if (!handOver) return false;
    if (this.isGranted) return true;
    return (
      Boolean(this.started?.hasUI) &&
      handOver.since === this.#foundSince &&
      !lacking(this.#session, handOver.options).length
    );
  }

  /** Why this Pi may not have the agents. The text completes "Agents are read only in this session: ". */
  whyNotTake(): string | undefined {
    if (this.#isKeeper) return this.isEntitled ? undefined : "they have not been handed over";
    const { files } = this;
    const handOver = files?.handOver;
    if (!files || !handOver) return undefined;
    const { hasPi } = files;
    if (!hasPi && (!handOver.isHanded || this.isEntitled)) return undefined;
    if (this.isEntitled && foreignLock(files.folder))
      return "they are with a headless Pi under another host name. If that is gone, take over with /agents resume all";
    if (this.isEntitled)
      return `${ON_THEIR_WAY}, when their commands have ended. /agents resume all offers not to wait`;
    if (!this.started) return ON_THEIR_WAY;
    const missing = asTyped(lacking(this.#session, handOver.options));
    if (!missing) return "they are detached. /agents resume all takes them back, and /agents stop all stops them";
    return `they are detached, and this Pi lacks their ${missing}. /agents resume all takes them without that. To keep it: ${handOver.open}`;
  }
}
