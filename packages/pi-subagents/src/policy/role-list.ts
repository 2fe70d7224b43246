// The roles as a model is told of them: a list in every request, and a search for the rest.
import type { Abilities } from "../api/agents.ts";
import { type Role, type SandboxMode, SCOPES } from "../core/role.ts";
import { canWrite, hasShell } from "./tools.ts";

/** The most that the roles which are not built in add to a request. */
const OWN_CHARS = 3000;
const WIDTHS = [300, 200, 120, 80];
const MORE = 'More: list_agents({roles: "<words>"}) searches them all.';

/** What an agent in the role could do, in a few words. Undefined for a role that cannot run, which is not offered. */
type Describe = (role: Role) => string | undefined;

/** What an agent can do, as far as a model needs to know to choose a role and to brief it. */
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

export function summaryOf({ description }: Role, width: number): string {
  const flat = description
    .slice(0, 1000)
    .replaceAll(/(\\n|[\s\p{C}])+/gu, " ")
    .trim();
  return flat.length > width ? `${flat.slice(0, width - 1).toWellFormed()}…` : flat;
}

const rank = ({ scope = "user" }: Role): number => SCOPES.indexOf(scope);

/** A role that has taken a built-in one's name is not crowded out by a collection. */
const isStandard = ({ name }: Role): number => Number(["default", "explorer", "reviewer", "worker"].includes(name));

const lineOf = ([role, can]: [Role, string], width: number): string =>
  [`${role.name} (${can})`, summaryOf(role, width)].filter(Boolean).join(": ");

/** One role a line, the project's first. As room runs out descriptions shorten, and then roles are left to the search. */
export function listRoles(roles: Iterable<Role>, describe: Describe): string {
  const builtIn: string[] = [];
  const workflows: string[] = [];
  const own: [Role, string][] = [];
  let room = OWN_CHARS - MORE.length - 1;
  for (const role of [...roles].toSorted(
    (a, b) => isStandard(b) - isStandard(a) || rank(a) - rank(b) || (a.name < b.name ? -1 : 1),
  )) {
    const isBuiltIn = role.scope === "built-in";
    const can = isBuiltIn || room >= 0 ? describe(role) : undefined;
    if (can === undefined) continue;
    if (isBuiltIn && role.script) workflows.push(role.name);
    else if (isBuiltIn) builtIn.push(lineOf([role, can], 200));
    else if ((room -= lineOf([role, can], Math.min(...WIDTHS)).length + 1) >= 0) own.push([role, can]);
  }
  const more = room < 0 ? [MORE] : [];
  const lists = WIDTHS.map((width) => [...own.map((entry) => lineOf(entry, width)), ...more]);
  const lines = lists.find((list) => list.join("\n").length < OWN_CHARS) ?? [];
  return ["Roles:", ...builtIn, ...(workflows.length ? [`Workflows: ${workflows.join(", ")}`] : []), ...lines].join(
    "\n",
  );
}

export const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}+#]+/gu) ?? [];

/** Best first. A word counts for more in a name than in a description, and for less the more roles have it. */
export function searchRoles(roles: Role[], words: string[]): Role[] {
  const scores = new Map(roles.map((role) => [role, words.length ? 0 : 1]));
  for (const word of new Set(words)) {
    // The stem lets "testing" find "tests".
    const stem = word.length > 5 ? word.replace(/(ing|ers?|ed|s)$/, "") : word;
    const has = (text: string): boolean =>
      wordsIn(text).some((other) => (stem.length > 2 ? other.includes(stem) : other === stem));
    const hits = roles.flatMap((role) => {
      const weight = 3 * Number(has([role.name, ...(role.aliases ?? [])].join(" "))) + Number(has(role.description));
      return weight ? [[role, weight] as const] : [];
    });
    for (const [role, weight] of hits) scores.set(role, (scores.get(role) ?? 0) + weight / Math.sqrt(hits.length));
  }
  const score = (role: Role): number => scores.get(role) ?? 0;
  return roles.filter(score).toSorted((a, b) => score(b) - score(a) || rank(a) - rank(b));
}
