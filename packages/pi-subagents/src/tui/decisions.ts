// What the user can do with an agent's changes from the viewer. Each asks first.
import type { KeyId } from "@earendil-works/pi-tui";
import type { Changes } from "../api/agents.ts";
import { shortPath } from "../api/paths.ts";
import type { UserControls } from "../api/user.ts";
import type { AgentView } from "../api/views.ts";
import { listed } from "../base/text.ts";

export interface Decision {
  key: KeyId;
  label: string;
  question: string;
  /** Returns what to tell the user. */
  run(): Promise<string>;
}

export function decisionsFor(
  user: UserControls,
  { path, worktree, isAtWork, descendantsAtWork, changedFiles, isUndone }: AgentView,
): Decision[] {
  if (worktree?.activity || isAtWork || (!worktree && (!changedFiles || descendantsAtWork))) return [];
  const name = shortPath(path);
  const { changes, problem, canUndo } = worktree ?? { changes: isUndone ? "undone" : "applied", canUndo: !isUndone };
  const said = (verb: string, { note = "" }: Changes): string => `${verb} the changes of ${name}. ${note}`;
  const close = (key: KeyId, label: "apply" | "discard", verb: string): Decision => ({
    key,
    label,
    question: `Close ${name} and ${label} its changes?`,
    run: async () => said(verb, await user.execute("close", { target: path, changes: label })),
  });
  const how = problem === "check" ? "anyway" : "with markers";
  const decisions: (Decision | false | undefined)[] = [
    ["kept", "undone", "discarded"].includes(changes) && close("a", "apply", "Applied"),
    problem && {
      key: "m",
      label: `apply ${how}`,
      question: `Apply the changes of ${name} ${how}?`,
      run: async () => said("Applied", await user.applyAnyway(path)),
    },
    changes === "kept" && close("x", "discard", "Discarded"),
    canUndo && {
      key: "u",
      label: "undo",
      question: `Take the changes of ${name} out of your files?`,
      async run() {
        const files = listed(await user.undo(path), 5);
        return files ? `Undid the changes of ${name} in ${files}.` : `The changes of ${name} are not in your files.`;
      },
    },
  ];
  return decisions.filter((decision) => typeof decision === "object");
}
