import { setTimeout as sleep } from "node:timers/promises";

type Truthy<T> = Exclude<T, false | 0 | "" | null | undefined>;

/** Polls until `check` gives something truthy, and returns it. `explain` adds to the error at the deadline. */
export async function until<T>(
  check: () => T | Promise<T>,
  explain: () => string = () => "",
  timeoutMs = 60_000,
): Promise<Truthy<T>> {
  const start = performance.now();
  for (;;) {
    const found = await check();
    if (found) return found as Truthy<T>;
    const waited = performance.now() - start;
    if (waited > timeoutMs) throw new Error(`Timed out waiting for ${String(check)}\n${explain()}`);
    // Some checks start a program or give Pi work, so a long wait looks less often.
    await sleep(Math.min(5 + waited / 10, 200));
  }
}
