import { describe, it } from "vitest";
import { expectQuiet, withoutMarks } from "../support/check";
import { casesOf, cmake, spack, spec } from "./support";

const device = "find_package(hip)\nadd_executable(demo a.cpp)\ntarget_link_libraries(demo hip::device)";

describe("hipcc-as-hip-compiler", () => {
  const { finds, allows } = casesOf("hipcc-as-hip-compiler");
  finds("it in the environment", spec("", "export HIPCXX=/usr/bin/«hipcc»\n%cmake"), "warning");
  allows("it as the C++ compiler", spec("", "%cmake -DCMAKE_CXX_COMPILER=hipcc"));
  allows("a Makefile's own HIPCXX", spec("", "make HIPCXX=hipcc"));
});

describe("device-code-with-gcc", () => {
  const { finds, allows } = casesOf("device-code-with-gcc");
  finds("a command", spec("", "g++ «--offload-arch=gfx90a» a.cpp"), "warning");
  const gcc = "set(CMAKE_CXX_COMPILER g++)\n";
  allows("Clang", cmake(`set(CMAKE_CXX_COMPILER /usr/bin/clang++)\n${device}`));
  allows("HIP sources", cmake(`${gcc}enable_language(HIP)\n${device.replace("a.cpp", "a.hip")}`));
  allows("GCC on the other branch", cmake(`if(USE_HIP)\n${device}\nelse()\n${gcc}endif()`));
});

describe("host-flag-on-device", () => {
  const { finds, allows } = casesOf("host-flag-on-device");
  finds("it beside hip::device", cmake(`${device}\ntarget_compile_options(demo PRIVATE «-fcf-protection»)`), "warning");
  finds("a stack protector, which only is useless", spec("", "hipcc «-fstack-protector-strong» a.cpp"), "information");
  allows("it for a host compiler", spec("", 'export CXXFLAGS="-fcf-protection"\n%cmake -DCMAKE_CXX_COMPILER=g++'));
  allows("it when turned off again", spec("", "hipcc -fcf-protection -fcf-protection=none a.cpp"));
});

describe("gpu-rdc-not-linked", () => {
  const { finds, allows } = casesOf("gpu-rdc-not-linked");
  finds("a link command without it", spec("", "hipcc -fgpu-rdc -c a.cpp\n«hipcc a.o -o a»"), "warning");
  finds(
    "it where the environment adds only other flags",
    spec("", 'export HIPCC_LINK_FLAGS_APPEND="-O3 -parallel-jobs=4"\nhipcc -fgpu-rdc -c a.cpp\n«hipcc a.o -o a»'),
    "warning",
  );
  allows("a link command with a file of flags", spec("", "hipcc -fgpu-rdc -c a.cpp\nhipcc @link.rsp a.o -o a"));
  allows(
    "what hipcc adds from the environment",
    spec("", "export HIPCC_LINK_FLAGS_APPEND=-fgpu-rdc\nhipcc -fgpu-rdc -c a.cpp\nhipcc a.o -o a"),
  );
  allows("flags that reach both commands", cmake(`set(CMAKE_CXX_FLAGS -fgpu-rdc)\n${device}`));
  allows(
    "an archive",
    cmake("find_package(hip)\nadd_library(a STATIC a.cpp)\ntarget_compile_options(a PRIVATE -fgpu-rdc)"),
  );
  allows(
    "it among the libraries",
    cmake(`${device}\ntarget_compile_options(demo PRIVATE -fgpu-rdc)\ntarget_link_libraries(demo -fgpu-rdc)`),
  );
});

describe("cxx-standard-too-old", () => {
  const { finds, allows } = casesOf("cxx-standard-too-old");
  const seven = { rocm: "7.0.2" };
  finds("a flag", spec("BuildRequires: hipcub-devel", "hipcc -std=c++«14» a.cpp"), "warning", seven);
  allows("it without such a library", cmake(`set(CMAKE_CXX_STANDARD 14)\n${device}`), seven);
  allows(
    "it for host code only",
    cmake("set(CMAKE_CXX_STANDARD 14)\nset(CMAKE_HIP_STANDARD 17)\nfind_package(rocprim)"),
    seven,
  );
  allows("it on an older ROCm", cmake("set(CMAKE_CXX_STANDARD 14)\nfind_package(rocprim)"), { rocm: "6.2.4" });
});

describe("cmake-minimum-too-low", () => {
  const { allows } = casesOf("cmake-minimum-too-low");
  const old = (text) => ({ "CMakeLists.txt": `cmake_minimum_required(VERSION 3.16)\nproject(a CXX)\n${text}` });
  allows("the package style", old(device));
  allows(
    "a test of CMake's version",
    old("if(CMAKE_VERSION VERSION_GREATER_EQUAL 3.21)\nenable_language(HIP)\nendif()"),
  );
});

describe("opt-rocm-in-package", () => {
  const { finds, allows } = casesOf("opt-rocm-in-package");
  finds(
    "it in Spack",
    spack('depends_on("hip")\ndef cmake_args(self):\n    return ["-DROCM_PATH=«/opt/rocm»"]'),
    "warning",
  );
  finds("a spare entry, as a hint", spec("", "export PATH=«/opt/rocm»/bin:$PATH"), "hint");
  allows("AMD's own packages", {
    "a.spec": "Name: a\nBuildRequires: rocm-hip-sdk7.0.2\n%build\nexport ROCM_PATH=/opt/rocm-7.0.2\n",
  });
  allows(
    "a pattern and a destination",
    spec("", "sed -i 's@/opt/rocm@/usr@' a\n%cmake -DCMAKE_INSTALL_PREFIX=/opt/rocm"),
  );
});

describe("removals", () => {
  const six = { rocm: "6.0.2" };
  const path = casesOf("removed-rocm-path");
  path.finds("a deprecated directory, as a hint", cmake("link_directories(/opt/rocm«/rocblas»/lib)"), "hint", {
    rocm: "5.4.3",
  });
  path.finds(
    "a spare entry, as a hint",
    cmake("list(APPEND CMAKE_PREFIX_PATH /opt/rocm /opt/rocm«/hip»)"),
    "hint",
    six,
  );
  path.allows(
    "directories that stayed",
    cmake("link_directories(/opt/rocm/llvm/lib)\ninclude_directories(/opt/rocm/include/hip)"),
    six,
  );

  const macro = casesOf("removed-rocm-macro");
  macro.allows("both names", cmake("add_definitions(-D__HIP_PLATFORM_HCC__ -D__HIP_PLATFORM_AMD__=1)"), six);
  macro.allows("the old name on an old ROCm", cmake("add_definitions(-D__HIP_PLATFORM_HCC__)"), { rocm: "5.7.1" });

  const option = casesOf("removed-rocm-option");
  option.finds("a deprecated flag", cmake("add_compile_options(«--amdgpu-target»=gfx90a)"), "hint", six);
  option.allows("both target variables", cmake("set(AMDGPU_TARGETS gfx90a)\nset(GPU_TARGETS gfx90a)"), {
    rocm: "7.0.2",
  });

  const component = casesOf("removed-rocm-component");
  component.finds("a removed program", spec("%global rocm_version 7.0.2", "«hipconfig.pl» --version"), "warning");
  const ebuild = { "rocSOLVER-6.3.2.ebuild": 'EAPI=8\nDEPEND="dev-libs/roct-thunk-interface"\n' };
  it("allows a name that Gentoo keeps alive", () => expectQuiet(ebuild));
  component.allows("the thunk's CMake package", cmake("find_package(hsakmt)"), { rocm: "7.0.2" });
});

describe("linker flags for one kind of target", () => {
  const { finds, allows } = casesOf("gpu-rdc-not-linked");
  const linking = (kind, target) =>
    cmake(
      `enable_language(HIP)\nset(CMAKE_${kind}_LINKER_FLAGS -fgpu-rdc)\n${target}\n«target_compile_options(a PRIVATE -fgpu-rdc)»`,
    );
  const [executable, library] = ["add_executable(a a.hip)", "add_library(a SHARED a.hip)"];
  finds("an executable without them", linking("SHARED", executable), "warning");
  finds("a library without them", linking("EXE", library), "warning");
  allows("a library of host code", withoutMarks(linking("EXE", "add_library(a SHARED a.cpp)")));
  allows("an executable with them", withoutMarks(linking("EXE", executable)));
  allows("a library with them", withoutMarks(linking("SHARED", library)));
});
