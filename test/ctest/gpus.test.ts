import { describe, expect, it } from "vitest";
import { runsOn } from "../../client/src/ctest/compatibility";
import { visibleGpus } from "../../client/src/ctest/devices";
import { checkGpus } from "../../client/src/ctest/gpuCheck";
import { describeResources, listsGpuTwice } from "../../client/src/ctest/resources";
import { gpusOf } from "./support";

const catalog = [
  { name: "gfx1030" },
  { name: "gfx1100" },
  { name: "gfx942" },
  { name: "gfx11-generic", members: ["gfx1100", "gfx1101"] },
  { name: "gfx9-4-generic", members: ["gfx942"] },
];

describe("the GPUs that a test sees", () => {
  const gpus = gpusOf("gfx90a", "gfx90a", "gfx90a", "gfx90a");

  it.each([
    [{}, [0, 1, 2, 3]],
    [{ ROCR_VISIBLE_DEVICES: "3,1" }, [3, 1]],
    [{ ROCR_VISIBLE_DEVICES: "" }, []],
    [{ HIP_VISIBLE_DEVICES: "" }, [0, 1, 2, 3]],
    [{ HIP_VISIBLE_DEVICES: "-1" }, []],
    [{ ROCR_VISIBLE_DEVICES: "2,3", HIP_VISIBLE_DEVICES: "1" }, [3]],
    [{ ROCR_VISIBLE_DEVICES: "2", HIP_VISIBLE_DEVICES: "2" }, []],
    [{ CUDA_VISIBLE_DEVICES: "1" }, [1]],
    [{ CUDA_VISIBLE_DEVICES: "1", HIP_VISIBLE_DEVICES: "2" }, [2]],
    [{ ROCR_VISIBLE_DEVICES: "0,9,1" }, [0]],
    [{ ROCR_VISIBLE_DEVICES: "gpu-A2, 0" }, [2, 0]],
    [{ ROCR_VISIBLE_DEVICES: "GPU-a" }, []],
  ])("under %o are %o", (environment, indices) => {
    expect(visibleGpus(gpus, environment).map(({ index }) => index)).toEqual(indices);
  });
});

describe("code for a target", () => {
  it.each([
    ["gfx1030", "gfx1030", {}, true],
    ["gfx1030", "gfx1100", {}, false],
    ["gfx11-generic", "gfx1100", {}, true],
    ["gfx11-generic", "gfx1030", {}, false],
    ["gfx11-generic", "gfx1199", {}, true],
    ["gfx99-generic", "gfx1030", {}, true],
    ["amdgcnspirv", "gfx1030", {}, true],
    ["gfx942", "gfx942", { xnack: true, sramecc: true }, true],
    ["gfx942:sramecc+:xnack-", "gfx942", { xnack: false, sramecc: true }, true],
    ["gfx942:sramecc+:xnack-", "gfx942", { xnack: true, sramecc: true }, false],
    ["gfx942:xnack+", "gfx942", { sramecc: true }, true],
    ["gfx9-4-generic:sramecc-", "gfx942", { sramecc: true }, false],
  ])("%s on %s with %o loads: %s", (id, target, features, loads) => {
    expect(runsOn(id, { target, features }, catalog)).toBe(loads);
  });
});

describe("the check before a local run", () => {
  const radeonAndIgpu = gpusOf("gfx1100", "gfx1036").map((gpu) => ({ ...gpu, integrated: gpu.index === 1 }));
  const check = (gpus, targets, more = {}) =>
    checkGpus({
      machine: { gpus },
      devices: [],
      environment: {},
      catalog,
      binaries: [{ path: "/build/saxpy", targets }],
      ...more,
    });

  it("reports a binary that was built for another GPU", () => {
    const { mismatch } = check(gpusOf("gfx1030"), ["gfx90a"]);
    expect(mismatch).toMatchObject({ binaries: [{ path: "/build/saxpy" }], unserved: [{ target: "gfx1030" }] });
  });

  it("hides an integrated GPU that the build is not for, and says so", () => {
    const setup = check(radeonAndIgpu, ["gfx1100"]);
    expect(setup.mismatch).toBeUndefined();
    expect(setup.environment.ROCR_VISIBLE_DEVICES).toBe("0");
    expect(setup.note).toContain("no code for GPU 1 (gfx1036)");
  });

  it("never hides a discrete GPU, or one that the user chose", () => {
    expect(check(radeonAndIgpu, ["gfx1036"]).mismatch.unserved).toEqual([radeonAndIgpu[0]]);
    expect(check(radeonAndIgpu, ["gfx1100"], { devices: ["0", "1"] }).mismatch.served).toHaveLength(1);
  });

  it("puts the chosen devices in place of inherited ones", () => {
    const environment = { HIP_VISIBLE_DEVICES: "1", ROCR_VISIBLE_DEVICES: "0" };
    const setup = check(gpusOf("gfx1030", "gfx90a"), ["gfx90a"], { devices: ["1"], environment });
    expect(setup.environment).toEqual({ ROCR_VISIBLE_DEVICES: "1" });
    expect(setup).toMatchObject({ gpus: [{ index: 1 }], mismatch: undefined });
  });

  it("refuses a device that the machine lacks", () => {
    expect(() => check(gpusOf("gfx90a"), ["gfx90a"], { devices: ["4"] })).toThrow(/"4".*GPU 0 \(gfx90a\)/);
  });

  it("tells an unreadable topology from a machine with no GPU", () => {
    expect(check([], ["gfx90a"], { devices: ["4"] }).gpus).toEqual([]);
    expect(check([], ["gfx90a"], { machine: { unreadable: "EACCES" } }).gpus).toBeUndefined();
  });
});

describe("the resource file", () => {
  const asking = (...needs) => ({ resources: needs.map(([type, slots]) => ({ type, slots })) });
  const gpus = gpusOf("gfx1030", "gfx90a", "gfx90a");

  it("lists GPUs under their processor, by the number that HIP gives them", () => {
    const resources = describeResources([asking(["gfx90a", 1]), asking(["gfx942", 1])], gpus);
    expect(resources.gfx90a.map(({ id }) => id)).toEqual(["1", "2"]);
    expect(resources.gfx942).toEqual([]);
    expect(listsGpuTwice(resources)).toBe(false);
  });

  it("lets only tests that ask for part of a GPU share it", () => {
    const resources = describeResources([asking(["gpus", 25]), asking(["gpus", 100], ["gpus", 100])], gpus.slice(2));
    expect(resources).toEqual({ gpus: [{ id: "0", slots: 100 }] });
  });

  it("leaves room for resources that are no GPUs", () => {
    expect(describeResources([asking(["cpu", 4], ["cpu", 4])], [])).toEqual({ cpu: [{ id: "0", slots: 8 }] });
  });

  it("notices a GPU that is listed under two names", () => {
    expect(listsGpuTwice(describeResources([asking(["gpus", 1]), asking(["gfx90a", 1])], gpus))).toBe(true);
  });
});
