import { describe } from "vitest";
import { casesOf, cmake, pkgbuild, spack, spec } from "./support";

describe("host-flag-on-device", () => {
  const { finds, allows } = casesOf("host-flag-on-device");
  const under = (condition, before = "") =>
    cmake(`find_package(hip REQUIRED)
${before}
if(${condition})
  add_compile_options(«-fcf-protection»)
endif()
add_library(a a.cpp)
target_link_libraries(a hip::device)`);
  finds("a flag behind an option", under("HARDEN", "option(HARDEN Harden OFF)"), "warning");
  finds("a flag for GCC only doubtful", under('CMAKE_CXX_COMPILER_ID STREQUAL "GNU"'), "information");
  finds("a probed flag only doubtful", under("HAS", "check_cxx_compiler_flag(-fcf-protection HAS)"), "information");

  const flag = "-DCMAKE_CXX_FLAGS=«-fcf-protection»";
  const hipcc = "-DCMAKE_CXX_COMPILER=hipcc";
  const build = (...lines) => pkgbuild(`build() {\n${lines.join("\n")}\n}`);
  finds("a flag in the build with hipcc", build("cmake -B cpu", `cmake -B gpu ${flag} ${hipcc}`), "warning");
  finds("an exported flag", build("export CXXFLAGS=«-fcf-protection»", "cd gpu", `cmake ${hipcc}`), "warning");
  finds("a flag of another build only doubtful", build(`cmake -B cpu ${flag}`, `cmake -B gpu ${hipcc}`), "information");
  allows("a flag of another round", {
    "demo.eb": `name = "demo"\ndependencies = [("rocm", "6.2.4")]\nconfigopts = ["${hipcc}", "-DCMAKE_CXX_FLAGS=-fcf-protection"]`,
  });
  allows("a flag for a compiler that is named", build("export CXX=hipcc", "g++ -fcf-protection -c host.cpp"));
});

describe("wrong-gpu-variable", () => {
  const { finds, allows } = casesOf("wrong-gpu-variable");
  const project = (text) => cmake(`enable_language(HIP)\n${text}\nadd_executable(a a.hip)`);
  allows("a copy of the right variable", project("set(GPU_TARGETS ${CMAKE_HIP_ARCHITECTURES})"));
  finds("an empty default only doubtful", project('set(«GPU_TARGETS» "" CACHE STRING "")'), "information");
  finds("the user's own list", project("set(«GPU_TARGETS» ${MY_GPUS})"), "warning");
});

describe("wrong-version-numbering", () => {
  const { finds, allows } = casesOf("wrong-version-numbering");
  const both = (amd, fedora) => ({
    "demo.spec": `Name: demo\n%bcond_with amd\n%if %{with amd}\nBuildRequires: hsa-rocr-devel\n${amd}\n%else\n${fedora}\n%endif\n`,
  });
  allows("Fedora's number in Fedora's branch", both("", "BuildRequires: rocblas-devel >= 6.2"));
  finds("Fedora's number in AMD's branch", both("BuildRequires: rocblas-devel >= «6.2»", ""), "warning");
});

describe("version-lockstep", () => {
  const { finds, allows } = casesOf("version-lockstep");
  const recipe = (newest, more) =>
    spack(`${newest}
version("6.2.1")
version("6.2.0")
for release in ["6.2.0", "6.2.1"]:
    depends_on(f"rocm-smi-lib@{release}", when=f"@{release}")
${more}`);
  allows("a dependency that takes over", recipe('version("6.2.4")', 'depends_on("amdsmi@6.2.4", when="@6.2.4")'));
  allows("one that takes over for good", recipe('version("6.2.4")', 'depends_on("amdsmi@6.2.4:", when="@6.2.4:")'));
  finds("a gap beside a bound for all", recipe('version("«6.2.4»")', 'depends_on("rocm-cmake@5:")'), "warning");
});

describe("mixed-rocm-releases", () => {
  const { finds, allows } = casesOf("mixed-rocm-releases");
  const part = (name, ...pins) => `%package ${name}\n${pins.map((pin) => `Requires: ${pin}\n`).join("")}`;
  allows("one release for each subpackage", spec(part("a", "rocm-hip = 6.2.4") + part("b", "rocm-hip = 6.1.2")));
  finds("two in one subpackage", spec(part("a", "rocm-hip = 6.2.4", "rocm-runtime = «6.1.2»")), "warning");
  finds(
    "another than the main package's",
    spec(`Requires: rocm-hip = 6.2.4\n${part("a", "rocm-runtime = «6.1.2»")}`),
    "warning",
  );
  allows(
    "one release for each split package",
    pkgbuild("package_a() { depends=(hip-runtime-amd=6.2.4); }\npackage_b() { depends=(hip-runtime-amd=6.1.2); }"),
  );
});

describe("gpu-targets-detected", () => {
  const { allows } = casesOf("gpu-targets-detected");
  allows("detection in %check", spec("", "%check\ncmake -DGPU_TARGETS=$(rocm_agent_enumerator) tests"));
  allows("detection in check()", pkgbuild("check() { cmake -DCMAKE_HIP_ARCHITECTURES=native tests; }"));
  allows("detection in src_test", {
    "sci-libs/demo/demo-1.ebuild": 'DEPEND="dev-util/hip"\nsrc_test() { PYTORCH_ROCM_ARCH=native emake check; }',
  });
});

describe("fragile-version-comparison", () => {
  const { finds } = casesOf("fragile-version-comparison");
  const project = (major) =>
    cmake(`find_package(hip REQUIRED)
if(«hip_VERSION_MAJOR GREATER_EQUAL 6 AND hip_VERSION_MINOR GREATER_EQUAL 2»)
elseif(hip_VERSION_MAJOR GREATER ${major})
endif()`);
  finds("it only doubtful where the next clause has the later majors", project(6), "information");
  finds("it beside a test of another major", project(4), "warning");
  finds(
    "the same in a spec",
    spec("%if 0%{?rocm_major} >= 6 && «0%{?rocm_minor}» >= 2\n%elif 0%{?rocm_major} >= 7\n%endif"),
    "information",
  );
});

describe("package-name-case", () => {
  const { finds, allows } = casesOf("package-name-case");
  finds(
    "a test before the search only doubtful",
    cmake("if(NOT «HIP_FOUND»)\nfind_package(hip CONFIG)\nendif()"),
    "information",
  );
  allows("a first try", cmake("find_package(amddevicelibs QUIET)\nfind_package(AMDDeviceLibs REQUIRED)"));
});
