// The files by which Pis tell each other of a session's detached agents. Any of them may die, so none waits on another.
import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { type Static, type TSchema, Type } from "typebox";
import { Value } from "typebox/value";
import { holderOf } from "../base/process-lock.ts";
import { replaceFile } from "../base/text-files.ts";

/**
 * The folder with every session's hand-over record, so that a starting Pi finds all in one look. No session's id has a
 * dot.
 */
const RECORDS = ".detached";
const REQUEST_LASTS_MS = 3000;

/** The record of a hand-over. */
const HandOver = Type.Object({
  sessionId: Type.String(),
  cwd: Type.String(),
  /** By path: what the agents are doing, which the journal does not say. */
  doing: Type.Optional(Type.Record(Type.String(), Type.Object({ activity: Type.String(), needsUser: Type.Boolean() }))),
  /** When the hand-over began, which tells it from an earlier one. */
  since: Type.Number(),
  /** The options that the agents' Pi was started with and that bear on them, each with its value unless that is secret. */
  options: Type.Array(Type.Array(Type.String())),
  /** The command that reopens the session with those options. */
  open: Type.String(),
  /** Some agents have stopped between two steps, and go on in the Pi that takes them next. */
  isHanded: Type.Boolean(),
  /** Set when the headless Pi has left by itself, or was `refused` the agents. */
  outcome: Type.Optional(Type.Enum(["finished", "needs_user", "stopped", "refused"])),
  /** What the user would have been shown meanwhile. `from` is an agent, and absent for a warning. */
  said: Type.Array(Type.Object({ from: Type.Optional(Type.String()), text: Type.String() })),
});
export type HandOver = Static<typeof HandOver>;

/** `back`: hand the agents over. `now`: the same, without waiting for commands. `stop`: stop the agents at `paths`. */
const Request = Type.Object({
  want: Type.Enum(["back", "now", "stop"]),
  paths: Type.Optional(Type.Array(Type.String())),
});
export type Request = Static<typeof Request>;

/** Returns nothing if the file is missing, damaged or of another shape. */
function read<Schema extends TSchema>(file: string, schema: Schema): Static<Schema> | undefined {
  try {
    const value: unknown = JSON.parse(readFileSync(file, "utf8"));
    return Value.Check(schema, value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function replace(file: string, value: object): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  replaceFile(file, JSON.stringify(value), { mode: 0o600, draft: `${file}.${process.pid}` });
}

export class Detached {
  /** The session's folder, which has its journal. */
  readonly folder: string;
  /** The headless Pi's stderr. */
  readonly log: string;
  readonly #recordFile: string;

  constructor(folder: string) {
    this.folder = folder;
    this.log = join(folder, "detached.log");
    this.#recordFile = join(dirname(folder), RECORDS, `${basename(folder)}.json`);
  }

  /** The sessions beside this one that have a hand-over record. */
  get others(): Detached[] {
    const records = dirname(this.#recordFile);
    return (existsSync(records) ? readdirSync(records) : [])
      .filter((name) => name.endsWith(".json") && name !== basename(this.#recordFile))
      .map((name) => new Detached(join(dirname(this.folder), basename(name, ".json"))))
      .filter(({ folder }) => existsSync(folder));
  }

  /** The record is there from the start of a hand-over until a Pi with a user has the agents again. */
  get handOver(): HandOver | undefined {
    return read(this.#recordFile, HandOver);
  }

  get hasPi(): boolean {
    return holderOf(this.folder) !== undefined;
  }

  write(handOver: HandOver): void {
    replace(this.#recordFile, handOver);
  }

  /** Each kind has a file of its own, so that a Pi that keeps asking for the agents cannot cover up a stop. */
  #requestFile(want: Request["want"]): string {
    return join(this.folder, `request-${want}.json`);
  }

  ask(request: Request): void {
    replace(this.#requestFile(request.want), request);
  }

  /** A Pi that wants the agents keeps asking, so that they work on if it goes away before it has them. */
  isAsked(want: "back" | "now"): boolean {
    const at = statSync(this.#requestFile(want), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    return Date.now() - at < REQUEST_LASTS_MS;
  }

  /** The paths of the agents that another Pi wants stopped. Call `done` once they are. */
  get toStop(): string[] {
    return read(this.#requestFile("stop"), Request)?.paths ?? [];
  }

  done(want: Request["want"]): void {
    rmSync(this.#requestFile(want), { force: true });
  }

  /** Adds a line to the log, if there is room. */
  record(error: string): void {
    try {
      appendFileSync(this.log, `${error}\n`, { mode: 0o600 });
    } catch {
      // There is nowhere else to say it.
    }
  }

  /** Removes all but a log that is not empty. */
  forget(): void {
    rmSync(this.#recordFile, { force: true });
    this.done("stop");
    this.tidy();
  }

  /** Removes what only a headless Pi had use for. */
  tidy(): void {
    for (const want of ["back", "now"] as const) this.done(want);
    if (statSync(this.log, { throwIfNoEntry: false })?.size === 0) rmSync(this.log, { force: true });
  }
}
