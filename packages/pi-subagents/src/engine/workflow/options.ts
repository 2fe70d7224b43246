// Turns the arguments of a script's `agent()` into those of a spawn.
import { Type } from "typebox";
import { Value } from "typebox/value";
import type { Arguments } from "../../api/arguments.ts";
import { quote } from "../../base/text.ts";
import { freeName } from "../../core/names.ts";

const text = Type.Optional(Type.String());
const Options = Type.Object({
  label: text,
  phase: text,
  agentType: text,
  model: text,
  effort: text,
  isolation: Type.Optional(Type.Enum(["worktree", "none"])),
  schema: Type.Optional(Type.Record(Type.String(), Type.Unknown())),
  machine: text,
  gate: text,
  resume: text,
});

export function readAgentCall([message, given]: unknown[]): { spawn: Arguments<"spawn">; isFollowUp: boolean } {
  if (typeof message !== "string") throw new Error(`agent() takes a prompt, not ${quote(message)}.`);
  if (typeof (given ?? {}) !== "object") throw new Error(`agent() takes an object of options, not ${quote(given)}.`);
  const options: unknown = Object.fromEntries(Object.entries(given ?? {}).filter(([, value]) => value !== null));
  const known = Object.keys(Options.properties);
  const unknown = Object.keys(Object(options)).find((key) => !known.includes(key));
  if (unknown) throw new Error(`agent() has no option ${quote(unknown)}. It has ${known.join(", ")}.`);
  if (!Value.Check(Options, options)) {
    const [problem] = Value.Errors(Options, options);
    throw new Error(`The option ${problem?.instancePath.slice(1)} of agent() ${problem?.message}.`);
  }
  const { label, resume, agentType = "", model, effort, isolation, machine, schema, gate } = options;
  if (resume && (agentType || model || effort || isolation || machine || schema || gate))
    throw new Error("An agent that is resumed keeps its terms, so resume goes only with label and phase.");
  return {
    spawn: {
      message,
      task_name: label && freeName(label.slice(-40), () => false),
      agent_type: agentType,
      model,
      reasoning_effort: effort,
      isolation,
      machine,
      output_schema: schema,
      check: gate,
    },
    isFollowUp: Boolean(resume),
  };
}
