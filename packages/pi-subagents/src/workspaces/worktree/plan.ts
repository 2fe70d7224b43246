// Chooses the places of a new copy, and the paths that it shares with its origin.
import { randomBytes } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, relative } from "node:path";
import type { Worktree } from "../../core/spec.ts";
import { recordOn } from "./clean.ts";
import { registration } from "./folder.ts";
import { assertRecentGit } from "./git.ts";
import { checkLinks } from "./links.ts";
import { gitPath, within } from "./paths.ts";
import { readRefs, REFS } from "./refs.ts";
import { type Checkout, locate } from "./repository.ts";
import { ownerOf, readManifest } from "./store.ts";

/** The real path of a folder that may not exist yet. */
const resolved = (path: string): string =>
  existsSync(path) ? realpathSync(path) : join(resolved(dirname(path)), basename(path));

const plainName = (name: string): string => name.match(/\w+/g)?.join("-").slice(0, 40) ?? "agent";

/** The links of the origin, if that is an agent's copy. */
async function inheritedLinks(repository: string, origin: string): Promise<string[]> {
  const owner = ownerOf(origin);
  if (owner) return owner.links;
  const linked = await registration(repository, origin);
  const [tip] = linked?.ref.startsWith(REFS) ? await readRefs(repository, linked.ref) : [];
  return (tip && (await recordOn(repository, tip))?.links) ?? [];
}

export async function linksFor(repository: string, origin: string, wanted: string[]): Promise<string[]> {
  const inherited = await inheritedLinks(repository, origin);
  return checkLinks(origin, [...inherited, ...wanted], inherited);
}

/** A submodule's git directory goes with the copy that it is in, and could keep no ref. So that whole copy is the origin. */
async function originOf(from: string): Promise<Checkout> {
  const checkout = await locate(from);
  for (let above = dirname(checkout.top); above !== dirname(above); above = dirname(above)) {
    if (!ownerOf(above)) continue;
    if (readManifest(above)?.repositories.includes(gitPath(relative(above, checkout.top)))) return locate(above);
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
  const { top: origin, repository } = await originOf(options.from);
  const name = plainName(options.name);
  // A home folder can itself be a repository, and a copy cannot lie inside its origin.
  const places = [agentDir, tmpdir()].map((home) => resolved(join(home, "subagent-worktrees")));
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
    links: await linksFor(repository, origin, options.link),
    removed: "unbuilt",
  };
}
