// The life of a tree in this Pi: recovering it, reading the settings again, following another Pi, and closing it.
import { depthOf, parentOf } from "../api/paths.ts";
import { Refusal } from "../api/refusal.ts";
import { errorText } from "../base/text.ts";
import { Listeners, waitAtMost } from "../base/waiting.ts";
import type { Configuration } from "../core/settings.ts";
import { agentAt, isAgent, shownStatus } from "../core/state.ts";
import type { Store } from "./ports.ts";
import type { Service } from "./service.ts";
import type { Supervisor } from "./supervisor.ts";
import type { Suspension } from "./suspension.ts";
import type { Tree } from "./tree.ts";

const HALT_MS = 8000;

interface Parts {
  tree: Tree;
  supervisor: Supervisor;
  suspension: Suspension;
  services: Service[];
  openStore(): Store;
}

export class Lifecycle {
  /** The store has been opened again, and the tree has a new state. */
  readonly reopened = new Listeners<[]>();
  readonly #parts: Parts;
  #readingRoles?: Promise<void>;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Call it once, when every service is there. */
  start(): void {
    const { tree } = this.#parts;
    tree.events.add((events) => {
      for (const event of events) {
        if (event.type !== "status") continue;
        const [{ path }, status] = [event, shownStatus(event)];
        const { role, id: sessionId } = agentAt(tree.state, path).spec;
        tree.root.announce({ path, parent: parentOf(path), role, status, sessionId });
      }
    });
    this.#recover();
    this.#warnOfProblems();
  }

  /**
   * Throws if no task may start now, and is called before each. The spawns of one reply share one reading of the roles.
   */
  async assertStartable(): Promise<void> {
    const { tree } = this.#parts;
    this.#readingRoles ??= this.#rereadRoles().finally(() => (this.#readingRoles = undefined));
    await this.#readingRoles;
    tree.assertWritable();
    if (tree.incompatibility) throw new Refusal("incompatible_pi", tree.incompatibility);
    if (tree.config.error) throw new Refusal("bad_settings", tree.config.error);
  }

  async #rereadRoles(): Promise<void> {
    const { tree } = this.#parts;
    const before = tree.config;
    const current = await tree.root.rereadRoles(before);
    // A refresh in the meantime has read more, and later.
    this.#adopt(tree.config === before ? current : tree.config);
  }

  /** For when the user acts: reads all the settings again. */
  async refresh(): Promise<void> {
    const { tree, supervisor } = this.#parts;
    this.#adopt(await tree.root.readConfiguration(tree.config));
    if (tree.readOnlyReason) return;
    tree.store.flush();
    supervisor.reschedule();
  }

  #adopt(config: Configuration): void {
    const { tree } = this.#parts;
    tree.config = config;
    this.follow();
    if (!tree.isClosed) this.#warnOfProblems();
  }

  /** Shows what another Pi has done to the agents, and with `mayTake` takes them over once it has let go. */
  follow(mayTake = true): void {
    const { tree, supervisor } = this.#parts;
    if (tree.isClosed) return;
    if (mayTake && tree.store.isStale) {
      tree.store.close();
      tree.store = this.#parts.openStore();
      supervisor.reset();
      this.#recover();
      this.reopened.emit();
    } else if (!tree.store.follow()) return;
    tree.updates.emit();
  }

  /** Pi has done something that no promise can be kept with. Agents at work pause, and no other starts. */
  declareIncompatible(why: string): void {
    const { tree, supervisor } = this.#parts;
    if (tree.incompatibility) return;
    tree.incompatibility = why;
    tree.root.warn(why);
    if (tree.readOnlyReason) return;
    const parentsFirst = [...tree.state.unfinished].toSorted((a, b) => depthOf(a.path) - depthOf(b.path));
    supervisor.finish(parentsFirst, { status: "paused", cause: why });
  }

  async close(): Promise<void> {
    const { tree, supervisor, suspension, services } = this.#parts;
    if (tree.isClosed) return;
    const halting = supervisor.halt();
    supervisor.cancelStarts("This session is closing.");
    suspension.requeueAbortedScripts();
    await waitAtMost(
      halting.then(() => Promise.all(services.map(async (service) => service.close?.()))),
      HALT_MS,
    );
    tree.isClosed = true;
    tree.updates.emit();
    tree.store.close();
  }

  #warnOfProblems(): void {
    const { tree } = this.#parts;
    const { error, warnings, roleWarnings } = tree.config;
    const unsaid = (problems: (string | undefined)[]): string[] =>
      problems.filter((text): text is string => text !== undefined && tree.isNews(text));
    // Detached agents are announced by whoever decides whether they come back.
    const news = unsaid([tree.store.elsewhere === "detached" ? undefined : tree.readOnlyReason, error, ...warnings]);
    // Roles are judged by the settings, so a mistake in those would make good roles seem flawed. A collection of hundreds
    // of roles always has a few flaws, and they get one line.
    const [first, ...rest] = unsaid(error ? [] : roleWarnings.slice(0, 20));
    if (first) news.push(rest.length ? `${first}. /agents doctor lists this and other problems with roles.` : first);
    if (news.length) tree.root.warn(`pi-subagents: ${news.join("\n")}`);
  }

  /** Only the transcripts of root and of unfinished agents are read. */
  #recover(): void {
    const { tree, supervisor, suspension } = this.#parts;
    const { root, state, store } = tree;
    if (tree.readOnlyReason || !state.agents.size) return;
    if (state.handed && root.mayGoOn()) return suspension.resume(state.handed);
    const nothing = { delivered: [], replies: [], answered: false };
    const interrupted = supervisor.recover((member) => {
      try {
        return isAgent(member) ? store.read(member) : { ...nothing, delivered: root.deliveredMail() };
      } catch (error) {
        root.warn(`The history of ${member.path} cannot be read: ${errorText(error)}`);
        return nothing;
      }
    });
    if (interrupted.length) root.announceRecovery(interrupted.map(({ path }) => path));
  }
}
