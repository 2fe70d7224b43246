// Checks a session's bill against what the scripted model served. Each reply has an output count that no other has.
import type { Request } from "../kit/request.ts";
import type { Reply, Step } from "../kit/script.ts";
import { type Disk, type Entry, linesOf } from "./disk.ts";

const INPUT = 100;
/** At the prices of the kit's model. */
const costOf = (output: number): number => (INPUT + 10 * output) / 1e6;
const differ = (one: number, other: number): boolean => Math.abs(one - other) > 1e-8;

export class Bill {
  /** By output count: the agent that the reply went to. */
  readonly #served = new Map<number, string>();

  metered(step: (request: Request) => Promise<Reply>): Step {
    return async (request) => {
      const reply = await step(request);
      if (reply.status || request.aborted) return reply;
      const output = this.#served.size + 1;
      this.#served.set(output, request.path);
      return { ...reply, usage: { input: INPUT, output } };
    };
  }

  /** `unread` counts the replies that a kill or a hand-over kept from both their agent and the bill. */
  audit(disk: Disk): { replies: number; unread: number; wrong: string[] } {
    const spends = disk.events.flatMap(({ type, path, spend }) =>
      type === "spent" && spend ? [{ path, ...spend }] : [],
    );
    const billed = new Set<number>();
    const wrong: string[] = [];
    for (const { path, usage, estimated } of spends) {
      if (estimated || !usage.cost) continue;
      const isAsServed = this.#served.get(usage.output) === path && !differ(usage.cost, costOf(usage.output));
      if (!isAsServed) wrong.push(`${path} is billed $${usage.cost} for no reply of its own`);
      if (billed.has(usage.output)) wrong.push(`reply ${usage.output} is billed twice`);
      billed.add(usage.output);
    }
    const unbilled = [...this.#served].filter(([output]) => !billed.has(output));
    for (const [output, path] of unbilled) {
      const isRead = linesOf<Entry>(disk.transcript(path)).some(
        ({ message }) => message?.usage?.input === INPUT && message.usage.output === output,
      );
      if (isRead) wrong.push(`${path} has reply ${output}, which is not billed`);
    }
    const estimates = spends.filter(({ estimated }) => estimated).length;
    if (estimates > unbilled.length) wrong.push(`${estimates} estimates stand for ${unbilled.length} cut replies`);
    if (disk.unbilled) wrong.push(`Pi's total lacks $${disk.unbilled}`);
    return { replies: this.#served.size, unread: unbilled.length - estimates, wrong };
  }
}
