// A sandboxed child's prompt calls its temporary folder $TMPDIR, so that siblings share it. No file tool expands that.
import type { Extension, ToolCallEvent } from "@earendil-works/pi-coding-agent";
import { extensionOf } from "../../pi/compat/extensions.ts";

const VARIABLE = /^@?\$(TMPDIR|\{TMPDIR\})(?=$|\/)/;

/** It must come before the guards, so that they judge the path that is used. */
export const expandingTemp = (temp: string): Extension =>
  extensionOf("<the sandbox's $TMPDIR>", ["tool_call"], (event) => {
    const input = (event as ToolCallEvent).input as Record<string, unknown>;
    if (typeof input.path === "string") input.path = input.path.replace(VARIABLE, () => temp);
    return Promise.resolve(undefined);
  });
