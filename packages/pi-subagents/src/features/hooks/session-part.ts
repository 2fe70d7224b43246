// When a role's hooks run in a child's session, and what their verdicts do.
import { contentText } from "@earendil-works/pi-ai";
import type { ToolResultEvent } from "@earendil-works/pi-coding-agent";
import { errorText, oneLine } from "../../base/text.ts";
import { absolute, type Launch } from "../../child/launch.ts";
import type { ParsedCall, Part, RunAsBash, SessionPart } from "../../child/parts.ts";
import type { Hook } from "../../core/role.ts";
import type { SupervisorChannel } from "../../kernel/channel.ts";
import { type HookOutcome, inClaudesTerms, runHook } from "./command.ts";

declare module "../../kernel/ports.ts" {
  interface LaunchPlan {
    hooks?: (Hook & { isInherited: boolean })[];
  }
}

export const sessionPart: SessionPart = (launch, { channel, bash }) =>
  launch.hooks?.length ? new Hooks(launch, channel, bash) : undefined;

class Hooks implements Part {
  readonly #launch: Launch;
  readonly #channel: SupervisorChannel;
  readonly #bash: RunAsBash;
  readonly #warned = new Set<Hook>();
  #hasSentBack = false;

  constructor(launch: Launch, channel: SupervisorChannel, bash: RunAsBash) {
    this.#launch = launch;
    this.#channel = channel;
    this.#bash = bash;
  }

  async #run(hook: Hook, input: object): Promise<HookOutcome> {
    const { rootSessionId, sessionId, transcript = "", cwd, role } = this.#launch;
    const outcome = await runHook(this.#bash, this.#launch, hook, {
      session_id: rootSessionId,
      transcript_path: transcript,
      cwd,
      permission_mode: "default",
      hook_event_name: hook.event === "Stop" ? "SubagentStop" : hook.event,
      agent_id: sessionId,
      agent_type: role,
      ...input,
    }).catch((error: unknown): HookOutcome => ({ verdict: "not run", text: errorText(error) }));
    if (outcome.verdict === "pass" || outcome.verdict === "block") return outcome;
    const what = outcome.verdict === "error" ? "failed" : "could not run";
    const text = `The ${hook.event} hook (${oneLine(hook.command, 100)}) ${what}. ${oneLine(outcome.text, 400)}`;
    if (!this.#warned.has(hook)) this.#channel.report({ type: "warning", text });
    this.#warned.add(hook);
    return { ...outcome, text };
  }

  /** Runs the hooks that match the call, one by one. A check is its parent's command, and meets only the parent's. */
  async *#outcomes(name: Hook["event"], parsed: ParsedCall, more = {}): AsyncIterable<HookOutcome> {
    const { tool: toolName, id, input, origin } = parsed;
    if (origin === "hook") return;
    const hooks = (this.#launch.hooks ?? []).filter(
      (hook) => hook.event === name && (hook.isInherited || origin === "model"),
    );
    const calls = inClaudesTerms({ toolName, input: { ...input } }, (path) => absolute(this.#launch.cwd, path));
    for (const hook of hooks) {
      const matcher = new RegExp(hook.matcher);
      // `Task` is the older name of `Agent`.
      const isMatch = (theirs: string): boolean =>
        [theirs, theirs.replace(/^Agent$/, "Task"), toolName].some((each) => matcher.test(each));
      for (const call of calls.filter((each) => isMatch(each.tool_name))) {
        yield await this.#run(hook, { ...call, tool_use_id: id, ...more });
      }
    }
  }

  async judge(call: ParsedCall): Promise<string | undefined> {
    for await (const { verdict, text } of this.#outcomes("PreToolUse", call)) {
      if (verdict === "block") return `A PreToolUse hook blocked this call. ${text}`;
      if (verdict === "not run") return `${text} So the call was blocked.`;
    }
    return undefined;
  }

  async afterCall(call: ParsedCall, event: ToolResultEvent): Promise<string | undefined> {
    if (event.isError) return undefined;
    const output = contentText(event.content);
    const response = { tool_response: { success: true, stdout: output, stderr: "" } };
    const said: string[] = [];
    for await (const { verdict, text } of this.#outcomes("PostToolUse", call, response)) {
      if (text && (verdict === "block" || verdict === "pass")) said.push(`A PostToolUse hook says: ${text}`);
    }
    return said.join("\n");
  }

  async review(answer: string): Promise<string | undefined> {
    const input = {
      agent_transcript_path: this.#launch.transcript ?? "",
      last_assistant_message: answer,
      stop_hook_active: this.#hasSentBack,
    };
    for (const hook of (this.#launch.hooks ?? []).filter(({ event }) => event === "Stop")) {
      const { verdict, text } = await this.#run(hook, input);
      this.#hasSentBack ||= verdict === "block";
      if (verdict === "block") return `A Stop hook refused the answer: ${text}`;
    }
    return undefined;
  }
}
