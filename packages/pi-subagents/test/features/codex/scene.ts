import { SUBAGENTS } from "../../../../../test/kit/home.ts";
import { CODEX } from "../../../../../test/kit/packages.ts";
import { call } from "../../../../../test/kit/script.ts";

export const models = [{ id: "gpt-5-codex" }, { id: "plain" }];
export const RUNNERS = ["in-process", "process"];

export const patch = (file) => ({ input: `*** Add File: ${file}\n+x` });

/** The source of a call inside `exec`, where `apply_patch` takes the bare text. */
export const nested = (tool, args) => `tools.${tool}(${JSON.stringify(tool === "apply_patch" ? args.input : args)})`;
export const inExec = (tool, args) => call("exec", { code: `return ${nested(tool, args)}` });

/** Options for a root on a Codex-like model, with the stand-in for the conversion package in this profile. */
export const withCodex = (profile, { agentFiles, ...options } = {}) => ({
  packages: [SUBAGENTS, CODEX],
  models,
  agentFiles: { "pi-codex-conversion.json": { profile, provider: "test" }, ...agentFiles },
  ...options,
});
