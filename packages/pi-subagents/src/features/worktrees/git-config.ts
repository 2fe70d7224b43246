// The config of a copy: what git reads in the user's checkout and would not read in another folder.
import { appendFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Checkout, git, gitIn } from "./git.ts";
import { fields, gitPath, readable } from "./paths.ts";

/** Includes are left out because the list has what they bring. The rest is about the user's own folder. */
const TIED =
  /^(include\.|includeif\.|core\.(worktree|bare)$|extensions\.(worktreeconfig|refstorage|relativeworktrees)$)/;
const LIST = ["config", "--list", "-z", "--show-scope", "--includes"];

export interface Setting {
  scope: string;
  key: string;
  /** A key with no value is true. */
  value?: string;
}

function parse(output: Buffer): Setting[] {
  const parts = fields(output);
  return parts.flatMap((scope, index) => {
    const [key = "", ...value] = (parts[index + 1] ?? "").split("\n");
    return index % 2 === 0 ? [{ scope, key, value: value.length > 0 ? value.join("\n") : undefined }] : [];
  });
}

const quoted = (value: string): string => `"${value.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;

export function appendConfig(file: string, settings: Omit<Setting, "scope">[]): void {
  const lines = settings.map(({ key, value }) => {
    const [, section, subsection, name] = /^([^.]*)(?:\.(.*))?\.([^.]*)$/s.exec(key) ?? [];
    const header = subsection === undefined ? section : `${section} ${quoted(subsection)}`;
    return `[${header}]\n\t${name}${value === undefined ? "" : ` = ${quoted(value)}`}\n`;
  });
  appendFileSync(file, lines.join(""), { encoding: "latin1", mode: 0o600 });
}

/** A remote that is a relative path would be somewhere else from the copy. */
function anchored({ key, value }: Setting, top: string): Omit<Setting, "scope"> {
  const isRelative = /^remote\..*\.(push)?url$/s.test(key) && value?.startsWith(".");
  return { key, value: isRelative && value ? gitPath(resolve(top, readable(value))) : value };
}

export async function copyConfig({ top, common }: Checkout, gitDir: string): Promise<void> {
  const all = parse(await git(top, LIST));
  const local = all.filter(({ scope, key }) => ["local", "worktree"].includes(scope) && !TIED.test(key));
  const storage = all.findLast(({ key }) => key === "lfs.storage")?.value ?? "lfs";
  appendConfig(join(gitDir, "config"), [
    ...local.filter(({ key }) => key !== "lfs.storage").map((setting) => anchored(setting, top)),
    { key: "core.bare", value: "false" },
    { key: "lfs.storage", value: gitPath(resolve(common, readable(storage))) },
  ]);
  // A global include can depend on the folder, as one that sets an identity for all of ~/work does.
  if (!all.some(({ scope, key }) => scope !== "local" && key.startsWith("includeif."))) return;
  const own = parse(await gitIn(gitDir, LIST));
  const last = (settings: Setting[], key: string): Setting | undefined =>
    settings.findLast((other) => other.key === key);
  const shared = all.filter(
    ({ scope, key }) => ["global", "system"].includes(scope) && !TIED.test(key) && !last(local, key),
  );
  appendConfig(
    join(gitDir, "config"),
    shared.filter(({ key }) => key !== "lfs.storage" && last(own, key)?.value !== last(all, key)?.value),
  );
}
