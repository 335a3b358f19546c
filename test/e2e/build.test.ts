import { globbySync } from "globby";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { debian, kernel, languageProject, packageProject, scriptProject, toolchainNeeds } from "../build/support";
import { temporaryFolder, writeFiles } from "../support/folders";
import { describeWith } from "../support/needs";
import { editorNeeds, openEditor } from "./support";

const rocm = `ROCm ${debian?.rocmVersion}`;
const holding = (text) => expect.stringContaining(text);
const settingsFile = (settings) => ({ ".vscode/settings.json": JSON.stringify(settings) });
const settingsOf = (folder) => JSON.parse(readFileSync(join(folder, ".vscode/settings.json"), "utf8"));
/** Hides the installs of this machine's user, so that the distribution's is the only usable one. */
const oneInstall = () => ({ HOME: temporaryFolder(), CONDA_PREFIX: "" });

function targetsIn(folder, program) {
  const files = globbySync(`build/*/${program}`, { cwd: folder, absolute: true });
  const ids = files.flatMap((file) => [
    ...readFileSync(file, "latin1").matchAll(/hipv4-amdgcn-amd-amdhsa--(gfx[0-9a-f]+(?::\w+[+-])*)/g),
  ]);
  return ids.map(([, target]) => target).sort();
}

describeWith("building in the editor", { ...editorNeeds, ...toolchainNeeds }, () => {
  it("picks an install and targets, builds, exports and cleans", async () => {
    const folder = temporaryFolder();
    cpSync("examples/saxpy", folder, { recursive: true });
    const incomplete = temporaryFolder({ ".info/version": "6.1.0", "lib/libamdhip64.so.6": "" });
    const editor = await openEditor(folder, { env: { ...oneInstall(), ROCM_PATH: incomplete } });
    await expect.poll(() => editor.statusBar()).toEqual(expect.arrayContaining([rocm, "Select GPU"]));

    await editor.clickStatus(rocm);
    await expect
      .poll(() => editor.picks())
      .toContainEqual(expect.stringMatching(/ROCm 6\.1\.0.*Lacks the HIP compiler/));
    await editor.screenshot("build-select-install");
    await editor.pick("ROCm 6.1.0");
    await expect.poll(() => editor.statusBar()).toContain("ROCm 6.1.0");
    await editor.command("ROCm: Build");
    await expect.poll(() => editor.notifications()).toContainEqual(holding("cannot build: it lacks the HIP compiler"));
    await editor.screenshot("build-refused");
    await editor.clickButton("Select Install");
    await editor.pick(rocm);
    await expect.poll(() => editor.statusBar()).toContain(rocm);

    await editor.clickStatus("Select GPU");
    await expect.poll(() => editor.picks()).toContainEqual(holding("gfx90a"));
    await editor.screenshot("build-select-target");
    await editor.filter("MI300X");
    await expect.poll(() => editor.picks()).toContainEqual(expect.stringMatching(/^gfx942.*cannot build this/));
    await editor.filter("6900");
    await editor.pick("gfx1030");
    await editor.filter("MI250");
    const row = editor.quickRows.filter({ hasText: "gfx90a" });
    await row.hover();
    await row.getByRole("button", { name: /xnack/ }).click();
    await expect.poll(() => editor.picks()).toContainEqual(holding("gfx90a:xnack+"));
    await editor.screenshot("build-select-features");
    await editor.pick("gfx90a:xnack+");
    await editor.acceptPicks();
    await expect.poll(() => editor.picks()).toContainEqual(holding("gfx1030"));
    await editor.acceptPicks();
    await expect.poll(() => editor.statusBar()).toContain("gfx1030, gfx90a:xnack+");
    expect(settingsOf(folder)).toEqual({ "rocm.installPath": "/usr", "rocm.gpuTargets": ["gfx1030", "gfx90a:xnack+"] });

    await editor.command("ROCm: Build");
    await expect.poll(() => editor.notifications()).toContain(`Built for gfx1030, gfx90a:xnack+ with ${rocm}.`);
    await editor.screenshot("build-done");
    expect(await editor.terminalText()).toContain("'-DCMAKE_HIP_ARCHITECTURES=gfx1030;gfx90a:xnack+'");
    expect(targetsIn(folder, "saxpy_gpu_test")).toEqual(["gfx1030", "gfx90a:xnack+"]);

    await editor.command("ROCm: Show Environment Report");
    await expect.poll(() => editor.editorText()).toContain("Ready to build for gfx1030, gfx90a:xnack+");
    await editor.screenshot("build-report");
    await editor.command("ROCm: Export CMake Preset");
    await expect.poll(() => editor.editorText()).toContain('"configurePresets"');
    await editor.screenshot("build-preset");
    await editor.command("ROCm: Clean");
    await expect.poll(() => readdirSync(join(folder, "build"))).toEqual([".rocm-clangd"]);
  });

  it("checks files against the only usable install, and again when the user browses to another", async () => {
    const newer = temporaryFolder({
      ".info/version": "6.1.0",
      "lib/libamdhip64.so.6": "",
      "lib/libhsa-runtime64.so.1": "",
    });
    const folder = temporaryFolder(languageProject("set(CMAKE_HIP_ARCHITECTURES gfx942)"));
    const editor = await openEditor(folder, { env: oneInstall() });
    await editor.openFile("CMakeLists.txt");
    await expect.poll(() => editor.problems()).toContainEqual(holding("unsupported-gfx-arch"));

    await editor.command("ROCm: Select Install");
    await editor.pick("Browse");
    await editor.chooseFolder(join(newer, "lib"));
    await expect.poll(() => editor.notifications()).toContainEqual(holding("There is no ROCm install at"));
    await editor.clickButton("Select Install");
    await editor.pick("Browse");
    await editor.chooseFolder(newer);
    await expect.poll(() => editor.statusBar()).toContain("ROCm 6.1.0");
    expect(settingsOf(folder)).toEqual({ "rocm.installPath": newer });
    await expect.poll(() => editor.problems()).not.toContainEqual(holding("unsupported-gfx-arch"));
  });

  it("shows a failure in Problems, and cancels", async () => {
    const tools = temporaryFolder();
    const folder = temporaryFolder({
      ...packageProject(),
      "main.cpp": `${kernel}__global__ void broken() { missing(); }\n`,
      ...settingsFile({ "rocm.gpuTargets": ["gfx90a"] }),
    });
    const editor = await openEditor(folder, { env: oneInstall() });
    await expect.poll(() => editor.statusBar()).toContain("gfx90a");
    await editor.openFile("main.cpp");
    await editor.press("Control+Shift+B");
    await editor.pick("rocm: build");
    await expect.poll(() => editor.notifications()).toContainEqual(holding("Building failed"));
    await expect
      .poll(() => editor.problems())
      .toContainEqual(expect.stringMatching(/undeclared identifier 'missing'.*Ln 4, Col 28/));
    await editor.screenshot("build-problems");

    writeFiles(folder, {
      ...scriptProject('add_custom_target(slow ALL sh "${CMAKE_SOURCE_DIR}/slow.sh")'),
      "slow.sh": `echo $$ > ${tools}/pid; exec sleep 600`,
    });
    await editor.command("ROCm: Build");
    await expect.poll(() => existsSync(join(tools, "pid"))).toBe(true);
    await editor.command("ROCm: Build");
    await expect.poll(() => editor.notifications()).toContain("The build task is already running.");
    await editor.screenshot("build-running");
    const sleeper = `/proc/${parseInt(readFileSync(join(tools, "pid"), "utf8"))}/cwd`;
    expect(existsSync(sleeper)).toBe(true);
    await editor.clickButton("Cancel");
    await expect.poll(() => editor.terminalText()).toContain("Cancelled.");
    expect(existsSync(sleeper)).toBe(false);
  });

  it("keeps each folder's choice and tasks apart in a multi-root workspace", async () => {
    const root = temporaryFolder({
      "all.code-workspace": JSON.stringify({ folders: ["one", "two", "plain"].map((path) => ({ path })) }),
      "plain/CMakeLists.txt": "project(plain CXX)\n",
      "plain/plain.txt": "",
    });
    const [one, two] = ["one", "two"].map((name) => join(root, name));
    const tasks = (label) => ({
      ".vscode/tasks.json": JSON.stringify({
        version: "2.0.0",
        tasks: [{ label, type: "rocm", action: "build", gpuTargets: ["gfx900"], problemMatcher: [] }],
      }),
    });
    writeFiles(one, { ...languageProject(), ...tasks("Vega one"), ...settingsFile({ "rocm.gpuTargets": ["gfx908"] }) });
    writeFiles(two, { ...packageProject(), ...tasks("Vega two"), ...settingsFile({ "rocm.gpuTargets": ["gfx942"] }) });
    const editor = await openEditor(join(root, "all.code-workspace"), { env: oneInstall() });
    await expect.poll(() => editor.statusBar()).toContain("gfx908");

    await editor.openFile("plain.txt");
    await expect.poll(() => editor.statusBar()).not.toContain(rocm);
    await editor.openFile("main.cpp");
    await expect.poll(() => editor.statusBar()).toContain("gfx942");
    expect(await editor.page.locator(".statusbar-item.warning-kind").innerText()).toContain("gfx942");
    await editor.command("ROCm: Build");
    await expect.poll(() => editor.notifications()).toContainEqual(holding("cannot build gfx942"));
    await editor.screenshot("build-mismatch");
    await editor.clickButton("Select GPU Target");
    await editor.pick("gfx942");
    await editor.filter("gfx1030");
    await editor.pick("gfx1030");
    await editor.acceptPicks();
    await expect.poll(() => editor.statusBar()).toContain("gfx1030");
    await editor.command("ROCm: Build");
    await expect.poll(() => editor.notifications()).toContain(`two: Built for gfx1030 with ${rocm}.`);

    await editor.command("Tasks: Run Task");
    await editor.pick("Vega one");
    await expect.poll(() => editor.terminalText()).toContain("Built for gfx900");
    expect([targetsIn(one, "app"), targetsIn(two, "app")]).toEqual([["gfx900"], ["gfx1030"]]);
    await editor.command("Tasks: Run Task");
    await editor.pick("Vega two");
    await expect.poll(() => targetsIn(two, "app")).toEqual(["gfx1030", "gfx900"]);
    expect(settingsOf(one)).toEqual({ "rocm.gpuTargets": ["gfx908"] });
  });
});
