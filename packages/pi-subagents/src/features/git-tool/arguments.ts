// Reads the model's arguments for the git tool, and lets through only the commands and options that are known to read.
import { nearest } from "../../base/words.ts";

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

/** The arguments as one flat list that starts with git's command. */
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

/** Accepts the ways in which models write a git command: a list, a command line, or either as JSON text. */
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

const wordsIn = (text: string): string[] => text.trim().split(/\s+/);

const DIFF = wordsIn(`
  patch unified raw patch-with-raw patch-with-stat stat stat-width stat-name-width stat-graph-width stat-count numstat
  shortstat dirstat dirstat-by-file cumulative summary compact-summary name-only name-status check exit-code quiet
  minimal patience histogram anchored diff-algorithm indent-heuristic word-diff word-diff-regex color color-words
  color-moved color-moved-ws ws-error-highlight full-index binary abbrev text relative renames find-renames find-copies
  find-copies-harder break-rewrites irreversible-delete diff-filter find-object pickaxe-all pickaxe-regex skip-to
  rotate-to ignore-cr-at-eol ignore-space-at-eol ignore-space-change ignore-all-space ignore-blank-lines
  ignore-matching-lines inter-hunk-context function-context src-prefix dst-prefix no-prefix default-prefix line-prefix
  no-ext-diff no-textconv submodule=short ignore-submodules=all ignore-submodules=dirty cc combined-all-paths`);

const REFS = wordsIn("all branches tags remotes glob exclude not");

const HISTORY = wordsIn(`
  oneline format pretty abbrev-commit date relative-date encoding expand-tabs notes decorate decorate-refs
  decorate-refs-exclude source mailmap use-mailmap graph parents children left-right left-only right-only cherry
  cherry-mark cherry-pick boundary max-count skip since since-as-filter after until before author committer grep
  all-match invert-grep regexp-ignore-case basic-regexp extended-regexp fixed-strings perl-regexp merges merge
  min-parents max-parents first-parent exclude-first-parent-only follow full-diff full-history simplify-merges
  simplify-by-decoration show-pulls dense sparse ancestry-path remove-empty date-order author-date-order topo-order
  reverse no-walk do-walk reflog walk-reflogs grep-reflog root dd no-show-signature no-diff-merges diff-merges=off
  diff-merges=none diff-merges=on diff-merges=first-parent diff-merges=1 diff-merges=separate diff-merges=combined
  diff-merges=dense-combined`);

const WITHOUT_PROGRAMS = ["--no-ext-diff", "--no-textconv"];
// To see whether a submodule has uncommitted changes, git runs itself there, under that repository's own config.
const WITHOUT_SUBMODULES = "--ignore-submodules=dirty";

interface Command {
  /** Long options without their dashes. One with `=` is allowed with that value only. */
  long: string[];
  /** Short options that can be run together, and then one that takes the rest of the argument as its value. */
  short: RegExp;
  /** Put before the model's arguments, to turn off what git does unasked. */
  forced: string[];
}

const DIFF_LETTERS = /^-[\dabcDEFgimpPqrRstuvwWz]*([BCGIlLMnSUX].*)?$/s;
const LOG: Command = {
  long: [...DIFF, ...REFS, ...HISTORY],
  short: DIFF_LETTERS,
  forced: [...WITHOUT_PROGRAMS, WITHOUT_SUBMODULES],
};

/**
 * Only what is listed here gets through, and only under its full name, so that neither an abbreviation nor an option of
 * a later git can write a file or start a program.
 */
const COMMANDS = new Map<string, Command>(
  Object.entries({
    diff: { ...LOG, long: [...DIFF, ...wordsIn("cached staged merge-base base ours theirs")] },
    log: LOG,
    show: LOG,
    status: {
      long: wordsIn(`short long branch porcelain show-stash untracked-files ignored ahead-behind renames find-renames
        column null ignore-submodules=all ignore-submodules=dirty`),
      // With `-v`, status shows a diff, and has no option that turns textconv off.
      short: /^-[bsz]*([Mu].*)?$/,
      forced: [WITHOUT_SUBMODULES],
    },
    blame: {
      long: wordsIn(`porcelain line-porcelain incremental root show-stats show-name show-number show-email date abbrev
        since reverse first-parent ignore-rev minimal encoding no-progress no-textconv`),
      short: /^-[bcefklnpstw]*([CLM].*)?$/s,
      forced: ["--no-textconv"],
    },
    "ls-files": {
      long: wordsIn(`cached deleted modified others ignored stage unmerged killed directory empty-directory eol exclude
        exclude-standard error-unmatch with-tree full-name abbrev deduplicate format sparse`),
      short: /^-[cdfikmostuvz]*(x.*)?$/s,
      forced: [],
    },
    "merge-base": { long: wordsIn("all octopus independent is-ancestor fork-point"), short: /^-a$/, forced: [] },
    "rev-parse": {
      long: [
        ...REFS,
        ...wordsIn(`verify quiet short abbrev-ref symbolic symbolic-full-name revs-only default disambiguate since until
          show-toplevel show-prefix show-cdup show-object-format git-dir git-common-dir absolute-git-dir path-format
          is-inside-work-tree is-inside-git-dir is-bare-repository is-shallow-repository`),
      ],
      short: /^-q$/,
      forced: [],
    },
  }),
);

export const COMMAND_NAMES: string[] = [...COMMANDS.keys()];

const NO_SIGNATURES = "Signatures cannot be checked, since that runs a program.";
const ONLY_HERE = "It runs in your working folder, with no options before the command. Put paths after --.";

/** What to do in place of a command or an option that models often try. */
const ALTERNATIVES: [RegExp, string][] = [
  [
    /^(branch|for-each-ref|show-ref|symbolic-ref|remote)$/,
    'List branches with ["rev-parse", "--symbolic", "--branches", "--remotes"], and name the current one with ["rev-parse", "--abbrev-ref", "HEAD"].',
  ],
  [/^(tag|describe)$/, 'List tags with ["rev-parse", "--symbolic", "--tags"].'],
  [/^(cat-file|ls-tree|checkout|switch)$/, 'Read a file or a folder of any commit with ["show", "<commit>:<path>"].'],
  [/^(rev-list|shortlog|whatchanged|cherry)$/, 'List commits with ["log", "--oneline", "<from>..<to>"].'],
  [/^(reflog|stash)$/, 'Read a reflog with ["log", "--walk-reflogs", "HEAD"], or with "stash" in place of "HEAD".'],
  [/^grep$/, 'Search files with the grep tool, and history with ["log", "-G<regex>"].'],
  [/^(-[Cc]$|--git-dir|--work-tree)/, ONLY_HERE],
  [/^--output/, "The output is this call's result."],
  [/^--(no-index|contents)/, "Open untracked files with the read tool."],
  [/^--show-signature/, NO_SIGNATURES],
  [/^--(remerge-diff|diff-merges)/, "See a merge with --cc or --first-parent."],
  [/^(-v+|--verbose)$/, 'See the changes with ["diff", "HEAD"].'],
  [/^--(ext-diff|textconv|submodule|ignore-submodules|recurse-submodules|stdin|help)/, "Leave it out."],
];

const alternativeTo = (word: string): string | undefined => ALTERNATIVES.find(([tried]) => tried.test(word))?.[1];

function isAllowed(option: string, { long, short }: Command): boolean {
  if (!option.startsWith("--")) return short.test(option);
  const [name = ""] = option.slice(2).split("=");
  return [option.slice(2), name, name.replace(/^no-(?!no-)/, "")].some((form) => long.includes(form));
}

function assertAllowed(name: string, command: Command, argument: string): void {
  if (/^(\|\|?|&&|;|\d?>>?(&\d|\/dev\/null)?)$/.test(argument)) {
    throw new Error(`There is no shell, so "${argument}" has no meaning. Make one call for each git command.`);
  }
  if (/^--(format|pretty)=.*%[-+ ]?G/s.test(argument)) throw new Error(`${NO_SIGNATURES} Leave the %G fields out.`);
  // Arguments after `--` are checked too: git may take `--` for the value of the option before it, and go on reading
  // options.
  if (!argument.startsWith("-") || argument === "--" || isAllowed(argument, command)) return;
  const option = argument.slice(0, 80);
  const guess = option.startsWith("--") ? ` The nearest is --${nearest(option.slice(2), command.long)[0]}.` : "";
  const advice =
    alternativeTo(option) ??
    `Spell options in full.${guess} Join a value that starts with "-" to its option (-S-x), and write such a path as ./-x.`;
  throw new Error(`git ${name} does not take ${option} here. ${advice}`);
}

/** The arguments to run git with. Throws a refusal that says what to do instead. */
export function commandLine([name = "", ...rest]: string[]): string[] {
  const command = COMMANDS.get(name);
  if (!command) {
    const refusal = `This git only reads, and args must start with one of: ${COMMAND_NAMES.join(", ")}.`;
    throw new Error(`${refusal} ${alternativeTo(name) ?? (name.startsWith("-") ? ONLY_HERE : "")}`.trim());
  }
  for (const argument of rest) assertAllowed(name, command, argument);
  return [name, ...command.forced, ...rest];
}
