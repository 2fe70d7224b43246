// The shell on a machine (the "far side"): the scripts that it is given, and the local program that starts it. The
// scripts use only POSIX tools and git, and have one stream to answer on, where a random mark sets our lines apart from
// other output.
import { type ChildProcess, type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { quote } from "shell-quote";
import { octal } from "../../base/git-paths.ts";
import { waitAtMost } from "../../base/waiting.ts";

export const BEAT_SECONDS = 3;

/** A shell word that means exactly this text, on one line. */
export const quoted = (text: string): string =>
  text
    .split("\n")
    .map((line) => quote([line]))
    .join('"$nl"');

/** A command that prints exactly these bytes. Unlike a word, they may have NUL, and no limit on arguments applies. */
export function printing(bytes: Buffer): string {
  return `printf '${bytes.toString("latin1").replace(/[^ -~]|['%\\]|^-/g, octal)}'`;
}

/**
 * A script that waits for the shell to end in any way, then ends its commands and removes its folder. The folder is
 * renamed first, so that a command which is just starting cannot enter itself in `groups`, and gives up.
 */
const JANITOR = `trap '' HUP INT TERM PIPE
read -r never
mv "$1" "$1.gone"
for group in $(cat "$1.gone/groups"); do kill -s KILL -- "-$group"; done
rm -rf "$1.gone" || { sleep 1; chmod -R u+rwx "$1.gone"; rm -rf "$1.gone"; }`;

/** Starts an agent's command, in a process group of its own. `$1` is the folder, and `$2` is where the command starts. */
const COMMAND = `echo $$ >>"$1/groups" && { [ -d "$2" ] || mkdir -p "$2"; } && cd "$2" && set -- "$(cat "$1/command")" && eval "set --; $1"`;

/**
 * The shell's main script. It makes the folder, answers `ready <folder>` or `failed <why>`, and then runs each line that
 * it is sent. It is one compound command, so the shell has read all of it before any of it runs.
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

/**
 * The line that runs a script of ours. A failure ends the shell, which might otherwise take the script's input for
 * commands.
 */
export const request = (script: string): string =>
  `say begun; { ${script}; } 2>errors 4>&- || fail "$(cat errors)"; say done\n`;

/** How long the far side gets to end its commands and remove its folder. */
const CLEAN_UP_SECONDS = 120;
/** How long a task waits for that clean-up. */
const WAIT_MS = 3000;

/** The variables that such programs need to find servers and logins. `srun` would hand any other, keys too, to the job. */
const PASSED = [
  "PATH HOME USER LOGNAME LANG XDG_CONFIG_HOME XDG_RUNTIME_DIR SSH_AUTH_SOCK KRB5CCNAME",
  "DOCKER_HOST DOCKER_CONTEXT DOCKER_CONFIG DOCKER_CERT_PATH DOCKER_TLS_VERIFY CONTAINER_HOST",
  "SLURM_CONF SLURM_CONF_SERVER SLURM_ACCOUNT SLURM_PARTITION SLURM_CLUSTERS KUBECONFIG AWS_PROFILE",
  "SYSTEMROOT USERPROFILE APPDATA LOCALAPPDATA PROGRAMDATA PATHEXT",
].flatMap((names) => names.split(" "));

/**
 * A script that ends the program once the script's input closes, as it does when Pi is killed. It first waits for the
 * seconds in the last line that it read. Without it, a program in a cluster's queue or with no network would linger.
 */
const WATCHER = `left=0; while read -r seconds; do left=$seconds; done
while kill -s 0 -- "-$1" || exit; [ $left -gt 0 ]; do sleep 1; left=$((left - 1)); done
kill -s TERM -- "-$1"; sleep 2; kill -s KILL -- "-$1"`;

const HAS_GROUPS = process.platform !== "win32";

/** The local program that reaches a machine, such as `ssh` or `srun`. */
export class Program {
  readonly process: ChildProcessWithoutNullStreams;
  readonly #exited: Promise<unknown>;
  readonly #watcher?: ChildProcess;

  /** Appends `sh` to the command. With no terminal of its own, the program cannot prompt over Pi's screen. */
  constructor([name = "", ...args]: string[], cwd: string) {
    const env = Object.fromEntries(Object.entries(process.env).filter(([key]) => PASSED.includes(key.toUpperCase())));
    const child = (this.process = spawn(name, [...args, "sh"], { cwd, env, detached: HAS_GROUPS, windowsHide: true }));
    this.#exited = new Promise((resolve) => child.once("exit", resolve).on("error", resolve));
    child.stdin.on("error", () => undefined);
    // `unref` also keeps base/orphans.ts from killing the program before the far side has cleaned up.
    child.unref();
    if (!HAS_GROUPS || !child.pid) return;
    const watcher = (this.#watcher = spawn("/bin/sh", ["-c", WATCHER, "sh", String(child.pid)], {
      cwd: "/",
      env,
      detached: true,
      stdio: ["pipe", "ignore", "ignore"],
    }));
    watcher.on("error", () => undefined).unref();
    watcher.stdin.on("error", () => undefined);
    child.once("exit", () => watcher.kill());
  }

  /** Says whether a far side is there that will clean up when the input closes. Ending a job would cut that short. */
  expectCleanUp(isExpected: boolean): void {
    this.#watcher?.stdin?.write(`${isExpected ? CLEAN_UP_SECONDS : 0}\n`);
  }

  /** Closes the program's input and waits briefly for it to exit. A long clean-up goes on afterwards. */
  async end(): Promise<void> {
    const { stdin, stdout, stderr } = this.process;
    stdin.end();
    stdout.resume();
    this.#watcher?.stdin?.end();
    await waitAtMost(this.#exited, WAIT_MS);
    if (!this.#watcher) this.process.kill();
    for (const stream of [stdin, stdout, stderr]) stream.destroy();
  }
}
