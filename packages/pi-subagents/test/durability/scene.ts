// What the durability tests share.
import { call, gate, type Script, say, spawn, together } from "../../../../test/kit/script.ts";
import type { Pi } from "../../../../test/kit/pi.ts";
import { Disk } from "../../../../test/soak/disk.ts";

/** RPC has no commands of its own for these two. */
export const HOST_COMMANDS = {
  "extensions/host-commands.ts": `export default (pi) => {
    pi.registerCommand("again", { handler: (_, ctx) => ctx.reload() });
    pi.registerCommand("goto", { handler: async (id, ctx) => void (await ctx.navigateTree(id)) });
  };`,
};

export async function diskOf(pi: Pi): Promise<Disk> {
  const { sessionFile, sessionId } = await pi.call<{ sessionFile: string; sessionId: string }>("get_state");
  return new Disk(sessionFile, sessionId);
}

/** `slow` takes one step, and its second request never ends. */
export const midTask = (): Script => ({
  root: [spawn("slow"), say("started")],
  slow: [{ ...call("bash", { command: "echo STEP-$((0+1))" }), text: "HALFWAY" }, gate().before(say("never"))],
});

export async function reachMidTask(pi: Pi): Promise<Disk> {
  await pi.prompt();
  await pi.request("slow", 2);
  return diskOf(pi);
}

/** Has root make the calls in its next turn, and returns their results. */
export async function rootCalls(pi: Pi, ...calls: ReturnType<typeof call>[]): Promise<string[]> {
  const turn = pi.model.requests("root").length;
  pi.model.script.root = (request) => (request.turn === turn ? together(...calls) : say("OK"));
  await pi.prompt("Next.");
  return pi.model.requests("root")[turn + 1]?.results.slice(-calls.length) ?? [];
}
