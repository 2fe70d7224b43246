// The `run` command: a spawn followed by a wait, for scripts. With `reuse` it picks up where an earlier run left off.
import { createHash } from "node:crypto";
import type { Changes, Results } from "../api/agents.ts";
import type { Arguments } from "../api/arguments.ts";
import { ROOT } from "../api/paths.ts";
import { errorText } from "../base/text.ts";
import { CONTINUE } from "../core/notices.ts";
import { totalsOf } from "../core/reports.ts";
import { fallbackNote, howToContinue } from "../core/result-text.ts";
import { type Agent, descendants, isCutShort, isUnfinished, isWorkflow, runsOwnCheck } from "../core/state.ts";
import { valueIn } from "../core/return-values.ts";
import { followUp } from "../core/tasks.ts";
import { assertMayDecide, changesOf, decideChanges } from "./changes.ts";
import type { Engine } from "./engine.ts";
import { parseAnswer } from "./output-schema.ts";
import { spawnAgent } from "./spawn.ts";
import type { Returned } from "./waits.ts";

const sortKeys = (_key: string, value: unknown): unknown =>
  value && typeof value === "object" && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** Equal calls have equal keys, in whatever order their arguments are written. */
export const keyFor = (call: unknown): string =>
  createHash("sha256").update(JSON.stringify(call, sortKeys)).digest("base64url");

/** The ending of the agent's last task, if that completed and its answer is still on disk. */
export function storedEnding({ store }: Engine, { answerFile }: Agent): Returned | undefined {
  const text = answerFile && store.readSaved(answerFile);
  return text ? { status: "completed", text, messages: [] } : undefined;
}

/** What turns the agent's answer into a value. There is nothing for an answer that is plain text. */
export const parserOf = (agent: Agent): ((answer: string) => unknown) | undefined =>
  isWorkflow(agent) ? valueIn : agent.spec.schema && parseAnswer;

/** An agent's stored answer, or else its ending once it has been continued. */
async function reuse(engine: Engine, caller: string, agent: Agent, signal: AbortSignal | undefined): Promise<Returned> {
  const stored = storedEnding(engine, agent);
  if (stored) return stored;
  if (!isUnfinished(agent.status))
    engine.supervisor.commit(followUp(engine.state, engine.env(), agent, caller, CONTINUE));
  return engine.supervisor.collect(agent, signal);
}

async function run(
  engine: Engine,
  caller: string,
  key: string,
  { reuse: mayReuse, changes = "keep", ...args }: Arguments<"run">,
  signal: AbortSignal | undefined,
): Promise<Results["run"]> {
  await engine.assertStartable();
  signal?.throwIfAborted();
  const earlier = mayReuse ? engine.state.byKey.get(key) : undefined;
  const [agent, ending, remark] = earlier
    ? [earlier, reuse(engine, caller, earlier, signal)]
    : await spawnAgent(
        engine,
        { by: caller, key, signal },
        { ...args, isolation: args.isolation ?? (changes === "branch" ? "worktree" : undefined) },
        (child, _, note) => [child, engine.supervisor.collect(child, signal), note] as const,
      );
  const { status, text, cause, messages, warnings = [] } = await ending;
  if (signal?.aborted && caller === ROOT) engine.abortedScripts.set(agent, engine.ports.now());

  const completed = status === "completed";
  const decide = async (decision: typeof changes): Promise<Changes> => {
    assertMayDecide(engine, caller, agent, decision);
    return decideChanges(engine, agent, decision, { caller, signal });
  };
  let conflict: string | undefined;
  // Unfinished work is neither merged nor thrown away, since the agent may be continued.
  const outcome = await decide(completed ? changes : "keep").catch((error: unknown) => {
    conflict = errorText(error);
    return changesOf(agent);
  });
  return {
    task_name: agent.path,
    status: conflict ? "errored" : status,
    answer: [conflict ?? cause, text].filter(Boolean).join("\n\n"),
    value: completed ? parserOf(agent)?.(text) : undefined,
    ...outcome,
    note: [remark, fallbackNote(agent), outcome.note, ...warnings].filter(Boolean).join(" ") || undefined,
    usage: totalsOf([agent, ...descendants(agent)], engine.ports.now()).usage,
    messages: messages.length ? messages : undefined,
    check_passed: (completed && runsOwnCheck(agent)) || undefined,
    cut_short: isCutShort(agent) ? `${agent.cause} ${howToContinue(agent)}` : undefined,
  };
}

export function runAgent(
  engine: Engine,
  caller: string,
  args: Arguments<"run">,
  signal?: AbortSignal,
): Promise<Results["run"]> {
  const key = keyFor([caller, { ...args, reuse: undefined, changes: undefined }]);
  // A caller's scripts take up to half of `limits.agents`, and the rest wait. The other half is for their children.
  const job = (): Promise<Results["run"]> =>
    engine.starts.inLine(caller, engine.config.settings.limits.agents / 2, () =>
      run(engine, caller, key, args, signal),
    );
  // Equal calls share one agent, in the first run of a script as in the next.
  return args.reuse ? engine.locks.run(key, job) : job();
}
