// Chooses the places of a new copy, and the paths that it shares with its origin.
import { randomBytes } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { real } from "../../base/paths.ts";
import type { Worktree } from "../../core/spec.ts";
import { ownerOf, readState, REFS } from "./copy.ts";
import { assertRecentGit, type Checkout, locate } from "./git.ts";
import { checkLinks } from "./links.ts";
import { gitPath, within } from "./paths.ts";
import { Store, storeFor } from "./store.ts";

const plainName = (name: string): string => name.match(/\w+/g)?.join("-").slice(0, 40) ?? "agent";

/** A copy of a copy has its links too. */
export function linksFor(origin: string, wanted: string[]): Promise<string[]> {
  const inherited = ownerOf(origin)?.links ?? [];
  return checkLinks(origin, [...inherited, ...wanted], inherited);
}

/** A submodule's git directory goes with the copy that it is in. So that whole copy is the origin. */
export async function originOf(from: string): Promise<Checkout> {
  const checkout = await locate(from);
  for (let above = dirname(checkout.top); above !== dirname(above); above = dirname(above)) {
    const owner = ownerOf(above);
    if (!owner?.store) continue;
    const given = readState(new Store(owner.store), owner.ref)?.built?.repositories ?? [];
    if (given.some(([path]) => path === gitPath(relative(above, checkout.top)))) return locate(above);
    throw new Error(
      `Cannot make a worktree of ${checkout.top}: that repository was made inside a worktree and goes with it, so it could not keep the agent's work. Leave isolation out.`,
    );
  }
  return checkout;
}

export async function plan(
  agentDir: string,
  options: { from: string; name: string; id: string; link: string[] },
): Promise<Worktree> {
  await assertRecentGit();
  const { top: origin, common, format } = await originOf(options.from);
  const { repository = common, store = storeFor(agentDir, repository, format) } = ownerOf(origin) ?? {};
  const name = plainName(options.name);
  // A home folder can itself be a repository, and a copy cannot lie inside its origin.
  const places = [agentDir, tmpdir()].map((home) => real(join(home, "subagent-worktrees")));
  const place = places.find((other) => !within(gitPath(other), gitPath(origin)));
  if (!place)
    throw new Error(
      `Cannot make a worktree in ${places.join(" or ")}: both are inside the repository ${origin}. Set TMPDIR to a folder outside it.`,
    );
  const folder = join(place, `${name}-${plainName(options.id.slice(-12))}`);
  if (existsSync(folder))
    throw new Error(`Cannot make a worktree at ${folder}: it exists. Move it away, or start the agent again.`);
  return {
    origin,
    folder,
    cwd: join(folder, relative(origin, realpathSync(options.from))),
    ref: `${REFS}${name}-${randomBytes(4).toString("hex")}`,
    repository,
    store,
    links: await linksFor(origin, options.link),
    removed: "unbuilt",
  };
}
