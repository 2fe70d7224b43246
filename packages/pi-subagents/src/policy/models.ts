// Strict model resolution: a model that is missing or ambiguous is refused, never replaced.
import { Refusal } from "../api/refusal.ts";
import { nearest } from "../base/nearest.ts";
import { isPlaceholder } from "../base/placeholders.ts";
import { listed } from "../base/text.ts";
import type { Role } from "../core/role.ts";
import { type Spec, splitModel, type Thinking, THINKING_LEVELS } from "../core/spec.ts";
import type { ModelInfo, Models } from "./snapshot.ts";

export const keyOf = ({ provider, id }: Pick<ModelInfo, "provider" | "id">): string => `${provider}/${id}`;

/** In Claude Code's agent files, each of these means the newest model of its family. */
const ALIASES = ["haiku", "sonnet", "opus", "fable"];

const words = (id: string): string => `-${id.toLowerCase().replace(/[^a-z0-9]+/g, "-")}-`;

/** It never chooses between providers, unless one of them is `home`. The shortest id has no date, region or variant. */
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
export function resolveModel(
  text: string,
  choices: ModelInfo[],
  home: string | undefined,
  by: "role" | "call" | "default" = "role",
): { model: ModelInfo; thinking?: Thinking } {
  const find = (wanted: string): ModelInfo[] =>
    [
      choices.filter((model) => keyOf(model).toLowerCase() === wanted),
      choices.filter(({ id }) => id.toLowerCase() === wanted),
      choices.filter(
        ({ id, provider }) => (provider === home || ALIASES.includes(wanted)) && words(id).includes(words(wanted)),
      ),
    ].find((found) => found.length) ?? [];

  const whole = text.trim().toLowerCase();
  const thinking = find(whole).length ? undefined : THINKING_LEVELS.find((level) => whole.endsWith(`:${level}`));
  const name = thinking ? whole.slice(0, -thinking.length - 1) : whole;
  const found = by !== "call" && ALIASES.includes(name) ? newest(find(name), home) : find(name);
  if (found[0] && found.length === 1) return { model: found[0], thinking };
  const setting = by === "default" ? " (from models.default or subagents.defaultModel in the user's settings)" : "";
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

/** The call's model wins over the role's, that over the default, and that over the parent's. So does its effort. */
export function chooseModel(
  { current, available, scoped, thinking }: Models,
  parent: Pick<Spec, "model" | "thinking"> | undefined,
  role: Pick<Role, "model" | "inheritsModel" | "thinking">,
  call: { model?: string; reasoning_effort?: string },
  byDefault?: string | null,
): Pick<Spec, "model" | "thinking"> {
  const given = call.model?.trim() ?? "";
  const isName = !isPlaceholder(given) || available.some(({ id }) => id.toLowerCase() === given.toLowerCase());
  const asked = isName ? given : undefined;
  const inherits = role.inheritsModel || given.toLowerCase() === "inherit";
  const text = asked || role.model || (!inherits && byDefault);
  const home = parent ? splitModel(parent.model)[0] : current?.provider;
  const choices = asked && scoped.length ? scoped : available;
  const isDefault = !asked && !role.model;
  const named = text ? resolveModel(text, choices, home, asked ? "call" : isDefault ? "default" : "role") : undefined;
  const model = named?.model ?? (parent ? withKey(parent.model, available) : current);
  if (!model) throw new Refusal("unknown_model", "No model is selected. The user can choose one with /model.");
  const effort = call.reasoning_effort ? nearestEffort(call.reasoning_effort, model) : undefined;
  const ofRole = asked ? (named?.thinking ?? role.thinking) : (role.thinking ?? named?.thinking);
  return { model: keyOf(model), thinking: effort ?? ofRole ?? parent?.thinking ?? thinking };
}

/** Refuses to move a history to a model that could not read it. A tenth of the window stays free for the next step. */
export function assertFits(what: string, tokens: number, model: ModelInfo): void {
  if (tokens <= model.contextWindow * 0.9) return;
  const message = `${what}, of about ${Math.round(tokens)} tokens, does not fit ${keyOf(model)}, whose window is ${model.contextWindow}. Choose a larger model, or start an agent with less context.`;
  throw new Refusal("invalid_argument", message);
}
