// One measured run: root starts n children, each reads a file and answers, and root gets every answer.
import { makeHome } from "../test/kit/home.ts";
import { startModel } from "../test/kit/model.ts";
import type { Request } from "../test/kit/request.ts";
import { Pi } from "../test/kit/pi.ts";
import { call, type Reply, say } from "../test/kit/script.ts";
import type { Contender } from "./contenders.ts";
import { REPORT_USAGE, usageOf } from "./measuring.ts";

const PROMPT = "Hand these jobs out.";
const NOTE = "All is well.";
const TIMEOUT_MS = 300_000;

export interface Sample {
  /** From starting Pi to root's first request. */
  startupMs: number;
  promptChars: number;
  /** From root's first reply to the first request of a child. */
  spawnMs: number;
  /** From root's first request to the one that holds every answer. */
  totalMs: number;
  rootRequests: number;
  peakMiB: number;
  /** Of Pi's own process, from its start to its exit. */
  cpuMs: number;
}

export async function fanOut(contender: Contender, n: number, nodeOptions = ""): Promise<Sample> {
  const tasks = Array.from({ length: n }, (_, index) => `Read note.txt for JOB-${index}.`);
  const roots: Request[] = [];
  let firstChild: Request | undefined;
  let complete: Request | undefined;
  const answersIn = (request: Request): string[] => request.text.match(/ANSWER-\d+-END/g) ?? [];

  // The peers' children have no envelope, so every request comes here and is told apart by its text.
  function reply(request: Request): Reply {
    if (!request.messages.some(({ role, text }) => role === "user" && text === PROMPT)) {
      firstChild ??= request;
      if (!request.results.length) return call("read", { path: "note.txt" });
      if (!request.count(NOTE)) return say("The note could not be read.");
      return say(`${"The note is in order. ".repeat(8)}ANSWER-${/JOB-(\d+)/.exec(request.text)?.[1]}-END`);
    }
    roots.push(request);
    if (new Set(answersIn(request)).size === n) complete ??= request;
    if (roots.length === 1 && n) return contender.start(tasks);
    return (roots.length === 2 && !complete && contender.collect?.(request)) || say("OK");
  }

  const model = await startModel({ root: reply, "*": reply });
  const options = contender.home(n);
  const NODE_OPTIONS = [REPORT_USAGE, options.env?.NODE_OPTIONS, nodeOptions].join(" ");
  const home = makeHome(model.url, {
    ...options,
    workFiles: { "note.txt": NOTE },
    env: { ...options.env, NODE_OPTIONS },
  });
  const pi = new Pi(model, home, { args: ["--mode", "rpc"] });
  try {
    pi.write({ type: "prompt", message: PROMPT });
    const last = await pi.until(() => complete, TIMEOUT_MS);
    await pi.quit();
    const [first = last] = roots;
    if (answersIn(last).length !== n) throw new Error(`${contender.name} delivered an answer twice.`);
    return {
      startupMs: first.at - pi.startedAt,
      promptChars: first.chars,
      spawnMs: (firstChild?.at ?? Number.NaN) - (first.repliedAt ?? Number.NaN),
      totalMs: last.at - first.at,
      rootRequests: roots.indexOf(last) + 1,
      ...usageOf(pi),
    };
  } finally {
    await pi.kill();
    model.close();
    home.remove();
  }
}
