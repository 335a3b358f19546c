import { componentOfTarget, findComponent } from "../catalog/components";
import { SOME_SOURCES, type Artifact, type Fact, type Link, type Unit } from "../model/model";
import { and, compatible } from "../values/guard";
import { asString, slice } from "../values/strings";
import { alternatives, isWidened, somePiece, type Plain } from "../values/text";
import type { Rule } from "./rule";
import { replacing, writtenAt } from "./support/advice";
import { changeNamed, verdictOn } from "./support/changes";
import { hasUnknownOwner, linkedBy, mayCompile } from "./support/links";
import { areInOneRun } from "./support/runs";
import { atReach } from "./support/scenarios";

const needing = ["rocprim", "hipcub", "rocthrust", "rocrand", "hiprand"];

const project = (standard: number) => `project(scan CXX)
set(CMAKE_CXX_STANDARD ${standard})
find_package(rocprim CONFIG REQUIRED)`;

interface Standard extends Fact {
  text: Plain;
  isOld: boolean;
  language: string;
  artifact?: string;
  /** Set for a variable, which counts for the targets that are defined while it has this value. */
  isDefault?: boolean;
  isArgument?: boolean;
}

export const cxxStandardTooOld: Rule = {
  code: "cxx-standard-too-old",
  description: `The C++ standard is older than the ROCm libraries in use need.

From ROCm 7.0, rocPRIM, hipCUB, rocThrust, rocRAND and hipRAND need C++17. It is information where the target also links
another package, such as Kokkos, that may raise the standard.`,
  example: { file: "CMakeLists.txt", rocm: "7.0.2", failing: project(14), corrected: project(17) },
  *check(unit, { scenarios }) {
    const standards = standardsOf(unit);
    for (const standard of standards.filter(({ isOld }) => isOld)) {
      const library = librariesOf(unit, standard.artifact).find(({ guard }) => compatible(guard, standard.guard));
      if (!library || isSuperseded(standard, standards, unit) || missesUsers(standard, unit)) continue;
      const verdict = verdictOn(changeNamed("cxx17"), and(standard.guard, library.guard), scenarios);
      if (!verdict) continue;
      const { span, related } = writtenAt(standard.text, standard.span);
      const title = findComponent(library.id)?.title;
      yield {
        severity: mayBeRaised(standard, unit) ? atReach("possible", verdict.severity) : verdict.severity,
        span,
        message: `${title} needs C++17: its support of C++${asString(standard.text)} ${verdict.state}. Ask for 17.`,
        related: [...related, { span: library.span, message: `${title} is used here` }, ...verdict.related],
        remedies: replacing(standard.text, "17"),
      };
    }
  },
};

/** Whether there are targets that link a library, and none of them compiles C++ under this standard. */
function missesUsers(standard: Standard, unit: Unit): boolean {
  if (!standard.isDefault || !unit.artifacts.some(({ links }) => links.some(isNeedingLink))) return false;
  return !usersOfLibraries(unit).some((user) => isDefinedUnder(user, standard));
}

/** Whether each target that links a library may get a newer standard from another package or an unread command. */
function mayBeRaised({ artifact }: Standard, unit: Unit): boolean {
  const isForeign = ({ name, unrelated }: Link) => !!name?.includes("::") && !unrelated && !componentOfTarget(name);
  const users = usersOfLibraries(unit).filter(({ name }) => !artifact || name === artifact);
  return (
    users.length > 0 && users.every((user) => user.isAltered || linkedBy(unit, user, true).outside.some(isForeign))
  );
}

function isNeedingLink({ name = "" }: Link): boolean {
  return needing.includes(componentOfTarget(name)?.id ?? "");
}

function isDefinedUnder({ standards }: Artifact, { text }: Standard): boolean {
  return somePiece(standards, (piece) => text.includes(piece));
}

function usersOfLibraries(unit: Unit): Artifact[] {
  return unit.artifacts.filter((each) => mayCompile(each, "CXX", "HIP") && librariesOf(unit, each.name).length > 0);
}

/** A target's own standard makes up for the project's only if that holds for every target that links a library. */
function isSuperseded(old: Standard, standards: Standard[], unit: Unit): boolean {
  const holder = usersOfLibraries(unit).find(
    (user) => old.isDefault && isDefinedUnder(user, old) && user.links.some(isNeedingLink),
  );
  const comesTooLate = (other: Standard) => !!holder && other.isDefault && other.order > holder.order;
  // A recipe may run several builds, and we cannot tell which of them uses the library.
  const isOtherRun = (other: Standard) =>
    old.isArgument && other.isArgument && !other.isOld && !areInOneRun(unit, old, other);
  const newer = standards.filter((other) => (supersedes(other, old) && !comesTooLate(other)) || isOtherRun(other));
  const mayReachAny = (each: Standard) =>
    !each.artifact || each.artifact === SOME_SOURCES || hasUnknownOwner(unit, each);
  if (newer.length === 0 || old.artifact || newer.some(mayReachAny)) return newer.length > 0;
  const hasNewer = (user: Artifact) => {
    const { artifacts, complete } = linkedBy(unit, user, true);
    return !complete || artifacts.some(({ name }) => newer.some(({ artifact }) => artifact === name));
  };
  return usersOfLibraries(unit).every(hasNewer);
}

/** Whether the code that uses the library may well get the newer standard. */
function supersedes(other: Standard, old: Standard): boolean {
  if (other.isOld || compatible(other.guard, old.guard) === false) return false;
  if (other.artifact === SOME_SOURCES) return true;
  if (old.artifact && other.artifact !== old.artifact)
    return other.language === "HIP" && !other.artifact && old.language === "CXX";
  return other.language === old.language ? other.order > old.order : other.language === "HIP";
}

function standardsOf({ settings, flags }: Unit): Standard[] {
  const found: Omit<Standard, "isOld">[] = [];
  for (const setting of settings) {
    const language = /^(?:CMAKE_)?(CXX|HIP)_STANDARD$/.exec(setting.name)?.[1];
    if (!language) continue;
    const isDefault = setting.name.startsWith("CMAKE_") && ["variable", "cache"].includes(setting.scope);
    for (const { guard, value } of alternatives(setting.value)) {
      found.push({
        ...setting,
        guard: and(setting.guard, guard),
        language,
        text: value,
        isDefault,
        isArgument: setting.scope === "argument",
      });
    }
  }
  for (const flag of flags) {
    const prefix = /^--?std=(c|gnu)\+\+/.exec(flag.word)?.[0];
    if (prefix) found.push({ ...flag, language: flag.language ?? "CXX", text: slice(flag.text, prefix.length) });
    // Flags that have become too many to follow may have had their standard replaced.
    else if (isWidened(flag.text)) found.push({ ...flag, language: flag.language ?? "CXX" });
  }
  return found.map((each) => ({ ...each, isOld: /^(98|03|11|14|0x|1y)$/.test(asString(each.text) ?? "") }));
}

function librariesOf(unit: Unit, artifactName?: string): (Fact & { id: string })[] {
  const artifact = unit.artifacts.find(({ name }) => name === artifactName);
  const held = artifact
    ? linkedBy(unit, artifact, true).outside.map((link) => ({ ...link, id: componentOfTarget(link.name)?.id ?? "" }))
    : unit.dependencies.flatMap((each) =>
        each.components.length === 1 && !artifactName ? { ...each, id: each.components.join() } : [],
      );
  return held.filter(({ id }) => needing.includes(id));
}
