import { describe, expect, it } from "vitest";
import { z } from "zod";
import changes from "../../server/src/catalog/data/changes.json";
import components from "../../server/src/catalog/data/components.json";
import gpus from "../../server/src/catalog/data/gpus.json";
import metaPackages from "../../server/src/catalog/data/metaPackages.json";
import releases from "../../server/src/catalog/data/releases.json";
import sources from "../../server/src/catalog/data/sources.json";
import spackTargets from "../../server/src/catalog/data/spackTargets.json";
import variables from "../../server/src/catalog/data/variables.json";
import { parseTargetId } from "../../server/src/catalog/targetId";
import { compareVersions, seriesOf } from "../../server/src/catalog/version";

// Names of other records are enums, so the schemas also check every cross-reference.
const text = z.string().min(1);
const texts = z.array(text);
const version = z.string().regex(/^\d+(\.\d+){1,3}$/);
const series = z.enum(releases.map((each) => each.version));
const processor = z.enum(gpus.filter((gpu) => gpu.kind === "processor").map((gpu) => gpu.name));
const componentIds = z.array(z.enum(components.map((each) => each.id)));
const ecosystem = z.enum("fedora opensuse amd-rpm debian spack guix conda arch gentoo nix easybuild".split(" "));

function record(required, optional = {}) {
  const holds = (value, path) => path.split(".").reduce((part, key) => part?.[key], value) !== undefined;
  return z
    .strictObject({
      ...required,
      ...z.object({ ...optional, unverified: texts }).partial().shape,
      sources: z.array(z.enum(Object.keys(sources))).min(1),
    })
    .refine((value) => (value.unverified ?? []).every((path) => holds(value, path)), "unverified names no field");
}

const gpu = record(
  { name: text, kind: z.enum(["processor", "generic", "spirv"]), family: text },
  {
    integrated: z.literal(true),
    products: texts,
    aliases: texts,
    wavefrontSizes: z.array(z.literal([32, 64])),
    features: z.array(z.enum(["sramecc", "xnack"])),
    members: z.array(processor),
    kokkos: texts,
    absentThrough: series,
    presentFrom: series,
    removedIn: series,
    replacement: processor,
  },
);

const release = record(
  { version, date: z.iso.date(), releases: z.array(z.string().regex(/^\d+\.\d+\.\d+$/)).min(1), hipSoname: z.int() },
  { preview: z.literal(true), hip: version, llvm: z.int(), supportedGpus: z.array(processor) },
);

const component = record(
  { id: text, title: text, targets: texts, headers: texts, packages: z.partialRecord(ecosystem, texts.min(1)) },
  {
    cmakePackage: text,
    otherCMakePackages: texts,
    cmakePackageSince: series,
    deviceTargets: texts,
    library: text,
    otherLibraries: texts,
    versionScheme: z.enum(["hip", "rocm", "llvm", "own"]),
    versionCompatibility: z.enum(["SameMajorVersion", "SameMinorVersion", "AnyNewerVersion"]),
    versionByRocm: z.partialRecord(z.enum(releases.flatMap((each) => [each.version, ...each.releases])), version),
    firstRocm: series,
    lastRocm: series,
    findDependencies: componentIds,
    mayFind: componentIds,
    mayBring: componentIds,
    splitsTargetsAtBlanks: z.literal(true),
    packageDependencies: z.partialRecord(ecosystem, componentIds),
  },
);

const changeKinds =
  "api behaviour cmake cmake-floor cmake-keyword cmake-module cmake-package cmake-variable dependency flag gpu " +
  "header language link macro package-name path project tool url variable-value";
const change = record(
  { id: text, kind: z.enum(changeKinds.split(" ")), old: texts, replacement: texts, effect: text.endsWith(".") },
  { deprecatedIn: series, breaksIn: series, availableSince: series, cmakeVersion: version },
);

const variable = record(
  { name: text, summary: text, where: z.array(z.enum(["cmake", "environment"])).min(1) },
  {
    targets: z.strictObject({
      separators: z.string().regex(/^[;, ]+$/),
      style: z.enum(["language", "package"]).optional(),
    }),
  },
);

describe("the catalog's data", () => {
  it.each([
    ["gpus", gpus, gpu],
    ["releases", releases, release],
    ["components", components, component],
    ["changes", changes, change],
    ["variables", variables, variable],
    ["metaPackages", metaPackages, record({ ecosystems: z.array(ecosystem), names: texts, components: componentIds })],
    ["spackTargets", [spackTargets], record({ values: texts })],
  ])("%s.json fits its schema", (_, records, schema) => {
    const faults = records.flatMap((each) => {
      const { error } = schema.safeParse(each);
      return error ? [`${each.name ?? each.id ?? each.version}: ${z.prettifyError(error)}`] : [];
    });
    expect(faults).toEqual([]);
  });

  it.each([
    ["GPU names and aliases", gpus.flatMap((each) => [each.name, ...(each.aliases ?? [])])],
    ["members of generic targets", gpus.flatMap((each) => each.members ?? [])],
    ["component ids", components.map((each) => each.id)],
    ["imported targets", components.flatMap((each) => each.targets)],
    ["CMake packages", components.flatMap((each) => each.cmakePackage?.toLowerCase() ?? [])],
    ["change ids", changes.map((each) => each.id)],
    ["variables", variables.map((each) => each.name)],
  ])("has no two equal %s", (_, names) => {
    expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
  });

  it("lists releases in ascending order, each under its series", () => {
    const all = releases.flatMap((each) => each.releases);
    expect(all).toEqual(all.toSorted(compareVersions));
    for (const each of releases) expect(new Set(each.releases.map(seriesOf))).toEqual(new Set([each.version]));
  });

  it("never has a GPU present, or supported, where it is known to be absent", () => {
    for (const { name, absentThrough, presentFrom } of gpus.filter((each) => each.absentThrough)) {
      const supported = releases.filter((each) => each.supportedGpus?.includes(name)).map((each) => each.version);
      const present = presentFrom ? [presentFrom, ...supported] : supported;
      expect(
        present.filter((each) => compareVersions(each, absentThrough) <= 0),
        name,
      ).toEqual([]);
    }
  });

  it("has only real targets in Spack's list", () => {
    const ids = spackTargets.values.map(parseTargetId);
    expect(ids.filter((id) => id.problem || !processor.safeParse(id.processor).success)).toEqual([]);
  });
});
