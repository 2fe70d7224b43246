// A workflow's transcript, as a Pi session, so that whatever shows an agent's shows this too.
import { type SessionEntry, SessionManager } from "@earendil-works/pi-coding-agent";
import type { Notebook, Step } from "../../engine/script-port.ts";
import { tapEntries } from "../../pi/compat/entries.ts";
import { noUsage } from "../../pi/spend.ts";

const STEP = "pi-subagents:step";
const LOG = "pi-subagents:log";

/** With no step, it says that the provisional steps before it are to be made again. */
interface Stored {
  round: number;
  step?: Step;
}

export function openNotebook(history: object[], round: number, record: (entry: object) => void): Notebook {
  const entries = history as SessionEntry[];
  let steps: Step[] = [];
  const logged = new Map<unknown, number>();
  for (const entry of entries) {
    if (entry.type === "custom" && entry.customType === STEP && (entry.data as Stored).round === round) {
      const { step } = entry.data as Stored;
      if (step) steps.push(step);
      else steps = steps.filter(({ isProvisional }) => !isProvisional);
    } else if (
      entry.type === "custom_message" &&
      entry.customType === LOG &&
      (entry.details as Stored).round === round
    ) {
      logged.set(entry.content, (logged.get(entry.content) ?? 0) + 1);
    }
  }
  const session = SessionManager.inMemory(process.cwd(), undefined, entries);
  tapEntries(session, record);
  return {
    steps,
    mail({ text, details }) {
      session.appendMessage(
        Object.assign({ role: "user" as const, content: text, timestamp: Date.now() }, { details }),
      );
    },
    log(text) {
      const before = logged.get(text);
      if (before) logged.set(text, before - 1);
      else session.appendCustomMessageEntry(LOG, text, true, { round });
    },
    step: (step) => void session.appendCustomEntry(STEP, { round, step }),
    forgetProvisional: () => void session.appendCustomEntry(STEP, { round }),
    answer(text) {
      session.appendMessage({
        role: "assistant",
        content: [{ type: "text", text }],
        api: "workflow",
        provider: "workflow",
        model: "script",
        usage: noUsage(),
        stopReason: "stop",
        timestamp: Date.now(),
      });
    },
  };
}
