import { describe, it } from "vitest";
import { expectFindings, expectQuiet } from "../support/check";
import { cmake, spec } from "./support";

const rocm = { rocm: "6.4.3" };
const device = "add_library(a a.cpp)\ntarget_link_libraries(a hip::device)";

describe("a value that CMake has taken before it is replaced", () => {
  it.each([
    ["find_package", "set(ROCM_PATH /opt/rocm-«5.7.1»)\nfind_package(hip)\nunset(ROCM_PATH)", "rocm-major-mismatch"],
    [
      "find_package, from the environment",
      "set(ENV{ROCM_PATH} /opt/rocm-«5.7.1»)\nfind_package(hip)\nunset(ENV{ROCM_PATH})",
      "rocm-major-mismatch",
    ],
    [
      "enable_language",
      "set(CMAKE_HIP_COMPILER «hipcc»)\nenable_language(HIP)\nunset(CMAKE_HIP_COMPILER)",
      "hipcc-as-hip-compiler",
    ],
  ])("counts for %s", (_, text, code) => expectFindings(cmake(text), [`warning ${code}`], rocm));

  it("counts for hip_add_library", () =>
    expectFindings(
      cmake(`find_package(HIP MODULE)
set(HIP_HIPCC_FLAGS «-fcf-protection»)
hip_add_library(a a.cpp)
unset(HIP_HIPCC_FLAGS)`),
      ["warning host-flag-on-device"],
    ));

  it("is the compiler of a subdirectory", () =>
    expectQuiet(
      cmake("find_package(hip)\nset(CMAKE_CXX_COMPILER hipcc)\nadd_subdirectory(gpu)\nset(CMAKE_CXX_COMPILER g++)", {
        "gpu/CMakeLists.txt": device,
      }),
    ));
});

describe("a subdirectory's own value", () => {
  it("is not replaced by the parent", () =>
    expectQuiet(
      cmake("enable_language(HIP)\nadd_subdirectory(gpu)\nset(CMAKE_EXE_LINKER_FLAGS -s)", {
        "gpu/CMakeLists.txt": `set(CMAKE_EXE_LINKER_FLAGS "-fgpu-rdc --hip-link")
add_executable(a a.hip)
target_compile_options(a PRIVATE -fgpu-rdc)`,
      }),
    ));

  it("is not put in doubt by a sibling", () =>
    expectFindings(
      cmake("enable_language(HIP)\nadd_subdirectory(a)\nadd_subdirectory(b)", {
        "a/CMakeLists.txt": "set(CMAKE_HIP_FLAGS «-fcf-protection»)\nadd_library(a a.hip)",
        "b/CMakeLists.txt": "set(CMAKE_HIP_FLAGS -O3)\nadd_library(b b.hip)",
      }),
      ["warning host-flag-on-device"],
    ));

  it("can be replaced where it is in the cache", () =>
    expectQuiet(
      cmake('add_subdirectory(defaults)\nset(GPU_TARGETS gfx90a CACHE STRING "" FORCE)\nfind_package(hip)', {
        "defaults/CMakeLists.txt": 'set(GPU_TARGETS gfx950 CACHE STRING "")',
      }),
      { rocm: "6.0.2" },
    ));
});

it("keeps the flags of two sources apart", () =>
  expectFindings(
    cmake(`find_package(hip)
set_source_files_properties(a.cpp PROPERTIES COMPILE_FLAGS -D«__HIP_PLATFORM_HCC__»)
set_source_files_properties(b.cpp PROPERTIES COMPILE_FLAGS -O2)`),
    ["warning removed-rocm-macro"],
    rocm,
  ));

describe("an exported compiler", () => {
  const gpuBuild = 'cmake -B gpu -DCMAKE_CXX_FLAGS="--offload-arch=gfx90a"';
  it.each([
    ["another run's argument", "cmake -B host -DCMAKE_CXX_COMPILER=g++"],
    ["a subshell", "( export CXX=g++; make -C tools )"],
    ["a local variable", "tools() { local CXX=gcc; export CXX=g++; make; }; tools"],
  ])("outlasts %s", (_, between) => expectQuiet(spec("", `export CXX=hipcc\n${between}\n${gpuBuild}`)));

  it("may have been used by a standard phase", () =>
    expectQuiet({
      "default.nix": `{ stdenv, rocmPackages }: stdenv.mkDerivation {
  pname = "demo";
  buildInputs = [ rocmPackages.clr ];
  preConfigure = "export CXX=hipcc CXXFLAGS=--offload-arch=gfx90a";
  preCheck = "export CXX=g++";
}`,
    }));
});

describe("a program that runs before an exported value is replaced", () => {
  const around = (program) => spec("", `export HIP_PLATFORM=«hcc»\n${program}\nexport HIP_PLATFORM=amd\nmake`);
  it("uses it if it builds", () => expectFindings(around("cargo build"), ["warning removed-rocm-option"], rocm));
  it("may if it is unknown", () => expectFindings(around("./build"), ["information removed-rocm-option"], rocm));
  it("does not if it only edits", () =>
    expectQuiet(around("sed -i s/a/b/ x"), { ...rocm, watch: ["removed-rocm-option"] }));
});
