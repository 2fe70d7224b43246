// What an agent is doing or waiting for, as data and in a few words. The screen, `list_agents` and the keeper show this.
import { plural } from "../base/text.ts";
import { type Agent, awaitsDialog, awaitsProvider, isCutShort, isUnfinished, isWorkflow } from "../core/state.ts";
import { type Blocked, NO_SLOT } from "./scheduler.ts";
import type { Supervisor } from "./supervisor.ts";
import type { Tree } from "./tree.ts";
import { STALL_MINUTES } from "./progress.ts";

interface Activity {
  text: string;
  /** Set if the agent waits for something. */
  code?: Blocked["code"];
  needsUser?: boolean;
  /** The agent is kept back by a retry, a usage limit or a silence. */
  isStuck?: boolean;
}

export const dialogWait = ({ cause }: Agent): Blocked => ({
  code: "dialog",
  text: `needs you: ${cause}`,
  needsUser: true,
});

export const retryWait = (at: number, now: number, isLimited: boolean): Blocked => ({
  code: "retry",
  text: `${isLimited ? "rate limited, " : ""}retry in ${Math.ceil((at - now) / 1000)}s`,
  retryAt: at,
});

/** Why an unfinished agent is not working, if it is not. */
function waitOf(supervisor: Supervisor, agent: Agent, now: number): Blocked | undefined {
  const { status, below, cause = "" } = agent;
  if (awaitsDialog(agent)) return dialogWait(agent);
  const blocked = status === "queued" ? supervisor.scheduler.blocked(agent, "start") : undefined;
  // A Pi that only looks knows nothing of the other one's providers, but the journal has the cause.
  if (awaitsProvider(agent) && blocked?.code !== "usage-limit") return { code: "usage-limit", text: cause };
  if (blocked && blocked.code !== "slot") return blocked;
  const progress = supervisor.progressOf(agent);
  if (progress?.dialogs) return { code: "dialog", text: "needs you", needsUser: true };
  if (progress && isWorkflow(agent)) return undefined;
  const question = supervisor.waits.questionForUser(agent);
  if (question) return { code: "question", text: `needs you: ${question}`, needsUser: true };
  if (progress?.workspaceWait) return { code: "workspace", text: progress.workspaceWait };
  if (progress?.stalled)
    return { code: "stalled", text: `stalled: no output for over ${STALL_MINUTES}m · ${progress.stalled}` };
  if (status === "queued") return blocked ?? NO_SLOT;
  if (status === "waiting")
    return { code: "agents", text: `waiting for ${below ? plural(below, "agent") : "a reply"}` };
  if (progress?.retry && progress.retry.at > now) return retryWait(progress.retry.at, now, progress.retry.limited);
  if (progress?.isModelSilent) return { code: "stalled", text: progress.activity };
  return progress?.isAtGate ? supervisor.scheduler.blocked(agent, "request") : undefined;
}

export function activityOf({ store, clock }: Tree, supervisor: Supervisor, agent: Agent): Activity {
  if (isCutShort(agent)) return { text: `cut short: ${agent.cause}` };
  if (!isUnfinished(agent.status)) return { text: agent.cause ?? "" };
  const elsewhere = store.doing?.[agent.path];
  if (elsewhere) return { ...elsewhere, text: elsewhere.activity };
  const wait = waitOf(supervisor, agent, clock.now());
  if (!wait) return { text: supervisor.progressOf(agent)?.activity ?? agent.status };
  return { ...wait, isStuck: ["usage-limit", "retry", "stalled"].includes(wait.code) };
}
