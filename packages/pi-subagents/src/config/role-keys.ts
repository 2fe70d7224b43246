// What each key of each dialect does to a role.
import { isKeys, type Keys, quote } from "../base/text.ts";
import { nearest, resembles } from "../base/words.ts";
import { BUDGET_KEYS } from "../core/budget.ts";
import { type TaskBudget, THINKING_LEVELS } from "../core/spec.ts";
import { CLAUDE_FAMILIES } from "../policy/models.ts";
import { commonAllowance } from "../policy/roles.ts";
import type { Definition, Draft } from "./definition.ts";
import { defaultsOf, dialectOf, isForeign } from "./dialects.ts";
import { explain, looksLikePath } from "./files.ts";
import { type ConfigPart, roleKeysOf } from "./parts.ts";
import { allow, deny, grant, permission, readOnly } from "./role-tools.ts";
import * as read from "./role-values.ts";
import { type Context, ignore, paths, roleNames, type Rule } from "./role-values.ts";
import { roleSchema } from "./schema.ts";

const unsupported =
  (what: string): Rule =>
  (value) => {
    if (value && (typeof value !== "object" || Object.keys(value).length > 0))
      throw new Error(`asks for ${what}, which is not supported`);
    return {};
  };

/** In the dialects that have these keys, 0 is no limit. */
const cap =
  (key: keyof TaskBudget, unit: number): Rule =>
  (value, { role }) => {
    const limit = read.amount(value ?? 0) / unit;
    return limit > 0 ? { budget: { ...role.budget, [key]: limit } } : {};
  };

const budget: Rule = (value, { role }) => {
  const given = Object.entries(read.object(value ?? {}));
  const limits = given.map(
    ([key, limit]) => [read.choice(key, BUDGET_KEYS), limit === null ? null : read.amount(limit)] as const,
  );
  return { budget: { ...role.budget, ...Object.fromEntries(limits) } };
};

const outputSchema: Rule = (value) => {
  const schema = read.object(value);
  const fits = (node: unknown, levels: number): boolean =>
    typeof node !== "object" ||
    node === null ||
    (levels > 0 && Object.values(node).every((child) => fits(child, levels - 1)));
  if (!fits(schema, 32)) throw new Error("is deeper than the limit of 32 levels");
  if (Buffer.byteLength(JSON.stringify(schema)) > 65_536) throw new Error("is larger than the limit of 64 KiB");
  return { outputSchema: schema };
};

const extensions: Rule = (value, at) => {
  const chosen = read.flagOrList(value);
  if (!Array.isArray(chosen)) return { extensions: chosen };
  const entries = paths(chosen, at);
  if (!entries.includes("*")) return { extensions: entries };
  return { extensions: true, extraExtensions: [...at.role.extraExtensions, ...entries.filter(looksLikePath)] };
};

const runner: Rule = (value) => {
  const type = isKeys(value) ? value["type"] : value;
  if (type === "pi") return {};
  if (isKeys(value)) throw new Error(`asks for an external program (${quote(type)}), and children run only in Pi`);
  return { runner: read.choice(value, ["in-process", "process"]) };
};

/** The servers are root's, so all that counts is what a role switches off. */
const servers: Rule = (value, at) => {
  const denied = Object.entries(isKeys(value) ? value : {}).flatMap(([name, server]) => {
    const { enabled, enabled_tools, includeTools, disabled_tools, excludeTools }: Keys = Object(server);
    const never = disabled_tools ?? excludeTools;
    if (enabled_tools ?? includeTools)
      throw new Error(
        `has "${enabled_tools ? "enabled_tools" : "includeTools"}" for ${quote(name)}, which is not supported`,
      );
    return enabled === false ? [`mcp:${name}`] : read.list(never).map((tool) => `mcp:${name}/${tool}`);
  });
  return { ...ignore(value, at), ...deny(denied, at) };
};

/** One tool writes `system-prompt: append` for the mode. A file's body is never lost to a key. */
const prompt: Rule = (value, { from }) => {
  const text = read.text(value);
  if (/^(append|replace)$/i.test(read.word(text))) return { promptMode: read.choice(text, ["append", "replace"]) };
  if (/^\{file:.*\}$/.test(text)) throw new Error("names another file, which is not supported: put the prompt here");
  return { prompt: [text, from.body].filter(Boolean).join("\n\n") };
};

/** Copilot takes a list, and names such as `GPT-5 (copilot)`. opencode writes a level after `#`. */
const model: Rule = (value, { from, dialect }) => {
  const first: unknown = dialect === "copilot" ? [value].flat()[0] : value;
  const given = first === false ? "inherit" : read.word(first);
  if (/^(inherit)?$/i.test(given)) return { model: undefined, inheritsModel: Boolean(given) || undefined };
  const name = dialect === "copilot" ? given.replace(/\s*\(.*$/, "") : given;
  const isClaudeFamily = from.kind === "file" && CLAUDE_FAMILIES.includes(name.toLowerCase());
  return {
    model: dialect === "opencode" ? name.replace("#", ":") : name,
    inheritsModel: undefined,
    hasForeignModel: isClaudeFamily || isForeign(dialect, from) || undefined,
  };
};

const PERMISSION_MODES = ["plan", "default", "manual", "acceptEdits", "auto", "dontAsk", "bypassPermissions"];

/** The keys that describe a role. They may be left blank. */
const DESCRIBING: Record<string, Rule> = {
  "name package": () => ({}),
  description: (value) => ({
    description: typeof value === "object" ? JSON.stringify(value) : read.text(typeof value === "boolean" ? "" : value),
  }),
  "aliases alias": (value) => ({ aliases: read.list(value) }),
  "prompt systemPrompt developer_instructions": prompt,
  "prompt_mode systemPromptMode": (value) => ({ promptMode: read.choice(value, ["append", "replace"]) }),
  model,
  "fallback fallbackModels": (value) => ({ fallback: value === false ? [] : read.list(value) }),
  "thinking effort model_reasoning_effort": (value) => ({
    thinking: read.choice(value, THINKING_LEVELS, { none: "off", false: "off" }),
  }),
  color: (value) => ({ color: typeof value === "string" && /^#?\w{1,20}$/.test(value) ? value : undefined }),
  inheritProjectContext: (value) => ({ contextFiles: read.flag(value) }),
  omitClaudeMd: (value) => ({ contextFiles: !read.flag(value) }),
  inherit_context: (value) => ({ forkTurns: read.flag(value) ? "all" : "none" }),
  defaultContext: (value) => ({
    forkTurns: read.choice(value, ["fresh", "fork"], { false: "fresh" }) === "fork" ? "all" : "none",
  }),
  fork_turns: (value) => ({
    forkTurns: /^\d+$/.test(read.word(value)) ? read.amount(value) || "none" : read.choice(value, ["none", "all"]),
  }),
  output_schema: outputSchema,
  mode: (value, at) => {
    if (at.dialect !== "opencode") at.warn("has no effect");
    return ignore(value, at);
  },
  grant,
  mcp_servers: servers,
  features: (value, at) => ({
    ...ignore(value, at),
    ...deny(
      [Object(value).shell_tool === false ? ["bash"] : [], Object(value).multi_agent === false ? ["agent"] : []].flat(),
      at,
    ),
  }),
  web_search: (value, at) => (value === "disabled" ? deny("web_search, web_run", at) : ignore(value, at)),
  subagentOnlyExtensions: (value, at) => ({
    extraExtensions: [...at.role.extraExtensions, ...paths(read.list(value), at)],
  }),
  [`display_name run_in_background persist_session session_dir output_transcript advertise fast inheritGlobalContext
    defaultProvider skillPath output outputMode defaultReads defaultProgress async acceptance acceptanceRole mutationTools
    interactive hide-from-agents-list locked match_patterns match_keywords autoCompactWindow
    background initialPrompt experimental nickname_candidates model_verbosity model_reasoning_summary
    temperature top_p hidden target handoffs argument-hint user-invocable metadata`]: ignore,
};

/** The keys that restrict a role. They are applied in this order, so that what denies comes after what allows. */
const RESTRICTING: Record<string, Rule> = {
  "tools allowed_tools": allow,
  "spawn allowed_subagents": (value) => ({ spawn: roleNames(value) }),
  "spawning agents": (value, { role }) => ({ spawn: commonAllowance(role.spawn, roleNames(value)) }),
  allowNestedSubagents: (value, { role }) => ({ spawn: read.flag(value) && (role.spawn || true) }),
  allowedAgents: (value, { role }) => ({ spawn: commonAllowance(role.spawn, roleNames(value)) }),
  // A role has no depth of its own, so a cap below the tree's ends nesting here.
  maxSubagentDepth: (value, { role, settings }) => ({
    spawn: read.amount(value) >= Math.max(settings.limits.depth, 2) && role.spawn,
  }),
  "disallowed_tools excludeTools deny_tools": deny,
  "permission permissions": permission,
  permissionMode: (value, at) => (read.choice(value, PERMISSION_MODES) === "plan" ? readOnly : ignore)(value, at),
  approval_policy: (value, at) => ignore(read.choice(value, ["never", "on-request", "on-failure"]), at),
  readonly: (value, at) => (read.flag(value) ? readOnly(value, at) : {}),
  "inherit_extensions extensions": extensions,
  exclude_extensions: (value, { role }) => ({ excludeExtensions: [...role.excludeExtensions, ...read.list(value)] }),
  "inherit_skills skill skills": (value, at) =>
    isKeys(value) ? unsupported("skill settings")(value, at) : { skills: read.flagOrList(value) },
  isolated: (value) => (read.flag(value) ? { extensions: false, extraExtensions: [], skills: false } : {}),
  isolation: (value) => ({
    isolation: read.choice(value, ["worktree", "none"], { off: "none", no: "none", false: "none" }),
  }),
  budget,
  "max_turns maxSteps": cap("turns", 1),
  steps: (value, at) => (typeof value === "number" ? cap("turns", 1) : ignore)(value, at),
  timeout_mins: cap("minutes", 1),
  timeoutMs: cap("minutes", 60_000),
  check: (value) => ({ check: read.text(value ?? "") || undefined }),
  runner,
  enabled: (value) => ({ enabled: read.flag(value) }),
  "disabled disable": (value) => ({ enabled: !read.flag(value) }),
  "disable-model-invocation": (value) => ({ isUserOnly: read.flag(value) }),
  infer: (value, { role }) => ({ isUserOnly: role.isUserOnly || !read.flag(value) }),
  kind: (value, at) => (value === "remote" ? unsupported("a remote agent") : ignore)(value, at),
  launcher: unsupported("a wrapper command"),
  "toolBudget toolTimeoutMs": unsupported("a limit on tool calls (budget can limit turns and minutes)"),
};

/** `disallowed_tools`, `disallowedTools` and `Disallowed-Tools` are one key. */
export const fold = (key: string): string => key.toLowerCase().replaceAll(/[\s_\p{Pd}\p{C}"'‘’“”]/gu, "");

const OWN_KEYS = [DESCRIBING, RESTRICTING].flatMap((table) =>
  Object.entries(table).flatMap(([names, rule]) =>
    names.split(/\s+/).map((name) => ({ name, folded: fold(name), rule, restricts: table === RESTRICTING })),
  ),
);

/** Every key, in the order that they are applied. */
export interface KeyTable {
  all: typeof OWN_KEYS;
  folded: Set<string>;
  /** The keys to suggest for a key that is unknown. */
  documented: string[];
}

export function keyTable(parts: ConfigPart[]): KeyTable {
  const added = roleKeysOf(parts).map(([name, { rule, restricts = false }]) => ({
    name,
    folded: fold(name),
    rule,
    restricts,
  }));
  const all = [...OWN_KEYS, ...added];
  return {
    all,
    folded: new Set(all.map(({ folded }) => folded)),
    documented: Object.keys(roleSchema(parts).properties),
  };
}

/** Keys that are everyday words too. No other word is taken for a misspelling of one. */
const EVERYDAY = new Set(["agents", "steps", "kind", "infer", "disable", "target", "mode", "metadata", "hidden"]);

/** The restriction that a key is, or may have been meant as. */
export function restrictionLike(table: KeyTable, key: string): string | undefined {
  const folded = fold(key);
  const like = table.all.find(
    (known) => known.restricts && !EVERYDAY.has(known.folded) && resembles(folded, known.folded),
  )?.name;
  return (
    like ??
    (/(tools|permissions)$|^(deny|denied|disallow|forbid|permission|sandbox)/.test(folded)
      ? "disallowed_tools"
      : undefined)
  );
}

export const isKnownKey = (table: KeyTable, key: string): boolean =>
  table.folded.has(fold(key)) && !EVERYDAY.has(fold(key));

/** Only in lower case: in a description, a line of prose would begin with a capital. */
export const isEverydayKey = (key: string): boolean => EVERYDAY.has(key);

/** Changes `role` as the definition says. A key that cannot be honoured sets its refusal. */
export function applyKeys(role: Draft, from: Definition, context: Context, table: KeyTable): void {
  const refuse = (reason: string): void => {
    role.refusal ??= reason;
  };
  const where = (key: string): string => `${from.file}:${from.lineOf(key)}: ${quote(key)}`;
  if (from.damage) return refuse(from.damage);
  const given = Object.entries(from.keys).map(([key, value]) => ({ key, value, folded: fold(key) }));
  if (given.length > 200) return refuse(`${from.file}:1: more than the limit of 200 keys`);
  const dialect = dialectOf(from);
  if (from.kind === "file") Object.assign(role, defaultsOf(dialect, from), { prompt: from.body ?? "" });

  for (const { key } of given.filter(({ folded }) => !table.folded.has(folded))) {
    const meant = restrictionLike(table, key);
    if (meant) refuse(`${where(key)} is not a key, and looks like a restriction such as ${quote(meant)}`);
    else
      context.warnings.push(
        `${where(key)} is not a role key; the nearest is ${quote(nearest(key, table.documented)[0])}`,
      );
    role.ignored.push(quote(key));
  }
  const byName = Map.groupBy(given, ({ folded }) => folded);
  for (const known of table.all.filter(({ folded }) => byName.has(folded))) {
    for (const { key, value } of byName.get(known.folded) ?? []) {
      if (value === null && !known.restricts) continue;
      const warn = (message: string): void => void context.warnings.push(`${where(key)} ${message}`);
      try {
        Object.assign(role, known.rule(value, { ...context, role, from, dialect, key, warn }));
      } catch (error) {
        refuse(explain(from.file, `${quote(key)} ${Object(error).message}`, from.lineOf(key)));
      }
    }
  }
  // A Codex or Claude file with no prompt would otherwise replace Pi's with nothing.
  if (from.kind === "file" && !role.prompt) role.promptMode = "append";
}
