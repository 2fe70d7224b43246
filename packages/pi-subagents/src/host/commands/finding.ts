/** The result of one of the doctor's checks: what was found, then each problem with its fix. */
export type Finding = [summary: string, ...problems: string[]];
