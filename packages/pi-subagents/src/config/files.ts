// Bounded reading of the files that users write by hand.
import { lstatSync, statSync } from "node:fs";
import { dirname, isAbsolute, resolve } from "node:path";
import type { ParseError } from "jsonc-parser";
import { lazy } from "../base/lazy.ts";
import { EncodingError, readUtf8 } from "../base/text-files.ts";
import { errorText, isKeys, plural, quote, withHome } from "../base/text.ts";

const loadJsonc = lazy(() => import("jsonc-parser"));

const MAX_BYTES = 256 * 1024;

export const NEEDS_TRUST = "needs your trust in this project (run /trust, or start Pi with --approve)";

export function valueAt(value: unknown, path: readonly string[]): unknown {
  return path.reduce((parent, key) => (isKeys(parent) ? parent[key] : undefined), value);
}

export class LineError extends Error {
  line: number;
  constructor(line: number, message: string) {
    super(message);
    this.line = line;
  }
}

export function explain(file: string, error: unknown, line = 1): string {
  if (error instanceof EncodingError) return error.message;
  const [reason] = errorText(error).split("\n");
  return `${file}:${"line" in Object(error) ? Object(error).line : line}: ${reason}`;
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, Math.max(offset, 0)).split("\n").length;
}

/** Makes one warning of a flaw that many files have, as those of a collection do. */
export function oncePerFlaw(warnings: string[]): string[] {
  const byFlaw = Map.groupBy(warnings, (warning) => warning.replace(/^.*?:\d+: /, ""));
  return [...byFlaw.values()].map(([first = "", ...rest]) =>
    rest.length ? `${first} (also in ${plural(rest.length, "more file")})` : first,
  );
}

/** Keeps a folder of faulty files from flooding the screen. */
export function fewOf(warnings: string[]): string[] {
  return warnings.length > 20 ? [...warnings.slice(0, 20), `and ${warnings.length - 20} more warnings`] : warnings;
}

/** Whether something is at the path. A broken link counts, since the user meant a file to be there. */
export function isPresent(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch (error) {
    return Object(error).code !== "ENOTDIR";
  }
}

export function readText(file: string): string {
  const stats = statSync(file);
  // Opening a FIFO would block for ever.
  if (!stats.isFile()) throw new Error("not a regular file");
  if (stats.size > MAX_BYTES) throw new Error("larger than the limit of 256 KiB");
  return readUtf8(file)
    .replaceAll(/\r\n?/g, "\n")
    .replace(/^\uFEFF+/, "");
}

/** Parses JSON with comments and trailing commas. Plain JSON, which every start reads, does not load that parser. */
export async function parseJson(text: string): Promise<unknown> {
  try {
    return JSON.parse(text);
  } catch {
    const { parse, printParseErrorCode } = await loadJsonc();
    const errors: ParseError[] = [];
    const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    if (!errors[0]) return value ?? {};
    const { error, offset, length } = errors[0];
    const reason = printParseErrorCode(error)
      .replaceAll(/\B[A-Z]/g, " $&")
      .toLowerCase();
    const found = text.slice(offset, offset + length);
    const hint = /^['‘’“”]/.test(found) ? '; JSON needs straight double quotes (")' : "";
    throw new LineError(lineAt(text, offset), `invalid JSON: ${reason} at ${found ? quote(found) : "the end"}${hint}`);
  }
}

/** The line of a nested key. For a key that is not there, that of its nearest parent. */
export type LineOf = (path: readonly string[]) => number;

export async function jsonLines(text: string): Promise<LineOf> {
  const { findNodeAtLocation, parseTree } = await loadJsonc();
  const tree = parseTree(text);
  return (path) => {
    let node = tree;
    for (const key of path) {
      const child = node && findNodeAtLocation(node, [node.type === "array" ? Number(key) : key]);
      if (!child) break;
      node = child;
    }
    return lineAt(text, (node?.parent?.type === "property" ? node.parent : node)?.offset ?? 0);
  };
}

export function looksLikePath(entry: string): boolean {
  return /^[.~]/.test(entry) || isAbsolute(entry) || (!/^(@|\w+:)/.test(entry) && /[/\\]|\.[cm]?[jt]s$/.test(entry));
}

/** An extension's name as it is, or its path made absolute against the file that names it. */
export function nameOrPath(entry: string, file: string, home: string): string {
  return looksLikePath(entry) ? resolve(dirname(file), withHome(entry, home)) : entry;
}
