// What a feature adds to the settings and to the keys of a role.
import type { TSchema } from "typebox";
import type { Keys } from "../base/text.ts";
import type { Place } from "../core/settings.ts";
import type { Draft } from "./definition.ts";
import type { LineOf } from "./files.ts";
import type { Rule } from "./role-values.ts";

/** A key at the top of pi-subagents.json. The feature adds its type to `Settings`. */
interface SettingsSection {
  schema: TSchema;
  default: unknown;
  /** Completes the section in a file that fits the schema. Throws on what would be misread. */
  read?(section: Keys, lineOf: LineOf, place: Place): void;
  /** Whether a key's new value only restricts, so that a project may set it without being trusted. */
  narrows?(value: unknown, current: unknown): boolean;
}

interface RoleKey {
  rule: Rule;
  /** A restriction is applied even when it is blank, and a key that looks like it refuses the role. */
  restricts?: boolean;
  /** For editors, if the settings may have the key. */
  schema?: TSchema;
  /** The fields that a role from an unvetted project gets, given `base`, the role that it changes or replaces. */
  confine?(role: Draft, base: Draft): Partial<Draft>;
  /** Completes "so it needs trust", if such a role must be refused for setting the key. */
  whyUnsafe?(role: Draft, base: Draft): string | undefined;
}

export interface ConfigPart {
  settings?: Record<string, SettingsSection>;
  roleKeys?: Record<string, RoleKey>;
  /** Roles that are not defined by role files, strongest first. */
  moreRoles?(place: Place, warnings: string[]): Draft[];
  /** Gets each role that is enabled, once all its definitions have been read. */
  finishRole?(role: Draft, place: Place, warnings: string[]): void;
}

export const sectionsOf = (parts: ConfigPart[]): [string, SettingsSection][] =>
  parts.flatMap(({ settings = {} }) => Object.entries(settings));

export const roleKeysOf = (parts: ConfigPart[]): [string, RoleKey][] =>
  parts.flatMap(({ roleKeys = {} }) => Object.entries(roleKeys));
