/** Set for the headless Pi that keeps detached agents. */
export const KEEPER_VARIABLE = "PI_SUBAGENTS_KEEPER";

/** True once at most, since the commands that agents run must not inherit it. */
export function takeKeeperMark(): boolean {
  const isKeeper = Boolean(process.env[KEEPER_VARIABLE] && process.connected !== undefined);
  Reflect.deleteProperty(process.env, KEEPER_VARIABLE);
  return isKeeper;
}
