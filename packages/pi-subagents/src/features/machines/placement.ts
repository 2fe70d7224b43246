// One placement on a machine: a connection, a copy of the worktree there, and the commands that run in it.
import { relative, sep } from "node:path";
import { named } from "../../base/git-paths.ts";
import { errorText, oneLine } from "../../base/text.ts";
import { anySignal, untilAborted, waitAtMost } from "../../base/waiting.ts";
import type { Worktree } from "../../core/spec.ts";
import type { CommandOptions } from "../../kernel/channel.ts";
import { OUTPUT_CHARS, SETUP_SECONDS } from "../worktrees/exports.ts";
import { Connection, Splitter } from "./connection.ts";
import { FarSide } from "./far-side.ts";
import { type InCopy, Mirror, type Omissions } from "./mirror.ts";
import type { Machine, Placement, PlacementRequest } from "./types.ts";

/** How long a command that has been killed gets for its files to be fetched. */
const HAND_IN_MS = 2000;
/** Node fires a timer at once when its delay is longer. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const TRIAL_SECONDS = 20;

function warningsAbout({ unsafe, undone, lacksHistory }: Omissions, isSetUp: boolean): string[] {
  const whyUndone = isSetUp
    ? "The set-up ran again, and its change was undone, so that your files stay as you left them"
    : "Edited in your copy meanwhile, so the command's change to it was dropped";
  return [
    unsafe.length ? `Left on the machine, for leading out of your copy or into .git: ${named(unsafe)}.` : "",
    undone.length ? `${whyUndone}: ${named(undone)}.` : "",
    lacksHistory ? "Your commits and stash could not be copied from the machine. Keep your work in the files." : "",
  ].filter(Boolean);
}

class OpenPlacement implements Placement {
  readonly #worktree: Worktree;
  readonly #connection: Connection;
  readonly #far: FarSide;
  readonly #mirror: Mirror;
  readonly #written: () => string[];
  readonly #closing = new AbortController();
  /** Warnings to add to the next command's output. */
  readonly #warnings: string[] = [];
  /** The job that is under way, which may be writing to the worktree. It never rejects. */
  #work: Promise<unknown> = Promise.resolve();

  constructor(worktree: Worktree, inCopy: InCopy, connection: Connection, { agent, written }: PlacementRequest) {
    this.#worktree = worktree;
    this.#connection = connection;
    this.#written = written;
    this.#far = new FarSide(connection);
    this.#mirror = new Mirror(agent, inCopy, this.#far);
  }

  get isLost(): boolean {
    return Boolean(this.#connection.failure);
  }

  /** Tracks a job. If it fails, the machine and the worktree may disagree, so the placement is given up. */
  #attempt<Result>(work: Promise<Result>): Promise<Result> {
    this.#work = work.catch(() => void this.#connection.close());
    return work;
  }

  async prepare(setup: string | null, { signal, onActivity }: PlacementRequest): Promise<void> {
    onActivity("sending its files");
    await this.#attempt(this.#mirror.fill());
    if (!setup) return;
    onActivity(`setting up: ${oneLine(setup, 200)}`);
    let output = "";
    const onData = (data: Buffer): string => (output = (output + data.toString()).slice(-OUTPUT_CHARS));
    const options = { onData, signal, timeout: SETUP_SECONDS };
    const end = await this.#attempt(this.#run(setup, this.#worktree.folder, options));
    if (end !== 0)
      throw new Error(
        `its setup (${setup}) failed with ${end === "timeout" ? "a time-out" : `exit code ${end}`}:\n${output}`,
      );
    this.#warnings.push(...warningsAbout(await this.#attempt(this.#mirror.fetch(true)), true));
  }

  exec(command: string, cwd: string, options: CommandOptions): Promise<number | "timeout"> {
    const runAndFetch = async (): Promise<number | "timeout"> => {
      const end = await this.#run(command, cwd, options);
      const omissions = await this.#mirror.fetch(false);
      for (const warning of [...this.#warnings.splice(0), ...warningsAbout(omissions, false)])
        options.onData(Buffer.from(`\n[${warning}]\n`));
      return end;
    };
    return this.#attempt(runAndFetch());
  }

  async #run(command: string, cwd: string, options: CommandOptions): Promise<number | "timeout"> {
    const { onData, signal, timeout } = options;
    const [{ folder }, { work }] = [this.#worktree, this.#far];
    await this.#mirror.send(this.#written());

    let reading: unknown;
    const say = (data: Buffer): unknown => (reading = onData(data));
    const output = new Splitter(work, say, () => say(Buffer.from(folder)));
    const hear = (data: Buffer): unknown => {
      output.write(data);
      return reading;
    };
    const ms = timeout && Math.min(Math.ceil(timeout * 1000), LONGEST_TIMER_MS);
    const timeUp = ms ? AbortSignal.timeout(ms) : undefined;
    const stop = anySignal(this.#closing.signal, signal, timeUp);
    stop.throwIfAborted();
    const there = [work, ...relative(folder, cwd).split(sep)].join("/");
    const exitCode = await this.#connection
      .run(command.split(folder).join(work), there, hear, stop)
      .finally(() => output.end());
    return timeUp?.aborted ? "timeout" : exitCode;
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await waitAtMost(this.#work, HAND_IN_MS);
    await this.#connection.close();
    await this.#work;
  }
}

export async function place(worktree: Worktree, inCopy: InCopy, request: PlacementRequest): Promise<Placement> {
  const { machine, project, signal, onActivity } = request;
  signal.throwIfAborted();
  const waiting = (news = ""): void => onActivity(`waiting for ${machine.command[0]}${news && ` · ${news}`}`);
  waiting();
  const connection = new Connection(machine.command, project, waiting);
  const hangUp = (): void => void connection.close();
  let placement: OpenPlacement | undefined;
  try {
    await untilAborted(connection.open(), signal, hangUp);
    placement = new OpenPlacement(worktree, inCopy, connection, request);
    await untilAborted(placement.prepare(machine.setup, request), signal, hangUp);
    return placement;
  } catch (error) {
    await (placement ?? connection).close();
    throw error;
  }
}

/** Gets a shell on the machine and gives it up again. Returns its host name and its version of git. */
export async function tryMachine({ command }: Machine, project: string): Promise<string> {
  let news = "";
  const connection = new Connection(command, project, (text) => (news = text));
  const timeUp = AbortSignal.timeout(TRIAL_SECONDS * 1000);
  const ask = async (): Promise<Buffer> => {
    await connection.open();
    return connection.ask("uname -n; git --version");
  };
  try {
    const answer = await untilAborted(ask(), timeUp, () => void connection.close());
    return oneLine(answer.toString().trim().replace("\n", ", "), 200);
  } catch (cause) {
    const late = `it gave no shell within ${TRIAL_SECONDS} seconds${news && ` (${news})`}`;
    throw new Error(timeUp.aborted ? late : errorText(cause), { cause });
  } finally {
    await connection.close();
  }
}
