// A window on a list of blocks. Only the blocks in it are drawn, so the length of the list costs nothing.
import type { Draw } from "./lines.ts";

interface Place {
  block: number;
  line: number;
}

export class Pager {
  readonly #blocks: Draw[];
  /** The first line in the window. Without one, the window follows the end. */
  #top?: Place;
  #width = 80;
  #height = 1;

  constructor(blocks: Draw[]) {
    this.#blocks = blocks;
  }

  get isFollowing(): boolean {
    return !this.#top;
  }

  #linesOf(block: number): readonly string[] {
    return this.#blocks[block]?.(this.#width) ?? [];
  }

  #moved({ block, line }: Place, by: number): Place {
    line += by;
    while (line < 0 && block > 0) line += this.#linesOf(--block).length;
    while (block < this.#blocks.length && line >= this.#linesOf(block).length) line -= this.#linesOf(block++).length;
    return { block, line: Math.max(0, line) };
  }

  #lastPage(): Place {
    return this.#moved({ block: this.#blocks.length, line: 0 }, -this.#height);
  }

  /** An infinite distance goes to the start or the end. */
  scroll(by: number): void {
    if (Number.isFinite(by)) this.#top = this.#moved(this.#top ?? this.#lastPage(), by);
    else this.#top = by < 0 ? { block: 0, line: 0 } : undefined;
  }

  page(direction: number): void {
    this.scroll(direction * Math.max(1, this.#height - 2));
  }

  #from({ block, line }: Place): string[] {
    const lines = this.#linesOf(block).slice(line);
    while (lines.length <= this.#height && ++block < this.#blocks.length) lines.push(...this.#linesOf(block));
    return lines;
  }

  draw(width: number, height: number): string[] {
    [this.#width, this.#height] = [width, height];
    if (this.#top && this.#from(this.#top).length <= height) this.#top = undefined;
    const lines = this.#from(this.#top ?? this.#lastPage());
    return Array.from({ length: height }, (_, index) => lines[index] ?? "");
  }
}
