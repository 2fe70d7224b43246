// What the Pi that has detached agents does for other Pis: it obeys their requests, and says what the agents are doing.
import { isDeepStrictEqual } from "node:util";
import { ROOT, USER } from "../../api/paths.ts";
import { errorText, oneLine } from "../../base/text.ts";
import type { Engine } from "../../engine/engine.ts";
import { activityNow } from "../../engine/queries.ts";
import type { Detached, Note } from "../../storage/detached.ts";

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

/** Changes the note, and its file if there is room. The agents work on without it. */
export function amend(files: Detached, note: Note, news: Partial<Note>): void {
  try {
    files.write(Object.assign(note, news));
  } catch (error) {
    files.record(errorText(error));
  }
}

export function sayWhatTheyDo(engine: Engine, files: Detached, note: Note): void {
  const needing = new Set(engine.handover.needingUser);
  const doing = Object.fromEntries(
    [...engine.state.unfinished].map((agent) => [
      agent.path,
      { activity: oneLine(activityNow(engine, agent), 200), needsUser: needing.has(agent) },
    ]),
  );
  if (!isDeepStrictEqual(doing, note.doing)) amend(files, note, { doing });
}
