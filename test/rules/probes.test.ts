// Files that ask what is there before they use it.
import { describe, expect, it } from "vitest";
import { flags, phase, recipe } from "../formats/guix/support";
import { expectFindings, withoutMarks } from "../support/check";
import { casesOf, cmake, pkgbuild, spack, spec } from "./support";

const linking = (item, find = "") => cmake(`${find}\nadd_executable(a a.cpp)\ntarget_link_libraries(a ${item})`);

describe("missing-rocm-dependency", () => {
  const { finds, allows } = casesOf("missing-rocm-dependency");
  allows("a target where it exists", linking("$<$<TARGET_EXISTS:roc::rccl>:roc::rccl>"));
  finds("a target where another exists", linking("$<$<TARGET_EXISTS:MPI::MPI_C>:«roc::rccl»>"), "warning");

  allows(
    "variables that decide on the search",
    cmake("if(rocblas_FOUND)\nmessage(${rocblas_VERSION})\nelse()\nfind_package(rocblas)\nendif()"),
  );
  allows("a version that is asked for", cmake("find_package(rocblas ${rocblas_VERSION})"));

  const needing = (tags, name = "demo", flag = "-lrocblas") => ({
    "any.spec": `Name: ${name}\nBuildRequires: ${tags}\n%build\ngcc a.c ${flag}\n`,
  });
  allows("a dependency on its header", needing("%{_includedir}/rocblas/rocblas.h"));
  allows("one on a header beside that", needing("/usr/include/rocblas/rocblas-types.h"));
  finds("one on another header", needing("/usr/include/zlib.h", "demo", "«-lrocblas»"), "warning");
  allows("the library that the spec builds", needing("gcc", "rocblas"));

  allows("a library that is tried", spec("", "if hipcc a.hip -lrocblas; then blas=ON; fi"));
  allows("one that is looked for", spec("", "if [ -e %{_libdir}/librocblas.so ]; then export LIBS=-lrocblas; fi"));

  const guix = (code) => recipe(`(inputs (list rocm-hip-runtime)) ${phase(code)}`);
  allows("an input with a fallback", guix('(setenv "RAND" (or (assoc-ref inputs "rocrand") ""))'));
  finds("an input without one", guix('(setenv "RAND" (assoc-ref inputs "«rocrand»"))'), "warning");
  const native = (lookUp, more = "") =>
    recipe(`(native-inputs (list rocm-cmake)) ${more} ${flags(`(string-append "-DTOOLS=" #$(${lookUp}))`)}`);
  finds("a native input among the others", native('this-package-input "«rocm-cmake»"'), "warning");
  finds("the reverse", native('this-package-native-input "«rocrand»"', "(inputs (list rocrand))"), "warning");
  allows("a native input where it is", native('this-package-native-input "rocm-cmake"'));
  allows("one in both fields", native('this-package-input "rocm-cmake"', "(inputs (list rocm-cmake))"));
  allows("one that unknown inputs may hold", native('this-package-input "rocm-cmake"', "(inputs (site-inputs))"));
  allows("a search that may fail", guix('(false-if-exception (search-input-file inputs "lib/librocblas.so"))'));
});

describe("unknown-imported-target", () => {
  const { finds, allows } = casesOf("unknown-imported-target");
  const find = "find_package(hipfft REQUIRED)";
  const unless = (tested, name) =>
    cmake(`${find}\nadd_library(a a.cpp)\nif(NOT TARGET ${tested})\ntarget_link_libraries(a ${name})\nendif()`);
  allows("a fallback for the real name", unless("hip::hipfft", "roc::hipfft"));
  finds("one for another target", unless("roc::rocfft", "«roc::hipfft»"), "warning");
  allows("a fallback in an expression", linking("$<IF:$<TARGET_EXISTS:hip::hipfft>,hip::hipfft,roc::hipfft>", find));
  it("sees through two letters that are swapped", async () => {
    const files = linking("«hip::devcie»", "find_package(hip REQUIRED)");
    const [{ message }] = await expectFindings(files, ["warning unknown-imported-target"]);
    expect(message).toContain("is hip::device");
  });
});

casesOf("find-hip-module").allows(
  "a command of FindHIP where it exists",
  cmake("find_package(hip CONFIG)\nif(COMMAND hip_add_library)\nhip_add_library(a a.cpp)\nendif()"),
);

describe("cmake-minimum-too-low", () => {
  const { finds, allows } = casesOf("cmake-minimum-too-low");
  const byDefault = (value) => ({
    "CMakeLists.txt": `cmake_minimum_required(VERSION «3.18»)\nproject(a CXX)\ncheck_language(HIP)
option(USE_HIP "" ${value})\nif(USE_HIP)\nenable_language(HIP)\nendif()`,
  });
  allows("an abort on the parts of the version", {
    "CMakeLists.txt": `cmake_minimum_required(VERSION 3.18)\nproject(a CXX)
if(\${CMAKE_MAJOR_VERSION}.\${CMAKE_MINOR_VERSION} VERSION_LESS 3.21)\nmessage(FATAL_ERROR old)\nendif()\nenable_language(HIP)`,
  });
  finds("an option that is on", byDefault("ON"), "warning");
  finds("one whose default is detected only doubtful", byDefault("${CMAKE_HIP_COMPILER}"), "information");
});

casesOf("removed-rocm-path").finds(
  "a layout that is searched for as a hint",
  cmake(`find_file(OLD hip_runtime.h PATHS /opt/rocm«/hip»/include/hip NO_DEFAULT_PATH)
if(OLD)
  include_directories(/opt/rocm«/hip»/include)
else()
  include_directories(/opt/rocm/include)
endif()`),
  "hint hint",
  { rocm: "7.1.0" },
);

describe("removed-rocm-path", () => {
  const { finds } = casesOf("removed-rocm-path");
  const search = (then) => cmake(`find_path(OLD rocblas.h PATHS /opt/rocm«/rocblas»/include NO_DEFAULT_PATH)\n${then}`);
  const use = "include_directories(${OLD})";
  const rocm = { rocm: "7.1.0" };
  finds("a search that may fail only doubtful", search(`if(OLD)\n${use}\nendif()`), "information", rocm);
  finds("one whose result is used untested", search(use), "warning", rocm);
  finds("one that is used beside its test", search(`if(OLD)\nmessage(found)\nendif()\n${use}`), "warning", rocm);
  const stop = (condition) => `if(${condition})\nmessage(FATAL_ERROR no)\nendif()`;
  finds("one before another abort", search(`if(NOT OLD)\nreturn()\nendif()\n${stop("NO_GOOD")}`), "information", rocm);
  finds(
    "one with a fallback",
    search(`if(NOT OLD)\nfind_path(OLD rocblas.h PATHS /opt/rocm/include/rocblas)\nendif()\n${stop("NOT OLD")}`),
    "information",
    rocm,
  );
  finds("one that must succeed", search(`if(NOT OLD)\nmessage(FATAL_ERROR no)\nendif()`), "warning", rocm);
  finds(
    "the directory that a search has found only doubtful",
    search("if(OLD)\ninclude_directories(/opt/rocm«/rocblas»/include)\nendif()"),
    "information information",
    rocm,
  );
});

describe("removed-rocm-component", () => {
  const { finds } = casesOf("removed-rocm-component");
  const nix = (formal, input) => ({
    "default.nix": `{ stdenv, rocmPackages, ${formal} }: stdenv.mkDerivation { name = "a"; buildInputs = [ ${input} ]; }`,
  });
  const rocm = { rocm: "7.1.0" };
  finds("an argument that must exist", nix("rocm-thunk", "«rocm-thunk»"), "warning", rocm);
  finds("one with a default only doubtful", nix("rocm-thunk ? null", "«rocm-thunk»"), "information", rocm);
  finds("an attribute with one too", nix("lib", "(«rocmPackages.rocm-thunk or null»)"), "information", rocm);
});

describe("cmake-minimum-too-low", () => {
  const { finds, allows } = casesOf("cmake-minimum-too-low");
  const behind = (policy, minimum) => ({
    "CMakeLists.txt": `cmake_minimum_required(VERSION ${minimum})\nproject(a CXX)\nif(POLICY ${policy})\nenable_language(HIP)\nendif()`,
  });
  allows("a policy that came with the language", behind("CMP0126", "3.16"));
  finds("an older one", behind("CMP0077", "«3.16»"), "warning");
  allows("an abort without one that came with HIP for NVIDIA", {
    "CMakeLists.txt": `cmake_minimum_required(VERSION 3.16)\nif(NOT POLICY CMP0155)\nmessage(FATAL_ERROR old)\nendif()
set(CMAKE_HIP_PLATFORM nvidia)\nproject(a HIP)`,
  });
  allows("an abort without that policy", {
    "CMakeLists.txt": `cmake_minimum_required(VERSION 3.16)\nif(NOT POLICY CMP0126)\nmessage(FATAL_ERROR old)\nendif()\nproject(a HIP)`,
  });
});

describe("a variable beside a cache entry", () => {
  const { finds, allows } = casesOf("unsupported-gfx-arch");
  const after = (lines, minimum = "3.16", more = {}) => ({
    "CMakeLists.txt": `cmake_minimum_required(VERSION ${minimum})\nproject(a CXX)\n${lines}
set(gpu gfx90a)\nset(gpu «gfx1201» CACHE STRING "" FORCE)\nadd_compile_options(--offload-arch=\${gpu})`,
    ...more,
  });
  const [old, rocm] = ["cmake_policy(SET CMP0126 OLD)", { rocm: "5.7.1" }];
  const module = { "old.cmake": old };
  for (const [lines, minimum] of [
    ["if(POLICY CMP0126)\ncmake_policy(SET CMP0126 NEW)\nendif()", "3.16"],
    ["cmake_policy(VERSION 3.16...3.21)", "3.16"],
    [`cmake_policy(PUSH)\n${old}\ncmake_policy(POP)`, "3.21"],
    [`if(LEGACY)\n${old}\nendif()`, "3.21"],
    ["include(old.cmake)", "3.21"],
  ]) {
    allows(`the entry that it hides after ${lines}`, withoutMarks(after(lines, minimum, module)), rocm);
  }
  finds("the entry that replaces it", after(old, "3.21"), "error", rocm);
  finds("one by a module's policy", after("include(old.cmake NO_POLICY_SCOPE)", "3.21", module), "error", rocm);
});

describe("unsupported-gfx-arch", () => {
  const { finds, allows } = casesOf("unsupported-gfx-arch");
  const [compile, rocm] = ["hipcc --offload-arch=«gfx1201» -c a.hip", { rocm: "5.7.1" }];
  for (const probe of [
    `if ${compile}; then new=1; fi`,
    `${compile} && new=1`,
    `${compile} || { echo no; }`,
    `${compile}; if [ $? = 0 ]; then new=1; fi`,
  ]) {
    finds(`${probe} only doubtful`, spec("", probe), "information", rocm);
  }
  for (const build of [
    `${compile} || exit 1`,
    `if ! ${compile}; then echo failed && exit 1; fi`,
    `stop() { exit 1; }; ${compile} || stop`,
  ]) {
    finds(build, spec("", build), "error", rocm);
  }

  const skipping = (condition, target) => ({
    "recipe.yaml": `package:\n  name: a\nbuild:\n  skip:\n    - ${condition}\n  script: cmake -DGPU_TARGETS=${target} .
requirements:\n  host:\n    - hip-devel \${{ rocm_version }}.*\n`,
    "variants.yaml": 'rocm_version:\n  - "5.7"\n  - "6.4"\n',
  });
  allows("a variant that match() skips", skipping('match(rocm_version, "<6.4")', "gfx1201"));
  allows("one that a comparison skips", skipping('rocm_version < "6.4"', "gfx1201"));
  finds("one that may be skipped only doubtful", skipping("float(rocm_version) < 6.4", "«gfx1201»"), "information");
  const zipped = 'rocm_version: ["5.7", "6.4"]\ngpus: [gfx90a, gfx1201]\nzip_keys: [rocm_version, gpus]\n';
  allows("targets that are zipped with their ROCm", { ...skipping("win", "${{ gpus }}"), "variants.yaml": zipped });
  allows(
    "a derivation that is broken with this ROCm",
    {
      "default.nix": `{ lib, stdenv, clr }: stdenv.mkDerivation {
  pname = "a"; buildInputs = [ clr ]; cmakeFlags = [ "-DGPU_TARGETS=gfx950" ]; meta.broken = lib.versionOlder clr.version "6.4"; }`,
    },
    rocm,
  );
  finds("one that is not skipped", skipping('match(rocm_version, ">=6,<7")', "«gfx1201»"), "error");
  allows(
    "a variant that conflicts with this ROCm",
    spack(`variant("mi", default=True)
depends_on("hip")
conflicts("+mi", when="^hip@:6.3")
def cmake_args(self):
    return ["-DGPU_TARGETS=gfx950"] if "+mi" in self.spec else []`),
    rocm,
  );
});

describe("opt-rocm-in-package", () => {
  const { finds, allows } = casesOf("opt-rocm-in-package");
  allows("a place that is to be ignored", spec("", "%cmake -DCMAKE_IGNORE_PREFIX_PATH=/opt/rocm"));
  finds(
    "a path for an external HIP only doubtful",
    spack(`depends_on("hip")
def setup_build_environment(self, env):
    if self.spec["hip"].external:
        env.set("ROCM_PATH", "«/opt/rocm»")`),
    "information",
  );
});

describe("rocm-major-mismatch", () => {
  const { finds, allows } = casesOf("rocm-major-mismatch");
  const pinned = (version) => spec(`%global rocm_version 6.4.2\nBuildRequires: cmake(hip) = ${version}`);
  allows("a build of the right HIP", pinned("6.4.43483"));
  finds("a build of another", pinned("«6.3.42134»"), "warning");
  const preset = (version) =>
    `{"name": "r${version.length}", "cacheVariables": {"CMAKE_PREFIX_PATH": "/opt/rocm-${version}"}}`;
  const presets = (...versions) =>
    cmake("find_package(hip)", { "CMakePresets.json": `{"configurePresets": [${versions.map(preset)}]}` });
  allows("a build of EasyBuild for each", {
    "a.eb": 'name = "a"\nconfigopts = ["-DROCM_PATH=/opt/rocm-5.7.1", "-DROCM_PATH=/opt/rocm-6.2.2"]',
  });
  allows(
    "a slot that moves with an upgrade",
    { "rocFFT-6.4.3.ebuild": 'ROCM_VERSION=${PV}\nSLOT="0/$(ver_cut 1-2)"\nDEPEND="dev-util/hip:${SLOT}"' },
    { rocm: "7.1.0", upgrade: true },
  );
  it("names the series whose later builds pass a check", async () => {
    const files = cmake(
      "find_package(hip)\n«if(hip_VERSION VERSION_LESS 6.4.43482)»\nmessage(FATAL_ERROR old)\nendif()",
    );
    const [{ message }] = await expectFindings(files, ["error rocm-major-mismatch"], { rocm: "5.7.1" });
    expect(message).toContain("needs ROCm 6.4 or newer");
  });
  const plugin = (version) => `ExternalProject_Add(for${version[0]} CMAKE_ARGS -DROCM_PATH=/opt/rocm-${version})`;
  allows("an external project for each ROCm", cmake(`${plugin("6.4.3")}\n${plugin("7.1.0")}`));
  finds("the only preset", presets("«7.1.0»"), "warning", { rocm: "6.4.3" });
  finds("one preset among others only doubtful", presets("6.4.3", "«7.1.0»"), "information", { rocm: "6.4.3" });
});

describe("unknown-gfx-arch", () => {
  const { finds, allows } = casesOf("unknown-gfx-arch");
  allows("NVIDIA's 90a", cmake("set(CMAKE_HIP_PLATFORM nvidia)\nset(CMAKE_HIP_ARCHITECTURES 80 90a)"));
  finds(
    "the number behind a shared prefix",
    cmake("set(A 90a «924»)\nlist(TRANSFORM A PREPEND gfx)\nset(CMAKE_HIP_ARCHITECTURES ${A})"),
    "error",
  );
  finds(
    "a target of one flavour of a spec",
    spec("%global flavor @BUILD_FLAVOR@%{nil}", '%if "%{flavor}" == "rocm"\n%cmake -DGPU_TARGETS=«gfx924»\n%endif'),
    "error",
  );
  finds(
    "a value under the full name of Spack's helper",
    spack('variant("amdgpu_target", values=spack.variant.any_combination_of("gfx90a", "«gfx924»"))'),
    "warning",
  );
});

casesOf("fragile-version-comparison").finds(
  "a version that the shell reads by itself",
  pkgbuild('build() {\nif [[ "$(</opt/rocm/.info/version)" > «6.2» ]]; then new=1; fi\n}'),
  "warning",
);

casesOf("hipcc-as-hip-compiler").finds(
  "HIPCXX under Guix's build system for CMake",
  recipe(
    `(build-system cmake-build-system) (inputs (list rocm-hip-runtime)) ${phase('(setenv "HIPCXX" (which "«hipcc»"))')}`,
  ),
  "warning",
);

casesOf("hipcc-as-hip-compiler").allows("HIPCXX for make beside CMake", spec("", "cmake .\nmake HIPCXX=hipcc"));

casesOf("hipcc-as-hip-compiler").finds(
  "HIPCXX before the eclass runs CMake",
  {
    "a-1.ebuild":
      'inherit cmake\nDEPEND="dev-util/hip"\nsrc_configure() {\nexport HIPCXX=«hipcc»\ncmake_src_configure\n}',
  },
  "warning",
);

casesOf("gpu-targets-detected").allows("a developer's shell", {
  "shell.nix": `{ mkShell, rocmPackages }: mkShell {
  buildInputs = [ rocmPackages.clr ];
  shellHook = "export GPU_TARGETS=$(rocm_agent_enumerator)";
}`,
});

describe("a loop over Spack's targets", () => {
  const { finds } = casesOf("gpu-targets-not-forwarded");
  const looping = (body) =>
    spack(
      `«depends_on("rocfft")»\nfor target in ROCmPackage.amdgpu_targets:\n    ${body}`,
      "CMakePackage, ROCmPackage",
    );
  const passing = (name) => `depends_on(f"${name} amdgpu_target={target}", when=f"amdgpu_target={target}")`;
  finds("what it does not pass them to", looping(passing("rocblas")), "information");
  it.each([passing("rocfft"), `if target == "gfx90a": ${passing("rocfft")}`])("follows %s", (body) =>
    expectFindings(withoutMarks(looping(body)), [], { watch: ["gpu-targets-not-forwarded"] }),
  );
});

describe("version-lockstep", () => {
  const { finds, allows } = casesOf("version-lockstep");
  const pinning = (limit, oldest = "6.2.0") =>
    spack(`version("6.2.4")\nversion("6.2.1")\nversion("${oldest}")\n${limit}
    for release in ["6.2.1", "6.2.4"]:
        depends_on(f"hip@{release}", when=f"@{release} +rocm")
        depends_on(f"rocblas@{release}", when=f"@{release} +rocm")`);
  finds("a version that could have ROCm", pinning('variant("rocm", default=True)\nif True:', "«6.2.0»"), "warning");
  allows("one without the variant", pinning('variant("rocm", default=True, when="@6.2.1:")\nif True:'));
  allows("one that conflicts with it", pinning('conflicts("+rocm", when="@6.2.0")\nif True:'));
  allows("one outside the block", pinning('with when("@6.2.1:"):'));
  allows(
    "one after the component's end",
    spack(`version("6.3.0")\nversion("6.2.4")\nversion("6.2.1")
for release in ["6.2.1", "6.2.4"]:\n    depends_on(f"hsakmt-roct@{release}", when=f"@{release}")`),
  );
});

describe("missing-hsa-runtime", () => {
  const { finds, allows } = casesOf("missing-hsa-runtime");
  allows("a directory for the linker", linking("hsa-runtime64", "add_link_options(-Wl,-L/opt/rocm/lib)"));
  finds(
    "a library that is checked for only doubtful",
    linking("$<$<BOOL:${HAS}>:«hsa-runtime64»>", 'check_library_exists(hsa-runtime64 hsa_init "" HAS)'),
    "information",
  );
});

describe("fragile-version-comparison", () => {
  const { finds, allows } = casesOf("fragile-version-comparison");
  allows("a major version as a decimal", cmake("find_package(hip)\nif(hip_VERSION LESS 6.0)\nendif()"));
  finds(
    "parts under one major only doubtful",
    cmake(
      "find_package(hip 6.0 REQUIRED)\nif(«hip_VERSION_MAJOR GREATER_EQUAL 6 AND hip_VERSION_MINOR GREATER_EQUAL 2»)\nendif()",
    ),
    "information",
  );
});

casesOf("invalid-target-id").allows(
  "a pattern in a variable",
  cmake('set(ASAN_GPUS "gfx90a:xnack\\\\+|gfx942:xnack\\\\+")'),
);

casesOf("misspelt-gpu-variable").finds(
  "a singular that another build gets only doubtful",
  linking(
    "hip::device",
    "find_package(hip)\nset(«GPU_TARGET» gfx90a)\nExternalProject_Add(magma CMAKE_ARGS -DGPU_TARGET=${GPU_TARGET})",
  ),
  "information",
);

casesOf("hipcc-as-hip-compiler").allows("HIPCXX for make after CMake", spec("", "cmake .\nHIPCXX=hipcc make"));
