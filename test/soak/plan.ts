// A tree's work as a model that goes by what it finds, so that it can carry on from any moment, and the audit of it.
import { setTimeout as sleep } from "node:timers/promises";
import type { Model } from "../kit/model.ts";
import type { Request } from "../kit/request.ts";
import type { Pi } from "../kit/pi.ts";
import { call, type Reply, say, spawn, together, waitAll } from "../kit/script.ts";
import { type Disk, type Entry, linesOf } from "./disk.ts";

/** The names of each parent's children. `again` and `late` get a follow-up, and `brief` pauses at its budget. */
export type Plan = Record<string, string[]>;

export const GO_ON = "Go on.";
const [AGAIN, LATE, BRIEF] = ["/root/again", "/root/late", "/root/brief"];

const childrenOf = (plan: Plan, path: string): string[] => (plan[path] ?? []).map((name) => `${path}/${name}`);
const result = (path: string, second = false): string => `<RESULT ${path}${second ? " second" : ""}>`;
const lastResult = (path: string): string => result(path, path === AGAIN || path === LATE);
const answers = (request: Request, marker: string): number => request.count(`Payload:\n${marker}`);
const followUp = (target: string, message: string): Reply => call("followup_task", { target, message });

export function scriptFor(
  plan: Plan,
  disk: () => Disk,
  delayMs = (): number => 0,
): Record<"root" | "*", (request: Request) => Promise<Reply>> {
  // A model whose call was cut short would ask whether it took effect. This one looks it up.
  const wasSent = (text: string): boolean => disk().events.some(({ mail }) => mail?.text === text);

  function callsDue(request: Request): Reply[] {
    const { path } = request;
    const { statuses } = disk();
    const calls = childrenOf(plan, path)
      .filter((child) => !statuses[child])
      .map((child) => spawn(child.slice(path.length + 1), child === BRIEF ? { budget: { turns: 1 } } : {}));
    if (path !== "/root") {
      const note = `<NOTE ${path}>`;
      if (path.endsWith("1") && !wasSent(note)) calls.push(call("send_message", { target: "/root", message: note }));
      return calls;
    }
    if (statuses[LATE] && !wasSent("SECOND late")) calls.push(followUp(LATE, "SECOND late"));
    if (answers(request, result(AGAIN)) && !wasSent("SECOND again")) calls.push(followUp(AGAIN, "SECOND again"));
    if (statuses[BRIEF] === "paused" && !request.count(GO_ON)) calls.push(followUp(BRIEF, "Continue."));
    return calls;
  }

  async function step(request: Request): Promise<Reply> {
    const { path } = request;
    await sleep(delayMs());
    const calls = callsDue(request);
    if (calls.length) return together(...calls);
    if (childrenOf(plan, path).some((child) => !answers(request, lastResult(child)))) {
      // Some parents wait in a tool call, and the others by ending their turn.
      return path.endsWith("1") && !request.count("Nothing to wait for") ? waitAll() : say("Waiting.");
    }
    if (path === "/root") return say("All done.");
    // It answers only once its parent waits, so that a run always has that state to be cut in.
    if (path === "/root/lead1/leaf") {
      while (disk().statuses["/root/lead1"] === "running" && !request.aborted) await sleep(10);
    }
    if (path === LATE) while (!wasSent("SECOND late") && !request.aborted) await sleep(10);
    else if (!request.results.length) return { ...call("list_agents"), text: "Looking." };
    return say(result(path, answers(request, "SECOND") > 0));
  }
  return { root: step, "*": step };
}

/** Does as a user would after a crash. */
export async function carryOn(pi: Pi): Promise<void> {
  await pi.type("/agents resume all");
  await pi.type(GO_ON);
}

/** Whether the tree is at rest, with root's last word said. `brief` may have paused, and is then continued. */
export async function isOver(pi: Pi, disk: Disk): Promise<boolean> {
  await sleep(20);
  const last = pi.model.requests("root").at(-1);
  if (!last?.repliedAt || disk.unfinished.length || (await pi.call("get_state")).isStreaming) return false;
  if (disk.statuses[BRIEF] === "paused" && last.count(GO_ON)) await pi.type("/agents resume brief");
  const { events } = disk;
  const read = new Set(deliveries(disk, "/root"));
  // Word that an agent had stopped is taken back when it is continued. An answer never is.
  const takenBack = new Set(events.flatMap(({ ids = [] }) => ids));
  const isUnread = events.some(
    ({ path, mail }) =>
      path === "/root" &&
      mail?.status &&
      !read.has(mail.id) &&
      (mail.status === "completed" || !takenBack.has(mail.id)),
  );
  return !isUnread && !disk.unfinished.length && !(await pi.call("get_state")).isStreaming;
}

const deliveries = (disk: Disk, path: string): string[] =>
  linesOf<Entry>(disk.transcript(path))
    .flatMap(({ details, message }) => (details ?? message?.details)?.mail ?? [])
    .map(({ id }) => id);

/** The agents that have done all that the plan has for them. They must make no more requests. */
export const finished = (disk: Disk): string[] =>
  disk.events.flatMap(({ mail }) => (mail && mail.text.startsWith(lastResult(mail.from)) ? [mail.from] : []));

export interface Audit {
  results: number;
  lost: string[];
  doubled: string[];
  /** The journal's spend less that in Pi's total, in dollars. */
  unbilled: number;
}

/** Goes by what each model last saw. `earlier` has the requests from before `model` was started or emptied. */
export function audit(plan: Plan, model: Model, disk: Disk, earlier: Request[] = []): Audit {
  const views = new Map([...earlier, ...model.all].map((request) => [request.path, request]));
  const { events } = disk;
  const paths = Object.keys(plan).flatMap((parent) => childrenOf(plan, parent));
  const expected = [
    ...paths.map((path) => [path.slice(0, path.lastIndexOf("/")), lastResult(path)] as const),
    ...paths.filter((path) => path.endsWith("1")).map((path) => ["/root", `<NOTE ${path}>`] as const),
    ["/root", result(AGAIN)] as const,
    // `late` gives a first result only if it was under way when the second task came.
    ...events.filter(({ mail }) => mail?.text === result(LATE)).map(() => ["/root", result(LATE)] as const),
  ];
  const seen = (path: string, marker: string): number => answers(views.get(path) as Request, marker);
  const everywhere = (marker: string): number =>
    [...views.values()]
      .flatMap(({ messages }) => messages)
      .reduce((sum, { role, text }) => sum + (role === "user" ? text.split(marker).length - 1 : 0), 0);
  const ids = ["/root", ...paths].flatMap((path) => deliveries(disk, path));
  return {
    results: expected.length,
    lost: expected.filter(([to, marker]) => !views.has(to) || !seen(to, marker)).map(([, marker]) => marker),
    doubled: [
      ...expected.map(([, marker]) => marker).filter((marker) => everywhere(marker) > 1),
      ...ids.filter((id, index) => ids.indexOf(id) < index),
    ],
    unbilled: disk.unbilled,
  };
}
