// An engine joined to root's session. It outlives `/reload`, which swaps only the root's binding.
import type { AgentSession } from "@earendil-works/pi-coding-agent";
import type { Execute } from "../api/agents.ts";
import { ROOT } from "../api/paths.ts";
import { Refusal } from "../api/refusal.ts";
import type { UserControls } from "../api/user.ts";
import { isWorkflow } from "../core/state.ts";
import { AttentionTracker } from "../engine/attention.ts";
import { holdingsOf } from "../engine/authority.ts";
import { executeAs } from "../engine/commands.ts";
import { Engine } from "../engine/engine.ts";
import type { After, Ports } from "../engine/ports.ts";
import { executeForExtensions } from "../engine/for-extensions.ts";
import { roleList } from "../engine/roles.ts";
import { Run } from "../engine/run.ts";
import { userControlsOf } from "../engine/user.ts";
import { WorkflowRun } from "../engine/workflow/run.ts";
import { repairTornWrites } from "./compat/entries.ts";
import { assertCompatible } from "./compat/probes.ts";
import { Delivery } from "./delivery.ts";
import { PiRoot } from "./root.ts";
import { trackEdits } from "./tool-watch.ts";

/** The ports that pi/ does not provide itself. */
export type MakePorts = (root: PiRoot) => Pick<Ports, "runner" | "scripts" | "workspaces" | "openStore">;

export interface Attached {
  root: PiRoot;
  engine: Engine;
  delivery: Delivery;
  user: UserControls;
  fromModel: Execute;
  fromExtension: Execute;
  roleList(): string;
  close(): Promise<void>;
}

const after: After = (ms, run) => {
  const timer = setTimeout(run, ms);
  return () => clearTimeout(timer);
};

export async function attach(session: AgentSession, makePorts: MakePorts, isUserAway: boolean): Promise<Attached> {
  assertCompatible(session);
  const root = new PiRoot(session, isUserAway);
  const config = await root.readConfiguration();
  repairTornWrites(session.sessionManager);
  const engine = new Engine(
    { ...makePorts(root), root, now: () => Date.now(), after },
    config,
    (...task) => new (isWorkflow(task[1]) ? WorkflowRun : Run)(...task),
  );
  const delivery = new Delivery(engine, root);
  const attention = new AttentionTracker(engine);

  const asRoot = executeAs(engine, ROOT);
  const editsDone = trackEdits(session);
  // The calls of a reply know of no stop that came after it began, so such a stop cancels them too.
  let replyStarts = engine.starts.signal;
  session.subscribe((event) => {
    if (event.type === "turn_start") replyStarts = engine.starts.signal;
    else if (event.type === "message_start" && event.message.role === "user") attention.dismiss();
  });
  return {
    root,
    engine,
    delivery,
    user: userControlsOf(engine, attention),
    async fromExtension(command, args, signal) {
      // Agents wait for the end of a reload, which may be waiting for this caller.
      if ((command === "run" || command === "wait") && !root.binding.current) {
        throw new Refusal("unavailable", "Pi is reloading or has left this session. Connect again in session_start.");
      }
      return executeForExtensions(engine)(command, args, signal);
    },
    async fromModel(command, args, signal) {
      // The same reply may write a role, or a file that a task names.
      await editsDone();
      if (["spawn", "followUp", "run"].includes(command)) replyStarts.throwIfAborted();
      return asRoot(command, args, signal);
    },
    roleList() {
      const snapshot = root.snapshot();
      return roleList(engine, snapshot, ROOT, holdingsOf(engine, ROOT, snapshot));
    },
    async close() {
      delivery.close();
      await engine.close();
      root.binding.detach();
    },
  };
}
