// One Pi at a time may write a session's journal. The lock goes by whether its holder is alive, not by its age, so a
// session can be reopened right after `kill -9` and an idle one needs no timer.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";

/** Tells a process from a later one with the same id, where the system can. A zombie counts as gone. */
function birthOf(pid: number): string {
  try {
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8")
      .replace(/^.*\) /s, "")
      .split(" ");
    return fields[0] === "Z" ? "gone" : (fields[19] ?? "");
  } catch {
    return "";
  }
}

function isHeld(file: string, pid: number): boolean {
  try {
    const [host, birth] = readFileSync(file, "utf8").split("\n");
    // An empty file is one that is being written. Another machine's process cannot be asked.
    if (host && host !== hostname()) return true;
    process.kill(pid, 0);
    return !host || birth === birthOf(pid);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

const lockFiles = (folder: string): { file: string; pid: number }[] =>
  readdirSync(folder)
    .filter((name) => /^[1-9]\d*\.lock$/.test(name))
    .map((name) => ({ file: join(folder, name), pid: Number.parseInt(name) }));

/** The lock of a live process on the folder, this one's included. */
export const holderOf = (folder: string): { file: string; pid: number } | undefined =>
  lockFiles(folder).find(({ file, pid }) => isHeld(file, pid));

/** Each contender writes its own file and then looks for others, so two can never both win. Returns the release. */
export function lock(folder: string): () => void {
  const own = join(folder, `${process.pid}.lock`);
  const release = (): void => rmSync(own, { force: true });
  writeFileSync(own, `${hostname()}\n${birthOf(process.pid)}`, { mode: 0o600 });
  for (const { file, pid } of lockFiles(folder)) {
    if (file === own) continue;
    if (isHeld(file, pid)) {
      release();
      throw new Error(
        `another Pi (process ${pid}) has this session open. Quit that one; if it is gone, delete ${file}`,
      );
    }
    rmSync(file, { force: true });
  }
  return release;
}
