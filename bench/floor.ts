// The yardstick: the least that an extension can do to run children with Pi's SDK. It keeps no file and has no limit.
import {
  createAgentSession,
  createExtensionRuntime,
  type ExtensionAPI,
  type ExtensionContext,
  type ModelRuntime,
  type ResourceLoader,
  SessionManager,
  SettingsManager,
} from "@earendil-works/pi-coding-agent";
import { Type } from "typebox";

const EMPTY = { skills: [], prompts: [], themes: [], agentsFiles: [], diagnostics: [] };

const nothing: ResourceLoader = {
  getExtensions: () => ({ extensions: [], errors: [], runtime: createExtensionRuntime() }),
  getSkills: () => EMPTY,
  getPrompts: () => EMPTY,
  getThemes: () => EMPTY,
  getAgentsFiles: () => EMPTY,
  getSystemPrompt: () => undefined,
  getSystemPromptSource: () => undefined,
  getAppendSystemPrompt: () => [],
  getAppendSystemPromptSources: () => [],
  extendResources: () => undefined,
  reload: () => Promise.resolve(),
};

async function answer(task: string, ctx: ExtensionContext): Promise<string> {
  const { session } = await createAgentSession({
    cwd: ctx.cwd,
    model: ctx.model,
    modelRuntime: (ctx.modelRegistry as unknown as { runtime: ModelRuntime }).runtime,
    resourceLoader: nothing,
    sessionManager: SessionManager.inMemory(ctx.cwd),
    settingsManager: SettingsManager.inMemory(),
  });
  await session.prompt(task);
  const text = session.getLastAssistantText() ?? "";
  session.dispose();
  return text;
}

export default function floor(pi: ExtensionAPI): void {
  const answers: Promise<string>[] = [];
  const result = (text: string): { content: { type: "text"; text: string }[]; details: undefined } => ({
    content: [{ type: "text", text }],
    details: undefined,
  });
  pi.registerTool({
    name: "spawn_agent",
    label: "spawn",
    description: "Starts a child.",
    parameters: Type.Object({ task_name: Type.String(), message: Type.String() }),
    execute(_id, { task_name: name, message }, _signal, _onUpdate, ctx) {
      answers.push(answer(message, ctx));
      return Promise.resolve(result(name));
    },
  });
  pi.registerTool({
    name: "wait_agent",
    label: "wait",
    description: "Waits for every child.",
    parameters: Type.Object({}),
    execute: async () => result((await Promise.all(answers)).join("\n")),
  });
}
