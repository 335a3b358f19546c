import { describe, it } from "vitest";
import { expectFindings, expectQuiet } from "../support/check";
import { cmake, pkgbuild, spack, spec } from "./support";

const archRecipe = (top, build = "") => pkgbuild(`${top}\nbuild() {\n${build}\n:\n}`);
const hipProject = (text, more) => cmake(`enable_language(HIP)\n${text}`, more);
const spackOnHip = (method) => spack(`depends_on("hip")\ndepends_on("hsa-rocr-dev")\n${method}`);
const guix = (args) => ({
  "demo.scm": `(define-module (demo) #:use-module (guix packages))
(define-public demo (package (name "demo") (version "1") (build-system cmake-build-system)
  (inputs (list rocm-hip-runtime rocr-runtime)) (arguments (list ${args}))))`,
});
const setenv = (value) => `(setenv "HIP_PLATFORM" "${value}")`;
const phase = (body) =>
  guix(`#:phases #~(modify-phases %standard-phases (add-before 'configure 'env (lambda _ ${body})))`);
const rocm = { rocm: "6.4.3" };
const hardening = { watch: ["host-flag-on-device"] };

/** Each has the wrong value first. `later` makes the file in which something follows it. */
const wrongFirst = [
  [
    "an exported list of targets",
    (later) => spec("", `export PYTORCH_ROCM_ARCH="«gfx950»"\n${later}\npython3 setup.py build`),
    "export PYTORCH_ROCM_ARCH=gfx90a",
    "error unsupported-gfx-arch",
    { rocm: "6.0.2" },
  ],
  [
    "an exported platform",
    (later) => spec("", `export HIP_PLATFORM=«hcc»\n${later}\nmake`),
    "export HIP_PLATFORM=amd",
    "warning removed-rocm-option",
    rocm,
  ],
  [
    "an exported install",
    (later) => archRecipe("", `export ROCM_PATH=/opt/rocm-«5.7.1»\n${later}\nmake`),
    "unset ROCM_PATH",
    "warning rocm-major-mismatch",
    rocm,
  ],
  [
    "native as a default",
    (later) => archRecipe("", `export PYTORCH_ROCM_ARCH=«native»\n${later}\npython setup.py build`),
    "export PYTORCH_ROCM_ARCH=gfx90a",
    "warning gpu-targets-detected",
  ],
  [
    "an exported compiler",
    (later) => spec("", `export HIPCXX=«hipcc»\ncmake -B build ${later}`),
    "-DCMAKE_HIP_COMPILER=amdclang++",
    "warning hipcc-as-hip-compiler",
  ],
  [
    "an argument",
    (later) => spec("", `cmake -DCMAKE_HIP_COMPILER=«hipcc» ${later}`),
    "-DCMAKE_HIP_COMPILER=amdclang++",
    "warning hipcc-as-hip-compiler",
  ],
  [
    "an argument in Spack",
    (later) => spackOnHip(`def cmake_args(self):\n    return ["-DCMAKE_HIP_COMPILER=«hipcc»", ${later}]`),
    `self.define("CMAKE_HIP_COMPILER", "amdclang++")`,
    "warning hipcc-as-hip-compiler",
  ],
  [
    "an argument in Guix",
    (later) => guix(`#:configure-flags #~(list "-DCMAKE_HIP_COMPILER=«hipcc»" ${later})`),
    `"-DCMAKE_HIP_COMPILER=amdclang++"`,
    "warning hipcc-as-hip-compiler",
  ],
  [
    "a variable in Guix",
    (later) => phase(`${setenv("«hcc»")} ${later}`),
    setenv("amd"),
    "warning removed-rocm-option",
    rocm,
  ],
  [
    "Spack's environment",
    (later) =>
      spackOnHip(`def setup_build_environment(self, env):\n    env.set("HIP_PLATFORM", "«hcc»")\n    ${later}`),
    `env.set("HIP_PLATFORM", "amd")`,
    "warning removed-rocm-option",
    rocm,
  ],
  [
    "a property",
    (later) => hipProject(`add_library(a a.hip)\nset_property(TARGET a PROPERTY HIP_ARCHITECTURES «gfx950»)\n${later}`),
    "set_target_properties(a PROPERTIES HIP_ARCHITECTURES gfx90a)",
    "error unsupported-gfx-arch",
    { rocm: "6.0.2" },
  ],
  [
    "CMake's environment",
    (later) => cmake(`set(ENV{HIPCXX} «hipcc»)\n${later}\nenable_language(HIP)`),
    "set(ENV{HIPCXX} amdclang++)",
    "warning hipcc-as-hip-compiler",
  ],
  [
    "CMake's compiler",
    (later) => cmake(`set(CMAKE_HIP_COMPILER «hipcc»)\n${later}\nenable_language(HIP)`),
    "unset(CMAKE_HIP_COMPILER)",
    "warning hipcc-as-hip-compiler",
  ],
  [
    "CMake's flags",
    (later) => hipProject(`string(APPEND CMAKE_HIP_FLAGS " -O2 «-fcf-protection»")\n${later}`),
    `string(REPLACE "-fcf-protection" "" CMAKE_HIP_FLAGS "\${CMAKE_HIP_FLAGS}")`,
    "warning host-flag-on-device",
    hardening,
  ],
];

describe.each(wrongFirst)("%s", (_, files, replacement, finding, options) => {
  it("is judged while it stands", () => expectFindings(files(""), [finding], options));
  it("is not judged once replaced", () => expectQuiet(files(replacement), options));
});

describe("a value that is replaced only in some builds", () => {
  const byVersion = (first) =>
    cmake(`find_package(hip REQUIRED)
enable_language(HIP)
add_library(a a.hip)
set_property(TARGET a PROPERTY HIP_ARCHITECTURES «gfx950»)
if(hip_VERSION VERSION_LESS ${first})
  set_property(TARGET a PROPERTY HIP_ARCHITECTURES gfx90a)
endif()`);

  it("counts in the others", () => expectFindings(byVersion("6.0"), ["error unsupported-gfx-arch"], { rocm: "6.0.2" }));
  it("does not count in those", () => expectQuiet(byVersion("6.4"), { rocm: "6.0.2" }));

  it("leaves the release of a recipe to the last assignment", async () => {
    const recipe = (older) =>
      archRecipe(`_rocmver=6.2.4
if [[ -n $LEGACY ]]; then
  _rocmver=5.7.1
  depends=(hip-runtime-amd=${older})
fi`);
    await expectQuiet(recipe("5.7.1"));
    await expectFindings(recipe("«6.2.4»"), ["warning rocm-major-mismatch"]);
  });
});

describe("a value that has been used", () => {
  it("counts after a build has seen it", () =>
    expectFindings(
      spec("", "export HIP_PLATFORM=«hcc»\nmake\nexport HIP_PLATFORM=amd"),
      ["warning removed-rocm-option"],
      rocm,
    ));

  it("counts after a subdirectory has taken it", () =>
    expectFindings(
      hipProject(`set(CMAKE_HIP_FLAGS «-fcf-protection»)\nadd_subdirectory(sub)\nset(CMAKE_HIP_FLAGS -O2)`, {
        "sub/CMakeLists.txt": "add_library(a a.hip)",
      }),
      ["warning host-flag-on-device"],
    ));

  it("counts when it is only added to", () =>
    expectFindings(
      hipProject(`set(CMAKE_HIP_FLAGS «-fcf-protection»)\nset(CMAKE_HIP_FLAGS "\${CMAKE_HIP_FLAGS} -O2")`),
      ["warning host-flag-on-device"],
    ));

  it("keeps its slips even when it is replaced", () =>
    expectFindings(spec("", "export PYTORCH_ROCM_ARCH=«gfx924»\nexport PYTORCH_ROCM_ARCH=gfx90a\nmake"), [
      "warning unknown-gfx-arch",
    ]));
});

describe("flags that a subdirectory changes", () => {
  const project = (flags, root, sub) =>
    hipProject(`find_package(hip REQUIRED)\n${root}\nadd_subdirectory(sub)`, {
      "sub/CMakeLists.txt": `${sub}
string(REPLACE "-fcf-protection" "" ${flags} "\${${flags}}")
add_library(a a.cpp b.hip)
target_link_libraries(a hip::device)`,
    });

  it.each(["CMAKE_HIP_FLAGS", "CMAKE_CXX_FLAGS"])("leave the root's %s in doubt", (flags) =>
    expectFindings(project(flags, `string(APPEND ${flags} " «-fcf-protection»")`, ""), [
      "information host-flag-on-device",
    ]),
  );

  it.each(["CMAKE_HIP_FLAGS", "CMAKE_CXX_FLAGS"])("leave nothing of its own %s", (flags) =>
    expectQuiet(project(flags, "", `string(APPEND ${flags} " -fcf-protection")`), hardening),
  );
});
