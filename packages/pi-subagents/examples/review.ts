// An extension that uses pi-subagents' API. Try it: pi -e examples/review.ts, then /review
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { Agents, ConnectRequest } from "@pi-chimera/pi-subagents/api";

const ANGLES = ["bugs", "missing tests"];

function connect(pi: ExtensionAPI): Agents {
  let found: Agents | undefined;
  const request: ConnectRequest = { version: 1, reply: (agents) => (found = agents) };
  pi.events.emit("pi-subagents:connect", request);
  if (!found) throw new Error("/review needs pi-subagents.");
  return found;
}

export default function review(pi: ExtensionAPI): void {
  pi.registerCommand("review", {
    description: "Review the uncommitted changes from two angles",
    async handler(_args, { ui }) {
      const agents = connect(pi);
      const unsubscribe = agents.subscribe(({ path, status }) => ui.setStatus("review", `${path} is ${status}`));
      try {
        const reviews = ANGLES.map((angle) =>
          agents.run({ agent_type: "reviewer", message: `Review the uncommitted changes for ${angle}.` }),
        );
        const results = await Promise.all(reviews);
        ui.notify(results.map(({ status, answer }, index) => `${ANGLES[index]} (${status}):\n${answer}`).join("\n\n"));
      } finally {
        unsubscribe();
        ui.setStatus("review", undefined);
      }
    },
  });
}
