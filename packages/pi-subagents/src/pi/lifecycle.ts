// Ties the agents to the life of their root session, and gives the front ends their way to them.
import type { AgentSession, ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { Refusal } from "../api/refusal.ts";
import type { Connection, Detaching } from "../api/user.ts";
import { lazy } from "../base/lazy.ts";
import { errorText, listed } from "../base/text.ts";
import { type BatchDetails, mailViews } from "../core/mail-batches.ts";
import { attach, type Attached, type Wiring } from "./attached.ts";
import { watchProviders } from "./compat/extensions.ts";
import { assertCompatible } from "./compat/probes.ts";
import { onDispose, sessionOf } from "./compat/session.ts";
import type { DoctorPart } from "./doctor.ts";
import type { Custody } from "./root.ts";

const loadDoctor = lazy(() => import("./doctor.ts"));

/** What moves a session's agents between Pis, once they are attached. */
export interface Keeping {
  /** Every extension has started. It is called again after each reload. */
  start(hasUI: boolean): void;
  /** The user has sent a prompt. It must call `refresh`, which reads the settings again. */
  beforePrompt(refresh: () => Promise<void>): Promise<void>;
  controls(): Detaching;
  close(): void;
}

/**
 * Decides which Pi has a session's agents. It is called while extensions load, and `current` gives the agents once they
 * are attached.
 */
export type Custodian = (
  current: () => Attached,
) => (session: AgentSession) => Custody & { keep(attached: Attached): Keeping };

/** Goes up when `Kept` changes, since a reload after an update finds what the older version has kept. */
const LAYOUT = 2;
type Kept = Attached & { layout: number; keeping: Keeping };

// A reload evaluates this module again but keeps the session, so its agents are kept where the next copy will find them.
const KEPT = Symbol.for("@pi-chimera/pi-subagents:sessions");
const kept = ((globalThis as Record<symbol, unknown>)[KEPT] ??= new WeakMap()) as WeakMap<AgentSession, Kept>;

function pathsAtWork(attached: Attached | undefined): string[] {
  const tree = attached?.kernel.tree;
  return tree && !tree.readOnlyReason ? [...tree.state.unfinished].map(({ path }) => path) : [];
}

async function release(attached: Attached & { keeping?: Keeping }): Promise<void> {
  const { session } = attached.root;
  if (kept.get(session) !== attached || !kept.delete(session)) return;
  attached.keeping?.close();
  await attached.close();
}

/**
 * Closes the tree if its session is disposed of, or a reload leaves this extension out. Agents would otherwise work on
 * where nobody can stop them.
 */
function closeIfAbandoned(attached: Attached): void {
  const { session, binding } = attached.root;
  onDispose(session, () => void release(attached).catch(() => undefined));
  attached.root.afterReload = async () => {
    if (binding.current) return;
    const paths = pathsAtWork(attached);
    await release(attached);
    if (!paths.length) return;
    const way = attached.kernel.tree.store.folder
      ? "Load it again to continue them."
      : "They are not saved, so they are lost.";
    const text = `pi-subagents did not come back from the reload, which interrupted ${listed(paths, 5)}. ${way}`;
    session.extensionRunner.getUIContext().notify(text, "warning");
  };
}

export function connect(
  pi: ExtensionAPI,
  wiring: Wiring & { features: DoctorPart[]; custodian: Custodian },
): Connection {
  watchProviders();
  const custodyOf = wiring.custodian(current);
  let attached: Kept | undefined;
  let opening: Promise<Attached> | undefined;
  let failure: unknown = new Refusal(
    "unavailable",
    "pi-subagents has not started: an SDK host must first await session.bindExtensions({}).",
  );

  async function attachAnew(session: AgentSession): Promise<Kept> {
    assertCompatible(session);
    const custody = custodyOf(session);
    const opened = await attach(session, wiring, custody);
    closeIfAbandoned(opened);
    return Object.assign(opened, { layout: LAYOUT, keeping: custody.keep(opened) });
  }

  async function open(): Promise<Attached> {
    const session = sessionOf(pi);
    const found = kept.get(session);
    // Its agents are interrupted, as at a restart, and can be resumed.
    if (found && found.layout !== LAYOUT) await release(found);
    const earlier = kept.get(session);
    const opened = earlier ?? (await attachAnew(session));
    kept.set(session, opened);
    opened.root.binding.attach(pi, session.extensionRunner.createContext());
    await earlier?.kernel.lifecycle.refresh();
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
  pi.on("resources_discover", (_event, ctx) => attached?.keeping.start(ctx.hasUI));
  pi.on("session_shutdown", async ({ reason }) => {
    if (reason === "reload") attached?.root.binding.detach();
    else if (attached) await release(attached);
  });

  pi.on("before_agent_start", async ({ messageType }) => {
    const { keeping, kernel } = attached ?? {};
    if (messageType === "user") await keeping?.beforePrompt(async () => kernel?.lifecycle.refresh());
  });

  pi.on("agent_settled", async ({ aborted }, ctx) => {
    if (!ctx.hasUI && !aborted) await attached?.delivery.keepAlive();
  });

  async function confirmLeaving(_event: unknown, ctx: ExtensionContext): Promise<{ cancel: boolean } | undefined> {
    const paths = pathsAtWork(attached);
    if (!paths.length || !ctx.hasUI) return undefined;
    const way = attached?.kernel.tree.store.folder
      ? "You can continue them when you come back to it."
      : "It is not saved, so they are lost.";
    const message = `Leaving this session interrupts ${listed(paths, 5)}. ${way}`;
    return { cancel: !(await ctx.ui.confirm("Agents are still at work. Leave?", message)) };
  }
  pi.on("session_before_switch", confirmLeaving);
  pi.on("session_before_fork", confirmLeaving);

  return {
    user: () => current().user,
    detaching: () => current().keeping.controls(),
    fromModel: async (...call) => current().fromModel(...call),
    fromExtension: async (...call) => (attached ?? (await started())).fromExtension(...call),
    // Pi works out the tools once before `session_start`, and again before each request.
    roleList: () => attached?.roleList() ?? "",
    checkup: async () => (await loadDoctor()).checkup(current, wiring.features),
    untilAllDone: () => current().delivery.untilAllDone(),
    mailIn: (text, details) => mailViews({ text, details: details as BatchDetails }),
    toolDefinition: (name) => attached?.root.session.getToolDefinition(name),
  };
}
