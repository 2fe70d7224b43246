// The operating-system sandbox as plain data, and what a model is told about it.
import { listed } from "../base/text.ts";

/** Each is stricter than the one before. */
export const SANDBOX_MODES = ["off", "workspace", "read-only"] as const;
export type SandboxMode = (typeof SANDBOX_MODES)[number];

/** An absent mode is `off`. */
export const stricter = <Mode extends SandboxMode | undefined>(a: Mode, b: Mode): Mode =>
  SANDBOX_MODES.indexOf(b ?? "off") > SANDBOX_MODES.indexOf(a ?? "off") ? b : a;

export interface SandboxSettings {
  /** For a role that names none. */
  mode: SandboxMode;
  /** Absolute paths that a `workspace` sandbox may write besides its folder. */
  write: string[];
  /** The hosts that a sandbox may reach. */
  network: string[];
}

/** What one agent's commands are held to. */
export interface Sandbox extends SandboxSettings {
  mode: Exclude<SandboxMode, "off">;
  /** The agent's own folder or worktree, which `workspace` may write. */
  folder: string;
  /** The worktree that the folder is or lies in. The agent may commit there. */
  copy?: string;
  /** The paths in that worktree that `worktree.link` has made links of. */
  links: string[];
  /** It is for `worktree.setup`, whose output goes to the agent's parent. */
  isSetUp?: boolean;
  /** Root's folder, from which Pi reads the project's settings, roles and extensions. */
  project: string;
  /** The files of the extensions that Pi loads for the agent, outside the sandbox. */
  extensions: string[];
}

/** The folders of a project that can define a role or load code. An agent that wrote them could leave its sandbox. */
export const SETTINGS_FOLDERS: string[] = [".pi", ".agents", ".claude", ".codex"];

/** The addresses that the runtime puts in NO_PROXY. */
const UNPROXIED = /^(localhost\b|\[?::1\b|(127|10|169\.254|192\.168|172\.(1[6-9]|2\d|3[01]))\.\d)/;

type Exists = (path: string) => boolean;

const all = (names: string[]): string =>
  names.length > 1 ? `${listed(names.slice(0, -1), 12)} and ${names.at(-1)}` : names.join();

function writeLimits({ mode, write, copy, links, isSetUp }: Sandbox, exists: Exists): string {
  if (mode === "read-only") return "can write only in $TMPDIR.";
  const own = `${isSetUp ? "the" : "your"} ${copy ? "copy" : "working folder"}`;
  const kept = [
    ...(copy ? [".pi", ...links.map((link) => `the link ${link}`)] : [".git", ...SETTINGS_FOLDERS]),
    "git's config and hooks",
    "the folders on PATH",
  ];
  const missing = write.filter((path) => !exists(path));
  const unmade = missing.length ? ` The user must first make ${all(missing)}, which sandbox.write lists.` : "";
  return `can write only in ${all([own, "$TMPDIR", ...write.filter(exists)])}. Even there, ${all(kept)} are read-only.${unmade}`;
}

function networkLimits({ network }: Sandbox): string {
  if (!network.length) return "There is no network";
  const local = network.filter((host) => UNPROXIED.test(host));
  const how = local.length ? ` (for ${all(local)}, unset NO_PROXY and no_proxy)` : "";
  return `Only ${all(network)} can be reached, by programs that use HTTP_PROXY${how}`;
}

/** For the system prompt. */
export function describeSandbox(sandbox: Sandbox, exists: Exists): string {
  const kind = sandbox.mode === "read-only" ? "a read-only sandbox" : "a sandbox";
  return `You are in ${kind}: you ${writeLimits(sandbox, exists)} ${networkLimits(sandbox)}, and what a command starts ends with it. Do not try to get round this: if the task needs more, tell your parent. The user can allow it under "sandbox" in pi-subagents.json.`;
}

/** For the output of a command that the sandbox may have stopped. */
export function denialNote(sandbox: Sandbox, exists: Exists): string {
  if (!sandbox.isSetUp) return `The sandbox may be the cause. ${describeSandbox(sandbox, exists)}`;
  return `The agent's sandbox may be the cause. In it, worktree.setup ${writeLimits(sandbox, exists)} ${networkLimits(sandbox)}. The user can list more in sandbox.write and sandbox.network in pi-subagents.json.`;
}
