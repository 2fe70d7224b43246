// The git operations of a worktree, under one set of locks.
import { KeyedMutex } from "../../src/base/keyed-mutex.ts";
import * as apply from "../../src/workspaces/worktree/apply.ts";
import * as clean from "../../src/workspaces/worktree/clean.ts";
import * as worktree from "../../src/workspaces/worktree/worktree.ts";

const locks = new KeyedMutex();

export const applyChanges = apply.applyChanges.bind(undefined, locks);
export const createWorktree = worktree.createWorktree.bind(undefined, locks);
export const diffChanges = worktree.diffChanges.bind(undefined, locks);
export const dropLeftover = clean.dropLeftover.bind(undefined, locks);
export const listLeftovers = clean.listLeftovers.bind(undefined, locks);
export const rebaseline = worktree.rebaseline.bind(undefined, locks);
export const removeWorktree = worktree.removeWorktree.bind(undefined, locks);
export const restoreWorktree = worktree.restoreWorktree.bind(undefined, locks);
export const saveChanges = worktree.saveChanges.bind(undefined, locks);
