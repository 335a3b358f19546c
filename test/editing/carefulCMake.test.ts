// Fixes to CMake must leave other builds, and other variables, as they are.
import { describe, expect, it } from "vitest";
import { expectFix, titlesFor } from "./support";

const cmake = (text) => ({ "CMakeLists.txt": `project(mill CXX)\noption(USE_HIP "" ON)\n${text}\n` });
const target = "add_executable(mill mill.cpp)";
const find = "find_package(hip REQUIRED)";
const link = "target_link_libraries(mill hip::device)";

describe("a package that only some builds need", () => {
  it.each([
    ["find_package(hip QUIET)", "hip_FOUND"],
    [find, "USE_HIP"],
  ])("is required only by those, after %s", (search, condition) =>
    expectFix(
      cmake(`${search}\n${target}\nif(${condition})
⟦→  find_package(rocblas REQUIRED)\n⟧  target_link_libraries(mill roc::rocblas)\nendif()`),
      "missing-rocm-dependency",
      "find_package",
    ),
  );

  it("is optional where a variable holds the condition", () =>
    expectFix(
      cmake(`find_package(hip QUIET)⟦→\nfind_package(rocblas QUIET)⟧\n${target}
if(hip_FOUND)\n  set(libs roc::rocblas)\nendif()\ntarget_link_libraries(mill \${libs})`),
      "missing-rocm-dependency",
      "find_package",
    ));
});

describe("linking with -fgpu-rdc", () => {
  it("goes under the condition of the compile option", () =>
    expectFix(
      cmake(`${target}\nif(USE_HIP)\n  ${find}\n  ${link}
  target_compile_options(mill PRIVATE -fgpu-rdc)⟦→\n  target_link_options(mill PRIVATE -fgpu-rdc --hip-link)⟧\nendif()`),
      "gpu-rdc-not-linked",
      "Link with",
    ));

  it.each([
    `if(USE_HIP)\nadd_compile_options(-fgpu-rdc)\nendif()\n${target}`,
    `${target}\nif(USE_HIP)\nset(flags -fgpu-rdc)\nendif()\ntarget_compile_options(mill PRIVATE \${flags})`,
  ])("is not offered where no place has that condition: %j", async (text) => {
    const titles = await titlesFor(cmake(`${find}\n${text}\n${link}`), "gpu-rdc-not-linked");
    expect(titles.join()).not.toContain("Link with");
  });
});

describe("moving a setting", () => {
  const late = "gpu-targets-set-too-late";

  it.each([
    "set(GPU_TARGETS ${GPU_TARGETS})\nlist(APPEND GPU_TARGETS gfx942)",
    "set(V 1)\nif(BIG)\nset(GPU_TARGETS gfx90a)\nset(V 2)\nendif()",
    "set(W ${V})\nif(BIG)\nset(GPU_TARGETS gfx90a)\nlist(APPEND V 2)\nendif()",
    "add_library(b b.cpp)\nif(BIG)\nset(GPU_TARGETS gfx90a)\nset(CMAKE_CXX_STANDARD 20)\nendif()",
  ])("is not offered past a use of what it writes: %j", async (text) => {
    expect((await titlesFor(cmake(`${find}\n${text}\n${target}\n${link}`), late)).join()).not.toContain("Move");
  });

  it("passes statements that have nothing to do with it", () => {
    const setting = "list(APPEND GPU_TARGETS gfx942)\n";
    return expectFix(cmake(`⟦→${setting}⟧${find}\nset(V 1)\n${target}\n⟦${setting}→⟧${link}`), late, "Move");
  });
});

describe("a list of targets", () => {
  it.each(['if(USE_HIP)\nset(more gfx942)\nelse()\nset(more "")\nendif()', 'set(more "")'])(
    "keeps a comma that a target may follow, after %j",
    async (setUp) => {
      const text = `${setUp}\nadd_compile_options(--offload-arch=gfx90a,\${more})`;
      const titles = (await titlesFor(cmake(text), "gpu-list-separator")).join();
      expect(titles).toContain("Ignore");
      expect(titles).not.toContain("Change");
    },
  );

  it("is not joined with its brackets", async () => {
    const text = `${target}\nset_target_properties(mill PROPERTIES HIP_ARCHITECTURES "gfx90a" [[gfx942]] [[gfx908]])`;
    const titles = await titlesFor(cmake(text), "gpu-list-split");
    expect(titles.length).toBeGreaterThan(0);
    expect(titles.filter((title) => !title.startsWith("Ignore"))).toEqual([]);
  });
});
