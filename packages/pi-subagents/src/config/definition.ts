// A role on its way in from the user's files.
import type { Role } from "../core/role.ts";

/** A role while its definitions are being laid over each other. */
export interface Draft extends Role {
  enabled: boolean;
}

/** What one role file, or one entry of a settings file, says about a role. */
export interface Definition {
  /** A file starts a role afresh. The other kinds change it key by key, and an `override` never makes a new one. */
  kind: "file" | "override" | "profile" | "settings";
  name: string;
  file: string;
  scope: NonNullable<Role["scope"]>;
  /** The folder that holds its `agents` folder, and perhaps a `skills` folder. */
  home?: string;
  /** Another name that finds the role. */
  alias?: string;
  keys: Record<string, unknown>;
  lineOf: (key: string) => number;
  /** False for a project that the user was never asked about. */
  trusted: boolean;
  /** A file's text below its frontmatter. */
  body?: string;
  /** Whether the permission-system extension would read this file for a role of this name. */
  readByPermissionSystem?: boolean;
  /** Why the definition could not be read, with the file and the line. */
  damage?: string | undefined;
  /** The file is not UTF-8, so `name` is right only if the one that it declares is ASCII. */
  isIllegible?: boolean;
}
