// The event that puts an agent, with its history, on another model.
import { errorText, oneLine } from "../base/text.ts";
import type { Event } from "../core/events.ts";
import type { Agent } from "../core/state.ts";
import { assertFits, chooseModel, withKey } from "../policy/models.ts";
import type { EngineContext } from "./context.ts";

/** Refuses a model that the history does not fit. There is no event if it is on that model already. */
export function moveTo(
  engine: EngineContext,
  agent: Agent,
  name: string,
  cause?: string,
): (Event & { type: "model" })[] {
  const { root, runner } = engine.ports;
  const models = root.models();
  // A fallback is the user's own word, so like a role's model it is not held to the models picked with `--models`.
  const [ofRole, ofCall] = cause ? [{ model: name }, {}] : [{}, { model: name }];
  const chosen = chooseModel(models, agent.spec, ofRole, ofCall, { aliases: engine.config.settings.models.aliases });
  if (chosen.model === agent.spec.model) return [];
  const tokens = runner.tokensIn(engine.store.read(agent).entries);
  assertFits(`The history of ${agent.path}`, tokens, withKey(chosen.model, models.available));
  return [{ type: "model", path: agent.path, ...chosen, cause }];
}

/** Moves an agent that waits in the queue to a model that it had left. */
export function moveBack(engine: EngineContext, agent: Agent, model: string, cause: string): void {
  try {
    engine.supervisor.note(moveTo(engine, agent, model, oneLine(cause, 160)));
  } catch (error) {
    engine.warnOnce(`${agent.path} cannot go back to ${model}. ${errorText(error)}`);
  }
}
