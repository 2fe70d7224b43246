export class Listeners<Values extends unknown[]> {
  readonly #listeners = new Set<(...values: Values) => void>();

  /** Returns a function that removes the listener. */
  readonly add = (listener: (...values: Values) => void): (() => void) => {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };

  /** Resolves at the next `emit`. */
  next(): Promise<void> {
    return new Promise((resolve) => {
      const remove = this.add(() => resolve(remove()));
    });
  }

  emit(...values: Values): void {
    for (const listener of this.#listeners) listener(...values);
  }
}
