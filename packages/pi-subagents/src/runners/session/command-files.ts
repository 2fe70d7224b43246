// A guess at which words of a shell command name files. It serves guards that match paths, and is no parser.

const SIMPLE_COMMAND = /[^;&|()`\n]+/g;
const WORD = /(?<=[\s<>=]["']?)[\w.*@][^\s<>"'=]*/g;
/** Every operand of these is a file, whether or not it exists yet. */
const MAKES_FILES = /^\s*(touch|mkdir|cp|mv|ln|tee)\s/;
/** What follows is a subcommand or a target, as in `npm test`, even where a folder has the same name. */
const BEFORE_SUBCOMMAND =
  /^\s*(git|npm|pnpm|yarn|bun|deno|cargo|go|make|just|mvn|gradle|dotnet|docker|uv)(\s+run)?\s+$/;

export function mapFiles(command: string, exists: (word: string) => boolean, move: (word: string) => string): string {
  return command.replaceAll(SIMPLE_COMMAND, (simple) =>
    simple.replaceAll(WORD, (word, at: number) => {
      const before = simple.slice(0, at);
      if (!before.trim() || (BEFORE_SUBCOMMAND.test(before) && !/[./]/.test(word))) return word;
      const isWritten = />\s*["']?$/.test(before) || MAKES_FILES.test(before);
      return isWritten || word.includes("*") || exists(word) ? move(word) : word;
    }),
  );
}
