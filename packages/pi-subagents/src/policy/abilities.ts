// What an agent can do, in the few words that a model needs to choose a role and to brief it.
import type { Abilities } from "../api/agents.ts";
import type { Role } from "../core/role.ts";
import { type SandboxMode, stricter } from "../core/sandbox.ts";
import type { Holdings } from "./capabilities.ts";
import { declaredNames, resolveGit } from "./git-names.ts";
import { confineTools } from "./sandbox.ts";
import type { RootSnapshot } from "./snapshot.ts";
import { authorityOf, canWrite, hasShell } from "./tools.ts";

/** The most that the list of roles adds to a request. */
const ROLE_CHARS = 700;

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

/** One role a line. As room runs out, descriptions shorten and go, then abilities go, and then names give way to a count. */
export function describeRoles(roles: Map<string, Role>, maxChars: number, describe: (role: Role) => string): string {
  const usable = [...roles.values()].filter(({ refusal }) => !refusal);
  // No line is shorter than ten characters, so the abilities of a very long list need not be worked out.
  const headings = usable.length * 10 > maxChars ? [] : usable.map((role) => `${role.name} (${describe(role)})`);
  for (const width of headings.length ? [200, 120, 80, 50, 0] : []) {
    const lines = usable.map(({ description }, index) => {
      const flat = description
        .slice(0, 1000)
        .replaceAll(/(\\n|[\s\p{C}])+/gu, " ")
        .trim();
      const shown = flat.length > width ? `${flat.slice(0, width - 1).toWellFormed()}…` : flat;
      return flat && width ? `${headings[index]}: ${shown}` : headings[index];
    });
    if (lines.join("\n").length <= maxChars) return lines.join("\n");
  }
  const names = usable.map(({ name }) => name);
  for (let shown = Math.min(names.length, maxChars); shown > 0; shown--) {
    const text = names.slice(0, shown).join(", ") + (shown < names.length ? ` and ${names.length - shown} more` : "");
    if (text.length <= maxChars) return text;
  }
  return "";
}

/** The roles as a model is told of them, with what each could do under this parent. */
export function listRoles(root: RootSnapshot, roles: Map<string, Role>, parent: Holdings): string {
  const ceiling = parent.capabilities;
  const describe = (role: Role): string => {
    const authority = authorityOf(resolveGit(role, ceiling, root.tools), ceiling, root);
    const { tools, sandbox } = confineTools(authority, stricter(parent.sandbox, role.sandbox ?? "off"), role, root);
    return describeAbilities(abilitiesOf(declaredNames(tools), sandbox));
  };
  return `Roles:\n${describeRoles(roles, ROLE_CHARS, describe)}`;
}
