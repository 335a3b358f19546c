// Right however their options are set, but more intricate than the evaluation can follow exactly.
import { describe, expect, it } from "vitest";
import { withoutCopies } from "../../server/src/model/flags";
import { opaque } from "../../server/src/values/conditions";
import { or, sameGuard } from "../../server/src/values/guard";
import { literal } from "../../server/src/values/text";
import { findingsOf } from "../support/check";

const times = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join("\n");
const pairs = (count, pair, and) => times(count, pair).replaceAll("\n", and);
const cmakeTest = (count) => pairs(count, (at) => `(A${at} OR B${at})`, " AND ");
const when = (test, body) => `if(${test})\n${body}\nendif()`;
const [intricate, huge] = [cmakeTest(3), cmakeTest(7)];
const otherwise = `NOT (${intricate})`;
const project = (...lines) => ({
  "CMakeLists.txt": ["cmake_minimum_required(VERSION 3.21)", "project(mill CXX HIP)", ...lines].join("\n"),
});
const spec = (head, build) => ({
  "mill.spec": `${times(8, (at) => `%bcond o${at} 1`)}\nName: mill\n${head}\n%build\n${build}\n`,
});
const hip = "BuildRequires: rocm-hip-devel rocm-runtime-devel";
const specTest = pairs(4, (at) => `(%{with o${2 * at}} || %{with o${2 * at + 1}})`, " && ");

const callsOfHelper = (body, before) =>
  `function(helper t)\n${times(30, (at) => `set(v${at} 1)`)}\n${body}\nendfunction()
foreach(n RANGE 110)\n${before}\nhelper(t\${n})\nendforeach()`;
const conditionalTargets = (source, more = "") =>
  times(25, (at) =>
    when(`WITH_${at}`, `add_executable(t${at} ${source})\nlist(APPEND apps t${at})\n${more.replace("@", `t${at}`)}`),
  );

const cases = {
  "a version test among many options": project(
    when(
      `${cmakeTest(4)} AND ROCM_VERSION VERSION_LESS 6`,
      "find_package(hip 5.7)\nadd_compile_definitions(__HIP_PLATFORM_HCC__)",
    ),
  ),
  "one target for each side of a condition": project(
    'add_executable(a a.hip)\nset(gpus "")',
    when(intricate, "list(APPEND gpus gfx90a)"),
    when(otherwise, "list(APPEND gpus gfx942)"),
    "set_target_properties(a PROPERTIES HIP_ARCHITECTURES ${gpus})",
  ),
  ...Object.fromEntries(
    [2, 20].map((count) => [
      `a list of up to ${count} that is passed on only if it has one item`,
      project(
        'add_executable(a a.hip)\nset(gpus "")',
        times(count, (at) => when(`WITH_${at}`, "list(APPEND gpus gfx90a)")),
        "list(LENGTH gpus count)",
        when("count EQUAL 1", "set_target_properties(a PROPERTIES HIP_ARCHITECTURES ${gpus})"),
      ),
    ]),
  ),
  "a separator that is changed only where the list is not built": project(
    "set(gpus gfx90a gfx942)",
    when(otherwise, 'string(REPLACE ";" " " gpus "${gpus}")'),
    when(intricate, 'set(CMAKE_HIP_ARCHITECTURES "${gpus}")'),
  ),
  "hipcc only where it is not the HIP compiler": project(
    "set(compiler amdclang++)",
    when(otherwise, "set(compiler hipcc)"),
    when(intricate, "set(CMAKE_HIP_COMPILER ${compiler})"),
  ),
  "late targets only where hip::device is not linked": project(
    "add_executable(a a.cpp)",
    when(intricate, "set(GPU_TARGETS gfx90a)"),
    "find_package(hip CONFIG)",
    when(intricate, "target_link_libraries(a PRIVATE hip::device)"),
    when(otherwise, "set(GPU_TARGETS gfx942)"),
  ),
  "-fgpu-rdc only where the library is static": project(
    when(otherwise, "add_library(k SHARED k.hip)"),
    when(intricate, "add_library(k STATIC k.hip)\ntarget_compile_options(k PRIVATE -fgpu-rdc)"),
  ),
  "-fgpu-rdc only where the library is not linked": project(
    "add_executable(a a.hip)\nadd_library(k STATIC k.hip)",
    when("A", "target_compile_options(k PRIVATE -fgpu-rdc)\nelse()\ntarget_link_libraries(a PRIVATE k)"),
  ),
  "hip::device only where GCC does not get it": project(
    "set(CMAKE_CXX_COMPILER g++)\nfind_package(hip CONFIG)\nadd_executable(a a.cpp)\nset(library hip::device)",
    when(huge, "set(library hip::host)"),
    when(huge, "target_link_libraries(a PRIVATE ${library})"),
  ),
  "halves of imported targets that change together": project(
    "add_executable(a a.cpp)\nfind_package(rocfft)\nfind_package(hipfft)\nset(space roc)\nset(name rocfft)",
    when(huge, "set(space hip)"),
    when(huge, "set(name hipfft)"),
    "target_link_libraries(a PRIVATE ${space}::${name})",
  ),
  "link options from an often-called helper": project(
    "add_compile_options(-fgpu-rdc)",
    callsOfHelper("target_link_options(${t} PRIVATE -fgpu-rdc --hip-link)", "add_executable(t${n} a.hip)"),
  ),
  "the HSA runtime from an often-called helper": {
    ...project(
      "find_package(hsa-runtime64)",
      callsOfHelper("target_link_libraries(${t} PRIVATE hsa-runtime64::hsa-runtime64)", "add_executable(t${n} a.cpp)"),
    ),
    "a.cpp": "#include <hsa/hsa.h>\nint main() { return hsa_init(); }\n",
  },
  "a package that only a late call of a helper finds": project(
    callsOfHelper(when("ARGC GREATER 1", "find_package(${ARGV1})"), ""),
    "add_executable(a a.cpp)\nhelper(a rocblas)\ntarget_link_libraries(a PRIVATE roc::rocblas)",
  ),
  "link options for a long list of targets": project(
    'add_compile_options(-fgpu-rdc)\nset(apps "")',
    conditionalTargets("a.hip"),
    "foreach(t ${apps})\ntarget_link_options(${t} PRIVATE -fgpu-rdc --hip-link)\nendforeach()",
  ),
  "a standard for a long list of targets": project(
    'set(CMAKE_CXX_STANDARD 14)\nfind_package(rocprim)\nset(apps "")',
    conditionalTargets("a.cpp", "target_link_libraries(@ PRIVATE roc::rocprim)"),
    "set_target_properties(${apps} PROPERTIES CXX_STANDARD 17)",
  ),
  "a standard that is replaced among many flags": project(
    'find_package(rocprim)\nset(CMAKE_CXX_FLAGS "-std=c++14")',
    times(8, (at) => when(`W${at}`, `string(APPEND CMAKE_CXX_FLAGS " -Wx${at}")`)),
    'string(REPLACE "c++14" "c++17" CMAKE_CXX_FLAGS "${CMAKE_CXX_FLAGS}")',
  ),
  "a LIST_SEPARATOR among many arguments": project(
    'include(ExternalProject)\nset(more "")',
    times(25, (at) => when(`W${at}`, `list(APPEND more -DX${at}=1)`)),
    when("B", 'list(APPEND more LIST_SEPARATOR | CMAKE_ARGS "-DGPU_TARGETS=gfx90a|gfx942")'),
    "ExternalProject_Add(e SOURCE_DIR e CMAKE_ARGS ${more})",
  ),
  "-fgpu-rdc in both commands or in neither": spec(
    hip,
    "%if %{with o0}\nhipcc -fgpu-rdc -c a.hip -o a.o\nhipcc -fgpu-rdc a.o -o a\n%else\nhipcc -c a.hip -o a.o\nhipcc a.o -o a\n%endif",
  ),
  "/opt/rocm only without the distribution's packages": spec(
    `%if %{with o0}\n${hip}\n%endif`,
    "%if %{without o0}\nexport ROCM_PATH=/opt/rocm\n%endif\n%cmake",
  ),
  "a feature only for the GPU that has it": spec(
    `${hip}\n%global gpu gfx1030\n%if ${specTest}\n%global gpu gfx90a\n%endif`,
    `%if ${specTest}\n%cmake -DGPU_TARGETS=%{gpu}:xnack+\n%endif`,
  ),
};

async function alarmsIn(files) {
  const findings = await findingsOf(files, { rocm: "7.0.2" });
  return findings.filter(({ severity }) => /error|warning/.test(severity)).map(({ code }) => code);
}

describe("raises no alarm over", () => {
  it.each(Object.entries(cases))("%s", async (_, files) => expect(await alarmsIn(files)).toEqual([]));
});

it.each([
  ["gpu-list-separator", 'set(CMAKE_HIP_ARCHITECTURES "gfx90a gfx942")'],
  ["gpu-list-split", "set(gpus gfx90a gfx942)\nset_target_properties(a PROPERTIES HIP_ARCHITECTURES ${gpus})"],
  ["hipcc-as-hip-compiler", "set(CMAKE_HIP_COMPILER hipcc)"],
  ["gpu-rdc-not-linked", "add_executable(a a.hip)\ntarget_compile_options(a PRIVATE -fgpu-rdc)"],
  ["unknown-gfx-arch", "set(CMAKE_HIP_ARCHITECTURES MI250)"],
])("still reports %s where all of the mistake stands under one intricate condition", async (code, body) => {
  expect(await alarmsIn(project(when(huge, body)))).toEqual([code]);
});

it("keeps few copies of flags that are appended to themselves, and still judges them", async () => {
  const appending = (at) =>
    when(`HAS_${at}`, `set(CMAKE_CXX_FLAGS "\${EXTRA} \${CMAKE_CXX_FLAGS} \${CMAKE_CXX_FLAGS} -Wfoo${at}")`);
  const files = project("set(CMAKE_CXX_FLAGS --offload-arch=gfx924)", times(7, appending));
  expect((await findingsOf(files)).map(({ code }) => code)).toEqual(["unknown-gfx-arch"]);

  const copies = Array.from({ length: 100 }, (_, at) => ({ guard: opaque(`${at % 2}`), value: literal("-Wall") }));
  const written = { guard: true, value: literal("-Wall") };
  const [merged, ...rest] = withoutCopies([...copies, written, { ...written }]);
  expect(sameGuard(merged.guard, or(opaque("0"), opaque("1")))).toBe(true);
  expect(rest).toEqual([written, written]);
});
