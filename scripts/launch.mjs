// The way in for every npm script. It and its imports must run on Node 20 with nothing installed.
import { check } from "./check.mjs";
import { cluster } from "./cluster.mjs";
import { needRuntimeDependencies, needWorkspace } from "./dependencies.mjs";
import { needProgram } from "./programs.mjs";
import { run, stop } from "./run.mjs";
import { start } from "./start.mjs";

const [name, ...args] = process.argv.slice(2);
const userEnv = { ...process.env };

/** For a command that is of no use without the workspace and a Node that can run Pi. It is given that Node. */
const inWorkspace = (command) => async () => {
  const node = await needProgram("node");
  await needWorkspace();
  return command(node);
};

const COMMANDS = {
  async setup() {
    await needRuntimeDependencies();
    console.log("The extensions have their dependencies. `pi install .` adds them to Pi.");
    return 0;
  },
  start: inWorkspace((node) => start(node, args, userEnv)),
  test: () => check(args, { isSlow: false }),
  "test:slow": () => check(args, { isSlow: true }),
  "test:cluster": inWorkspace(cluster),
  build: inWorkspace(() => run("turbo", ["run", "build", ...args])),
  bench: inWorkspace(async (node) => {
    await needProgram("tmux");
    return run(node, ["bench/run.ts", ...args]);
  }),
  soak: inWorkspace((node) => run(node, ["test/soak/run.ts", ...args])),
  smoke: inWorkspace((node) => run(node, ["test/smoke/run.ts", ...args])),
  pnpm: inWorkspace(() => run("pnpm", args)),
  changeset: inWorkspace(() => run("changeset", args)),
};

if (!Object.hasOwn(COMMANDS, name))
  stop(`Usage: node scripts/launch.mjs ${Object.keys(COMMANDS).join("|")} [arguments]`);
process.exitCode = await COMMANDS[name]();
