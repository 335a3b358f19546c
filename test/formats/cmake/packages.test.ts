import { describe, expect, it } from "vitest";
import { expectFindings, findingsOf } from "../../support/check";
import { check, project } from "./support";

const code = "missing-hsa-runtime";
const target = "hsa-runtime64::hsa-runtime64";
const link = (item = target) => `add_executable(app main.cpp)\ntarget_link_libraries(app PRIVATE ${item})\n`;

describe("the HSA runtime's target", () => {
  it.each(["", "enable_language(HIP)", "find_package(Threads)\ninclude(GNUInstallDirs)\ninclude(ROCMInstallTargets)"])(
    "is missing after %j",
    (text) => check(`${text}\n${link(`«${target}»`)}`, [`error ${code}`]),
  );

  it("is missing where only a function that nothing calls finds it", () =>
    check(`function(f)\nfind_package(hip)\nendfunction()\n${link(`«${target}»`)}`, [`error ${code}`]));

  it.each([
    "include(Elsewhere)",
    "find_package(Kokkos)",
    "set_up_rocm()",
    "add_subdirectory(absent)",
    "FetchContent_MakeAvailable(x)",
  ])("may come from %s", (text) => check(`${text}\n${link(`«${target}»`)}`, [`information ${code}`]));

  it.each([
    `find_package(hip)\n${link()}`,
    `if(A)\nfind_package(hsa-runtime64)\nendif()\n${link()}`,
    `foreach(p Threads hsa-runtime64)\nfind_package(\${p})\nendforeach()\n${link()}`,
    `if(TARGET ${target})\n${link()}endif()`,
    `${link()}add_library(${target} SHARED IMPORTED)`,
    `if(NOT hsa-runtime64_FOUND)\nfind_package(hsa-runtime64)\nendif()\n${link()}`,
    "if(DEFINED hsa-runtime64_FOUND)\nendif()",
  ])("is provided or guarded in %s", (text) => check(text, [], { watch: [code] }));
});

describe("a source that calls the HSA runtime", () => {
  const using = (body, text = "add_executable(app main.cpp)") =>
    project(`find_package(hip)\n${text}`, { "main.cpp": `#include <hsa/hsa.h>\n${body}` });
  const calling = "int main() { return hsa_init(); }";

  it("needs it linked", () => expectFindings(using(calling, "add_executable(app «main.cpp»)"), [`warning ${code}`]));

  it("may get it through a library of the project", () =>
    expectFindings(
      using(
        calling,
        `find_package(hip)\nadd_library(r INTERFACE)\ntarget_link_libraries(r INTERFACE ${target})\n${link("r")}`,
      ),
      [],
    ));

  it("may get it from link_libraries", () =>
    expectFindings(using(calling, `find_package(hip)\nlink_libraries(${target})\nadd_executable(app main.cpp)`), []));

  it.each([
    "// hsa_init();\n/* x\nhsa_init(); */",
    'const char *name = "hsa_init()";',
    "#ifdef WITH_HSA\nint ready = hsa_init();\n#endif",
    'void *f = dlsym(library, "x"); int ready = hsa_init();',
    "hsa_status_t hsa_init() { return {}; }\nint ready = hsa_init();",
    "int ready = table->hsa_init();",
  ])("is not seen in %j", (body) => expectFindings(using(body), [], { watch: [code] }));
});

it("reports a result that is read in another letter case", () =>
  check("find_package(HIP CONFIG)\nif(«hip_FOUND»)\nendif()", ["warning package-name-case"]));

it("follows a project's own find module", () =>
  expectFindings(
    project(`list(APPEND CMAKE_MODULE_PATH \${CMAKE_CURRENT_SOURCE_DIR}/cmake)\nfind_package(Runtime)\n${link()}`, {
      "cmake/FindRuntime.cmake": "find_package(hsa-runtime64 CONFIG)",
    }),
    [],
    { watch: [code] },
  ));

it("gives a directory's options only to its own targets", () =>
  expectFindings(
    project("enable_language(HIP)\nadd_subdirectory(host)\nadd_subdirectory(device)", {
      "host/CMakeLists.txt": "add_compile_options(-fcf-protection)\nadd_library(h h.cpp)",
      "device/CMakeLists.txt":
        "add_compile_options(«-fcf-protection»)\nadd_library(d d.cpp)\nset_source_files_properties(d.cpp PROPERTIES LANGUAGE HIP)",
    }),
    ["warning host-flag-on-device"],
  ));

it("keeps an option for C++ away from HIP sources", () =>
  check(
    "enable_language(HIP)\nadd_library(k k.hip)\ntarget_compile_options(k PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fcf-protection>)",
  ));

it("takes an old directory for a fallback where it is searched or tested for", () =>
  check(
    "find_package(hip PATHS /opt/rocm/hip)\nif(EXISTS /opt/rocm/hsa/include)\ninclude_directories(/opt/rocm/hsa/include)\nendif()",
    [],
    { rocm: "6.4.3" },
  ));

it("knows the variables that the HIP language sets, also where a variable names the language", () =>
  check(
    'set(GPU_LANGUAGE HIP CACHE STRING "")\nenable_language(${GPU_LANGUAGE})\nif(hip-lang_VERSION VERSION_LESS 6)\nendif()',
    [],
    {
      watch: ["missing-rocm-dependency"],
    },
  ));

it("keeps a subdirectory's CMAKE_CXX_FLAGS to its own targets", () => {
  const flags = (flag) => `string(APPEND CMAKE_CXX_FLAGS " ${flag}")`;
  return expectFindings(
    project("find_package(hip)\nadd_subdirectory(host)\nadd_subdirectory(device)", {
      "host/CMakeLists.txt": `${flags("-fcf-protection")}\nadd_library(h h.cpp)`,
      "device/CMakeLists.txt": `add_library(d d.cpp)\ntarget_link_libraries(d hip::device)\n${flags("«-fcf-protection»")}`,
    }),
    ["warning host-flag-on-device"],
  );
});

it.each(["find_program(driver hipcc)", "find_package(hip)\nset(driver ${HIP_HIPCC_EXECUTABLE})"])(
  "knows hipcc from %s",
  async (text) => {
    const findings = await findingsOf(project(`${text}\nset(CMAKE_HIP_COMPILER \${driver})\nenable_language(HIP)`));
    expect(findings).toMatchObject([{ code: "hipcc-as-hip-compiler", span: { file: "/project/CMakeLists.txt" } }]);
  },
);
