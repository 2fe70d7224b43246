// `run_agent`: a spawn followed by a wait, for scripts. With `reuse` it picks up where an earlier run left off.
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import type { Returned } from "../control/supervisor.ts";
import { howToContinue } from "../core/advice.ts";
import { ROOT } from "../core/paths.ts";
import { totalsOf } from "../core/reports.ts";
import { type Agent, descendants, isCutShort, isUnfinished, type Member, memberAt } from "../core/state.ts";
import { CONTINUE, followUp } from "../core/tasks.ts";
import { errorText } from "../core/text.ts";
import { parseAnswer } from "../session/output-schema.ts";
import type { Arguments } from "../tools/definitions.ts";
import { inTurn } from "../worktrees/queue.ts";
import { assertMaySettle } from "./actions.ts";
import { settleChanges } from "./checkouts.ts";
import { assertStartable, spawnAgent } from "./spawning.ts";
import type { Tree } from "./tree.ts";

const sortKeys = (_key: string, value: unknown): unknown =>
  value && typeof value === "object" && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1)))
    : value;

async function reuse(tree: Tree, caller: string, agent: Agent, signal: AbortSignal | undefined): Promise<Returned> {
  const file = agent.answerFile && tree.storage.locate(agent.answerFile);
  if (file && existsSync(file)) return { status: "completed", text: readFileSync(file, "utf8"), messages: [] };
  if (!isUnfinished(agent.status)) tree.supervisor.commit(followUp(tree.state, tree.env(), agent, caller, CONTINUE));
  return tree.supervisor.collect(agent, signal);
}

async function run(
  tree: Tree,
  caller: string,
  key: string,
  { reuse: mayReuse, changes = "keep", ...args }: Arguments<"run_agent">,
  signal: AbortSignal | undefined,
): Promise<object> {
  await assertStartable(tree, caller);
  signal?.throwIfAborted();
  const earlier = mayReuse ? tree.state.byKey.get(key) : undefined;
  const [agent, ending] = earlier
    ? [earlier, reuse(tree, caller, earlier, signal)]
    : await spawnAgent(
        tree,
        { parent: caller, by: caller, key, signal },
        args,
        (born) => [born, tree.supervisor.collect(born, signal)] as const,
      );
  const { status, text, cause, messages } = await ending;
  if (signal?.aborted && caller === ROOT) tree.aborted.set(agent, Date.now());

  const completed = status === "completed";
  const settle = async (settling: typeof changes): Promise<undefined> => {
    assertMaySettle(tree, caller, agent, settling);
    await settleChanges(tree, agent, settling);
  };
  // Unfinished work is neither merged nor thrown away, since the agent may be continued.
  const conflict = await settle(completed ? changes : "keep").catch(errorText);
  return {
    task_name: agent.path,
    status: conflict ? "errored" : status,
    answer: [conflict ?? cause, text].filter(Boolean).join("\n\n"),
    value: completed && agent.spec.schema ? parseAnswer(text) : undefined,
    changed_files: [...agent.changed],
    usage: totalsOf([agent, ...descendants(agent)], Date.now()).usage,
    messages: messages.length ? messages : undefined,
    check_passed: (completed && Boolean(agent.spec.check)) || undefined,
    cut_short: isCutShort(agent) ? `${agent.cause} ${howToContinue(agent)}` : undefined,
  };
}

const lines = new WeakMap<Member, { open: number; waiting: (() => void)[] }>();

/** A caller's calls take up to half of `limits.agents`, and the rest wait. The other half is for their children. */
async function inLine(tree: Tree, caller: string, job: () => Promise<object>): Promise<object> {
  const member = memberAt(tree.state, caller);
  const line = lines.get(member) ?? { open: 0, waiting: [] };
  lines.set(member, line);
  if (!line.open || line.open < tree.config.settings.limits.agents / 2) line.open++;
  else await new Promise<void>((resolve) => line.waiting.push(resolve));
  try {
    return await job();
  } finally {
    const next = line.waiting.shift();
    if (next) next();
    else line.open--;
  }
}

export function runAgent(
  tree: Tree,
  caller: string,
  args: Arguments<"run_agent">,
  signal: AbortSignal | undefined,
): Promise<object> {
  const key = createHash("sha256")
    .update(JSON.stringify([caller, { ...args, reuse: undefined, changes: undefined }], sortKeys))
    .digest("base64url");
  const job = (): Promise<object> => inLine(tree, caller, () => run(tree, caller, key, args, signal));
  // Equal calls share one agent, in the first run of a script as in the next.
  return args.reuse ? inTurn(tree.root.sessionId + key, job) : job();
}
