// When an agent changes its model: to one that somebody names, or to the next of its fallbacks.
import { parentOf, ROOT } from "../api/paths.ts";
import { Refusal } from "../api/refusal.ts";
import { errorText, oneLine } from "../base/text.ts";
import type { Event } from "../core/events.ts";
import { fallbackNote } from "../core/result-text.ts";
import { fallbacksOf } from "../core/fallbacks.ts";
import type { Agent } from "../core/state.ts";
import { keyOf } from "../policy/models.ts";
import type { Report } from "./channel.ts";
import type { Engine } from "./engine.ts";
import { SHORT_HOLD_MS } from "./holds.ts";
import { moveTo } from "./move-to.ts";

/** A move for a follow-up or a resume. A request or a call that is under way is not cut short for it. */
export function askedMove(engine: Engine, agent: Agent, name: string | undefined): Event[] {
  if (!name) return [];
  const { current } = engine.ports.root.models();
  const parents = engine.state.agents.get(parentOf(agent.path))?.spec.model ?? (current && keyOf(current));
  const wanted = name.trim().toLowerCase() === "inherit" ? parents : name;
  const events = wanted ? moveTo(engine, agent, wanted) : [];
  if (!events.length || agent.status !== "running") return events;
  throw new Refusal(
    "busy",
    `${agent.path} is at work on ${agent.spec.model}. Interrupt it before you change its model.`,
  );
}

function nextFallback(engine: Engine, agent: Agent, cause: string): Event | undefined {
  for (const name of fallbacksOf(engine.state, engine.config.settings, agent)) {
    try {
      const [move] = moveTo(engine, agent, name, oneLine(cause, 160));
      const hasFailed = agent.task.left?.some(({ model }) => model === move?.model);
      if (move && !hasFailed && !engine.holds.isHeld(move.model)) return move;
    } catch (error) {
      engine.warnOnce(`The fallback ${name} was passed over. ${errorText(error)}`);
    }
  }
  return undefined;
}

/** Closes the agent's session, to go on with its next fallback model. Returns whether it has one. */
export function fallBack(engine: Engine, agent: Agent, cause: string): boolean {
  const move = nextFallback(engine, agent, cause);
  if (move) engine.supervisor.putBack(agent, [move]);
  return Boolean(move);
}

/** Has the agent fall back, or else wait in the queue until its provider's hold lifts. Returns whether it waits. */
export function fallBackOrWait(engine: Engine, agent: Agent, cause: string): boolean {
  if (fallBack(engine, agent, cause)) return false;
  engine.supervisor.putBack(agent, [], { reason: "provider", cause: oneLine(cause, 300) });
  return true;
}

/** The provider has refused the agent's request. User and root hear of each hold once. */
export function onRefusal(engine: Engine, agent: Agent, report: Extract<Report, { type: "refused" }>): void {
  const { cause, isNew } = engine.holds.refused(agent, report);
  const waits = fallBackOrWait(engine, agent, cause);
  if (!isNew || (!waits && report.why === "quota")) return;
  const { root } = engine.ports;
  if (!waits || !root.hasUser()) return root.warn(cause);
  const when = engine.holds.describe(agent);
  root.warn(`${cause}\nIts agents wait, and go on by themselves. To try now: /agents resume all [model]`);
  const text = [
    cause,
    `${agent.path} and the others on that provider are paused (${when}), and go on by themselves when that is over. Start no replacements. If the user names another model, pass it to followup_task.`,
    fallbackNote(agent),
  ];
  // With no end in sight the user may have to act, and root should not sit in a wait.
  const quiet = (report.ms ?? Infinity) <= SHORT_HOLD_MS;
  engine.supervisor.notify(ROOT, text.filter(Boolean).join("\n"), { quiet, forUser: "", from: agent.path });
}
