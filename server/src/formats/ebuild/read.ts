import { basename, dirname, join } from "node:path";
import { followsRocmVersion } from "../../catalog/components";
import { isOlderThanCatalog } from "../../catalog/releases";
import { compareVersions, isVersion, majorOf, seriesOf, type Version } from "../../catalog/version";
import { Shell } from "../../languages/shell/shell";
import { spanIn, written, type SourceFile } from "../../languages/source";
import { recordArguments } from "../../model/commandLine";
import { recordPhase } from "../../model/gpuLists";
import type { Claim, Unit } from "../../model/model";
import { recordPackageVersion, recordSource } from "../../model/versions";
import { split } from "../../values/lists";
import { upToLimit } from "../../values/stages";
import { empty, literal, symbol, unknown } from "../../values/text";
import type { Reading } from "../format";
import { commands } from "./commands";
import { recordDependencies } from "./dependencies";
import { recordTargetFlags } from "./useFlags";

const dependencyVariables = { DEPEND: "build", BDEPEND: "build", RDEPEND: "run", PDEPEND: "run" } as const;
const metadata = ["IUSE", "REQUIRED_USE", "SRC_URI", ...Object.keys(dependencyVariables)];
const phases = ["setup", "prepare", "configure", "compile", "test", "install"];

/** Evaluates an ebuild's global scope, and then the phases of its build. */
export function readEbuild(file: SourceFile, reading: Reading): void {
  const span = spanIn(file, { start: 0, end: 0 });
  const fullName = basename(file.path, ".ebuild");
  const [, name = fullName, version, revision] = /^(.+?)-(\d[\w.]*)(?:-(r\d+))?$/.exec(fullName) ?? [];
  const category = basename(dirname(dirname(file.path)));
  const recorder = reading.startUnit({ name: `${category}/${name}`, span, ecosystem: "gentoo" });
  // An overlay with a ROCm of its own says where that lives in its copy of the eclass.
  const eclass = reading.files.read(join(file.path, "../../../eclass/rocm.eclass"));
  recorder.unit.hasRocmInOpt = /^[^#\n]*\/opt\/rocm/m.test(eclass?.text ?? "");
  const shell = new Shell(recorder, reading, { commands });

  const given = {
    PN: name,
    PF: fullName,
    PV: version,
    P: version && `${name}-${version}`,
    PVR: version && fullName.slice(name.length + 1),
    PR: revision ?? "r0",
  };
  for (const [variable, value] of Object.entries(given)) shell.set(variable, value ? literal(value) : unknown());
  // Outside a prefix install and a cross build, these roots are empty.
  for (const variable of [...metadata, "EPREFIX", "ESYSROOT", "BROOT"]) shell.set(variable, empty);
  shell.set("AMDGPU_TARGETS", symbol({ is: "targets", separator: " " }));
  upToLimit(reading, () => shell.run(written(file, 0, file.text.length), span));

  recordPackageVersion(recorder, recorder.unit.name, shell.get("PV"), { span });
  const [source] = split(shell.get("SRC_URI"), " \t\n");
  if (source) recordSource(recorder, source.value, { span, guard: source.guard });
  for (const variable of metadata) recordTargetFlags(recorder, shell.get(variable), { span });
  for (const [variable, phase] of Object.entries(dependencyVariables)) recordDependencies(shell, variable, phase);

  dropOutgrownVersion(recorder.unit);
  if (version && isOldRelease(recorder.unit, version)) recorder.unit.predatesCatalog = true;

  for (const phase of phases) {
    // Eclasses call the functions that are named after a phase.
    const isOfPhase = new RegExp(`^(pkg|src|python|multilib_src)_${phase}(_all)?$`);
    for (const each of [...shell.functions.keys()])
      if (isOfPhase.test(each)) recordPhase(recorder, phase, () => shell.call(each, span));
    if (phase === "configure" || phase === "compile") shell.environment.mayBuild();
  }
  recordArguments(recorder, shell.getArray("DISTUTILS_ARGS"), { span });
}

/** Whether an ebuild is of a ROCm that is older than all in the catalog: as a component, or by pins that follow its version. */
function isOldRelease({ claims, name }: Unit, version: string): boolean {
  if (!isVersion(version) || !isOlderThanCatalog(version)) return false;
  const isInStep = ({ kind, exact }: Claim) =>
    kind === "dependency" && [version, seriesOf(version)].includes(exact ?? "");
  return followsRocmVersion("gentoo", name) || claims.some(isInStep);
}

/**
 * Outside ROCm's own packages, ROCM_VERSION only picks the eclass's list of GPUs. Ebuilds leave it behind as they raise
 * their minimum within a major version, and then it does not say which ROCm they are for.
 */
function dropOutgrownVersion(unit: Unit): void {
  if (unit.releases.some(({ evidence }) => evidence === "source")) return;
  const minimums = unit.dependencies.flatMap(({ components, version }) =>
    components.length > 0 && version?.text.startsWith(">") ? (version.ranges[0]?.from ?? []) : [],
  );
  const isOutgrown = (version: Version) =>
    minimums.some((minimum) => majorOf(minimum) === majorOf(version) && compareVersions(minimum, version) > 0);
  unit.releases = unit.releases.filter(({ evidence, version }) => evidence !== "variable" || !isOutgrown(version));
}
