import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { loadRoles } from "../../src/config/roles.ts";
import { defaultSettings } from "../../src/config/schema.ts";
import { loadSettings } from "../../src/config/settings.ts";
import { findRole } from "../../src/policy/roles.ts";
import { FEATURES } from "../../src/wiring.ts";

export const DEFAULTS = defaultSettings(FEATURES);
export const USER = "home/.pi/agent";
export const PROJECT = "repo/.pi";

/** A scratch home and project. A file's content is text, bytes, or an object to write as JSON. */
export function scratch(files = {}, trust = "given") {
  const top = realpathSync(mkdtempSync(join(tmpdir(), "config-")));
  onTestFinished(() => rmSync(top, { recursive: true, force: true }));
  const place = { cwd: join(top, "repo"), home: join(top, "home"), agentDir: join(top, USER), trust };
  const write = (path, content) => {
    mkdirSync(dirname(join(top, path)), { recursive: true });
    const isRaw = typeof content === "string" || content instanceof Uint8Array;
    writeFileSync(join(top, path), isRaw ? content : JSON.stringify(content, null, 2));
  };
  for (const [path, content] of Object.entries(files)) write(path, content);
  const load = async (level = trust) => {
    place.trust = level;
    const { settings, warnings, error } = await loadSettings(place, FEATURES);
    const { roles, roleWarnings: more } = await loadRoles(place, settings, FEATURES);
    return { settings, error, roles, warnings: [...warnings, ...more], find: (name) => findRole(roles, name) };
  };
  return { top, place, write, load };
}

export const load = (files, trust?) => scratch(files, trust).load();
export const md = (keys, body = "Do it.") => `---\n${keys}\n---\n${body}\n`;
