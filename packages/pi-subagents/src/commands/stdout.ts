// Writing a command's result to stdout, where Pi has no way to do that.
import { Writable } from "node:stream";
import { parseArgs } from "@earendil-works/pi-coding-agent";

const { stdout, stderr } = process;
const results = new WeakSet<Buffer>();

/** Pi's own program points `stdout.write` at stderr, to keep logs out of its result. An SDK host's stdout is its own. */
const isPisOwn = (): boolean => Object.hasOwn(stdout, "write");

export const mentionsJson = (line: string): boolean => /\s--json(\s|=|$)/.test(` ${line}`);

export function print(text: string): Promise<unknown> {
  const result = Buffer.from(`${text}\n`);
  results.add(result);
  return new Promise((done) => Writable.prototype.write.call(stdout, result, "utf8", done));
}

/**
 * In JSON mode Pi writes the session's header before it runs a command. If that command may be a run with `--json`, this
 * holds the header back until `releaseStdout`.
 */
export function holdStdout(): void {
  const { mode, messages } = parseArgs(process.argv.slice(2));
  const [first = ""] = messages;
  const mayBeJson = mode === "json" && first.startsWith("/") && mentionsJson(first);
  if (mayBeJson && isPisOwn() && !stdout.writableCorked) stdout.cork();
}

export const releaseStdout = (): void => stdout.uncork();

/** From now on only `print` reaches stdout. Pi's events, and a continued session's last reply, go to stderr. */
export function reserveStdout(): void {
  if (!isPisOwn()) return;
  // Pi keeps the original `write` for itself, so the only place to step in is below that.
  const write = stdout._write.bind(stdout);
  stdout._writev = undefined;
  stdout._write = (chunk: Buffer, encoding, done) => {
    if (results.has(chunk)) write(chunk, encoding, done);
    else stderr.write(chunk, () => done());
  };
}
