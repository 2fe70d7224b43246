import { spawn } from "node:child_process";
import { constants } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = join(fileURLToPath(import.meta.url), "../..");

export function stop(message) {
  console.error(message);
  process.exit(1);
}

// The terminal sends Ctrl+C to the child as well, and the child decides what it means.
const ignore = () => {};

/** Runs a program to its end, by default in the repository, and gives its exit code. */
export function run(program, args, options = {}) {
  // On Windows, npm and the programs that it installs are batch files, which only a shell can start.
  const shell = process.platform === "win32" && !program.endsWith(".exe");
  const child = spawn(program, args, { cwd: ROOT, stdio: "inherit", shell, ...options });
  const forward = (signal) => child.kill(signal);
  process.on("SIGINT", ignore).on("SIGTERM", forward).on("SIGHUP", forward);
  return new Promise((resolve) => {
    child.on("error", (error) => stop(`Could not run ${program}: ${error.message}`));
    child.on("close", (code, signal) => {
      process.off("SIGINT", ignore).off("SIGTERM", forward).off("SIGHUP", forward);
      resolve(code ?? 128 + constants.signals[signal]);
    });
  });
}

/** Whether this exit code from `run` means that a signal, such as Ctrl+C, ended the program. */
export const wasInterrupted = (code) => code > 128;

/** Runs an installer and tells whether it worked. Writes to stderr only: with `-p` or `--mode rpc`, stdout is Pi's. */
export async function install(what, program, args, cwd = ROOT) {
  console.error(`Installing ${what}...`);
  const code = await run(program, args, { cwd, stdio: ["ignore", 2, 2] });
  if (wasInterrupted(code)) process.exit(code);
  return code === 0;
}
