// Each agent's ports, and what its commands have left running.
import { execFile } from "node:child_process";
import { randomInt } from "node:crypto";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { adoptGroup, signalGroup } from "../../base/orphans.ts";
import { oneLine } from "../../base/text.ts";

/** Below the ranges from which systems give ports out by themselves. */
const PORTS = { first: 20_000, blocks: 1200, size: 10 };
const GRACE_MS = 2000;

const isFree = (port: number): Promise<boolean> =>
  new Promise((resolve) => {
    const server = createServer().once("error", ({ code }: NodeJS.ErrnoException) => resolve(code !== "EADDRINUSE"));
    server.listen(port, "127.0.0.1", () => server.close(() => resolve(true)));
  });

interface Row {
  pid: number;
  parent: number;
  group: number;
  command: string;
}

/** With `e` among the flags, each command is followed by its environment. Without a `ps`, there are no rows. */
const listProcesses = (flags: string): Promise<Row[]> =>
  new Promise((resolve) => {
    execFile("ps", [flags, "-o", "pid=,ppid=,pgid=,stat=,command="], { maxBuffer: 1 << 28 }, (_error, output) => {
      const rows = [...output.matchAll(/^ *(\d+) +(\d+) +(\d+) +[^Z\s]\S* +(.*)$/gm)];
      resolve(
        rows.map(([, pid, parent, group, command = ""]) => ({
          pid: Number(pid),
          parent: Number(parent),
          group: Number(group),
          command,
        })),
      );
    });
  });

/** Every `agent` here is an agent's id, not its path. */
export class AgentProcesses {
  /** By agent: the first of its ports. Another Pi starts at another block. */
  readonly #ports = new Map<string, number>();
  #block = randomInt(PORTS.blocks);
  /** By the id of each agent that has run a command: the process groups that may still have members. */
  readonly #groups = new Map<string, Set<number>>();

  async variablesFor(agent: string): Promise<Record<string, string>> {
    for (let tries = 0; !this.#ports.has(agent); tries++) {
      const first = PORTS.first + (this.#block++ % PORTS.blocks) * PORTS.size;
      if (tries === PORTS.blocks || (await isFree(first))) this.#ports.set(agent, first);
    }
    return { PI_AGENT_ID: agent, PI_AGENT_PORT: String(this.#ports.get(agent)) };
  }

  /** `group` is the command's process group, if something of that is still running. */
  commandEnded(agent: string, group: number | undefined): void {
    const groups = this.#groups.get(agent) ?? new Set();
    this.#groups.set(agent, groups);
    if (!group || groups.has(group)) return;
    groups.add(group);
    adoptGroup(group, () => groups.delete(group));
  }

  /** A daemon leaves its command's group. It is known by the agent's variable, and by no longer being below this Pi. */
  async #findDaemons(agent: string): Promise<void> {
    const rows = await listProcesses("axeww");
    const parents = new Map(rows.map(({ pid, parent }) => [pid, parent]));
    const isBelowUs = (pid = 0): boolean => pid === process.pid || (pid > 1 && isBelowUs(parents.get(pid)));
    const inUse = new Set(rows.filter(({ pid }) => isBelowUs(pid)).map(({ group }) => group));
    for (const { group, command } of rows)
      if (command.includes(` PI_AGENT_ID=${agent}`) && !inUse.has(group)) this.commandEnded(agent, group);
  }

  /** A few words on each process group that the agent has left running. */
  async list(agent: string): Promise<string[]> {
    const groups = this.#groups.get(agent);
    if (groups) await this.#findDaemons(agent);
    if (!groups?.size) this.#groups.delete(agent);
    if (!groups?.size) return [];
    const rows = await listProcesses("axww");
    return [...groups].flatMap((group) => {
      const first = rows.find((row) => row.group === group);
      if (first) return `${oneLine(first.command, 80)} (pid ${first.pid})`;
      return rows.length ? [] : `the process group ${group}`;
    });
  }

  isAnyLeft(agent: string): boolean {
    return Boolean(this.#groups.get(agent)?.size);
  }

  async end(agent: string): Promise<void> {
    if (this.#groups.has(agent)) await this.#findDaemons(agent);
    const groups = [...(this.#groups.get(agent) ?? [])];
    this.#groups.delete(agent);
    for (const group of groups) signalGroup(group, "SIGTERM");
    for (let waited = 0; waited < GRACE_MS && groups.some((group) => signalGroup(group, 0)); waited += 25)
      await sleep(25);
    for (const group of groups) signalGroup(group, "SIGKILL");
  }
}
