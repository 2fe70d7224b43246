// Lays out a stored session from `fixtures`, whose README says what it holds and how it is encoded.
import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { dirname, join, relative } from "node:path";
import type { Home } from "../../../../test/kit/home.ts";
import { Disk, linesOf } from "../../../../test/soak/disk.ts";

export type Sample = "session-v1" | "session-v2";

const STORED_HOME = "/home/user";

/** How Pi puts a path into the name of its folder of sessions. */
const slug = (path: string): string => path.slice(1).replaceAll(/[/\\:]/g, "-");

/** The name of a lock that a dead process of this machine left. Another host's would count as held. */
function staleLock(): string {
  const { pid } = spawnSync("git", ["--version"]);
  return `${pid}-1-${createHash("sha256").update(hostname()).digest("hex").slice(0, 8)}.lock`;
}

/**
 * Fills a fresh scratch home with the sample, as if Pi had just ended there. Needs `git`.
 * `openPi(scene)` then continues the session, and the result names its files.
 */
export function restoreSession(home: Home, sample: Sample = "session-v1"): Disk {
  const folder = join(import.meta.dirname, "../fixtures", sample);
  const git = (args: string[], input = ""): string =>
    execFileSync("git", args, { cwd: home.cwd, env: home.env, input, encoding: "utf8" }).trim();
  // Some objects on a worktree's ref hold its path, so they get new ids here.
  const ids = new Map<string, string>();
  const rewrite = (text: string): string =>
    text
      .replaceAll(slug(STORED_HOME), () => slug(home.root))
      .replaceAll(STORED_HOME, () => home.root)
      .replaceAll(/\b[0-9a-f]{40}\b/g, (id) => ids.get(id) ?? id);

  git(["init", "--quiet", "--template=", "--object-format=sha1"]);
  for (const { id, type, text } of linesOf<{ id: string; type: string; text: string }>(join(folder, "objects.jsonl"))) {
    ids.set(id, git(type === "tree" ? ["mktree"] : ["hash-object", "-w", "-t", type, "--stdin"], rewrite(text)));
  }

  const lock = staleLock();
  const stored = join(folder, "home");
  for (const entry of readdirSync(stored, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const source = join(entry.parentPath, entry.name);
    const name = rewrite(relative(stored, source))
      .replaceAll(/(^|\/)dot-/g, "$1.")
      .replace(/\d+-\d+-host\.lock$/, lock)
      .replace(/\.base64$/, "");
    const text = readFileSync(source, "utf8");
    const content = source.endsWith(".base64") ? Buffer.from(text, "base64") : rewrite(text);
    const isPrivate = name.includes("/subagents/");
    const target = join(home.root, name);
    mkdirSync(dirname(target), { recursive: true, mode: isPrivate ? 0o700 : 0o777 });
    const executable = statSync(source).mode & 0o111;
    writeFileSync(target, content, { mode: isPrivate ? 0o600 : 0o666 | executable });
  }

  const sessions = join(home.agentDir, "sessions", `--${slug(home.cwd)}--`);
  return new Disk(
    join(
      sessions,
      readdirSync(sessions).find((name) => name.endsWith(".jsonl"))!,
    ),
  );
}
