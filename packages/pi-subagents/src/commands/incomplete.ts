// With no UI, root's reply is all that a person sees, and it need not mention that an agent failed. So stderr does.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { AgentEvent } from "../api/agents.ts";
import { AGENT_EVENT } from "../api/names.ts";
import type { Connection } from "../api/user.ts";
import { oneLine, plainText } from "../base/text.ts";

export function reportIncomplete(pi: ExtensionAPI, connection: Connection): void {
  // The agents that have been given a task since Pi started, and have not completed it.
  const open = new Set<string>();
  pi.events.on(AGENT_EVENT, (event) => {
    const { path, status } = event as AgentEvent;
    if (status === "queued" || status === "running") open.add(path);
    else if (status === "completed") open.delete(path);
  });

  pi.on("session_shutdown", ({ reason }, ctx) => {
    if (ctx.hasUI || reason === "reload" || !open.size) return;
    const user = connection.user();
    // Detached agents have not failed, and the user hears of them on coming back.
    if (user.tree().isHandedOver) return;
    for (const { path, status, activity } of user.agents({ matching: (path) => open.has(path) })) {
      console.error(plainText(oneLine(`${path} did not complete (${status})${activity && `: ${activity}`}`, 500)));
    }
    open.clear();
  });
}
