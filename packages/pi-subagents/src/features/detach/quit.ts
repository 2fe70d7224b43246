// What becomes of the agents when Pi quits, and the line that says so.
import { writeSync } from "node:fs";
import type { AgentSession } from "@earendil-works/pi-coding-agent";
import { shortPath } from "../../api/paths.ts";
import { lazy } from "../../base/lazy.ts";
import { listed, plainText, plural } from "../../base/text.ts";
import { hasUnapplied } from "../../core/state.ts";
import { aroundControls } from "../../pi/compat/extensions.ts";
import { beforeQuit, delayHangUp } from "../../pi/compat/process.ts";
import { askedExtensions, guardsTools } from "../../policy/extensions.ts";
import { commandToOpen, type Detachable } from "./claim.ts";
import type { Left } from "./leave.ts";

const loadLeave = lazy(() => import("./leave.ts"));

// Signals belong to the process, which outlives sessions and reloads.
const KEY = Symbol.for("@pi-chimera/pi-subagents:quit");
const shared = ((globalThis as Record<symbol, unknown>)[KEY] ??= {}) as { quit?: Quit; isDelaying?: boolean };

function say(text: string): void {
  try {
    writeSync(2, `${plainText(text)}\n`);
  } catch {
    // The terminal is gone.
  }
}

const countSaved = ({ sessionManager }: AgentSession): number =>
  sessionManager.getEntries().filter(({ type }) => type === "custom").length;

/**
 * A guard that the user has switched by a command may keep that only in memory, where no other Pi can get at it. Pi
 * cannot tell, so a guard is suspected when a command of its has run and added nothing to the session. Returns a
 * function that puts the suspicion into words, if there is one. It is valid until the extensions are loaded again.
 */
function watchGuardCommands({ root, tree }: Detachable): () => string | undefined {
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
    const asked = askedExtensions(snapshot, tree.config.settings).filter((path) => guards.includes(path));
    const [path, names] = [...unsaved].find(([each, used]) => used.size && asked.includes(each)) ?? [];
    if (!names) return undefined;
    return `You have used ${[...names].join(", ")} of the guard ${path}, which saved nothing in the session. What it holds only in memory cannot be carried over.`;
  };
}

export class Quit {
  readonly #attached: Detachable;
  readonly #nobodyToAsk = new AbortController();
  #suspicion: () => string | undefined = () => undefined;
  /** The hand-over that is under way or over. */
  #leaving?: Promise<Left>;
  #quitting?: Promise<void>;

  constructor(attached: Detachable) {
    this.#attached = attached;
    attached.tree.updates.add(() => this.#watchSignals());
  }

  /** Call it whenever the extensions have been loaded and have started. */
  start(): void {
    const { extensionRunner } = this.#attached.root.session;
    this.#suspicion = watchGuardCommands(this.#attached);
    beforeQuit(extensionRunner, () => this.#quit());
    shared.quit = this;
  }

  get #hasWork(): boolean {
    const { tree, suspension } = this.#attached;
    return !tree.readOnlyReason && tree.state.unfinished.size + suspension.abortedScripts.size > 0;
  }

  #watchSignals(): void {
    const { tree, root } = this.#attached;
    if (shared.isDelaying || shared.quit !== this || !this.#hasWork) return;
    if (tree.config.settings.onQuit !== "detach" && root.binding.current?.ctx.mode !== "tui") return;
    shared.isDelaying = true;
    delayHangUp(async (cause) => shared.quit?.hungUp(cause));
  }

  /** A terminal that closes says so several times. A SIGTERM on top of a quit means that somebody is impatient. */
  hungUp(cause: string): Promise<void> {
    if (cause === "SIGTERM" && this.#quitting) this.#attached.suspension.hurry();
    return this.#quit();
  }

  async detach(): Promise<string> {
    const { leaveByCommand } = await loadLeave();
    if (this.#leaving) return "";
    const { isDetached, trouble } = await (this.#leaving = leaveByCommand(
      this.#attached,
      this.#suspicion(),
      this.#nobodyToAsk.signal,
    ));
    if (!isDetached) this.#leaving = undefined;
    if (!isDetached && trouble) throw new Error(`Not detached. ${trouble}`);
    if (!isDetached) return "Not detached. The agents go on here.";
    this.#attached.root.session.extensionRunner.createContext().shutdown();
    return "";
  }

  #quit(): Promise<void> {
    this.#nobodyToAsk.abort();
    return (this.#quitting ??= this.#leave().then(
      (left) => this.#sayWhatIsLeft(left),
      (error: unknown) => say(String(error)),
    ));
  }

  async #leave(): Promise<Left | undefined> {
    const { tree, suspension, root } = this.#attached;
    const byCommand = await this.#leaving;
    if (byCommand?.isDetached || !this.#hasWork) return byCommand;
    // At once, so that what the terminal has taken with it fails no task.
    if (tree.config.settings.onQuit === "detach") void suspension.begin();
    tree.config = await root.readConfiguration(tree.config);
    if (tree.config.settings.onQuit !== "detach") return undefined;
    const { leaveOnQuit } = await loadLeave();
    return (this.#leaving = leaveOnQuit(this.#attached, this.#suspicion(), say));
  }

  #sayWhatIsLeft({ isDetached, trouble }: Left = { isDetached: false }): void {
    const { tree, claim, root } = this.#attached;
    const { state, store } = tree;
    const handOver = claim.files?.handOver;
    const open = handOver?.open ?? commandToOpen(root.session);
    const atWork = plural(state.unfinished.size, "agent");
    const unapplied = [...state.agents.values()].filter((agent) => hasUnapplied(agent) && !state.unfinished.has(agent));
    const changes = listed(
      unapplied.map(({ path }) => shortPath(path)),
      4,
    );
    let line: string[] = [];
    if (isDetached || (handOver && store.elsewhere)) {
      line = [
        trouble ? `${atWork} will go on when you are back.` : `${atWork} left in the background.`,
        `To come back${handOver?.options.length ? ", with the options that they need" : ""}: ${open}`,
      ];
    } else if (!store.readOnlyReason && root.hasUser() && (state.unfinished.size || changes)) {
      const how = state.unfinished.size ? "/agents resume all" : "/agents";
      line = [
        state.unfinished.size ? `${atWork} interrupted; /agents detach would have left them at work.` : "",
        changes && `The changes of ${changes} are not applied.`,
        store.folder ? `To go on: ${open}, then ${how}` : "With --no-session they cannot be continued.",
      ];
    }
    const text = [trouble, ...line].filter(Boolean).join(" ");
    if (!text || !(isDetached || trouble || root.hasUser())) return;
    // At the exit the terminal has its own screen back. An RPC client is told by a notice, unless this Pi has let go.
    if (root.binding.current?.ctx.mode === "rpc" && !isDetached) root.binding.say(text, "info");
    else process.once("exit", () => say(text));
  }
}
