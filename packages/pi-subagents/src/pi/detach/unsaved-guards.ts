// A guard that the user has switched by a command may hold that only in memory, where no other Pi can get at it. Pi cannot
// tell, so a guard is suspected when a command of its has run and added nothing to the session.
import type { AgentSession } from "@earendil-works/pi-coding-agent";
import { askedExtensions, guardsTools } from "../../policy/extensions.ts";
import type { Attached } from "../attached.ts";
import { aroundControls } from "../compat/handlers.ts";

const countSaved = ({ sessionManager }: AgentSession): number =>
  sessionManager.getEntries().filter(({ type }) => type === "custom").length;

/** Returns what words the suspicion, if there is any. It holds until the extensions are loaded again. */
export function watchGuardCommands({ root, engine }: Attached): () => string | undefined {
  const { session } = root;
  /** By the path of each extension that has saved nothing: its commands and keys that have been used. */
  const unsaved = new Map<string, Set<string>>();
  for (const extension of session.resourceLoader.getExtensions().extensions) {
    const names = new Set<string>();
    unsaved.set(extension.path, names);
    aroundControls(extension, async (handle, name) => {
      const before = countSaved(session);
      names.add(name);
      await handle();
      // A guard that saves its state is taken to save all of it, and its other commands to only show it.
      if (countSaved(session) > before) unsaved.delete(extension.path);
    });
  }
  return () => {
    const snapshot = root.snapshot();
    const guards = snapshot.extensions.filter(guardsTools).map(({ path }) => path);
    const asked = askedExtensions(snapshot, engine.config.settings).filter((path) => guards.includes(path));
    const [path, names] = [...unsaved].find(([each, used]) => used.size && asked.includes(each)) ?? [];
    if (!names) return undefined;
    return `You have used ${[...names].join(", ")} of the guard ${path}, which saved nothing in the session. What it holds only in memory cannot be carried over.`;
  };
}
