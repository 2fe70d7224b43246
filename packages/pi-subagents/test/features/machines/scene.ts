// Pi in a repository, with a machine called `box`.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { spawnSync } from "node:child_process";
import { spawn } from "../../../../../test/kit/script.ts";
import { inRepository } from "../../jobs/workshop.ts";
import { write } from "../worktrees/repository.ts";
import type { Far } from "./far.ts";

export const FILES = { "a.txt": "one\n", "src/b.txt": "two\n", ".gitignore": "build/\n*.local\n" };

export const onBox = (name, args = {}) => spawn(name, { machine: "box", ...args });

export function withMachine(
  far: Far,
  steps,
  { box = {}, config = {}, files = FILES, prepare, ...options } = {} as never,
) {
  const machines = { box: { command: far.command, ...box } };
  return inRepository(steps, files, { ...options, config: { machines, ...config } }, (top, env) => {
    write(env.HOME, { ".gitconfig": "[user]\nname = User\nemail = user@example.com\n" });
    return prepare?.(top, env);
  });
}

/** A command that leaves its process id under this name, and then never ends. */
export const hold = (far: Far, name: string) => `echo $$ >${far.shared}/${name}; while :; do sleep 1; done`;

/** Waits until `hold` runs, and returns its process id. */
export function holder(pi, far: Far, name: string): Promise<number> {
  const file = join(far.shared, name);
  return pi.until(() => existsSync(file) && Number(readFileSync(file, "utf8")));
}

/** A process that has ended may wait a long time for somebody to collect it. */
export const isRunning = (pid: number): boolean =>
  /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout);

export const resultsOf = (pi, agent): string[] => pi.model.last(agent).results;
