// Random edits and git commands on both sides. Each edit writes a word of its own, so that any loss can be traced.
// PI_TEST_SEED repeats a run, and PI_TEST_RUNS sets how many there are.
import * as fs from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect } from "vitest";
import { sweep } from "../../../../../test/kit/slow.ts";
import type { Worktree } from "../../../src/core/spec.ts";
import { gitWorktrees } from "../../../src/features/worktrees/operations.ts";
import { build, discard, workspaces } from "./operations.ts";
import { addSubmodule, commit, contents, encryptSecrets, git, gitState, lines, project, write } from "./repository.ts";

const SEED = Number(process.env.PI_TEST_SEED ?? 20261225);
const RUNS = Number(process.env.PI_TEST_RUNS ?? 16);

const PATHS = ["a", "in/b", "run.bat", "key.secret", "binary", "link", "lib/code", "new", "in/new", "new/deep"];
const COMMANDS = [
  "add -A",
  "commit -am Change",
  "reset --hard",
  "checkout -- .",
  "stash",
  "stash -u",
  "stash pop",
  "clean -fd",
  "switch -c topic",
  "switch -f other",
  "revert --no-edit HEAD",
  "reset --hard HEAD~1",
  "-C lib reset --hard",
];

const edit = fc.record({
  path: fc.constantFrom(...PATHS),
  kind: fc.constantFrom("insert", "insert", "replace", "replace", "delete", "chmod", "link"),
  line: fc.nat(20),
});
const action = fc.oneof({ weight: 3, arbitrary: edit }, { weight: 1, arbitrary: fc.constantFrom(...COMMANDS) });
const actions = (minLength: number, maxLength: number) => fc.array(action, { minLength, maxLength });
const round = fc.record({
  agent: actions(2, 7),
  user: actions(0, 3),
  later: actions(0, 2),
  ending: fc.constantFrom("apply", "apply", "apply without update", "discard", "discard and apply"),
  undo: fc.constantFrom("no", "at once", "later"),
});
const scenario = fc.record({
  features: fc.subarray(["autocrlf", "submodule", "sparse"]),
  before: actions(2, 7),
  rounds: fc.array(round, { minLength: 1, maxLength: 3 }),
});
type Value<Of> = Of extends fc.Arbitrary<infer Sample> ? Sample : never;
type Files = Record<string, string>;

function repository(features: string[]) {
  const bat = lines().replaceAll("\n", "\r\n");
  const made = project({
    ".gitattributes": "*.bat text eol=crlf\n",
    a: lines(),
    "in/b": lines(),
    "out/c": "1",
    "run.bat": bat,
  });
  const { root, top } = made;
  encryptSecrets(top);
  fs.symlinkSync("a", join(top, "link"));
  git(top, "add", "link");
  commit(top, { "key.secret": `plain\n${lines()}`, binary: `\0${lines()}` });
  if (features.includes("submodule")) addSubmodule(root, top, { code: lines() });
  git(top, "branch", "other");
  commit(top, { a: lines({ 10: "committed" }) });
  if (features.includes("autocrlf")) git(top, "config", "core.autocrlf", "true");
  if (features.includes("sparse")) git(top, "sparse-checkout", "set", "in", "new");
  return made;
}

function perform(top: string, step: Value<typeof action>, word: string): void {
  if (typeof step === "string") return void git(top, ...step.split(" "));
  const place = join(top, step.path);
  const stats = fs.lstatSync(place, { throwIfNoEntry: false });
  if (step.kind === "chmod") return stats?.isFile() ? fs.chmodSync(place, stats.mode ^ 0o111) : undefined;
  if (!stats?.isFile() || step.kind === "delete" || step.kind === "link")
    fs.rmSync(place, { recursive: true, force: true });
  if (step.kind === "delete") return;
  if (step.kind === "link") return fs.symlinkSync(word, place);
  const text = stats?.isFile() ? fs.readFileSync(place, "latin1") : "";
  const parts = text.split(/(?<=\n)/);
  parts.splice(step.line, Number(step.kind === "replace"), word + (text.includes("\r") ? "\r\n" : "\n"));
  write(top, { [step.path]: parts.join("") });
}

/** `U1` is a word of the user's, and `A2` one of the agent's. */
const wordsIn = (text: string | undefined, side: "U" | "A"): string[] =>
  text?.match(new RegExp(`${side}\\d+`, "g")) ?? [];

function lost(before: Files, after: Files, side: "U" | "A"): { path: string; word: string }[] {
  return Object.entries(before).flatMap(([path, text]) =>
    wordsIn(text, side).flatMap((word) => (wordsIn(after[path], side).includes(word) ? [] : [{ path, word }])),
  );
}

/** Runs a call, and checks that it left the user's git state alone, and their files too if it was refused. */
async function guarded<Result>(
  top: string,
  call: () => Promise<Result>,
  otherRefusal?: string,
): Promise<Result | undefined> {
  const [files, state] = [contents(top), gitState(top)];
  const result = await call().catch((error) => {
    const isRefusal = /^Nothing was (applied: the agent's (changes conflict|branch lacks)|undone: later edits)/.test(
      error.message,
    );
    if (!isRefusal && !(otherRefusal && error.message.startsWith(otherRefusal))) throw error;
    expect(contents(top)).toEqual(files);
    return undefined;
  });
  expect(gitState(top)).toEqual(state);
  return result;
}

async function checkApply(top: string, tree: Worktree, withUpdate: boolean, seen: Set<string>, starts: string[]) {
  const [before, agents]: Files[] = [contents(top), contents(tree.folder)];
  const updated = withUpdate ? await guarded(top, () => workspaces.update(tree)) : undefined;
  expect(contents(top)).toEqual(before);
  const checked = contents(tree.folder);
  const landing = await guarded(top, () => workspaces.apply(tree));
  if (updated) expect(Boolean(landing)).toBe(updated.conflicts.length === 0);
  if (!landing) return undefined;
  const after: Files = contents(top);
  if (updated) expect(after).toEqual(checked);
  const committed = wordsIn(git(top, "log", "--patch", "--text", "--format=", ...starts), "U");
  const isSilent = ({ path, word }) => !committed.includes(word) && !landing.replaced.includes(path);
  expect(lost(before, after, "U").filter(isSilent)).toEqual([]);
  expect(lost(agents, after, "A").filter(({ word }) => !seen.has(word))).toEqual([]);
  for (const path of Object.keys({ ...before, ...after })) {
    if (!landing.files.includes(path)) expect(after[path], path).toBe(before[path]);
    const words = wordsIn(after[path], "U");
    if (new Set(words).size < words.length) expect([before[path], agents[path]]).toContain(after[path]);
  }
  for (const word of wordsIn(Object.values(after).join(), "A")) seen.add(word);
  return landing;
}

async function play({ features, before, rounds }: Value<typeof scenario>): Promise<void> {
  const { top, create } = repository(features);
  let count = 0;
  const act = (folder: string, steps: Value<typeof action>[]): void => {
    for (const step of steps) {
      try {
        perform(folder, step, `${folder === top ? "U" : "A"}${++count}`);
      } catch {
        // A random command or edit often does not fit the state that it meets.
      }
    }
  };
  act(top, before);
  let tree = await create();
  expect(contents(tree.folder)).toEqual(contents(top));
  const applied = new Set<string>();
  const starts = [git(top, "rev-parse", "HEAD").trim()];
  const rebuild = async (): Promise<void> => {
    starts.push(git(top, "rev-parse", "HEAD").trim());
    tree = await build(tree);
  };
  for (const { agent, user, later, ending, undo } of rounds) {
    if (tree.removed) await rebuild();
    act(tree.folder, agent);
    act(top, user);
    const users: Files = contents(top);
    if (ending.startsWith("discard")) {
      tree = (await guarded(top, () => discard(tree)))!;
      expect(contents(top)).toEqual(users);
      if (ending === "discard") continue;
      await rebuild();
    }
    const landing = await checkApply(top, tree, ending !== "apply without update", applied, starts);
    if (!landing) continue;
    tree = await discard(tree);
    if (undo === "no" || landing.files.length === 0) continue;
    const first = count;
    const appliedOn = gitState(top).head;
    if (undo === "later") act(top, later);
    const edited: Files = contents(top);
    const elsewhere =
      gitState(top).head === appliedOn ? undefined : "Nothing was undone, since the changes may be elsewhere";
    const undone = await guarded(top, () => workspaces.undo(tree), elsewhere);
    if (undo === "at once") expect(contents(top)).toEqual(users);
    if (undone)
      expect(lost(edited, contents(top), "U").filter(({ word }) => Number(word.slice(1)) > first)).toEqual([]);
  }
  // The next agent gets this one's folder from the pool.
  if (!tree.removed) await discard(tree);
  const next = await create();
  expect(contents(next.folder)).toEqual(contents(top));
  expect([git(next.folder, "stash", "list"), git(next.folder, "branch")]).toEqual(["", git(top, "branch")]);
  expect(await workspaces.save(next)).toMatchObject({ files: [], unapplied: [], isEmpty: true });
}

/** The same edits and commands by an agent with no worktree, each as one step in the user's own files. */
async function playShared({ features, before, rounds }: Value<typeof scenario>): Promise<void> {
  const { top } = repository(features);
  const { steps } = gitWorktrees(() => ({}));
  let count = 0;
  const act = (side: "U" | "A", step: Value<typeof action>): void => {
    try {
      perform(top, step, `${side}${++count}`);
    } catch {
      // As above.
    }
  };
  for (const step of before) act("U", step);
  for (const [index, { agent, later, undo }] of rounds.entries()) {
    const who = { agent: `/root/a${index}`, cwd: top, ownsCopy: false, sessionId: "session" };
    const users: Files = contents(top);
    for (const step of agent) {
      const [files, committed] = [contents(top), wordsIn(git(top, "log", "--patch", "--text", "--format="), "U")];
      await guarded(top, () => steps.begin(who, { id: String(count) }));
      const id = String(count);
      act("A", step);
      const outcome = (await guarded(top, () => steps.end(who, id)))!;
      const now = contents(top);
      const changed = Object.keys({ ...files, ...now }).filter((path) => files[path] !== now[path]);
      expect([...outcome.changed, ...outcome.restored].sort()).toEqual(changed.map((path) => join(top, path)).sort());
      const isWiped = ({ path, word }) =>
        /^(reset --hard|checkout -- \.|stash|stash -u|clean -fd)$/.test(typeof step === "string" ? step : "") &&
        !committed.includes(word) &&
        !/secret|lib/.test(path);
      for (const { path } of lost(files, now, "U").filter(isWiped)) expect(outcome.lost).toContain(join(top, path));
    }
    const first = count;
    if (undo === "later") for (const step of later) act("U", step);
    const edited: Files = contents(top);
    const undone = await guarded(top, () => steps.undo(who, true));
    if (undo !== "later") expect(contents(top)).toEqual(users);
    if (!undone) continue;
    expect(lost(edited, contents(top), "U").filter(({ word }) => Number(word.slice(1)) > first)).toEqual([]);
    if (undo !== "no") continue;
    await guarded(top, () => steps.accept(who, true));
    expect(contents(top)).toEqual(edited);
  }
}

for (const [where, game] of Object.entries({ "in a worktree": play, "in the shared checkout": playShared })) {
  sweep(Array.from({ length: RUNS }, (_, index) => SEED + index))(
    `nothing of the user's is lost ${where}, with seed %i`,
    async (seed) => {
      const [sample] = await fc.sample(scenario, { seed, numRuns: 1, unbiased: true });
      await game(sample).catch((error) => {
        throw new Error(`PI_TEST_SEED=${seed} PI_TEST_RUNS=1 repeats this: ${JSON.stringify(sample)}`, {
          cause: error,
        });
      });
    },
  );
}
