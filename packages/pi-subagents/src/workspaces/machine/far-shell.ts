// What the far side's `sh` is given to run. It may use only POSIX tools and git, and has one stream to answer on.
// Our own words are told from a banner or a command's output by a random mark.
import { quote } from "shell-quote";
import { octal } from "../../features/worktrees/paths.ts";

export const BEAT_SECONDS = 3;

/** A word for that shell that means exactly this text, on one line. */
export const quoted = (text: string): string =>
  text
    .split("\n")
    .map((line) => quote([line]))
    .join('"$nl"');

/** A command that prints exactly these bytes. Unlike a word, they may hold NUL, and no limit on arguments applies. */
export function printing(bytes: Buffer): string {
  return `printf '${bytes.toString("latin1").replace(/[^ -~]|['%\\]|^-/g, octal)}'`;
}

/**
 * Waits for the shell to end, in whatever way, then ends its commands and removes its folder. The folder is renamed
 * first, so that a command which is just starting cannot enter itself in `groups`, and gives up.
 */
const JANITOR = `trap '' HUP INT TERM PIPE
read -r never
mv "$1" "$1.gone"
for group in $(cat "$1.gone/groups"); do kill -s KILL -- "-$group"; done
rm -rf "$1.gone" || { sleep 1; chmod -R u+rwx "$1.gone"; rm -rf "$1.gone"; }`;

/** Runs in a process group of its own. `$1` is the folder, and `$2` is where the command starts. */
const COMMAND = `echo $$ >>"$1/groups" && { [ -d "$2" ] || mkdir -p "$2"; } && cd "$2" && set -- "$(cat "$1/command")" && eval "set --; $1"`;

/**
 * Makes the folder, answers `ready <folder>` or `failed <why>`, and then runs each line that it is sent. It is one
 * compound command, so the shell has read all of it before any of it runs.
 */
export const opening = (id: string, mark: string, beat: string): string => `{
nl='
'
say() { printf '%s%s\\n' ${mark} "$*"; }
fail() { set -f; say failed $*; exit 1; }
command -v git >/dev/null || fail git is not on its PATH.
dir=$({ cd "\${TMPDIR:-/tmp}" && mkdir -m 700 pi-subagents-${id} && cd pi-subagents-${id} && mkfifo life && pwd -P; } 2>&1) || fail "$dir"
cd "$dir"
# This marks the end of the login's banner on stderr.
printf %s ${beat} >&2
exec 2>/dev/null
unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_OBJECT_DIRECTORY
shell=$(command -v bash) || shell=sh
setsid=$(command -v setsid)
# A shell starts what it puts in the background with Ctrl+C ignored, which would break tests that send it.
with_signals='env --default-signal'; $with_signals true || with_signals=
$setsid sh -c ${quoted(JANITOR)} sh "$dir" <life >/dev/null &
janitor=$!
# Only this shell may hold the pipe open. A mere redirection would leave a saved copy of it in a subshell.
exec 4>life
# A command such as "pkill sleep" must not end the heartbeat. A status above 128 means a signal.
pause() { sleep ${BEAT_SECONDS} >/dev/null || [ $? -gt 128 ]; }
{ exec 4>&-; while pause && [ -d "$dir" ]; do printf %s ${beat}; done; } &
beater=$!
trap 'trap "" HUP INT TERM PIPE; kill $beater $relay; exec 4>&-; wait $janitor' EXIT
trap 'exit 1' HUP INT TERM PIPE
# Output passes through cat, so that what a command leaves running can be cut off from the stream.
start() {
  {
    exec 4>&-
    [ -n "$setsid" ] || set -m
    $setsid $with_signals "$shell" -c ${quoted(COMMAND)} "\${shell##*/}" "$dir" "$1" </dev/null 2>&1 &
    say started $!
    wait $!
    say ended $?
  } | cat 4>&- &
  relay=$!
}
# An empty group's id can be given out again, so it must not stay on the list.
finish() {
  kill $relay; wait $relay; relay=
  alive=
  for group in $(cat groups); do kill -s 0 -- "-$group" && alive="$alive $group"; done
  echo $alive >groups
}
say ready "$dir"
# Unlike the shell's own reading of a script, this takes nothing beyond the line, and a signal interrupts it.
while IFS= read -r line; do eval "$line"; done
exit
}
`;

/** A failure ends the shell, which might otherwise take the rest of a request's data for commands. */
export const request = (script: string): string =>
  `say begun; { ${script}; } 2>errors 4>&- || fail "$(cat errors)"; say done\n`;
