// Patches that make `pi -p --no-session` with no prompt stand in for the Pi that has quit.
import { AgentSession } from "@earendil-works/pi-coding-agent";

type Bindings = Parameters<AgentSession["bindExtensions"]>[0];
export type Start = (onError: Bindings["onError"]) => Promise<void>;

/** Call it while extensions load. `around` gets Pi's own session before they start, and Pi quits when it returns. */
export function aroundStart(around: (session: AgentSession, start: Start) => Promise<void>): void {
  const { prototype } = AgentSession;
  const bind = Reflect.get(prototype, "bindExtensions");
  prototype.bindExtensions = function (this: AgentSession, bindings): Promise<void> {
    prototype.bindExtensions = bind;
    return around(this, (onError) => bind.call(this, { ...bindings, onError }));
  };
}

/** Gives a session that saves nothing the entries and the place of a saved one, and has it take no prompt. */
export function mirrorSession(
  session: AgentSession,
  saved: { file: string; folder: string; leaf: string | null; systemPrompt?: string; appendPrompt: string[] },
): void {
  const { sessionManager: manager, resourceLoader: loader } = session;
  if (manager.isPersisted()) throw new Error("The headless Pi would write to the session.");
  manager.setSessionFile(saved.file);
  if (saved.leaf) manager.branch(saved.leaf);
  else manager.resetLeaf();
  manager.getSessionDir = () => saved.folder;
  loader.getSystemPrompt = () => saved.systemPrompt;
  loader.getAppendSystemPrompt = () => saved.appendPrompt;
  session.prompt = session.sendCustomMessage = () => Promise.resolve();
  session.agent.streamFunction = () => {
    throw new Error("The main model does not run while the agents are detached.");
  };
}
