// Finds the git program, and runs it with no input, no shell and none of the environment that could redirect it.
import { spawn } from "node:child_process";
import { findProgram } from "../../base/programs.ts";
import { type Page, readPage } from "./pages.ts";

const MAX_ERROR_CHARS = 2000;

/** Of git's own variables, those that say where the user's config is. The tool overrides what that config may run. */
const INHERITED = /^(?!GIT_)|^GIT_(CONFIG_(GLOBAL|SYSTEM|NOSYSTEM|COUNT|KEY_\d+|VALUE_\d+)|CEILING_DIRECTORIES)$/i;

const ENVIRONMENT = {
  GIT_OPTIONAL_LOCKS: "0",
  // A partial clone fetches what it lacks. A git that is too old for the first variable is left with no transport.
  GIT_NO_LAZY_FETCH: "1",
  GIT_ALLOW_PROTOCOL: "",
  // Trace files are opened before `-c` is read, so only these can override the config.
  GIT_TRACE2: "0",
  GIT_TRACE2_EVENT: "0",
  GIT_TRACE2_PERF: "0",
  // The tool recognises some of git's messages.
  LANGUAGE: "en",
};

/** Given a bare name, Windows looks in the working folder first, and so does any system with `.` on its PATH. */
function findGit(): string {
  const found = findProgram("git");
  if (!found) throw new Error("git is not installed, or not on PATH. Use read, grep and find.");
  return found;
}

export interface Result extends Page {
  /** Absent when git was stopped because the page was full. */
  code?: number;
  errors: string;
}

export interface RunOptions {
  cwd: string;
  signal: AbortSignal;
  page?: number;
  env?: Record<string, string>;
}

/** Settles only when git is gone. */
export async function runGit(args: string[], { cwd, signal, page = 1, env }: RunOptions): Promise<Result> {
  signal.throwIfAborted();
  const inherited = Object.entries(process.env).filter(([name]) => INHERITED.test(name));
  const child = spawn(findGit(), ["--no-pager", "-C", cwd, ...args], {
    env: { ...Object.fromEntries(inherited), ...ENVIRONMENT, ...env },
    stdio: ["ignore", "pipe", "pipe"],
    windowsHide: true,
  });
  let errors = "";
  child.stderr.setEncoding("utf8").on("data", (chunk: string) => (errors = (errors + chunk).slice(-MAX_ERROR_CHARS)));
  child.on("error", (error) => (errors = error.message));
  const closed = new Promise<number | null>((resolve) => child.on("close", resolve));
  const stop = (): void => {
    child.kill("SIGKILL");
    // Where `git` is a wrapper, the real one outlives it and holds the pipes open.
    child.stdout.destroy();
    child.stderr.destroy();
  };
  signal.addEventListener("abort", stop);
  try {
    const output = await readPage(child.stdout.setEncoding("utf8"), page);
    if (output.hasMore) return { ...output, errors: errors.trim() };
    const code = await closed;
    if (code === null || code < 0) throw new Error(`git did not finish: ${child.signalCode ?? errors}`);
    return { ...output, code, errors: errors.trim() };
  } finally {
    signal.removeEventListener("abort", stop);
    stop();
    await closed;
  }
}
