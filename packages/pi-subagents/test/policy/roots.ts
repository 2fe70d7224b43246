// Snapshots of a root, and roles, for tests that start no Pi.
import { blankRole } from "../../src/config/built-in-roles.ts";
import { STOCK_TOOLS } from "../../src/core/tool-names.ts";

export const role = (keys = {}) => ({ ...blankRole("r", "r.md"), ...keys });

export const extension = (name, keys = {}) => ({
  path: `/x/${name}.ts`,
  names: [name],
  events: [],
  tools: [],
  providers: [],
  ...keys,
});

/** A root that has Pi's own tools and those of the extensions, and uses the `active` ones. */
export function rootWith(active, extensions = []) {
  const added = extensions.flatMap((source) => source.tools.map((name) => ({ name, source })));
  const stock = STOCK_TOOLS.filter((name) => !added.some((tool) => tool.name === name)).map((name) => ({
    name,
    source: { path: `builtin:${name}`, isBuiltIn: true, names: [name] },
  }));
  return {
    tools: [...stock, ...added],
    activeTools: active,
    usableTools: active,
    switchedOff: [],
    inheritedToolNames: [],
    extensionPaths: [],
    extensions,
    skills: [],
    appendPrompt: [],
  };
}
