// What the tests of stored sessions share. Like them, it imports no source.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import type { Pi } from "../../../../test/kit/pi.ts";
import { needProgram } from "../../../../test/kit/programs.ts";
import { openPi, setScene } from "../../../../test/kit/scenario.ts";
import { call, type Script, wait } from "../../../../test/kit/script.ts";
import { restoreSession, type Sample } from "./restore.ts";
import { rootCalls } from "./scene.ts";

export async function openStored(sample: Sample, script: Script): Promise<Pi> {
  needProgram("git");
  const scene = await setScene(script);
  restoreSession(scene.home, sample);
  return openPi(scene);
}

export async function statuses(pi: Pi): Promise<Record<string, string>> {
  const [listing] = await rootCalls(pi, call("list_agents"));
  return Object.fromEntries(JSON.parse(listing).agents.map((agent) => [agent.agent_name, agent.agent_status]));
}

export const followUp = (pi: Pi, target: string) =>
  rootCalls(pi, call("followup_task", { target, message: "Go on." }), wait({ targets: [target], until: "all" }));

export const apply = (pi: Pi, target: string) => rootCalls(pi, call("close_agent", { target, changes: "apply" }));

export function expectEachOnce(pi: Pi, agent: string, markers: string[]): void {
  const request = pi.model.last(agent);
  expect(markers.map((marker) => [marker, request.count(marker)])).toEqual(markers.map((marker) => [marker, 1]));
}

export function workFiles({ home }: Pi): Record<string, string> {
  const names = readdirSync(home.cwd).filter((name) => name !== ".git");
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(home.cwd, name), "utf8")]));
}

export const git = ({ home }: Pi, ...args: string[]): string =>
  execFileSync("git", args, { cwd: home.cwd, env: home.env, encoding: "utf8" });
