// The models that an agent may go on with when its own is out of reach.
import type { Settings } from "./settings.ts";
import { type Agent, givenRole, isPutBack, type State } from "./state.ts";

export const fallbacksOf = (state: State, settings: Settings, agent: Agent): string[] =>
  givenRole(state, agent)?.role.fallback ?? settings.models.fallback;

/** Whether it is worth starting an agent whose model is held. One that was put back has looked for another already. */
export const mayFallBack = (state: State, settings: Settings, agent: Agent): boolean =>
  !isPutBack(agent) && fallbacksOf(state, settings, agent).length > 0;
