// Each test is a way to get a build that exits 0 and is for the wrong GPU or the wrong ROCm.
import { execa } from "execa";
import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { build, configure } from "../../client/src/build";
import { verifyInstall } from "../../client/src/build/verify/install";
import { temporaryFolder, writeFiles } from "../support/folders";
import { describeWith } from "../support/needs";
import {
  cmakeLists,
  debian,
  kernel,
  languageProject,
  packageProject,
  planFor,
  rocm6,
  run,
  runtimeOnly,
  scriptProject,
  toolchainNeeds,
} from "./support";

const builtFor = (target) => ({ status: "succeeded", binaries: [{ targets: [target] }] });

/** Just enough of another install for CMake to find its hip. */
const otherRocm = () =>
  temporaryFolder({
    "bin/hipconfig": "",
    "lib/libamdhip64.so": "",
    "include/hip/hip_version.h": "",
    "lib/cmake/hip/hip-config.cmake": "",
    "lib/cmake/hip/hip-config-version.cmake":
      "set(PACKAGE_VERSION 4.5.0)\nif(NOT PACKAGE_FIND_VERSION OR PACKAGE_FIND_VERSION_MAJOR EQUAL 4)\nset(PACKAGE_VERSION_COMPATIBLE TRUE)\nendif()\n",
  });

describeWith("wrong builds", toolchainNeeds, () => {
  it("configures afresh after the compiler was changed in the build directory", async () => {
    const plan = await planFor(temporaryFolder(packageProject()));
    await run(configure, plan);
    const other = join(temporaryFolder(), "clang++");
    await execa("ln", ["-s", debian.compiler, other]);
    await execa("cmake", [`-DCMAKE_CXX_COMPILER=${other}`, plan.buildDirectory], { env: plan.environment });
    expect((await execa("cmake", ["-N", "-L", plan.buildDirectory])).stdout).not.toContain("gfx90a");

    expect(await run(build, plan)).toMatchObject(builtFor("gfx90a"));
  });

  it("builds a new target in a new directory", async () => {
    const folder = temporaryFolder(packageProject());
    const first = await planFor(folder, { gpuTargets: ["gfx90a"] });
    await run(configure, first);
    const second = await planFor(folder, { gpuTargets: ["gfx1030"] });
    expect(second.buildDirectory).not.toBe(first.buildDirectory);
    expect(await run(build, second)).toMatchObject(builtFor("gfx1030"));
  });

  it("uses the selected install whatever the inherited environment names", async () => {
    const other = otherRocm();
    const inherited = {
      ...process.env,
      ROCM_PATH: other,
      HIP_PATH: other,
      HIPCXX: join(other, "bin/clang++"),
      HIP_PLATFORM: "nvidia",
      hip_DIR: join(other, "lib/cmake/hip"),
      CMAKE_PREFIX_PATH: other,
      LD_LIBRARY_PATH: join(other, "lib"),
      PATH: `${join(other, "bin")}:${process.env.PATH}`,
    };
    const plan = await planFor(temporaryFolder(packageProject()), {}, { inherited });
    expect(await run(build, plan)).toMatchObject({ ...builtFor("gfx90a"), problems: [] });
  });

  it("reports a build that was given only the other style's target variable", async () => {
    const plan = await planFor(temporaryFolder(languageProject()), {
      targetVariables: ["GPU_TARGETS"],
      gpuTargets: ["gfx1011"],
    });
    expect(await run(build, plan)).toMatchObject({
      status: "wrong",
      summary: expect.stringMatching(/^app holds code for gfx\w+.*, but gfx1011 was selected/),
    });
  });

  it("builds the selected target where the project sets its own after finding hip", async () => {
    const plan = await planFor(temporaryFolder(packageProject('set(GPU_TARGETS "gfx908")')));
    expect(await run(build, plan)).toMatchObject(builtFor("gfx90a"));
  });

  it("reports a project that forces another target, and recovers once it stops", async () => {
    const folder = temporaryFolder(languageProject('set(CMAKE_HIP_ARCHITECTURES gfx908 CACHE STRING "" FORCE)'));
    const plan = await planFor(folder);
    expect(await run(build, plan)).toMatchObject({
      status: "wrong",
      problems: [
        { severity: "error", message: expect.stringContaining("app holds code for gfx908, but gfx90a was selected") },
      ],
    });
    writeFiles(folder, languageProject());
    expect(await run(build, plan)).toMatchObject(builtFor("gfx90a"));
  });

  it("stops before building where a version request leads to another install", async () => {
    const other = otherRocm();
    const folder = temporaryFolder(scriptProject(`find_package(hip 4 REQUIRED PATHS "${other}")`));
    const outcome = await run(build, await planFor(folder));
    expect(outcome.status).toBe("wrong");
    expect(outcome.summary).toContain(`takes the package hip from ${other}/lib/cmake/hip, not from ROCm`);
    expect(outcome.terminal).not.toContain("--build");
  });

  it("stops before building where fixed paths lead to another install's headers or libraries", async () => {
    const other = otherRocm();
    const folder = temporaryFolder(
      languageProject(
        `include_directories(${other}/include)`,
        `add_compile_options(--rocm-path=${other})`,
        `link_directories(${other}/lib)`,
        "link_libraries(amdhip64)",
      ),
    );
    const plan = await planFor(folder);
    const { status, problems } = await run(build, plan);
    expect([status, ...problems.map(({ message }) => message.replace(/, not from.*/, ""))]).toEqual([
      "wrong",
      `The build takes its --rocm-path from ${other}`,
      `The build takes the headers of HIP from ${other}/include`,
      `The build takes the library amdhip64 from ${other}/lib/libamdhip64.so`,
    ]);

    const view = temporaryFolder({ "include/other.h": "" });
    symlinkSync("/usr/include/hip", join(view, "include/hip"));
    const harmless = [
      `link_directories(${other}/lib)`,
      `include_directories(/no/rocm/include ${view}/include)`,
      `add_compile_options(--rocm-path=${view})`,
    ];
    writeFiles(folder, languageProject(...harmless));
    expect(await run(configure, plan)).toMatchObject({ status: "succeeded", problems: [] });
  });

  it("reports the system's HIP headers where they hide those of the selected install", async () => {
    const root = temporaryFolder({ "include/hip/hip_version.h": "" });
    const configured = (args) => ({
      inputs: [],
      links: [],
      gpuCompiles: [{ args, implicitIncludes: ["/usr/include", join(root, "include")] }],
    });
    const plan = { ...(await planFor(temporaryFolder(scriptProject()))), install: { ...debian, root } };
    expect(await verifyInstall(plan, configured(["-I", join(root, "include")]), [])).toMatchObject([
      { severity: "error", message: expect.stringMatching(/headers of HIP from \/usr\/include.*-isystem/) },
    ]);
    expect(await verifyInstall(plan, configured(["-isystem", join(root, "include")]), [])).toEqual([]);
  });

  it("reports a sub-build that found another install", async () => {
    const other = otherRocm();
    const folder = temporaryFolder({
      ...scriptProject(
        "include(ExternalProject)",
        `ExternalProject_Add(part SOURCE_DIR "\${CMAKE_SOURCE_DIR}/part" INSTALL_COMMAND "" CMAKE_ARGS -DCMAKE_PREFIX_PATH=${other})`,
      ),
      "part/CMakeLists.txt": cmakeLists("project(part NONE)", "find_package(hip REQUIRED)"),
    });
    expect(await run(build, await planFor(folder))).toMatchObject({
      status: "wrong",
      summary: expect.stringContaining(`The sub-build part-prefix/src/part-build takes the package hip from ${other}`),
    });
  });

  it("only warns of a package from elsewhere that the user asked for", async () => {
    const own = temporaryFolder({ "rocprim-config.cmake": "" });
    const folder = temporaryFolder(scriptProject("find_package(rocprim REQUIRED)"));
    expect(await run(configure, await planFor(folder, { configureArgs: [`-Drocprim_DIR=${own}`] }))).toMatchObject({
      status: "succeeded",
      problems: [{ severity: "warning", message: expect.stringContaining("Your settings ask for that") }],
    });
  });

  it("does not accept another HIP, though the user's arguments or the project's folder hold it", async () => {
    const folder = temporaryFolder({ ...scriptProject("find_package(hip REQUIRED)"), ".venv/hip-config.cmake": "" });
    const plan = await planFor(folder, { configureArgs: [`-DCMAKE_PREFIX_PATH=${folder}/.venv`] });
    expect((await run(configure, plan)).status).toBe("wrong");
  });

  it("warns of a code object that a custom command built for another target", async () => {
    const command =
      "$ENV{HIPCXX} --cuda-device-only --no-gpu-bundle-output --offload-arch=gfx906 -c ${CMAKE_SOURCE_DIR}/k.hip -o k.hsaco";
    const folder = temporaryFolder({ ...scriptProject(`add_custom_target(k ALL ${command})`), "k.hip": kernel });
    expect((await run(build, await planFor(folder))).problems).toMatchObject([
      {
        severity: "warning",
        message: expect.stringContaining("k.hsaco holds code for gfx906, but gfx90a was selected"),
      },
    ]);
  });

  it("notes the objects of a program that lack a target, from its own source or a prebuilt library", async () => {
    const folder = temporaryFolder({
      ...languageProject(
        "link_libraries(-Wl,--whole-archive ${CMAKE_SOURCE_DIR}/libready.a -Wl,--no-whole-archive)",
        "set_source_files_properties(part.hip PROPERTIES COMPILE_OPTIONS --no-offload-arch=gfx90a)",
        "cmake_language(DEFER CALL target_sources app PRIVATE part.hip)",
      ),
      "main.hip": "__attribute__((device)) int whole;\nint main() {}\n",
      "part.hip": "__attribute__((device)) int part;\n",
    });
    const plan = await planFor(folder, { gpuTargets: ["gfx908", "gfx90a"] });
    const flags = ["-c", "-fPIC", "-Dpart=ready", "--offload-arch=gfx906", "--offload-arch=gfx90a"];
    await execa("hipcc", [...flags, "part.hip", "-o", "ready.o"], { cwd: folder, env: plan.environment });
    await execa("ar", ["rcs", "libready.a", "ready.o"], { cwd: folder });
    const note = (pattern) => ({ severity: "information", message: expect.stringMatching(pattern) });
    expect(await run(build, plan)).toMatchObject({
      status: "succeeded",
      summary: expect.stringMatching(/^Built for gfx908, gfx90a with .* for fewer GPUs/),
      problems: [
        note(/in app hold no code for gfx908.*prebuilt library/),
        note(/in app hold no code for gfx90a.*Compiled without it: part\.hip\./),
      ],
    });
  });

  it("does not claim a target for a build without GPU code", async () => {
    expect(await run(build, await planFor(temporaryFolder(scriptProject())))).toMatchObject({
      status: "unverified",
      summary: expect.stringContaining("no GPU code was found"),
    });
  });
});

describeWith("an incomplete install", { "conda-forge's HIP runtime (ROCM_TEST_RUNTIME_ONLY)": runtimeOnly }, () => {
  it("is refused before CMake starts", async () => {
    const folder = temporaryFolder(packageProject());
    await expect(planFor(folder, { cmakePath: "no-such-cmake" }, { install: runtimeOnly })).rejects.toMatchObject({
      message: expect.stringMatching(/cannot build: it lacks the HIP compiler.*the HIP headers/),
      nextStep: "selectInstall",
    });
    expect(existsSync(join(folder, "build"))).toBe(false);
  });
});

describeWith(
  "two real installs",
  { ...toolchainNeeds, "a buildable ROCm 6 (ROCM_TEST_ROCM6)": rocm6 },
  () => {
    it("switches one project between them, and each binary loads its own runtime", async () => {
      const folder = temporaryFolder(languageProject());
      for (const install of [debian, rocm6, debian]) {
        const plan = await planFor(folder, {}, { install });
        expect(await run(build, plan)).toMatchObject({
          summary: `Built for gfx90a with ROCm ${install.rocmVersion}.`,
          problems: [],
        });
        const { stdout } = await execa("ldd", [join(plan.buildDirectory, "app")]);
        const loaded = [...stdout.matchAll(/lib(?:amdhip64|hsa-runtime64)\.so\S* => (\S+)/g)].map(([, path]) => path);
        expect(loaded.map((path) => path.startsWith(rocm6.root))).toEqual([install === rocm6, install === rocm6]);
        expect(stdout).toContain(`libamdhip64.so.${parseInt(install.hipVersion)} `);
      }
    });

    it("reports find_package(hip 5) under ROCm 6, which finds the distribution's HIP", async () => {
      const folder = temporaryFolder({
        "CMakeLists.txt": cmakeLists(
          "project(app CXX)",
          "find_package(hip 5 REQUIRED)",
          "add_executable(app main.cpp)",
        ),
        "main.cpp": kernel,
      });
      const plan = await planFor(folder, { environment: { CXX: debian.compiler } }, { install: rocm6 });
      expect(await run(build, plan)).toMatchObject({
        status: "wrong",
        problems: expect.arrayContaining([
          expect.objectContaining({ message: expect.stringContaining("takes the package hip from /usr/") }),
        ]),
      });
    });

    it("reads the targets of compressed code", async () => {
      const folder = temporaryFolder({
        ...languageProject("add_compile_options(--offload-compress)", "add_library(part STATIC part.hip)"),
        "part.hip": "#include <hip/hip_runtime.h>\n__global__ void part() {}\n",
      });
      const outcome = await run(
        build,
        await planFor(folder, { gpuTargets: ["gfx942", "gfx1100"] }, { install: rocm6 }),
      );
      expect(outcome.binaries.map(({ targets }) => targets.join())).toEqual(["gfx1100,gfx942", "gfx1100,gfx942"]);
    });
  },
  { optional: true },
);
