// Which tools a child gets: its role's, within what its parent can use and what its sandbox or machine can cover. Tools
// are compared by what they can do.
import type { Role, SandboxMode } from "../core/role.ts";
import { AGENT_TOOLS, GIT, READ_ONLY, READ_ONLY_GIT, REMEMBER, STOCK_TOOLS, WEB_TOOLS } from "../core/tool-names.ts";
import { inheritable, isNamed, isSynthetic } from "./extensions.ts";
import type { RootSnapshot } from "./snapshot.ts";
import { CODEX_TOOLS, standsFor } from "./tool-meanings.ts";

const COVERS: Record<string, string[]> = {
  read: READ_ONLY,
  bash: [...READ_ONLY, "powershell"],
  powershell: [...READ_ONLY, "bash"],
  write: ["edit"],
};
const ROOT_ONLY = ["codex_conversion_metadata"];

/** Tools through which a model gets at the ones that are not declared to it. */
export const GATEWAYS = ["codemode", "tool_search", "exec"];

const EDITORS = ["edit", "write"];
/** The child gets these tools in a form that runs in its sandbox. */
const CONFINED = ["bash", ...EDITORS];
/** Pi's own versions of these tools reach nothing but the child's other tools. */
const INDIRECT = ["codemode", "tool_search"];
/** The conversion package's only tool that neither writes nor runs anything. */
export const CODEX_READER = "view_image";

/**
 * Whether a tool is named like another extension's way to start agents, which no limit, budget or guard of ours
 * reaches.
 */
export const isDelegation = (name: string): boolean =>
  /sub[_-]?agent|^(agents?|Task|delegate(_task)?|(spawn|dispatch|launch|delegate_to)_(agent|teammate|worker)s?)$|^Agent$/.test(
    name,
  ) && !AGENT_TOOLS.includes(name);

export const hasShell = (tools: string[]): boolean => tools.includes("bash") || tools.includes("powershell");
export const canWrite = (tools: string[]): boolean => tools.includes("edit") || tools.includes("write");

/** Tools that change no file themselves. The calls that a script makes are calls of their own. */
export const isHarmless = (name: string): boolean =>
  [
    ...READ_ONLY,
    GIT,
    ...AGENT_TOOLS,
    ...Object.values(WEB_TOOLS).flat(),
    "codemode",
    "tool_search",
    "view_image",
    REMEMBER,
  ].includes(name);

export const canChangeFiles = (tools: string[]): boolean => !tools.every(isHarmless);

/** Whether one of the tools is another extension's or a server's, and so may go by the folder of the process that it is in. */
export const hasForeignTool = (tools: string[], root: RootSnapshot): boolean =>
  root.tools.some(
    ({ name, source }) =>
      tools.includes(name) &&
      !isHarmless(name) &&
      !root.inheritedToolNames.includes(name) &&
      (source.path === "builtin:mcp" || !isSynthetic(source.path)),
  );

export const needsNoExtension = (name: string): boolean => STOCK_TOOLS.includes(name) || name === READ_ONLY_GIT;

/** Restates tools without the agent tools, and with the conversion package's as the stock tools they stand for. */
export function capabilities(names: string[], { inheritedToolNames }: RootSnapshot): string[] {
  const restated = names.flatMap((name) => {
    if (inheritedToolNames.includes(name) && CODEX_TOOLS.includes(name)) return standsFor(name, inheritedToolNames);
    return name === "exec_command" || name === "apply_patch" ? [name, ...standsFor(name, [])] : [name];
  });
  return [...new Set(restated)].filter((name) => !AGENT_TOOLS.includes(name) && !ROOT_ONLY.includes(name));
}

export const isReplaced = (root: RootSnapshot, name: string): boolean =>
  root.tools.some((tool) => tool.name === name && !tool.source.isBuiltIn);

/** An extension's `read` or `bash` may be a sandbox, which Pi's own `grep` would get round, so it covers nothing. */
function withCovered(names: string[], root: RootSnapshot): Set<string> {
  return new Set(
    names.flatMap((name) => [
      name,
      ...(Object.hasOwn(COVERS, name) && !isReplaced(root, name) ? (COVERS[name] ?? []) : []),
    ]),
  );
}

/**
 * The tools that not even a grant gives. A guard such as plan mode stops a tool by switching it off, and Pi does not
 * say who did.
 */
function barredByGuard(root: RootSnapshot): string[] {
  if (!inheritable(root.extensions).some(({ events }) => events.includes("tool_call"))) return [];
  const usable = withCovered(capabilities(root.usableTools, root), root);
  const off = root.switchedOff.filter((name) => !root.inheritedToolNames.includes(name));
  return [...withCovered(off, root)].filter((name) => !usable.has(name));
}

function globMatches(pattern: string, name: string): boolean {
  const [first = "", ...rest] = pattern.split("*");
  const last = rest.pop();
  if (last === undefined) return pattern === name;
  let from = first.length;
  for (const part of rest) {
    from = name.indexOf(part, from) + part.length;
    if (from < part.length) return false;
  }
  return name.startsWith(first) && name.endsWith(last) && from <= name.length - last.length;
}

export function matches(patterns: string[], name: string, root: RootSnapshot): boolean {
  return patterns.some((pattern) => {
    if (!pattern.startsWith("ext:")) return globMatches(pattern, name);
    const source = root.tools.find((tool) => tool.name === name)?.source;
    const extension = pattern.slice("ext:".length);
    if (!source || STOCK_TOOLS.includes(name)) return false;
    if (extension === "*" || isNamed(source, extension)) return true;
    const slash = extension.lastIndexOf("/");
    return slash > 0 && isNamed(source, extension.slice(0, slash)) && globMatches(extension.slice(slash + 1), name);
  });
}

export interface ToolGrant {
  /** The tools that the child gets, as capabilities. */
  tools: string[];
  /** The tools that the role names and the parent lacks. The child runs without them. */
  withheld: string[];
}

/** `ceiling` is the parent's capabilities. */
export function toolsFor(role: Role, ceiling: string[], root: RootSnapshot): ToolGrant {
  const everything = capabilities(
    root.tools.map(({ name }) => name),
    root,
  );
  const isPattern = (entry: string): boolean => entry.includes("*") || entry.startsWith("ext:");
  const namedIn = (entries: string[] = []): string[] =>
    capabilities(
      entries.filter((entry) => !isPattern(entry)),
      root,
    );
  const grant = [...namedIn(role.grant), ...everything.filter((name) => matches(role.grant, name, root))];
  const barred = barredByGuard(root);
  const granted = grant.filter((name) => !barred.includes(name));
  const allowed = withCovered([...ceiling, ...granted], root);
  const patterns = role.tools?.filter(isPattern) ?? ["*"];
  const named = namedIn(role.tools);
  const wanted = [...ceiling.filter((name) => matches(patterns, name, root)), ...named, ...granted];

  // Forbidding a shell by one name forbids it by all, and likewise for `apply_patch` and the tools it stands for.
  const forbidden = (name: string): boolean => matches(role.disallowedTools, name, root);
  const noShell = ["bash", "exec_command"].some(forbidden);
  const isDenied = (name: string): boolean =>
    forbidden(name) ||
    (noShell && ["bash", "powershell", "exec_command", "write_stdin"].includes(name)) ||
    (name === "apply_patch" && ["edit", "write"].some(forbidden)) ||
    (["edit", "write"].includes(name) && forbidden("apply_patch"));

  const tools = [...new Set(wanted)].filter((name) => allowed.has(name) && !isDenied(name));
  const lacking = named.filter((name) => !allowed.has(name) && !isDenied(name));
  const absentServers = patterns.filter(
    (pattern) => /^mcp__[^*]/.test(pattern) && ![...allowed].some((name) => globMatches(pattern, name)),
  );
  return { tools, withheld: [...lacking, ...absentServers] };
}

/** The capabilities in both lists. */
export function within(tools: string[], ceiling: string[], root: RootSnapshot): string[] {
  const allowed = withCovered(ceiling, root);
  return tools.filter((name) => allowed.has(name));
}

/** Whether one of these tools runs or writes anything inside a sandbox. The rest work where none can start. */
export const usesSandbox = (tools: string[]): boolean => tools.some((name) => CONFINED.includes(name));

interface Bounds {
  sandbox: SandboxMode;
  machine?: string;
}

export const isUnbounded = ({ sandbox, machine }: Bounds): boolean => sandbox === "off" && !machine;

export interface Confinement {
  sandbox: SandboxMode;
  /** The tools that the child would have had, and that its sandbox or machine cannot cover. */
  uncovered: string[];
}

/**
 * What a sandbox or a machine leaves of a child's tools: those that run inside it, or only read. Nobody can tell what
 * another extension's tool does, so it takes the user's `grant` to keep one.
 */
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
