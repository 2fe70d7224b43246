// The one way in which a command runs for an agent: its `bash` in a sandbox, its check, and its worktree's set-up.
import { type BashOperations, createLocalBashOperations } from "@earendil-works/pi-coding-agent";
import { lazy } from "../../base/lazy.ts";
import type { Sandbox } from "../../core/sandbox.ts";
import type { Surveyed } from "./writable.ts";

/** A sandbox whose folders have been made. It is plain data, so a child's own process can use it too. */
export interface OpenSandbox extends Surveyed {
  /** The agent's TMPDIR. */
  temp: string;
}

const load = lazy(() => import("./sandbox.ts"));

/** `shellPath` is Pi's setting of that name. */
export function shellFor(sandbox: OpenSandbox | undefined, shellPath: string | undefined): BashOperations {
  if (!sandbox) return createLocalBashOperations({ shellPath });
  return { exec: async (...call) => (await load()).execInSandbox(sandbox, shellPath, ...call) };
}

/** Refuses, with what to install, unless a sandbox that reaches these hosts can start. */
export const assertSandboxStarts = async (network: string[]): Promise<void> => (await load()).assertStarts(network);

/** Call `close` once no command is left. */
export async function openSandbox(sandbox: Sandbox): Promise<{ opened: OpenSandbox; close: () => Promise<void> }> {
  return (await load()).open(sandbox);
}
