import { describe, expect, it } from "vitest";
import { describeUnit } from "../../../server/src/model/description";
import { expectFindings, findingsOf } from "../../support/check";
import { check, project, unitOf } from "./support";

const typo = ["error unknown-gfx-arch"];
const library = "add_library(k k.cpp)\n";

describe("a misspelt target is an error where it is built", () => {
  it.each([
    'set(CMAKE_HIP_ARCHITECTURES "gfx90a;«gfx924»")',
    'set(MINE "gfx90a;«gfx924»" CACHE STRING "")\nset(GPU_TARGETS ${MINE})',
    "list(APPEND AMDGPU_TARGETS «gfx924»)",
    'set(a "gfx90a,«gfx924»")\nstring(REPLACE "," ";" GPU_TARGETS ${a})',
    'set(a "gfx90a «gfx924»")\nstring(REGEX REPLACE " +" ";" GPU_TARGETS ${a})',
    'set(a "gfx90a «gfx924»")\nseparate_arguments(a)\nset(GPU_TARGETS ${a})',
    "foreach(g gfx90a «gfx924»)\nadd_compile_options(--offload-arch=${g})\nendforeach()",
    "set(a gfx90a «gfx924»)\nlist(TRANSFORM a PREPEND --offload-arch=)\nadd_compile_options(${a})",
    'string(APPEND CMAKE_CXX_FLAGS " --offload-arch=«gfx924»")',
    `${library}set_property(TARGET k APPEND PROPERTY HIP_ARCHITECTURES gfx90a «gfx924»)`,
    `${library}set_target_properties(k PROPERTIES HIP_ARCHITECTURES "gfx90a;«gfx924»" HIP_STANDARD 17)`,
    `${library}target_compile_options(k PRIVATE $<$<COMPILE_LANGUAGE:HIP>:-O2 --offload-arch=«gfx924»>)`,
    `${library}target_link_options(k PRIVATE "SHELL:-x hip --offload-arch=«gfx924»")`,
    `${library}target_link_libraries(k PRIVATE --offload-arch=«gfx924»)`,
    'set_source_files_properties(k.cpp PROPERTIES COMPILE_FLAGS "-O2 --offload-arch=«gfx924»")',
    "add_custom_command(OUTPUT k.o COMMAND hipcc -c --offload-arch=«gfx924» k.hip)",
    "add_custom_target(k COMMAND ${CMAKE_HIP_COMPILER} --offload-arch=«gfx924» k.hip)",
    "hip_add_executable(k k.cpp HIPCC_OPTIONS --offload-arch=«gfx924»)",
    "ExternalProject_Add(k SOURCE_DIR k CMAKE_ARGS -DGPU_TARGETS=«gfx924»)",
    'function(f)\ncmake_parse_arguments(A "" "" GPUS ${ARGN})\nset(GPU_TARGETS ${A_GPUS} PARENT_SCOPE)\nendfunction()\nf(GPUS «gfx924»)',
    "macro(m g)\nset(GPU_TARGETS ${g})\nendmacro()\nm(«gfx924»)",
    "function(never t)\nset_property(TARGET ${t} PROPERTY HIP_ARCHITECTURES «gfx924»)\nendfunction()",
    "set_property(GLOBAL APPEND PROPERTY MINE «gfx924»)\nget_property(GPU_TARGETS GLOBAL PROPERTY MINE)",
    'option(NEW "" OFF)\nif(NEW)\nset(g «gfx924»)\nelse()\nset(g gfx90a)\nendif()\nset(GPU_TARGETS ${g})',
  ])("%s", (text) => check(text, typo));
});

describe("a misspelt target is a warning where it is only listed or compared", () => {
  it.each([
    "set(known gfx906 gfx908 «gfx924»)",
    'if(GPU STREQUAL "«gfx924»")\nendif()',
    'if("«gfx924»" IN_LIST GPU_TARGETS)\nendif()',
    "rocm_check_target_ids(GPU_TARGETS TARGETS gfx90a «gfx924»)",
    "set(GPU_TARGETS gfx90a «gfx924»)\nset(GPU_TARGETS gfx90a)",
  ])("%s", (text) => check(text, ["warning unknown-gfx-arch"]));
});

describe("stays silent", () => {
  it.each([
    "# set(GPU_TARGETS gfx924)\n#[[\nset(GPU_TARGETS gfx924)\n]]",
    "set(sources conv_gfx9_fp16.inc gfx11/a.cpp gfx924.cpp)",
    'if(GPU_TARGETS MATCHES "gfx94|gfx1[01].*")\nendif()',
    "list(FILTER GPU_TARGETS EXCLUDE REGEX gfx94)",
    'message(STATUS "try gfx924")',
    'set(GPU_TARGETS all CACHE STRING "such as gfx924")',
    "set(CMAKE_HIP_ARCHITECTURES native)",
    "set(CMAKE_HIP_ARCHITECTURES OFF)",
    "set(CMAKE_HIP_PLATFORM nvidia)\nset(CMAKE_HIP_ARCHITECTURES 80)",
    "set(GPU_TARGETS gfx9${MINOR})",
    "set(g gfx94)\nsome_helper(g)\nif(NOT g STREQUAL gfx94)\nset(GPU_TARGETS ${g})\nendif()",
    "rocm_check_target_ids(ok TARGETS gfx90a gfx942)\nforeach(g IN LISTS ok)\nadd_compile_options(--offload-arch=${g})\nendforeach()",
    "rocm_check_target_ids(ok TARGETS gfx90a gfx942)\nlist(TRANSFORM ok PREPEND --offload-arch=)\nadd_compile_options(${ok})",
    "if(FALSE)\nset(GPU_TARGETS gfx924)\nendif()",
    'check_cxx_compiler_flag("--offload-arch=gfx9999" HAS_IT)',
    "execute_process(COMMAND hipcc --offload-arch=gfx9999 -E - RESULT_VARIABLE failed)",
    "if(A)\nset(GPU_TARGETS gfx90a)\nelse()\nset(GPU_TARGETS gfx90a:xnack+)\nendif()",
    'set(GPU_TARGETS "gfx90a gfx942")\nstring(REPLACE " " ";" GPU_TARGETS "${GPU_TARGETS}")',
    'set(g gfx90a gfx942)\nlist(JOIN g "," g)\nadd_compile_options(--offload-arch=${g})',
    'add_compile_options("--offload-arch=gfx90a;--offload-arch=gfx942")',
  ])("%s", (text) => check(text));
});

it("reports IDs that cannot be built together", () =>
  check("set(GPU_TARGETS «gfx90a»)\nlist(APPEND GPU_TARGETS gfx90a:xnack+)", ["error invalid-target-id"]));

describe("a target that the chosen ROCm lacks", () => {
  const old = { rocm: "5.2.3" };
  const lacking = ["error unsupported-gfx-arch"];

  it.each([
    'set(GPU_TARGETS "gfx90a;«gfx942»" CACHE STRING "")',
    "find_package(hip REQUIRED)\nif(hip_VERSION VERSION_GREATER 5.0)\nset(CMAKE_HIP_ARCHITECTURES «gfx942»)\nendif()",
    "set(GPU_TARGETS «gfx942»)\nfind_package(hip REQUIRED)\nunset(GPU_TARGETS)",
    "set(GPU_TARGETS «gfx942»)\nfunction(f)\nset(GPU_TARGETS gfx90a)\nendfunction()\nf()",
  ])("is an error in %s", (text) => check(text, lacking, old));

  it.each([
    "if(ROCM_VERSION VERSION_GREATER_EQUAL 6.0)\nlist(APPEND GPU_TARGETS gfx942)\nendif()",
    "set(GPU_TARGETS gfx90a gfx942)\nif(ROCM_VERSION VERSION_LESS 6)\nlist(REMOVE_ITEM GPU_TARGETS gfx942)\nendif()",
    'math(EXPR flat "${HIP_VERSION_MAJOR} * 100 + ${HIP_VERSION_MINOR}")\nif(flat GREATER 599)\nset(GPU_TARGETS gfx942)\nendif()',
    'set(GPU_TARGETS gfx90a gfx942 CACHE STRING "")\nrocm_check_target_ids(ok TARGETS ${GPU_TARGETS})\nset(GPU_TARGETS ${ok} CACHE STRING "" FORCE)',
  ])("is left alone in %s", (text) => check(text, [], { ...old, watch: ["unsupported-gfx-arch"] }));

  it("is only information behind an option that is off", () =>
    check(
      'option(NEW "" OFF)\nif(NEW)\nset(GPU_TARGETS «gfx942»)\nendif()',
      ["information unsupported-gfx-arch"],
      old,
    ));
});

describe("a list that is cut at its semicolons", () => {
  const gpus = `set(g gfx90a gfx942)\n${library}`;
  const cut = ["warning gpu-list-split"];

  it.each([
    "set_target_properties(k PROPERTIES HIP_ARCHITECTURES «${g}» HIP_STANDARD 17)",
    "set_target_properties(k PROPERTIES HIP_ARCHITECTURES «gfx90a gfx942»)",
    "function(f name gpus)\nset(GPU_TARGETS ${gpus})\nendfunction()\nf(k «${g}»)",
    "execute_process(COMMAND ${CMAKE_COMMAND} «-DGPU_TARGETS»=${g} ..)",
    'ExternalProject_Add(e CMAKE_ARGS "«-DGPU_TARGETS»=${g}")',
    "ExternalProject_Add(e LIST_SEPARATOR | CMAKE_ARGS «-DGPU_TARGETS»=${g})",
  ])("is reported in %s", (text) => check(gpus + text, cut));

  it.each([
    'set_target_properties(k PROPERTIES HIP_ARCHITECTURES "${g}")',
    "set_property(TARGET k PROPERTY HIP_ARCHITECTURES ${g})",
    'execute_process(COMMAND ${CMAKE_COMMAND} "-DGPU_TARGETS=${g}" ..)',
    "function(f first)\nset(GPU_TARGETS ${first} ${ARGN})\nendfunction()\nf(${g})",
    "ExternalProject_Add(e CMAKE_CACHE_ARGS -DGPU_TARGETS:STRING=${g})",
    'list(JOIN g | h)\nExternalProject_Add(e LIST_SEPARATOR | CMAKE_ARGS "-DGPU_TARGETS=${h}")',
    'list(JOIN g $<SEMICOLON> h)\nExternalProject_Add(e CMAKE_ARGS "-DGPU_TARGETS=${h}")',
    "foreach(one IN LISTS g)\nExternalProject_Add(e${one} CMAKE_ARGS -DGPU_TARGETS=${one})\nendforeach()",
  ])("is not reported in %s", (text) => check(gpus + text));
});

it("finds the variable that a project takes its targets from, through loops and string operations", async () => {
  const unit = await unitOf(`set(MY_GPUS "gfx90a" CACHE STRING "")
string(REGEX REPLACE "[, ]" ";" gpus "\${MY_GPUS}")
list(REMOVE_DUPLICATES gpus)
foreach(gpu IN LISTS gpus)
  string(TOLOWER \${gpu} gpu)
  list(APPEND FLAGS --offload-arch=\${gpu})
endforeach()
add_compile_options(\${FLAGS})`);
  expect(describeUnit(unit).targetVariables).toEqual(["MY_GPUS"]);
});

it("gives the same findings however the file was saved", async () => {
  const text = '\uFEFF# é\r\nPROJECT(demo)\r\n\tSET(note "😀")\tSET (GPU_TARGETS "é" gfx90a\r\n\tgfx924)';
  const [{ span }] = await findingsOf({ "CMakeLists.txt": text });
  expect(text.slice(1).replaceAll("\r", "").slice(span.start, span.end)).toBe("gfx924");
});

it("honours an ignore comment above a command of several lines", () =>
  expectFindings(
    project("# rocm-lint: ignore unknown-gfx-arch\nset(GPU_TARGETS\n  gfx924)\nset(CMAKE_HIP_ARCHITECTURES «gfx925»)"),
    typo,
  ));
