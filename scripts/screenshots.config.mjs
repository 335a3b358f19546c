// Runs screenshots.ts as the editor tests are run: in code-server, with the packaged extension.
import { defineConfig } from "vitest/config";
import tests from "../vitest.config.mjs";

const editor = tests.test.projects.find(({ test }) => test.name === "editor");

export default defineConfig({
  ...editor,
  test: { ...editor.test, include: ["scripts/screenshots.ts"], env: { ROCM_TEST_REQUIRE_ALL: "1" } },
});
