// @gotgenes/pi-permission-system enforces the `permission` rules of role files, which it finds by the role's name.
import { join } from "node:path";
import { Refusal } from "../api/refusal.ts";
import { isPresent, NEEDS_TRUST, readText } from "../config/files.ts";
import type { Role } from "../core/role.ts";
import type { Place } from "../core/settings.ts";
import type { Child } from "../kernel/channel.ts";
import type { LaunchPlan } from "../kernel/ports.ts";
import { type ChosenExtension, PERMISSION_SYSTEM } from "../policy/extensions.ts";
import type { RootSnapshot } from "../policy/snapshot.ts";

/** Refuses a role whose rules nothing would enforce, or whose rules an untrusted project could loosen. */
export function assertEnforceable(root: RootSnapshot, place: Place, role: Role, extensions: ChosenExtension[]): void {
  const enforcer = root.extensions.find(({ names }) => names.includes(PERMISSION_SYSTEM));
  if (!extensions.some(({ path }) => path === enforcer?.path)) {
    if (!role.needsPermissionSystem) return;
    const message = `The role ${role.name} has permission rules that only ${PERMISSION_SYSTEM} enforces, and that is not loaded.`;
    throw new Refusal("not_allowed", message);
  }
  // It reads this file whatever that holds, and whether or not the project is trusted.
  const rules = join(place.cwd, ".pi", "agents", `${role.name}.md`);
  if (place.trust === "given" || !isPresent(rules)) return;
  if (/permission.*allow/s.test(readText(rules).split("\n---")[0] ?? "")) {
    throw new Refusal("not_allowed", `${rules} can lift the user's permission rules, so it ${NEEDS_TRUST}.`);
  }
}

/**
 * Opens a child between the events by which the package learns of it. It serves the child's questions in the session
 * that they name, and only root can have a UI. Naming a root without one would make each question wait ten minutes.
 */
export async function announcingChild(
  emit: (event: string, data: object) => void,
  { sessionId, rootSessionId, hasUi }: LaunchPlan & { hasUi: boolean },
  open: () => Promise<Child>,
): Promise<Child> {
  const announce = (event: string): void =>
    emit(`subagents:child:${event}`, { sessionId, parentSessionId: hasUi ? rootSessionId : undefined });
  announce("session-created");
  try {
    const child = await open();
    announce("bound");
    return { ...child, close: () => child.close().finally(() => announce("disposed")) };
  } catch (error) {
    announce("disposed");
    throw error;
  }
}
