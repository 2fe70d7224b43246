// `node demo/picture.ts` runs the demo in tmux and saves two of its screens as docs/images/*.svg.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { visibleWidth } from "@earendil-works/pi-tui";
import { REPO, writeFiles } from "../test/kit/home.ts";
import { Tui } from "../test/kit/tmux.ts";
import { setStage } from "./stage.ts";

const [COLUMNS, ROWS] = [104, 32];
const [CELL, LINE, MARGIN] = [8.4, 18, 14];
const [INK, PAPER] = ["#d4d4d4", "#16181d"];
const FONTS = "ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace";

interface Style {
  ink?: string;
  paper?: string;
  bold?: boolean;
  inverse?: boolean;
}

/** tmux gives each colour a sequence of its own, and Pi's dark theme has only 24-bit ones. */
function restyle(style: Style, codes: number[]): Style {
  const [first, depth, ...rgb] = codes;
  if (first === 38 || first === 48) {
    if (depth !== 2) throw new Error(`Not a 24-bit colour: ${codes.join(";")}`);
    return { ...style, [first === 38 ? "ink" : "paper"]: `#${Buffer.from(rgb).toString("hex")}` };
  }
  const changes: Record<number, Style> = {
    1: { bold: true },
    7: { inverse: true },
    39: { ink: undefined },
    49: { paper: undefined },
  };
  return codes.reduce<Style>((now, code) => (code ? { ...now, ...changes[code] } : {}), style);
}

const escapeXml = (text: string): string => text.replace(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`);
const across = (cells: number): number => +(cells * CELL).toFixed(1);

/** Every piece is placed and sized on the grid, so that columns line up in whatever font the reader has. */
function draw(text: string, column: number, row: number, style: Style): string[] {
  const { ink = INK, paper } = style.inverse ? { ink: PAPER, paper: INK } : style;
  const box = (from: number, cells: number, top: number, height: number, fill: string): string =>
    `<rect x="${across(from)}" y="${row * LINE + top}" width="${across(cells)}" height="${height}" fill="${fill}"/>`;
  const pieces = [...text.matchAll(/─+|[!-~]+(?: [!-~]+)*|\S/gu)].map(({ 0: piece, index }) => {
    const [from, cells] = [column + visibleWidth(text.slice(0, index)), visibleWidth(piece)];
    if (piece.startsWith("─")) return box(from, cells, LINE / 2, 1, ink);
    const looks = `fill="${ink}"${style.bold ? ' font-weight="bold"' : ""}`;
    return `<text x="${across(from)}" y="${row * LINE + 14}" textLength="${across(cells)}" ${looks}>${escapeXml(piece)}</text>`;
  });
  return paper ? [box(column, visibleWidth(text), 0, LINE, paper), ...pieces] : pieces;
}

function toSvg(screen: string): string {
  const shapes: string[] = [];
  let style: Style = {};
  // The checkout's path is in Pi's footer and in the links on file names.
  const lines = screen.replace(/\x1b\]8;.*?\x1b\\/g, "").replaceAll(REPO, "~/pi-chimera");
  for (const [row, line] of lines.split("\n").entries()) {
    let column = 0;
    for (const [text, codes] of line.matchAll(/\x1b\[([\d;]*)m|[^\x1b]+/g)) {
      if (codes === undefined) {
        shapes.push(...draw(text, column, row, style));
        column += visibleWidth(text);
      } else style = restyle(style, codes.split(";").map(Number));
    }
  }
  const [width, height] = [Math.ceil(across(COLUMNS)) + 2 * MARGIN, ROWS * LINE + 2 * MARGIN];
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">
<rect width="100%" height="100%" rx="8" fill="${PAPER}"/>
<g transform="translate(${MARGIN} ${MARGIN})" font-family="${FONTS}" font-size="14" shape-rendering="crispEdges">
${shapes.join("\n")}
</g>
</svg>
`;
}

const { model, home, args } = await setStage(true);
home.env.PI_TRUE_COLOR = "1";
const tui = new Tui(model, home, { args: [...args, "--use-theme", "dark"], columns: COLUMNS, rows: ROWS });

/** Saves the first screen that shows all of these. */
async function save(name: string, ...wanted: RegExp[]): Promise<void> {
  const screen = await tui.until(() => {
    // -N keeps the spaces that carry a background to the end of its line.
    const now = execFileSync("tmux", ["-u", "-S", tui.socket, "capture-pane", "-peN"], { encoding: "utf8" });
    return wanted.every((pattern) => pattern.test(stripVTControlCharacters(now))) && now;
  });
  writeFiles(join(REPO, "docs/images"), { [name]: toSvg(screen) });
}

try {
  await save("demo.svg", /waiting for \d/, /✓ \w+/, /read .*\.ts/, /read docs/);
  tui.submit("@librarian keep the index short");
  await tui.until(() => model.last("librarian").count("keep the index short"));
  tui.press("Down");
  await tui.see("steer");
  // Up wraps around from the first agent to the last, which is the librarian.
  tui.press("Up");
  await save("viewer.svg", /Got it[^]*read docs.*\s+That page .* its title/, /read .*\.ts/, /librarian .* read docs/);
} finally {
  await tui.close();
  model.close();
}
