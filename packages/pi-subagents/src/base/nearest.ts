function distance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      next.push(Math.min((next[j] ?? 0) + 1, (row[j + 1] ?? 0) + 1, (row[j] ?? 0) + (a[i] === b[j] ? 0 : 1)));
    }
    row = next;
  }
  return row[b.length] ?? 0;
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
