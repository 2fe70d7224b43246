// Starts a model, a home and Pi for one test, and ends them with it.
import { onTestFinished } from "vitest";
import { type Home, type HomeOptions, makeHome } from "./home.ts";
import { type Model, startModel } from "./model.ts";
import { Pi, type PiOptions } from "./pi.ts";
import type { Script } from "./script.ts";

export type Options = HomeOptions & PiOptions;

export interface Scene {
  model: Model;
  home: Home;
}

export async function setScene(script: Script, options: HomeOptions = {}): Promise<Scene> {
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
  onTestFinished(() => pi.kill());
  return pi;
}

/** Another Pi in RPC mode in the same home. A running or dead `Pi` is a scene too. */
export function openPi(scene: Scene, options: PiOptions = { args: ["--continue"] }): Pi {
  return launch(scene, ["--mode", "rpc"], options);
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
