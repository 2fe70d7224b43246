import { execFileSync } from "node:child_process";
import { type Home, writeFiles } from "../test/kit/home.ts";

export const FILES = 20_000;
const FILES_IN_FOLDER = 20;

export const nameOf = (n: number): string =>
  `src/${Math.floor(n / 1000)}/${Math.floor(n / FILES_IN_FOLDER)}/file${n}.ts`;

/** Makes the home's work folder a repository of `FILES` files, packed as after a clone. */
export function fillRepository(home: Home): void {
  const sources = Array.from({ length: FILES }, (_, n) => [nameOf(n), `export const value = ${n};\n`.repeat(20)]);
  writeFiles(home.cwd, Object.fromEntries(sources));
  writeFiles(home.root, { ".gitconfig": "[user]\nname = User\nemail = user@example.com\n[gc]\nauto = 0\n" });
  for (const args of ["init -qb main", "add .", "commit -qm First", "repack -qad"])
    execFileSync("git", args.split(" "), { cwd: home.cwd, env: home.env });
}
