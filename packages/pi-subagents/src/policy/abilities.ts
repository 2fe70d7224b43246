// What an agent can do, in the few words that a model needs to choose a role and to brief it.
import type { Abilities } from "../api/agents.ts";
import type { SandboxMode } from "../core/sandbox.ts";
import { canWrite, hasShell } from "./tools.ts";

export const abilitiesOf = (tools: string[], sandbox: SandboxMode): Abilities => ({
  shell: hasShell(tools),
  edits: canWrite(tools),
  git: hasShell(tools) || tools.includes("git"),
  ...(sandbox !== "off" && { sandbox }),
});

/** Such as "git; no shell or edits". */
export function describeAbilities(abilities: Abilities): string {
  const has = (["shell", "edits", "git"] as const).filter((name) => abilities[name]);
  const lacks = (["shell", "edits"] as const).filter((name) => !abilities[name]);
  const sandbox = abilities.sandbox && `${abilities.sandbox} sandbox`;
  return [has.join(", "), lacks.length && `no ${lacks.join(" or ")}`, sandbox].filter(Boolean).join("; ");
}
