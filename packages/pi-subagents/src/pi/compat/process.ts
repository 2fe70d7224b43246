// Patches of Pi's start and end: they put work before its quitting, and make `pi -p --no-session` with no prompt stand
// in for the Pi that has quit.
import { AgentSession, type ExtensionRunner } from "@earendil-works/pi-coding-agent";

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

/** `work` comes before any extension hears that Pi quits, so guards and servers are still there. It must not reject. */
export function beforeQuit(runner: ExtensionRunner, work: () => Promise<void>): void {
  const emit = runner.emit.bind(runner);
  runner.emit = async (event) => {
    if (event.type === "session_shutdown" && event.reason === "quit") await work();
    return emit(event);
  };
}

/**
 * At SIGHUP, SIGTERM or a dead terminal, Pi kills every command at once and is gone within seconds. This lets it hear of
 * them only after `work`, which must not reject.
 */
export function delayHangUp(work: (cause: "SIGHUP" | "SIGTERM" | "terminal") => Promise<void>): void {
  for (const signal of ["SIGHUP", "SIGTERM"] as const) {
    const others = process.listeners(signal);
    const ours = (): void =>
      void work(signal).then(() => {
        if (!process.listeners(signal).includes(ours)) return;
        for (const listener of others) process.on(signal, listener);
        process.off(signal, ours);
        if (!process.emit(signal, signal)) process.kill(process.pid, signal);
      });
    process.on(signal, ours);
    for (const listener of others) process.off(signal, listener);
  }
  for (const stream of [process.stdin, process.stdout, process.stderr] as NodeJS.EventEmitter[]) {
    if (!("isTTY" in stream && stream.isTTY)) continue;
    const emit = stream.emit.bind(stream);
    stream.emit = (event: string, ...args: unknown[]): boolean => {
      if (event !== "error") return emit(event, ...args);
      void work("terminal").then(() => stream.listenerCount(event) && emit(event, ...args));
      return true;
    };
  }
}
