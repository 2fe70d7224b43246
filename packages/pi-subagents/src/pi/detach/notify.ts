// Runs the user's `notify` command.
import { spawn } from "node:child_process";
import { errorText, oneLine } from "../../base/text.ts";
import type { Note } from "../../storage/detached.ts";
import type { Attached } from "../attached.ts";

const TIMEOUT_MS = 30_000;
const AGENTS_LISTED = 30;

/** Resolves to how it failed, if it did. */
function run(command: string | string[], cwd: string, input: string): Promise<string | undefined> {
  const [program = "", ...args] = [command].flat();
  const shell = typeof command === "string";
  const child = spawn(program, args, {
    cwd,
    shell,
    stdio: ["pipe", "ignore", "pipe"],
    timeout: TIMEOUT_MS,
    killSignal: "SIGKILL",
    windowsHide: true,
  });
  let said = "";
  child.stderr.on("data", (chunk: Buffer) => (said = (said + chunk.toString()).slice(-2000)));
  // It need not read the facts.
  child.stdin.on("error", () => undefined).end(input);
  return new Promise((resolve) => {
    child.on("error", (error) => resolve(error.message));
    child.on("exit", (code) => {
      const how = code === null ? "it was killed, or ran out of time" : `exit code ${code}`;
      setImmediate(() => resolve(code === 0 ? undefined : `${how}. ${oneLine(said, 400)}`));
    });
  });
}

/** It never rejects: a failure goes to the log that the doctor reads. */
export async function notify(
  { engine, user, root }: Attached,
  note: Pick<Note, "sessionId" | "cwd" | "open">,
  event: "finished" | "needs_user",
  { isAtWork, error }: { isAtWork: boolean; error?: string },
): Promise<void> {
  const { notify: command } = engine.config.settings;
  if (!command) return;
  const { counts, charged, atWork, isHandedOver } = user.tree();
  const needing = new Set(engine.handover.needingUser.map(({ path }) => path));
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
    session: note.sessionId,
    cwd: note.cwd,
    open: note.open,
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
  const failure = await run(command, note.cwd, `${JSON.stringify(facts)}\n`).catch(errorText);
  if (failure) root.claim.files?.record(`The notify command failed: ${failure}`);
}
