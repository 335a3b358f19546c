import { expect, it } from "vitest";
import { code } from "../../server/src/editing/hover/markdown";
import { installFiles } from "../install/layouts";
import { temporaryFolder } from "../support/folders";
import { openFirst, wholeFile } from "./support";

async function hover(text, options, others) {
  const { server, name, position } = await openFirst({ "CMakeLists.txt": text, ...others }, options);
  return (await server.ask("hover", name, { position }))?.contents.value;
}

it("gives a target's products, family, wavefront size, features and releases", async () => {
  const text = await hover("set(GPU_TARGETS gfx9‸0a:xnack+)");
  for (const fact of [
    "Instinct MI210",
    "Family: CDNA2",
    "Wavefront size: 64",
    "`sramecc`, `xnack`",
    "`xnack+`: runs only",
  ]) {
    expect(text).toContain(fact);
  }
  expect(text).toMatch(/Built by: ROCm 4\.\d to \d.*\n- Supported by AMD: ROCm \d/);
  expect(text).not.toContain("chosen install");
});

it("does not let the end of its knowledge look like the end of support", async () => {
  expect(await hover("set(GPU_TARGETS gfx9‸42)")).toContain("not known for later releases");
  expect(await hover("set(GPU_TARGETS gfx9‸06)")).not.toContain("not known for later releases");
});

it("says whether the chosen install builds a target", async () => {
  const settings = { installPath: temporaryFolder(installFiles()) };
  expect(await hover("set(GPU_TARGETS gfx9‸42)", { settings })).toMatch(/chosen install .* builds it/);
  expect(await hover("set(GPU_TARGETS gfx9‸08)", { settings })).toMatch(/chosen install .* \*\*cannot\*\* build it/);
});

it.each(["find_package(roc‸blas)", "target_link_libraries(a roc::roc‸blas)"])(
  "gives all names of a component on %s",
  async (text) => {
    const shown = await hover(text);
    for (const fact of [
      "`find_package(rocblas)`",
      "`roc::rocblas`",
      "Fedora",
      "`rocblas-devel`",
      "Gentoo: `sci-libs/rocBLAS`",
    ]) {
      expect(shown).toContain(fact);
    }
  },
);

it("gives each value of a variable with its condition", async () => {
  const text = `option(BIG "" ON)
if(BIG)
  set(gpus gfx942)
else()
  set(gpus gfx1030)
endif()
set(GPU_TARGETS \${gp‸us})`;
  expect(await hover(text)).toBe("`gpus` evaluates to\n\n- `gfx942` if `BIG` is on\n- `gfx1030` if `BIG` is off");
});

it("says in plain words that a cache variable may be given", async () => {
  const shown = await hover('set(G gfx90a CACHE STRING "")\nset(GPU_TARGETS ${‸G})');
  expect(shown).toContain("- `gfx90a` if `G` is not given");
  expect(shown).toContain("if `G` is given");
});

it("lists the items of a list that many options add to", async () => {
  const options = [0, 1, 2, 3, 4, 5, 6].map(
    (n) => `option(O${n} "")\nif(O${n})\nlist(APPEND gpus gfx103${n})\nendif()\n`,
  );
  const shown = await hover(`set(gpus gfx90a)\n${options.join("")}set(GPU_TARGETS \${gp‸us})`);
  expect(shown).toContain("- `gfx90a`\n- `gfx1030` if `O0` is on\n");
});

it("knows a variable in a file that has no word of ROCm", async () => {
  const files = {
    "sub/CMakeLists.txt": "message(${gp‸us})",
    "CMakeLists.txt": "project(a)\nset(gpus gfx90a)\nadd_subdirectory(sub)",
  };
  const { server, name, position } = await openFirst(files);
  expect((await server.ask("hover", name, { position })).contents.value).toContain("`gfx90a`");
});

it.each([
  "find_package(hip)\nfind_package(Bo‸ost)",
  "find_package(hip)\nadd_subdirectory(h‸ip)",
  "find_package(hip)\nadd_library(a conv_gfx‸90a.s)",
  "find_package(hip)\nadd_library(a gfx‸90a/conv.s)",
  "find_package(hip)\nset(CMAKE_CXX_STA‸NDARD 17)",
  "find_package(hip) # for gfx‸90a",
  "set(GPU_AR‸CHS 80 90)",
])("is silent in %j", async (text) => {
  expect(await hover(text)).toBeUndefined();
});

it("shows a file's text as text", async () => {
  expect(await hover('set(gp‸us "gfx90a;`` [a](command:b) <img>\n# c")')).toBe(
    "`gpus` evaluates to ``` gfx90a;`` [a](command:b) <img> # c ```",
  );
  expect(code("`")).toBe("`` ` ``");
});

it("turns inlay hints off by a setting, and has the editor ask again", async () => {
  const { server, name } = await openFirst({ "CMakeLists.txt": "set(GPU_TARGETS gfx908 gfx11-generic gfx924)" });
  const labels = async () => (await server.ask("inlayHint", name, { range: wholeFile })).map(({ label }) => label);
  expect(await labels()).toEqual(["MI100", "RDNA3/RDNA3.5"]);
  await server.changeSettings({ inlayHints: false });
  expect(await labels()).toEqual([]);
  expect(server.received.map(({ method }) => method)).toContain("workspace/inlayHint/refresh");
});
