// Strict model resolution: a model that is missing or ambiguous is refused, never replaced.
import { type Api, clampThinkingLevel, getSupportedThinkingLevels, type Model } from "@earendil-works/pi-ai";
import type { AgentSession } from "@earendil-works/pi-coding-agent";
import { nearest } from "../core/nearest.ts";
import { type Thinking, THINKING_LEVELS } from "../core/spec.ts";
import { listed } from "../core/text.ts";

export const keyOf = ({ provider, id }: Model<Api>): string => `${provider}/${id}`;

/** Root's own model need not be in the catalogue: `--model` takes any id. */
export function availableModels({ model, modelRuntime }: AgentSession): Model<Api>[] {
  const known = modelRuntime.getAvailableSnapshot();
  return model && !known.some((other) => keyOf(other) === keyOf(model)) ? [model, ...known] : [...known];
}

export function modelFor(root: AgentSession, key: string): Model<Api> {
  if (root.model && keyOf(root.model) === key) return root.model;
  const model = availableModels(root).find((candidate) => keyOf(candidate) === key);
  if (!model) throw new Error(`The model ${key} is not available. Log in to its provider, or spawn a new agent.`);
  return model;
}

/** In Claude Code's agent files, each of these means the newest model of its family. */
const ALIASES = ["haiku", "sonnet", "opus", "fable"];

const words = (id: string): string => `-${id.toLowerCase().replace(/[^a-z0-9]+/g, "-")}-`;

/** It never chooses between providers, unless one of them is `home`. The shortest id has no date, region or variant. */
function newest(family: Model<Api>[], home: string | undefined): Model<Api>[] {
  const version = ({ id }: Model<Api>): number => {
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
  choices: Model<Api>[],
  home: string | undefined,
  by: "role" | "call" = "role",
): { model: Model<Api>; thinking?: Thinking } {
  const find = (wanted: string): Model<Api>[] =>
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
  const found = by === "role" && ALIASES.includes(name) ? newest(find(name), home) : find(name);
  if (found[0] && found.length === 1) return { model: found[0], thinking };
  const shown = text.slice(0, 200);
  if (found.length)
    throw new Error(`The model "${shown}" is ambiguous. Choose one of: ${listed(found.map(keyOf), 10)}.`);
  const valid = nearest(whole, choices.map(keyOf), 10).join(", ");
  throw new Error(`The model "${shown}" is not available. Nearest choices: ${valid}.`);
}

/** Whether the text is a model's whole name, as "auto" can be. */
export const isModelName = (text: string, choices: Model<Api>[]): boolean =>
  choices.some(({ id }) => id.toLowerCase() === text.toLowerCase());

/** The level that a call asked for, or the nearest that the model has, as for `/model`. */
export function checkEffort(effort: string, model: Model<Api>): Thinking {
  const level = THINKING_LEVELS.find((candidate) => candidate === effort);
  if (level) return clampThinkingLevel(model, level);
  const supported = getSupportedThinkingLevels(model).join(", ");
  throw new Error(`${keyOf(model)} has no reasoning_effort "${effort.slice(0, 40)}". It takes: ${supported}.`);
}
