// Saved workflows: scripts that start agents. Each is a role, and runs as an agent that has no model.
import { isWorkflow } from "../../core/state.ts";
import type { Feature } from "../feature.ts";
import { readWorkflows } from "./files.ts";
import { WorkflowRun } from "./run.ts";

export const workflows: Feature = {
  moreRoles: readWorkflows,
  start: (kernel) => ({
    startRun: (agent, previous) => (isWorkflow(agent) ? new WorkflowRun(kernel, agent, previous) : undefined),
  }),
};
