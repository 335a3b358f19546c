import { componentOfCMakePackage, componentsOfPackage, followsRocmVersion } from "../catalog/components";
import { equals, hipAtLeast } from "../values/conditions";
import type { Guard } from "../values/guard";
import { literal } from "../values/text";
import type { Dependency, Fact } from "./model";
import type { Place, Recorder } from "./recorder";
import { recordRelease, satisfying } from "./versions";

export type Declaration = Omit<Dependency, keyof Fact | "components" | "phase"> & { phase?: Dependency["phase"] };

/** The guard of what one subpackage needs when it is installed. Subpackages may be alternatives to each other. */
export function inSubpackage(name: string): Guard {
  return equals("the subpackage", name);
}

/** A package that is declared or found. For one whose name is unknown, call `recorder.unread`. */
export function recordDependency(recorder: Recorder, declaration: Declaration, place: Place): void {
  const { unit } = recorder;
  const { name, version, optional } = declaration;
  const held =
    unit.ecosystem === "cmake"
      ? [componentOfCMakePackage(name) ?? []].flat()
      : componentsOfPackage(unit.ecosystem, name);
  const fact = recorder.fact(place);
  if (fact.guard === false) return;
  unit.dependencies.push({ phase: "build", ...fact, ...declaration, components: held.map(({ id }) => id) });
  if (!version || held.length === 0) return;

  const claim = { subject: `${name} ${version.text}`, ...fact, origin: version.span, optional };
  if (unit.ecosystem === "cmake") {
    const scheme = held[0]?.versionScheme;
    if (scheme !== "hip" && scheme !== "rocm") return;
    const accepts = scheme === "hip" ? satisfying(version, hipAtLeast) : satisfying(version);
    unit.claims.push({ ...claim, kind: "package", accepts });
  } else if (followsRocmVersion(unit.ecosystem, name)) {
    unit.claims.push({ ...claim, kind: "dependency", accepts: satisfying(version), exact: version.exact });
    if (version.exact) recordRelease(recorder, literal(version.exact, version.span), "pin", place);
  }
}
