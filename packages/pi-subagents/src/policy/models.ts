// Chooses a child's model. One that the user or a call names is refused if it is missing or ambiguous, never replaced.
import { Refusal } from "../api/refusal.ts";
import { listed } from "../base/text.ts";
import { isPlaceholder, nearest } from "../base/words.ts";
import type { Role } from "../core/role.ts";
import type { Settings } from "../core/settings.ts";
import { type Spec, splitModel, type Thinking, THINKING_LEVELS } from "../core/spec.ts";
import type { ModelInfo, Models } from "./snapshot.ts";

/** In Claude Code's agent files, each of these means the newest model of its family. */
export const CLAUDE_FAMILIES: string[] = ["haiku", "sonnet", "opus", "fable"];

const VENDORS = [new RegExp(`claude|${CLAUDE_FAMILIES.join("|")}`, "i"), /gpt(?!-oss)|codex|(^|\/)o\d\b/i, /gemini/i];

const SETTINGS = { default: "models.default or subagents.defaultModel", alias: "models.aliases" };

export const keyOf = ({ provider, id }: Pick<ModelInfo, "provider" | "id">): string => `${provider}/${id}`;

const words = (id: string): string => `-${id.toLowerCase().replace(/[^a-z0-9]+/g, "-")}-`;

/**
 * The newest model of a family for each provider, or only that of `home` if it has one. Of equal versions the shortest
 * id wins, as it has no date, region or variant.
 */
function newest(family: ModelInfo[], home: string | undefined): ModelInfo[] {
  const version = ({ id }: ModelInfo): number => {
    const [, major = 0, minor = 0] = /-(\d{1,2})-(?:(\d{1,2})-)?/.exec(words(id)) ?? [];
    return Number(major) * 100 + Number(minor);
  };
  const own = family.filter(({ provider }) => provider === home);
  const sorted = (own.length ? own : family).toSorted((a, b) => version(b) - version(a) || a.id.length - b.id.length);
  return sorted.filter((model) => model === sorted.find(({ provider }) => provider === model.provider));
}

/**
 * `text` is `provider/id`, an id, or whole words of exactly one id, with an optional `:level`. Words match only within
 * the provider `home`, or a vague name such as "fast" would send the work to whoever has a model called that.
 */
function resolveModel(
  text: string,
  choices: ModelInfo[],
  home: string | undefined,
  by: "role" | "call" | keyof typeof SETTINGS = "role",
): { model: ModelInfo; thinking?: Thinking } {
  const find = (wanted: string): ModelInfo[] =>
    [
      choices.filter((model) => keyOf(model).toLowerCase() === wanted),
      choices.filter(({ id }) => id.toLowerCase() === wanted),
      choices.filter(
        ({ id, provider }) =>
          (provider === home || CLAUDE_FAMILIES.includes(wanted)) && words(id).includes(words(wanted)),
      ),
    ].find((found) => found.length) ?? [];

  const whole = text.trim().toLowerCase();
  const thinking = find(whole).length ? undefined : THINKING_LEVELS.find((level) => whole.endsWith(`:${level}`));
  const name = thinking ? whole.slice(0, -thinking.length - 1) : whole;
  const found = by !== "call" && CLAUDE_FAMILIES.includes(name) ? newest(find(name), home) : find(name);
  if (found[0] && found.length === 1) return { model: found[0], thinking };
  const setting = by === "default" || by === "alias" ? ` (from ${SETTINGS[by]} in the user's settings)` : "";
  const shown = `"${text.slice(0, 200)}"${setting}`;
  if (found.length)
    throw new Refusal(
      "unknown_model",
      `The model ${shown} is ambiguous. Choose one of: ${listed(found.map(keyOf), 10)}.`,
    );
  const valid = nearest(whole, choices.map(keyOf), 10).join(", ");
  throw new Refusal("unknown_model", `The model ${shown} is not available. Nearest choices: ${valid}.`);
}

/** The level that a call asked for, or the nearest that the model has, as for `/model`. */
function nearestEffort(effort: string, model: ModelInfo): Thinking {
  const rank = (level: string): number => THINKING_LEVELS.findIndex((each) => each === level);
  const level = model.levels.find((each) => rank(each) >= rank(effort)) ?? model.levels.at(-1);
  if (level && rank(effort) >= 0) return level;
  const message = `${keyOf(model)} has no reasoning_effort "${effort.slice(0, 40)}". It takes: ${model.levels.join(", ")}.`;
  throw new Refusal("invalid_argument", message);
}

export function withKey<Model extends Pick<ModelInfo, "provider" | "id">>(key: string, available: Model[]): Model {
  const model = available.find((candidate) => keyOf(candidate) === key);
  if (model) return model;
  throw new Refusal(
    "unknown_model",
    `The model ${key} is not available. Log in to its provider, or name another model.`,
  );
}

type ModelSettings = Partial<Pick<Settings["models"], "default" | "aliases">>;

/** What `models.aliases` says that a name stands for. A level after the name is kept. */
function aliasOf(text: string, aliases: ModelSettings["aliases"] = {}): string | undefined {
  const level = THINKING_LEVELS.find((each) => text.endsWith(`:${each}`));
  const lookUp = (name: string): string | undefined =>
    Object.entries(aliases).find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1];
  const bare = level && lookUp(text.slice(0, -level.length - 1));
  return lookUp(text) ?? (bare ? `${bare}:${level}` : undefined);
}

/** Whether any of the models is from the provider that `name` begins with, or else from the vendor that it suggests. */
function hasLoginFor(name: string, available: ModelInfo[]): boolean {
  const [first = "", ...rest] = name.toLowerCase().split("/");
  if (rest.length) return available.some(({ provider }) => provider.toLowerCase() === first);
  const vendor = VENDORS.find((pattern) => pattern.test(name));
  const [family = first] = /[a-z]+/.exec(first) ?? [];
  return available.some(({ id }) => vendor?.test(id) ?? id.toLowerCase().includes(family));
}

export interface ChosenModel extends Pick<Spec, "model" | "thinking"> {
  /** The model that the role's file names, if it runs on another. `isAliased` means that the user has said which. */
  inPlaceOf?: { name: string; isAliased: boolean };
}

/** The call's model wins over the role's, that over the default, and that over the parent's. So does its effort. */
export function chooseModel(
  { current, available, scoped, thinking }: Models,
  parent: Pick<Spec, "model" | "thinking"> | undefined,
  role: Pick<Role, "model" | "hasForeignModel" | "inheritsModel" | "thinking">,
  call: { model?: string; reasoning_effort?: string },
  settings: ModelSettings = {},
): ChosenModel {
  const isExact = (name: string): boolean =>
    available.some((model) => [model.id, keyOf(model)].some((each) => each.toLowerCase() === name.toLowerCase()));
  const given = call.model?.trim() ?? "";
  const asked = !isPlaceholder(given) || isExact(given) ? given : undefined;
  const foreign = !asked && role.hasForeignModel ? role.model : undefined;
  const isAliased = Boolean(foreign && aliasOf(foreign, settings.aliases));
  const isOutOfReach = foreign && !isAliased && !isExact(foreign) && !hasLoginFor(foreign, available);
  const inherits = role.inheritsModel || given.toLowerCase() === "inherit";
  const text = asked || (!isOutOfReach && role.model) || (!inherits && settings.default);
  const alias = text && (isAliased || !isExact(text)) ? aliasOf(text, settings.aliases) : undefined;

  const home = parent ? splitModel(parent.model)[0] : current?.provider;
  // An alias is the user's own word, so like a role's model it is not limited to the models picked with `--models`.
  const by = alias ? "alias" : asked ? "call" : text === role.model ? "role" : "default";
  const choices = by === "call" && scoped.length ? scoped : available;
  const named = text ? resolveModel(alias ?? text, choices, home, by) : undefined;
  const model = named?.model ?? (parent ? withKey(parent.model, available) : current);
  if (!model) throw new Refusal("unknown_model", "No model is selected. The user can choose one with /model.");
  const effort = call.reasoning_effort ? nearestEffort(call.reasoning_effort, model) : undefined;
  const ofRole = asked ? (named?.thinking ?? role.thinking) : (role.thinking ?? named?.thinking);
  return {
    model: keyOf(model),
    thinking: effort ?? ofRole ?? parent?.thinking ?? thinking,
    ...(foreign && (isAliased || isOutOfReach) && { inPlaceOf: { name: foreign, isAliased } }),
  };
}

/** Refuses to move a history to a model that could not read it. A tenth of the window stays free for the next step. */
export function assertFits(what: string, tokens: number, model: ModelInfo): void {
  if (tokens <= model.contextWindow * 0.9) return;
  const message = `${what}, of about ${Math.round(tokens)} tokens, does not fit ${keyOf(model)}, whose window is ${model.contextWindow}. Choose a larger model, or start an agent with less context.`;
  throw new Refusal("invalid_argument", message);
}
