// Pi with role files in the user's home, and a root that starts agents in them.
import { startPi } from "../../../../test/kit/scenario.ts";
import { spawn, together, waitAll } from "../../../../test/kit/script.ts";

export { md } from "../config/scratch.ts";

/** Paths below the home, as the option `agentFiles` takes them. */
export const inHome = (files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`../../${path}`, text]));

/** An agent that is named after its role. */
export const as = (role, args = {}) => spawn(role, { agent_type: role, ...args });

/** Has root make the calls at once and wait for the agents. */
export async function delegate(calls, files, script = {}, options = {}) {
  const pi = await startPi(
    { root: [together(...calls), waitAll()], ...script },
    { agentFiles: inHome(files), ...options },
  );
  await pi.prompt();
  return pi;
}

export const roleList = (pi) =>
  pi.model
    .last("root")
    .body.tools.find((tool) => tool.function.name === "spawn_agent")
    .function.description.split("Roles:\n")[1];

export const systemPrompt = (pi, name) => pi.model.last(name).messages[0].text;

export const workTools = (pi, name) =>
  pi.model
    .last(name)
    .tools.filter((tool) => !/_agents?$|^(send_message|followup_task|chimera_stats)$/.test(tool))
    .toSorted();
