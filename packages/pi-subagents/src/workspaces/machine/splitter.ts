/** Cuts a stream wherever a mark occurs, however the stream is divided into chunks. */
export class Splitter {
  readonly #mark: Buffer;
  readonly #onData: (data: Buffer) => void;
  readonly #onMark: () => void;
  /** The end of the last chunk, if the mark may begin there. */
  #held: Buffer = Buffer.alloc(0);

  constructor(mark: string, onData: (data: Buffer) => void, onMark: () => void) {
    this.#mark = Buffer.from(mark);
    this.#onData = (data) => {
      if (data.length) onData(data);
    };
    this.#onMark = onMark;
  }

  write(chunk: Buffer): void {
    const mark = this.#mark;
    let rest = this.#held.length ? Buffer.concat([this.#held, chunk]) : chunk;
    for (let at = rest.indexOf(mark); at >= 0; at = rest.indexOf(mark)) {
      this.#onData(rest.subarray(0, at));
      this.#onMark();
      rest = rest.subarray(at + mark.length);
    }
    let from = Math.max(0, rest.length - mark.length + 1);
    while (from < rest.length && mark.compare(rest, from, rest.length, 0, rest.length - from)) from++;
    this.#held = rest.subarray(from);
    this.#onData(rest.subarray(0, from));
  }

  end(): void {
    this.#onData(this.#held);
    this.#held = Buffer.alloc(0);
  }
}
