// What a sandbox or another machine leaves of a child's tools. Only those that run inside it, or only read, stay.
import type { Role, SandboxMode } from "../core/role.ts";
import { READ_ONLY } from "../core/tool-names.ts";
import type { RootSnapshot } from "./snapshot.ts";
import { isReplaced, matches, type ToolGrant } from "./tools.ts";

const EDITORS = ["edit", "write"];
/** The child gets these in a form that runs in its sandbox. */
const CONFINED = ["bash", ...EDITORS];
/** Pi's own reach nothing but the child's other tools. */
const INDIRECT = ["codemode", "tool_search"];
/** The conversion package's only tool that neither writes nor runs anything. */
export const CODEX_READER = "view_image";

/** Whether one of these tools runs or writes anything inside a sandbox. The rest work where none can start. */
export const usesSandbox = (tools: string[]): boolean => tools.some((name) => CONFINED.includes(name));

interface Bounds {
  sandbox: SandboxMode;
  machine?: string;
}

export const isUnbounded = ({ sandbox, machine }: Bounds): boolean => sandbox === "off" && !machine;

export interface Confinement {
  sandbox: SandboxMode;
  /** The tools that it would have had, and that its sandbox or machine cannot cover. */
  uncovered: string[];
}

/** Nobody can tell what another extension's tool does, so it takes the user's `grant` to keep one. */
export function confineTools(
  authority: ToolGrant,
  bounds: Bounds,
  role: Role,
  root: RootSnapshot,
): ToolGrant & Confinement {
  const { sandbox } = bounds;
  if (isUnbounded(bounds)) return { ...authority, sandbox, uncovered: [] };
  const mayKeep = (name: string): boolean => {
    if (READ_ONLY.includes(name)) return true;
    // On a machine, files are still edited here, in whatever way root's are.
    if (sandbox === "off" && EDITORS.includes(name)) return true;
    // An extension's own `bash` runs commands its own way, which a sandbox can neither wrap nor step round.
    if (CONFINED.includes(name) || INDIRECT.includes(name)) return !isReplaced(root, name);
    return name !== "powershell" && matches(role.grant, name, root);
  };
  const wanted = authority.tools.filter((name) => sandbox !== "read-only" || !EDITORS.includes(name));
  const swapped = root.inheritedToolNames.filter((name) => root.activeTools.includes(name) && name !== CODEX_READER);
  const uncovered = [...wanted, ...(usesSandbox(wanted) ? swapped : [])];
  return {
    ...authority,
    sandbox,
    tools: wanted.filter(mayKeep),
    uncovered: [...new Set(uncovered)].filter((name) => !mayKeep(name)),
  };
}
