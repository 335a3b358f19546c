import { describe, expect, it, vi } from "vitest";
import { formatOf } from "../../server/src/formats";
import { loadGrammar, withTree } from "../../server/src/languages/treeSitter";
import { rules } from "../../server/src/rules";
import { Budget } from "../../server/src/values/budget";
import { setting } from "../../server/src/values/conditions";
import { and, anyOf } from "../../server/src/values/guard";
import { recipeOf } from "../editing/recipes";
import { findingsOf } from "../support/check";
import { withMistakes } from "./corpus";
import { hostile } from "./hostile.mjs";

const typo = "set(GPU_TARGETS gfx924)\n";
const huge = typo + "# padding\n".repeat(220_000);
const brief = async (files) => (await findingsOf(files)).map(({ span, code }) => `${span.file.slice(9)} ${code}`);
const noticesOf = async (files) =>
  (await findingsOf(files)).filter(({ code }) => code === "limit-exceeded").map(({ message }) => message);

describe("the notice names the limit", () => {
  it.each([
    ["recursion", "200 levels of nesting"],
    ["loop", "1,000,000 evaluation steps"],
    ["doubling", "1,000,000 characters in a value"],
    ["alternatives", "64 alternatives of a value"],
  ])("for %s", async (kind, limit) => {
    const { file, around, texts } = hostile.CMake;
    expect(await noticesOf({ [file]: around(texts[kind]) })).toEqual([expect.stringContaining(limit)]);
  });

  it("for a large file, while the others are still checked", async () => {
    const files = { "a.cmake": huge, "b.cmake": typo };
    expect(await brief(files)).toEqual(["a.cmake limit-exceeded", "b.cmake unknown-gfx-arch"]);
    expect(await noticesOf(files)).toEqual([expect.stringContaining("2,097,152 bytes")]);
  });

  it("where a large file is included", async () => {
    const findings = await findingsOf({ "CMakeLists.txt": `${typo}include(big.cmake)`, "big.cmake": huge });
    expect(findings[1]).toMatchObject({
      span: { start: typo.length },
      message: expect.stringMatching(/^big.cmake was not read/),
    });
  });
});

it("says nothing of a large file without ROCm", async () => {
  expect(await brief({ "a.cmake": huge.slice(typo.length) })).toEqual([]);
});

it("says nothing of a large file whose hashes spell a word of ROCm", async () => {
  const hashes = `# "${"0gfx6hsa7".padEnd(52, "a")}" "sha256-Zm9v+hip/gfx9="\n`;
  const files = { "CMakeLists.txt": `${typo}include(big.cmake)`, "big.cmake": hashes + huge.slice(typo.length) };
  expect((await findingsOf(files)).map(({ code }) => code)).toEqual(["unknown-gfx-arch"]);
});

describe("a fault is reported, and costs no other findings,", () => {
  const spec = withMistakes(recipeOf("RPM"));
  const failing = (owner, method) =>
    vi.spyOn(owner, method).mockImplementationOnce(() => {
      throw new TypeError("broken");
    });

  it("in a reader", async () => {
    failing(await formatOf("a.spec"), "read");
    expect(await brief({ "a.spec": spec, "b.cmake": typo })).toEqual([
      "a.spec internal-error",
      "b.cmake unknown-gfx-arch",
    ]);
  });

  it("in a rule", async () => {
    failing(
      rules.find(({ code }) => code === "invalid-target-id"),
      "check",
    );
    expect(await brief({ "a.cmake": typo })).toEqual(["a.cmake internal-error", "a.cmake unknown-gfx-arch"]);
  });

  it("in WebAssembly", async () => {
    await loadGrammar("nix");
    const readOutsideMemory = (tree) => Object.assign(tree, { 0: 2 ** 31 - 8 }).rootNode;
    expect(() => withTree("nix", "a = 1", readOutsideMemory)).toThrow(WebAssembly.RuntimeError);
    expect(await brief({ "default.nix": withMistakes(recipeOf("Nix")) })).toContain("default.nix unknown-gfx-arch");
  });
});

it("counts work on conditions as steps, however few statements ask for it", () => {
  const budget = new Budget();
  budget.step(undefined, 990_000);
  const [left, right] = ["a", "b"].map((name) => anyOf(Array.from({ length: 40 }, (_, at) => setting(at + name))));
  expect(() => {
    for (let statement = 0; statement < 5000; statement++) {
      and(left, right);
      budget.step();
    }
  }).toThrow("evaluation steps");
});

describe("a project's copy of a well-known find module", () => {
  const withModule = (text) => ({
    "CMakeLists.txt": `project(a NONE)\nset(CMAKE_MODULE_PATH \${CMAKE_SOURCE_DIR})\nfind_package(Boost)\n${typo}`,
    "FindBoost.cmake": `${text}\nwhile(TRUE)\nendwhile()\n`,
  });

  it("is passed over", async () => expect(await brief(withModule(""))).toEqual(["CMakeLists.txt unknown-gfx-arch"]));

  it("is run if it has to do with ROCm", async () =>
    expect(await brief(withModule("find_package(hip)"))).toEqual(["FindBoost.cmake limit-exceeded"]));
});
