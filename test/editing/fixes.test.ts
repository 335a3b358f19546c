import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { rules } from "../../server/src/rules";
import { installFiles } from "../install/layouts";
import { temporaryFolder } from "../support/folders";
import { recipeOf } from "./recipes";
import { actionsFor, apply, codesOf, expectFix, openFirst, titlesFor, wholeFile } from "./support";

const cmake = (text) => ({ "CMakeLists.txt": text });
const isExemption = (title) => title.startsWith("Ignore ");
const missing = "missing-rocm-dependency";

/** The rules whose example takes a decision or a rewrite that only the author can make. */
const withoutEdit = [
  "unsupported-gfx-arch",
  "fragile-version-comparison",
  "gpu-targets-detected",
  "removed-rocm-component",
];

it.each(rules)("every fix for the example of $code removes it and brings nothing new", async ({ code, example }) => {
  const config = JSON.stringify({ rocm: example.rocm });
  const { server, name } = await openFirst({ [example.file]: example.failing, ".rocm-lint.json": config });
  const before = await server.diagnostics(name);
  const finding = before.find((each) => each.code === code);
  const actions = await actionsFor(server, name, finding);
  const mending = actions.filter(({ title }) => !isExemption(title));
  expect(mending.length > 0).toBe(!withoutEdit.includes(code));
  expect(actions.length - mending.length).toBe(2);
  for (const action of actions) {
    await apply(server, action);
    await server.open(name);
    const after = codesOf(await server.diagnostics(name));
    expect(after.filter((each) => each === code).length, action.title).toBeLessThan(
      codesOf(before).filter((each) => each === code).length,
    );
    expect(codesOf(before), action.title).toEqual(expect.arrayContaining(after));
    await server.open(".rocm-lint.json", config);
    await server.open(name, example.failing);
  }
});

describe("in CMake", () => {
  it("finds a package in the letter case and spacing of its neighbour", () =>
    expectFix(
      cmake(`PROJECT( mill CXX )
IF( USE_GPU )
  FIND_PACKAGE( hip REQUIRED ) # the runtime⟦→
  FIND_PACKAGE( rocfft REQUIRED )⟧
  ADD_EXECUTABLE( mill mill.cpp )
  TARGET_LINK_LIBRARIES( mill roc::rocfft )
ENDIF()
`),
      missing,
      "find_package(rocfft)",
    ));

  it("does not find a package in a function whose results end with it", () =>
    expectFix(
      cmake(`project(mill CXX)
function(look)
  find_package(hip CONFIG REQUIRED)
endfunction()
look()
add_executable(mill mill.cpp)
⟦→find_package(rocfft CONFIG REQUIRED)
⟧target_link_libraries(mill roc::rocfft)
`),
      missing,
      "find_package(rocfft)",
    ));

  const calling = { "main.cpp": "#include <hsa/hsa.h>\nint main() { return hsa_init(); }\n" };

  it("adds the HSA runtime to a target's libraries", () =>
    expectFix(
      {
        ...cmake(`project(agents CXX)
find_package(hip CONFIG REQUIRED)
add_executable(agents main.cpp)
target_link_libraries(agents
  PRIVATE
    hip::host⟦→
    hsa-runtime64::hsa-runtime64⟧
)
`),
        ...calling,
      },
      "missing-hsa-runtime",
      "Link agents",
    ));

  it("both finds and links the HSA runtime", () =>
    expectFix(
      {
        ...cmake(`project(agents CXX) # for HSA
⟦→find_package(hsa-runtime64 CONFIG REQUIRED)
⟧add_executable(\${PROJECT_NAME} main.cpp)⟦→
target_link_libraries(\${PROJECT_NAME} PRIVATE hsa-runtime64::hsa-runtime64)⟧
`),
        ...calling,
      },
      "missing-hsa-runtime",
      "Link agents",
    ));

  const late = (early, setting) =>
    cmake(`project(blur CXX)
${early}# The runtime
find_package(hip CONFIG REQUIRED)${setting}
add_executable(blur blur.cpp)
target_link_libraries(blur PRIVATE hip::device)
`);

  it("moves a late setting with its comment and its condition", () => {
    const block = "# Our cluster\nif(NOT CUSTOM)\n  set(GPU_TARGETS gfx90a)\nendif()";
    return expectFix(late(`⟦→${block}\n⟧`, `⟦\n${block}→⟧`), "gpu-targets-set-too-late", "Move");
  });

  it("does not move a setting above what it reads", async () => {
    const files = late("", "\nset(gpus gfx90a)\nset(GPU_TARGETS ${gpus})");
    expect((await titlesFor(files, "gpu-targets-set-too-late")).every(isExemption)).toBe(true);
  });

  it.each([
    `add_custom_target(inner COMMAND cmake ⟦-DGPU_TARGETS=\${gpus}→"-DGPU_TARGETS=\${gpus}"⟧ ..⟦→ VERBATIM⟧)`,
    `add_custom_target(inner COMMAND cmake "-DGPU_TARGETS=\${gpus}" ..⟦→ VERBATIM⟧)`,
    `ExternalProject_Add(inner ⟦CMAKE_ARGS -DGPU_TARGETS=\${gpus}→CMAKE_CACHE_ARGS "-DGPU_TARGETS:STRING=\${gpus}"⟧)`,
    `ExternalProject_Add(inner
  CMAKE_ARGS⟦ "-DGPU_TARGETS=\${gpus}"→⟧ -DTESTS=OFF
  SOURCE_DIR inner⟦→
  CMAKE_CACHE_ARGS "-DGPU_TARGETS:STRING=\${gpus}"⟧
)`,
  ])("keeps a list whole in %s", (statement) =>
    expectFix(cmake(`project(outer)\nset(gpus gfx90a gfx942)\n${statement}\n`), "gpu-list-split", "Keep the list"),
  );

  it.each([
    ["rocm-major-mismatch", "find_package(hip⟦ 5.7→⟧ CONFIG)"],
    ["rocm-major-mismatch", "link_libraries(/opt/rocm/lib/⟦libamdhip64.so.5→libamdhip64.so⟧)"],
    ["package-name-case", "find_package(⟦rocmcmakebuildtools→ROCmCMakeBuildTools⟧ CONFIG)"],
    ["removed-rocm-component", "find_package(⟦ROCM→ROCmCMakeBuildTools⟧ CONFIG)"],
  ])("mends %s in %s", (code, text) => expectFix({ ...cmake(text), ".rocm-lint.json": '{"rocm": "6.4.3"}' }, code, ""));

  it("edits the file in which the value was written", () =>
    expectFix(
      {
        "gpus.cmake": `set(gpus ⟦gfx90A→gfx90a⟧)\n`,
        ...cmake("project(mill)\ninclude(gpus.cmake)\nset(CMAKE_HIP_ARCHITECTURES ${gpus})\n"),
      },
      "unknown-gfx-arch",
      "gfx90a",
    ));

  it("puts an ignore comment outside a string of several lines", () =>
    expectFix(
      cmake(`⟦→# rocm-lint: ignore unknown-gfx-arch\n⟧set(CMAKE_HIP_ARCHITECTURES "gfx90a;\\\ngfx924")\n`),
      "unknown-gfx-arch",
      "here",
    ));

  it("writes no comment into a preset", async () => {
    const presets = { version: 3, configurePresets: [{ name: "a", cacheVariables: { GPU_TARGETS: "gfx924" } }] };
    const files = { "CMakePresets.json": JSON.stringify(presets), ...cmake("project(mill)\nfind_package(hip)\n") };
    const titles = await titlesFor(files, "unknown-gfx-arch");
    expect(titles).toContain("Change to gfx942");
    expect(titles.filter(isExemption)).toEqual([]);
  });
});

describe("a value with other uses", () => {
  it("is not replaced where it also names the C++ compiler", async () => {
    const files = cmake("set(cc hipcc)\nset(CMAKE_CXX_COMPILER ${cc})\nset(CMAKE_HIP_COMPILER ${cc})\nproject(a HIP)");
    expect((await titlesFor(files, "hipcc-as-hip-compiler")).every(isExemption)).toBe(true);
  });

  it("does not get a separator that its other consumer refuses", async () => {
    const files = cmake(`set(gpus "gfx90a;gfx942")
set(ENV{HCC_AMDGPU_TARGET} "\${gpus}")
set(LIBOMPTARGET_AMDGCN_GFXLIST "\${gpus}")`);
    expect((await titlesFor(files, "gpu-list-separator")).every(isExemption)).toBe(true);
  });
});

describe("in recipes", () => {
  const changed = (format, ...replacements) => {
    const { file, text, needs } = recipeOf(format);
    return { [file]: replacements.reduce((result, [old, next]) => result.replace(old, () => next), text({ needs })) };
  };
  const quoted = (format, old, next) => ({
    [recipeOf(format).file]: recipeOf(format)
      .text()
      .replace(old, () => next),
  });

  it.each([
    ["RPM", '"%{gpus}"', '⟦→"⟧%{gpus}⟦→"⟧'],
    ["PKGBUILD", '"${gpus}" .', '⟦→"⟧gfx90a;gfx942⟦→"⟧ .'],
    ["ebuild", 'local mycmakeargs=( -DGPU_TARGETS="${gpus}" )', 'cmake -DGPU_TARGETS=⟦→"⟧gfx90a;gfx942⟦→"⟧'],
    ["conda", '"{{ gpus }}"', '⟦→"⟧{{ gpus }}⟦→"⟧'],
    ["EasyBuild", '"%s"', '⟦→"⟧%s⟦→"⟧'],
    ["EasyBuild", `'-DGPU_TARGETS="%s"'`, `"-DGPU_TARGETS=⟦→'⟧%s⟦→'⟧"`],
    ["Nix", 'cmakeFlags = [ "-DGPU_TARGETS=${gpus}" ]', "buildPhase = ''cmake -DGPU_TARGETS=⟦→\"⟧${gpus}⟦→\"⟧ .''"],
  ])("%s quotes a list for the shell in place of %s", (format, old, next) =>
    expectFix(quoted(format, old, next), "gpu-list-split", "Keep the list"),
  );

  it.each([
    [
      "RPM",
      "by its CMake name",
      [
        /(BuildRequires: {2}rocm.*\n)+/,
        "BuildRequires:\tcmake(hip)⟦→\nBuildRequires:\tcmake(rocblas)⟧\nBuildRequires: rocm-runtime-devel\n",
      ],
    ],
    [
      "RPM",
      "outside a conditional",
      [
        /BuildRequires: {2}cmake\n(.*\n){2}/,
        "BuildRequires:  cmake⟦→\nBuildRequires:  rocblas-devel⟧\n%if 0%{?suse_version}\nBuildRequires: rocm-hip-devel rocm-runtime-devel\n%endif\n",
      ],
    ],
    [
      "RPM",
      "as the first one",
      [/\n(BuildRequires.*\n)+/, "⟦→\nBuildRequires:  rocblas-devel⟧\n"],
      [/%cmake.*/, "make"],
    ],
    [
      "Spack",
      "under the variant",
      [
        'depends_on("hip")',
        `variant('rocm')\n    depends_on('hip', when='+rocm')⟦→\n    depends_on('rocblas', when='+rocm')⟧`,
      ],
      [/root = [^]*/, 'if "+rocm" in self.spec:\n            return [self.spec["rocblas"].prefix]\n'],
    ],
    [
      "Spack",
      "in the loop over versions",
      [
        /version\("1.0"\)\n.*/,
        `version("6.4.1")\n    for ver in ["6.4.1"]:\n        depends_on(f"hip@{ver}", when=f"@{ver}")⟦→\n        depends_on(f"rocblas@{ver}", when=f"@{ver}")⟧`,
      ],
    ],
    [
      "Guix",
      "with a label",
      [
        "(list rocm-hip-runtime)",
        '\n     `(("hip" ,rocm-hip-runtime)⟦→\n       ("rocblas" ,rocblas)⟧\n       ("zlib" ,zlib))',
      ],
    ],
    [
      "Guix",
      "with its module, in a new field",
      ["\n  #:use-module (gnu packages rocm-libs)", "⟦→\n  #:use-module (gnu packages rocm-libs)⟧"],
      ["    (inputs (list rocm-hip-runtime))", '⟦→    (inputs (list rocblas))\n⟧    (synopsis "Mill")'],
      [/\(string-append.*gpus\)/, ""],
    ],
    ["PKGBUILD", "on a line of its own", [/depends=.*/, "depends=(\n  hip-runtime-amd # kernels⟦→\n  rocblas⟧\n)"]],
    [
      "conda",
      "with its neighbour's pin and selector",
      ["- hip-devel", "- hip-devel 6.4.*  # [linux]⟦→\n    - rocblas 6.4.*  # [linux]⟧"],
      [" .\n", " .  # [linux]\n"],
    ],
    ["Nix", "inside with", ["[ rocmPackages.clr ]", "with rocmPackages; [\n    clr⟦→\n    rocblas⟧\n  ]"]],
    ["Nix", "as an argument too", ["rocmPackages }", "clr⟦→, rocblas⟧ }"], ["rocmPackages.clr", "clr⟦→ rocblas⟧"]],
  ])("%s adds a dependency %s", (format, _, ...replacements) =>
    expectFix(changed(format, ...replacements), missing, "rocblas"),
  );

  const spack = (body) => ({
    "package.py": `from spack.package import *\n\nclass Mill(CMakePackage, ROCmPackage):\n${body}\n`,
  });

  it.each([
    `f"-DGPU_TARGETS={⟦gpus→';'.join(gpus)⟧}"`,
    `"-DGPU_TARGETS={0}".format(⟦gpus→";".join(gpus)⟧)`,
    `"-DGPU_TARGETS=" + "⟦ →;⟧".join(gpus)`,
  ])("Spack joins its targets in %s", (argument) => {
    const method = `    def cmake_args(self):
        gpus = self.spec.variants["amdgpu_target"].value
        return [${argument}]`;
    return expectFix(spack(method), "gpu-list-separator", "Join");
  });

  it("Spack adds a version to its loop", () =>
    expectFix(
      spack(`    version("6.4.1")
    version("6.4.0")
    version("6.3.3")
    for ver in [
        "6.3.3",
        "6.4.0",⟦→
        "6.4.1",⟧
    ]:
        depends_on(f"hip@{ver}", when=f"@{ver}")`),
      "version-lockstep",
      "Add 6.4.1",
    ));

  it("Spack passes its targets on", () =>
    expectFix(
      spack(`    depends_on("rocblas", when="+rocm")⟦→
    for gpu in ROCmPackage.amdgpu_targets:
        depends_on(f"rocblas amdgpu_target={gpu}", when=f"amdgpu_target={gpu} +rocm")⟧`),
      "gpu-targets-not-forwarded",
      "Pass each",
    ));

  it("puts an ignore comment above a continued command", () =>
    expectFix(
      quoted("RPM", /%cmake.*/, "⟦→# rocm-lint: ignore unknown-gfx-arch\n⟧%cmake \\\n  -DGPU_TARGETS=gfx924"),
      "unknown-gfx-arch",
      "here",
    ));
});

describe("allowing a target", () => {
  const failing = cmake("set(CMAKE_HIP_ARCHITECTURES gfx1777)\n");

  it.each([
    '{\r\n\t"rocm": "6.4.3"⟦→,\r\n\t"extraTargets": [\r\n\t\t"gfx1777"\r\n\t]⟧\r\n}\r\n',
    '{\n    "extraTargets": [\n        "gfx1776"⟦→,\n        "gfx1777"⟧\n    ],\n    "exclude": ["a"]\n}',
  ])("keeps what the config holds", (config) =>
    expectFix({ ...failing, ".rocm-lint.json": config }, "unknown-gfx-arch", "Allow gfx1777"),
  );

  it("creates a config in the workspace folder", async () => {
    const { server, name } = await openFirst({ "deep/CMakeLists.txt": failing["CMakeLists.txt"] });
    const actions = await actionsFor(server, name, (await server.diagnostics(name))[0]);
    const [create, { edits }] = actions.find(({ title }) => title.startsWith("Allow")).edit.documentChanges;
    expect(create).toEqual({ kind: "create", uri: server.uriOf(".rocm-lint.json") });
    await server.open(".rocm-lint.json", edits[0].newText);
    await server.open(name);
    expect(await server.diagnostics(name)).toEqual([]);
  });

  it("leaves a broken config alone", async () => {
    const titles = await titlesFor({ ...failing, ".rocm-lint.json": "{" }, "unknown-gfx-arch");
    expect(titles.filter((title) => title.startsWith("Allow"))).toEqual([]);
  });
});

it("offers to select an install only to the client that can", async () => {
  const settings = { installPath: temporaryFolder(installFiles()) };
  const files = cmake("set(CMAKE_HIP_ARCHITECTURES gfx1201)\n");
  const initializationOptions = { editor: { colouredLanguages: [] } };
  const title = "Select a matching ROCm install";
  expect(await titlesFor(files, "unsupported-gfx-arch", { settings, initializationOptions })).toContain(title);
  expect(await titlesFor(files, "unsupported-gfx-arch", { settings })).not.toContain(title);
});

it("corrects a name although the ROCm in use cannot build what was meant", async () => {
  const files = { ...cmake("set(CMAKE_HIP_ARCHITECTURES gfx924)\n"), ".rocm-lint.json": '{"rocm": "5.2.3"}' };
  expect(await titlesFor(files, "unknown-gfx-arch")).toContain("Change to gfx942");
});

it("fixes all that is certain, and no more", async () => {
  const { server, name } = await openFirst(cmake("set(CMAKE_HIP_ARCHITECTURES gfx90A gfx924 GFX1030)\n"));
  const context = { diagnostics: [], only: ["source.fixAll"] };
  const [action, ...others] = await server.ask("codeAction", name, { range: wholeFile, context });
  expect([action.kind, others]).toEqual(["source.fixAll.rocm", []]);
  expect(await apply(server, action)).toEqual(cmake("set(CMAKE_HIP_ARCHITECTURES gfx90a gfx924 gfx1030)\n"));
  expect(await server.ask("codeAction", name, { range: wholeFile, context })).toEqual([]);
});

it("links a code to its entry in the installed rule reference", async () => {
  const linkFor = async (options) => {
    const { server, name } = await openFirst(cmake("set(GPU_TARGETS gfx924)"), options);
    return new URL((await server.diagnostics(name))[0].codeDescription.href);
  };
  expect((await linkFor()).href).toBe(`${pathToFileURL("docs/rules.md")}#unknown-gfx-arch`);
  const link = await linkFor({ initializationOptions: { editor: { colouredLanguages: [] } } });
  expect(readFileSync(link, "utf8").split("\n")[link.hash.slice("#L".length) - 1]).toBe("## unknown-gfx-arch");
});
