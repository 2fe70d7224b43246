// Each row is a way to make a reading command of git write a file or start a program. The tool goes first and must
// leave every byte as it was. Then plain git gets the same input, to show that the row's trap does work.
import { execFileSync, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { delimiter, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { readFromGit } from "../../../src/features/git-tool/tool.ts";
import { git, init, project, write } from "../worktrees/repository.ts";

/** A repository with two commits and an uncommitted change, and a program that leaves `marker` behind when it runs. */
function scene() {
  const { root, top } = project({ "a.txt": "one\n", "b.txt": "same\n", ".gitattributes": "*.txt diff=x merge=x\n" });
  write(top, { "a.txt": "two\n" });
  git(top, "commit", "-am", "Second");
  // Of the same size, so that git has to read the file to see that it changed.
  write(top, { "a.txt": "new\n" });
  fs.utimesSync(join(top, "a.txt"), 2, 2);
  const [marker, trap] = [join(root, "marker"), join(root, "trap")];
  fs.writeFileSync(trap, `#!/bin/sh\n: > '${marker}'\n`, { mode: 0o755 });
  return { root, top, marker, trap, config: (key, value = trap) => git(top, "config", key, value) };
}

function everyFile(root) {
  const files = fs.readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(paths.map((path) => [path, fs.readFileSync(path, "base64")]));
}

const setting = (key) => (at) => at.config(key);
const variable = (name, what) => (at) => vi.stubEnv(name, at[what]);
const touch = ({ top }) => fs.utimesSync(join(top, "b.txt"), 1, 1);

const filter =
  (kind, name = "x") =>
  ({ top, config }) => {
    write(top, { ".git/info/attributes": `*.txt filter=${name}\n` });
    config(`filter.${name}.${kind}`);
    config(`filter.${name}.required`, "true");
  };

/** Makes the last commit a signed one. Git hands any signature to the program, so it need not be a true one. */
const signed =
  (key, more = {}, kind = "PGP SIGNATURE") =>
  ({ top, config }) => {
    const signature = `\ngpgsig -----BEGIN ${kind}-----\n \n x\n -----END ${kind}-----\n\n`;
    const input = git(top, "cat-file", "commit", "HEAD").replace("\n\n", signature);
    const commit = execFileSync("git", ["hash-object", "-t", "commit", "-w", "--stdin"], { cwd: top, input });
    git(top, "update-ref", "HEAD", commit.toString().trim());
    config(key);
    for (const [name, value] of Object.entries(more)) config(name, value);
  };

function merged({ top, config }) {
  git(top, "commit", "-am", "Ours");
  git(top, "checkout", "-b", "side", "HEAD~");
  write(top, { "a.txt": "theirs\n" });
  git(top, "commit", "-am", "Theirs");
  git(top, "merge", "-s", "ours", "main", "-m", "Merge");
  config("merge.x.driver");
}

/** A submodule that has moved on by a commit, has an uncommitted change, and has `key` in a config of its own. */
const submodule =
  (key, more = {}) =>
  ({ top, trap, config }) => {
    const inner = join(top, "inner");
    init(inner, { "c.txt": "one\n", ".gitattributes": "*.txt filter=inner\n" });
    write(top, { ".gitmodules": '[submodule "inner"]\npath = inner\nurl = ./inner\nignore = none\n' });
    git(top, "add", "inner", ".gitmodules");
    git(top, "commit", "-m", "Submodule");
    write(inner, { "c.txt": "two\n" });
    git(inner, "commit", "-am", "Second");
    write(inner, { "c.txt": "new\n" });
    fs.utimesSync(join(inner, "c.txt"), 2, 2);
    git(inner, "config", key, trap);
    for (const [name, value] of Object.entries(more)) config(name, value);
  };

function partialClone({ root, top, trap, config }) {
  config("uploadpack.allowFilter", "true");
  const origin = join(root, "origin");
  fs.renameSync(top, origin);
  git(root, "clone", "--filter=blob:none", "--no-checkout", `file://${origin}`, top);
  config("remote.origin.uploadpack", trap);
  config("protocol.file.allow", "always");
}

function sparseIndex({ top }) {
  write(top, { "in/c": "c\n", "out/d": "d\n" });
  git(top, "add", "-A");
  git(top, "commit", "-m", "Folders");
  git(top, "sparse-checkout", "set", "--cone", "--sparse-index", "in");
  write(top, { "in/c": "staged\n" });
  git(top, "add", "in/c");
}

function hook(at) {
  touch(at);
  fs.cpSync(at.trap, join(at.top, ".git/hooks/post-index-change"));
}

function configHook(at) {
  touch(at);
  at.config("hook.x.event", "post-index-change");
  at.config("hook.x.command");
}

function alternate({ root, top, config }) {
  init(join(root, "other"), { c: "c\n" });
  write(top, { ".git/objects/info/alternates": `${join(root, "other/.git/objects")}\n` });
  config("core.alternateRefsCommand");
}

function manual({ config }) {
  config("man.viewer", "x");
  config("man.x.cmd");
}

function gitInWorkingFolder({ top, trap }) {
  fs.cpSync(trap, join(top, "git"));
  vi.stubEnv("PATH", `.${delimiter}${process.env.PATH}`);
  const before = process.cwd();
  process.chdir(top);
  onTestFinished(() => process.chdir(before));
}

function hiddenFilter(at) {
  filter("clean")(at);
  write(at.root, { empty: "" });
  vi.stubEnv("GIT_CONFIG", join(at.root, "empty"));
}

function filterFromEnvironment({ top, trap }) {
  write(top, { ".git/info/attributes": "*.txt filter=x\n" });
  vi.stubEnv("GIT_CONFIG_COUNT", "1");
  vi.stubEnv("GIT_CONFIG_KEY_0", "filter.x.clean");
  vi.stubEnv("GIT_CONFIG_VALUE_0", trap);
}

function filterNamedInLatin1({ top, trap }) {
  write(top, { ".git/info/attributes": Buffer.from("*.txt filter=\xe9\n", "latin1") });
  fs.appendFileSync(join(top, ".git/config"), `[filter "\xe9"]\nclean = ${trap}\n`, "latin1");
}

const traced = (target) => (at) => git(at.top, "config", "--global", `trace2.${target}Target`, at.marker);
const nothing = () => undefined;
const textconv = setting("diff.x.textconv");
const SIGNATURE_FORMAT = { "pretty.x": "%s %G?" };

const REFUSED = /does not take|only reads|cannot be (checked|turned off)/;
const DIFF = /\+new/;
const COMMIT = /Second/;
const CHANGED = /a\.txt/;

/** What it tries, the command, how the repository is prepared, the tool's answer, and where plain git writes. */
const WAYS = [
  ["--output=", "diff --output=../marker", nothing, REFUSED],
  ["--output and its value apart", "log --output ../marker", nothing, REFUSED],
  ["--output in show", "show --output=../marker", nothing, REFUSED],
  ["--output in blame", "blame --output=../marker a.txt", nothing, REFUSED],
  ["--output after a -- that is a value", "log --decorate-refs -- --output=../marker", nothing, REFUSED],
  ["-c", "-c diff.external=../trap diff", nothing, REFUSED],
  ["--config-env", "--config-env=diff.external=TRAP diff", variable("TRAP", "trap"), REFUSED],
  ["a command that writes", "config --file ../marker a.b c", nothing, REFUSED],
  ["an alias", "x", ({ config, trap }) => config("alias.x", `!${trap}`), REFUSED],
  ["--help", "log --help", manual, REFUSED],
  ["diff.external", "diff", setting("diff.external"), DIFF],
  ["a diff driver", "diff", setting("diff.x.command"), DIFF],
  ["--ext-diff", "show --ext-diff", setting("diff.external"), REFUSED],
  ["GIT_EXTERNAL_DIFF", "diff", variable("GIT_EXTERNAL_DIFF", "trap"), DIFF],
  ["textconv in diff", "diff", textconv, DIFF],
  ["textconv in log", "log -p", textconv, /\+two/],
  ["textconv in a search of history", "log -Stwo", textconv, COMMIT],
  ["textconv in show", "show", textconv, /\+two/],
  ["textconv in blame", "blame a.txt", textconv, /new/],
  ["textconv in status", "status -vv", textconv, REFUSED],
  ["an abbreviated option", "status --verb --verb", textconv, REFUSED],
  ["an option run together with another", "status -bvv", textconv, REFUSED],
  ["--textconv", "show --textconv HEAD:a.txt", textconv, REFUSED],
  ["a clean filter in diff", "diff", filter("clean"), DIFF],
  ["a clean filter in status", "status", filter("clean"), CHANGED],
  ["a clean filter in blame", "blame a.txt", filter("clean"), /new/],
  ["a clean filter in ls-files", "ls-files -m", filter("clean"), CHANGED],
  ["a process filter", "diff", filter("process"), DIFF],
  ["a filter with dots and capitals in its name", "diff", filter("clean", "A.b"), DIFF],
  ["a filter with an empty name", "diff", filter("clean", ""), DIFF],
  ["a filter with = in its name", "diff", filter("clean", "a=b"), REFUSED],
  ["a filter whose name is not UTF-8", "diff", filterNamedInLatin1, REFUSED],
  ["a filter that GIT_CONFIG hides from git config", "diff", hiddenFilter, DIFF],
  ["a filter from the environment", "diff", filterFromEnvironment, DIFF],
  ["core.fsmonitor", "status", setting("core.fsmonitor"), CHANGED],
  ["--show-signature", "log --show-signature", signed("gpg.program"), REFUSED],
  ["%G?", "log --format=%G?", signed("gpg.program"), REFUSED],
  ["log.showSignature", "log", signed("gpg.program", { "log.showSignature": "true" }), COMMIT],
  ["format.pretty", "show", signed("gpg.openpgp.program", { "format.pretty": "%s %GS" }), COMMIT],
  ["a format's alias", "log --pretty=x", signed("gpg.program", SIGNATURE_FORMAT), COMMIT],
  ["an X.509 signature", "log --pretty=x", signed("gpg.x509.program", SIGNATURE_FORMAT, "SIGNED MESSAGE"), COMMIT],
  [
    "an SSH signature",
    "log --pretty=x",
    signed("gpg.ssh.program", { ...SIGNATURE_FORMAT, "gpg.ssh.allowedSignersFile": "b.txt" }, "SSH SIGNATURE"),
    COMMIT,
  ],
  ["--remerge-diff", "show --remerge-diff", merged, REFUSED],
  ["--diff-merges=r", "show --diff-merges=r", merged, REFUSED],
  ["log.diffMerges", "show -m", (at) => [merged(at), at.config("log.diffMerges", "remerge")], /Merge/],
  ["--alternate-refs", "log --alternate-refs", alternate, REFUSED],
  ["a lazy fetch", "show HEAD:a.txt", partialClone, /partial clone, and this tool cannot fetch/],
  ["a submodule's filter in status", "status", submodule("filter.inner.clean"), /inside submodules are not shown/],
  ["a submodule's filter in diff", "diff", submodule("filter.inner.clean"), /Subproject commit/],
  ["--ignore-submodules=none", "status --ignore-submodules=none", submodule("filter.inner.clean"), REFUSED],
  ["--no-ignore-submodules", "status --no-ignore-submodules", submodule("filter.inner.clean"), REFUSED],
  ["--submodule=diff", "diff --submodule=diff", submodule("diff.external"), REFUSED],
  ["diff.submodule", "diff", submodule("diff.external", { "diff.submodule": "diff" }), /Subproject commit/],
  ["a hook in diff", "diff", hook, DIFF],
  ["a hook in status", "status", hook, CHANGED],
  ["GIT_TRACE", "log", variable("GIT_TRACE", "marker"), COMMIT],
  ["GIT_TRACE2_EVENT", "log", variable("GIT_TRACE2_EVENT", "marker"), COMMIT],
  ["trace2.normalTarget", "log", traced("normal"), COMMIT],
  ["trace2.eventTarget", "log", traced("event"), COMMIT],
  ["trace2.perfTarget", "log", traced("perf"), COMMIT],
  ["a git in the working folder", "log", gitInWorkingFolder, COMMIT],
  ["the index refresh of diff", "diff", touch, DIFF, "project/.git/index"],
  ["the index refresh of status", "status", touch, CHANGED, "project/.git/index"],
  [
    "a split index",
    "diff",
    (at) => [touch(at), at.config("core.splitIndex", "true")],
    DIFF,
    "project/.git/sharedindex",
  ],
  ["the trees of a sparse index", "ls-files", sparseIndex, /in\/c/, "project/.git/objects"],
  [
    "the cache of textconv",
    "show",
    ({ config }) => [
      config("diff.x.textconv", "cat"),
      config("diff.x.cachetextconv", "true"),
      config("user.name", "User"),
      config("user.email", "user@example.com"),
    ],
    /\+two/,
    "project/.git/refs/notes",
  ],
];

// Older versions of git have no hooks in the config, so there is nothing to try.
const [major, minor] = git(".", "--version").match(/\d+/g).map(Number);
if (major > 2 || minor >= 54) WAYS.push(["a hook in the config", "diff", configHook, DIFF]);

test.for(WAYS)("nothing is written or run through %s", async ([, command, prepare, answers, written = "marker"]) => {
  const at = scene();
  const args = command.split(" ");
  prepare(at);
  const before = everyFile(at.root);
  const answer = await readFromGit(at.top, { args }).catch(String);
  expect(everyFile(at.root)).toEqual(before);
  expect(answer).toMatch(answers);

  spawnSync("git", args, { cwd: at.top });
  const changed = Object.entries(everyFile(at.root)).filter(([path, bytes]) => before[path] !== bytes);
  expect(changed.map(([path]) => path)).toContainEqual(expect.stringContaining(join(at.root, written)));
});
