// Pi with saved workflows in the user's folder.
import { startPi } from "../../../../../test/kit/scenario.ts";

export const workflow = (name, body) =>
  `export const meta = { name: "${name}", description: "For a test" };\n${body}\n`;

export const saved = (bodies) =>
  Object.fromEntries(Object.entries(bodies).map(([name, body]) => [`workflows/${name}.js`, workflow(name, body)]));

export const withWorkflows = (bodies, script = {}, options = {}) =>
  startPi(script, { ...options, agentFiles: { ...saved(bodies), ...options.agentFiles } });

/** The text of the agent's latest task. */
export const taskOf = ({ text }) => text.split("Payload:\n").at(-1).split("\n\nAnswer with")[0];

export const untilStatus = (pi, name, status) =>
  pi.until(async () => new RegExp(`^/root/${name} +${status}`, "m").test(await pi.command("/agents")), 100_000);

/** Types a command, waits for the workflow to end in that status, and returns what root is then told. */
export async function outcome(pi, line, name, status = "completed") {
  await pi.command(line);
  await untilStatus(pi, name, status);
  await pi.prompt("Well?");
  return pi.model.last("root").text;
}

export const children = (pi) => pi.model.all.filter(({ path }) => path !== "/root");
