import { describe } from "vitest";
import { casesOf, cmake, spack, spec } from "./support";

const abort = (condition) => `if(${condition})\nmessage(FATAL_ERROR no)\nendif()`;
const versions = (...all) => all.map((version) => `version(${version})\n`).join("");

describe("rocm-major-mismatch", () => {
  const { finds, allows } = casesOf("rocm-major-mismatch");
  const six = { rocm: "6.4.3" };
  finds("a request for another major", cmake("set(oldest «5.7»)\nfind_package(hip ${oldest} REQUIRED)"), "error", six);
  finds("an optional request, which turns HIP off unseen", cmake("find_package(hip «5.7»)"), "warning", six);
  finds("a request with a fallback", cmake("find_package(hip «5.7»)\nfind_package(hip 6.0)"), "information", six);
  finds("a library number", cmake("link_libraries(/usr/lib/«libamdhip64.so.5»)"), "warning", six);
  finds("a versioned root", cmake("set(root /opt/rocm-«5.7.1»)\nset(ROCM_PATH ${root})"), "warning", six);
  finds(
    "two claims without a version",
    cmake("find_package(hip 6.0 REQUIRED)\nlink_libraries(/usr/lib/«libamdhip64.so.5»)"),
    "warning",
  );
  allows("HIP 7 in ROCm 10", cmake("find_package(hip 7.0 REQUIRED)\nlink_libraries(/usr/lib/libamdhip64.so.7)"), {
    rocm: "10.1.0",
  });
  allows(
    "alternatives",
    cmake("if(OLD)\nfind_package(hip 5.7 REQUIRED)\nelse()\nfind_package(hip 6.0 REQUIRED)\nendif()"),
  );
  allows("spare search entries", cmake("list(APPEND CMAKE_PREFIX_PATH /opt/rocm-5.7.1 /opt/rocm)"), six);
  allows(
    "a check for an optional feature",
    cmake(`find_package(hip)\noption(FP8 "" OFF)\n${abort("FP8 AND hip_VERSION VERSION_LESS 7.0")}`),
    six,
  );
  allows("a bound that holds", spec("%global rocm_version 6.4.3\nBuildRequires: rocblas-devel >= 5.7"));
  allows(
    "an old package version's demands",
    spack(`${versions('"2.0"', '"1.0"')}depends_on("hip@:5", when="@1.0")\ndepends_on("hip@6:", when="@2.0")`),
    six,
  );
});

describe("mixed-rocm-releases", () => {
  const { finds, allows } = casesOf("mixed-rocm-releases");
  finds(
    "a pin on another release",
    spec("%global rocm_version 6.2.4\n%global old «6.1.2»\nBuildRequires: rocblas-devel = %{old}"),
    "warning",
  );
  allows("a series beside its release", spack('depends_on("hip@6.2")\ndepends_on("rocblas@6.2.4")'));
  allows(
    "pins for different variants",
    spack('depends_on("hip@6.1.2", when="+old")\ndepends_on("hip@6.2.4", when="~old")'),
  );
});

describe("mixed-rocm-installs", () => {
  const { allows } = casesOf("mixed-rocm-installs");
  allows(
    "alternatives",
    cmake("if(OLD)\nset(ROCM_PATH /opt/rocm-6.1.2)\nelse()\nset(ROCM_PATH /opt/rocm-6.2.4)\nendif()"),
  );
});

describe("version-lockstep", () => {
  const { allows } = casesOf("version-lockstep");
  const all = versions('"6.3.0"', '"6.2.4"', '"6.2.1"');
  const loop = (name, list) => `for v in ${JSON.stringify(list)}:\n    depends_on(f"${name}@{v}", when=f"@{v}")\n`;
  allows(
    "a dependency that ends",
    spack(all + loop("hip", ["6.2.1", "6.2.4", "6.3.0"]) + loop("hsakmt-roct", ["6.2.1", "6.2.4"])),
  );
  allows("a dependency that starts", spack(all + loop("hip", ["6.2.4", "6.3.0"])));
});

describe("fragile-version-comparison", () => {
  const { finds, allows } = casesOf("fragile-version-comparison");
  const test = (condition) => cmake(`find_package(hip)\nif(${condition})\nendif()`);
  allows(
    "the correct test in parts",
    test("hip_VERSION_MAJOR GREATER 5 OR (hip_VERSION_MAJOR EQUAL 5 AND hip_VERSION_MINOR GREATER 2)"),
  );
  allows("the major alone", test("hip_VERSION_MAJOR LESS 6"));

  const selecting = (selector) => ({
    "meta.yaml": `package:\n  name: a\n  version: 1\nrequirements:\n  host:\n    - hip-devel\n    - rocblas  # [${selector}]\n`,
  });
  finds("a selector that orders strings", selecting('rocm_version >= "«6.3»"'), "warning");
  const among = (version, selector) => ({
    ...selecting(selector),
    "conda_build_config.yaml": `rocm_version:\n  - "${version}"`,
  });
  finds("one that misorders a variant", among("7.14", 'rocm_version >= "«7.2»"'), "warning");
  allows("one that orders all variants rightly", among("7.1", 'rocm_version >= "7.2"'));
  allows("one that tests for equality", selecting('rocm_version == "6.3"'));
  allows("one on another unknown value", {
    "meta.yaml": `{% set rocm_version = load() %}{% set gcc = load() %}\n${selecting('rocm_version and gcc >= "7.1"')["meta.yaml"]}`,
  });
  allows("one on another version", selecting('cuda_version >= "6.3"'));

  const from = (oldest, condition) =>
    cmake(
      `find_package(hip)\nif(hip_VERSION VERSION_LESS ${oldest})\nmessage(FATAL_ERROR old)\nendif()\nif(«${condition}»)\nendif()`,
    );
  const below = "hip_VERSION_MAJOR LESS 6 AND hip_VERSION_MINOR LESS 3";
  finds("an upper bound whose major is the oldest accepted only doubtful", from("5.0", below), "information");
  finds("its opposite too", from("5.0", "hip_VERSION_MAJOR GREATER 5 OR hip_VERSION_MINOR GREATER 2"), "information");
  finds("one that an older major reaches", from("4.0", below), "warning");
  finds("a lower bound", from("5.0", "hip_VERSION_MAJOR GREATER_EQUAL 5 AND hip_VERSION_MINOR GREATER 3"), "warning");
});

describe("wrong-version-numbering", () => {
  const { finds, allows } = casesOf("wrong-version-numbering");
  finds("a number that the library never had", cmake("set(v «6.2»)\nfind_package(rocblas ${v})"), "warning");
  finds("the number of this release", cmake("set(v «5.2»)\nfind_package(rocblas ${v})"), "warning", { rocm: "5.2.3" });
  allows("its own number", cmake("find_package(rocblas 4.2)\nfind_package(rocm-core 6.2)"), { rocm: "6.2.4" });
  allows("a distribution's numbering", spec("BuildRequires: rocblas-devel >= 6.2"));
});

describe("a file that no project names", () => {
  const { finds } = casesOf("rocm-major-mismatch");
  const rocm = { rocm: "6.4.3" };
  const compiler = "set(CMAKE_CXX_COMPILER /opt/rocm-«5.7.1»/bin/amdclang++)";
  finds("another ROCm in a toolchain file only doubtful", { "site.cmake": compiler }, "information", rocm);
  finds(
    "one beside the toolchain's own",
    { "site.cmake": "set(CMAKE_CXX_COMPILER /opt/rocm-6.4.3/bin/hipcc)\nlink_directories(/opt/rocm-«5.7.1»/lib)" },
    "warning",
    rocm,
  );
  finds("one in a module", { "flags.cmake": "include_directories(/opt/rocm-«5.7.1»/include)" }, "warning", rocm);
  finds("one in a project's own toolchain", cmake("include(site.cmake)", { "site.cmake": compiler }), "warning", rocm);
});
