// Leaves the agents to a headless Pi when the user quits, and takes them back when the session is opened again.
import { existsSync, readFileSync } from "node:fs";
import { Type } from "typebox";
import { Refusal } from "../../api/refusal.ts";
import type { Finding } from "../../api/user.ts";
import { lazy } from "../../base/lazy.ts";
import { oneLine } from "../../base/text.ts";
import type { Tree } from "../../kernel/tree.ts";
import type { Attached } from "../../pi/attached.ts";
import { aroundStart } from "../../pi/compat/process.ts";
import type { Custodian, Keeping } from "../../pi/lifecycle.ts";
import { Detached } from "../../storage/detached.ts";
import type { Feature } from "../feature.ts";
import { Claim, type Detachable, KEEPER_VARIABLE } from "./claim.ts";
import { Quit } from "./quit.ts";
import { Return } from "./return.ts";

declare module "../../core/settings.ts" {
  interface Settings {
    onQuit: "stop" | "detach";
    /** A shell command, or a program and its arguments. */
    notify: string | string[] | null;
  }
}

const LOG_CHARS = 600;
const loadKeeper = lazy(() => import("./keeper.ts"));

/** Whether this Pi is the keeper. It unsets the variable, which the commands that agents run must not inherit. */
function takeKeeperMark(): boolean {
  const isKeeper = Boolean(process.env[KEEPER_VARIABLE] && process.connected !== undefined);
  Reflect.deleteProperty(process.env, KEEPER_VARIABLE);
  return isKeeper;
}

const detachable = ({ root, user, close, kernel }: Attached, claim: Claim): Detachable => ({
  ...kernel,
  root,
  user,
  close,
  claim,
});

function keepForUser(attached: Detachable): Keeping {
  const [quit, back] = [new Quit(attached), new Return(attached)];
  return {
    start(hasUI) {
      quit.start();
      back.start(hasUI);
    },
    async beforePrompt(refresh) {
      await back.awaitArrival();
      await refresh();
      back.sayWhyNotHere();
    },
    controls: () => ({
      detach: () => quit.detach(),
      awaitArrival: () => back.awaitArrival(),
      takeBack: () => back.takeBack(),
      stop: (target) => back.stop(target),
    }),
    close: () => back.close(),
  };
}

/** No user quits a headless Pi, and no agents come back to it. */
const HEADLESS: Keeping = {
  start: () => undefined,
  beforePrompt: (refresh) => refresh(),
  controls() {
    throw new Refusal("unavailable", "A headless Pi takes no commands.");
  },
  close: () => undefined,
};

export const detachCustodian: Custodian = (current) => {
  const isKeeper = takeKeeperMark();
  let claim: Claim;
  if (isKeeper)
    aroundStart(async (session, start) =>
      (await loadKeeper()).keep(session, start, () => detachable(current(), claim)),
    );
  return (session) => {
    const own = (claim = new Claim(session, isKeeper));
    return {
      isUserAway: isKeeper,
      mayGoOn: () => own.isEntitled,
      whyNotTake: () => own.whyNotTake(),
      keep: (attached) => (isKeeper ? HEADLESS : keepForUser(detachable(attached, own))),
    };
  };
};

/** What headless Pis of this workspace have written to stderr, and why one was not started. */
function checkDetaching(tree: Tree): Finding {
  const problems = (tree.store.pastSessions() ?? []).flatMap(({ id, folder }) => {
    const { log } = new Detached(folder);
    const text = existsSync(log) ? readFileSync(log, "utf8").trim().slice(-LOG_CHARS) : "";
    return text ? [`Session ${id}: ${oneLine(text, LOG_CHARS)} Fix: mend what it names, and delete ${log}.`] : [];
  });
  return [`onQuit is "${tree.config.settings.onQuit}"`, ...problems];
}

export const detach: Feature = {
  settings: {
    onQuit: {
      default: "stop",
      schema: Type.Enum(["stop", "detach"], {
        description: "What becomes of agents at work when Pi quits.",
        default: "stop",
      }),
    },
    notify: {
      default: null,
      schema: Type.Union([Type.String({ minLength: 1 }), Type.Array(Type.String(), { minItems: 1 }), Type.Null()], {
        description: "A command that runs when detached agents end or need you. It gets the facts as JSON on stdin.",
      }),
    },
  },
  checkup: ({ kernel }) => ({ Detaching: () => checkDetaching(kernel.tree) }),
};
