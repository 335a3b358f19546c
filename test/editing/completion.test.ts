import fc from "fast-check";
import { expect, it } from "vitest";
import { completionsAt } from "../../server/src/editing/completion";
import { formatOf } from "../../server/src/formats";
import { startServer } from "../lsp/support";
import { recipes } from "./recipes";
import { askAt } from "./support";

const cmake = "CMakeLists.txt";
const inRocm = "find_package(hip)\n";

// Each text ends where the cursor is, with its quotes and brackets still open.
const offered = [
  [cmake, "find_package(hi", "hip"],
  [cmake, "FIND_PACKAGE(", "rocblas"],
  [cmake, "message(open\nfind_package(hsa", "hsa-runtime64"],
  [cmake, "target_link_libraries(a PRIVATE hi", "hip::device"],
  [cmake, "target_link_libraries(a\n  # the maths\n  roc::", "roc::rocblas"],
  [cmake, "target_link_libraries(a hipff", "hip::hipfft"],
  [cmake, "set(CMAKE_HI", "CMAKE_HIP_ARCHITECTURES"],
  [cmake, "set(GPU", "GPU_TARGETS"],
  [cmake, 'message("$ENV{RO', "ROCM_PATH"],
  [cmake, "set(CMAKE_HIP_ARCHITECTURES ", "gfx942"],
  [cmake, "set(GPU_TARGETS\n  gfx90a # MI200\n  rx7900", "gfx1100"],
  [cmake, 'set_target_properties(a PROPERTIES HIP_ARCHITECTURES "', "gfx942"],
  [cmake, "add_compile_options(--offload-arch=gfx90a,7900xtx", "gfx1100"],
  [cmake, "set(GPU_TARGETS gfx90a:xnack+:", "sramecc-"],
  [cmake, `${inRocm}if(arch STREQUAL "gfx`, "gfx942"],
  ["CMakePresets.json", '{"cacheVariables": {"GPU', "GPU_TARGETS"],
  ["CMakePresets.json", '{"cacheVariables": {"GPU_TARGETS": "', "gfx942"],
  ["CMakePresets.json", '{"cacheVariables": {"GPU_TARGETS": "gfx90a,', "gfx942"],
  ["PKGBUILD", "_gpus=${GPU_TARGETS:-", "gfx942"],
  ["a.nix", '{ rocmGpuArchs = [ "', "gfx942"],
  ["a.spec", "BuildRequires: gcc, hsa", "rocm-runtime-devel"],
  ["a.spec", "BuildRequires: cmake(rocb", "rocblas"],
  ["a.spec", "Requires: rocm-h", "rocm-hip"],
  ["a.spec", "%global amdgpu_targets gfx90a;", "gfx942"],
  ["a.spec", "It's new.\n%cmake \\\n  -DGPU_", "GPU_TARGETS"],
  ["a.spec", "export HIP_", "HIP_PATH"],
  ["package.py", 'depends_on("hsa', "hsa-rocr-dev"],
  ["package.py", "self.spec['rocb", "rocblas"],
  ["package.py", 'conflicts("+a", when="amdgpu_target=', "gfx942"],
  ["package.py", 'self.define("GPU', "GPU_TARGETS"],
  ["package.py", 'env.set("ROCM', "ROCM_PATH"],
  ["package.py", 'amdgpu_targets = [\n  "gfx90a",\n  "', "gfx942"],
  ["a.scm", "(package (inputs (list zlib ; packs\n rocr", "rocr-runtime"],
  ["a.scm", '(this-package-input "rocb', "rocblas"],
  ["a.scm", '(list "-DGPU', "GPU_TARGETS"],
  ["a.scm", `(define %amd-gpu-targets '("`, "gfx942"],
  ["PKGBUILD", "makedepends=(cmake\n 'hip-r", "hip-runtime-amd"],
  ["PKGBUILD", "cmake -D CMAKE_HIP_A", "CMAKE_HIP_ARCHITECTURES"],
  ["a-1.ebuild", 'RDEPEND="\n\trocm? ( >=rocbl', "sci-libs/rocBLAS"],
  ["a-1.ebuild", "if use amdgpu_targets_", "gfx942"],
  ["a-1.ebuild", 'echo "${HIP_', "HIP_PATH"],
  ["recipe.yaml", "requirements:\n  host:\n    - if: linux\n      then:\n        - rocb", "rocblas"],
  ["build.sh", "export ROCM", "ROCM_PATH"],
  ["a.eb", "builddependencies = [('CMake', '3'), ('rocb", "rocBLAS"],
  ["a.eb", "configopts = '-DGPU", "GPU_TARGETS"],
  ["a.nix", "{ buildInputs = [ rocb", "rocmPackages.rocblas"],
  ["a.nix", "{ buildInputs = with rocmPackages; [ hip", "clr"],
  ["a.nix", '{ a = "${rocmPackages.', "clr"],
  ["a.nix", '{ gpuTargets ? [ "', "gfx942"],
  ["a.nix", '(lib.cmakeFeature "GPU_TARGETS" "', "gfx942"],
];

const silent = [
  [cmake, "set("],
  [cmake, "set(CMAKE_"],
  [cmake, "find_package(h"],
  [cmake, "find_package(Boo"],
  [cmake, "target_link_libraries(a PRIVATE "],
  [cmake, "add_library(gfx"],
  [cmake, `${inRocm}set(ROCM_SEARCH_PATH "`],
  [cmake, `${inRocm}set(HIP_ARCHIVE "`],
  [cmake, `${inRocm}set(CHIP_TARGET "`],
  [cmake, "set(CMAKE_CUDA_ARCHITECTURES "],
  [cmake, `${inRocm}find_package(hip `],
  [cmake, `${inRocm}target_link_libraries(`],
  [cmake, `${inRocm}message("hi`],
  [cmake, `${inRocm}add_library(a conv_gfx`],
  [cmake, `${inRocm}# find_package(hi`],
  [cmake, `${inRocm}#[[\nfind_package(hi`],
  [cmake, 'set(GPU_TARGETS "gfx90a"'],
  [cmake, "set(GPU_TARGETS gfx90a)\n"],
  [cmake, 'set(GPU_TARGETS gfx90a CACHE STRING "'],
  [cmake, "set(GPU_TARGETS gfx1030:"],
  [cmake, "set(GPU_TARGETS gfx90a:sramecc+:xnack-:"],
  ["a.spec", "Name: a\nBuildRequires: rocm-hip >= "],
  ["a.spec", "Name: rocm-a\n%description\nFor hi"],
  ["a.spec", "%cmake -DGPU_TARGETS=gfx90a "],
  ["a.spec", "%global gpus gfx90a\n"],
  ["package.py", 'variant("hi'],
  ["package.py", 'depends_on("hip", when="ro'],
  ["package.py", "amdgpu_targets = "],
  ["package.py", 'conflicts("amdgpu_target=gfx1154'],
  ["package.py", 'conflicts("amdgpu_target=gfx90a:s'],
  ["a.scm", "(package (arguments (list roc"],
  ["meta.yaml", "about:\n  tags:\n    - roc"],
  ["a.nix", '{ gpuTargets = "gfx90a";'],
];

it("offers what belongs at each position, and nothing elsewhere", async () => {
  const server = await startServer();
  const labels = async (name, text) =>
    (await askAt(server, "completion", name, `${text}‸`)).items.map(({ label }) => label);
  for (const [name, text, label] of offered) expect.soft(await labels(name, text), text).toContain(label);
  for (const [name, text] of silent) expect.soft(await labels(name, text), text).toEqual([]);
});

it("replaces a product's name with its target", async () => {
  const { items } = await askAt(await startServer(), "completion", cmake, 'set(GPU_TARGETS "gfx90a;mi300‸")');
  const range = { start: { line: 0, character: 24 }, end: { line: 0, character: 29 } };
  expect(items).toMatchObject([
    { label: "gfx942", filterText: expect.stringMatching(/^mi300/), textEdit: { range, newText: "gfx942" } },
  ]);
});

it.each(["${GPU_TARGETS:-gfx9‸}", "${GPU_TARGETS-gfx9‸}"])("keeps the dash in %s", async (value) => {
  const { items } = await askAt(await startServer(), "completion", "PKGBUILD", `depends=(rocblas)\n${value}`);
  expect(items[0].textEdit.range.start).toEqual({ line: 1, character: value.indexOf("gfx") });
});

it("offers to replace the rest of a word to an editor that can", async () => {
  const capabilities = { textDocument: { completion: { completionItem: { insertReplaceSupport: true } } } };
  const server = await startServer({}, { capabilities });
  const { items } = await askAt(server, "completion", cmake, "set(GPU_TARGETS gfx9‸0a gfx1030)");
  const upTo = (character) => ({ start: { line: 0, character: 16 }, end: { line: 0, character } });
  expect(items[0].textEdit).toMatchObject({ insert: upTo(20), replace: upTo(22) });
});

it("offers no target as the key that follows a list of targets", async () => {
  const text = '{"cacheVariables": {"GPU_TARGETS": "gfx90a", "‸"}}';
  const { items } = await askAt(await startServer(), "completion", "CMakePresets.json", text);
  expect(items.filter(({ label }) => label.startsWith("gfx"))).toEqual([]);
});

it("does not pop up at a quote in a recipe that has nothing of ROCm", async () => {
  const context = { triggerKind: 2, triggerCharacter: '"' };
  const { items } = await askAt(await startServer(), "completion", "package.py", 'depends_on("‸")', { context });
  expect(items).toEqual([]);
});

it("replaces only the word at the cursor, wherever a file is cut or damaged", () => {
  const damage = fc.constantFrom("", '"', "'", "(", ")", "\\", "#", "''", "<<a", "[[", "gfx", "-D");
  const property = fc.asyncProperty(
    fc.constantFrom(...recipes),
    fc.nat(500),
    fc.nat(500),
    damage,
    async (recipe, at, cut, extra) => {
      const file = {
        path: `/${recipe.file}`,
        text: (recipe.text().slice(0, at) + extra + recipe.text().slice(at)).slice(0, cut),
      };
      const subject = { file, editing: (await formatOf(file.path)).editing(file), units: [] };
      for (const { start } of completionsAt(subject, file.text.length))
        expect(file.text.slice(start)).toMatch(/^[\w:/-]*$/);
    },
  );
  return fc.assert(property, { seed: 6, numRuns: 500 });
});
