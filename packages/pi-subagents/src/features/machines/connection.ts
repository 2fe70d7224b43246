// Talks to one shell on a machine. It takes one request or command at a time, and none after anything has failed.
import { randomBytes } from "node:crypto";
import { oneLine } from "../../base/text.ts";
import { untilAborted, waitAtMost } from "../../base/waiting.ts";
import { BEAT_SECONDS, opening, printing, Program, quoted, request } from "./far-shell.ts";

const SILENT_SECONDS = 30;
const LINE_CHARS = 2000;
const MAX_REPLY_BYTES = 2 ** 31;
/** How long to wait for the rest of a program's output after it has exited. */
const LAST_OUTPUT_MS = 1000;
/** The far folder's path replaces the worktree's in commands, whose quoting is unknown. So it must need no quotes. */
const PLAIN_PATH = /^\/[\w./@+-]+$/;

/** Cuts a stream wherever a mark occurs, however the stream is divided into chunks. */
export class Splitter {
  readonly #mark: Buffer;
  readonly #onData: (data: Buffer) => void;
  readonly #onMark: () => void;
  /** The end of the last chunk, if the mark may begin there. */
  #tail: Buffer = Buffer.alloc(0);

  constructor(mark: string, onData: (data: Buffer) => void, onMark: () => void) {
    this.#mark = Buffer.from(mark);
    this.#onData = (data) => {
      if (data.length) onData(data);
    };
    this.#onMark = onMark;
  }

  write(chunk: Buffer): void {
    const mark = this.#mark;
    let rest = this.#tail.length ? Buffer.concat([this.#tail, chunk]) : chunk;
    for (let at = rest.indexOf(mark); at >= 0; at = rest.indexOf(mark)) {
      this.#onData(rest.subarray(0, at));
      this.#onMark();
      rest = rest.subarray(at + mark.length);
    }
    let from = Math.max(0, rest.length - mark.length + 1);
    while (from < rest.length && mark.compare(rest, from, rest.length, 0, rest.length - from)) from++;
    this.#tail = rest.subarray(from);
    this.#onData(rest.subarray(0, from));
  }

  end(): void {
    this.#onData(this.#tail);
    this.#tail = Buffer.alloc(0);
  }
}

interface Listener {
  /** While a promise that this returns is open, no more is read. */
  data(chunk: Buffer): unknown;
  line(word: string, rest: string): void;
}

export class Connection {
  /** The connection's own folder on the machine, which is removed when the connection ends. */
  folder = "";
  /** Why the connection has ended. */
  failure?: Error;
  readonly #program: Program;
  readonly #id = randomBytes(6).toString("hex");
  // A mark must not overlap itself, or output that ends like its beginning would hide it.
  readonly #marks = ["say", "beat"].map((kind) => `@${kind}${randomBytes(12).toString("hex")}`);
  #listener?: Listener & { reject(error: Error): void };
  /** The part that has arrived of a line of our own, while one is being read. */
  #line?: string;
  #errors = "";
  #silentBeats = 0;
  #slowReaders = 0;
  #pulse?: NodeJS.Timeout;
  #closing?: Promise<void>;

  /** `onNews` gets what the program prints before there is a shell, such as that a job is queued. */
  constructor(command: string[], cwd: string, onNews: (text: string) => void = () => undefined) {
    this.#program = new Program(command, cwd);
    const program = this.#program.process;
    const [mark = "", beat = ""] = this.#marks;
    const lines = new Splitter(
      mark,
      (data) => this.#read(data),
      () => (this.#line = ""),
    );
    // A beat can come anywhere, even in the middle of a mark.
    const beats = new Splitter(
      beat,
      (data) => lines.write(data),
      () => undefined,
    );
    program.stdout.on("data", (chunk: Buffer) => {
      this.#silentBeats = 0;
      beats.write(chunk);
    });
    // What comes before the far shell's mark is a banner or old news, and no cause of a later failure.
    program.stderr.on("data", (chunk: Buffer) => {
      this.#errors = ((this.#errors + chunk.toString()).split(beat).at(-1) ?? "").slice(-LINE_CHARS);
      if (!this.folder) onNews(oneLine(this.#errors.trim().split("\n").at(-1) ?? "", 200));
    });
    const closed = new Promise((resolve) => program.once("close", resolve));
    program.on("error", ({ message }) => this.#fail(`${command[0]} could not be started (${message})`));
    program.once("exit", (code, signal) => {
      void waitAtMost(closed, LAST_OUTPUT_MS).then(() => {
        const said = oneLine(this.#errors.slice(-500), 500);
        this.#fail(`${command[0]} ended with ${signal ?? `exit code ${code}`}${said && `: ${said}`}`);
      });
    });
  }

  #read(data: Buffer): void {
    if (this.#line === undefined) return this.#deliver(data);
    const end = data.indexOf("\n");
    this.#line += data.subarray(0, end < 0 ? undefined : end).toString("utf8", 0, LINE_CHARS - this.#line.length);
    if (end < 0) return;
    const [word = "", ...rest] = this.#line.split(" ");
    this.#line = undefined;
    if (word === "failed") this.#fail(oneLine(rest.join(" "), 500) || "a step failed there");
    else this.#listener?.line(word, rest.join(" "));
    if (end + 1 < data.length) this.#deliver(data.subarray(end + 1));
  }

  #deliver(data: Buffer): void {
    const reading = this.#listener?.data(data);
    if (!(reading instanceof Promise)) return;
    const { stdout } = this.#program.process;
    const resume = (): unknown => --this.#slowReaders || stdout.resume();
    if (!this.#slowReaders++) stdout.pause();
    reading.then(resume, resume);
  }

  #fail(why: string): void {
    this.failure ??= new Error(why.replace(/\.$/, ""));
    this.#listener?.reject(this.failure);
    void this.close();
  }

  /** Sends `script`, and listens until the listener calls `resolve`. */
  #exchange<Result>(script: string | Buffer, listen: (resolve: (result: Result) => void) => Listener): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.failure) return reject(this.failure);
      const listener = listen((result) => {
        this.#listener = undefined;
        resolve(result);
      });
      this.#listener = { ...listener, reject };
      this.#program.process.stdin.write(script);
    });
  }

  /** Waits for a shell, however long the machine's queue is. */
  async open(): Promise<void> {
    const [mark = "", beat = ""] = this.#marks;
    const folder = await this.#exchange<string>(opening(this.#id, mark, beat), (resolve) => ({
      data: () => undefined,
      line: (_ready, rest) => resolve(rest),
    }));
    this.folder = folder;
    this.#program.expectCleanUp(true);
    if (folder.endsWith("\r")) this.#fail("it has a terminal, which alters data. Take -t or --pty out of its command");
    else if (!PLAIN_PATH.test(folder)) this.#fail("its TMPDIR has a space or a special character. Set another");
    if (this.failure) throw this.failure;
    // Beats are counted and not timed, so that time in which this computer slept or was busy is not taken for silence.
    this.#pulse = setInterval(() => {
      if (this.#slowReaders || ++this.#silentBeats * BEAT_SECONDS < SILENT_SECONDS) return;
      this.#program.expectCleanUp(false);
      this.#fail(`nothing has come from it for ${SILENT_SECONDS} seconds`);
    }, BEAT_SECONDS * 1000);
  }

  /** Runs a script of ours in the folder, and returns what it printed. The script must read all of `input`, and no more. */
  ask(script: string, input: Buffer = Buffer.alloc(0)): Promise<Buffer> {
    let chunks: Buffer[] = [];
    let size = 0;
    return this.#exchange(Buffer.concat([Buffer.from(request(script)), input]), (resolve) => ({
      data: (chunk) => {
        chunks.push(chunk);
        if ((size += chunk.length) > MAX_REPLY_BYTES) this.#fail("it sent more than the limit of 2 GiB at once");
      },
      line: (word) => {
        if (word === "done") resolve(Buffer.concat(chunks));
        // The line is `begun`. What came before it is the end of an earlier command's output.
        else chunks = [];
      },
    }));
  }

  /** Runs an agent's command, and returns its exit code. An abort kills it. */
  async run(command: string, cwd: string, onData: Listener["data"], signal: AbortSignal): Promise<number> {
    let group: number | undefined;
    const kill = (): unknown =>
      group &&
      signal.aborted &&
      this.#program.process.stdin.write(`kill -s KILL ${group}; kill -s KILL -- -${group}\n`);
    const script = `${printing(Buffer.from(command))} >command || fail its disk is full; start ${quoted(cwd)}\n`;
    const ended = this.#exchange<number>(script, (resolve) => ({
      data: onData,
      line(word, rest) {
        if (word === "ended") return resolve(Number(rest));
        group = Number(rest);
        kill();
      },
    }));
    const exitCode = await untilAborted(ended, signal, kill);
    this.#program.process.stdin.write("finish\n");
    return exitCode;
  }

  /** Ends the shell, and with it the job, its commands and its folder. It takes bounded time, and never rejects. */
  close(): Promise<void> {
    this.failure ??= new Error("it was closed");
    this.#listener?.reject(this.failure);
    this.#listener = undefined;
    clearInterval(this.#pulse);
    return (this.#closing ??= this.#program.end());
  }
}
