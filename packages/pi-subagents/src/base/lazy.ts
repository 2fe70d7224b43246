// Pi's loader takes over a millisecond for each module, so what most sessions never need is imported on first use.
import { errorText } from "./text.ts";

let lastImport: Promise<unknown> = Promise.resolve();

/**
 * Returns a function that imports a module once. The imports take turns, because Pi's loader hands a half-evaluated
 * module to an import that overlaps another one which needs it too. One that fails is tried again at the next use.
 */
export function lazy<Module>(load: () => Promise<Module>): () => Promise<Module> {
  let loading: Promise<Module> | undefined;
  return () => {
    if (loading) return loading;
    loading = lastImport.then(load, load).catch((error: unknown) => {
      loading = undefined;
      const advice = "If it was updated while Pi was running, restart Pi.";
      throw new Error(`A part of pi-subagents did not load. ${advice} ${errorText(error)}`, { cause: error });
    });
    lastImport = loading;
    return loading;
  };
}
