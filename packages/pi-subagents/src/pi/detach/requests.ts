// What the Pi that has detached agents does for the others that ask.
import { ROOT, USER } from "../../api/paths.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Detached } from "../../storage/detached.ts";

/** How often Pis look at each other's files. Watching them would not work on a network's disk. */
export const POLL_MS = 200;

/** Returns whether it has stopped agents. */
export function obeyRequests({ state, supervisor, handover }: Engine, files: Detached): boolean {
  if (files.isAsked("now")) handover.hurry();
  const paths = files.toStop;
  if (!paths.length) return false;
  const agents = paths.flatMap((path) => (path === ROOT ? state.root.children : (state.agents.get(path) ?? [])));
  supervisor.stop(agents, USER, "interrupted");
  files.done("stop");
  return true;
}
