import { describe, expect, it } from "vitest";
import { gpus } from "../../../server/src/catalog/gpus";
import { format as cmake } from "../../../server/src/formats/cmake";
import { describeUnit } from "../../../server/src/model/description";
import { expectFindings, memoryDisk } from "../../support/check";
import { formsOf, project, unitOf } from "./support";

const typo = ["error unknown-gfx-arch"];
const hsa = "add_library(k k.cpp)\ntarget_link_libraries(k «hsa-runtime64::hsa-runtime64»)";

it("carries a value through a module, a function and a subdirectory", () =>
  expectFindings(
    project('set(CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")\ninclude(Gpus)\nadd_subdirectory(src)', {
      "cmake/Gpus.cmake": "include_guard()\nfunction(gpus out)\nset(${out} «gfx924» PARENT_SCOPE)\nendfunction()",
      "src/CMakeLists.txt": "gpus(mine)\nset(CMAKE_HIP_ARCHITECTURES ${mine})",
    }),
    typo,
  ));

it("follows subdirectories that a glob finds", () =>
  expectFindings(
    project(
      "set(g «gfx924»)\nfile(GLOB all *)\nforeach(d ${all})\nif(IS_DIRECTORY ${d})\nadd_subdirectory(${d})\nendif()\nendforeach()",
      {
        "one/CMakeLists.txt": "set(GPU_TARGETS ${g})",
      },
    ),
    typo,
  ));

it("judges a subdirectory by what the whole project finds", () =>
  expectFindings(project("add_subdirectory(src)", { "src/CMakeLists.txt": hsa }), ["error missing-hsa-runtime"]));

it("checks a file that no root reaches with its surroundings unknown", () =>
  expectFindings(project("", { "spare/CMakeLists.txt": hsa }), ["information missing-hsa-runtime"]));

it("keeps a subdirectory's variables to itself", async () => {
  const more = { "src/CMakeLists.txt": "set(a inner)\nset(b outer PARENT_SCOPE)" };
  expect(await formsOf("c", "set(a kept)\nadd_subdirectory(src)\nset(c ${a}-${b})", more)).toEqual(["kept-outer"]);
});

it("looks for roots outermost first, and not above a repository", () => {
  const disk = memoryDisk({
    "CMakeLists.txt": "",
    "r/.git/HEAD": "",
    "r/CMakeLists.txt": "",
    "r/a/CMakeLists.txt": "",
  });
  expect(cmake.rootsOf("/project/r/a/b/x.cmake", disk)).toEqual([
    "/project/r/CMakeLists.txt",
    "/project/r/a/CMakeLists.txt",
  ]);
});

describe("presets", () => {
  const presets = (...configurePresets) => ({ "CMakePresets.json": JSON.stringify({ version: 3, configurePresets }) });

  it("give the project its variables", () =>
    expectFindings(
      project(
        "set(GPU_TARGETS ${MINE})",
        presets({ name: "a", cacheVariables: { MINE: { type: "STRING", value: "«gfx924»" } } }),
      ),
      typo,
    ));

  it("exclude each other", () =>
    expectFindings(
      project(
        "find_package(hip)",
        presets(
          { name: "a", cacheVariables: { CMAKE_HIP_COMPILER: "/opt/rocm-5.7.1/llvm/bin/clang++" } },
          { name: "b", cacheVariables: { CMAKE_HIP_COMPILER: "/opt/rocm-6.4.3/llvm/bin/clang++" } },
        ),
      ),
      [],
    ));

  it("need not all suit the chosen ROCm", () =>
    expectFindings(
      project(
        "",
        presets(
          { name: "a", cacheVariables: { GPU_TARGETS: "gfx90a" } },
          { name: "b", cacheVariables: { GPU_TARGETS: "gfx950" } },
        ),
      ),
      [],
      { rocm: "5.7.1" },
    ));

  it("bring an inherited toolchain file", () =>
    expectFindings(
      project("set(GPU_TARGETS ${mine})", {
        ...presets(
          { name: "base", hidden: true, toolchainFile: "${sourceDir}/amd.cmake" },
          { name: "a", inherits: "base" },
        ),
        "amd.cmake": "set(mine «gfx924»)",
      }),
      typo,
    ));
});

it("still follows a call that names a GPU after hundreds that do not", () =>
  expectFindings(
    project(`function(kernel name)
  foreach(step RANGE 30)
    set(last \${step})
  endforeach()
  add_library(\${name} k.hip)
  set_property(TARGET \${name} PROPERTY HIP_ARCHITECTURES \${ARGN})
endfunction()
foreach(n RANGE 200)
  kernel(k\${n})
endforeach()
kernel(last «gfx924»)`),
    typo,
  ));

it("keeps the targets among hundreds of conditional flags", () => {
  const flags = Array.from({ length: 100 }, (_, at) => `if(O${at})\nset(f -W${at} \${f})\nendif()`).join("\n");
  return expectFindings(
    project(`if(A)\nset(f --offload-arch=«gfx924»)\nendif()\n${flags}\nadd_compile_options(\${f})`),
    typo,
  );
});

it.each(["$<$<CONFIG:Release>:--offload-arch=gfx942 -O3>", "$<$<CONFIG:Debug>:-O0 --offload-arch=gfx942>"])(
  "keeps %s whole among dozens of conditional flags",
  async (expression) => {
    const flags = Array.from({ length: 30 }, (_, at) => `if(O${at})\nlist(APPEND f -W${at})\nendif()`).join("\n");
    const text = `set(f -g)\nif(A)\nlist(APPEND f ${expression} --offload-arch=gfx90a)\nendif()\n${flags}`;
    const { gpuLists } = await unitOf(`${text}\nadd_compile_options(\${f})`);
    const built = gpuLists.filter(({ role }) => role === "built").flatMap(({ entries }) => entries);
    expect(built.map(({ id }) => id)).toEqual(["gfx942", "gfx90a"]);
  },
);

it("keeps every value of a variable that is set again and again inside nested conditions", async () => {
  const names = gpus.slice(0, 40).map(({ name }) => name);
  const choosing = (name) =>
    `if(ARCH_${name})\nif(HIP)\nif(NOT OWN_FLAGS)\nset(gpu ${name})\nendif()\nendif()\nendif()`;
  const { gpuLists } = await unitOf(`set(gpu "")\n${names.map(choosing).join("\n")}\nset(GPU_TARGETS \${gpu})`);
  expect(new Set(gpuLists.at(-1).entries.map(({ id }) => id))).toEqual(new Set(names));
});

it.each([
  ["o*e", ["one"]],
  ["one*e", []],
  ["*n?", ["one"]],
  ["*o*", ["one", "two"]],
])("matches the glob %s", async (glob, names) => {
  const files = { "one/CMakeLists.txt": "find_package(one)", "two/CMakeLists.txt": "find_package(two)" };
  const text = `file(GLOB all LIST_DIRECTORIES true ${glob})\nforeach(each \${all})\nadd_subdirectory(\${each})\nendforeach()`;
  expect((await unitOf(text, files)).dependencies.map(({ name }) => name)).toEqual(names);
});

describe.each([3, 10, 30, 120])("among %d conditional groups of arguments, takes no name for a target", (count) => {
  it.each([
    ["by position", "gfx90a", "build gpus name", ""],
    ["by keyword", "GPUS gfx90a NAME", "build", 'cmake_parse_arguments(A "" NAME GPUS ${ARGN})\nset(gpus ${A_GPUS})'],
    ["in pairs", "HIP_ARCHITECTURES gfx90a OUTPUT_NAME", "build", "set_target_properties(a PROPERTIES ${ARGN})"],
  ])("%s", (_, words, header, body) => {
    const groups = Array.from({ length: count }, (_, at) => `if(O${at})\nlist(APPEND all ${words} hip${at})\nendif()`);
    const use = `function(${header})\n${body}\nset(CMAKE_HIP_ARCHITECTURES \${gpus})\nendfunction()\nbuild(\${all})`;
    return expectFindings(project(`set(all)\n${groups.join("\n")}\n${use}`), []);
  });
});

it("follows a glob that asks for directories", () =>
  expectFindings(
    project("set(g «gfx924»)\nfile(GLOB all LIST_DIRECTORIES true o*)\nadd_subdirectory(${all})", {
      "one/CMakeLists.txt": "set(GPU_TARGETS ${g})",
    }),
    typo,
  ));

it("lists each conditionally added target once", async () => {
  const names = ["gfx900", "gfx906", "gfx908", "gfx90a", "gfx942", "gfx1030", "gfx1100"];
  const adding = names.map((name) => `if(WITH_${name})\nlist(APPEND GPUS ${name})\nendif()`).join("\n");
  const { gpuLists } = await unitOf(`${adding}\nset(GPU_TARGETS \${GPUS})`);
  expect(gpuLists.at(-1).entries.map(({ id }) => id)).toEqual(names);
});

it("reads on after a list that many branches have copied", () => {
  const copying = (at) =>
    `if(WITH_${at})\nset(FLAGS \${FLAGS} --offload-arch=gfx90a)\nelse()\nset(FLAGS \${FLAGS})\nendif()`;
  const doubling = (at) => `if(TWICE_${at})\nlist(APPEND FLAGS \${FLAGS})\nendif()`;
  const steps = Array.from({ length: 24 }, (_, at) => `${copying(at)}\n${doubling(at)}`).join("\n");
  return expectFindings(project(`${steps}\nset(GPU_TARGETS «gfx924»)`), typo);
});

it("knows the HIP language where a cache variable's default names it", async () => {
  const unit = await unitOf('set(RUNTIME HIP CACHE STRING "")\nenable_language(${RUNTIME})');
  expect(describeUnit(unit).hipLanguage).toBe(true);
});

it.each([
  [
    "unsets what it cannot pop",
    'set(l "")\nset(x 1)\nlist(POP_FRONT l x)\nif(NOT DEFINED x)\nset(r yes)\nendif()',
    ["yes"],
  ],
  ["reads a negative version as a huge one", "if(-1 VERSION_GREATER 7)\nset(r yes)\nendif()", ["yes"]],
  ["does not know half of a character", 'string(REGEX MATCH "a." r "aé")', [undefined]],
  ["keeps a doubly escaped semicolon in its item", 'set(l "a\\\\;b")\nlist(LENGTH l r)', ["1"]],
])("%s", async (_, text, forms) => expect(await formsOf("r", text)).toEqual(forms));
