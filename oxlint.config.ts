import { defineConfig, type OxlintOverride } from "oxlint";

const PORTS = "control/ports.ts";

/** What each folder of pi-subagents may import besides itself. `host` and `index.ts` may import anything. */
const LAYERS: Record<string, string[]> = {
  contract: [],
  core: [],
  control: ["core"],
  config: ["core"],
  journal: ["core", PORTS],
  worktrees: ["core", PORTS],
  "git-tool": ["core"],
  session: ["core", "config", "contract", PORTS],
  runners: ["core", PORTS, "session", "git-tool"],
  tools: ["core", "config", "control"],
  tui: ["core", "config", "control"],
};

/** The packages that a folder may import, where it is not free to. */
const PACKAGES: Record<string, string[]> = { contract: ["node:*"], core: ["typebox", "typebox/*"] };

function importRule([layer, allowed]: [string, string[]]): OxlintOverride {
  const forbidden = [...Object.keys(LAYERS), "host"].filter((other) => other !== layer && !allowed.includes(other));
  const packages = PACKAGES[layer];
  // As in .gitignore, the last pattern that matches decides.
  const group = [
    ...(packages ? ["**", "!./**", "!../**", ...packages.map((name) => `!${name}`)] : []),
    ...forbidden.map((other) => `../**/${other}/**`),
    "../**/index.ts",
    ...(allowed.includes(PORTS) ? [`!../**/${PORTS}`] : []),
  ];
  const message = `${layer} may import only ${[...allowed, ...(packages ?? ["packages"])].join(", ")}.`;
  return {
    files: [`packages/pi-subagents/src/${layer}/**`],
    rules: { "no-restricted-imports": ["error", { patterns: [{ group, message }] }] },
  };
}

export default defineConfig({
  plugins: ["typescript", "import", "oxc", "unicorn"],
  categories: { correctness: "error" },
  rules: {
    "import/no-cycle": "error",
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
