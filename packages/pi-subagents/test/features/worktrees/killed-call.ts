// A program that makes one call of the interface, and kills itself before the call's nth step.
import childProcess from "node:child_process";
import fs from "node:fs";
import { flushCompileCache, registerHooks, syncBuiltinESMExports } from "node:module";

const [fatalStep, method = "", args = ""] = process.argv.slice(2);
const GIT_WRITES = /^(fast-import|update-ref|unpack-objects|index-pack|read-tree)$/;

let count = 0;
function step(): void {
  if (++count === Number(fatalStep)) process.kill(process.pid, "SIGKILL");
}

function watch(owner, names: string[], isStep: (...given) => boolean = () => true): void {
  for (const name of names) {
    const real = owner[name];
    owner[name] = (...given) => {
      if (isStep(...given)) step();
      return real(...given);
    };
  }
}

// Loading Pi takes longer than any of these calls, and none of them uses it.
const PI =
  "export const CONFIG_DIR_NAME = '.pi', getAgentDir = () => process.env.PI_CODING_AGENT_DIR, createLocalBashOperations = null";
registerHooks({
  resolve: (name, context, next) =>
    name === "@earendil-works/pi-coding-agent"
      ? { url: `data:text/javascript,${PI}`, shortCircuit: true }
      : next(name, context),
});

// Nothing reads a scratch file, a file that has yet to be renamed, or a git directory that is not finished.
const UNREAD = /[\\/](pi-subagents-\w{6}\b|objects[\\/]|\.gitignore$|git[\\/](?!HEAD))|\.new$/;
const isLasting = (path): boolean => !UNREAD.test(String(path));
watch(fs, ["writeFileSync", "appendFileSync", "unlinkSync", "rmdirSync", "symlinkSync"], isLasting);
watch(fs, ["renameSync"], (_, to) => isLasting(to));
watch(fs.promises, ["rename"]);
watch(fs.promises, ["rm"], (path) => isLasting(path) && fs.existsSync(path));
watch(childProcess, ["spawn"], (_, words) => words.some((word) => GIT_WRITES.test(word)));
syncBuiltinESMExports();

const { gitWorktrees } = await import("../../../src/features/worktrees/operations.ts");
flushCompileCache();
const workspaces = gitWorktrees(() => ({}));
const [part, name] = method.includes(".") ? [workspaces.steps, method.split(".")[1]] : [workspaces, method];
await part[name](...JSON.parse(args));
step();
