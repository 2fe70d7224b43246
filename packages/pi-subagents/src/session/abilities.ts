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

/** Such as "git; no shell or edits". */
export function describeAbilities(abilities: Abilities): string {
  const has = (["shell", "edits", "git"] as const).filter((name) => abilities[name]);
  const lacks = (["shell", "edits"] as const).filter((name) => !abilities[name]);
  return [has.join(", "), lacks.length && `no ${lacks.join(" or ")}`].filter(Boolean).join("; ");
}
