// Keeps the user's uncommitted work out of what an agent pushes. The copy's hooks pass through a script of ours, which
// runs the project's own hook after it has looked at the commits that are about to leave.
import { appendFileSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gitPath } from "../../base/git-paths.ts";
import { gitDirOf, sidecarOf } from "../../base/git.ts";
import type { Copy } from "./copy.ts";
import { appendConfig } from "./git-dir.ts";
import { attempt } from "./store.ts";

/** Git's hooks, less those that run for every command or that change what git does merely by being there. */
const HOOKS = `applypatch-msg pre-applypatch post-applypatch pre-commit pre-merge-commit prepare-commit-msg commit-msg
post-commit pre-rebase post-checkout post-merge post-rewrite pre-auto-gc sendemail-validate`.split(/\s/);

// A commit carries the user's work if it adds or removes a line that their uncommitted changes to that file do.
const SCRIPT = String.raw`#!/bin/sh
name=$(basename "$0")
hooks=$(git config --local --includes --path core.hooksPath || git config --global --includes --path core.hooksPath) ||
  hooks=$(git rev-parse --git-common-dir)/hooks
if [ "$name" != pre-push ]; then
  [ ! -x "$hooks/$name" ] || exec "$hooks/$name" "$@"
  exit 0
fi
read -r start trees <"$(dirname "$0")/given"
updates=$(cat)
tab=$(printf '\t')
lines() { LC_ALL=C sed -n '/^@@/,/^diff --git /p' | LC_ALL=C tr -d '\r\000' | LC_ALL=C grep -a '^[+-].*[^[:space:][:punct:]]' | LC_ALL=C sort -u; }
plain='--text --unified=0 --no-color --no-ext-diff --no-textconv --no-renames'
carried=$(printf '%s\n' "$updates" | while read -r _ tip _; do
  git cat-file -e "$tip^{commit}" 2>/dev/null || continue
  range="$tip --not --remotes"
  git cat-file -e "$start^{commit}" 2>/dev/null && range="$range $start"
  # Each line has a file of the user's, and the file in the commits that may have its lines.
  {
    git log --format= --name-only --no-renames -z $range -- | tr '\000' '\n' | sed "s/.*/&$tab&/"
    for tree in $trees; do
      git -c core.quotePath=false diff-tree -r -M --diff-filter=R --name-status "$tree" "$tip" |
        while IFS=$tab read -r likeness source path; do
          if [ "$likeness" = R100 ] || [ ! -e "$source" ]; then printf '%s\t%s\n' "$source" "$path"; fi
        done
    done
  } | sort -u | while IFS=$tab read -r source path; do
    [ -n "$path" ] || continue
    old=$(git rev-parse --quiet --verify "$start:$source") || old=$(git hash-object -w --stdin </dev/null)
    for tree in $trees; do
      users=$(git cat-file blob "$tree:$source" 2>/dev/null | git hash-object -w --stdin --path="$source")
      [ "$users" != "$old" ] || continue
      both=$({
        git diff $plain "$old" "$users" 2>/dev/null | lines
        git --literal-pathspecs log --format= --patch $plain $range -- "$path" | lines
      } | LC_ALL=C sort | LC_ALL=C uniq -d)
      [ -z "$both" ] || printf '%s\n' "$path"
    done
  done
done | sort -u)
if [ -n "$carried" ]; then
  printf '%s\n' "Nothing was pushed: your commits hold work that your parent has not committed, in:" "$carried" \
    "Undo the commits with git reset $start, and commit only your own changes." >&2
  exit 1
fi
[ ! -x "$hooks/$name" ] || { [ -z "$updates" ] || printf '%s\n' "$updates"; } | "$hooks/$name" "$@"
`;

export async function guardPushes({ worktree: { folder }, store, state }: Copy): Promise<void> {
  const [hooks, gitDir, start] = [sidecarOf(folder, "hooks"), gitDirOf(folder), state.start.head ?? store.empty];
  const committed = await store.treeOf(start);
  const trees = state.givenTrees.filter((tree) => tree !== committed);
  if (!trees.length) return;
  mkdirSync(hooks, { recursive: true });
  writeFileSync(join(hooks, "given"), `${start} ${trees.join(" ")}\n`);
  if (existsSync(join(hooks, "pre-push"))) return;
  for (const name of HOOKS) attempt(() => symlinkSync("pre-push", join(hooks, name)));
  // This file outranks the one that tools such as husky write their own setting to.
  appendConfig(join(gitDir, "config.worktree"), [{ key: "core.hooksPath", value: gitPath(hooks) }]);
  appendFileSync(join(gitDir, "config"), "[extensions]\n\tworktreeConfig = true\n");
  writeFileSync(join(hooks, "pre-push"), SCRIPT, { mode: 0o755 });
}
