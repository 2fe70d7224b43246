// Runs a role's command hooks, as Claude Code has them. A hook may be there to restrict, so one that cannot be run as
// written refuses the role.
import { isDeepStrictEqual } from "node:util";
import { Refusal } from "../../api/refusal.ts";
import { lazy } from "../../base/lazy.ts";
import { quote } from "../../base/text.ts";
import * as read from "../../config/role-values.ts";
import { ignore, type Rule } from "../../config/role-values.ts";
import { type Hook, HOOK_EVENTS } from "../../core/role.ts";
import { type Agent, lineageOf } from "../../core/state.ts";
import type { Kernel } from "../../kernel/kernel.ts";
import type { LaunchPlan } from "../../kernel/ports.ts";
import { hasShell } from "../../policy/tools.ts";
import type { Feature } from "../feature.ts";

const DEFAULT_SECONDS = 60;
const MAX_SECONDS = 1800;

function unsupported(what: string): never {
  throw new Error(`has ${what}, which is not supported: only command hooks for ${HOOK_EVENTS.join(", ")} run`);
}

function assertNoMore(rest: object): void {
  const [key] = Object.entries(rest).find(([, value]) => value) ?? [];
  if (key) unsupported(`the key ${quote(key)}`);
}

/** As in Claude Code, a list of plain names matches those names whole, and anything else is a regular expression. */
function patternOf(written: string): string {
  // Pi's name for an MCP tool has `_` where the server's or the tool's has `-`.
  const matcher = written.replaceAll(/mcp__[\w-]+/g, (name) => name.replaceAll("-", "_"));
  if (!matcher || matcher === "*") return "";
  if (/^[\w\s|,-]+$/.test(matcher)) return `^(${matcher.replaceAll(/\s/g, "").replaceAll(",", "|")})$`;
  try {
    return new RegExp(matcher).source;
  } catch {
    return read.wrong("a matcher that is a regular expression", matcher);
  }
}

function hooksOf(event: Hook["event"], group: unknown): Hook[] {
  const { matcher, hooks, ...others } = read.object(group);
  assertNoMore(others);
  return [hooks].flat().map((hook) => {
    const { type, command, timeout, statusMessage: _shown, ...rest } = read.object(hook);
    if (type !== "command") unsupported(`a hook of type ${quote(type)}`);
    assertNoMore(rest);
    return {
      event,
      matcher: patternOf(read.word(matcher ?? "")),
      command: read.text(command ?? "") || read.wrong("a hook with a command", hook),
      seconds: Math.min(read.amount(timeout ?? 0) || DEFAULT_SECONDS, MAX_SECONDS),
    };
  });
}

const readHooks: Rule = (value, at) => {
  // Claude Code does not run a plugin's either, so whoever enabled it has not agreed to them.
  if (at.from.scope === "plugin") return ignore(value, at);
  const added = Object.entries(read.object(value ?? {})).flatMap(([name, groups]) => {
    const event = HOOK_EVENTS.find((known) => known === name.replace(/^SubagentStop$/, "Stop"));
    return [groups ?? []].flat().flatMap((group) => hooksOf(event ?? unsupported(`a ${quote(name)} hook`), group));
  });
  return added.length ? { hooks: [...(at.role.hooks ?? []), ...added] } : {};
};

/** The agent's own hooks, after the `PreToolUse` hooks of the agents above it, which it must not get round. */
function hooksFor({ tree, authority }: Kernel, agent: Agent): LaunchPlan["hooks"] {
  const all = lineageOf(tree.state, agent.path).flatMap((each) =>
    (authority.roleOf(each).hooks ?? [])
      .filter(({ event }) => each === agent || event === "PreToolUse")
      .map((hook) => [JSON.stringify(hook), { ...hook, isInherited: each !== agent }] as const),
  );
  // A hook that several of them have runs once.
  return [...new Map(all.toReversed()).values()].toReversed();
}

export const hooks: Feature = {
  roleKeys: {
    hooks: {
      rule: readHooks,
      restricts: true,
      confine: (_role, base) => ({ hooks: base.hooks }),
      whyUnsafe: (role, base) =>
        role.hooks && !isDeepStrictEqual(role.hooks, base.hooks) ? "runs commands" : undefined,
    },
  },
  start: (kernel) => ({
    authorize({ ceiling }, { role }) {
      if (role.hooks && !hasShell([...ceiling, ...role.grant]))
        throw new Refusal("not_allowed", `The hooks of ${role.name} are shell commands, and its parent has no shell.`);
    },
    extendPlan(plan, { agent }) {
      plan.hooks = hooksFor(kernel, agent);
    },
  }),
  loadChildModule: lazy(() => import("./session-part.ts")),
};
