// `check` compares each extension's copy of the contract with its source; `copy` rewrites the copies.
// They are committed because Pi never builds a git install.
import { copyFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const SOURCE = "packages/compat-contract/src/extension-inheritance.ts";
const COPIES = ["pi-subagents", "pi-chimera"].map((name) => `packages/${name}/src/contract/extension-inheritance.ts`);

const [action, root = join(import.meta.dirname, "..")] = process.argv.slice(2);
if (action !== "check" && action !== "copy") {
  console.error("Usage: node scripts/contract.mjs check|copy [repository folder]");
  process.exit(2);
}

for (const copy of COPIES) {
  const [from, to] = [join(root, SOURCE), join(root, copy)];
  if (action === "copy") {
    mkdirSync(dirname(to), { recursive: true });
    copyFileSync(from, to);
  } else if (!existsSync(to) || !readFileSync(to).equals(readFileSync(from))) {
    console.error(`${copy} differs from ${SOURCE}. Edit the source, then run \`npm run build\`.`);
    process.exitCode = 1;
  }
}
