// The file that `/agents new` starts a role with.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Refusal } from "../api/refusal.ts";
import { quote } from "../base/text.ts";
import type { Configuration } from "../core/settings.ts";
import { isPresent } from "./files.ts";

const TEMPLATE = `---
# The model reads this to decide when to use the role.
description: Say here what this role is for
# Every other key is optional. Take away the # of those that you want.
#
# The only tools that it may use. Without this key it has its parent's.
# tools: read, grep, find, ls, git
#
# provider/id, or a part of an id. Without it: models.default, or its parent's.
# model: sonnet
# thinking: high
#
# It edits its own copy of the repository, and its answer counts only if the check passes.
# isolation: worktree
# check: npm test
#
# Limits for each task. Cost is in US dollars.
# budget: { turns: 40, cost: 2 }
#
# Notes that last across sessions: user, project or local.
# memory: project
#
# It may start no agents of its own.
# spawn: false
---

Write the role's instructions here: how it should work, and what its answer should hold.
`;

export function newRole({ place, roles }: Configuration, name: string): string {
  if (!/^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]{0,63}$/u.test(name) || /^readme$/i.test(name)) {
    const message = `${quote(name)} cannot name a role. Use up to 64 letters, digits, _ and -, as in /agents new tester.`;
    throw new Refusal("invalid_argument", message);
  }
  const file = join(place.agentDir, "agents", `${name}.md`);
  const taken = roles.get(name.toLowerCase())?.source ?? (isPresent(file) && file);
  if (taken) throw new Refusal("invalid_argument", `There is a role ${quote(name)} already (${taken}).`);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, TEMPLATE, { flag: "wx" });
  return file;
}
