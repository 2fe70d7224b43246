import { readdirSync } from "node:fs";
import { defineConfig, type OxlintOverride } from "oxlint";

/** Every folder may import these: general helpers, and the interface that all parts speak. */
const COMMON = ["base", "api"];
/** What each folder of pi-subagents may import besides itself. Only the files directly in `src` may import anything. */
const LAYERS: Record<string, string[]> = {
  contract: [],
  base: [],
  api: [],
  core: COMMON,
  policy: [...COMMON, "core"],
  kernel: [...COMMON, "core", "policy"],
  views: [...COMMON, "core", "policy", "kernel"],
  config: [...COMMON, "core", "policy"],
  storage: [...COMMON, "core", "kernel/ports.ts"],
  pi: [...COMMON, "core", "policy", "kernel", "views", "config", "storage", "contract"],
  child: [...COMMON, "core", "policy", "kernel", "storage", "pi"],
  features: [...COMMON, "core", "policy", "kernel", "config", "storage", "contract", "pi", "child"],
  tools: COMMON,
  commands: [...COMMON, "export"],
  export: COMMON,
  tui: COMMON,
};

/** The files of a feature that another may import. The second is for what must not be loaded at start-up. */
const ENTRIES = ["index.ts", "exports.ts"];
const FEATURES = readdirSync(new URL("packages/pi-subagents/src/features", import.meta.url)).filter(
  (name) => !name.includes("."),
);

/** The packages that a folder may import, where it is not free to. None of these folders knows Pi. */
const PACKAGES: Record<string, string[]> = {
  contract: ["node:*"],
  base: ["node:*", "node:fs/promises", "node:timers/promises"],
  api: ["typebox"],
  core: ["typebox", "typebox/*"],
  policy: ["node:path"],
  views: [],
  kernel: ["p-limit", "typebox", "typebox/*", "node:crypto", "node:path", "node:vm", "node:timers/promises"],
};

function importRule([layer, allowed]: [string, string[]]): OxlintOverride {
  const forbidden = Object.keys(LAYERS).filter((other) => other !== layer && !allowed.includes(other));
  const packages = PACKAGES[layer];
  // As in .gitignore, the last pattern that matches decides.
  const group = [
    ...(packages ? ["**", "!./**", "!../**", ...packages.map((name) => `!${name}`)] : []),
    ...forbidden.map((other) => `../**/${other}/**`),
    ...["index", "extension", "bridge", "wiring"].map((wiring) => `../**/${wiring}.ts`),
    ...(layer === "features" ? FEATURES : []).flatMap((name) => [
      `../**/${name}/**`,
      ...ENTRIES.map((entry) => `!../**/${name}/${entry}`),
    ]),
    ...allowed.filter((part) => part.includes("/")).flatMap((part) => [`!../**/${part}`, `!../**/${part}/**`]),
  ];
  const message = `${layer} may import only ${[...allowed, ...(packages ?? ["packages"])].join(", ")}${layer === "features" ? ", and another feature's entry" : ""}.`;
  return {
    files: [`packages/pi-subagents/src/${layer}/**`],
    rules: { "no-restricted-imports": ["error", { patterns: [{ group, message }] }] },
  };
}

export default defineConfig({
  plugins: ["typescript", "import", "oxc", "unicorn"],
  categories: { correctness: "error" },
  // What a release stored is never changed to suit a rule.
  ignorePatterns: ["packages/pi-subagents/test/fixtures/session-v*/home"],
  rules: {
    "import/no-cycle": ["error", { ignoreTypes: false }],
    "no-unused-vars": ["error", { argsIgnorePattern: "^_", varsIgnorePattern: "^_", ignoreRestSiblings: true }],
    "typescript/no-explicit-any": "error",
    "typescript/no-floating-promises": "error",
    "typescript/no-misused-promises": "error",
    "typescript/switch-exhaustiveness-check": ["error", { considerDefaultExhaustiveForUnions: true }],
    // Terminal code and its tests match escape sequences on purpose.
    "no-control-regex": "off",
    // Copying a collection before a loop that changes it is deliberate.
    "unicorn/no-useless-spread": "off",
  },
  overrides: Object.entries(LAYERS).map(importRule),
});
