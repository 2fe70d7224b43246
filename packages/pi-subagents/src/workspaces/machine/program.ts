// The local program that reaches a machine, such as `ssh` or `srun`.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";

/** How long the far side gets to end its commands and remove its folder. */
export const CLEAN_UP_SECONDS = 4;

/** What the engines need to find their servers and logins. `srun` would hand all the rest, keys too, to the job. */
const PASSED = [
  "PATH HOME USER LOGNAME LANG XDG_CONFIG_HOME XDG_RUNTIME_DIR SSH_AUTH_SOCK KRB5CCNAME",
  "DOCKER_HOST DOCKER_CONTEXT DOCKER_CONFIG DOCKER_CERT_PATH DOCKER_TLS_VERIFY CONTAINER_HOST",
  "SLURM_CONF SLURM_CONF_SERVER SLURM_ACCOUNT SLURM_PARTITION SLURM_CLUSTERS KUBECONFIG AWS_PROFILE",
  "SYSTEMROOT USERPROFILE APPDATA LOCALAPPDATA PROGRAMDATA PATHEXT",
].flatMap((names) => names.split(" "));

/**
 * When Pi is killed, the program's input closes, and it ends once the far side has cleaned up. One that is still in
 * the engine's queue, or has lost its network, does not notice. This shell outlives Pi to end it.
 */
const WATCHER = `read -r never
left=${CLEAN_UP_SECONDS}
while kill -s 0 -- "-$1" || exit; [ $left -gt 0 ]; do sleep 1; left=$((left - 1)); done
kill -s TERM -- "-$1"; sleep 2; kill -s KILL -- "-$1"`;

const HAS_GROUPS = process.platform !== "win32";

/** Appends `sh` to the command. With no terminal of its own, the program cannot prompt over Pi's screen. */
export function startProgram([program = "", ...args]: string[], cwd: string): ChildProcessWithoutNullStreams {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => PASSED.includes(name.toUpperCase())));
  const child = spawn(program, [...args, "sh"], { cwd, env, detached: HAS_GROUPS, windowsHide: true });
  child.stdin.on("error", () => undefined);
  // This also keeps runners/orphans.ts from killing it before the far side has cleaned up.
  child.unref();
  if (!HAS_GROUPS || !child.pid) return child;
  const options = { cwd: "/", env, detached: true };
  const watcher = spawn("/bin/sh", ["-c", WATCHER, "sh", String(child.pid)], {
    ...options,
    stdio: ["pipe", "ignore", "ignore"],
  });
  watcher.on("error", () => undefined).unref();
  child.once("exit", () => watcher.kill());
  return child;
}

/** Signals what it has started here too, such as the `ssh` of a wrapper script. */
export function signalProgram(child: ChildProcessWithoutNullStreams, signal: NodeJS.Signals): void {
  if (!child.pid || child.exitCode !== null || child.signalCode) return;
  try {
    process.kill(HAS_GROUPS ? -child.pid : child.pid, signal);
  } catch {
    // It has just ended.
  }
}
