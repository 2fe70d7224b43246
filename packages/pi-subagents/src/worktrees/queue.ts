const tails: Map<string, Promise<unknown>> = new Map();

/** One job at a time for each folder. Nest as origin, worktree, repository, or it can deadlock. */
export async function inTurn<T>(folder: string, job: () => Promise<T>): Promise<T> {
  const result = (tails.get(folder) ?? Promise.resolve()).then(job, job);
  tails.set(folder, result);
  try {
    return await result;
  } finally {
    if (tails.get(folder) === result) tails.delete(folder);
  }
}
