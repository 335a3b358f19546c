import { execa } from "execa";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { configure } from "../../client/src/build";
import { compilesHip, hipArguments } from "../../client/src/clangd/arguments";
import { nameDatabase } from "../../client/src/clangd/config";
import { databaseDirectory, writeDatabase } from "../../client/src/clangd/database";
import { temporaryFolder, writeFiles } from "../support/folders";
import { describeWith } from "../support/needs";
import { findProgram } from "../support/programs";
import { cmakeLists, languageProject, packageProject, planFor, rocm6, run, toolchainNeeds } from "./support";

const install = { root: "/opt/rocm", compiler: "/opt/rocm/llvm/bin/clang++" };

describe("a command line", () => {
  it.each([
    ["clang++ -x hip -c", "a.cpp", true],
    ["clang++ -xhip -c", "a.cpp", true],
    ["clang++ -c", "a.hip", true],
    ["/opt/rocm/bin/hipcc -c", "a.cpp", true],
    ["hipcc -c", "a.cu", true],
    ["hipcc -c", "a.c", false],
    ["hipcc -x hip -x c++ -c", "a.cpp", false],
    ["clang++ -c", "a.cpp", false],
    ["nvcc -x cu -c", "a.hip", false],
  ])("%s %s compiles HIP: %s", (line, file, expected) => {
    expect(compilesHip([...line.split(" "), file], file)).toBe(expected);
  });

  it("loses what only the GPU's compiler needs", () => {
    const line =
      "hipcc -DA=1 --offload-arch=gfx950 --amdgpu-target=gfx90a --offload-compress -parallel-jobs=4 " +
      "-mllvm -amdgpu-new -Xarch_device -O1 -std=c++20 -o a.o -c a.cpp";
    expect(hipArguments(line.split(" "), "a.cpp", install).join(" ")).toBe(
      "/opt/rocm/llvm/bin/clang++ --rocm-path=/opt/rocm -DA=1 -std=c++20 -c --cuda-host-only -nogpulib -x hip",
    );
  });
});

describe("the database", () => {
  it("lists the project's headers that HIP reaches, keeps other commands, and is not rewritten in vain", async () => {
    const outside = temporaryFolder({ "library.h": "" });
    const folder = temporaryFolder({
      "a.hip": '#include "near.h"\n#include <library.h>\n#include "missing.h"\n#include "near.h/below"',
      "near.h": "  #  include <deep/far.cuh>",
      "my include/deep/far.cuh": '#include "../../near.h"',
      "host.cpp": '#include "host.h"',
      "host.h": "",
    });
    const project = { sourceDirectory: folder, buildDirectory: join(folder, "build/one"), install };
    expect(await writeDatabase(project)).toBe(false);

    const entry = (file, command) => ({ directory: folder, file, command: `${command} ${file}` });
    const entries = [
      entry("a.hip", `clang++ -I"my include" -isystem ${outside}`),
      entry("host.cpp", 'g++ -DN=\\"x\\"'),
    ];
    writeFiles(project.buildDirectory, { "compile_commands.json": JSON.stringify(entries) });
    await writeDatabase(project);
    const path = join(databaseDirectory(project), "compile_commands.json");
    const written = JSON.parse(readFileSync(path, "utf8"));
    expect(written.map(({ file }) => file.replace(folder, ""))).toEqual([
      "a.hip",
      "/near.h",
      "/my include/deep/far.cuh",
      "host.cpp",
    ]);
    expect(written.at(-1).arguments).toEqual(["g++", '-DN="x"', "host.cpp"]);

    const { ino } = statSync(path);
    await writeDatabase(project);
    expect(statSync(path).ino).toBe(ino);
  });

  it("has one place for each project, whatever the build", () => {
    const place = (sourceDirectory, buildDirectory) => databaseDirectory({ sourceDirectory, buildDirectory });
    expect(place("/a", "/a/build/one")).toBe("/a/build/.rocm-clangd");
    expect(place("/a", "/builds/one")).toBe(place("/a", "/builds/two"));
    expect(place("/a", "/builds/one")).not.toBe(place("/b", "/builds/two"));
  });

  it.each([
    ["", 'CompileFlags:\n  CompilationDatabase: "build/db"\n'],
    ["# mine", '# mine\n---\nCompileFlags:\n  CompilationDatabase: "build/db"\n'],
    ["# mine\r\n", '# mine\r\n---\r\nCompileFlags:\r\n  CompilationDatabase: "build/db"\r\n'],
  ])("is named once at the end of a .clangd that holds %j", async (before, after) => {
    const folder = temporaryFolder(before ? { ".clangd": before } : {});
    await nameDatabase(folder, join(folder, "build/db"));
    await nameDatabase(folder, join(folder, "build/db"));
    expect(readFileSync(join(folder, ".clangd"), "utf8")).toBe(after);
  });
});

const clangd = findProgram("clangd-15") ?? findProgram("clangd");

/** The errors that clangd finds, with no help from the environment. */
async function errorsIn(folder, file, ...args) {
  // Trying every refactoring at every token is slow, and is no test of the database.
  const { stderr, exitCode } = await execa(clangd, [`--check=${join(folder, file)}`, "--check-lines=1", ...args], {
    env: { PATH: process.env.PATH },
    extendEnv: false,
    reject: false,
  });
  const errors = [...stderr.matchAll(/^E\[[\d:.]+\] (.*)/gm)].map(([, message]) => message);
  return exitCode === 0 || errors.length > 0 ? errors : [stderr];
}

const sources = (main) => ({
  [main]: '#include <hip/hip_runtime.h>\n#include "fill.hpp"\nint main() { fill<<<1, 64>>>(nullptr); }\n',
  "fill.hpp": `#pragma once
#include <hip/hip_runtime.h>
static __global__ void fill(int *out) { out[threadIdx.x] = __shfl(FROM_THE_USER, 0); }
`,
  ".clangd": "CompileFlags:\n  Add: [-DFROM_THE_USER=1]\n",
});
const hipccProject = {
  "CMakeLists.txt": cmakeLists(
    "set(CMAKE_CXX_COMPILER hipcc)",
    "project(app LANGUAGES CXX)",
    "add_executable(app main.cpp)",
  ),
};

async function expectTranslationToHelp(files, main, gpuTargets, request) {
  const strict = "-Wall -Werror";
  const folder = temporaryFolder({ ...files, ...sources(main) });
  const plan = await planFor(folder, { gpuTargets, environment: { CXXFLAGS: strict, HIPFLAGS: strict } }, request);
  expect(await run(configure, plan)).toMatchObject({ status: "succeeded" });
  const untranslated = await errorsIn(folder, main, `--compile-commands-dir=${plan.buildDirectory}`);
  expect(untranslated.join()).toMatch(/cannot find HIP runtime|invalid target ID|__global__|expected expression/);

  await writeDatabase(plan);
  await nameDatabase(folder, databaseDirectory(plan));
  expect(await Promise.all([main, "fill.hpp"].map((file) => errorsIn(folder, file)))).toEqual([[], []]);
}

describeWith("real clangd", { ...toolchainNeeds, clangd }, () => {
  it.each([
    ["the HIP language", languageProject(), "main.hip"],
    ["hip::device", packageProject(), "main.cpp"],
    ["hipcc as the C++ compiler", hipccProject, "main.cpp"],
  ])("reads a source and a header of a project with %s only once translated", (_, files, main) =>
    expectTranslationToHelp(files, main, ["gfx90a:xnack+", "gfx1030"]),
  );
});

describeWith(
  "real clangd with a newer ROCm",
  { ...toolchainNeeds, clangd, "ROCm 6 (ROCM_TEST_ROCM6)": rocm6 },
  () => {
    it("reads a project built for a target that it has never heard of", () =>
      expectTranslationToHelp(languageProject(), "main.hip", ["gfx942"], { install: rocm6 }));
  },
  { optional: true },
);
