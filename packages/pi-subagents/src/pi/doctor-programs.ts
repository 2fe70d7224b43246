// The doctor's checks of the programs that the built-in roles run: git, ripgrep, fd and a shell.
import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import {
  createFindTool,
  createGrepTool,
  createLocalBashOperations,
  getAgentDir,
  getShellConfig,
} from "@earendil-works/pi-coding-agent";
import type { Finding } from "../api/user.ts";
import { git, GitRefusal, inScratch, OLDEST_GIT, outputText } from "../base/git.ts";
import { findProgram } from "../base/paths.ts";
import { reasonOf } from "../base/text.ts";

const PROBE_SECONDS = 10;
const GIT_USERS = "Worktrees need git, and so does the git tool of explorer and reviewer.";

export async function checkGit(cwd: string): Promise<Finding> {
  const version = await git(cwd, ["--version"]).then(outputText, () => undefined);
  if (!version) return ["not found", `${GIT_USERS} Fix: install git, and put it on PATH.`];
  const [have, need] = [/\d+\.\d+/.exec(version)?.[0] ?? "", OLDEST_GIT];
  if (have.localeCompare(need, "en", { numeric: true }) < 0) {
    return [version, `Worktrees need git ${need} or newer. Fix: upgrade git.`];
  }
  try {
    // The reasons for a refusal are told apart by their wording, so git must not translate them.
    const top = await git(cwd, ["rev-parse", "--show-toplevel"], { env: { LC_ALL: "C" } });
    return [`${version}; the repository is ${outputText(top)}`];
  } catch (error) {
    if (!(error instanceof GitRefusal)) throw error;
    if (error.message.includes("not a git repository (or any")) {
      return [`${version}; no repository here, so worktrees and the git tool need a git init first`];
    }
    const trustCommand = /git config --global --add safe\.directory .*/.exec(error.message)?.[0];
    const problem = trustCommand
      ? `It belongs to another user. ${GIT_USERS} Fix: if you trust it, run \`${trustCommand}\`.`
      : `${reasonOf(error)}. ${GIT_USERS} Fix: mend that, until \`git status\` works here.`;
    return [`${version}; it refuses the repository here`, problem];
  }
}

interface SearchProgram {
  name: string;
  /** Pi's tool that runs it. */
  tool: string;
  /** The names that Pi tries on PATH. The first is also its name in Pi's own folder. */
  commands: [string, ...string[]];
  debianPackage: string;
  /** Makes one short call of the tool. */
  probe(cwd: string, signal: AbortSignal): Promise<unknown>;
}

const SEARCH_PROGRAMS: SearchProgram[] = [
  {
    name: "ripgrep (rg)",
    tool: "grep",
    commands: ["rg"],
    debianPackage: "ripgrep",
    probe: (_cwd, signal) =>
      inScratch(async (folder) => {
        await writeFile(join(folder, "sample.txt"), "sample\n");
        return createGrepTool(folder).execute("doctor", { pattern: "sample" }, signal);
      }),
  },
  {
    name: "fd",
    tool: "find",
    commands: ["fd", "fdfind"],
    debianPackage: "fd-find",
    // This runs in the user's folder, because outside a repository Pi passes a flag that older versions of fd reject.
    probe: (cwd, signal) => createFindTool(cwd).execute("doctor", { pattern: "*", limit: 1 }, signal),
  },
];

const piBinFolder = (): string => join(getAgentDir(), "bin");

/** Looks where Pi does, in the same order. Pi does not export its own search. */
function locate({ commands }: SearchProgram): string | undefined {
  const own = join(piBinFolder(), commands[0] + (process.platform === "win32" ? ".exe" : ""));
  if (existsSync(own)) return own;
  return commands.find((command) => findProgram(command));
}

function adviseOnMissing({ name, tool, debianPackage }: SearchProgram): string {
  const isOffline = /^(1|true|yes)$/i.test(process.env.PI_OFFLINE ?? "");
  const effect = isOffline
    ? "fails, and Pi does not download it in offline mode"
    : "fails unless Pi can download it from GitHub";
  const fix = `install it on PATH (on Debian: apt install ${debianPackage}), or put it in ${piBinFolder()}`;
  return `${name} is missing, so the ${tool} tool of explorer and reviewer ${effect}. Fix: ${fix}.`;
}

async function checkSearchProgram(program: SearchProgram, cwd: string): Promise<Finding> {
  const { name, tool } = program;
  const found = locate(program);
  // Calling the tool now would start a download, and the doctor changes nothing.
  if (!found) return [`${tool} has no ${name}`, adviseOnMissing(program)];
  const summary = `${tool} runs ${found}`;
  try {
    await program.probe(cwd, AbortSignal.timeout(PROBE_SECONDS * 1000));
    return [summary];
  } catch (error) {
    const fix = `put a current ${name} in ${piBinFolder()}, where Pi looks first`;
    return [summary, `The ${tool} tool of explorer and reviewer fails here: ${reasonOf(error)}. Fix: ${fix}.`];
  }
}

export async function checkSearch(cwd: string): Promise<Finding> {
  const findings = await Promise.all(SEARCH_PROGRAMS.map((program) => checkSearchProgram(program, cwd)));
  return [findings.map(([summary]) => summary).join("; "), ...findings.flatMap(([, ...problems]) => problems)];
}

/** `shellPath` is Pi's setting of that name. */
export async function checkShell(cwd: string, shellPath: string | undefined): Promise<Finding> {
  try {
    const { shell } = getShellConfig(shellPath);
    const options = { onData: () => {}, timeout: PROBE_SECONDS };
    const { exitCode } = await createLocalBashOperations({ shellPath }).exec("exit 0", cwd, options);
    if (exitCode !== 0) throw new Error(`${shell} ended with exit code ${exitCode}`);
    return [shell];
  } catch (error) {
    const users = "The bash tool of default and worker needs one, and so do check and worktree.setup.";
    const fix = shellPath
      ? "correct or remove shellPath in Pi's settings.json"
      : "install bash (on Windows, Git for Windows has it), or set shellPath in Pi's settings.json";
    return ["none that works", `${reasonOf(error)}. ${users} Fix: ${fix}.`];
  }
}
