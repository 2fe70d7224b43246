// The names of other hosts' tools whose meaning depends on what root has.
import type { Role } from "../core/role.ts";
import { WEB_TOOLS } from "../core/tool-names.ts";
import type { RootSnapshot } from "./snapshot.ts";

/**
 * `WebSearch` and `WebFetch` become root's tools of that kind. With none the name stays, to be reported as absent. A name
 * such as `read_file` means Pi's own tool only if no extension has one by that very name.
 */
export function resolveForeign(role: Role, rootTools: RootSnapshot["tools"]): Role {
  const resolve = (name: string): string[] => {
    const [kind] = [role.writtenAs ?? {}, WEB_TOOLS].flatMap((table) =>
      Object.hasOwn(table, name) ? [table[name]] : [],
    );
    const present = kind?.filter((each) => rootTools.some((tool) => tool.name === each));
    return present?.length ? present : [name];
  };
  return { ...role, tools: role.tools?.flatMap(resolve), grant: role.grant.flatMap(resolve) };
}
