import { execa } from "execa";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { build, exportPreset, readTargets } from "../../client/src/build";
import { temporaryFolder, writeFiles } from "../support/folders";
import { describeWith } from "../support/needs";
import {
  cmake4,
  cmake4Needs,
  cmakeLists,
  debian,
  kernel,
  languageProject,
  packageProject,
  planFor,
  run,
  toolchainNeeds,
} from "./support";

const gpuTargets = ["gfx1030", "gfx90a:xnack+"];
const styles = [
  { style: "the HIP language", files: languageProject(), project: { hipLanguage: true, hipDevice: false } },
  { style: "hip::device", files: packageProject(), project: { hipLanguage: false, hipDevice: true } },
];

function buildsBothStyles(cmakePath) {
  it.each(styles)("builds a project that uses $style for two targets", async ({ files, project }) => {
    const plan = await planFor(
      temporaryFolder(files),
      { gpuTargets, cmakePath },
      { project: { targets: [], ...project } },
    );
    expect(await run(build, plan)).toMatchObject({
      status: "succeeded",
      summary: `Built for gfx1030, gfx90a:xnack+ with ROCm ${debian.rocmVersion}.`,
      problems: [],
    });
    const binary = readFileSync(join(plan.buildDirectory, "app"), "latin1");
    for (const target of gpuTargets) expect(binary).toContain(`amdgcn-amd-amdhsa--${target}`);
  });
}

describeWith("builds with CMake 4", { ...toolchainNeeds, ...cmake4Needs }, () => buildsBothStyles(cmake4));

describeWith("builds with the distribution's CMake", toolchainNeeds, () => {
  buildsBothStyles("cmake");

  it("builds the example with Make in a folder whose name a shell would read, then only what changed", async () => {
    const folder = join(temporaryFolder(), "it's a $HOME folder");
    cpSync("examples/saxpy", folder, { recursive: true });
    const storageDirectory = temporaryFolder();
    const planAnew = () => planFor(folder, { configureArgs: ["-G", "Unix Makefiles"] }, { storageDirectory });
    const plan = await planAnew();
    const first = await run(build, plan);
    expect(first).toMatchObject({ status: "succeeded", problems: [] });
    expect(first.binaries).toMatchObject(
      ["libsaxpy.a", "saxpy_gpu_test"].map((name) => ({ path: join(plan.buildDirectory, name), targets: ["gfx90a"] })),
    );

    const second = await run(build, await planAnew());
    expect(second.status).toBe("succeeded");
    expect(second.terminal).not.toMatch(/Configuring done|Building HIP/);
  });

  it("gives the targets to a project's own variable, and verifies its sub-builds", async () => {
    const folder = temporaryFolder({
      "CMakeLists.txt": cmakeLists(
        "project(modules NONE)",
        "include(ExternalProject)",
        'set(MODULE_ARCHS "gfx906" CACHE STRING "")',
        "foreach(arch IN LISTS MODULE_ARCHS)",
        '  ExternalProject_Add(m_${arch} SOURCE_DIR "${CMAKE_SOURCE_DIR}/module" INSTALL_COMMAND ""',
        "    CMAKE_ARGS -DGPU_TARGETS=${arch} -DCMAKE_CXX_COMPILER=$ENV{HIPCXX})",
        "endforeach()",
      ),
    });
    writeFiles(join(folder, "module"), packageProject());
    const settings = { gpuTargets: ["gfx908", "gfx90a"] };

    const unknown = await run(build, await planFor(folder, settings));
    expect(unknown.status).toBe("wrong");
    expect(unknown.summary).toMatch(
      /m_gfx906-build\/app holds code for gfx906, but gfx908, gfx90a was selected.*rocm.targetVariables/,
    );

    const plan = await planFor(folder, settings, { project: { targets: [], targetVariables: ["MODULE_ARCHS"] } });
    const known = await run(build, plan);
    expect(known).toMatchObject({ status: "succeeded", problems: [] });
    expect(known.binaries.map(({ targets }) => targets)).toEqual([["gfx908"], ["gfx90a"]]);
  });

  it("exports a preset that plain CMake builds, in a terminal that names another ROCm", async () => {
    const folder = temporaryFolder(
      languageProject("add_custom_target(object ALL hipcc -c ${CMAKE_SOURCE_DIR}/main.hip -o main.o)"),
    );
    const other = temporaryFolder({ "include/hip/hip_runtime.h": "#error another ROCm\n" });
    const inherited = { ...process.env, HIP_CLANG_PATH: other, DEVICE_LIB_PATH: other, HIP_ROCCLR_HOME: other };
    const plan = await planFor(folder, { gpuTargets: ["gfx908"] }, { inherited });
    const { name } = await exportPreset(plan);
    const terminal = { cwd: folder, env: { ...inherited, HIP_PATH: other } };
    await execa("cmake", ["--preset", name], terminal);
    await execa("cmake", ["--build", "--preset", name], terminal);
    for (const file of ["app", "main.o"]) {
      expect((await readTargets(`${plan.buildDirectory}-preset/${file}`)).targets).toEqual(["gfx908"]);
    }
  });

  it("places a compiler's error once, though each target repeats it", async () => {
    const folder = temporaryFolder({
      ...languageProject(),
      "main.hip": `${kernel}__global__ void f() { missing(); }\n`,
    });
    expect(await run(build, await planFor(folder, { gpuTargets }))).toMatchObject({
      status: "failed",
      summary: "Building failed: use of undeclared identifier 'missing'",
      problems: [{ severity: "error", place: { file: join(folder, "main.hip"), line: 4, column: 23 } }],
    });
  });
});
