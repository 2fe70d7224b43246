// A scratch home for Pi: its agent folder, a work folder, and an environment that keeps it offline.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";

export const REPO = resolve(import.meta.dirname, "../..");
export const SUBAGENTS = join(REPO, "packages/pi-subagents");
export const CHIMERA = join(REPO, "packages/pi-chimera");
/** Where Pi and the other extensions come from. `npm run smoke` points it at their newest releases. */
export const MODULES = process.env.KIT_MODULES ?? join(REPO, "node_modules");
/** The Pi that tests start. `KIT_PI=pi-floor` makes it the oldest that is supported. */
export const PI_PACKAGE = realpathSync(join(MODULES, process.env.KIT_PI ?? "@earendil-works/pi-coding-agent"));

/** File contents by relative path. Anything but a string is written as JSON. */
export type Files = Record<string, unknown>;

export interface HomeOptions {
  /** Pi's `packages` setting. The default is pi-subagents from this checkout. */
  packages?: string[];
  /** More of Pi's settings. */
  settings?: object;
  /** The user's `pi-subagents.json`. */
  config?: Record<string, unknown>;
  agentFiles?: Files;
  workFiles?: Files;
  /** Model entries of the provider `test`, over defaults of $1 and $10 for a million tokens in and out. */
  models?: object[];
  env?: Record<string, string>;
  /** Leaves out the shared cache of compiled extensions. */
  isCold?: boolean;
}

export interface Home {
  root: string;
  agentDir: string;
  cwd: string;
  env: Record<string, string>;
  remove(): void;
}

export function writeFiles(root: string, files: Files): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), typeof content === "string" ? content : JSON.stringify(content));
  }
}

export function makeHome(modelUrl: string, options: HomeOptions = {}): Home {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "pi-home-")));
  const agentDir = join(root, ".pi/agent");
  const cwd = join(root, "work");
  const temp = join(root, "tmp");
  // Homes share compile caches, or each would spend seconds compiling the extensions.
  const cache = join(REPO, "node_modules/.cache/pi-kit");
  for (const folder of [cwd, temp, join(cache, "jiti")]) mkdirSync(folder, { recursive: true });
  if (!options.isCold) symlinkSync(join(cache, "jiti"), join(temp, "jiti"), "junction");

  const cost = { input: 1, output: 10, cacheRead: 0, cacheWrite: 0 };
  const models = (options.models ?? [{}]).map((model) => ({ id: "scripted", contextWindow: 1e6, cost, ...model }));
  writeFiles(cwd, options.workFiles ?? {});
  writeFiles(agentDir, {
    "models.json": { providers: { test: { baseUrl: modelUrl, api: "openai-completions", apiKey: "none", models } } },
    "settings.json": {
      defaultProvider: "test",
      defaultModel: models[0]?.id,
      enableAnalytics: false,
      packages: options.packages ?? [SUBAGENTS],
      ...options.settings,
    },
    ...(options.config && { "pi-subagents.json": options.config }),
    ...options.agentFiles,
  });

  const env = {
    PATH: [dirname(process.execPath), process.env.PATH].join(delimiter),
    HOME: root,
    USERPROFILE: root,
    TMPDIR: temp,
    LANG: "C.UTF-8",
    NODE_COMPILE_CACHE: join(cache, "node"),
    PI_CODING_AGENT_DIR: agentDir,
    PI_OFFLINE: "1",
    PI_SKIP_VERSION_CHECK: "1",
    ...options.env,
  };
  return { root, agentDir, cwd, env, remove: () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }) };
}
