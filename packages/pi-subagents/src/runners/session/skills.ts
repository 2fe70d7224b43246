// Puts the skills that a role names into its prompt.
import { existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { type AgentSession, stripFrontmatter } from "@earendil-works/pi-coding-agent";
import { readUtf8 } from "../../base/utf8.ts";
import type { LaunchPlan } from "../../engine/ports.ts";

const MAX_BYTES = 100_000;

function textOf(file: string): string {
  const stats = statSync(file);
  if (!stats.isFile() || stats.size > MAX_BYTES) return `It is too long to show here. Read ${file}.`;
  const text = readUtf8(file);
  try {
    return stripFrontmatter(text).trim();
  } catch {
    // Other hosts accept frontmatter that is not valid YAML.
    return text.trim();
  }
}

/** A skill with no file of its own is root's. */
export function skillPrompts(root: AgentSession, { preloaded }: LaunchPlan): string[] {
  return preloaded.flatMap(({ name, file: own }) => {
    const file = own ?? root.resourceLoader.getSkills().skills.find((skill) => skill.name === name)?.filePath;
    // A branch switch can take a project's skill away between two tasks.
    return file && existsSync(file)
      ? [`Follow the skill "${name}". Its relative paths start in ${dirname(file)}.\n\n${textOf(file)}`]
      : [];
  });
}
