// `run_agent`: a spawn followed by a wait, for scripts. With `reuse` it picks up where an earlier run left off.
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import type { Returned } from "../control/supervisor.ts";
import { totalsOf } from "../core/reports.ts";
import { type Agent, descendants, isUnfinished } from "../core/state.ts";
import { followUp } from "../core/tasks.ts";
import { errorText } from "../core/text.ts";
import { parseAnswer } from "../session/output-schema.ts";
import type { Arguments } from "../tools/definitions.ts";
import { assertMayApply, CONTINUE } from "./actions.ts";
import { settleChanges } from "./checkouts.ts";
import { assertStartable, spawnAgent } from "./spawning.ts";
import type { Tree } from "./tree.ts";

const sortKeys = (_key: string, value: unknown): unknown =>
  value && typeof value === "object" && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1)))
    : value;

async function reuse(tree: Tree, caller: string, agent: Agent, signal: AbortSignal | undefined): Promise<Returned> {
  if (agent.answerFile && existsSync(agent.answerFile)) {
    return { status: "completed", text: readFileSync(agent.answerFile, "utf8"), messages: [] };
  }
  await assertStartable(tree);
  if (!isUnfinished(agent.status)) tree.supervisor.commit(followUp(tree.state, tree.env(), agent, caller, CONTINUE));
  return tree.supervisor.collect(agent, signal);
}

export async function runAgent(
  tree: Tree,
  caller: string,
  { reuse: mayReuse, changes = "keep", ...args }: Arguments<"run_agent">,
  signal: AbortSignal | undefined,
): Promise<object> {
  const key = createHash("sha256")
    .update(JSON.stringify([caller, args], sortKeys))
    .digest("base64url");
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

  const completed = status === "completed";
  // Unfinished work is neither merged nor thrown away, since the agent may be continued.
  const settling = completed ? changes : "keep";
  if (settling === "apply") assertMayApply(tree, caller, agent);
  const conflict = await settleChanges(tree, agent, settling).then(() => undefined, errorText);
  return {
    task_name: agent.path,
    status: conflict ? "errored" : status,
    answer: [conflict ?? cause, text].filter(Boolean).join("\n\n"),
    value: completed && agent.spec.schema ? parseAnswer(text) : undefined,
    changed_files: [...agent.changed],
    usage: totalsOf([agent, ...descendants(agent)], Date.now()).usage,
    messages: messages.length ? messages : undefined,
  };
}
