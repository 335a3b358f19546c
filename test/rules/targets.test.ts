import { describe } from "vitest";
import { casesOf, cmake, spack, spec } from "./support";

const device = "add_executable(demo a.cpp)\ntarget_link_libraries(demo hip::device)";
const install = (more) => ({ root: "/rocm", components: ["hip"], cmakePackages: {}, rocmVersion: "5.2.3", ...more });

describe("unknown-gfx-arch", () => {
  const { finds, allows } = casesOf("unknown-gfx-arch");
  finds("wrong case and a lost letter", cmake("set(GPU_TARGETS «gfx90A» «fx908»)"), "error error");
  finds("a family in the compiler's list", cmake("set(CMAKE_HIP_ARCHITECTURES «gfx11»)"), "error");
  finds("a bare number", cmake("set(CMAKE_HIP_ARCHITECTURES «906»)"), "error");
  finds("a CUDA number among AMD targets", cmake("set(CMAKE_HIP_ARCHITECTURES gfx90a «80»)"), "error");
  finds("a typo in a flag", cmake("add_compile_options(--offload-arch=gfx90a,«gfx1109»)"), "error");
  finds("a typo in another build's flags", spec("", '%cmake -DHIP_HCC_FLAGS="-O2 --offload-arch=«gfx924»"'), "error");
  finds("a typo in a wheel's arguments", spec("", 'export CMAKE_ARGS="-DA=1 -DGPU_TARGETS=«gfx924»"'), "error");
  finds("a typo for AdaptiveCpp", spec("", "%cmake -DACPP_TARGETS=hip:«gfx924»"), "warning");
  finds("a typo among real targets", cmake("set(known gfx90a gfx942 «gfx1210»)"), "warning");
  finds("a new-looking name under a newer ROCm", cmake("set(GPU_TARGETS «gfx1399»)"), "information", { rocm: "12.0" });
  allows("keywords, aliases and generic targets", cmake("set(CMAKE_HIP_ARCHITECTURES native OFF fiji gfx11-generic)"));
  allows("a project's own words", cmake("set(GPU_TARGETS all gfx110X-all gfx11)"));
  allows("CUDA numbers", cmake("set(CMAKE_HIP_PLATFORM nvidia)\nset(CMAKE_HIP_ARCHITECTURES 70 80-real)"));
  allows("file names and patterns", cmake('set(a conv_gfx9_fp16.inc gfx90a gfx942 gfx91x.s "gfx1[01].*")'));
  allows(
    "other makers' processors",
    cmake("add_compile_options(--cuda-gpu-arch=mp_21 -march=native)\nfind_package(hip)"),
  );
  allows("graphics libraries", cmake("set(TARGETS gfx2d gfx3d)\nset(gfx_target gfx12_1)"));
  allows("prefixes of targets", cmake("set(families gfx9 gfx90 gfx94 gfx103 gfx90a)"));
  allows("the enumerator's placeholder in a list", cmake("set(dropped gfx000 gfx803)"));
  allows("what the install has", cmake("set(GPU_TARGETS gfx1399)"), { install: install({ targets: ["gfx1399"] }) });
});

describe("invalid-target-id", () => {
  const { finds, allows } = casesOf("invalid-target-id");
  finds("a missing sign and a missing colon", cmake("set(GPU_TARGETS «gfx90a:xnack» «gfx908xnack-»)"), "error error");
  finds("IDs that cannot be combined", cmake("set(GPU_TARGETS gfx90a:xnack+ «gfx90a»)"), "error");
  finds(
    "them across flags",
    cmake("add_compile_options(--offload-arch=«gfx90a» --offload-arch=gfx90a:xnack+)"),
    "error",
  );
  allows("both settings of a feature", cmake("set(GPU_TARGETS gfx90a:xnack+ gfx90a:xnack- gfx942:sramecc+:xnack-)"));
  allows("them in a mere list", cmake("set(known gfx90a gfx90a:xnack+ gfx90a-xnack+)"));
  allows(
    "them in different branches",
    cmake("if(ASAN)\nset(a gfx90a:xnack+)\nelse()\nset(a gfx90a)\nendif()\nset(GPU_TARGETS ${a})"),
  );
});

describe("unsupported-gfx-arch", () => {
  const { finds, allows } = casesOf("unsupported-gfx-arch");
  const old = { rocm: "5.2.3" };
  const behind = (condition, rest = "") => cmake(`${rest}\nif(${condition})\nset(GPU_TARGETS «gfx942»)\nendif()`);
  finds("a dropped target, as a warning", cmake("set(GPU_TARGETS «gfx940»)"), "warning", { rocm: "7.2" });
  finds("a target that the install lacks", cmake("set(GPU_TARGETS «gfx1030»)"), "warning", {
    install: install({ targets: ["gfx90a"] }),
  });
  finds(
    "one behind an option that is off",
    behind("MI300", 'option(MI300 "" OFF)\nfind_package(hip)'),
    "information",
    old,
  );
  finds(
    "one behind the option that turns ROCm on",
    cmake('option(USE_HIP "" OFF)\nif(USE_HIP)\nset(GPU_TARGETS «gfx942»)\nfind_package(hip)\nendif()'),
    "error",
    old,
  );
  allows("any real target without a version", cmake("set(GPU_TARGETS gfx803 gfx950)"));
  allows(
    "a version guard",
    cmake("find_package(hip)\nif(hip_VERSION VERSION_GREATER_EQUAL 6.0)\nset(CMAKE_HIP_ARCHITECTURES gfx942)\nendif()"),
    old,
  );
  allows("a mere list", cmake("set(known gfx90a gfx942)"), old);
  allows("what the install has", cmake("set(GPU_TARGETS gfx942)"), { install: install({ targets: ["gfx942"] }) });
});

describe("gpu-list-separator", () => {
  const { finds, allows } = casesOf("gpu-list-separator");
  finds("spaces", spec("", '%cmake -DGPU_TARGETS="«gfx90a gfx942»"'), "warning");
  finds("semicolons in a flag", spec("", 'hipcc "--offload-arch=«gfx90a;gfx942»" a.cpp'), "error");
  allows("commas", cmake('set(GPU_TARGETS "gfx90a,gfx942")\nadd_compile_options(--offload-arch=gfx90a,gfx942)'));
  allows(
    "spaces that the project converts",
    cmake('set(GPU_TARGETS "gfx90a gfx942")\nstring(REPLACE " " ";" GPU_TARGETS "${GPU_TARGETS}")'),
  );
  allows("spaces for an unknown consumer", spec("", 'make MY_GPUS="gfx90a gfx942"'));
});

describe("a comma at the end", () => {
  const { finds, allows } = casesOf("gpu-list-separator");
  finds("in a list", cmake("set(CMAKE_HIP_ARCHITECTURES «gfx90a,» gfx942)"), "information");
  finds("in a flag", spec("", "hipcc --offload-arch=«gfx90a,gfx942,» a.hip"), "information");
  allows("before what is unknown", spec("", "hipcc --offload-arch=gfx90a,$MORE a.hip"));
  allows("that is cut off", spec("", "gpus=gfx90a,\nhipcc --offload-arch=${gpus%,} a.hip"));
});

describe("gpu-list-split", () => {
  const { allows } = casesOf("gpu-list-split");
  const external = (keyword, value) => cmake(`ExternalProject_Add(a ${keyword} "-DGPU_TARGETS:STRING=${value}")`);
  allows("one target", external("CMAKE_ARGS", "gfx90a"));
  allows("cache arguments", external("CMAKE_CACHE_ARGS", "gfx90a;gfx942"));
  allows("a quoted list", spec("", "%cmake -DGPU_TARGETS='gfx90a;gfx942'"));
});

describe("gpu-targets-set-too-late", () => {
  const { finds, allows } = casesOf("gpu-targets-set-too-late");
  finds(
    "it after a library that finds HIP",
    cmake(`find_package(rocblas)\nset(«AMDGPU_TARGETS» gfx90a)\n${device}`),
    "warning",
  );
  allows("it without hip::device", cmake("find_package(hip)\nset(GPU_TARGETS gfx90a)"));
  allows(
    "a list that the project hands on itself",
    cmake(`find_package(hip)\nset(GPU_TARGETS gfx90a)\nadd_compile_options(--offload-arch=\${GPU_TARGETS})\n${device}`),
  );
});

describe("misspelt-gpu-variable", () => {
  const { finds, allows } = casesOf("misspelt-gpu-variable");
  finds("a singular of CMake's own", spec("", "%cmake -D«CMAKE_HIP_ARCHITECTURE»=gfx90a"), "warning");
  finds("swapped letters in an argument", spec("", "%cmake -D«AMDGPU_TRAGETS»=gfx90a"), "warning");
  finds("a singular that may be the project's", spec("", "%cmake -D«GPU_TARGET»=gfx90a"), "information");
  allows("a name that the project reads", cmake("set(GPU_TARGET gfx90a)\nmessage(${GPU_TARGET})"));
  allows("a name of its own", spec("", "%cmake -DDEMO_GPUS=gfx90a"));
});

describe("wrong-gpu-variable", () => {
  const { finds, allows } = casesOf("wrong-gpu-variable");
  finds(
    "the language's variable",
    cmake(`set(«CMAKE_HIP_ARCHITECTURES» gfx90a)\nfind_package(hip)\n${device}`),
    "warning",
  );
  allows(
    "one set from the other",
    cmake("set(GPU_TARGETS gfx90a)\nset(CMAKE_HIP_ARCHITECTURES ${GPU_TARGETS})\nenable_language(HIP)"),
  );
});

describe("gpu-targets-detected", () => {
  const { finds, allows } = casesOf("gpu-targets-detected");
  finds("native", spec("", "%cmake -DCMAKE_HIP_ARCHITECTURES=«native»"), "warning");
  const optional = "%if %{with check}\n%cmake -DGPU_TARGETS=«$(amdgpu-arch)»\n%endif";
  finds("a detector behind an option", spec("%bcond_with check", optional), "information");
  allows("detection in a project", cmake("set(CMAKE_HIP_ARCHITECTURES native)"));
});

describe("gpu-targets-not-forwarded", () => {
  const { allows } = casesOf("gpu-targets-not-forwarded");
  allows("a dependency without GPU code", spack('depends_on("zlib")', "CMakePackage, ROCmPackage"));
});
