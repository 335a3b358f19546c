import { resolve } from "node:path";
import { defineConfig } from "vitest/config";

export default defineConfig({
  // The bundles find the grammars beside themselves; tests of the source use the built copies.
  define: { BUNDLE_DIRECTORY: JSON.stringify(resolve("dist")) },
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/build.ts",
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
