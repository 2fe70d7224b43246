// Divides the tests between `npm test` and `npm run test:slow`.
import { describe, test } from "vitest";

/** The options of a test or a suite that only `npm run test:slow` runs. */
export const SLOW = { tags: ["slow"] };

/** Like `test.each`. The first case is the sample that `npm test` runs, and the others are slow. */
export const sweep =
  (cases: readonly unknown[], declare: typeof test | typeof describe = test) =>
  (name: string, body: CallableFunction): void => {
    declare.each(cases.slice(0, 1))(name, body as () => void);
    declare.each(cases.slice(1))(name, SLOW, body as () => void);
  };

/** The same, like `describe.each`. */
export const describeSweep = (cases: readonly unknown[]) => sweep(cases, describe);

/** For one body that can be run in part: `npm test` runs a sample of it, and `npm run test:slow` the whole. */
export function sampled(name: string, body: (isWhole: boolean) => Promise<void>): void {
  test(`${name} (a sample)`, () => body(false));
  test(name, SLOW, () => body(true));
}
