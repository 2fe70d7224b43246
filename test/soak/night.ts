// Kills Pi while a workflow runs, and either Pi while it is being handed to a headless one or back. Then it is audited.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Home } from "../kit/home.ts";
import { type Model, startModel } from "../kit/model.ts";
import { Pi } from "../kit/pi.ts";
import { keepersOf, killAll, processesOf } from "../kit/processes.ts";
import { until } from "../kit/until.ts";
import { Disk, type Entry, linesOf } from "./disk.ts";
import type { Ledger } from "./ledger.ts";
import { JOBS, nightHome, NightModel, RESULT } from "./night-job.ts";

/** From the first sign of a hand-over on the disk, most are over within this. */
const HAND_OVER_MS = 400;
const EXIT_MS = 30_000;

const linesIn = (file: string): string[] => (existsSync(file) ? readFileSync(file, "utf8").trim().split("\n") : []);

class Night {
  readonly #ledger: Ledger;
  readonly #model: Model;
  readonly #mind: NightModel;
  readonly #home: Home;
  #pi: Pi;
  #disk = new Disk("", "");
  #startMs = 0;

  constructor(ledger: Ledger, model: Model, home: Home) {
    [this.#ledger, this.#model, this.#home, this.#mind] = [ledger, model, home, new NightModel(ledger)];
    model.script = { "*": this.#mind.reply };
    this.#pi = new Pi(model, home, { args: ["--mode", "rpc"] });
  }

  get #isOver(): boolean {
    return ["completed", "errored"].includes(this.#disk.statuses["/root/night"] ?? "");
  }

  get #isDetached(): boolean {
    const { folder } = this.#disk;
    return existsSync(join(dirname(folder), ".detached", `${folder.slice(dirname(folder).length + 1)}.json`));
  }

  #open(): void {
    this.#ledger.faults.errors += this.#pi.errors.length + Number(Boolean(this.#pi.exit?.code));
    this.#pi = new Pi(this.#model, this.#home, { args: ["--continue", "--mode", "rpc"] });
  }

  /** Lets a few requests be answered, from now on. */
  #letWork(): void {
    this.#mind.allowed = Math.floor(this.#ledger.moment() * 4);
  }

  async #kill(whom: "user's" | "headless", isHandOver = true): Promise<void> {
    const { tally, faults } = this.#ledger;
    const keepers = whom === "headless" ? keepersOf(this.#home) : [];
    if (whom === "user's" ? this.#pi.exit : !keepers.length) return;
    tally.kills++;
    tally.inHandOvers += Number(isHandOver);
    if (whom === "headless") return killAll(keepers);
    await this.#pi.kill();
    // What is left must be a headless Pi that has the agents in plain sight, or nothing.
    const isInOrder = (): boolean =>
      !processesOf(this.#home).length ||
      (this.#isDetached &&
        keepersOf(this.#home).some(({ pid }) => this.#disk.locks.some((name) => name.startsWith(`${pid}-`))));
    await until(async () => isInOrder() || sleep(50), undefined, EXIT_MS).catch(() => faults.leftRunning++);
  }

  async #killWhileLeaving(whom: "user's" | "headless"): Promise<void> {
    const [pi, { moment }] = [this.#pi, this.#ledger];
    const from = pi.notices.length;
    const hasEnded = (): boolean =>
      Boolean(pi.exit) || pi.notices.slice(from).some((text) => text.startsWith("Not detached"));
    pi.write({ type: "prompt", message: "/agents detach" });
    if (moment() < 0.2) await sleep(moment() * this.#startMs);
    else await pi.until(() => this.#isDetached || hasEnded());
    this.#letWork();
    await sleep(moment() * HAND_OVER_MS);
    await this.#kill(whom);
    await pi.until(hasEnded);
  }

  async #killWhileReturning(whom: "user's" | "headless"): Promise<void> {
    await this.#pi.type("/agents detach");
    if (!this.#isDetached) return;
    await this.#pi.until(() => this.#pi.exit);
    this.#open();
    await this.#pi.until(() => existsSync(join(this.#disk.folder, "request-back.json")) || !this.#isDetached);
    this.#letWork();
    await sleep(this.#ledger.moment() * HAND_OVER_MS);
    await this.#kill(whom);
  }

  async #killAtWork(): Promise<void> {
    this.#mind.allowed = 1 + Math.floor(this.#ledger.moment() * 4);
    await this.#pi.until(() => this.#mind.allowed < 1 || this.#isOver);
    await sleep(this.#ledger.moment() * 300);
    await this.#kill("user's", false);
  }

  /** Does as a user would. */
  async #comeBack(): Promise<void> {
    if (this.#pi.exit) this.#open();
    await this.#pi.until(async () => !(await this.#pi.command("/agents")).includes("read only") || sleep(100));
    await this.#pi.type("/agents resume all");
  }

  async #undoOne(): Promise<void> {
    this.#pi.write({ type: "prompt", message: "/agents undo w0" });
    await sleep(this.#ledger.moment() * 250);
    if (this.#ledger.wantsKills) await this.#kill("user's", false);
    await this.#comeBack();
    await this.#pi.type("/agents undo w0");
  }

  async run(): Promise<void> {
    const ledger = this.#ledger;
    const { sessionFile, sessionId } = await this.#pi.call<{ sessionFile: string; sessionId: string }>("get_state");
    this.#startMs = performance.now() - this.#pi.startedAt;
    this.#disk = new Disk(sessionFile, sessionId);
    await this.#pi.type("/night");
    while (ledger.wantsKills && !this.#isOver) {
      const [kind, whom] = [ledger.moment(), ledger.moment() < 0.5 ? "user's" : "headless"] as const;
      await (kind < 0.4
        ? this.#killAtWork()
        : kind < 0.8
          ? this.#killWhileLeaving(whom)
          : this.#killWhileReturning(whom));
      await this.#comeBack();
    }
    this.#mind.allowed = Infinity;
    await this.#pi.until(() => this.#isOver);
    await this.#undoOne();
    await this.#pi.prompt("Report.");
    await this.#pi.quit();
    await until(async () => !processesOf(this.#home).length || sleep(50), undefined, EXIT_MS).catch(
      () => ledger.faults.leftRunning++,
    );
    this.#audit();
  }

  #audit(): void {
    const [{ tally, faults }, { root, cwd }, { events, session }] = [this.#ledger, this.#home, this.#disk];
    const steps = linesIn(join(root, "steps"));
    const applied = JOBS.filter((job) => job.startsWith("w"));
    // How often each thing happened, and how often it should have.
    const counts: [what: string, found: number, wanted: number][] = [
      ["the result", this.#model.last("root").count(RESULT), 1],
      ["agents", events.filter(({ type }) => type === "spawned").length, JOBS.length + 1],
      ...applied.map((job): (typeof counts)[number] => [
        `${job}.txt`,
        linesIn(join(cwd, `${job}.txt`)).length,
        Number(job !== "w0"),
      ]),
    ];
    const times = JOBS.map((job) => steps.filter((step) => step === job).length);
    const wrong = counts.filter(([, found, wanted]) => found !== wanted);
    const spent = events.reduce((sum, { type, spend }) => sum + (type === "spent" ? (spend?.usage.cost ?? 0) : 0), 0);
    const billed = linesOf<Entry>(session).reduce((sum, { usage }) => sum + (usage?.cost.total ?? 0), 0);
    tally.nights++;
    tally.results += JOBS.length + 1;
    tally.steps += JOBS.length;
    faults.lost += wrong.filter(([, found, wanted]) => found < wanted).length + times.filter((count) => !count).length;
    faults.doubled += wrong.filter(([, found, wanted]) => found > wanted).length;
    faults.ranAgain += times.filter((count) => count > 1).length;
    faults.wrongTotals += Number(Math.abs(spent - billed) > 1e-8);
    faults.errors += this.#pi.errors.length;
    console.error(`${tally.kills} kills`, ...wrong.map(([what, found, wanted]) => `${what}: ${found}, not ${wanted}`));
  }
}

export async function soakNight(ledger: Ledger): Promise<void> {
  const model = await startModel({});
  const home = nightHome(model.url);
  try {
    await new Night(ledger, model, home).run();
  } catch (error) {
    ledger.faults.errors++;
    console.error(error);
  } finally {
    killAll(processesOf(home));
    model.close();
  }
  ledger.close(home);
}
