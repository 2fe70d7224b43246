// Real repositories in a scratch folder, cut off from this machine's git config.
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { createWorktree } from "./operations.ts";

export function git(cwd, ...args) {
  const identity = ["-c", "user.name=User", "-c", "user.email=user@example.com"];
  return execFileSync("git", [...identity, ...args], { cwd, encoding: "utf8", stdio: "pipe" });
}

/** `null` deletes. */
export function write(top, files) {
  for (const [name, content] of Object.entries<string | Buffer | null>(files)) {
    const path = join(top, name);
    if (content === null) fs.rmSync(path, { recursive: true });
    else {
      fs.mkdirSync(dirname(path), { recursive: true });
      fs.writeFileSync(path, content);
    }
  }
}

export const read = (...path) => fs.readFileSync(join(...path), "utf8");

/** Every file's bytes, executable bit and link target. */
export function contents(top, prefix = "") {
  const files = {};
  for (const name of fs.readdirSync(Buffer.from(join(top, prefix), "latin1"), "latin1")) {
    if (name === ".git") continue;
    const path = Buffer.from(join(top, prefix, name), "latin1");
    const stats = fs.lstatSync(path);
    if (stats.isDirectory()) Object.assign(files, contents(top, `${prefix}${name}/`));
    else if (stats.isSymbolicLink()) files[prefix + name] = `-> ${fs.readlinkSync(path)}`;
    else files[prefix + name] = (stats.mode & 0o100 ? "+x " : "") + fs.readFileSync(path, "latin1");
  }
  return files;
}

export function gitState(top) {
  const bytesOf = (name) => fs.readFileSync(join(top, ".git", name), "latin1");
  const refs = git(top, "for-each-ref", "refs/heads", "refs/stash", "refs/tags");
  return { refs, index: bytesOf("index"), head: bytesOf("HEAD"), config: bytesOf("config") };
}

export function init(top, files, ...flags) {
  fs.mkdirSync(top, { recursive: true });
  git(top, "init", "-b", "main", ...flags);
  if (!files) return;
  write(top, files);
  git(top, "add", "-A");
  git(top, "commit", "-m", "First");
}

export function project(files?, ...flags) {
  const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "worktrees-")));
  vi.stubEnv("HOME", root);
  vi.stubEnv("XDG_CONFIG_HOME", root);
  vi.stubEnv("PI_CODING_AGENT_DIR", join(root, "agent"));
  vi.stubEnv("GIT_CONFIG_NOSYSTEM", "1");
  onTestFinished(() => {
    vi.unstubAllEnvs();
    fs.rmSync(root, { recursive: true, force: true });
  });
  const top = join(root, "project");
  init(top, files, ...flags);
  const create = (options = {}) => createWorktree({ from: top, ...options });
  return { root, top, create };
}

/** Twenty numbered lines, some of them replaced. */
export function lines(edits = {}) {
  return Array.from({ length: 20 }, (_, index) => `${edits[index] ?? index}\n`).join("");
}

export const status = (top) => git(top, "--no-optional-locks", "status", "--porcelain");

export function commit(top, files, message = "Change") {
  write(top, files);
  git(top, "add", "--", ...Object.keys(files));
  git(top, "commit", "-m", message);
}

/** Files named `*.secret` are stored in rot13, as git-crypt stores them encrypted. */
export function encryptSecrets(top) {
  for (const way of ["clean", "smudge"]) git(top, "config", `filter.crypt.${way}`, "tr a-z n-za-m");
  git(top, "config", "filter.crypt.required", "true");
  write(top, { ".git/info/attributes": "*.secret filter=crypt\n" });
}

export function addSubmodule(root, top, files) {
  init(join(root, "library"), files);
  git(top, "-c", "protocol.file.allow=always", "submodule", "add", join(root, "library"), "lib");
  git(top, "commit", "-m", "Add a submodule");
}
