// The local program that reaches a machine, such as `ssh` or `srun`.
import { type ChildProcess, type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { waitAtMost } from "../../base/waiting.ts";

/** How long the far side gets to end its commands and remove its folder. */
const CLEAN_UP_SECONDS = 120;
/** How much of that a task waits for. */
const WAIT_MS = 3000;

/** What the engines need to find their servers and logins. `srun` would hand all the rest, keys too, to the job. */
const PASSED = [
  "PATH HOME USER LOGNAME LANG XDG_CONFIG_HOME XDG_RUNTIME_DIR SSH_AUTH_SOCK KRB5CCNAME",
  "DOCKER_HOST DOCKER_CONTEXT DOCKER_CONFIG DOCKER_CERT_PATH DOCKER_TLS_VERIFY CONTAINER_HOST",
  "SLURM_CONF SLURM_CONF_SERVER SLURM_ACCOUNT SLURM_PARTITION SLURM_CLUSTERS KUBECONFIG AWS_PROFILE",
  "SYSTEMROOT USERPROFILE APPDATA LOCALAPPDATA PROGRAMDATA PATHEXT",
].flatMap((names) => names.split(" "));

/**
 * Ends the program once its own input closes, which it also does when Pi is killed. The last line that it has read is
 * the seconds for which it first waits. Without it, a program in the engine's queue or with no network would linger.
 */
const WATCHER = `left=0; while read -r seconds; do left=$seconds; done
while kill -s 0 -- "-$1" || exit; [ $left -gt 0 ]; do sleep 1; left=$((left - 1)); done
kill -s TERM -- "-$1"; sleep 2; kill -s KILL -- "-$1"`;

const HAS_GROUPS = process.platform !== "win32";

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
    // This also keeps base/orphans.ts from killing it before the far side has cleaned up.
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

  /** Takes bounded time. A long clean-up goes on after it. */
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
