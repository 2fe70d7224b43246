// Respells the path in a child's call where it does not mean what it seems to, so that guards judge the file that is used.
import { isAbsolute, relative } from "node:path";
import type { Extension, ToolCallEvent } from "@earendil-works/pi-coding-agent";
import { literal } from "../../base/paths.ts";
import { extensionOf } from "../../pi/compat/extensions.ts";
import { FILE_TOOLS, fileMeant } from "../../pi/file-paths.ts";
import type { Launch } from "./launch.ts";
import { absolute } from "./places.ts";

/** A sandboxed child's prompt calls its temporary folder this, so that siblings share it. No file tool expands it. */
const TEMP_VARIABLE = /^\$(TMPDIR|\{TMPDIR\})(?=$|\/)/;

/** It must come before every guard. */
export const plainPaths = ({ cwd, openSandbox }: Launch): Extension =>
  extensionOf("<plain paths>", ["tool_call"], async (event) => {
    const { toolName, input } = event as ToolCallEvent & { input: { path?: unknown } };
    if (typeof input.path !== "string") return;
    const path = input.path.replace(TEMP_VARIABLE, (variable) => openSandbox?.temp ?? variable);
    input.path = path;
    if (!FILE_TOOLS.includes(toolName)) return;
    const meant = await fileMeant(toolName, cwd, path);
    if (meant !== absolute(cwd, path)) input.path = isAbsolute(path) ? meant : literal(relative(cwd, meant) || ".");
  });
