// The differences between two lists of lines, by Myers' algorithm.

/** Lines `from` up to `to` of the old list are lines `start` up to `end` of the new one. */
export interface Hunk {
  from: number;
  to: number;
  start: number;
  end: number;
}

/** Time and memory grow with the square of this. Lists that differ in more lines get a single hunk. */
const MAX_EDITS = 3000;

/** Each line has its ending, and one character for each byte. */
export const linesOf = (data: Buffer): string[] => data.toString("latin1").match(/[^\n]*\n|[^\n]+/g) ?? [];

/** Row `d` says how far into the old list `d` edits can get on diagonal `k`, at index `(k + d) / 2`. */
type Reach = Int32Array[];

function comesByInsertion(previous: Int32Array, index: number): boolean {
  return index === 0 || (index < previous.length && (previous[index - 1] ?? 0) < (previous[index] ?? 0));
}

function search(a: string[], b: string[]): Reach | undefined {
  const rows: Reach = [];
  for (let d = 0; d <= MAX_EDITS; d++) {
    const previous = rows.at(-1) ?? new Int32Array(1);
    const row = new Int32Array(d + 1);
    rows.push(row);
    for (let index = 0; index <= d; index++) {
      const k = 2 * index - d;
      let x = comesByInsertion(previous, index) ? (previous[index] ?? 0) : (previous[index - 1] ?? 0) + 1;
      while (x < a.length && a[x] === b[x - k]) x++;
      row[index] = x;
      if (x === a.length && x - k === b.length) return rows;
    }
  }
  return undefined;
}

export function diffLines(a: string[], b: string[]): Hunk[] {
  const rows = search(a, b);
  if (!rows) return [{ from: 0, to: a.length, start: 0, end: b.length }];
  const hunks: Hunk[] = [];
  let k = a.length - b.length;
  for (const previous of rows.slice(0, -1).reverse()) {
    const index = (k + previous.length) / 2;
    const isInsertion = comesByInsertion(previous, index);
    const from = previous[isInsertion ? index : index - 1] ?? 0;
    k += isInsertion ? 1 : -1;
    const start = from - k;
    const edit = { from, to: from + Number(!isInsertion), start, end: start + Number(isInsertion) };
    const next = hunks.at(-1);
    if (next?.from === edit.to && next.start === edit.end) Object.assign(next, { from, start });
    else hunks.push(edit);
  }
  return hunks.reverse();
}

export const addedBy = (hunks: Hunk[], lines: string[]): string[] =>
  hunks.flatMap(({ start, end }) => lines.slice(start, end));
