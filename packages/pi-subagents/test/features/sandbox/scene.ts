// Pi in a repository, on a machine that has the real sandbox.
import { needProgram } from "../../../../../test/kit/programs.ts";
import { inRepository } from "../../jobs/workshop.ts";
import { write } from "../worktrees/repository.ts";

export const ROLES = {
  boxed: { sandbox: "workspace" },
  reader: { sandbox: "read-only" },
  free: { sandbox: "off" },
};

export function needSandbox() {
  for (const name of ["bwrap", "socat", "rg"]) needProgram(name);
}

export function withSandbox(steps, files, { config = {}, ...options }: Record<string, unknown> = {}, prepare?) {
  needSandbox();
  return inRepository(steps, files, { ...options, config: { roles: ROLES, ...(config as object) } }, (top, env) => {
    write(env.HOME, { ".gitconfig": "[user]\nname = User\nemail = user@example.com\n" });
    return prepare?.(top, env);
  });
}

/** A command that tries each of these, and prints `name=yes` or `name=no`. Errors share that pipe, so lines stay whole. */
export const attempts = (commands: Record<string, string>) =>
  Object.entries(commands)
    .map(([name, command]) => `if ( ${command} ) 2>&1 >/dev/null; then echo ${name}=yes; else echo ${name}=no; fi`)
    .join("\n");

/** The names of the attempts that came out so, in all that the agent was shown. */
export const outcomes = (pi, agent, outcome: "yes" | "no") =>
  [
    ...pi.model
      .last(agent)
      .results.join("\n")
      .matchAll(new RegExp(`^(\\w+)=${outcome}$`, "gm")),
  ].map(([, name]) => name);

/** The result of the spawn of this agent, as its parent saw it. */
export const spawnResult = (pi, name, parent = "root") =>
  JSON.parse(pi.model.last(parent).results.find((text) => text.startsWith("{") && text.includes(`/${name}"`)));
