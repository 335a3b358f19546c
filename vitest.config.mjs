import { resolve } from "node:path";
import { defineConfig } from "vitest/config";

const editor = ["test/e2e/**/*.test.ts"];
const toolchain = ["test/{build,ctest,package}/**/*.test.ts"];

const project = (name, options) => ({
  // The bundles find the grammars beside themselves; tests of the source use the built copies.
  define: { BUNDLE_DIRECTORY: JSON.stringify(resolve("dist")) },
  test: { name, ...options },
});

// The groups run one after another, so that compilers and browsers starve neither each other nor the quick tests.
export default defineConfig({
  test: {
    globalSetup: "test/support/build.ts",
    projects: [
      project("unit", {
        include: ["test/**/*.test.ts"],
        exclude: [...toolchain, ...editor],
        sequence: { groupOrder: 0 },
        maxWorkers: "100%",
        testTimeout: 60_000,
        hookTimeout: 120_000,
      }),
      project("toolchain", {
        include: toolchain,
        sequence: { groupOrder: 1 },
        maxWorkers: 2,
        testTimeout: 300_000,
        hookTimeout: 300_000,
      }),
      project("editor", {
        include: editor,
        globalSetup: "test/e2e/support/install.ts",
        sequence: { groupOrder: 2 },
        maxWorkers: 2,
        testTimeout: 600_000,
        hookTimeout: 600_000,
        expect: { poll: { timeout: 120_000, interval: 250 } },
      }),
    ],
  },
});
