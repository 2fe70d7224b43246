// What caller and user are told when an agent does not get all that its role asks for.
import { listed } from "../base/text.ts";
import type { Role } from "./role.ts";

export function noLogin(wanted: string, model: string, file: string): string {
  const setting = JSON.stringify({ models: { aliases: { [wanted]: model } } });
  return `You have no login for ${wanted}, so roles that name it run on ${model}. To choose, put this in ${file} and run /reload: ${setting}`;
}

export function spawnNote(
  { memory }: Role,
  model: string,
  inPlaceOf: { name: string; isAliased: boolean } | undefined,
  { withheld, uncovered, machine }: { withheld: string[]; uncovered: string[]; machine?: string },
  isForUser: boolean,
): string | undefined {
  const why = inPlaceOf?.isAliased ? "as models.aliases says" : "which has no login here";
  const reason = machine ? `which could run code here and not on ${machine}` : "which its sandbox cannot cover";
  const remarks = [
    inPlaceOf && `It runs on ${model} in place of ${inPlaceOf.name}, ${why}.`,
    withheld.length && `It runs without ${listed(withheld, 12)}, which ${isForUser ? "root lacks" : "you lack"}.`,
    uncovered.length && `It runs without ${listed(uncovered, 10)}, ${reason}.`,
    memory?.problem && `It runs without its notes: ${memory.problem}.`,
  ];
  return remarks.filter(Boolean).join(" ") || undefined;
}
