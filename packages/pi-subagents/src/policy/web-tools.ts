import type { Role } from "../core/role.ts";
import { WEB_TOOLS } from "../core/tool-names.ts";
import type { RootSnapshot } from "./snapshot.ts";

/** Turns `WebSearch` and `WebFetch` into root's tools of that kind. With none the name stays, to be reported as absent. */
export function resolveWeb(role: Role, rootTools: RootSnapshot["tools"]): Role {
  const resolve = (name: string): string[] => {
    const kind = Object.hasOwn(WEB_TOOLS, name) ? WEB_TOOLS[name] : undefined;
    const present = kind?.filter((each) => rootTools.some((tool) => tool.name === each));
    return present?.length ? present : [name];
  };
  return { ...role, tools: role.tools?.flatMap(resolve), grant: role.grant.flatMap(resolve) };
}
