// Ties the agents to the life of their root session, and gives the front ends their way to them.
import type { AgentSession, ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { Refusal } from "../api/refusal.ts";
import type { Connection } from "../api/user.ts";
import { lazy } from "../base/lazy.ts";
import { errorText, listed } from "../base/text.ts";
import { type BatchDetails, mailViews } from "../core/mail-batches.ts";
import { attach, type Attached, type MakePorts } from "./attached.ts";
import { watchProviders } from "./compat/extensions.ts";
import { aroundStart } from "./compat/headless.ts";
import { afterReload, onDispose, sessionOf } from "./compat/session.ts";
import { takeKeeperMark } from "./detach/marker.ts";
import { Quit } from "./detach/quit.ts";
import { Return } from "./detach/return.ts";

const loadDoctor = lazy(() => import("./doctor.ts"));
const loadKeeper = lazy(() => import("./detach/keeper.ts"));

// A reload evaluates this module again but keeps the session, so its agents are kept where the next copy will find them.
const KEPT = Symbol.for("@pi-chimera/pi-subagents:sessions");
const kept = ((globalThis as Record<symbol, unknown>)[KEPT] ??= new WeakMap()) as WeakMap<AgentSession, Kept>;

/** A headless Pi has no `quit` and no `back`: no user quits it, and no agents come back to it. */
type Kept = Attached & { quit?: Quit; back?: Return };

const pathsAtWork = (attached: Attached | undefined): string[] =>
  [...(attached && !attached.engine.readOnlyReason ? attached.engine.state.unfinished : [])].map(({ path }) => path);

async function release(attached: Kept): Promise<void> {
  const { session } = attached.root;
  if (kept.get(session) !== attached || !kept.delete(session)) return;
  attached.back?.close();
  await attached.close();
}

/** Agents would otherwise work on where nobody can stop them. */
function closeIfAbandoned(attached: Attached): void {
  const { session, binding } = attached.root;
  onDispose(session, () => void release(attached).catch(() => undefined));
  afterReload(session, async () => {
    if (binding.current) return;
    const paths = pathsAtWork(attached);
    await release(attached);
    if (!paths.length) return;
    const way = attached.engine.store.folder
      ? "Load it again to continue them."
      : "They are not saved, so they are lost.";
    const text = `pi-subagents did not come back from the reload, which interrupted ${listed(paths, 5)}. ${way}`;
    session.extensionRunner.getUIContext().notify(text, "warning");
  });
}

export function connect(pi: ExtensionAPI, makePorts: MakePorts): Connection {
  watchProviders();
  const isKeeper = takeKeeperMark();
  if (isKeeper) aroundStart(async (session, start) => (await loadKeeper()).keep(session, start, current));
  let attached: Kept | undefined;
  let opening: Promise<Attached> | undefined;
  let failure: unknown = new Refusal(
    "unavailable",
    "pi-subagents has not started: an SDK host must first await session.bindExtensions({}).",
  );

  async function open(): Promise<Attached> {
    const session = sessionOf(pi);
    const earlier = kept.get(session);
    const opened: Kept = earlier ?? (await attach(session, makePorts, isKeeper));
    if (!earlier) closeIfAbandoned(opened);
    if (!earlier && !isKeeper) Object.assign(opened, { quit: new Quit(opened), back: new Return(opened) });
    kept.set(session, opened);
    opened.root.binding.attach(pi, session.extensionRunner.createContext());
    await earlier?.engine.refresh();
    return (attached = opened);
  }

  function current(): Kept {
    if (!attached) throw failure;
    return attached;
  }

  /** Another extension's `session_start` may come before ours, and may wait for what it asks. */
  async function started(): Promise<Attached> {
    try {
      return await (opening ??= open());
    } catch (cause) {
      opening = undefined;
      failure = cause instanceof Refusal ? cause : new Refusal("unavailable", errorText(cause), { cause });
      throw failure;
    }
  }

  pi.on("session_start", async () => {
    // An SDK host may start a session that it has shut down again.
    if (attached && !kept.has(attached.root.session)) opening = undefined;
    await started();
  });

  // The first event after every extension has started.
  pi.on("resources_discover", (_event, ctx) => {
    attached?.quit?.start();
    attached?.back?.start(ctx.hasUI);
  });

  pi.on("session_shutdown", async ({ reason }) => {
    if (reason === "reload") attached?.root.binding.detach();
    else if (attached) await release(attached);
  });

  pi.on("before_agent_start", async ({ messageType }) => {
    if (messageType !== "user") return;
    await attached?.back?.awaitArrival();
    await attached?.engine.refresh();
    attached?.back?.sayWhyNotHere();
  });

  pi.on("agent_settled", async ({ aborted }, ctx) => {
    if (!ctx.hasUI && !aborted) await attached?.delivery.keepAlive();
  });

  async function confirmLeaving(_event: unknown, ctx: ExtensionContext): Promise<{ cancel: boolean } | undefined> {
    const paths = pathsAtWork(attached);
    if (!paths.length || !ctx.hasUI) return undefined;
    const way = attached?.engine.store.folder
      ? "You can continue them when you come back to it."
      : "It is not saved, so they are lost.";
    const message = `Leaving this session interrupts ${listed(paths, 5)}. ${way}`;
    return { cancel: !(await ctx.ui.confirm("Agents are still at work. Leave?", message)) };
  }
  pi.on("session_before_switch", confirmLeaving);
  pi.on("session_before_fork", confirmLeaving);

  return {
    user: () => current().user,
    detaching() {
      const { quit, back } = current();
      if (!quit || !back) throw new Refusal("unavailable", "A headless Pi takes no commands.");
      return {
        detach: () => quit.detach(),
        awaitArrival: () => back.awaitArrival(),
        takeBack: () => back.takeBack(),
        stop: (target) => back.stop(target),
      };
    },
    fromModel: async (...call) => current().fromModel(...call),
    fromExtension: async (...call) => (attached ?? (await started())).fromExtension(...call),
    // Pi works out the tools once before `session_start`, and again before each request.
    roleList: () => attached?.roleList() ?? "",
    checkup: async () => (await loadDoctor()).checkup(current),
    untilAllDone: () => current().delivery.untilAllDone(),
    mailIn: (text, details) => mailViews({ text, details: details as BatchDetails }),
    toolDefinition: (name) => attached?.root.session.getToolDefinition(name),
  };
}
