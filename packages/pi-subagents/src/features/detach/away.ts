// What the Pi that has detached agents does while the user is away: it obeys other Pis' requests, records what the
// agents are doing, and runs the user's `notify` command.
import { spawn } from "node:child_process";
import { isDeepStrictEqual } from "node:util";
import { ROOT, USER } from "../../api/paths.ts";
import { errorText, oneLine } from "../../base/text.ts";
import type { Agent } from "../../core/state.ts";
import { activityOf } from "../../kernel/activity.ts";
import type { Detached, HandOver } from "../../storage/detached.ts";
import type { Detachable } from "./claim.ts";

/** How often Pis look at each other's files. Watching them would not work on a network's disk. */
export const POLL_MS = 200;

const NOTIFY_MS = 30_000;
const AGENTS_LISTED = 30;

/** Does what other Pis have asked. Returns whether that has stopped agents. */
export function obeyRequests({ tree: { state }, supervisor, suspension }: Detachable, files: Detached): boolean {
  if (files.isAsked("now")) suspension.hurry();
  const paths = files.toStop;
  if (!paths.length) return false;
  const agents = paths.flatMap((path) => (path === ROOT ? state.root.children : (state.agents.get(path) ?? [])));
  supervisor.stop(agents, USER, "interrupted");
  files.done("stop");
  return true;
}

/** Changes the hand-over record, and its file if there is room. The agents work on without it. */
export function amend(files: Detached, handOver: HandOver, news: Partial<HandOver>): void {
  try {
    files.write(Object.assign(handOver, news));
  } catch (error) {
    files.record(errorText(error));
  }
}

/** The agents that can do nothing until the user has answered or logged in. */
export const needingUser = ({ tree, supervisor }: Detachable): Agent[] =>
  [...tree.state.unfinished].filter((agent) => activityOf(tree, supervisor, agent).needsUser);

export function sayWhatTheyDo({ tree, supervisor }: Detachable, files: Detached, handOver: HandOver): void {
  const doing = Object.fromEntries(
    [...tree.state.unfinished].map((agent) => {
      const { text, needsUser = false, isStuck = false } = activityOf(tree, supervisor, agent);
      return [agent.path, { activity: oneLine(text, 200), needsUser, isStuck }];
    }),
  );
  if (!isDeepStrictEqual(doing, handOver.doing)) amend(files, handOver, { doing });
}

/** Runs the command, and resolves to how it failed, if it did. */
function run(command: string | string[], cwd: string, input: string): Promise<string | undefined> {
  const [program = "", ...args] = [command].flat();
  const shell = typeof command === "string";
  const child = spawn(program, args, {
    cwd,
    shell,
    stdio: ["pipe", "ignore", "pipe"],
    timeout: NOTIFY_MS,
    killSignal: "SIGKILL",
    windowsHide: true,
  });
  let said = "";
  child.stderr.on("data", (chunk: Buffer) => (said = (said + chunk.toString()).slice(-2000)));
  // The command need not read its input.
  child.stdin.on("error", () => undefined).end(input);
  return new Promise((resolve) => {
    child.on("error", (error) => resolve(error.message));
    child.on("exit", (code) => {
      const how = code === null ? "it was killed, or ran out of time" : `exit code ${code}`;
      setImmediate(() => resolve(code === 0 ? undefined : `${how}. ${oneLine(said, 400)}`));
    });
  });
}

/**
 * Runs the user's `notify` command, if there is one. It never rejects: a failure goes to the log that the doctor reads.
 */
export async function notify(
  attached: Detachable,
  handOver: Pick<HandOver, "sessionId" | "cwd" | "open">,
  event: "finished" | "needs_user",
  { isAtWork, error }: { isAtWork: boolean; error?: string },
): Promise<void> {
  const { tree, user, claim } = attached;
  const { notify: command } = tree.config.settings;
  if (!command) return;
  const { counts, charged, atWork, isHandedOver } = user.tree();
  const needing = new Set(needingUser(attached).map(({ path }) => path));
  const listed = [
    ...user.agents({ matching: (path) => needing.has(path) }),
    ...user.agents({ matching: (path) => !needing.has(path), max: AGENTS_LISTED }),
  ];
  // After an error the agents are left as a crash leaves them, and the next Pi finds them interrupted.
  const areCutOff = Boolean(error) && !isHandedOver;
  const cutOff = { queued: 0, running: 0, waiting: 0, interrupted: counts.interrupted + atWork };
  const facts = {
    event,
    at_work: isAtWork,
    session: handOver.sessionId,
    cwd: handOver.cwd,
    open: handOver.open,
    cost: Number(charged.cost.toFixed(8)),
    tokens: charged.tokens,
    counts: { ...counts, ...(areCutOff && cutOff) },
    agents: listed.map(({ path, status, title: task, activity, isAtWork: isUnfinished }) =>
      areCutOff && isUnfinished
        ? { path, status: "interrupted", task, activity: "" }
        : { path, status, task, activity },
    ),
    error,
  };
  const failure = await run(command, handOver.cwd, `${JSON.stringify(facts)}\n`).catch(errorText);
  if (failure) claim.files?.record(`The notify command failed: ${failure}`);
}
