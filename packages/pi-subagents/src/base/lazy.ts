// Pi's loader takes over a millisecond for each module, so what most sessions never need is imported on first use.

let lastImport: Promise<unknown> = Promise.resolve();

/**
 * Returns what imports a module once. The imports take turns, because Pi's loader hands a half-evaluated module to an
 * import that overlaps another one which needs it too.
 */
export function lazy<Module>(load: () => Promise<Module>): () => Promise<Module> {
  let loading: Promise<Module> | undefined;
  return () => {
    if (!loading) lastImport = loading = lastImport.then(load, load);
    return loading;
  };
}
