// What the machines feature uses of a worktree and its store. It is loaded on first use, with machines/placement.ts.
export { builtOf, type Copy, type FarRefs, type MachineHistory, record, targetIn, tipsOf } from "./copy.ts";
export { type GitRunner, updateIndex, writeTree } from "./git-index.ts";
export { save, snapshotOf } from "./save.ts";
export { adopt, OUTPUT_CHARS, SETUP_SECONDS } from "./set-up.ts";
export { NO_CONVERSION } from "./store.ts";
export {
  type Change,
  changesIn,
  entriesAt,
  GITLINK,
  idOf,
  indexUpdate,
  modeIn,
  NONE,
  pathsOf,
  REGULAR,
  SYMLINK,
} from "./trees.ts";
export { blockedIn, write } from "./write.ts";
