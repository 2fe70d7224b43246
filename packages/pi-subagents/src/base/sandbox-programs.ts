// Checks the programs that the operating-system sandbox is made of. It is quick enough to run while roles are read.
import { spawnSync } from "node:child_process";
import { findProgram, programFolders } from "./programs.ts";
import { oneLine } from "./text.ts";

const LINUX_PACKAGES = { bwrap: "bubblewrap", socat: "socat", rg: "ripgrep" };
const TRIAL = ["--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "/bin/sh", "-c", ":"];
const TRIAL_MS = 10_000;

/** The copies of bubblewrap that have been seen to work. */
const working = new Set<string>();

/** Why no sandbox can start on this machine, with the fix. */
export function sandboxObstacle(agentDir: string): string | undefined {
  if (process.platform === "darwin") return undefined;
  if (process.platform !== "linux") return "It needs Linux or macOS. Fix: on Windows, run Pi in WSL 2.";
  const folders = programFolders(agentDir);
  const missing = (["bwrap", "socat", "rg"] as const).filter((name) => !findProgram(name, folders));
  const bwrap = findProgram("bwrap", folders);
  if (missing.length || !bwrap) {
    const packages = missing.map((name) => LINUX_PACKAGES[name]).join(" ");
    return `PATH has no ${missing.join(" or ")}. Fix: install what is missing (on Debian: apt install ${packages}).`;
  }
  if (working.has(bwrap)) return undefined;
  const { status, stderr, error } = spawnSync(bwrap, TRIAL, { encoding: "utf8", timeout: TRIAL_MS });
  if (status === 0) return void working.add(bwrap);
  return `${bwrap} fails here: ${oneLine(error?.message ?? stderr, 300)}. Fix: allow it user namespaces, which containers and Ubuntu's AppArmor rules often forbid.`;
}
