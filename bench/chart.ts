export interface Panel {
  title: string;
  bars: { label: string; value: number; highlight: boolean }[];
}

const WIDTH = 760;
const LABELS = 190;
const ROW = 22;

/** Bar charts, one above the other, on a background of their own so that they read in a light or a dark page. */
export function chart(panels: Panel[]): string {
  const shapes: string[] = [];
  let y = 8;
  for (const { title, bars } of panels) {
    shapes.push(`<text x="16" y="${(y += ROW)}" font-weight="bold">${title}</text>`);
    const most = Math.max(...bars.map(({ value }) => value));
    for (const { label, value, highlight } of bars) {
      const length = Math.max(2, Math.round((value / most) * (WIDTH - LABELS - 80)));
      y += ROW;
      shapes.push(
        `<text x="${LABELS - 8}" y="${y}" text-anchor="end">${label}</text>`,
        `<rect x="${LABELS}" y="${y - 12}" width="${length}" height="15" fill="${highlight ? "#0969da" : "#afb8c1"}"/>`,
        `<text x="${LABELS + length + 6}" y="${y}">${Math.round(value).toLocaleString("en")}</text>`,
      );
    }
    y += 12;
  }
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${y + 8}" font-family="sans-serif" font-size="13" fill="#1f2328">`,
    `<rect width="100%" height="100%" rx="6" fill="#fff"/>`,
    ...shapes,
    "</svg>\n",
  ].join("\n");
}
