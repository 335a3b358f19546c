import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readMachineGpus } from "../../server/src/install/machineGpus";
import { temporaryFolder } from "../support/folders";

const cpu = { cpu_cores_count: 64, simd_count: 0, gfx_target_version: 0, vendor_id: 0, drm_render_minor: 0 };
const gpu = (properties) => ({ cpu_cores_count: 0, simd_count: 96, vendor_id: 4098, unique_id: 0, ...properties });
const die = (drm_render_minor, unique_id) =>
  gpu({ simd_count: 440, gfx_target_version: 90010, drm_render_minor, capability: 0x2c7fa280, unique_id });

const mi250x = [cpu, cpu, die(128, 0xfedcba9876543211n), die(129, 0xabn)];
const desktop = [
  cpu,
  gpu({ gfx_target_version: 110000, drm_render_minor: 128, capability: 0x2803a280 }),
  gpu({ gfx_target_version: 100306, drm_render_minor: 129, capability: 0x2843a280 }),
];

/** Lays the nodes out as the kernel does: numbered folders, with a name and a decimal number on each line. */
function read(nodes, environment = {}, otherFiles = {}) {
  const lines = (node) => Object.entries(node).map(([name, value]) => `${name} ${value}\n`);
  const files = Object.fromEntries(nodes.map((node, id) => [`nodes/${id}/properties`, lines(node).join("")]));
  const root = temporaryFolder({ ...files, ...otherFiles });
  return readMachineGpus(environment, join(root, "nodes"), join(root, "dev"));
}

const targetsOf = ({ gpus }) => gpus.map(({ target }) => target);

describe("this machine's GPUs", () => {
  it("counts each die of an MI250X", () => {
    const common = { target: "gfx90a", features: { sramecc: true }, integrated: false };
    expect(read(mi250x).gpus).toEqual([
      { index: 0, ...common, uuid: "GPU-fedcba9876543211" },
      { index: 1, ...common, uuid: "GPU-00000000000000ab" },
    ]);
  });

  it("tells a Radeon from the iGPU beside it", () => {
    expect(read(desktop).gpus).toEqual([
      { index: 0, target: "gfx1100", features: {}, integrated: false },
      { index: 1, target: "gfx1036", features: {}, integrated: true },
    ]);
  });

  it("finds none with only CPUs, or without the driver", () => {
    expect(read([cpu])).toEqual({ gpus: [] });
    expect(read([])).toEqual({ gpus: [] });
  });

  it("orders nodes by number", () => {
    expect(targetsOf(read([...Array(9).fill(cpu), ...desktop.slice(1)]))).toEqual(["gfx1100", "gfx1036"]);
  });

  it("applies HSA_OVERRIDE_GFX_VERSION, whose per-node form counts CPUs and wins", () => {
    const environment = { HSA_OVERRIDE_GFX_VERSION: "11.0.0", HSA_OVERRIDE_GFX_VERSION_2: "10.3.0" };
    expect(read(desktop, environment).gpus).toMatchObject([
      { target: "gfx1100", overriddenFrom: undefined },
      { target: "gfx1030", overriddenFrom: "gfx1036", integrated: true },
    ]);
    expect(targetsOf(read(desktop, { HSA_OVERRIDE_GFX_VERSION: "9.0.10" }))).toEqual(["gfx90a", "gfx90a"]);
  });

  it("knows xnack only where the environment decides it", () => {
    expect(read(mi250x, { HSA_XNACK: "1" }).gpus[0].features).toEqual({ sramecc: true, xnack: true });
    expect(read(desktop, { HSA_XNACK: "1" }).gpus[0].features).toEqual({});
  });

  it("numbers only the GPUs whose device files a container has", () => {
    expect(read(desktop, {}, { "dev/dri/renderD129": "" }).gpus).toMatchObject([{ index: 0, target: "gfx1036" }]);
  });

  it.each([
    ["a node without properties", [[cpu], {}, { "nodes/1/gpu_id": "7\n" }], "properties"],
    ["WSL", [[], {}, { "dev/dxg": "" }], "WSL"],
    ["a garbled node", [[cpu], {}, { "nodes/1/properties": "\0\0" }], "does not describe a node"],
    ["a kernel that names no processor", [[cpu, gpu({})]], "which processor"],
    ["a malformed override", [desktop, { HSA_OVERRIDE_GFX_VERSION: "gfx1030" }], "such as 10.3.0"],
  ])("does not take %s for an absence of GPUs", (_, input, reason) => {
    expect(read(...input)).toEqual({ unreadable: expect.stringContaining(reason) });
  });
});
