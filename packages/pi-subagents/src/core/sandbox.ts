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
  /** Root's folder, from which Pi reads the project's settings, roles and extensions. */
  project: string;
  /** The files of the extensions that Pi loads for the agent, outside the sandbox. */
  extensions: string[];
}

/** The folders of a project that can define a role or load code. An agent that wrote them could leave its sandbox. */
export const SETTINGS_FOLDERS: string[] = [".pi", ".agents", ".claude", ".codex"];

/** For the system prompt, and for the output of a command that the sandbox has stopped. */
export function describeSandbox({ mode, write, network, copy }: Sandbox): string {
  const kept = copy ? ".pi, git's config and hooks" : listed([".git", ...SETTINGS_FOLDERS], 5);
  const places = [copy ? "your copy" : "your working folder", "$TMPDIR", ...write];
  const files =
    mode === "read-only"
      ? "You are in a read-only sandbox: you can write only in $TMPDIR."
      : `You are in a sandbox: you can write only in ${listed(places, 10)}. Even there, ${kept} and the folders on PATH are read-only.`;
  const hosts = network.length ? `You can reach only ${listed(network, 10)}` : "There is no network";
  return `${files} ${hosts}, and what a command starts ends with it. Do not try to get round this: if the task needs more, tell your parent. The user can allow it under "sandbox" in pi-subagents.json.`;
}
