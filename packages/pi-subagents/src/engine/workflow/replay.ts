// Decides which answer a script gets next. A resumed script gets those that it had, in the order that it had them, so it
// makes the same calls again however they were interleaved.
import type { Notebook, Step } from "../script-port.ts";

type Answer = [id: number, step: Step];

export class Replay {
  readonly #notebook: Notebook;
  readonly #order: Map<string, number>;
  /** The calls whose answers are stored, and those that have just been answered. */
  readonly #stored: Answer[] = [];
  readonly #fresh: Answer[] = [];
  #wake?: () => void;

  constructor(notebook: Notebook) {
    this.#notebook = notebook;
    this.#order = new Map(notebook.steps.map(({ key }, index) => [key, index]));
  }

  /** Returns the call's stored answer, if it has one, and lines that up. */
  recall(id: number, key: string): Step | undefined {
    const step = this.#notebook.steps[this.#order.get(key) ?? -1];
    if (step) this.#stored.push([id, step]);
    return step;
  }

  add(id: number, step: Step): void {
    this.#fresh.push([id, step]);
    this.#wake?.();
  }

  async next(): Promise<Answer> {
    const place = ([, { key }]: Answer): number => this.#order.get(key) ?? 0;
    const stored = this.#stored.sort((a, b) => place(b) - place(a)).pop();
    if (stored) return stored;
    for (;;) {
      const fresh = this.#fresh.shift();
      if (fresh) {
        this.#notebook.step(fresh[1]);
        return fresh;
      }
      await new Promise<void>((resolve) => (this.#wake = resolve));
    }
  }
}
