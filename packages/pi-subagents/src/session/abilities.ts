// What an agent can do, in the few words that a model needs to choose a role and to brief it.
import { canWrite, hasShell } from "./authority.ts";

export interface Abilities {
  shell: boolean;
  edits: boolean;
  /** It can read history and diffs, with the `git` tool or with a shell. */
  git: boolean;
}

/** `tools` are capabilities. */
export const abilitiesOf = (tools: string[]): Abilities => ({
  shell: hasShell(tools),
  edits: canWrite(tools),
  git: hasShell(tools) || tools.includes("git"),
});
