export const meta = {
  name: "review",
  description: "Reviews the current change from several angles, has each finding checked, and ranks what holds",
  phases: [{ title: "Review" }, { title: "Verify" }],
};

const scope = (typeof args === "object" ? args?.scope : args) ?? "this branch and its uncommitted work";
const ANGLES = {
  correctness: "wrong results, unhandled failures, races and lost data",
  security: "untrusted input, secrets and permissions",
  tests: "behaviour that is changed but not tested, and tests that cannot fail",
};
const SEVERITIES = ["high", "medium", "low"];

const text = { type: "string" };
const object = (properties) => ({ type: "object", properties, required: Object.keys(properties) });
const FINDINGS = object({ findings: { type: "array", items: object({ where: text, problem: text, fix: text }) } });
const VERDICT = object({ holds: { type: "boolean" }, severity: { enum: SEVERITIES }, why: text });

phase("Review");
const reviews = await parallel(
  Object.entries(ANGLES).map(
    ([label, angle]) =>
      () =>
        agent(`Review ${scope}. Look only for ${angle}. Give "where" as path:line.`, {
          label,
          agentType: "reviewer",
          schema: FINDINGS,
        }),
  ),
);
const missing = Object.keys(ANGLES).filter((_, index) => !reviews[index]);
if (missing.length === reviews.length) throw new Error("Every reviewer failed.");

// Findings on one line are checked and listed together.
const byPlace = new Map();
for (const found of reviews.flatMap((review) => review?.findings ?? [])) {
  byPlace.set(found.where, [...(byPlace.get(found.where) ?? []), `${found.problem} (Fix: ${found.fix})`]);
}
const claims = [...byPlace].map(([where, problems]) => `${where}: ${[...new Set(problems)].join("; ")}`);
log(`${claims.length} findings to check`);

phase("Verify");
const verdicts = await parallel(
  claims.map(
    (claim) => () =>
      agent(
        `A reviewer of ${scope} makes the claim below. Read the code and try to disprove it. Review nothing else.\n\n${claim}`,
        {
          label: "verify",
          agentType: "reviewer",
          schema: VERDICT,
        },
      ),
  ),
);

const ranked = claims
  .map((claim, index) => ({ claim, ...(verdicts[index] ?? { holds: true, severity: "unverified" }) }))
  .filter(({ holds }) => holds);
const lines = [...SEVERITIES, "unverified"]
  .flatMap((level) => ranked.filter(({ severity }) => severity === level))
  .map(({ severity, claim }, index) => `${index + 1}. [${severity}] ${claim}`);
return [
  lines.join("\n") || "No findings.",
  claims.length > ranked.length && `Disproved and left out: ${claims.length - ranked.length}.`,
  missing.length && `Not reviewed, since the reviewer failed: ${missing.join(", ")}.`,
]
  .filter(Boolean)
  .join("\n\n");
