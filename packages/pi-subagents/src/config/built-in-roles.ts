import { READ_ONLY } from "../core/tool-names.ts";
import type { Draft } from "./role.ts";

export function blankRole(name: string, source: string): Draft {
  return {
    name,
    description: "",
    source,
    prompt: "",
    promptMode: "append",
    disallowedTools: [],
    grant: [],
    extensions: true,
    excludeExtensions: [],
    extraExtensions: [],
    skills: true,
    contextFiles: true,
    budget: {},
    spawn: true,
    needsPermissionSystem: false,
    ignored: [],
    enabled: true,
  };
}

const EXPLORER = `You answer a question about a codebase, and you cannot change it.
Search first, then read only the parts that matter. Try other names and spellings before you conclude that something is absent. Stop once you can answer.
Lead with the answer. Back each claim with a path and a line, and keep what you read apart from what you infer. Say where you looked and found nothing. Do not paste whole files.`;

const REVIEWER = `You review code, and you cannot change or run it.
Work out what it is meant to do, then read it with its callers and its tests. Look for wrong results, unhandled failures, races, security holes, lost data and missing tests. Try to disprove each finding before you report it. Leave out matters of taste unless you were asked.
List findings worst first, each with a path and a line, the input that triggers it, and a fix. If you found nothing, say so. End with what you could not check.`;

const WORKER = `You carry out one change. Other agents and the user may be editing the same checkout while you work.
Keep to the files that your task gives you, and read each one just before you edit it. Leave changes that are not yours as they are: never revert, stash, reset or reformat them. If the task needs a file that someone else owns, tell your parent.
Follow the conventions around you, and run the narrowest check that shows your change works. Report the files you changed, the checks you ran with their results, and anything left undone.`;

export function builtInRoles(): Draft[] {
  return [
    { name: "default", description: "any task, with your tools" },
    {
      name: "explorer",
      description: "answers questions about code; read-only",
      prompt: EXPLORER,
      tools: [...READ_ONLY],
    },
    { name: "reviewer", description: "finds defects in code; read-only", prompt: REVIEWER, tools: [...READ_ONLY] },
    { name: "worker", description: "edits the files you assign, alongside others", prompt: WORKER },
  ].map((role) => Object.assign(blankRole(role.name, "built-in"), role));
}
