import { describe, expect, it } from "vitest";
import { featureVariants, targetGroups } from "../../client/src/pickers/targetRows";

const gpu = (name, family, products, features = []) => ({ name, family, products, features, aliases: [] });
const catalog = [
  gpu("gfx940", "CDNA 3", []),
  gpu("gfx942", "CDNA 3", ["Instinct MI300X"]),
  gpu("gfx90a", "CDNA 2", ["Instinct MI250"], ["xnack", "sramecc"]),
  gpu("gfx1030", "RDNA 2", ["Radeon RX 6800"]),
  gpu("gfx1031", "RDNA 2", ["Radeon RX 6700"]),
];
const install = { rocmVersion: "5.2", targets: ["gfx940", "gfx90a", "gfx1030", "gfx1031", "gfx1399"] };

describe("the target picker", () => {
  const present = { target: "gfx1030", overriddenFrom: "gfx1031" };
  const groups = targetGroups({
    catalog,
    install,
    machine: [present, present],
    named: ["gfx90a:xnack+", "gfx1030"],
    selected: ["gfx1030"],
  });
  const row = (target) => groups.flatMap(({ rows }) => rows).find((candidate) => candidate.target === target);

  it("lists this machine's GPUs, then the project's, then families, and last what cannot be built", () => {
    expect(groups.map(({ title, rows }) => [title, ...rows.map(({ target }) => target)])).toEqual([
      ["In this machine", "gfx1030"],
      ["Named by the project", "gfx90a:xnack+"],
      ["CDNA 2", "gfx90a"],
      ["RDNA 2", "gfx1031"],
      ["Other targets of the install", "gfx1399"],
      ["CDNA 3", "gfx942"],
      ["No product known", "gfx940"],
    ]);
  });

  it("gives products, overrides and what the install cannot build", () => {
    expect(row("gfx90a:xnack+")).toMatchObject({ description: "Instinct MI250", buildable: true, detail: undefined });
    expect(row("gfx1030").detail).toContain("gfx1031 runs as gfx1030");
    expect(row("gfx942")).toMatchObject({ buildable: false, detail: "ROCm 5.2 cannot build this" });
  });

  it("marks nothing while no install is selected", () => {
    const rows = targetGroups({ catalog, machine: [], named: [], selected: [] }).flatMap((group) => group.rows);
    expect(rows.map(({ buildable }) => buildable)).toEqual(catalog.map(() => true));
  });

  it("offers the features that a processor has", () => {
    expect(featureVariants("gfx900", ["xnack"]).map(({ target }) => target)).toEqual([
      "gfx900",
      "gfx900:xnack+",
      "gfx900:xnack-",
    ]);
    expect(featureVariants("gfx90a", ["xnack", "sramecc"]).at(-1)).toEqual({
      target: "gfx90a:sramecc-:xnack-",
      description: "Runs only with SRAM ECC off and page-fault retry off",
    });
  });
});
