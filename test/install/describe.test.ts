import { existsSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { checkTargets } from "../../server/src/install/checkTargets";
import { describeInstall } from "../../server/src/install/describe";
import { temporaryFolder } from "../support/folders";
import { describeWith } from "../support/needs";
import { installFiles, under } from "./layouts";

const theRock = { hip: [7, 14], compiler: "lib/llvm/bin/clang++", bitcode: "lib/llvm/amdgcn/bitcode" };
const multiarch = "lib/x86_64-linux-gnu";

const layouts = [
  {
    name: "AMD's versioned directory",
    root: "opt/rocm-6.4.1",
    places: { compiler: "llvm/bin/clang++", bitcode: "amdgcn/bitcode" },
    more: { ".info/version": "6.4.1-83\n" },
    expected: { layout: "amd", rocmVersion: "6.4.1", hipVersion: "6.4.43484" },
  },
  {
    name: "AMD's core directory",
    root: "opt/rocm/core-10.0",
    places: { ...theRock, hip: [7, 15] },
    more: { ".info/version": "10.0.0\n" },
    expected: { layout: "amd", rocmVersion: "10.0.0", hipVersion: "7.15.43484" },
  },
  {
    name: "a wheel",
    root: "venv/lib/python3.12/site-packages/_rocm_sdk_devel",
    places: theRock,
    more: { "../rocm_sdk_core-7.14.1.dist-info/METADATA": "" },
    expected: { layout: "pip", rocmVersion: "7.14.1" },
  },
  {
    name: "Fedora",
    root: "usr",
    places: {
      lib: "lib64",
      compiler: "lib64/rocm/llvm/bin/clang++",
      bitcode: "lib64/rocm/llvm/lib/clang/19/amdgcn/bitcode",
    },
    more: {
      "bin/clang++": "",
      "include/rocm_version.h": ["MAJOR 6", "MINOR 4", "PATCH 2"]
        .map((each) => `#define ROCM_VERSION_${each}`)
        .join("\n"),
    },
    expected: { layout: "distribution", rocmVersion: "6.4.2" },
  },
  {
    name: "Debian with several clangs",
    root: "usr",
    places: {
      hip: [5, 7],
      lib: multiarch,
      clang: 17,
      compiler: "bin/clang++-17",
      bitcode: "lib/llvm-17/lib/clang/17/amdgcn/bitcode",
    },
    more: { "bin/clang++": "", "bin/clang++-19": "" },
    expected: { layout: "distribution", rocmVersion: "5.7" },
  },
  {
    name: "Gentoo",
    root: "usr",
    places: { lib: "lib64", compiler: "lib/llvm/19/bin/clang++", bitcode: "lib/amdgcn/bitcode" },
    more: { "lib/llvm/20/bin/clang++": "" },
    expected: { layout: "distribution", rocmVersion: "6.4" },
  },
  {
    name: "a folder with an odd name",
    root: "my [rocm] $x (1)*",
    places: theRock,
    expected: { layout: "other", rocmVersion: "7.14" },
  },
];

describe("describing an install", () => {
  it.each(layouts)("reads $name", ({ root, places, more, expected }) => {
    const path = join(temporaryFolder(under(root, { ...installFiles(places), ...more })), root);
    expect(describeInstall(path)).toMatchObject({
      ...expected,
      root: path,
      compiler: join(path, places.compiler),
      deviceLibraries: join(path, places.bitcode),
      cmakePackages: { hip: join(path, places.lib ?? "lib", "cmake/hip") },
      components: ["hip", "hsa-runtime64", "device-libs", "llvm", "hipcc"],
      targets: ["gfx90a", "gfx942"],
      lacks: [],
    });
  });

  it("finds none in an ordinary folder, a file or nothing", () => {
    const root = temporaryFolder({ "bin/clang++": "", "lib/libz.so": "" });
    for (const path of [root, join(root, "lib/libz.so"), join(root, "gone")]) {
      expect(describeInstall(path)).toBeUndefined();
    }
  });

  it("names each lack, with the distribution's package", () => {
    const root = join(temporaryFolder(under("usr", { ...installFiles(), "bin/dpkg": "" })), "usr");
    for (const name of ["lib/libhsa-runtime64.so", "lib/cmake/hsa-runtime64", "llvm/bin/clang++"]) {
      rmSync(join(root, name), { recursive: true });
    }
    symlinkSync("gone", join(root, "llvm/bin/clang++"));
    const { components, lacks } = describeInstall(root);
    expect(components).not.toContain("hsa-runtime64");
    expect(lacks).toEqual([
      { what: "the HIP compiler (clang++)", remedy: expect.stringContaining("package hipcc") },
      { what: "the HSA runtime", remedy: expect.stringContaining("package libhsa-runtime-dev") },
    ]);
  });
});

describe("checking targets", () => {
  it("needs no install to find faults in the names", () => {
    expect(checkTargets({ targets: ["gfx90a", "gfx1100"] })).toEqual([]);
    expect(checkTargets({ targets: ["gfx924", "gfx11", "gfx1030:xnack+", "gfx90a", "gfx90a:xnack+"] })).toEqual([
      expect.stringContaining("the nearest is gfx942"),
      expect.stringContaining("family"),
      expect.stringContaining("has no xnack"),
      expect.stringContaining("cannot be built together"),
    ]);
  });

  it("believes the install's bitcode over the catalog", () => {
    const installRoot = temporaryFolder(installFiles({ targets: ["803", "11-generic", "1400"] }));
    expect(checkTargets({ targets: ["fiji", "gfx11-generic", "gfx1400", "amdgcnspirv"], installRoot })).toEqual([]);
    expect(checkTargets({ targets: ["gfx12-generic"], installRoot })).toEqual([
      `ROCm 6.4 at ${installRoot} has no device library for gfx12-generic.`,
    ]);
  });

  it("says when the install has vanished", () => {
    const installRoot = join(temporaryFolder(), "gone");
    expect(checkTargets({ targets: ["gfx90a"], installRoot })).toEqual([`There is no ROCm install at ${installRoot}.`]);
  });
});

describeWith("Debian's ROCm", { "Debian 12's hipcc": existsSync(`/usr/${multiarch}/amdgcn/bitcode`) }, () => {
  it("can build, but not all that its clang lists", () => {
    expect(describeInstall("/usr")).toMatchObject({ rocmVersion: "5.2", compiler: "/usr/bin/clang++-15", lacks: [] });
    expect(checkTargets({ targets: ["gfx90a", "gfx1030", "gfx1100"], installRoot: "/usr" })).toEqual([
      "ROCm 5.2 at /usr cannot build gfx1100, which needs ROCm 5.3.",
    ]);
  });
});

const { ROCM_TEST_RUNTIME_ONLY, ROCM_TEST_ROCM6 } = process.env;

describeWith("conda-forge's runtime", { ROCM_TEST_RUNTIME_ONLY }, () => {
  it("is an install that cannot build", () => {
    const { layout, rocmVersion, lacks } = describeInstall(ROCM_TEST_RUNTIME_ONLY);
    expect([layout, rocmVersion]).toEqual(["conda", "6.1.0"]);
    expect(lacks.map(({ what }) => what)).toEqual([
      "the HIP compiler (clang++)",
      "the device libraries",
      "the HIP headers",
    ]);
  });
});

describeWith(
  "a buildable ROCm 6",
  { ROCM_TEST_ROCM6 },
  () => {
    it("is usable with only the HIP language's CMake package", () => {
      const { cmakePackages, targets, lacks } = describeInstall(ROCM_TEST_ROCM6);
      expect(cmakePackages.hip).toBeUndefined();
      expect(targets).toEqual(expect.arrayContaining(["gfx942", "gfx11-generic"]));
      expect(lacks).toEqual([]);
    });
  },
  { optional: true },
);
