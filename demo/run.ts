// The offline demo: the real Pi with only the model scripted. Arguments go to Pi.
import { run } from "../scripts/run.mjs";
import { piCommand } from "../test/kit/pi.ts";
import { roster } from "./script.ts";
import { setStage } from "./stage.ts";

/** Pi gets these and no other variables of the user's, so no API key reaches it. */
const TERMINAL = /^(TERM|COLOR|NO_COLOR$|KITTY_|WT_SESSION$|SYSTEMROOT$)/i;

const given = process.argv.slice(2);
const watched = process.stdin.isTTY && process.stdout.isTTY && !given.includes("-p") && !given.includes("--print");
const { model, home, args } = await setStage(watched);
const terminal = Object.entries(process.env).filter(([name]) => TERMINAL.test(name));
const code = await run(process.execPath, piCommand({ args: [...args, ...given] }), {
  cwd: home.cwd,
  env: { ...Object.fromEntries(terminal), ...home.env },
  stdio: [watched ? "inherit" : "ignore", "inherit", "inherit"],
});
model.close();

const agents = model.requests("root").slice(-1).flatMap(roster);
const failed = !agents.length || agents.some(({ agent_status: status }) => status !== "completed");
if (watched) console.error("The demo kept nothing. For a real model, run `npm start -- auth login <provider>`.");
else if (failed) console.error("The survey is incomplete.");
process.exitCode = code || Number(!watched && failed);
