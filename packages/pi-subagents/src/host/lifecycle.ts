// Ties a tree to the life of its root session.
import type { AgentSession, ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { listed } from "../core/text.ts";
import { sessionOf } from "../session/pi-internals.ts";
import { refuseImagesWithCommands } from "./commands/attachments.ts";
import { readConfiguration } from "./configuration.ts";
import { Tree } from "./tree.ts";

// A reload evaluates this module again but keeps the session, so its tree is kept where the next copy will find it.
const TREES = Symbol.for("@pi-chimera/pi-subagents:trees");
const trees = ((globalThis as Record<symbol, unknown>)[TREES] ??= new WeakMap()) as WeakMap<AgentSession, Tree>;

const workingPaths = (tree: Tree | undefined): string[] =>
  [...(tree && !tree.fault ? tree.state.unfinished : [])].map(({ path }) => path);

/** The session's tree, or a throw that says why there is none. */
export type TreeGetter = () => Tree;

/** A reload that leaves this extension out tells it nothing, and its agents would work on where nobody can stop them. */
function closeIfLeftOut(tree: Tree): void {
  const { root } = tree;
  const reload = root.reload.bind(root);
  root.reload = (...args) =>
    reload(...args).finally(async () => {
      if (tree.binding.current || trees.get(root) !== tree) return;
      const paths = workingPaths(tree);
      trees.delete(root);
      await tree.close();
      if (!paths.length) return;
      const way = tree.storage.folder ? "Load it again to continue them." : "They are not saved, so they are lost.";
      const text = `pi-subagents did not come back from the reload, which interrupted ${listed(paths, 5)}. ${way}`;
      root.extensionRunner.getUIContext().notify(text, "warning");
    });
}

/** An SDK host can dispose of a session with no `session_shutdown`, and its agents would go on spending. */
function closeOnDispose(tree: Tree): void {
  const { root } = tree;
  const dispose = root.dispose.bind(root);
  root.dispose = () => {
    if (trees.get(root) === tree && trees.delete(root)) tree.close().catch(() => undefined);
    dispose();
  };
}

export function manageTree(pi: ExtensionAPI): TreeGetter {
  let tree: Tree | undefined;
  let failure: unknown = new Error(
    "pi-subagents has not started: an SDK host must first await session.bindExtensions({}).",
  );

  pi.on("session_start", async (_event, ctx) => {
    try {
      const root = sessionOf(pi);
      const kept = trees.get(root);
      tree = kept ?? new Tree(root, await readConfiguration(root));
      if (!kept) {
        closeIfLeftOut(tree);
        closeOnDispose(tree);
        refuseImagesWithCommands(root);
      }
      trees.set(root, tree);
      tree.binding.attach(pi, ctx);
      await kept?.refresh();
    } catch (error) {
      failure = error;
      throw error;
    }
  });

  pi.on("session_shutdown", async ({ reason }) => {
    if (reason === "reload") return tree?.binding.detach();
    if (tree && trees.delete(tree.root)) await tree.close();
  });

  pi.on("before_agent_start", async ({ messageType }) => {
    if (messageType === "user") await tree?.refresh();
  });

  pi.on("agent_settled", async ({ aborted }, ctx) => {
    if (ctx.hasUI || aborted || !tree) return;
    // Root's turn is over, which an agent that asked it something must learn before this wait.
    if (!tree.fault) tree.supervisor.turnEnded(tree.state.root);
    await tree.delivery.hold();
  });

  async function confirmLeaving(_event: unknown, ctx: ExtensionContext): Promise<{ cancel: boolean } | undefined> {
    const paths = workingPaths(tree);
    if (!paths.length || !ctx.hasUI) return undefined;
    const way = tree?.storage.folder
      ? "You can continue them when you come back to it."
      : "It is not saved, so they are lost.";
    const message = `Leaving this session interrupts ${listed(paths, 5)}. ${way}`;
    return { cancel: !(await ctx.ui.confirm("Agents are still at work. Leave?", message)) };
  }
  pi.on("session_before_switch", confirmLeaving);
  pi.on("session_before_fork", confirmLeaving);

  return () => {
    if (!tree) throw failure;
    return tree;
  };
}
