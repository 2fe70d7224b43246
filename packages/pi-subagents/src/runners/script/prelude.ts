// The globals of a workflow's script. The functions on `host` are those of sandbox.ts.

/** An expression. It sets the new globals, and gives those that take the place of built-in ones, which are frozen. */
export const PRELUDE: string = `
(() => {
  const { args, total } = load("input");
  let spent = 0;
  const asked = (name) => async (...given) => {
    const { stack } = new Error();
    const step = await host[name](...given);
    spent = Math.max(spent, step.spent);
    if (step.outcome.ok) return step.outcome.value;
    throw Object.assign(new Error(step.outcome.message), { stack });
  };
  const words = (parts) => parts.map((part) => (typeof part === "object" ? JSON.stringify(part) : String(part))).join(" ");
  const log = (...parts) => void host.log(words(parts));
  const orNull = async (work) => {
    try {
      return await work();
    } catch (error) {
      log("A step failed:", error?.message ?? error);
      return null;
    }
  };
  const unrepeatable = (what) => () => {
    throw new Error(what + " is not available in a workflow, since a resumed run must make the same calls.");
  };
  const now = unrepeatable("The present time");
  const random = unrepeatable("Math.random()");
  Object.assign(globalThis, {
    args,
    log,
    phase: (title) => void host.phase(String(title)),
    budget: { total, spent: () => spent, remaining: () => (total === null ? Infinity : Math.max(0, total - spent)) },
    agent: asked("agent"),
    workflow: asked("workflow"),
    inspect: asked("inspect"),
    settle: asked("settle"),
    parallel: (thunks) => Promise.all([...thunks].map((thunk) => orNull(typeof thunk === "function" ? thunk : () => thunk))),
    pipeline: (items, ...stages) =>
      Promise.all([...items].map((item, index) => orNull(async () => {
        let value = item;
        for (const stage of stages) value = await stage(value, item, index);
        return value;
      }))),
  });
  return {
    console: { log, info: log, warn: log, error: log, debug: log },
    Math: Object.create(Math, { random: { value: random } }),
    Date: Object.defineProperties(
      function (...parts) {
        return new.target && parts.length ? new Date(...parts) : now();
      },
      { now: { value: now }, parse: { value: Date.parse }, UTC: { value: Date.UTC }, prototype: { value: Date.prototype } },
    ),
  };
})()`.replaceAll("\n", " ");
