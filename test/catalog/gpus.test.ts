import { describe, expect, it } from "vitest";
import {
  amdSupportedSeries,
  buildableSeries,
  compilerSupport,
  findGpu,
  gpus,
  isFamilyName,
  nearestGpus,
} from "../../server/src/catalog/gpus";

describe("GPUs", () => {
  it("finds them by name or alias, with exact case", () => {
    expect(findGpu("fiji").name).toBe("gfx803");
    expect(findGpu("gfx1100").generic).toBe("gfx11-generic");
    expect(findGpu("gfx90A")).toBeUndefined();
    expect(findGpu("constructor")).toBeUndefined();
  });

  it.each([
    ["gfx90A", "gfx90a"],
    ["GFX942", "gfx942"],
    ["gfx924", "gfx942"],
    ["gxf90a", "gfx90a"],
    ["gfx9a0", "gfx90a"],
    ["gfx11000", "gfx1100"],
    ["gfx1o30", "gfx1030"],
    ["gfx11_generic", "gfx11-generic"],
  ])("suggests for %s first %s", (typed, meant) => {
    expect(nearestGpus(typed)[0]).toBe(meant);
  });

  it("keeps ties, and suggests nothing for what is not near", () => {
    expect(nearestGpus("gfx943").toSorted()).toEqual(["gfx940", "gfx941", "gfx942"]);
    for (const name of ["sm_80", "native", "all", "", "gfx-whatever"]) expect(nearestGpus(name)).toEqual([]);
  });

  it("tells family names from processors and their typos", () => {
    const families = [
      "gfx11",
      "gfx9",
      "gfx94",
      "gfx103",
      "gfx110X-all",
      "gfx94x",
      "gfx10xx",
      "dcgpu-all",
      "gfx950-dcgpu",
    ];
    expect(families.filter((name) => !isFamilyName(name))).toEqual([]);
    const others = ["gfx910", "gfx1104", "gfx90A", "gfx9-4", "gfx", "all", ...gpus.map((gpu) => gpu.name)];
    expect(others.filter(isFamilyName)).toEqual([]);
  });

  it.each([
    ["gfx942", "5.6.1", { verdict: "too-early", since: "5.7" }],
    ["gfx942", "5.7.0", { verdict: "accepted" }],
    ["gfx950", "6.3.3", { verdict: "too-early", since: "6.4" }],
    ["gfx1200", "6.2.4", { verdict: "unknown" }],
    ["gfx1250", "7.9.0", { verdict: "unknown" }],
    ["gfx940", "7.0", { verdict: "removed", in: "7.0", verified: false }],
    ["gfx90a", "12.0", { verdict: "unknown" }],
    ["gfx950", "6", { verdict: "unknown" }],
    ["gfx950", "5", { verdict: "too-early", since: "6.4" }],
    ["amdgcnspirv", "5.7", { verdict: "too-early", since: "6.4" }],
  ])("judges %s under ROCm %s", (name, rocm, support) => {
    expect(compilerSupport(findGpu(name), rocm)).toEqual(support);
  });

  it("keeps what the compiler accepts apart from what AMD supports", () => {
    expect(buildableSeries(findGpu("gfx1031"))).toContain("6.4");
    expect(amdSupportedSeries(findGpu("gfx1031"))).toEqual([]);
    expect(amdSupportedSeries(findGpu("gfx950"))[0]).toBe("7.0");
    expect(buildableSeries(findGpu("gfx941"))).toEqual(["5.7", "6.0", "6.1", "6.2", "6.3", "6.4"]);
  });
});
