import { describe, it } from "vitest";
import { expectFindings, expectQuiet } from "../support/check";

const error = ["error unknown-gfx-arch"];

describe(".rocm-lint.json", () => {
  const config = (settings) => ({ ".rocm-lint.json": JSON.stringify(settings) });

  it("allows extra targets", () =>
    expectQuiet({ "a.cmake": "set(GPU_TARGETS gfx1399:xnack+)", ...config({ extraTargets: ["gfx1399"] }) }));

  it("sets severities", () =>
    expectFindings(
      {
        "a.cmake": "set(GPU_TARGETS «gfx924» gfx1030:xnack+)",
        ...config({ rules: { "unknown-gfx-arch": "hint", "invalid-target-id": "off" } }),
      },
      ["hint unknown-gfx-arch"],
    ));

  it("applies the nearest one to each file of a project", () =>
    expectFindings(
      {
        "CMakeLists.txt": "project(a NONE)\nset(GPU_TARGETS «gfx1399»)\nadd_subdirectory(next)",
        "next/CMakeLists.txt": "set(GPU_TARGETS gfx1399)",
        "next/.rocm-lint.json": '{"extraTargets": ["gfx1399"]}',
      },
      error,
    ));
});

describe("ignore comments", () => {
  it("cover their own line only, after code", () =>
    expectFindings(
      { "a.cmake": "set(GPU_TARGETS gfx924) # rocm-lint: ignore unknown-gfx-arch\nset(AMDGPU_TARGETS «gfx925»)" },
      error,
    ));

  it("cover only the codes named", () =>
    expectFindings({ "a.cmake": "set(GPU_TARGETS «gfx924») # rocm-lint: ignore invalid-target-id, other" }, error));

  it.each([
    ["a.cmake", "#", "set(GPU_TARGETS\n  gfx924)\nset(AMDGPU_TARGETS «gfx925»)"],
    ["a.spec", "#", "%global one gfx90a \\\n  gfx924\n%global two gfx90a «gfx925»"],
  ])("standing alone, cover the whole next statement of %s", (name, marker, text) =>
    expectFindings({ [name]: `${marker} rocm-lint: ignore unknown-gfx-arch\n${marker} why\n\n${text}\n` }, [
      name === "a.cmake" ? error[0] : "warning unknown-gfx-arch",
    ]),
  );

  it("cover a file from anywhere in it", () =>
    expectQuiet({ "a.cmake": "set(GPU_TARGETS gfx924)\n# rocm-lint: ignore-file unknown-gfx-arch" }));

  it("mean nothing outside a comment", () =>
    expectFindings(
      { "a.cmake": 'message("rocm-lint: ignore-file unknown-gfx-arch")\nset(GPU_TARGETS «gfx924»)' },
      error,
    ));
});
