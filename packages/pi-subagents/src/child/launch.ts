// What a child's session is opened with, and how paths in root's checkout correspond to those in its worktree.
import { homedir } from "node:os";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import {
  type AgentSession,
  getAgentDir,
  loadProjectContextFiles,
  type SessionEntry,
} from "@earendil-works/pi-coding-agent";
import { inCopy, inOrigin, isInside } from "../base/paths.ts";
import { withHome } from "../base/text.ts";
import type { LaunchPlan } from "../kernel/ports.ts";

type ContextFiles = ReturnType<typeof loadProjectContextFiles>;

/** The kernel's plan, with what only Pi knows. It is plain data, and all that is needed to open a child's session. */
export interface Launch extends LaunchPlan {
  rootCwd: string;
  /** The tools that root has active, and that its guards therefore know. */
  rootTools: string[];
  flags: [string, string | boolean][];
  settings: ReturnType<AgentSession["settingsManager"]["getSettings"]>;
  trusted: boolean;
  agentsFiles: ContextFiles;
  /** Folders that it is pointed to, and may read even if they are in its parent's checkout. */
  readable: string[];
  /** Whether there is a user to answer its dialogs. */
  hasUi: boolean;
  /** Its history, without a header. */
  entries: SessionEntry[];
}

/** What a path seems to mean. Where Pi reads it otherwise, `plainPaths` has respelled it. */
export const absolute = (cwd: string, path: string): string =>
  path.startsWith("file://") ? fileURLToPath(path) : resolve(cwd, withHome(path, homedir()));

/** Root's, then those of the folders between root's and the child's, under the paths that the child knows them by. */
export function contextFilesFor(root: AgentSession, { cwd, copies, contextFiles }: LaunchPlan): ContextFiles {
  if (!contextFiles) return [];
  const roots = root.resourceLoader.getAgentsFiles().agentsFiles;
  const [top, folder] = [root.sessionManager.getCwd(), inOrigin(copies, cwd)];
  const areOff = process.argv.some((flag) => flag === "--no-context-files" || flag === "-nc");
  const own = folder === top || areOff ? [] : loadProjectContextFiles({ cwd: folder, agentDir: getAgentDir() });
  const below = own.filter(({ path }) => isInside(path, top) && dirname(path) !== top);
  return [...roots, ...below.filter(({ path }) => !roots.some((file) => file.path === path))].map((file) => ({
    ...file,
    path: inCopy(copies, file.path),
  }));
}
