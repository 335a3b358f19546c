import { existsSync } from "node:fs";
import { join } from "node:path";
import { planBuild } from "../../client/src/build";
import { cmakePackagesOf, components } from "../../server/src/catalog/components";
import { describeInstall } from "../../server/src/install/describe";
import { temporaryFolder } from "../support/folders";
import { findProgram } from "../support/programs";

const installAt = (root) => (root ? describeInstall(root) : undefined);

export const debian = installAt("/usr");
export const rocm6 = installAt(process.env.ROCM_TEST_ROCM6);
export const runtimeOnly = installAt(process.env.ROCM_TEST_RUNTIME_ONLY);
export const cmake4 = process.env.ROCM_TEST_CMAKE4 && join(process.env.ROCM_TEST_CMAKE4, "bin/cmake");

export const cmakeNeeds = { CMake: process.platform === "linux" && findProgram("cmake"), Ninja: findProgram("ninja") };
export const toolchainNeeds = { ...cmakeNeeds, "a distribution's ROCm": debian?.lacks.length === 0 };
export const cmake4Needs = { "CMake 4 (ROCM_TEST_CMAKE4)": cmake4 && existsSync(cmake4) };

/** A plan for `folder`. `settings` change the defaults; `request` may give another install, project or environment. */
export function planFor(folder, settings = {}, request = {}) {
  return planBuild({
    folder,
    install: debian,
    project: { usesRocm: true, targets: [] },
    inherited: process.env,
    rocmPackages: components.flatMap(cmakePackagesOf),
    storageDirectory: request.storageDirectory ?? temporaryFolder(),
    ...request,
    settings: {
      gpuTargets: ["gfx90a"],
      targetVariables: [],
      buildDirectory: "build",
      buildType: "",
      cmakePath: "cmake",
      configurePreset: "",
      configureArgs: [],
      buildArgs: [],
      environment: {},
      ...settings,
    },
  });
}

/** Runs configure, build or clean, and adds what the terminal would show to its outcome. */
export async function run(step, plan, { signal = new AbortController().signal, onText, targets } = {}) {
  let terminal = "";
  const write = (text) => {
    terminal += text;
    onText?.(text);
  };
  return { ...(await step(plan, { signal, write }, targets)), terminal };
}

export const kernel = `#include <hip/hip_runtime.h>
__global__ void fill(int *out) { *out = 1; }
int main() { int count = 0; return hipGetDeviceCount(&count) == hipSuccess ? 0 : 1; }
`;

export const cmakeLists = (...lines) => ["cmake_minimum_required(VERSION 3.21)", ...lines, ""].join("\n");

/** The two styles of HIP project. `lines` go before the program is added. */
export const languageProject = (...lines) => ({
  "CMakeLists.txt": cmakeLists("project(app LANGUAGES HIP)", ...lines, "add_executable(app main.hip)"),
  "main.hip": kernel,
});
export const packageProject = (...lines) => ({
  "CMakeLists.txt": cmakeLists(
    "project(app LANGUAGES CXX)",
    "find_package(hip REQUIRED)",
    ...lines,
    "add_executable(app main.cpp)",
    "target_link_libraries(app PRIVATE hip::device)",
  ),
  "main.cpp": kernel,
});
/** A project that compiles nothing, and so configures at once. */
export const scriptProject = (...lines) => ({ "CMakeLists.txt": cmakeLists("project(app NONE)", ...lines) });
