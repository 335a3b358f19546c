import { execa } from "execa";
import fc from "fast-check";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { readTargets } from "../../client/src/build";
import { checkObjects } from "../../client/src/build/verify/objects";
import { compareTargets } from "../../client/src/build/verify/targets";
import { temporaryFolder } from "../support/folders";
import { describeWith } from "../support/needs";
import { debian, kernel, toolchainNeeds } from "./support";

function number(bytes, value) {
  const buffer = Buffer.alloc(bytes);
  buffer.writeUIntLE(value, 0, Math.min(bytes, 6));
  return buffer;
}

function bundle(...targets) {
  const ids = ["host-x86_64-unknown-linux-gnu-", ...targets.map((target) => `hipv4-amdgcn-amd-amdhsa--${target}`)];
  const entries = ids.flatMap((id) => [number(8, 0), number(8, 0), number(8, id.length), Buffer.from(id)]);
  return Buffer.concat([Buffer.from("__CLANG_OFFLOAD_BUNDLE__"), number(8, ids.length), ...entries]);
}

/** A Zstandard frame of one stored block. */
const zstdFrame = (data) =>
  Buffer.concat([Buffer.from("28b52ffda0", "hex"), number(4, data.length), number(3, data.length * 8 + 1), data]);

function compressed(version, method, plain) {
  const data = [deflateSync, zstdFrame][method](plain);
  const sizes = { 1: [], 2: [number(4, 24 + data.length)] }[version] ?? [number(8, 32 + data.length)];
  const plainSize = number(version < 3 ? 4 : 8, plain.length);
  return Buffer.concat([
    Buffer.from("CCOB"),
    number(2, version),
    number(2, method),
    ...sizes,
    plainSize,
    number(8, 0),
    data,
  ]);
}

const targetsOf = (content) => readTargets(join(temporaryFolder({ file: content }), "file"));

describe("reading bundles", () => {
  it.each([1, 2, 3].flatMap((version) => [0, 1].map((method) => [version, method])))(
    "reads a run of them, compressed in version %i with method %i",
    async (version, method) => {
      const parts = [bundle("gfx942:xnack+:sramecc-"), bundle("gfx11-generic")].map((plain) =>
        compressed(version, method, plain),
      );
      expect(await targetsOf(Buffer.concat([parts[0], Buffer.alloc(4000), parts[1], bundle("gfx90a")]))).toEqual({
        targets: ["gfx11-generic", "gfx90a", "gfx942:sramecc-:xnack+"],
        objects: [["gfx942:sramecc-:xnack+"], ["gfx11-generic"], ["gfx90a"]],
      });
    },
  );

  it("tells a file without GPU code from one that cannot be read", async () => {
    expect(await targetsOf("#!/bin/sh\n# hipv4-amdgcn-amd-amdhsa--gfx90a\n")).toEqual({ targets: [], objects: [] });
    expect(await targetsOf(compressed(9, 0, bundle("gfx90a")))).toEqual({
      unreadable: expect.stringContaining("version 9"),
    });
    expect(await targetsOf(bundle("gfx90a").subarray(0, 50))).toEqual({ unreadable: "it is cut short or damaged" });
    expect(await readTargets("/no/such/file")).toEqual({ unreadable: expect.stringContaining("no such file") });
  });
});

describeWith("reading what clang wrote", toolchainNeeds, () => {
  async function compile(folder, output, ...flags) {
    const paths = [`--rocm-path=${debian.root}`, `--rocm-device-lib-path=${debian.deviceLibraries}`];
    await execa(debian.compiler, ["-x", "hip", "-c", "main.hip", "-o", output, ...paths, ...flags], { cwd: folder });
    return join(folder, output);
  }

  it("reads objects, relocatable device code and archives of both, and survives their damage", async () => {
    const folder = temporaryFolder({ "main.hip": kernel });
    const plain = await compile(folder, "plain.o", "--offload-arch=gfx90a:xnack-");
    const relocatable = await compile(
      folder,
      "an-object-with-a-long-name.o",
      "--offload-arch=gfx1030",
      "--offload-arch=gfx908",
      "-fgpu-rdc",
    );
    const archive = join(folder, "both.a");
    await execa("ar", ["rcs", archive, plain, relocatable]);
    expect(await readTargets(plain)).toMatchObject({ targets: ["gfx90a:xnack-"] });
    expect(await readTargets(relocatable)).toMatchObject({ targets: ["gfx1030", "gfx908"] });
    expect(await readTargets(archive)).toEqual({
      targets: ["gfx1030", "gfx908", "gfx90a:xnack-"],
      objects: [["gfx90a:xnack-"], ["gfx1030", "gfx908"]],
    });

    const whole = readFileSync(plain);
    const cutShort = fc.asyncProperty(fc.integer({ min: 6, max: whole.length - 1 }), async (length) => {
      writeFileSync(plain, whole.subarray(0, length));
      expect(await readTargets(plain)).toHaveProperty("unreadable");
    });
    await fc.assert(cutShort, { seed: 1, numRuns: 50 });
  });

  it("reads the packaging of the newer offload driver", async () => {
    const flags = ["--offload-arch=gfx908", "--offload-arch=gfx90a", "-fgpu-rdc", "--offload-new-driver"];
    const object = await compile(temporaryFolder({ "main.hip": kernel }), "new.o", ...flags);
    expect(readFileSync(object, "latin1")).toContain(".llvm.offloading");
    expect(await readTargets(object)).toEqual({ targets: ["gfx908", "gfx90a"], objects: [["gfx908", "gfx90a"]] });
  });
});

describe("comparing targets", () => {
  /** `|` divides the objects of a binary. */
  function severitiesOf(selected, built, sources = []) {
    const plan = { targets: selected.split(" "), buildDirectory: "/build" };
    const binaries = built.map((text, index) => {
      const objects = text.split(" | ").map((object) => object.split(" "));
      return { path: `/build/${index}`, targets: [...new Set(objects.flat())].sort(), objects };
    });
    const compiles = sources.map((targets) => ({ args: [`--offload-arch=${targets}`], sources: ["a.hip"] }));
    const problems = [...compareTargets(plan, binaries, false), ...checkObjects(plan, binaries, compiles)];
    return problems.map(({ severity }) => severity);
  }

  it.each([
    ["gfx90a", ["gfx90a", "gfx90a"], []],
    ["gfx90a gfx942", ["gfx90a", "gfx942"], []],
    ["gfx90a gfx942", ["gfx90a gfx942", "gfx942"], ["information"]],
    ["gfx90a gfx942", ["gfx90a"], ["error"]],
    ["gfx90a", ["gfx90a", "gfx906"], ["error"]],
    ["gfx90a", ["gfx906 gfx90a"], ["warning"]],
    ["gfx90a", ["gfx90a:xnack+ gfx90a:xnack-"], ["warning"]],
    ["gfx90a", ["gfx90a:xnack-"], ["error"]],
    ["gfx90a:xnack+", ["gfx90a"], ["warning"]],
    ["gfx90a:xnack+", ["gfx90a:xnack-"], ["error"]],
  ])("selected %s and built %j gives %j", (selected, built, severities) => {
    expect(severitiesOf(selected, built)).toEqual(severities);
  });

  it.each([
    ["gfx90a", "gfx90a | gfx906 gfx90a", ["gfx90a"], []],
    ["gfx90a", "gfx90a | gfx90a:xnack+ gfx90a:xnack-", ["gfx90a"], []],
    ["gfx1100", "gfx1100 | gfx11-generic | amdgcnspirv", ["gfx1100"], []],
    ["gfx90a", "gfx90a | gfx906", ["gfx90a"], ["information"]],
    ["gfx90a", "gfx90a | gfx906", ["gfx90a", "gfx906"], ["information"]],
    ["gfx90a", "gfx90a | gfx906", ["native"], ["information"]],
    ["gfx90a", "gfx90a | gfx906", [], ["information"]],
    ["gfx90a", "gfx90a | gfx906", ["gfx906"], ["warning"]],
    ["gfx90a gfx942", "gfx90a gfx942 | gfx942", ["gfx90a,gfx942", "gfx942"], ["information"]],
    ["gfx90a gfx942", "gfx90a | gfx906", ["gfx90a"], ["error", "information"]],
  ])("selected %s, the objects %s and own sources for %j give %j", (selected, objects, sources, severities) => {
    expect(severitiesOf(selected, [objects], sources)).toEqual(severities);
  });
});
