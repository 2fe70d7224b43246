export const meta = {
  name: "implement",
  description: "Makes a change in a worktree, has it checked, reviewed and fixed, and then applies it",
  phases: [{ title: "Implement" }, { title: "Review" }, { title: "Fix" }, { title: "Apply" }],
};

const { task, check } = typeof args === "string" ? { task: args } : (args ?? {});
if (!task) throw new Error('Give the task, or {"task": "…", "check": "npm test"}.');
const ROUNDS_OF_FIXES = 2;
const VERDICT = {
  type: "object",
  properties: { approved: { type: "boolean" }, problems: { type: "array", items: { type: "string" } } },
  required: ["approved", "problems"],
};

phase("Implement");
let report = await agent(task, { label: "worker", agentType: "worker", isolation: "worktree", gate: check });

for (let round = 0; ; round++) {
  const { path, status, cause, diff, folder } = await inspect("worker");
  const kept = `Nothing was applied. The work is in the worktree of ${path}.`;
  if (report === null || status !== "completed") throw new Error(`The worker did not finish. ${cause ?? ""} ${kept}`);
  if (!diff) throw new Error(`The worker changed nothing: ${report}`);

  phase("Review");
  const verdict = await agent(
    `Review the diff below. Approve it only if it does the whole task and has no defect that must be fixed. Your own files are from before the change, and the changed ones are in ${folder}.\n\nTask:\n${task}\n\nDiff:\n${diff}`,
    { label: "reviewer", agentType: "reviewer", schema: VERDICT },
  );
  if (!verdict || (await inspect("reviewer")).status !== "completed")
    throw new Error(`The reviewer did not finish. ${kept}`);
  if (verdict.approved && (await inspect("worker")).diff === diff) break;
  if (verdict.approved) throw new Error(`The work has changed since it was reviewed. ${kept}`);
  const problems = verdict.problems.map((problem) => `- ${problem}`).join("\n");
  if (round === ROUNDS_OF_FIXES)
    throw new Error(`${kept} After ${round} rounds of fixes the reviewer still finds:\n${problems}`);

  phase("Fix");
  report = await agent(
    `A reviewer has not approved your change. Fix this, then report on the whole task again:\n${problems}`,
    { resume: "worker" },
  );
}

phase("Apply");
const { changed_files: files, note } = await settle("worker", "apply");
return [`Reviewed and applied: ${files.join(", ")}`, note, report].filter(Boolean).join("\n\n");
