// Has root's live instances of the guards judge each of a child's calls and results. `askingRoot` is the child's side,
// and `rootGuards` is root's.
import {
  createExtensionRuntime,
  type Extension,
  type ExtensionContext,
  ExtensionRunner,
  type ExtensionUIContext,
  type ToolCallEvent,
  type ToolResultEvent,
} from "@earendil-works/pi-coding-agent";
import { anySignal } from "../base/waiting.ts";
import type { SupervisorChannel } from "../kernel/channel.ts";
import { extensionOf, mapHandlers, withContext, withoutMessages } from "../pi/compat/extensions.ts";
import type { PiRoot } from "../pi/root.ts";
import { modelFor, usableTools } from "../pi/snapshot.ts";
import type { Restraints } from "../policy/capabilities.ts";
import { ASKED_EVENTS, isSynthetic } from "../policy/extensions.ts";
import type { RootSnapshot } from "../policy/snapshot.ts";
import type { Launch } from "./launch.ts";
import type { ChildModule } from "./parts.ts";
import { inTermsOf, replaceFields, seenFromRoot } from "./root-view.ts";
import { uiFor } from "./ui.ts";

type GuardedEvent = ToolCallEvent | ToolResultEvent;

interface Ruling {
  /** What a handler of the event would return. */
  result?: object;
  /** A call's arguments, as the guards have left them. */
  input?: object;
  /** A guard wants the run ended. */
  aborts?: boolean;
}

/** Puts an event to root's guards. When it rejects, Pi blocks the call. */
export type AskRoot = (event: GuardedEvent, signal?: AbortSignal) => Promise<Ruling>;

/**
 * An extension for the child. With it, `emitToolCall` passes a call by every guard that binds the child, on either
 * runner.
 */
export function askingRoot(askRoot: AskRoot): Extension {
  return extensionOf("<root's guards>", ASKED_EVENTS, async (given, ctx) => {
    const event = given as GuardedEvent;
    const { result, input, aborts } = await askRoot(event, ctx.signal);
    if (aborts) ctx.abort();
    // The tool is about to be run with this very object.
    if (event.type === "tool_call" && input) replaceFields(event.input, input);
    return result;
  });
}

interface Options {
  root: PiRoot;
  restraints: (root: RootSnapshot) => Restraints;
  stopped: AbortSignal;
  custom: ExtensionUIContext["custom"];
  modules: ChildModule[];
}

const emit = (runner: ExtensionRunner, event: GuardedEvent): Promise<object | undefined> =>
  event.type === "tool_call" ? runner.emitToolCall(event) : runner.emitToolResult(event);

export function rootGuards(launch: Launch, channel: SupervisorChannel, options: Options): AskRoot {
  const { root, stopped, custom } = options;
  const { session } = root;
  const model = modelFor(session, launch.model);
  const hasOwnInstance = (path: string): boolean =>
    launch.extensions.some((chosen) => chosen.path === path && chosen.loads !== "nothing") && !isSynthetic(path);

  // A snapshot reads the disk, so one is taken only when root has reloaded or its tools have changed.
  let known: { runner: ExtensionRunner; tools: string; restraints: Restraints } | undefined;
  function restraints(): Restraints {
    const [runner, tools] = [session.extensionRunner, usableTools(session).join()];
    if (known?.runner !== runner || known.tools !== tools)
      known = { runner, tools, restraints: options.restraints(root.snapshot()) };
    return known.restraints;
  }

  /** Pi's own runner chains the guards, so that their answers add up as they do for root. `asMade` get the call untranslated. */
  function runnerOf(guards: Extension[], asMade: Extension[], signal: AbortSignal, abort: () => void): ExtensionRunner {
    const roots = session.extensionRunner;
    const wrapped = [...guards, ...asMade].map((guard) =>
      mapHandlers(guard, (type, handler) => {
        const placed = seenFromRoot(launch, type, handler);
        const judge = asMade.includes(guard) ? placed : inTermsOf(session.getActiveToolNames(), type, placed);
        return (event) => judge(event, context);
      }),
    );
    const { rootCwd, hasUi } = launch;
    const registry = roots.getModelRegistry();
    const runner = new ExtensionRunner(wrapped, createExtensionRuntime(), rootCwd, session.sessionManager, registry);
    runner.onError(({ extensionPath, error }) =>
      channel.report({ type: "warning", text: `${extensionPath}: ${error}` }),
    );
    // A guard reads its state from root's session. Whatever it does through the context happens to the child.
    const context: ExtensionContext = withContext(roots.createContext(), {
      ui: uiFor(runner.getUIContext(), channel, hasUi, custom),
      hasUI: hasUi,
      mode: hasUi ? "rpc" : "print",
      model,
      signal,
      abort,
      isIdle: () => false,
      compact: () => undefined,
      shutdown: abort,
    });
    return runner;
  }

  return async (event, signal) => {
    await root.ready();
    // A child in a process of its own hears of its stop late, and would start a command only to have it killed.
    if (event.type === "tool_call" && stopped.aborted)
      return { result: { block: true, reason: "This call did not run." } };
    const { lostTools, guards: paths } = restraints();
    if (event.type === "tool_call" && lostTools.includes(event.toolName)) {
      const reason = `${event.toolName} has been switched off for the root agent, and so for you. Do without it, or say what is left to do.`;
      return { result: { block: true, reason } };
    }
    const { extensions, runtime } = session.resourceLoader.getExtensions();
    const guards = extensions.filter(
      ({ path, handlers }) =>
        paths.includes(path) && handlers.has(event.type) && (event.type === "tool_call" || !hasOwnInstance(path)),
    );
    const asMade: Extension[] = [];
    if (event.type === "tool_call")
      for (const module of options.modules) asMade.push(...((await module.guardsInRoot?.(root, event)) ?? []));
    if (!guards.length && !asMade.length) return {};
    let aborts = false;
    const runner = runnerOf(guards, asMade, anySignal(signal, stopped), () => (aborts = true));
    const result = await withoutMessages(runtime, () => emit(runner, event));
    return { result, aborts, ...(event.type === "tool_call" && { input: event.input }) };
  };
}
