// What the tests of detaching share.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { Pi } from "../../../../../test/kit/pi.ts";
import { keepersOf, killAll, processesOf } from "../../../../../test/kit/processes.ts";
import { needOwnProcess, openPi, setScene } from "../../../../../test/kit/scenario.ts";
import { call } from "../../../../../test/kit/script.ts";
import { until } from "../../../../../test/kit/until.ts";

const NOTIFY = [process.execPath, "-e", `fs.appendFileSync("../notified", fs.readFileSync(0))`];

/** A scene whose `notify` command keeps what it is told, and whose processes end with the test. */
export async function nightScene(script, options = {}) {
  needOwnProcess();
  const scene = await setScene(script, { ...options, config: { notify: NOTIFY, ...options.config } });
  onTestFinished(() => killAll(processesOf(scene.home)));
  return scene;
}

export const nightPi = async (script, options = {}) => openPi(await nightScene(script, options), options);

export const linesIn = ({ home }, name) =>
  existsSync(join(home.cwd, name)) ? readFileSync(join(home.cwd, name), "utf8").split("\n").slice(0, -1) : [];

export const notified = (scene) => linesIn(scene, "../notified").map((line) => JSON.parse(line));

/** A command that runs until the test calls `release`. */
export const held = (name) =>
  call("bash", {
    command: `echo begun >> ${name}; until [ -e ${name}.go ]; do sleep 0.1; done; echo ended >> ${name}`,
  });
export const release = ({ home }, name) => writeFileSync(join(home.cwd, `${name}.go`), "");

export const step = (name) => call("bash", { command: `echo ${name} >> steps` });

export async function detach(pi) {
  const shown = await pi.command("/agents detach");
  if (!shown.includes("Not detached")) await pi.until(() => pi.exit);
  expect(pi.stderr + shown).toContain("left in the background");
}

export const untilKeeperLeaves = ({ home }) =>
  until(
    () => !keepersOf(home).length,
    () =>
      processesOf(home)
        .map(({ line }) => line.slice(0, 80))
        .join("\n"),
  );

export async function print({ model, home }, ...args) {
  const pi = new Pi(model, home, { args: ["--print", ...args] });
  pi.process.stdin.end();
  await pi.until(() => pi.exit);
  return pi;
}

/** What the journal says that the agents have cost, and what Pi's total has beyond root's own replies. */
async function bills(pi, disk) {
  const { cost } = await pi.call("get_session_stats");
  const own = readFileSync(disk.session, "utf8")
    .trim()
    .split("\n")
    .reduce((sum, line) => sum + (JSON.parse(line).message?.usage?.cost.total ?? 0), 0);
  const spent = disk.events.reduce((sum, { type, spend }) => sum + (type === "spent" ? spend.usage.cost : 0), 0);
  return { spent, billed: cost - own };
}

export async function expectWholeBill(pi, disk) {
  const { spent, billed } = await bills(pi, disk);
  expect(spent).toBeGreaterThan(0);
  expect(billed).toBeCloseTo(spent, 8);
}
