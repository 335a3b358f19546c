// Each test is a way to get a build that exits 0 and leaves something from an earlier one in place.
import { execa } from "execa";
import { copyFileSync, existsSync, readdirSync, renameSync, rmSync, truncateSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { build, configure } from "../../client/src/build";
import { listTests } from "../../client/src/ctest/ctest";
import { targetsStillNeeded } from "../../client/src/ctest/programs";
import { temporaryFolder, writeFiles } from "../support/folders";
import { describeWith } from "../support/needs";
import {
  cmake4,
  cmake4Needs,
  cmakeLists,
  debian,
  kernel,
  packageProject,
  planFor,
  run,
  scriptProject,
  toolchainNeeds,
} from "./support";

const printing = (word) => `#include <stdio.h>\nint main(void) { puts(${word}); }\n`;
const outputOf = async (...path) => (await execa(join(...path))).stdout;
const testsOf = async (plan) => (await listTests(plan, new AbortController().signal)).map(({ name }) => name);

describeWith("stale builds", { ...toolchainNeeds, ...cmake4Needs }, () => {
  describe.each([
    ["the system's CMake and Ninja", { cmakePath: "cmake" }],
    ["CMake 4 and Make", { cmakePath: cmake4, configureArgs: ["-GUnix Makefiles"] }],
  ])("with %s", (_, tools) => {
    it("links again what another configuration has put in a shared directory, and only then", async () => {
      const folder = temporaryFolder({
        "CMakeLists.txt": cmakeLists(
          "project(app C)",
          "set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_SOURCE_DIR}/bin)",
          "add_executable(app main.c)",
          'target_compile_definitions(app PRIVATE TYPE="$<CONFIG>")',
        ),
        "main.c": printing("TYPE"),
      });
      const buildAs = async (buildType) => run(build, await planFor(folder, { ...tools, buildType }));
      for (const type of ["Debug", "Release", "Debug"]) {
        expect((await buildAs(type)).terminal).toContain("Linking");
        expect(await outputOf(folder, "bin/app")).toBe(type);
      }
      expect((await buildAs("Debug")).terminal).not.toContain("Linking");
    });

    it.each(["src/main.c", ".hidden/my main [1].c"])(
      "compiles %s again when an older file has replaced it, and only then",
      async (source) => {
        const folder = temporaryFolder({
          "CMakeLists.txt": cmakeLists("project(app C)", `add_executable(app "${source}" src/other.c)`),
          [source]: printing('"current"'),
          "backup.c": printing('"restored"'),
          "src/other.c": "int other;\n",
        });
        const plan = await planFor(folder, tools);
        utimesSync(join(folder, "backup.c"), 1000, 1000);
        await run(build, plan);
        renameSync(join(folder, "backup.c"), join(folder, source));
        expect((await run(build, plan)).terminal).not.toContain("other.c.o");
        expect(await outputOf(plan.buildDirectory, "app")).toBe("restored");
        expect((await run(build, plan)).terminal).not.toContain(".c.o");
      },
    );

    it("builds an external project again when its sources have changed, and only then", async () => {
      const folder = temporaryFolder({
        ...scriptProject(
          "include(ExternalProject)",
          'ExternalProject_Add(part SOURCE_DIR ${CMAKE_SOURCE_DIR}/part BINARY_DIR part INSTALL_COMMAND "")',
        ),
        "part/CMakeLists.txt": cmakeLists("project(part C)", "add_executable(part main.c)"),
        "part/main.c": printing('"old"'),
      });
      const plan = await planFor(folder, tools);
      await run(build, plan);
      expect((await run(build, plan)).terminal).not.toContain("Performing build step");
      writeFiles(folder, { "part/main.c": printing('"new"') });
      await run(build, plan);
      expect(await outputOf(plan.buildDirectory, "part/part")).toBe("new");
    });

    it("does not take what an external project installs among its sources for an edit", async () => {
      const folder = temporaryFolder({
        ...scriptProject(
          "include(ExternalProject)",
          'ExternalProject_Add(part SOURCE_DIR ${CMAKE_SOURCE_DIR}/part BUILD_IN_SOURCE ON CONFIGURE_COMMAND ""',
          "  BUILD_COMMAND mkdir objects INSTALL_COMMAND touch installed)",
        ),
        "part/main.c": "",
      });
      const plan = await planFor(folder, tools);
      expect((await run(build, plan)).terminal).toContain("Performing install step");
      expect((await run(build, plan)).terminal).not.toContain("Performing build step");
    });

    it("configures again when CMake's description of the build is gone", async () => {
      const plan = await planFor(temporaryFolder(scriptProject()), tools);
      const { status } = await run(build, plan);
      rmSync(join(plan.buildDirectory, ".cmake"), { recursive: true });
      expect(await run(build, plan)).toMatchObject({ status, terminal: expect.stringContaining("Configuring") });
    });

    it("compiles a file that a pattern now matches, and removes the program of a renamed target", async () => {
      const lists = (name) => ({
        "CMakeLists.txt": cmakeLists(
          "project(app C)",
          "file(GLOB_RECURSE all src/*.c)",
          `add_executable(${name} \${all})`,
        ),
      });
      const folder = temporaryFolder({ ...lists("old"), "src/app/main.c": printing('"main"') });
      const plan = await planFor(folder, tools);
      await run(build, plan);
      expect((await run(build, plan)).terminal).not.toContain("Configuring");
      writeFiles(folder, { "src/more/added.c": "int added;\n" });
      expect((await run(build, plan)).terminal).toContain("added.c.o");

      writeFiles(folder, lists("new"));
      await run(build, plan);
      expect(["old", "new"].filter((name) => existsSync(join(plan.buildDirectory, name)))).toEqual(["new"]);
    });

    it("does not configure again and again where a project with a pattern builds into its sources", async () => {
      const folder = temporaryFolder({
        "CMakeLists.txt": cmakeLists(
          "project(app C)",
          'file(WRITE ${CMAKE_BINARY_DIR}/version.c "int version;")',
          "set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_SOURCE_DIR})",
          "file(GLOB all *.c)",
          "add_executable(app ${all} ${CMAKE_BINARY_DIR}/version.c)",
        ),
        "main.c": printing('"main"'),
      });
      const plan = await planFor(folder, tools);
      await run(build, plan);
      await run(build, plan);
      expect((await run(build, plan)).terminal).not.toMatch(/Configuring|Linking/);
    });

    it("has no tests once the project has turned testing off", async () => {
      const folder = temporaryFolder(scriptProject("enable_testing()", "add_test(NAME old COMMAND true)"));
      const plan = await planFor(folder, tools);
      await run(build, plan);
      expect((await run(build, plan)).terminal).not.toContain("Configuring");
      expect(await testsOf(plan)).toEqual(["old"]);
      writeFiles(folder, scriptProject());
      await run(build, plan);
      expect(await testsOf(plan)).toEqual([]);
    });
  });

  it.each([
    ["Ninja", "cmake"],
    ["Ninja Multi-Config", cmake4],
    ["Unix Makefiles", cmake4],
  ])("knows the programs of tests that a plain build with %s leaves as they were", async (generator, cmakePath) => {
    const tested = (name, option = "") => [
      `add_executable(${name} ${option} \${CMAKE_SOURCE_DIR}/main.c)`,
      `add_test(NAME ${name} COMMAND ${name})`,
    ];
    const folder = temporaryFolder({
      "CMakeLists.txt": cmakeLists(
        "project(app C)",
        "enable_testing()",
        ...tested("setup", "EXCLUDE_FROM_ALL"),
        "set_tests_properties(setup PROPERTIES FIXTURES_SETUP data)",
        'add_subdirectory("in all")',
        "add_subdirectory(out EXCLUDE_FROM_ALL)",
      ),
      "in all/CMakeLists.txt": [
        ...tested("usual"),
        "set_tests_properties(usual PROPERTIES FIXTURES_REQUIRED data)",
      ].join("\n"),
      "out/CMakeLists.txt": tested("extra").join("\n"),
      "main.c": "int main(void) {}\n",
    });
    const plan = await planFor(folder, { cmakePath, configureArgs: ["-G", generator] });
    const outcome = await run(build, plan, { targets: ["setup", "usual", "extra"] });
    const tests = await listTests(plan, new AbortController().signal);
    const needed = (name, buildArgs = []) =>
      targetsStillNeeded(
        { ...plan, buildArgs },
        outcome,
        tests,
        tests.filter((test) => test.name === name),
      );
    expect(await needed("usual")).toEqual(["setup"]);
    expect(await needed("extra")).toEqual(["extra"]);
    expect(await needed("usual", ["--target", "setup"])).toEqual(["usual"]);
    expect(await needed("usual", ["--target", "all", "setup"])).toEqual([]);
  });

  it("looks for patterns only in scripts, since any other input may be huge", async () => {
    const folder = temporaryFolder({
      ...scriptProject("set_property(DIRECTORY PROPERTY CMAKE_CONFIGURE_DEPENDS mesh.bin)"),
      "mesh.bin": "",
    });
    truncateSync(join(folder, "mesh.bin"), 2 ** 31);
    const plan = await planFor(folder);
    await run(build, plan);
    writeFiles(folder, { "notes.txt": "" });
    expect((await run(build, plan)).terminal).not.toContain("Configuring");
  });

  it("takes the flags of a changed toolchain file", async () => {
    const toolchain = (word) => ({ "tools.cmake": `set(CMAKE_C_FLAGS_INIT -DWORD=${word})\n` });
    const folder = temporaryFolder({
      "CMakeLists.txt": cmakeLists("project(app C)", "add_executable(app main.c)"),
      "main.c": printing('WORD ? "on" : "off"'),
      ...toolchain(0),
    });
    const plan = await planFor(folder, { configureArgs: ["--toolchain", "tools.cmake"] });
    await run(build, plan);
    writeFiles(folder, toolchain(1));
    await run(build, plan);
    expect(await outputOf(plan.buildDirectory, "app")).toBe("on");
  });

  it("keeps the user's edits of the cache through a configure that fails", async () => {
    const project = (...lines) => scriptProject('option(FAST "" OFF)', 'message(STATUS "FAST is ${FAST}")', ...lines);
    const folder = temporaryFolder(project());
    const plan = await planFor(folder);
    await run(configure, plan);
    await execa("cmake", ["-DFAST=ON", plan.buildDirectory]);
    writeFiles(folder, project("no_such_command()"));
    expect((await run(build, plan)).status).toBe("failed");
    writeFiles(folder, project());
    expect((await run(build, plan)).terminal).toContain("FAST is ON");
  });

  it.each(["MinSizeRel", "Release"])("builds %s with Ninja Multi-Config, whatever its default", async (buildType) => {
    const settings = { buildType, configureArgs: ["-GNinja Multi-Config", "-DCMAKE_DEFAULT_BUILD_TYPE=Debug"] };
    expect((await run(build, await planFor(temporaryFolder(scriptProject()), settings))).status).toBe("unverified");
  });

  it("names the setting where the build directory is a file", async () => {
    const plan = await planFor(temporaryFolder(scriptProject()), { buildDirectory: "CMakeLists.txt" });
    await expect(run(build, plan)).rejects.toThrow("Set rocm.buildDirectory");
  });

  it("warns of a run path that leads to another HIP", async () => {
    const [directory] = debian.libraryDirectories.filter((each) => readdirSync(each).includes("libamdhip64.so"));
    const soname = readdirSync(directory).find((name) => /^libamdhip64\.so\.\d+$/.test(name));
    const other = temporaryFolder();
    copyFileSync(join(directory, soname), join(other, soname));
    const plan = await planFor(temporaryFolder(packageProject(`set(CMAKE_BUILD_RPATH ${other})`)));
    expect((await run(build, plan)).problems).toEqual([
      { severity: "warning", message: expect.stringContaining(`app loads ${join(other, soname)}`) },
    ]);
  });

  it("reads the programs of an external project that CMake does not configure", async () => {
    const command = "hipcc --offload-arch=gfx906 ${CMAKE_SOURCE_DIR}/main.cpp -o solver.hip";
    const folder = temporaryFolder({
      ...scriptProject(
        "include(ExternalProject)",
        `ExternalProject_Add(part DOWNLOAD_COMMAND "" CONFIGURE_COMMAND "" BUILD_COMMAND ${command} INSTALL_COMMAND "")`,
      ),
      "main.cpp": kernel,
    });
    expect(await run(build, await planFor(folder))).toMatchObject({
      status: "wrong",
      summary: expect.stringContaining("solver.hip holds code for gfx906"),
    });
  });
});
