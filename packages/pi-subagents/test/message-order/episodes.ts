// Plays histories through a real Pi. In an episode root starts a child, its task ends somehow, and root continues it.
import { existsSync, globSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { needOwnProcess, openPi, startPi } from "../../../../test/kit/scenario.ts";
import { call, fail, gate, say, spawn, together, wait } from "../../../../test/kit/script.ts";
import { modelOf, type Provider, PROVIDERS, startProviders, type Step } from "./providers.ts";

const read = call("read", { path: "notes.txt" });

/** The ways in which a reply can end a turn. `cut` stops in the middle of its stream. */
const REPLIES = {
  answer: { text: "Finished.", reasoning: "yes" },
  empty: say(""),
  thought: { reasoning: "yes" },
  error: fail(400, "No good."),
  cut: { ...read, text: "Half", hang: true },
};

export const ROOT_ENDINGS = Object.keys(REPLIES);
/** `tool` is stopped while a tool runs. */
export const CHILD_ENDINGS = [...ROOT_ENDINGS, "tool"];

export interface Episode {
  root: Provider;
  /** Root's, if absent. */
  child?: Provider;
  forkTurns: "none" | "1" | "all";
  /** Root sends the child a message in the middle of its task. */
  mail: boolean;
  childEnding: string;
  rootEnding: string;
  /** Pi is killed where the child would be interrupted, and the child goes on with this model. */
  crashTo?: Provider;
  /** Root compacts afterwards. */
  compact?: boolean;
}

/** Fails at the first request that a provider refuses. */
export async function play(episodes: Episode[]) {
  if (episodes.some(({ crashTo }) => crashTo)) needOwnProcess();
  const providers = await startProviders();
  const { steps, seen } = providers;
  let pi = await startPi({}, providers.options(episodes[0].root));

  const until = (check) =>
    pi.until(() => {
      const refused = seen.find(({ refusal }) => refusal);
      if (!refused) return check();
      const roles = refused.turns.map(({ role, ids = [] }) => [role, ...ids].join(":")).slice(-12);
      throw new Error(`${refused.provider} refused ${refused.agent}: ${refused.refusal}\n${roles.join(" ")}`);
    }, 30_000);

  async function prompt(...replies: Step[]) {
    await pi.idle();
    steps.root = replies;
    await pi.type("Go.");
    await until(() => !steps.root.length);
  }

  function switchStoredModel(name: string, from: Provider, to: Provider) {
    const [journal] = globSync(join(pi.home.agentDir, "sessions/**/journal.jsonl"));
    const lines = readFileSync(journal, "utf8").split("\n");
    const switched = lines.map((line) =>
      line.includes(`"/root/${name}"`) ? line.replaceAll(modelOf(from), modelOf(to)) : line,
    );
    writeFileSync(journal, switched.join("\n"));
  }

  for (const [index, episode] of episodes.entries()) {
    const { root, child = root, forkTurns, mail, childEnding, rootEnding } = episode;
    const name = `c${index}`;
    const target = { target: name, message: "Carry on." };
    const isStuck = childEnding === "cut" || childEnding === "tool";
    const crashTo = isStuck ? episode.crashTo : undefined;
    await pi.call("set_model", { provider: `mock-${root}`, modelId: PROVIDERS[root].id });

    const mailed = gate();
    const slowTool = together(read, call("bash", { command: `touch ${name}; sleep 30` }));
    steps[name] = [mailed.before(together(read, read)), REPLIES[childEnding] ?? slowTool];
    const hasEnded = () => (childEnding === "tool" ? existsSync(join(pi.home.cwd, name)) : !steps[name].length);
    const from = pi.events.length;
    await prompt(
      read,
      spawn(name, { fork_turns: forkTurns, ...(episode.child && { model: modelOf(child) }) }),
      async () => (await until(() => providers.of(name).length), mail ? call("send_message", target) : read),
      async () => {
        mailed.open();
        await until(hasEnded);
        return isStuck && !crashTo ? call("interrupt_agent", { target: name }) : wait();
      },
      ...(crashTo ? [] : [REPLIES[rootEnding]]),
    );

    if (crashTo) {
      await until(() => pi.events.slice(from).some(({ toolName }) => toolName === "wait_agent"));
      await pi.kill();
      switchStoredModel(name, child, crashTo);
      pi = openPi(pi);
    } else if (rootEnding === "cut") {
      await pi.call("abort");
    }

    steps[name] = [read];
    await prompt(call("followup_task", target), wait(), say("Good."));
    await pi.idle();
    if (episode.compact) await pi.call("compact");

    // The episode was really played: each request went to its model, and the last ones hold all that came before.
    const last = crashTo ?? child;
    expect(providers.of(name).map(({ provider }) => provider)).toEqual([child, child, last, last]);
    expect(JSON.stringify(providers.of(name).at(-1).body).split("Carry on.")).toSatisfy(
      (pieces) => pieces.length > (mail ? 2 : 1),
    );
    expect(providers.of("root").at(-1).provider).toBe(root);
    expect(JSON.stringify(providers.of("root").at(-1).body)).toContain(`DONE ${name}`);
  }
  await until(() => true);
  await pi.quit();
  return providers;
}
