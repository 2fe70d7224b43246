// `npm start`: Pi with both extensions, or the offline demo when Pi has no model.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { ROOT, run } from "./run.mjs";

const PI = join(ROOT, "node_modules/@earendil-works/pi-coding-agent/dist/bundle/cli.js");
const EXTENSIONS = ["pi-subagents", "pi-chimera"].flatMap((name) => ["-e", join(ROOT, "packages", name)]);
/** Pi takes these for a prompt unless they come first. */
const SUBCOMMANDS = ["install", "remove", "uninstall", "update", "list", "config", "auth", "mcp"];
/** Each of these brings its own model or needs none. */
const DELIBERATE = /^(--(model|provider|api-key|extension|help|version|list-models|export)|-[ehv])(=|$)/;

/** Asks the CLI, which also knows the providers that the user's extensions add. Any other trouble is Pi's to report. */
function lacksModel(node, flags, options) {
  const agentDir = flags.filter((flag, index) => flag.startsWith("--agent-dir") || flags[index - 1] === "--agent-dir");
  const { stdout } = spawnSync(node, [PI, ...agentDir, "--list-models"], { ...options, encoding: "utf8" });
  return /^No models available/m.test(stdout);
}

/** `env` is the user's own, so that commands run by agents do not pick up this checkout's Node or pnpm. */
export function start(node, args, env) {
  const options = { cwd: env.INIT_CWD ?? process.cwd(), env };
  if (SUBCOMMANDS.includes(args[0])) return run(node, [PI, ...args], options);

  const flags = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  if (flags.includes("--demo")) {
    console.error("Running the offline demo. Its model is scripted.");
    return run(node, ["demo/run.ts", ...args.filter((arg) => arg !== "--demo")]);
  }
  if (!flags.some((flag) => DELIBERATE.test(flag)) && lacksModel(node, flags, options)) {
    console.error("Pi has no model configured, so this is the offline demo. Its model is scripted.");
    console.error("To use a real one, run `npm start -- auth login <provider>` or set a provider's API key.");
    return run(node, ["demo/run.ts"]);
  }
  return run(node, [PI, ...EXTENSIONS, ...args], options);
}
