// The scripted model. Each reply is worked out from the request alone, so a steer, a stop or a retry cannot derail it.
import { isDeepStrictEqual } from "node:util";
import { errorText, oneLine } from "../packages/pi-subagents/src/base/text.ts";
import type { Request } from "../test/kit/request.ts";
import { call, fail, type Reply, say, spawn, together } from "../test/kit/script.ts";
import { jobOf, TEAM } from "./jobs.ts";

const LABEL = "The model is **scripted** and its costs are made up. Pi, the agents and their tools are real.";
const TIPS = `They are slowed down to take about a minute, and I am free meanwhile. Try these:

- Press **Down** to watch an agent. There, **Enter** steers it, **s** stops it and **c** continues it.
- Type \`@librarian take your time\` to talk to one, or anything else to talk to me.
- The auditor is a saved workflow: a script that runs agents, with no model of its own.
- \`/agents stats\` shows the timeline and the bill. **Ctrl+D** quits.`;
const ENVELOPE = /^Message Type: (\w+)\nTask name: .*\nSender: (.*)\nPayload:\n([^]*)/;

type Message = Request["messages"][number];
type Listed = { agent_name: string; agent_status: string; activity?: string };

const mailIn = (messages: Message[]): { kind?: string; from?: string; text: string }[] =>
  messages
    .filter(({ role }) => role === "user")
    .flatMap(({ text }) => text.split(/\n\n(?=Message Type: |\[pi-subagents\])/))
    .filter((text) => !text.startsWith("[pi-subagents]"))
    .map((whole) => {
      const [, kind, from, text = whole] = ENVELOPE.exec(whole) ?? [];
      return { kind, from, text };
    });

const since = (messages: Message[], test: (message: Message) => unknown): Message[] =>
  messages.slice(messages.findLastIndex(test) + 1);

/** The findings in a child's latest answer, or why there are none. */
function answerOf({ messages, path }: Request, name: string): string | undefined {
  const text = mailIn(messages).findLast(
    ({ kind, from }) => kind === "FINAL_ANSWER" && from === `${path}/${name}`,
  )?.text;
  if (text?.startsWith("Status: ")) return `${name} did not finish. ${text.split("\n")[0]}`;
  return text?.split("\n\n").at(-1);
}

/** The real result of a call that the agent has already made. A call that a stop cut short has none. */
function resultOf({ body, messages }: Request, { name, args }: { name: string; args: unknown }): string | undefined {
  const sent = body.messages as { tool_call_id?: string; tool_calls?: { id: string; function: object }[] }[];
  const wanted = { name, arguments: JSON.stringify(args) };
  const made = sent
    .flatMap((message) => message.tool_calls ?? [])
    .findLast((one) => isDeepStrictEqual(one.function, wanted));
  const text = made && messages[sent.findIndex((message) => message.tool_call_id === made.id)]?.text;
  return /^(Operation aborted|No result provided)/.test(text ?? "") ? undefined : text;
}

/** Replays the agent's job on the results in its history, up to the first call that it has yet to make. */
function work(request: Request): Reply {
  const task = mailIn(request.messages).find(({ kind }) => kind === "NEW_TASK")?.text ?? "";
  const job = jobOf(task, (name) => answerOf(request, name));
  for (let step = job.next(); ;) {
    if (step.done) return say(step.value);
    const results = (step.value.calls ?? []).map((one) => resultOf(request, one));
    if (!results.every((result) => result !== undefined)) return step.value;
    step = job.next(results);
  }
}

export function child(request: Request): Reply {
  const heard = mailIn(since(request.messages, ({ role }) => role === "assistant"))
    .filter(({ from }) => from === "user")
    .map(({ text }) =>
      text === "Continue."
        ? "Picking up where I stopped."
        : `Got it: "${oneLine(text, 80)}". A real model would act on that; I am scripted, so I keep to my survey.`,
    );
  try {
    const reply = work(request);
    return { ...reply, text: [...heard, reply.text].join("\n\n") };
  } catch (error) {
    return fail(400, errorText(error));
  }
}

/** The agents as root last listed them. */
export function roster({ results }: Request): Listed[] {
  const listing = results.findLast((text) => text.startsWith('{"agents"'));
  return listing ? (JSON.parse(listing) as { agents: Listed[] }).agents : [];
}

function progress(request: Request, answers: (string | undefined)[]): string {
  const agents = roster(request);
  const open = agents.filter(({ agent_status: status }) => status !== "completed");
  if (open.some(({ agent_status: status }) => ["queued", "running", "waiting"].includes(status))) {
    const rows = open.map(({ agent_name: path, activity }) => `- ${path.split("/").at(-1)}: ${activity}`);
    return ["What the agents are doing:\n", ...rows].join("\n");
  }
  const report = `## Survey by ${agents.length} agents\n\n${answers.filter(Boolean).join("\n").replace(/^/gm, "- ")}\n\n${LABEL}`;
  return request.count(report) ? "No agent is at work. `@librarian once more` gives one a new task." : report;
}

export function root(request: Request): Reply {
  const { messages, results } = request;
  if (!results.length) {
    const spawns = Object.entries(TEAM).map(([name, message]) =>
      spawn(name, { message, agent_type: name === "auditor" ? "stocktake" : undefined }),
    );
    return { text: `This is an offline demo. ${LABEL}`, ...together(...spawns) };
  }
  const answers = Object.keys(TEAM).map((name) => answerOf(request, name));
  const latest = since(messages, ({ role }) => role === "assistant");
  // A reply that only calls a tool has no text, and leaves what the user said unanswered.
  const news = mailIn(since(messages, ({ role, text }) => role === "assistant" && text));
  const chat = news.findLast(({ kind }) => !kind)?.text;
  if (chat === undefined && !answers.every(Boolean)) {
    const missing = Object.keys(TEAM).filter((_, index) => !answers[index]);
    return say(request.count(TIPS) ? `The report follows once I have heard from ${missing.join(" and ")}.` : TIPS);
  }
  if (!latest.some(({ text }) => text.startsWith('{"agents"'))) return call("list_agents");
  const reply = chat === undefined ? "" : `I am scripted, so I cannot answer "${oneLine(chat, 80)}".\n\n`;
  return say(reply + progress(request, answers));
}
