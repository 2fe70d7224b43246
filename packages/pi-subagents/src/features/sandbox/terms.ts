// What is known of a sandbox without starting one: its limits as plain data, how a model is told of them, and whether
// this computer has the programs for it.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { findProgram, programFolders } from "../../base/paths.ts";
import { listed, oneLine } from "../../base/text.ts";
import type { SandboxMode } from "../../core/role.ts";
import type { SandboxSettings } from "../../core/settings.ts";

/** The limits on one agent's commands. */
export interface Sandbox extends SandboxSettings {
  mode: Exclude<SandboxMode, "off">;
  /** The agent's own folder or worktree, which `workspace` may write. */
  folder: string;
  /** The worktree that the folder is or lies in. The agent may commit there. */
  copy?: string;
  /** The paths in that worktree that `worktree.link` has made links of. */
  links: string[];
  /** The sandbox is for `worktree.setup`, whose output goes to the agent's parent. */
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

const LINUX_PACKAGES = { bwrap: "bubblewrap", socat: "socat", rg: "ripgrep" };
const TRIAL = ["--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "/bin/sh", "-c", ":"];
const TRIAL_MS = 10_000;

/** The copies of bubblewrap that have been seen to work. */
const working = new Set<string>();

const all = (names: string[]): string =>
  names.length > 1 ? `${listed(names.slice(0, -1), 12)} and ${names.at(-1)}` : names.join();

function writeLimits({ mode, write, copy, links, isSetUp }: Sandbox): string {
  if (mode === "read-only") return "can write only in $TMPDIR.";
  const own = `${isSetUp ? "the" : "your"} ${copy ? "copy" : "working folder"}`;
  const kept = [
    ...(copy ? [".pi", ...links.map((link) => `the link ${link}`)] : [".git", ...SETTINGS_FOLDERS]),
    "git's config and hooks",
    "the folders on PATH",
  ];
  const missing = write.filter((path) => !existsSync(path));
  const unmade = missing.length ? ` The user must first make ${all(missing)}, which sandbox.write lists.` : "";
  return `can write only in ${all([own, "$TMPDIR", ...write.filter((path) => existsSync(path))])}. Even there, ${all(kept)} are read-only.${unmade}`;
}

function networkLimits({ network }: Sandbox): string {
  if (!network.length) return "There is no network";
  const local = network.filter((host) => UNPROXIED.test(host));
  const how = local.length ? ` (for ${all(local)}, unset NO_PROXY and no_proxy)` : "";
  return `Only ${all(network)} can be reached, by programs that use HTTP_PROXY${how}`;
}

/** For the system prompt. */
export function describeSandbox(sandbox: Sandbox): string {
  const kind = sandbox.mode === "read-only" ? "a read-only sandbox" : "a sandbox";
  return `You are in ${kind}: you ${writeLimits(sandbox)} ${networkLimits(sandbox)}, and what a command starts ends with it. Do not try to get round this: if the task needs more, tell your parent. The user can allow it under "sandbox" in pi-subagents.json.`;
}

/** For the output of a command that the sandbox may have stopped. */
export function denialHint(sandbox: Sandbox): string {
  if (!sandbox.isSetUp) return `The sandbox may be the cause. ${describeSandbox(sandbox)}`;
  return `The agent's sandbox may be the cause. In it, worktree.setup ${writeLimits(sandbox)} ${networkLimits(sandbox)}. The user can list more in sandbox.write and sandbox.network in pi-subagents.json.`;
}

/** Why no sandbox can start on this computer, with the fix. It is quick enough to run while roles are read. */
export function sandboxObstacle(agentDir: string): string | undefined {
  if (process.platform === "darwin") return undefined;
  if (process.platform !== "linux") return "It needs Linux or macOS. Fix: on Windows, run Pi in WSL 2.";
  const folders = programFolders(agentDir);
  const missing = (["bwrap", "socat", "rg"] as const).filter((name) => !findProgram(name, folders));
  const bwrap = findProgram("bwrap", folders);
  if (missing.length || !bwrap) {
    const packages = missing.map((name) => LINUX_PACKAGES[name]).join(" ");
    return `PATH has no ${missing.join(" or ")}. Fix: install what is missing (on Debian: apt install ${packages}).`;
  }
  if (working.has(bwrap)) return undefined;
  const { status, stderr, error } = spawnSync(bwrap, TRIAL, { encoding: "utf8", timeout: TRIAL_MS });
  if (status === 0) return void working.add(bwrap);
  return `${bwrap} fails here: ${oneLine(error?.message ?? stderr, 300)}. Fix: allow it user namespaces, which containers and Ubuntu's AppArmor rules often forbid.`;
}
