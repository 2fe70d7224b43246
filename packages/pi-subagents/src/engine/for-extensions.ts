// Other extensions give commands as root, but they are not root's model: they read no mail, and it knows nothing of them.
import type { Execute, Results } from "../api/agents.ts";
import type { Arguments } from "../api/arguments.ts";
import { ROOT } from "../api/paths.ts";
import { Refusal } from "../api/refusal.ts";
import { oneLine } from "../base/text.ts";
import { untilAborted } from "../base/waiting.ts";
import { isUnfinished } from "../core/state.ts";
import { executeAs, targetsOf, timeoutOf } from "./commands.ts";
import type { Engine } from "./engine.ts";

/** Mail would end root's own wait, and stays unread until its model has a turn. So this goes by statuses alone. */
async function wait(engine: Engine, args: Arguments<"wait">, signal?: AbortSignal): Promise<Results["wait"]> {
  await engine.starts.tasks.settled(ROOT);
  engine.assertWritable();
  const { state, ports, changes } = engine;
  const named = targetsOf(state, ROOT, args.targets)?.flatMap((path) => state.agents.get(path) ?? []);
  const watched = (named ?? [...state.unfinished]).filter(({ status }) => isUnfinished(status));
  const pending = (): number => watched.filter(({ status }) => isUnfinished(status)).length;
  const isOver = (): boolean => !pending() || (args.until !== "all" && pending() < watched.length);
  const { promise, resolve } = Promise.withResolvers<void>();
  const stopListening = changes.add(() => (isOver() || engine.readOnlyReason) && resolve());
  const cancel = ports.after(isOver() ? 0 : timeoutOf(args), resolve);
  await untilAborted(promise, signal, resolve);
  stopListening();
  cancel();
  if (signal?.aborted) throw new Refusal("aborted", "The wait was aborted. The agents keep working.");
  engine.assertWritable();
  return { message: `${isOver() ? "" : "Timed out. "}${pending()} still at work.`, timed_out: !isOver() };
}

export const executeForExtensions =
  (engine: Engine): Execute =>
  async (command, args, signal) => {
    if (command === "wait") return wait(engine, args as Arguments<"wait">, signal) as never;
    const stopAll = engine.starts.signal;
    const result = await executeAs(engine, ROOT)(command, args, signal);
    // A loop over many runs must end, and not go on to the next.
    if (command === "run" && (stopAll.aborted || signal?.aborted)) {
      throw stopAll.aborted ? stopAll.reason : new Refusal("aborted", "The run was aborted.");
    }
    if (command === "spawn" || command === "followUp") {
      const [{ task_name: path }, { message }] = [result as Results["followUp"], args as Arguments<"followUp">];
      engine.supervisor.notify(ROOT, oneLine(`An extension gave ${path} this task: ${message}`, 1000));
    }
    return result;
  };
