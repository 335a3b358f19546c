import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { checkProject } from "../../../server/src/workspace/check";
import { defaultConfig } from "../../../server/src/workspace/config";
import { Workspace } from "../../../server/src/workspace/workspace";
import { memoryDisk, root } from "../../support/check";
import { seeded } from "../../values/arbitraries";

const leaf = "leaf/CMakeLists.txt";

const around = (before, after) => ({
  "CMakeLists.txt": `project(mill CXX)\n${before}\nadd_subdirectory(leaf)\n${after}\n`,
  "leaf/gpus.cmake": "set(GPU_TARGETS gfx999)\n",
  "leaf/inner/CMakeLists.txt": "add_library(inner inner.hip)\nset(shared gfx1031 PARENT_SCOPE)\n",
});

function summaryOf(project) {
  return {
    findings: checkProject(project, { rocm: "6.4.3" }, () => defaultConfig),
    facts: project.units.map((unit) => Object.values(unit).map((facts) => facts?.length)),
  };
}

/** Gives one file each of the texts in turn, and compares with a fresh evaluation. Says which edits took the shortcut. */
async function follow(others, [first, ...edits], name = leaf) {
  const files = { ...others, [name]: first };
  const disk = memoryDisk(files);
  const current = (workspace) => workspace.projectAt(`${root}CMakeLists.txt`);
  const workspace = new Workspace(disk);
  workspace.changed(root + name);
  let project = await current(workspace);
  const shortcuts = [];
  for (const text of edits) {
    const { withEdit } = project;
    files[name] = text;
    workspace.changed(root + name);
    project = await current(workspace);
    expect(summaryOf(project)).toEqual(summaryOf(await current(new Workspace(disk))));
    shortcuts.push(!!withEdit && project.withEdit === withEdit);
  }
  return shortcuts;
}

describe("an edit in a subdirectory runs only that again", () => {
  it.each([
    ["a local variable", "", "set(CMAKE_HIP_ARCHITECTURES ${gpus})", "set(gpus gfx90a)", "set(gpus gfx999)"],
    ["a mistake", "", "", "set(GPU_TARGETS gfx90a)", "set(GPU_TARGETS gfx999)"],
    ["a new target", "find_package(hip)", "add_library(b b.cpp)", "", "add_library(a a.hip)"],
    ["an export that nothing reads", "", "", "", "set(gpus gfx999 PARENT_SCOPE)"],
    ["a link of an earlier target", "add_library(a a.cpp)", "", "", "target_link_libraries(a hip::device)"],
    ["half a command", "", "", "set(GPU_TARGETS gfx90a)", 'set(GPU_TARGETS "gfx'],
  ])("where it changes %s", async (_, before, after, first, second) => {
    expect(await follow(around(before, after), [first, second, first])).toEqual([true, true]);
  });

  it("where the file is one that it includes", async () => {
    const files = { ...around("", ""), [leaf]: "include(gpus.cmake)" };
    expect(await follow(files, ["", "set(GPU_TARGETS gfx999)"], "leaf/gpus.cmake")).toEqual([true]);
  });
});

describe("an edit in a subdirectory runs the whole project again", () => {
  const build = "set(GPU_TARGETS ${gpus})";
  it.each([
    ["an export is read later", build, "set(gpus gfx90a PARENT_SCOPE)", "set(gpus gfx999 PARENT_SCOPE)"],
    ["an export is gone", build, "set(gpus gfx999 PARENT_SCOPE)", ""],
    ["a cache entry is read later", build, "", 'set(gpus gfx999 CACHE STRING "")'],
    ["the environment is read later", "set(GPU_TARGETS $ENV{gpus})", "", "set(ENV{gpus} gfx999)"],
    ["a function is called later", "pick()", "", "function(pick)\nset(GPU_TARGETS gfx999)\nendfunction()"],
    ["a target is tested later", "if(TARGET a)\nset(GPU_TARGETS gfx999)\nendif()", "", "add_library(a a.cpp)"],
    ["the directory is added twice", "add_subdirectory(leaf again)", "", "set(GPU_TARGETS gfx999)"],
    ["a file is no longer included", "", "include(gpus.cmake)", ""],
    ["it meets a limit", "set(GPU_TARGETS gfx999)", "", "function(f)\nf()\nendfunction()\nf()"],
  ])("where %s", async (_, after, first, second) => {
    expect(await follow(around("", after), [first, second])).toEqual([false]);
  });
});

it("gives after any edits what a fresh evaluation gives", async () => {
  const target = fc.constantFrom("a", "b");
  const gpus = fc.constantFrom("gfx90a", "gfx999", "gfx803;gfx1100", "${shared}", "$ENV{shared}");
  const variable = fc.constantFrom("shared", "GPU_TARGETS", "CMAKE_HIP_ARCHITECTURES");
  const simple = fc.oneof(
    fc
      .tuple(variable, gpus, fc.constantFrom("", "PARENT_SCOPE", 'CACHE STRING ""', 'CACHE STRING "" FORCE'))
      .map((words) => `set(${words.join(" ")})`),
    fc.tuple(variable, gpus).map((words) => `list(APPEND ${words.join(" ")})`),
    gpus.map((value) => `set(ENV{shared} "${value}")`),
    gpus.map((value) => `set_property(GLOBAL PROPERTY kept ${value})`),
    gpus.map((value) => `add_compile_options(--offload-arch=${value})`),
    target.chain((name) =>
      fc.constantFrom(
        `add_library(${name} ${name}.hip)`,
        `add_executable(${name} ${name}.cpp)`,
        `target_link_libraries(${name} hip::device)`,
        `target_link_libraries(${name} roc::rocblas b)`,
        `target_compile_options(${name} PRIVATE -fgpu-rdc)`,
        `target_compile_options(${name} PRIVATE -Xarch_host -fcf-protection)`,
        `get_target_property(shared ${name} COMPILE_OPTIONS)`,
        `set_property(TARGET ${name} PROPERTY COMPILE_OPTIONS \${shared})`,
        `set_target_properties(${name} PROPERTIES HIP_ARCHITECTURES "\${shared}")`,
        `get_target_property(shared ${name} HIP_ARCHITECTURES)`,
        `target_link_libraries(${name} $<LINK_ONLY:hip::device>)`,
        `unread_command(${name})`,
      ),
    ),
    fc.constantFrom(
      ...["find_package(hip)", "find_package(hip 5.7 REQUIRED)", "find_package(rocblas)", "enable_language(HIP)"],
      ...["get_property(shared GLOBAL PROPERTY kept)", "unset(shared)", "unset(shared CACHE)", "return()"],
      ...["include(gpus.cmake)", "include(Missing)", "add_subdirectory(inner)", "helper()", 'option(FAST "" ON)'],
      ...["set(CMAKE_PROJECT_INCLUDE ${CMAKE_SOURCE_DIR}/leaf/gpus.cmake CACHE PATH x)", "project(part)"],
      ...["set(HIP_FOUND ON)", "cmake_policy(SET CMP0131 OLD)", "set(CMAKE_CXX_COMPILER g++)"],
      ...["set(ROCM_PATH /opt/rocm-5.7.1)", "set(CMAKE_CXX_COMPILER hipcc)", "set(CMAKE_CXX_FLAGS -fgpu-rdc)"],
    ),
  );
  const condition = fc.constantFrom(
    "FAST",
    "TARGET a",
    "TARGET hip::host",
    "hip_FOUND",
    "HIP_FOUND",
    "DEFINED shared",
    "COMMAND helper",
  );
  const statement = fc.oneof(
    { weight: 6, arbitrary: simple },
    fc.tuple(condition, simple).map(([test, body]) => `if(${test})\n${body}\nendif()`),
    simple.map((body) => `macro(helper)\n${body}\nendmacro()`),
  );
  const script = fc.array(statement, { maxLength: 6 }).map((lines) => lines.join("\n"));
  const taken = [];
  await fc.assert(
    fc.asyncProperty(
      script,
      script,
      script,
      fc.tuple(script, statement),
      async (before, after, first, [second, added]) => {
        const texts = [first, `\n${first}`, `${first}\n${added}`, second];
        taken.push(
          ...(await follow(
            around(before, after),
            texts.map((text) => `${text}\n`),
          )),
        );
      },
    ),
    { ...seeded, numRuns: 150 },
  );
  expect(taken.filter(Boolean).length).toBeGreaterThan(taken.length / 3);
});
