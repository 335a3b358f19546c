import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, it, onTestFinished } from "vitest";
import { readMachineGpus } from "../../server/src/install/machineGpus";
import { toolchainNeeds } from "../build/support";
import { slurmNeeds, startSlurm } from "../ctest/slurm";
import { temporaryFolder, writeFiles } from "../support/folders";
import { describeWith } from "../support/needs";
import { editorNeeds, openEditor } from "./support";

const containing = (text) => expect.stringContaining(text);
const settingsFile = (settings) => ({
  ".vscode/settings.json": JSON.stringify({ "rocm.installPath": "/usr", "rocm.gpuTargets": ["gfx90a"], ...settings }),
});

function kernelsProject(settings) {
  const folder = join(temporaryFolder(), "kernels");
  cpSync("test/ctest/fixtures/kernels", folder, { recursive: true });
  writeFiles(folder, settingsFile(settings));
  return folder;
}

const cmakeLists = (...lines) =>
  ["cmake_minimum_required(VERSION 3.21)", "project(p NONE)", "enable_testing()", ...lines].join("\n");

/** A copy of the installed extension that reads a made-up kernel topology, with one GPU. */
function extensionsSeeing(gfxTargetVersion) {
  const root = temporaryFolder({ "nodes/0/properties": `simd_count 160\ngfx_target_version ${gfxTargetVersion}\n` });
  const extensions = join(root, "extensions");
  cpSync(inject("extensions"), extensions, { recursive: true });
  const installed = readdirSync(extensions).find((name) => name.startsWith("rocm-authoring"));
  const dist = join(extensions, installed, "dist");
  for (const name of readdirSync(dist).filter((each) => each.endsWith(".js"))) {
    const bundle = join(dist, name);
    writeFileSync(bundle, readFileSync(bundle, "utf8").replace("/sys/class/kfd/kfd/topology", root));
  }
  return extensions;
}

const withoutGpu = { "a machine without an AMD GPU": readMachineGpus({}).gpus?.length === 0 };

describeWith("the Testing view", { ...editorNeeds, ...toolchainNeeds, ...withoutGpu }, () => {
  it("runs HIP tests from the palette and the view, and says what did not run", async () => {
    const folder = kernelsProject();
    const editor = await openEditor(folder);
    await editor.openFile("cases.hip");
    await editor.command("ROCm: Run GPU Tests");
    const summary = "2 passed, 3 failed. 5 of 10 tests did not run: 4 for lack of a GPU, 1 because of an error.";
    await expect.poll(() => editor.notifications()).toContain(summary);

    await expect
      .poll(() => editor.tests())
      .toEqual(
        expect.arrayContaining([
          containing("Passed: host.sum"),
          expect.stringMatching(/^Failed: host\.crash.*segmentation fault/),
          containing("Errored: unbuilt"),
          expect.stringMatching(/^Skipped: gpu\s*4 did not run/),
          expect.stringMatching(/^Skipped: gpu\.unchecked.*No GPU/),
        ]),
      );
    await editor.clickButton("Show Output");
    await editor.page.locator(".xterm-rows:visible", { hasText: "4 for lack of a GPU" }).waitFor();
    await editor.page.locator(".test-error-content-widget", { hasText: "expected 6, got 5" }).waitFor();
    await editor.screenshot("testing-results");

    const source = readFileSync(join(folder, "cases.hip"), "utf8");
    writeFiles(folder, { "cases.hip": source.replace("add(2, 3), 6", "add(2, 3), 5") });
    await editor.clickOnTest("host.wrong", "Run Test");
    await expect.poll(() => editor.notifications()).toContain("1 passed.");
    await expect.poll(() => editor.tests()).toContainEqual(containing("Passed: host.wrong"));

    await editor.command("ROCm: Run GPU Tests with Label");
    await editor.pick("3 tests");
    await expect.poll(() => editor.notifications()).toContain("3 of 3 tests did not run: 3 for lack of a GPU.");

    await editor.command("Test: Rerun Failed Tests");
    await expect.poll(() => editor.notifications()).toContainEqual(containing("2 failed. 1 of 3 tests did not run"));

    await editor.command("ROCm: Build");
    await editor.page
      .locator(".test-explorer .monaco-list-row", { hasText: "host.crash" })
      .locator(".retired")
      .waitFor();
    await expect.poll(() => editor.notifications()).toContainEqual(containing("Built for"));
    expect(await editor.tests()).toContainEqual(containing("1 of 3 tests did not run"));

    await editor.page.locator(".test-explorer").getByText("host.rejects").dblclick();
    await expect.poll(() => editor.statusBar()).toContainEqual(containing("Ln 13,"));
  });

  it("offers to rebuild for the GPU that is present", async () => {
    const folder = kernelsProject();
    const editor = await openEditor(folder, { extensions: extensionsSeeing(100300) });
    await editor.command("ROCm: Select GPUs for Tests");
    await editor.pick("GPU 0 (gfx1030)");
    await editor.screenshot("testing-devices");
    await editor.acceptPicks();

    await editor.command("ROCm: Run GPU Tests");
    await expect.poll(() => editor.notifications()).toContainEqual(containing("no code for GPU 0 (gfx1030)"));
    await editor.screenshot("testing-mismatch");
    await editor.clickButton("Rebuild for gfx1030");
    await expect.poll(() => editor.notifications()).toContainEqual(containing("2 passed"));
    expect(JSON.parse(readFileSync(join(folder, ".vscode/settings.json"), "utf8"))).toMatchObject({
      "rocm.gpuTargets": ["gfx1030"],
      "rocm.test.devices": [0],
    });
  });

  it("runs nothing until it is asked, and calls no tests no success", async () => {
    const spy = "file(APPEND ${CMAKE_CURRENT_LIST_DIR}/ran x)";
    const lists = (...lines) =>
      cmakeLists("set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES ${CMAKE_SOURCE_DIR}/spy.cmake)", spy, ...lines);
    const folder = temporaryFolder({ ...settingsFile(), "spy.cmake": spy, "CMakeLists.txt": lists() });
    const editor = await openEditor(folder);
    await editor.command("Testing: Focus on Test Explorer View");
    await expect.poll(() => editor.tests()).toEqual([containing("Run or refresh")]);
    expect(existsSync(join(folder, "ran"))).toBe(false);

    await editor.command("ROCm: Run GPU Tests");
    await expect.poll(() => editor.notifications()).toContainEqual(containing("CTest found no tests"));
    await editor.screenshot("testing-none");

    writeFiles(folder, { "CMakeLists.txt": lists("add_test(NAME late COMMAND true)") });
    await editor.command("Test: Refresh Tests");
    await expect.poll(() => editor.tests()).toContainEqual(containing("late"));

    writeFiles(folder, {
      "CMakeLists.txt": lists("add_test(NAME late COMMAND true)", "add_custom_target(slow ALL sleep 600)"),
    });
    await editor.command("ROCm: Run GPU Tests");
    await expect.poll(() => editor.notifications()).toContainEqual(containing("ROCm: Building"));
    await editor.clickButton("Cancel");
    await expect.poll(() => editor.tests()).toContainEqual(expect.stringMatching(/^Skipped: \S+\s*Cancelled/));

    const before = readFileSync(join(folder, "ran"), "utf8");
    await Promise.all([editor.page.waitForEvent("load"), editor.command("Developer: Reload Window")]);
    await editor.command("Testing: Focus on Test Explorer View");
    await expect.poll(() => editor.tests()).toContainEqual(containing("late"));
    expect(readFileSync(join(folder, "ran"), "utf8")).toBe(before);
  });

  it("runs each folder's own tests with its own settings, also where folders have the same name", async () => {
    const paths = ["old/app", "new/app"];
    const root = temporaryFolder({
      "all.code-workspace": JSON.stringify({ folders: paths.map((path) => ({ path })) }),
    });
    for (const path of paths) {
      writeFiles(join(root, path), {
        ...settingsFile({ "rocm.environment": { STATUS: path === "old/app" ? "1" : "0" } }),
        "CMakeLists.txt": cmakeLists('add_test(NAME same COMMAND sh -c "exit $STATUS")'),
      });
    }
    const editor = await openEditor(join(root, "all.code-workspace"));
    await expect.poll(() => editor.statusBar()).toContain("gfx90a");
    await editor.command("Testing: Focus on Test Explorer View");
    await expect.poll(() => editor.tests()).toEqual(paths.map(() => containing("Run or refresh")));
    await editor.command("Test: Run All Tests");
    await expect.poll(() => editor.notifications()).toContain("app: 1 passed.");
    await editor.command("Testing: Focus on Test Explorer View");
    await expect
      .poll(async () => (await editor.tests()).filter((row) => row.includes("same")).sort())
      .toEqual([containing("Failed: same"), containing("Passed: same")]);
    await editor.screenshot("testing-multi-root");
  });
});

describeWith("the Testing view on a cluster", { ...editorNeeds, ...toolchainNeeds, ...slurmNeeds }, () => {
  it("shows a queued job, cancels it, runs tests through srun, and leaves no job behind a closed window", async () => {
    const slurm = await startSlurm();
    onTestFinished(slurm.stop);
    const folder = temporaryFolder({
      ...settingsFile({ "rocm.test.launcher": ["srun", "--partition=closed"] }),
      "CMakeLists.txt": cmakeLists("add_test(NAME inJob COMMAND printenv SLURM_JOB_ID)"),
    });
    const editor = await openEditor(folder, { env: slurm.env });
    await editor.command("ROCm: Run GPU Tests");
    await editor.pick("srun --partition=closed");
    await expect.poll(() => editor.notifications()).toContainEqual(expect.stringMatching(/Job \d+ is queued/));
    await expect.poll(() => editor.tests()).toContainEqual(containing("Queued: inJob"));
    await editor.screenshot("testing-queued");
    await editor.command("Test: Cancel Test Run");
    await expect.poll(slurm.jobs).toBe("");
    await expect.poll(() => editor.tests()).toContainEqual(expect.stringMatching(/^Skipped: inJob.*Cancelled/));

    await slurm.open("closed");
    await editor.page.locator(".test-explorer").getByText("inJob").click({ button: "right" });
    await editor.page.getByRole("menuitem", { name: "Execute Using Profile" }).hover();
    await editor.press("Enter");
    await editor.pick("Through srun");
    await expect.poll(() => editor.tests()).toContainEqual(containing("Passed: inJob"));

    writeFiles(folder, { "CMakeLists.txt": cmakeLists("add_test(NAME inJob COMMAND sleep 600)") });
    await editor.command("Test: Rerun Last Run");
    await expect.poll(() => editor.tests()).toContainEqual(containing("Running: inJob"));
    expect(await slurm.jobs()).toBe("RUNNING");
    await editor.command("Developer: Reload Window");
    await expect.poll(slurm.jobs).toBe("");
  });
});
