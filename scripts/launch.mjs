// The way in for every npm script. It and its imports must run on Node 20 with nothing installed.
import { check } from "./check.mjs";
import { run, stop } from "./run.mjs";
import { needProgram, needWorkspace } from "./setup.mjs";
import { start } from "./start.mjs";

const [name, ...args] = process.argv.slice(2);
const userEnv = { ...process.env };
const needTmux = () => needProgram("tmux", { flag: "-V" });

const COMMANDS = {
  start: (node) => start(node, args, userEnv),
  async test() {
    await needTmux();
    await needProgram("actionlint");
    return check(args);
  },
  build: () => run("turbo", ["run", "build", ...args]),
  async bench(node) {
    await needTmux();
    return run(node, ["bench/run.ts", ...args]);
  },
  soak: (node) => run(node, ["test/soak/run.ts", ...args]),
  smoke: (node) => run(node, ["test/smoke/run.ts", ...args]),
  pnpm: () => run("pnpm", args),
  changeset: () => run("changeset", args),
};

if (!Object.hasOwn(COMMANDS, name))
  stop(`Usage: node scripts/launch.mjs ${Object.keys(COMMANDS).join("|")} [arguments]`);
process.exitCode = await COMMANDS[name](await needWorkspace());
