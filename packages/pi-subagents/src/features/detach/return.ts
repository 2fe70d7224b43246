// Coming back: follows agents that another Pi has, asks a headless one for them, and takes them over when they are free.
import { rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { ROOT } from "../../api/paths.ts";
import { foreignLock } from "../../base/process-lock.ts";
import { plural } from "../../base/text.ts";
import { compareWithJournal } from "../../pi/billing.ts";
import type { Detached, HandOver } from "../../storage/detached.ts";
import { obeyRequests, POLL_MS } from "./away.ts";
import type { Detachable } from "./claim.ts";

/** A keeper with no command to wait for lets go within this. */
const QUICK_MS = 5000;
const STOP_MS = 20_000;
/** Other sessions stop mentioning finished agents after a week. */
const NEWS_MS = 7 * 86_400_000;

const OUTCOMES = {
  finished: "have finished",
  needs_user: "need you",
  stopped: "were stopped",
  refused: "were interrupted",
};

function howTheyAre({ hasPi }: Detached, { outcome, doing = {} }: HandOver): string {
  if (outcome || !hasPi) return OUTCOMES[outcome ?? "refused"];
  const isNeeded = Object.values(doing).some(({ needsUser }) => needsUser);
  return `are at work in the background${isNeeded ? ", and need you" : ""}`;
}

export class Return {
  readonly #attached: Detachable;
  #timer?: NodeJS.Timeout;
  #startedAt = 0;
  #isHurrying = false;
  readonly #hasStarted = Promise.withResolvers<void>();

  constructor(attached: Detachable) {
    this.#attached = attached;
    attached.lifecycle.reopened.add(() => this.#arrive());
    this.#arrive();
  }

  /** Call it once every extension has started. */
  start(hasUI: boolean): void {
    const { root, tree, lifecycle, claim } = this.#attached;
    if (claim.started) return;
    claim.started = { hasUI };
    this.#startedAt = Date.now();
    // The terminal draws the session's history after this, and would push an earlier line off the screen.
    if (root.binding.current?.ctx.mode === "tui") setTimeout(this.#hasStarted.resolve);
    else this.#hasStarted.resolve();
    // A moment later, when Pi has also taken in the skills that extensions bring.
    this.#schedule(0);
    if (!claim.isEntitled) lifecycle.follow();
    if (hasUI) this.sayWhyNotHere();
    // A script that stops them, or lists them, knows of them.
    if (!hasUI && process.argv.some((argument) => /^\/agents (stop (?!all)|history)/.test(argument))) return;
    const others = (claim.files?.others ?? []).flatMap((files) => {
      const { handOver } = files;
      if (handOver?.cwd !== tree.config.place.cwd || handOver.outcome === "stopped") return [];
      return handOver.outcome === "finished" && Date.now() - handOver.since > NEWS_MS ? [] : [{ files, handOver }];
    });
    const first = others.find(({ files }) => files.hasPi) ?? others.at(-1);
    if (!first) return;
    const rest = others.length > 1 ? ` /agents history has ${others.length - 1} more.` : "";
    this.#say(
      `Detached agents of another session ${howTheyAre(first.files, first.handOver)}.${rest} To open it: ${first.handOver.open}`,
    );
  }

  #say(text: string): void {
    void this.#hasStarted.promise.then(() => this.#attached.root.binding.say(text, "info"));
  }

  sayWhyNotHere(): void {
    const { tree } = this.#attached;
    if (tree.store.elsewhere === "detached" && !this.#isAsking) tree.warnOnce(tree.readOnlyReason ?? "");
  }

  close(): void {
    clearTimeout(this.#timer);
    if (this.#isAsking) this.#attached.claim.files?.done("back");
  }

  get #isAsking(): boolean {
    const { tree, claim } = this.#attached;
    // The headless Pi may let go between two looks at its lock, and the agents then count as left.
    return Boolean(tree.store.elsewhere) && claim.isEntitled;
  }

  /** Keeps looking for as long as the agents are elsewhere. A script's Pi looks only when it is given a command. */
  #schedule(ms: number): void {
    const { tree, claim } = this.#attached;
    clearTimeout(this.#timer);
    if (!tree.store.elsewhere || !claim.started?.hasUI) return;
    this.#timer = setTimeout(() => {
      try {
        this.#look();
      } catch (error) {
        tree.warnOnce(`The agents in the other Pi cannot be followed: ${String(error)}`);
      }
      this.#schedule(POLL_MS);
    }, ms).unref();
  }

  #look(): void {
    const { tree, lifecycle, claim } = this.#attached;
    if (!tree.store.elsewhere) return;
    // A forgotten Pi must not take the journal from one that the user is about to open.
    lifecycle.follow(this.#isAsking || claim.isGranted);
    if (!this.#isAsking) return;
    claim.files?.ask({ want: "back" });
    if (this.#isHurrying) claim.files?.ask({ want: "now" });
  }

  async #lookUntil(deadline: number): Promise<void> {
    for (this.#look(); this.#isAsking && Date.now() < deadline; this.#look()) await sleep(POLL_MS / 4);
  }

  /** What the user types right after opening should find the agents here, if that takes only a moment. */
  async awaitArrival(): Promise<void> {
    if (this.#isAsking) await this.#lookUntil(this.#startedAt + QUICK_MS);
  }

  /**
   * Called whenever the journal has been opened. If this Pi has the agents now, it catches up with what another did.
   */
  #arrive(): void {
    const { tree, claim, root } = this.#attached;
    const { files } = claim;
    this.#schedule(POLL_MS);
    if (tree.readOnlyReason || !files) return;
    root.shared.catchUp();
    compareWithJournal(root.binding, root.session.sessionManager, tree.store);
    [claim.isGranted, this.#isHurrying] = [false, false];
    const { handOver } = files;
    if (!handOver) return;
    obeyRequests(this.#attached, files);
    files.forget();
    for (const { from, text } of handOver.said) if (from) root.tellUser(from, text);
    const { size } = tree.state.unfinished;
    const wasCut = !handOver.outcome && !handOver.isHanded;
    const ending = wasCut
      ? "were interrupted: the Pi that had them was cut off"
      : OUTCOMES[handOver.outcome ?? "finished"];
    const news = size ? `${plural(size, "detached agent")} came back.` : `The detached agents ${ending}.`;
    const warnings = handOver.said.flatMap(({ from, text }) =>
      from ? [] : [`While you were away: ${text.split("\n")[0]}`],
    );
    this.#say([news, ...new Set(warnings)].join("\n"));
  }

  async takeBack(): Promise<boolean> {
    const { tree, claim, root } = this.#attached;
    const { binding } = root;
    if (!tree.store.elsewhere || !claim.files) return false;
    const confirm = async (title: string, message: string): Promise<boolean> =>
      (await binding.current?.ctx.ui.confirm(title, message)) ?? false;
    claim.isGranted = true;
    const foreign = (): string | undefined => claim.files && foreignLock(claim.files.folder)?.file;
    await this.#lookUntil(root.hasUser() || foreign() ? Date.now() + QUICK_MS : Infinity);
    if (tree.store.elsewhere && foreign()) {
      const risk =
        "It had another host name, so it cannot be asked. If it is still running, both Pis would do the same work.";
      if (await confirm("Is the Pi that had this session gone?", risk)) rmSync(foreign() ?? "", { force: true });
    } else if (this.#isAsking) {
      this.#isHurrying = await confirm("Take the agents back now?", "That ends the commands that they are running.");
    }
    await this.#lookUntil(this.#isHurrying ? Date.now() + STOP_MS : 0);
    claim.isGranted &&= tree.store.elsewhere === "detached";
    return !tree.readOnlyReason;
  }

  async stop(target: string): Promise<string | undefined> {
    const { tree, claim, root, user } = this.#attached;
    const own = claim.files;
    const isOwn = target === "all" || user.isAddress(target) || target === root.id;
    const named =
      own?.others.filter(({ handOver }) => target.length >= 8 && handOver?.sessionId.startsWith(target)) ?? [];
    if (named.length > 1) throw new Error(`${named.length} detached sessions begin with ${target}. Give the whole id.`);
    const files = isOwn ? tree.store.elsewhere === "detached" && own : named[0];
    const handOver = files && files.handOver;
    if (!files || !handOver) return undefined;
    if (!files.hasPi && !handOver.isHanded) return `Those agents ${howTheyAre(files, handOver)}, and none is at work.`;
    const isOne = files === own && target !== "all" && target !== root.id;
    files.ask({ want: "stop", paths: [...files.toStop, isOne ? user.agent(target).path : ROOT] });
    // With no Pi behind them, the next one that opens the session stops them before they can go on.
    for (const until = Date.now() + STOP_MS; files.toStop.length && files.hasPi; await sleep(POLL_MS / 4)) {
      if (Date.now() > until) throw new Error("The headless Pi has not answered yet. It stops them when it does.");
    }
    return `Stopped ${isOne ? target : "the detached agents"}. To continue: ${handOver.open}, then /agents resume ${isOne ? target : "all"}`;
  }
}
