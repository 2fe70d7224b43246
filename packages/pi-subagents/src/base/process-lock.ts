// One Pi at a time may write a session's journal. The lock goes by whether its owner is alive, not by its age, so a
// session can be reopened right after `kill -9` and an idle one needs no timer. A lock is an empty file whose name
// says who owns it, so it is never half written and needs no room.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";

const HOST = createHash("sha256").update(hostname()).digest("hex").slice(0, 8);

interface Lock {
  file: string;
  pid: number;
  birth: string;
  host: string;
}

/** A process's start time, which tells it from a later one with the same id, or "0" if unknown. A zombie is "gone". */
function birthOf(pid: number): string {
  try {
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8")
      .replace(/^.*\) /s, "")
      .split(" ");
    return fields[0] === "Z" ? "gone" : (fields[19] ?? "0");
  } catch {
    return "0";
  }
}

function isLive({ pid, birth, host }: Lock): boolean {
  // Another machine's process cannot be asked.
  if (host !== HOST) return true;
  try {
    process.kill(pid, 0);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EPERM") return false;
  }
  return ["0", birth].includes(birthOf(pid));
}

const locksIn = (folder: string): Lock[] =>
  (existsSync(folder) ? readdirSync(folder) : []).flatMap((name) => {
    const [, pid, birth = "", host = ""] = /^([1-9]\d*)-(\d+)-(\w+)\.lock$/.exec(name) ?? [];
    return pid ? [{ file: join(folder, name), pid: Number(pid), birth, host }] : [];
  });

/** The lock of a live process on the folder, this one's included. */
export const holderOf = (folder: string): Lock | undefined => locksIn(folder).find(isLive);

/** The lock on the folder that was taken under another host name. Only the user can tell whether its Pi is gone. */
export const foreignLock = (folder: string): Lock | undefined => locksIn(folder).find(({ host }) => host !== HOST);

export class Locked extends Error {}

const describe = ({ pid, file, host }: Lock): string =>
  host === HOST
    ? `another Pi (process ${pid}) has this session open. Quit that one; if it is gone, delete ${file}`
    : `another Pi (process ${pid}) opened this session under another host name. If it is gone, take over with /agents resume all, or delete ${file}`;

export function whyLocked(folder: string): string | undefined {
  const live = holderOf(folder);
  return live && describe(live);
}

/** Shows `holderOf` that this process uses the folder, without keeping others out. Returns the file. */
export function markInUse(folder: string): string {
  const own = join(folder, `${process.pid}-${birthOf(process.pid)}-${HOST}.lock`);
  writeFileSync(own, "", { mode: 0o600 });
  return own;
}

/**
 * Takes the folder's lock and returns its file. Each contender makes its own file and then looks for others, so two can
 * never both win.
 */
export function lock(folder: string): string {
  const reason = whyLocked(folder);
  if (reason) throw new Locked(reason);
  const own = markInUse(folder);
  for (const other of locksIn(folder).filter(({ file }) => file !== own)) {
    if (isLive(other)) {
      rmSync(own, { force: true });
      throw new Locked(describe(other));
    }
    rmSync(other.file, { force: true });
  }
  return own;
}
