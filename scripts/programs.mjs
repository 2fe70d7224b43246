// Finds the programs that npm cannot install, and fetches the missing ones from conda-forge into `.tools/`.
import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { install, ROOT, stop } from "./run.mjs";

export const TOOLS = join(ROOT, ".tools");
const OLDEST_NODE = "22.19.0";

/** `conda` and `debian` name the program's package there. `probe` is a call that succeeds if the program works. */
const PROGRAMS = {
  node: { label: `Node ${OLDEST_NODE} or newer`, conda: "nodejs=24" },
  actionlint: { conda: "actionlint" },
  bwrap: {
    conda: "bubblewrap",
    debian: "bubblewrap",
    probe: ["--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "/bin/sh", "-c", ":"],
    note: "It also needs user namespaces, which containers and Ubuntu's AppArmor rules often forbid.",
  },
  git: { conda: "git", debian: "git" },
  prlimit: { conda: "util-linux", debian: "util-linux" },
  ps: { conda: "procps-ng", debian: "procps", probe: ["-A"] },
  rg: { conda: "ripgrep", debian: "ripgrep" },
  socat: { conda: "socat", debian: "socat", probe: ["-V"] },
  ssh: { conda: "openssh", debian: "openssh-client", probe: ["-V"] },
  sshd: { conda: "openssh", debian: "openssh-server", probe: ["-V"] },
  tmux: { conda: "tmux", debian: "tmux", probe: ["-V"] },
};

export const labelOf = (name) => PROGRAMS[name].label ?? name;

const works = (program, probe = ["--version"]) => spawnSync(program, probe, { stdio: "ignore" }).status === 0;

export function addToPath(folder) {
  process.env.PATH = folder + delimiter + process.env.PATH;
}

async function fromCondaForge(name) {
  const { conda, probe } = PROGRAMS[name];
  const prefix = join(TOOLS, name);
  const program = process.platform === "win32" ? join(prefix, `${name}.exe`) : join(prefix, "bin", name);
  if (works(program, probe)) return program;
  if (!works("micromamba")) return undefined;
  rmSync(prefix, { recursive: true, force: true });
  const create = ["create", "-qy", "-p", prefix, "--override-channels", "-c", "conda-forge", conda];
  const fetched = await install(labelOf(name), "micromamba", create);
  return fetched && works(program, probe) ? program : undefined;
}

async function locate(name) {
  if (name !== "node") return works(name, PROGRAMS[name].probe) ? name : fromCondaForge(name);
  const canRunPi = process.versions.node.localeCompare(OLDEST_NODE, "en", { numeric: true }) >= 0;
  return canRunPi ? process.execPath : fromCondaForge(name);
}

/** Puts a program on the PATH and returns it, or undefined if it cannot be had. "node" is a Node that can run Pi. */
export async function findProgram(name) {
  const program = await locate(name);
  if (program && program !== name) addToPath(dirname(program));
  return program;
}

/** What to tell the user about a program that `findProgram` did not find. */
export function howToGet(name) {
  const { debian, note } = PROGRAMS[name];
  const byHand = `Install ${labelOf(name)}${debian ? ` (on Debian: apt install ${debian})` : ""}`;
  const advice = works("micromamba")
    ? `${byHand}. micromamba could not fetch it from conda-forge, and tries again on the next run.`
    : `${byHand}, or install micromamba so that it can be fetched into .tools/.`;
  return note ? `${advice} ${note}` : advice;
}

export async function needProgram(name) {
  return (await findProgram(name)) ?? stop(`This command needs ${labelOf(name)}. ${howToGet(name)}`);
}
