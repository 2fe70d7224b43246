import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts", "packages/*/test/**/*.test.ts"],
    runner: "./test/kit/runner.ts",
    tags: [{ name: "slow", description: "Left to npm run test:slow", timeout: 600_000 }],
    env: { PI_OFFLINE: "1" },
    testTimeout: 120_000,
    hookTimeout: 300_000,
    maxWorkers: 3,
    // A worker loads Pi once, and keeps it for all its files.
    isolate: false,
    unstubEnvs: true,
    unstubGlobals: true,
  },
});
