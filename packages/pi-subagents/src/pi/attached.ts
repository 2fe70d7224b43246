// A kernel joined to root's session. It outlives `/reload`, which swaps only the root's binding.
import type { AgentSession } from "@earendil-works/pi-coding-agent";
import type { Execute } from "../api/agents.ts";
import { ROOT } from "../api/paths.ts";
import { Refusal } from "../api/refusal.ts";
import type { UserControls } from "../api/user.ts";
import type { ConfigPart } from "../config/parts.ts";
import { type Kernel, type KernelPart, startKernel } from "../kernel/kernel.ts";
import type { After, Runner } from "../kernel/ports.ts";
import { dropTornLine } from "../storage/lines.ts";
import { FileStore } from "../storage/store.ts";
import { AttentionTracker } from "../views/attention.ts";
import { userControlsOf } from "../views/controls.ts";
import { watchEntries } from "./compat/entries.ts";
import { Delivery } from "./delivery.ts";
import { type Custody, PiRoot } from "./root.ts";
import { trackEdits } from "./tool-watch.ts";

export interface Wiring {
  features: (ConfigPart & KernelPart)[];
  makeRunner(root: PiRoot): Runner;
}

export interface Attached {
  root: PiRoot;
  kernel: Kernel;
  delivery: Delivery;
  user: UserControls;
  fromModel: Execute;
  fromExtension: Execute;
  roleList(): string;
  close(this: void): Promise<void>;
}

const after: After = (ms, run) => {
  const timer = setTimeout(run, ms);
  return () => clearTimeout(timer);
};

export async function attach(session: AgentSession, wiring: Wiring, custody: Custody): Promise<Attached> {
  const root = new PiRoot(session, custody, wiring.features);
  const config = await root.readConfiguration();
  // Pi leaves half a line when the disk fills, and its next entry would be lost with it. Agents write there too.
  watchEntries(session.sessionManager, { failed: () => dropTornLine(session.sessionManager.getSessionFile() ?? "") });
  const clock = { now: () => Date.now(), after };
  const ports = { root, clock, runner: wiring.makeRunner(root), openStore: () => new FileStore(root.location) };
  const kernel = startKernel(ports, config, wiring.features);
  const { tree, supervisor, commands } = kernel;
  const delivery = new Delivery(kernel, root);
  const attention = new AttentionTracker(tree, supervisor);
  const editsDone = trackEdits(session);
  // The calls of a reply know of no stop that came after it began, so such a stop cancels them too.
  let replyStarts = supervisor.startSignal;
  session.subscribe((event) => {
    if (event.type === "turn_start") replyStarts = supervisor.startSignal;
    else if (event.type === "message_start" && event.message.role === "user") attention.dismiss();
  });
  return {
    root,
    kernel,
    delivery,
    user: userControlsOf(kernel, attention),
    async fromExtension(command, args, signal) {
      // Agents wait for the end of a reload, which may be waiting for this caller.
      if ((command === "run" || command === "wait") && !root.binding.current) {
        throw new Refusal("unavailable", "Pi is reloading or has left this session. Connect again in session_start.");
      }
      return commands.fromExtension(command, args, signal);
    },
    async fromModel(command, args, signal) {
      // The same reply may write a role, or a file that a task names.
      await editsDone();
      if (["spawn", "followUp", "run"].includes(command)) replyStarts.throwIfAborted();
      return commands.as(ROOT)(command, args, signal);
    },
    roleList: () => kernel.authority.roleList(ROOT, root.snapshot()),
    async close() {
      delivery.close();
      await kernel.lifecycle.close();
      root.binding.detach();
    },
  };
}
