// The settings and roles in force, as plain data.
import type { Role, SandboxMode } from "./role.ts";
import type { Limits, TaskBudget, TreeBudget } from "./spec.ts";

export interface SandboxSettings {
  /** For a role that names none. */
  mode: SandboxMode;
  /** Absolute paths that a `workspace` sandbox may write besides its folder. */
  write: string[];
  /** The hosts that a sandbox may reach. */
  network: string[];
}

/** A feature adds its own sections to this interface. */
export interface Settings {
  limits: Limits;
  budget: TreeBudget;
  taskBudget: TaskBudget;
  models: { default: string | null; fallback: string[]; aliases: Record<string, string> };
  /** Pi's own compaction settings, for children. */
  compaction: object;
  /** Names and absolute paths. */
  extensions: { include: string[]; exclude: string[] };
  sandbox: SandboxSettings;
  runner: "in-process" | "process";
}

export interface Place {
  cwd: string;
  agentDir: string;
  home: string;
  /**
   * `none`: Pi does not trust the project, so its roles and settings are ignored.
   * `assumed`: Pi trusts it without having asked, so it may only narrow.
   * `given`: the user really trusted it.
   */
  trust: "none" | "assumed" | "given";
  /** The folders of the Pi packages that are installed. */
  packages?: string[];
}

export interface Configuration {
  place: Place;
  settings: Settings;
  /** By lower-case name. Refused ones have a `refusal`. */
  roles: Map<string, Role>;
  /** The lower-case names of the roles that the user has switched off. */
  disabledRoles: string[];
  /** About the settings, and about the roles. */
  warnings: string[];
  roleWarnings: string[];
  /** A settings file cannot be read. Nothing starts, and what is running keeps the limits it had. */
  error?: string;
}
