// Turns the ways in which models write a git command into one list of arguments.

const BEFORE_THE_COMMAND = ["git", "--no-pager", "-P", "--no-optional-locks"];
const WORD = /(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|[^\s"'])+|["']/gs;
// A backslash before anything else is kept, since it is part of a Windows path or of a regular expression.
const QUOTED_PART = /"((?:\\.|[^"\\])*)"|'([^']*)'|\\([\s"'])/gs;

/**
 * Splits at spaces and takes quotes off. No shell runs the line, so `--format=%h|%an`, `#12` and `$x` are plain text,
 * which `shell-quote` would read as a pipe, a comment and a variable.
 */
function splitWords(line: string): string[] {
  return (line.match(WORD) ?? []).map((word) => {
    if (word === '"' || word === "'") {
      throw new Error(`args has a ${word} that is never closed. Give a list with one argument in each entry.`);
    }
    return word.replace(
      QUOTED_PART,
      (_, double?: string, single?: string, escaped?: string) =>
        double?.replace(/\\(["\\])/g, "$1") ?? single ?? escaped ?? "",
    );
  });
}

function entriesOf(args: unknown): unknown[] {
  if (typeof args !== "string") return [args].flat();
  try {
    return [JSON.parse(args) as unknown].flat();
  } catch {
    return [args];
  }
}

function textOf(entry: unknown): string {
  if (typeof entry === "string" || typeof entry === "number") return String(entry);
  if (entry === null || entry === undefined) return "";
  throw new Error('args must be a list of strings, such as ["diff", "--stat"].');
}

/** The first entry of the result is git's command. */
function listOf(args: unknown): string[] {
  const entries = entriesOf(args)
    .map(textOf)
    .filter((entry) => entry.trim());
  const words: string[] = [];
  for (const entry of entries) {
    // No command has a space in its name, so an entry in its place is a whole command line. Later ones may be paths.
    if (words.length) words.push(entry);
    else words.push(...fromCommand(splitWords(entry).filter(Boolean)));
  }
  return words;
}

function fromCommand(words: string[]): string[] {
  const start = words.findIndex((word) => !BEFORE_THE_COMMAND.includes(word));
  return start < 0 ? [] : words.slice(start);
}

export function readArguments(raw: unknown): { args: string[]; page?: number } {
  const given = typeof raw === "object" && !Array.isArray(raw) ? raw : { args: raw };
  const { args, page, ...others } = (given ?? {}) as Record<string, unknown>;
  const unknown = Object.keys(others).find((key) => others[key] !== null && others[key] !== "");
  if (unknown !== undefined) {
    throw new Error(
      `git has no argument "${unknown.slice(0, 80)}". It takes args, such as ["diff", "--stat"], and page.`,
    );
  }
  // Models that must fill in every argument write null, 0 or "" for a page that they do not mean.
  return { args: listOf(args), ...(page && Number(page) !== 0 ? { page: Number(page) } : {}) };
}
