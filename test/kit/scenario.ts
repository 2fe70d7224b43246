// Starts a model, a home and Pi for one test, and ends them with it.
import { onTestFinished } from "vitest";
import { CHIMERA, type Home, type HomeOptions, makeHome, SUBAGENTS } from "./home.ts";
import { isProcessLent } from "./in-process.ts";
import { type Model, startModel } from "./model.ts";
import { CODEX } from "./packages.ts";
import { Pi, type PiOptions } from "./pi.ts";
import type { Script } from "./script.ts";

export type Options = HomeOptions & PiOptions;

export interface Scene {
  model: Model;
  home: Home;
}

/** How many more of this test's Pis need a process of their own. */
let ownProcesses = 0;

/**
 * Has this test start its next `count` Pis through the CLI: for signals, reloads, detaching, or a look at the process.
 */
export function needOwnProcess(count = Infinity): void {
  ownProcesses = Math.max(ownProcesses, count);
  onTestFinished(() => void (ownProcesses = 0));
}

export async function setScene(script: Script, options: HomeOptions = {}): Promise<Scene> {
  // Node evaluates a package's plain modules once for each process, so their state would outlast the test.
  const hasOtherPackages = options.packages?.some((one) => ![SUBAGENTS, CHIMERA, CODEX].includes(one));
  const isAboutProcesses = options.isCold || options.env?.NODE_OPTIONS || options.config?.runner === "process";
  if (hasOtherPackages || isAboutProcesses) needOwnProcess();
  const model = await startModel(script);
  const home = makeHome(model.url, options);
  onTestFinished(() => {
    model.close();
    home.remove();
  });
  return { model, home };
}

function launch({ model, home }: Scene, mode: string[], options: PiOptions): Pi {
  const pi = new Pi(model, home, { ...options, args: [...(options.args ?? []), ...mode] });
  onTestFinished(() => pi.end());
  return pi;
}

/**
 * Another Pi in RPC mode in the same home. A running or dead `Pi` is a scene too. It runs inside the test's process,
 * unless the test needs otherwise or another Pi is running there.
 */
export function openPi(scene: Scene, options: PiOptions = { args: ["--continue"] }): Pi {
  const inProcess = ownProcesses-- <= 0 && !options.piPackage && !isProcessLent();
  return launch(scene, ["--mode", "rpc"], { ...options, inProcess });
}

export async function startPi(script: Script, options: Options = {}): Promise<Pi> {
  return openPi(await setScene(script, options), options);
}

/** Runs `pi -p` or `pi --mode json` to its end. */
export async function runPi(
  mode: "print" | "json",
  script: Script,
  options: Options & { prompt?: string } = {},
): Promise<Pi> {
  const flags = mode === "print" ? ["--print"] : ["--mode", "json"];
  const pi = launch(await setScene(script, options), [...flags, options.prompt ?? "Go."], options);
  pi.process.stdin.end();
  await pi.until(() => pi.exit);
  return pi;
}
