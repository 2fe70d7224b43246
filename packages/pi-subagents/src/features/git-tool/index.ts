// A `git` tool that only reads, for agents with no shell. policy/tool-meanings.ts tells it from another extension's
// `git`.
import { lazy } from "../../base/lazy.ts";
import { GIT } from "../../core/tool-names.ts";
import { usesReadOnlyGit } from "../../policy/tool-meanings.ts";
import type { Feature } from "../feature.ts";

const loadTool = lazy(() => import("./tool.ts"));

export const readOnlyGit: Feature = {
  start: () => ({
    extendPlan(plan, { child }) {
      if (usesReadOnlyGit(child.capabilities)) plan.ownTools.push(GIT);
    },
  }),
  async loadChildModule() {
    const { gitTool } = await loadTool();
    return { sessionPart: ({ cwd, ownTools }) => (ownTools.includes(GIT) ? { tools: [gitTool(cwd)] } : undefined) };
  },
};
