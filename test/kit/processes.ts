// Finds the processes of a scratch home, also those whose parent has gone.
import { execFileSync } from "node:child_process";
import type { Home } from "./home.ts";

export interface Running {
  pid: number;
  /** The command line, followed by the environment. */
  line: string;
}

/** Each has inherited the home's own temporary folder. The server of a test's terminal is not counted. */
export function processesOf({ env }: Home): Running[] {
  const listing = execFileSync("ps", ["axeww", "-o", "pid=,command="], { encoding: "utf8", maxBuffer: 2 ** 26 });
  return listing
    .split("\n")
    .filter((line) => `${line} `.includes(` TMPDIR=${env.TMPDIR} `))
    .map((line) => ({ pid: Number.parseInt(line), line: line.replace(/^\s*\d+ /, "") }))
    .filter(({ line }) => !line.startsWith("tmux"));
}

/** The headless Pis that keep detached agents. */
export const keepersOf = (home: Home): Running[] =>
  processesOf(home).filter(({ line }) => line.includes(" PI_SUBAGENTS_KEEPER=1"));

export function killAll(processes: Running[]): void {
  for (const { pid } of processes) {
    try {
      process.kill(pid, "SIGKILL");
    } catch {
      // It has ended by itself meanwhile.
    }
  }
}
