// Shortens, cleans and formats text and numbers for a model or a person to read.
const encoder = new TextEncoder();
const decoder = new TextDecoder();

export const byteLength = (text: string): number => encoder.encode(text).length;

/** The text on one line, in at most `max` characters. It is a copy, so it does not keep a long text in memory. */
export function oneLine(text: string, max: number): string {
  const start = text
    .trimStart()
    .slice(0, max * 4)
    .replace(ESCAPE_SEQUENCE, "");
  const characters = Array.from(start.replace(/[\s\p{Cc}]+/gu, " ").trim());
  return characters.length > max ? `${characters.slice(0, max - 1).join("")}…` : characters.join("");
}

/** Keeps about `max` bytes, the head and the tail, around a pointer to the file that has it all. */
export function cut(text: string, max: number, file: string): string {
  const bytes = encoder.encode(text);
  const pointer = `\n[... cut. The whole text is in ${file} ...]\n`;
  const half = Math.max(0, Math.floor((max - byteLength(pointer)) / 2));
  const head = decoder.decode(bytes.subarray(0, half)).replace(/\uFFFD+$/, "");
  const tail = decoder.decode(bytes.subarray(bytes.length - half)).replace(/^\uFFFD+/, "");
  return head + pointer + tail;
}

export function listed(items: string[], max: number): string {
  const more = items.length > max ? ` and ${items.length - max} more` : "";
  return items.slice(0, max).join(", ") + more;
}

export const dollars = (cost: number): string => `$${cost.toFixed(cost > 0 && cost < 0.01 ? 4 : 2)}`;

/** Dollars to three places, as in Pi's footer, so that a column of amounts can be compared. */
export const exactDollars = (cost: number): string => `$${cost.toFixed(3)}`;

export const errorText = (error: unknown): string => (error instanceof Error ? error.message : String(error));

const ESCAPE_SEQUENCE =
  /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|(?:\x1b[\]PX^_]|[\x90\x98\x9d-\x9f])[^\x07\x1b\x9c\n]{0,4096}(?:\x07|\x1b\\|\x9c)/g;

/** Text that is safe to draw: no escape sequences, control characters or direction overrides. Line feeds stay. */
export const plainText = (text: string): string =>
  text
    .replace(ESCAPE_SEQUENCE, "")
    .replaceAll("\t", "  ")
    .replace(/[^\P{Cc}\n]|[\u2028-\u202e\u2066-\u2069]/gu, "")
    .toWellFormed();

export function duration(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  if (seconds < 60) return `${seconds}s`;
  const [large, small] = seconds < 3600 ? [seconds, "ms"] : [Math.floor(seconds / 60), "hm"];
  return `${Math.floor(large / 60)}${small[0]}${String(large % 60).padStart(2, "0")}${small[1]}`;
}

export const withCommas = (amount: number): string => amount.toLocaleString("en-US");

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** A value from a file, short and free of control characters, for a message. */
export function quote(value: unknown): string {
  const text = (JSON.stringify(value) ?? "nothing").replaceAll(/\p{C}/gu, "?");
  return text.length > 80 ? `${text.slice(0, 79)}…` : text;
}

/** Local time as 2030-01-31 14:05, which is how the Swedish locale writes it. */
export const dateOf = (at: number): string => new Date(at).toLocaleString("sv").slice(0, 16);

/** The path with `home` in place of a leading `~`. */
export const withHome = (path: string, home: string): string => path.replace(/^~(?=$|[/\\])/, () => home);

/** A failure as part of a sentence, short enough to leave room for the fix after it. */
export const reasonOf = (error: unknown): string => oneLine(errorText(error), 300).replace(/\.$/, "");

/** An object as JSON or YAML gives it. */
export type Keys = Record<string, unknown>;

export const isKeys = (value: unknown): value is Keys =>
  typeof value === "object" && value !== null && !Array.isArray(value);
