export const meta = {
  name: "best-of",
  description: "Makes several attempts at a change in worktrees, and offers the one that a blind judge prefers",
  phases: [{ title: "Attempt" }, { title: "Judge" }],
};

const {
  task,
  check,
  models = [],
  attempts = models.length || 3,
} = typeof args === "string" ? { task: args } : (args ?? {});
if (!task) throw new Error('Give the task, or {"task": "…", "check": "npm test", "models": ["…", "…"]}.');

phase("Attempt");
const all = await pipeline(
  Array.from({ length: attempts }, (_, index) => `attempt_${index + 1}`),
  (label, _, index) =>
    agent(task, {
      label,
      agentType: "worker",
      isolation: "worktree",
      gate: check,
      model: models[index % models.length],
    }),
  async (_, label) => ({ label, ...(await inspect(label)) }),
);
const started = all.filter(Boolean);
// Their order says nothing of who made them.
const entries = started
  .filter(({ status, diff }) => status === "completed" && diff)
  .sort((a, b) => (a.diff < b.diff ? -1 : 1));
if (!entries.length) throw new Error("No attempt made a change that passed.");

phase("Judge");
const diffs = entries.map(({ diff }, index) => `Entry ${index + 1}:\n${diff}`).join("\n\n");
const verdict =
  entries.length === 1
    ? { entry: 1, why: "It is the only one that passed." }
    : await agent(
        `Each entry below is an attempt at one task. Choose the most correct and complete, and of equals the simplest. Your own files are from before the change.\n\nTask:\n${task}\n\n${diffs}`,
        {
          label: "judge",
          agentType: "reviewer",
          schema: {
            type: "object",
            properties: { entry: { type: "integer", minimum: 1, maximum: entries.length }, why: { type: "string" } },
            required: ["entry", "why"],
          },
        },
      );
if (!verdict) throw new Error("The judge failed. Every attempt is still in its worktree.");

const winner = entries[verdict.entry - 1];
for (const { label } of started.filter((attempt) => attempt !== winner)) await settle(label, "discard");

const outcomeOf = (attempt) =>
  attempt === winner
    ? "won"
    : entries.includes(attempt)
      ? `lost`
      : `dropped (${attempt.status === "completed" ? "no change" : attempt.status})`;
return [
  `The winner is ${winner.path}, entry ${verdict.entry} to the judge. ${verdict.why}`,
  ...all.map((attempt, index) =>
    attempt
      ? `- ${attempt.label} on ${attempt.model}, $${attempt.cost.toFixed(4)}: ${outcomeOf(attempt)}`
      : `- attempt_${index + 1} could not start; see the log`,
  ),
  `Nothing is applied yet. To apply it, press a on it in /agents, or call close_agent({"target":"${winner.path}","changes":"apply"}).`,
].join("\n");
