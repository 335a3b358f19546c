import { chmodSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, it } from "vitest";
import { cmakeNeeds, scriptProject } from "../build/support";
import { installFiles, under } from "../install/layouts";
import { temporaryFolder, writeFiles } from "../support/folders";
import { describeWith } from "../support/needs";
import { findProgram } from "../support/programs";
import { editorNeeds, openEditor } from "./support";

const holding = (text) => expect.stringContaining(text);

const toolsOnPath = [
  ...["cmake", "ctest", "ninja", "make", "clangd", "srun", "nix", "guix", "spack", "rpm", "rpmspec", "makepkg"],
  ...["hipcc", "hipconfig", "amdclang++", "clang++", "rocminfo", "amdgpu-arch", "rocm_agent_enumerator", "amd-smi"],
];

/** A workspace in which every program and recipe, if run, leaves a file of its name in `marks`. */
function markingWorkspace() {
  const [folder, marks, bin] = [temporaryFolder(), temporaryFolder(), temporaryFolder()];
  const touch = (mark) => `touch ${join(marks, mark)}`;
  writeFiles(folder, {
    ...under("rocm", { ...installFiles(), ".info/version": "6.4.1" }),
    ...scriptProject(
      `execute_process(COMMAND ${touch("CMakeLists.txt")})`,
      "execute_process(COMMAND ${CMAKE_HIP_COMPILER})",
      "set(GPU_TARGETS gfx924)",
      "enable_testing()",
      `set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES ${join(folder, "listing.cmake")})`,
      `add_test(NAME marking COMMAND ${touch("test")})`,
    ),
    "listing.cmake": `execute_process(COMMAND ${touch("listing")})\n`,
    "app.spec": `Name: app\nRelease: %(${touch("spec")})\n%build\n%cmake -DGPU_TARGETS=gfx925\n`,
    PKGBUILD: `pkgname=app\npkgrel=$(${touch("PKGBUILD")})\nbuild() {\n  cmake -DGPU_TARGETS=gfx926\n}\n`,
    ".vscode/settings.json": JSON.stringify({
      "rocm.installPath": "rocm",
      "rocm.gpuTargets": ["gfx90a"],
      "rocm.cmakePath": "tools/cmake",
      "rocm.test.launcher": [join(folder, "tools/launcher")],
    }),
  });

  const program = (root, path, mark, real = "true") => {
    writeFiles(root, { [path]: `#!/bin/sh\n${touch(mark)}\nexec ${real} "$@"\n` });
    chmodSync(join(root, path), 0o755);
  };
  program(folder, "tools/cmake", "own-cmake", findProgram("cmake"));
  program(folder, "tools/ctest", "own-ctest", findProgram("ctest"));
  program(folder, "tools/launcher", "own-launcher", "");
  program(folder, "rocm/llvm/bin/clang++", "own-compiler");
  program(folder, "rocm/bin/hipcc", "own-hipcc");
  for (const name of toolsOnPath) program(bin, name, `path-${name}`, findProgram(name));
  return { folder, env: { PATH: [bin, process.env.PATH].join(delimiter) }, marks: () => readdirSync(marks) };
}

/** Does all that reads the folder without being asked to build it. */
async function lookAround(editor) {
  const mistakes = { "CMakeLists.txt": "gfx924", "app.spec": "gfx925", PKGBUILD: "gfx926" };
  for (const [file, target] of Object.entries(mistakes)) {
    await editor.openFile(file);
    await editor.page.locator(".editor-instance .squiggly-error").first().waitFor({ state: "attached" });
    await expect.poll(() => editor.problems()).toContainEqual(holding(target));
  }
  await editor.command("Testing: Focus on Test Explorer View");
  await editor.command("ROCm: Select GPU Target");
  await expect.poll(() => editor.picks()).toContainEqual(holding("gfx90a"));
  await editor.press("Escape");
}

describeWith("workspace trust", { ...editorNeeds, ...cmakeNeeds }, () => {
  it("checks files without running anything, until the folder is trusted and the user asks for a run", async () => {
    const { folder, env, marks } = markingWorkspace();
    const editor = await openEditor(folder, { trusted: false, env });
    await lookAround(editor);
    await editor.screenshot("untrusted");
    const needTrust = ["Configure", "Build", "Clean", "Run GPU Tests", "Export CMake Preset", "Set Up clangd"];
    for (const title of needTrust) {
      await editor.command(`ROCm: ${title}`);
      await expect.poll(() => editor.notifications()).toContainEqual(holding("Trust this workspace"));
      await editor.command("Notifications: Clear All Notifications");
    }
    await editor.command("ROCm: Show Environment Report");
    await expect.poll(() => editor.editorText()).toContain("Trust this workspace");
    expect(marks(), "untrusted").toEqual([]);

    await editor.trust();
    await expect.poll(() => editor.statusBar()).toContain("ROCm 6.4.1");
    await Promise.all([editor.page.waitForEvent("load"), editor.command("Developer: Reload Window")]);
    await expect.poll(() => editor.statusBar()).toContain("ROCm 6.4.1");
    await lookAround(editor);
    expect(marks(), "trusted and opened").toEqual([]);

    await editor.command("ROCm: Run GPU Tests");
    await editor.pick("Through the launcher");
    await expect.poll(() => editor.notifications()).toContainEqual(holding("1 passed"));
    const programs = ["own-cmake", "own-ctest", "own-launcher", "own-compiler", "path-ninja"];
    expect(marks()).toEqual(expect.arrayContaining([...programs, "CMakeLists.txt", "listing", "test"]));
  });
});
