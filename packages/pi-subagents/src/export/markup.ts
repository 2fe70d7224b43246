// Builds markup in which every inserted string is text. Only what `markup` itself has returned is taken as markup.
import { withCommas } from "../base/text.ts";

export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

type Part = Markup | string | number | false | undefined | Part[];

const COLOUR = /\x1b\[[\d;]*m/g;
/** Control characters other than tabs and line feeds, and all that change the direction of text. */
const UNSEEN = /[^\P{Cc}\t\n]|[\p{Bidi_Control}\u2028\u2029]/gu;

/** An invisible character is spelled out and not dropped, since a reader of a diff must learn that a line has one. */
const spelled = (character: string): string =>
  `‹U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}›`;

const escaped = (text: string): string =>
  text
    .replace(COLOUR, "")
    .replaceAll("\r\n", "\n")
    .replace(UNSEEN, spelled)
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

function sourceOf(part: Part): string {
  if (part instanceof Markup) return part.source;
  if (Array.isArray(part)) return part.map(sourceOf).join("");
  return part === false || part === undefined ? "" : escaped(String(part));
}

/** A template tag. Its name is not `html`, for which the formatter would add white space that shows in the page. */
export const markup = (strings: TemplateStringsArray, ...parts: Part[]): Markup =>
  new Markup(strings.map((string, index) => string + sourceOf(parts[index])).join(""));

/** Leaves out the middle of a longer text, and says so. */
export function shortened(text: string, max: number): string {
  if (text.length <= max) return text;
  const gap = `\n[… ${withCommas(text.length - max)} characters left out …]\n`;
  return text.slice(0, max / 2) + gap + text.slice(-max / 2);
}
