// A role: the prompt, tools and limits that an agent is started with.
import type { ForkTurns, TaskBudget, Thinking } from "./spec.ts";

/** Where roles come from, in the order that a model is told of them. */
export const SCOPES = ["project", "user", "package", "plugin", "built-in"] as const;

/** Each is stricter than the one before. */
export const SANDBOX_MODES = ["off", "workspace", "read-only"] as const;
export type SandboxMode = (typeof SANDBOX_MODES)[number];

/** An absent mode is `off`. */
export const stricter = <Mode extends SandboxMode | undefined>(a: Mode, b: Mode): Mode =>
  SANDBOX_MODES.indexOf(b ?? "off") > SANDBOX_MODES.indexOf(a ?? "off") ? b : a;

/** A role's notes, which last across sessions. */
export interface Memory {
  scope: "user" | "project" | "local";
  file: string;
  /** No part of the file's path below this folder may be a link. */
  base: string;
  /** What goes in the prompt. Undefined when the notes are not to be used, and `problem` says why. */
  notes?: string;
  problem?: string;
}

export const HOOK_EVENTS = ["PreToolUse", "PostToolUse", "Stop"] as const;

/** A command hook, as Claude Code has them. */
export interface Hook {
  event: (typeof HOOK_EVENTS)[number];
  /** A regular expression for the tool's name. */
  matcher: string;
  command: string;
  seconds: number;
}

/** What every agent-file format is read into. */
export interface Role {
  name: string;
  /** Other names that find the role. */
  aliases?: string[];
  description: string;
  /** The file that defines it, or `built-in`. */
  source: string;
  /** Where `source` is. A role from a version 2 journal may have no scope. */
  scope?: (typeof SCOPES)[number];
  prompt: string;
  promptMode: "append" | "replace";
  /** As the user wrote it, perhaps with a `:level` suffix. Absent means `models.default`, or the parent's. */
  model?: string;
  /** The model comes from a file that was written for another tool, whose vendor the user may have no login for. */
  hasForeignModel?: boolean;
  /** The role's file asks for the parent's model, whatever the default is. */
  inheritsModel?: boolean;
  /** In place of `models.fallback`. */
  fallback?: string[];
  thinking?: Thinking;
  /** Pi's tool names, patterns with `*`, or `ext:<extension>[/<tool>]`. Absent means the parent's tools. */
  tools?: string[];
  /**
   * By tool: the other hosts' names by which the role's file calls it, since an extension's tool may have such a name.
   */
  writtenAs?: Record<string, string[]>;
  /** Written like `tools`. It wins over `tools` and `grant`. */
  disallowedTools: string[];
  /** Tools that the role gets even when its parent lacks them. Only the user's settings set this. */
  grant: string[];
  /** Which extensions load besides the guards: the usual ones, none, or these names and absolute paths. */
  extensions: boolean | string[];
  /** Names of extensions to leave out, unless they are guards. */
  excludeExtensions: string[];
  /** Absolute paths of extensions to load on top of `extensions`. */
  extraExtensions: string[];
  /** The root's skills, none, or these by name. */
  skills: boolean | string[];
  /** By name: those of `skills` that lie beside the role's file, as in `.claude/skills`, where Pi does not look. */
  skillFiles?: Record<string, string>;
  memory?: Memory;
  /** The user may start the role, and no model may. */
  isUserOnly?: boolean;
  /** Whether AGENTS.md and its like are in the prompt. */
  contextFiles: boolean;
  forkTurns?: ForkTurns;
  /** `none` forbids a worktree. */
  isolation?: "worktree" | "none";
  /** Its own mode, or the settings' default unless that is `off`. The agent's parent may make it stricter. */
  sandbox?: SandboxMode;
  /** Where its commands run. It implies a worktree. */
  machine?: string;
  budget: TaskBudget;
  /** Whether it may start agents, or the roles that it may start. */
  spawn: boolean | string[];
  check?: string;
  hooks?: Hook[];
  /** Set for a workflow: the body of the async function that it runs. */
  script?: string;
  outputSchema?: Record<string, unknown>;
  runner?: "in-process" | "process";
  color?: string;
  /** Its file has `permission` rules that only the permission-system extension can enforce. */
  needsPermissionSystem: boolean;
  /** Why it cannot run: its file asks for a restriction that cannot be honoured, or is damaged. */
  refusal?: string;
  /** Keys and values of its file that have no effect here. */
  ignored: string[];
}
