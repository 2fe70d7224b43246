// All that the commands and the screen get of a kernel: its views, and what the user may do.
import { ROOT, USER } from "../api/paths.ts";
import type { RoleView, UserControls } from "../api/user.ts";
import { errorText } from "../base/text.ts";
import type { Mail } from "../core/events.ts";
import { remarksOn, resultText } from "../core/endings.ts";
import type { Role } from "../core/role.ts";
import { agentAt } from "../core/state.ts";
import type { Kernel } from "../kernel/kernel.ts";
import { userActions } from "../kernel/user.ts";
import { chooseModel } from "../policy/models.ts";
import { findRole } from "../policy/roles.ts";
import type { Models, RootSnapshot } from "../policy/snapshot.ts";
import type { AttentionTracker } from "./attention.ts";
import { leftoversOf, pastSessionsOf, workOf } from "./past.ts";
import { viewsOf } from "./tree.ts";

/** What the role would get if root started it now. */
function describeRole({ tree, authority }: Kernel, root: RootSnapshot, models: Models, role: Role): RoleView {
  const { name, description, source, ignored, memory } = role;
  const view = { name, description, source, ignored, memory: memory && { file: memory.file, problem: memory.problem } };
  const settings = tree.config.settings.models;
  try {
    if (role.refusal) throw new Error(role.refusal);
    const { model, thinking, inPlaceOf } = chooseModel(models, undefined, role, {}, settings);
    const { tools, withheld, sandbox } = authority.childConfig(
      root,
      authority.capabilitiesOf(ROOT, root),
      role,
      role.check,
    );
    const isOwnModel = Boolean(role.model ?? (!role.inheritsModel && settings.default));
    return {
      ...view,
      gets: {
        model,
        isOwnModel,
        inPlaceOf: inPlaceOf?.name,
        thinking,
        tools,
        withheld,
        sandbox: sandbox === "off" ? undefined : sandbox,
      },
    };
  } catch (error) {
    return { ...view, gets: errorText(error) };
  }
}

function watchResults({ tree, workspaceOf }: Kernel): ReturnType<UserControls["watchResults"]> {
  const results = new Map<string, Mail>();
  const stop = tree.events.add((events) => {
    for (const event of events) {
      const isResult = event.type === "mail" && event.mail.kind === "FINAL_ANSWER";
      if (isResult && event.path === ROOT) results.set(event.mail.from, event.mail);
    }
  });
  return () => {
    stop();
    return [...results].map(([from, mail]) => {
      const agent = agentAt(tree.state, from);
      const text = resultText(agent, mail, workspaceOf(agent).changes.describe(ROOT), []);
      return { from, status: mail.status, text, remarks: remarksOn(agent, mail) };
    });
  };
}

export function userControlsOf(kernel: Kernel, attention: AttentionTracker): UserControls {
  const { tree, services } = kernel;
  return {
    ...viewsOf(kernel, attention),
    ...userActions(kernel),
    execute: kernel.commands.as(USER),
    watchResults: () => watchResults(kernel),
    machineNames: () => services.flatMap((service) => service.machineNames?.() ?? []),
    roleNames: () =>
      [...tree.config.roles.values()].map(({ name, description, refusal, script }) => ({
        name,
        description,
        canRun: !refusal,
        isWorkflow: script !== undefined,
      })),
    roles(name) {
      const { roles } = tree.config;
      const [root, models] = [tree.root.snapshot(), tree.root.models()];
      const chosen = name ? [roles.get(name.toLowerCase()) ?? findRole(roles, name)] : [...roles.values()];
      return chosen.map((role) => describeRole(kernel, root, models, role));
    },
    newRole: (name) => tree.root.newRole(tree.config, name),
    history: () => pastSessionsOf(tree.store),
    work: (path) => workOf(tree.store, agentAt(tree.state, path)),
    patches: (path) => kernel.workspaceOf(agentAt(tree.state, path)).changes.patches(),
    leftovers: (before) => leftoversOf(tree.store, services, before),
  };
}
