// The features. In this order their workspaces wrap each other, innermost first, and their parts judge a child's calls.
import { codex } from "./features/codex/index.ts";
import { detach } from "./features/detach/index.ts";
import type { Feature } from "./features/feature.ts";
import { readOnlyGit } from "./features/git-tool/index.ts";
import { hooks } from "./features/hooks/index.ts";
import { machines } from "./features/machines/index.ts";
import { memory } from "./features/memory/index.ts";
import { sandbox } from "./features/sandbox/index.ts";
import { usageLimits } from "./features/usage-limits/index.ts";
import { workflows } from "./features/workflows/index.ts";
import { worktrees } from "./features/worktrees/index.ts";

export const FEATURES: Feature[] = [
  worktrees,
  usageLimits,
  workflows,
  readOnlyGit,
  codex,
  detach,
  sandbox,
  machines,
  hooks,
  memory,
];
