import { describe } from "vitest";
import { withoutMarks } from "../support/check";
import { casesOf, cmake, spack, spec } from "./support";

const linking = (items) => `add_executable(demo main.cpp)\ntarget_link_libraries(demo ${items})`;
const hsa = "hsa-runtime64::hsa-runtime64";

describe("missing-hsa-runtime", () => {
  const { finds, allows } = casesOf("missing-hsa-runtime");
  const calling = { "main.cpp": "#include <hsa/hsa.h>\nint main() { return hsa_init(); }" };
  finds("it beside the HIP language", cmake(`enable_language(HIP)\n${linking(`«${hsa}»`)}`), "error");
  finds("it behind an unread include", cmake(`include(\${TOOLS}/Deps.cmake)\n${linking(`«${hsa}»`)}`), "information");
  finds("a flag in a recipe", { "a.spec": "Name: a\n%build\ngcc a.c «-lhsa-runtime64»\n" }, "warning");
  finds(
    "a call through HIP alone",
    cmake("find_package(hip)\nadd_executable(demo «main.cpp»)\ntarget_link_libraries(demo hip::host)", calling),
    "warning",
  );
  finds(
    "its variable before anything finds it",
    cmake("if(«hsa-runtime64_FOUND»)\nendif()\nfind_package(hip)"),
    "warning",
  );
  const archive = (items) =>
    `find_package(hip)\nadd_library(core STATIC «main.cpp»)\nadd_executable(demo b.cpp)\ntarget_link_libraries(demo core ${items})`;
  finds("a call in an archive that nothing completes", cmake(archive(""), calling), "warning");
  allows("an archive that its user completes", withoutMarks(cmake(archive(hsa), calling)));
  allows("what HIP's package finds", cmake(`find_package(hip)\n${linking(hsa)}`));
  allows("a package found on one branch", cmake(`if(A)\nfind_package(hsa-runtime64)\nendif()\n${linking(hsa)}`));
  allows("a library named by its path", cmake(linking("$ENV{ROCM_PATH}/lib/libhsa-runtime64.so")));
  allows(
    "a call linked through a library",
    cmake(
      `find_package(hip)\nadd_library(core a.cpp)\ntarget_link_libraries(core ${hsa})\n${linking("core")}`,
      calling,
    ),
  );
  allows("a call beside an unknown library", cmake(`find_package(hip)\n${linking("${OTHER_LIBRARIES}")}`, calling));
  allows(
    "what ROCmPackage brings",
    spack('def f(self):\n    return self.spec["hsa-rocr-dev"]', "CMakePackage, ROCmPackage"),
  );
});

describe("missing-rocm-dependency", () => {
  const { finds, allows } = casesOf("missing-rocm-dependency");
  finds("a library in a recipe", spec("", "hipcc a.cpp «-lrocfft»"), "warning");
  finds(
    "it behind another project's build for ROCm",
    spec("BuildRequires: kokkos-rocm-devel", "hipcc a.cpp «-lrocfft»"),
    "information",
  );
  finds(
    "it beside a part of ROCm that is named like such a build",
    { "k.spec": "Name: k\nVersion: 1\nBuildRequires: miopen-hip-devel\n%build\nhipcc a.cpp «-lrccl»\n" },
    "warning",
  );
  finds("it behind an unknown package", cmake(`find_package(Kokkos)\n${linking("«roc::rocblas»")}`), "information");
  allows("what a package brings along", cmake(`find_package(rocsolver)\n${linking("roc::rocblas hip::host")}`));
  allows(
    "a target that the project makes",
    cmake(`add_library(mine a.cpp)\nadd_library(roc::rocblas ALIAS mine)\n${linking("roc::rocblas")}`),
  );
  allows("a library's bare name", cmake(linking("rocblas")));
});

describe("package-name-case", () => {
  const { allows } = casesOf("package-name-case");
  allows("the same case in both", cmake("find_package(HIP)\nif(HIP_FOUND)\nendif()"));
  allows("a test of both spellings", cmake("find_package(HIP)\nif(hip_FOUND OR HIP_FOUND)\nendif()"));
  allows(
    "a package that finds it in lower case",
    cmake("find_package(HIP)\nfind_package(rocblas)\nif(hip_FOUND)\nendif()"),
  );
});

describe("find-hip-module", () => {
  const { allows } = casesOf("find-hip-module");
  allows("the module with its own macros", cmake("find_package(HIP MODULE)\nhip_add_executable(demo a.cpp)"));
  allows(
    "the module beside the package",
    cmake(`find_package(HIP MODULE)\nfind_package(hip CONFIG)\n${linking("hip::host")}`),
  );
});

describe("unknown-imported-target", () => {
  const { finds, allows } = casesOf("unknown-imported-target");
  finds(
    "wrong namespaces and case",
    cmake(`find_package(hipblas)\n${linking("«hip::hipblas» «hipblas::hipblas» «HIP::host»")}`),
    "warning warning warning",
  );
  allows("the project's own", cmake(`add_library(rocblas::rocblas UNKNOWN IMPORTED)\n${linking("rocblas::rocblas")}`));
  allows("a library that the catalog lacks", cmake(`find_package(rocnewthing)\n${linking("roc::rocnewthing")}`));
});
