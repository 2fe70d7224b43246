// The commands that report on the set-up: the roles, and the doctor's findings.
import type { Finding, RoleView, UserControls } from "../api/user.ts";
import { listed, oneLine, plural } from "../base/text.ts";
import { capped } from "./reports.ts";

const MAX_ROLES = 30;
const MAX_PROBLEMS = 10;

function linesOn({ gets }: RoleView): string[] {
  if (typeof gets === "string") return [`cannot run: ${gets}`];
  const { model, isOwnModel, inPlaceOf, thinking, tools, withheld, sandbox } = gets;
  const whose = inPlaceOf ? ` (in place of ${inPlaceOf})` : isOwnModel ? "" : " (the parent's)";
  return [
    `model: ${model}${whose}, thinking ${thinking}`,
    `tools: ${listed(tools, 20) || "none"}${withheld.length ? ` (not ${withheld.join(", ")}, which root lacks)` : ""}`,
    ...(sandbox ? [`sandbox: ${sandbox}`] : []),
  ];
}

export function roles(user: UserControls, name: string): string {
  const blocks = user.roles(name).map((role) => {
    const ignored = role.ignored.length ? [`ignored: ${listed(role.ignored, 10)}`] : [];
    const { file, problem } = role.memory ?? {};
    const notes = file ? [`notes: ${file}${problem ? `, not used: ${problem}` : ""}`] : [];
    return [`${role.name} (${role.source})`, ...linesOn(role), ...notes, ...ignored]
      .map((line) => oneLine(line, 500))
      .join("\n  ");
  });
  const hint = blocks.length > MAX_ROLES ? ["To see one: /agents roles <name>"] : [];
  return [...capped(blocks, MAX_ROLES), ...hint].join("\n") || "Every role is disabled.";
}

export function newRole(user: UserControls, name: string): string {
  if (!name) throw new Error("Name the role: /agents new <name>");
  return `Wrote ${user.newRole(name)}\nEdit it, then try it with /agents run ${name} <task>. For one project only, move it to .pi/agents there.`;
}

export function doctor(findings: Record<string, Finding>): string {
  const lines = Object.entries(findings).flatMap(([name, [summary, ...problems]]) => [
    `${problems.length ? "✗" : "✓"} ${name}: ${oneLine(summary, 1500)}`,
    ...capped(problems, MAX_PROBLEMS).map((problem) => `    ${oneLine(problem, 800)}`),
  ]);
  const count = Object.values(findings).reduce((sum, finding) => sum + finding.length - 1, 0);
  return [...lines, count ? `${plural(count, "problem")} found.` : "No problems found."].join("\n");
}
