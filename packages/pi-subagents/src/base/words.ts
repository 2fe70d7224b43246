// Makes sense of a word that is not what was asked for: a mistyped name, or a model's filler for a required field.
/** How many slips turn `a` into `b`: a letter added, dropped or changed, or two neighbours swapped. */
function distance(a: string, b: string): number {
  let before: number[] = [];
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      const changed = (row[j] ?? 0) + (a[i] === b[j] ? 0 : 1);
      const swapped = a[i] === b[j - 1] && a[i - 1] === b[j] ? (before[j - 1] ?? 0) + 1 : Infinity;
      next.push(Math.min((next[j] ?? 0) + 1, (row[j + 1] ?? 0) + 1, changed, swapped));
    }
    [before, row] = [row, next];
  }
  return row[b.length] ?? 0;
}

/** Whether `word` may be a mistyped `known`. */
export function resembles(word: string, known: string): boolean {
  const slips = known.length > 8 ? 2 : 1;
  return Math.abs(word.length - known.length) <= slips && distance(word, known) <= slips;
}

/** The choices most like `word`, best first, for a refusal to suggest. */
export function nearest(word: string, choices: Iterable<string>, count = 1): string[] {
  const wanted = word.slice(0, 80).toLowerCase();
  const score = (choice: string): number => (choice.includes(wanted) ? -1000 : 0) + distance(wanted, choice);
  return Array.from(choices, (choice) => ({ choice, score: score(choice.slice(0, 80).toLowerCase()) }))
    .toSorted((a, b) => a.score - b.score)
    .slice(0, count)
    .map(({ choice }) => choice);
}

const PLACEHOLDER = /^(|default|inherit|auto|none|null|nil|undefined|unset|n\/a|-)$/i;

/**
 * Whether a model wrote this only because it had to fill in the field. Where the field names something, such as a role
 * or a model, look for one of that name first.
 */
export const isPlaceholder = (text: string): boolean => PLACEHOLDER.test(text.trim());

/** Whether a field that could pick out some agents asks for all of them. */
export const meansEveryAgent = (text: string): boolean => isPlaceholder(text) || /^(all|\*|\.|\/)$/i.test(text.trim());
