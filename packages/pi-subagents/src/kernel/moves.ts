// Puts an agent, with its history, on another model.
import { parentOf } from "../api/paths.ts";
import { Refusal } from "../api/refusal.ts";
import type { Event } from "../core/events.ts";
import type { Agent } from "../core/state.ts";
import { assertFits, chooseModel, keyOf, withKey } from "../policy/models.ts";
import type { Runner } from "./ports.ts";
import type { Tree } from "./tree.ts";

export class Moves {
  readonly #tree: Tree;
  readonly #runner: Runner;

  constructor(tree: Tree, runner: Runner) {
    this.#tree = tree;
    this.#runner = runner;
  }

  /**
   * The event that moves the agent to that model, or none if it is there already. Refuses a model that its history does
   * not fit.
   */
  to(agent: Agent, name: string, cause?: string): (Event & { type: "model" })[] {
    const { root, config, store } = this.#tree;
    const models = root.models();
    // A fallback is the user's own word, so like a role's model it is not limited to the models picked with `--models`.
    const [ofRole, ofCall] = cause ? [{ model: name }, {}] : [{}, { model: name }];
    const chosen = chooseModel(models, agent.spec, ofRole, ofCall, { aliases: config.settings.models.aliases });
    if (chosen.model === agent.spec.model) return [];
    const tokens = this.#runner.tokensIn(store.read(agent).entries);
    assertFits(`The history of ${agent.path}`, tokens, withKey(chosen.model, models.available));
    return [{ type: "model", path: agent.path, ...chosen, cause }];
  }

  /** A move for a follow-up or a resume. A request or a call that is under way is not cut short for it. */
  asked(agent: Agent, name: string | undefined): Event[] {
    if (!name) return [];
    const { current } = this.#tree.root.models();
    const parents = this.#tree.state.agents.get(parentOf(agent.path))?.spec.model ?? (current && keyOf(current));
    const wanted = name.trim().toLowerCase() === "inherit" ? parents : name;
    const events = wanted ? this.to(agent, wanted) : [];
    if (!events.length || agent.status !== "running") return events;
    const message = `${agent.path} is at work on ${agent.spec.model}. Interrupt it before you change its model.`;
    throw new Refusal("busy", message);
  }
}
