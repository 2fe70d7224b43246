// Kills Pi while a workflow runs, and either Pi while it is being handed to a headless one or back. Then it is audited.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { inspect } from "node:util";
import type { Home } from "../kit/home.ts";
import { type Model, startModel } from "../kit/model.ts";
import { Pi } from "../kit/pi.ts";
import { keepersOf, killAll, processesOf } from "../kit/processes.ts";
import { until } from "../kit/until.ts";
import { Bill } from "./bill.ts";
import { Disk } from "./disk.ts";
import { errorsOf, type Ledger } from "./ledger.ts";
import { APPLIED, JOBS, nightHome, NightModel, RESULT } from "./night-job.ts";
import { untilSettingsAreFree } from "./settings-lock.ts";

/** From the first sign of a hand-over on the disk, most are over within this. */
const HAND_OVER_MS = 400;
const EXIT_MS = 30_000;

/** What a detach may say when the work has just ended, or when the soak has killed the headless Pi. */
const EXCUSES = /No agent is at work|killed by SIGKILL|ended before it had the agents/;

const textOf = (file: string): string => (existsSync(file) ? readFileSync(file, "utf8") : "");

class Night {
  readonly #ledger: Ledger;
  readonly #model: Model;
  readonly #mind: NightModel;
  readonly #home: Home;
  readonly #bill = new Bill();
  #pi: Pi;
  #disk = new Disk("", "");
  #startMs = 0;

  constructor(ledger: Ledger, model: Model, home: Home) {
    [this.#ledger, this.#model, this.#home, this.#mind] = [ledger, model, home, new NightModel(ledger)];
    model.script = { "*": this.#bill.metered(this.#mind.reply) };
    this.#pi = new Pi(model, home, { args: ["--mode", "rpc"] });
  }

  get #isOver(): boolean {
    return ["completed", "errored"].includes(this.#disk.statuses["/root/night"] ?? "");
  }

  get #isDetached(): boolean {
    const { folder } = this.#disk;
    return existsSync(join(dirname(folder), ".detached", `${folder.slice(dirname(folder).length + 1)}.json`));
  }

  /** Call it once for each Pi, when that has ended. */
  #checkPi(): void {
    const refusals = this.#pi.notices.filter((text) => text.startsWith("Not detached") && !EXCUSES.test(text));
    this.#ledger.fault("errors", [...errorsOf(this.#pi), ...refusals]);
  }

  /** Call it before each detach, which empties the headless Pi's log. */
  #checkLog(): void {
    const lines = textOf(join(this.#disk.folder, "detached.log")).split("\n");
    this.#ledger.fault(
      "errors",
      lines.filter((line) => line && !EXCUSES.test(line)),
    );
  }

  async #checkProcesses(isInOrder = (): boolean => false): Promise<void> {
    const left = (): string[] => processesOf(this.#home).map(({ line }) => line.slice(0, 200));
    await until(async () => !left().length || isInOrder() || sleep(50), undefined, EXIT_MS).catch(() =>
      this.#ledger.fault("leftRunning", left()),
    );
  }

  #checkFiles(wanted: Record<string, string>): void {
    const { cwd } = this.#home;
    for (const name of new Set([...Object.keys(wanted), ...readdirSync(cwd).filter((entry) => entry !== ".git")])) {
      const [found, text] = [textOf(join(cwd, name)), wanted[name] ?? ""];
      if (found === text && name in wanted) continue;
      this.#ledger.fault(found.includes(text) ? "doubled" : "lost", [`${name} holds ${JSON.stringify(found)}`]);
    }
  }

  #open(): void {
    this.#checkPi();
    this.#pi = new Pi(this.#model, this.#home, { args: ["--continue", "--mode", "rpc"] });
  }

  /** Lets a few requests be answered, from now on. */
  #letWork(): void {
    this.#mind.allowed = Math.floor(this.#ledger.moment() * 4);
  }

  async #kill(whom: "user's" | "headless", isHandOver = true): Promise<void> {
    const { tally } = this.#ledger;
    const keepers = whom === "headless" ? keepersOf(this.#home) : [];
    if (whom === "user's" ? this.#pi.exit : !keepers.length) return;
    tally.kills++;
    tally.inHandOvers += Number(isHandOver);
    if (whom === "headless") return killAll(keepers);
    await this.#pi.kill();
    // What is left must be a headless Pi that has the agents in plain sight, or nothing.
    await this.#checkProcesses(
      () =>
        this.#isDetached &&
        keepersOf(this.#home).some(({ pid }) => this.#disk.locks.some((name) => name.startsWith(`${pid}-`))),
    );
  }

  async #killWhileLeaving(whom: "user's" | "headless"): Promise<void> {
    const [pi, { moment }] = [this.#pi, this.#ledger];
    const from = pi.notices.length;
    const hasEnded = (): boolean =>
      Boolean(pi.exit) || pi.notices.slice(from).some((text) => text.startsWith("Not detached"));
    this.#checkLog();
    pi.write({ type: "prompt", message: "/agents detach" });
    if (moment() < 0.2) await sleep(moment() * this.#startMs);
    else await pi.until(() => this.#isDetached || hasEnded());
    this.#letWork();
    await sleep(moment() * HAND_OVER_MS);
    await this.#kill(whom);
    await pi.until(hasEnded);
  }

  async #killWhileReturning(whom: "user's" | "headless"): Promise<void> {
    this.#checkLog();
    await this.#pi.type("/agents detach");
    if (!this.#isDetached) return;
    await this.#pi.until(() => this.#pi.exit);
    this.#ledger.tally.handOvers++;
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
    await untilSettingsAreFree(this.#home);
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
    this.#checkFiles(APPLIED);
    await this.#undoOne();
    await this.#pi.prompt("Report.");
    await this.#pi.quit();
    await this.#checkProcesses();
    this.#audit();
  }

  #audit(): void {
    const ledger = this.#ledger;
    const steps = textOf(join(this.#home.root, "steps")).split("\n");
    const compare = (what: string, found: number, wanted: number, excess: "doubled" | "ranAgain"): void => {
      if (found !== wanted) ledger.fault(found < wanted ? "lost" : excess, [`${what}: ${found}, not ${wanted}`]);
    };
    compare("the result", this.#model.last("root").count(RESULT), 1, "doubled");
    compare("agents", this.#disk.events.filter(({ type }) => type === "spawned").length, JOBS.length + 1, "doubled");
    for (const job of JOBS) compare(`the step of ${job}`, steps.filter((step) => step === job).length, 1, "ranAgain");
    this.#checkFiles(Object.fromEntries(Object.entries(APPLIED).filter(([name]) => name !== "w0.txt")));
    this.#checkPi();
    this.#checkLog();
    ledger.check(this.#bill, this.#disk);
    ledger.tally.nights++;
    ledger.tally.results += JOBS.length + 1;
    ledger.tally.steps += JOBS.length;
  }
}

export async function soakNight(ledger: Ledger): Promise<void> {
  const model = await startModel({});
  const home = nightHome(model.url);
  try {
    await new Night(ledger, model, home).run();
  } catch (error) {
    ledger.fault("errors", [inspect(error)]);
  } finally {
    killAll(processesOf(home));
    model.close();
  }
  ledger.close(home);
}
