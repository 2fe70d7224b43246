// An extension that uses pi-subagents' API. Try it: pi -e examples/review.ts, then /review
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { Agents, ConnectRequest } from "@pi-chimera/pi-subagents/api";

const ANGLES = ["bugs", "missing tests"];

function connect(pi: ExtensionAPI): Agents {
  let found: Agents | undefined;
  const request: ConnectRequest = { version: 1, reply: (agents) => (found = agents) };
  pi.events.emit("pi-subagents:connect", request);
  if (!found) throw new Error("/review needs pi-subagents.");
  return found;
}

async function review(agents: Agents, ui: ExtensionContext["ui"]): Promise<string> {
  const unsubscribe = agents.subscribe(({ path, status }) => ui.setStatus("review", `${path} is ${status}`));
  try {
    const results = await Promise.all(
      ANGLES.map((angle) =>
        agents.run({ agent_type: "reviewer", message: `Review the uncommitted changes for ${angle}.` }),
      ),
    );
    return results.map(({ status, answer }, index) => `${ANGLES[index]} (${status}):\n${answer}`).join("\n\n");
  } finally {
    unsubscribe();
    ui.setStatus("review", undefined);
  }
}

export default function register(pi: ExtensionAPI): void {
  pi.registerCommand("review", {
    description: "Review the uncommitted changes from two angles",
    async handler(_args, { ui, hasUI }) {
      const report = review(connect(pi), ui);
      // Pi holds back all that the user types until a command returns. With no UI, it exits then.
      if (hasUI) void report.catch(String).then((text) => ui.notify(text));
      else console.error(await report);
    },
  });
}
