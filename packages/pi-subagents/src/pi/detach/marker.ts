/** Set for the headless Pi that keeps detached agents. */
export const KEEPER_VARIABLE = "PI_SUBAGENTS_KEEPER";

/** Whether this Pi is the keeper. It unsets the variable, which the commands that agents run must not inherit. */
export function takeKeeperMark(): boolean {
  const isKeeper = Boolean(process.env[KEEPER_VARIABLE] && process.connected !== undefined);
  Reflect.deleteProperty(process.env, KEEPER_VARIABLE);
  return isKeeper;
}
