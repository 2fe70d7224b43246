// What the scenes of the soak share: their chance, and their counts.
import type { Home } from "../kit/home.ts";
import type { Pi } from "../kit/pi.ts";
import type { Bill } from "./bill.ts";
import type { Disk } from "./disk.ts";

/** Mulberry32. */
function generator(state: number): () => number {
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}

export const errorsOf = (pi: Pi): string[] => [
  ...pi.errors.map((error) => JSON.stringify(error)),
  ...(pi.exit?.code ? [`Pi exited with code ${pi.exit.code}: ${pi.stderr}`] : []),
];

export class Ledger {
  readonly tally = {
    kills: 0,
    whileStarting: 0,
    inHandOvers: 0,
    handOvers: 0,
    trees: 0,
    nights: 0,
    results: 0,
    steps: 0,
    limits: 0,
    replies: 0,
    unreadReplies: 0,
  };
  readonly faults = {
    lost: 0,
    doubled: 0,
    ranAgain: 0,
    requestsAfterKill: 0,
    leftRunning: 0,
    wrongBills: 0,
    errors: 0,
  };
  /** When to kill, and how the model behaves. Each gives a number from 0 to 1. */
  readonly moment: () => number;
  readonly latency: () => number;
  readonly #kills: number;
  #faultsBefore = JSON.stringify(this.faults);

  constructor(seed: number, kills: number) {
    [this.moment, this.latency, this.#kills] = [generator(seed), generator(-seed), kills];
  }

  get wantsKills(): boolean {
    return this.tally.kills < this.#kills;
  }

  /** Counts and prints a fault for each description. */
  fault(kind: keyof Ledger["faults"], descriptions: string[]): void {
    this.faults[kind] += descriptions.length;
    for (const text of descriptions) console.error(`${kind}: ${text}`);
  }

  check(bill: Bill, disk: Disk): void {
    const { replies, unread, wrong } = bill.audit(disk);
    this.tally.replies += replies;
    this.tally.unreadReplies += unread;
    this.fault("wrongBills", wrong);
  }

  /** Ends a scene. Its home is kept if it had a fault. */
  close(home: Home): void {
    console.error(`${this.tally.kills} kills`);
    if (JSON.stringify(this.faults) === this.#faultsBefore) home.remove();
    else console.error(`The faulty session is kept in ${home.root}`);
    this.#faultsBefore = JSON.stringify(this.faults);
  }
}
