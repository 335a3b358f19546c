import { compareVersions, type Version } from "../../catalog/version";
import type { Conflict, Release, Unit } from "../../model/model";
import { PACKAGE, ROCM, versionIs, versionStartsWith } from "../../values/conditions";
import {
  allOf,
  and,
  anyOf,
  assuming,
  exclude,
  implies,
  isApproximate,
  isDecision,
  isExact,
  not,
} from "../../values/guard";
import type { Guard } from "../../values/guard";
import type { Related, Selection, Severity } from "../rule";

/** One way in which a unit gets built, such as one of a recipe's versions. */
export interface Scenario {
  /** Absent where no ROCm version is known. */
  rocm?: Version;
  /** The recipe's statement of `rocm`; absent where the user chose it. */
  declaration?: Release;
  /** What an upgrade overrides. */
  replaced?: Release;
  /** What holds throughout. Kept apart, since together they might widen to unknown. */
  assumptions: Guard[];
  conflicts: Conflict[];
}

/** "possible": only with an option that is off by default, or under a condition that we cannot evaluate. */
export type Reach = "never" | "possible" | "certain";

const evidenceOrder: Release["evidence"][] = ["variable", "source", "pin"];

export function scenariosOf(unit: Unit, selection: Selection): Scenario[] {
  const inUse = whereRocmIsUsed(unit);
  const ownVersions = unit.versions.map(({ version }) => version).sort((a, b) => compareVersions(b, a));
  const builds = ownVersions.length ? ownVersions.map((version) => versionIs(PACKAGE, "==", version)) : [true];
  const releases = evidenceOrder.flatMap((evidence) => unit.releases.filter((each) => each.evidence === evidence));
  const scenario = (guard: Guard, rocm?: Version, more?: Partial<Scenario>): Scenario => ({
    rocm,
    ...more,
    assumptions: [rocm ? versionStartsWith(ROCM, rocm) : true, guard, inUse],
    conflicts: unit.conflicts,
  });

  const selected = unit.predatesCatalog && !selection.upgrade ? undefined : selection.rocm;
  // An older version of a package is not expected to suit the ROCm that the user chose.
  return builds.flatMap((build, age) => {
    const scenarios: Scenario[] = [];
    let undeclared = build;
    for (const release of releases) {
      const guard = and(undeclared, release.guard);
      if (guard === false || !isExact(guard)) continue;
      undeclared = and(undeclared, not(release.guard));
      if (!selection.upgrade) scenarios.push(scenario(guard, release.version, { declaration: release }));
      else if (age === 0) scenarios.push(scenario(guard, selection.rocm, { replaced: release }));
    }
    if (!exclude(undeclared, inUse)) scenarios.push(scenario(undeclared, age === 0 ? selected : undefined));
    return scenarios;
  });
}

/** Whoever checks a unit against ROCm builds it with ROCm, so the options that this takes count as given. */
function whereRocmIsUsed({ dependencies, uses }: Unit): Guard {
  const needs = [
    ...dependencies.filter(({ components }) => components.length > 0),
    ...uses.filter(({ how }) => how === "language" || how === "hip-code"),
  ];
  return anyOf(needs.map(({ guard }) => guard)) || true;
}

export function reach(guard: Guard, { assumptions, declaration }: Scenario): Reach {
  // A stand-in may hide a test of the version, so assuming it must not make anything certain.
  const isDoubtful = isApproximate(guard);
  for (const assumption of assumptions) {
    if (exclude(guard, assumption)) return "never";
    guard = assuming(guard, assumption);
  }
  // A recipe's options must all work with the ROCm that it declares; with another, only its defaults must.
  const reached = reachOf(guard, declaration !== undefined && declaration.evidence !== "pin");
  return isDoubtful && reached === "certain" ? "possible" : reached;
}

export function reachOf(guard: Guard, anyOption: boolean): Reach {
  if (!isDecision(guard)) return guard === "unknown" ? "possible" : guard ? "certain" : "never";
  const { test } = guard;
  const [yes, no] = [reachOf(guard.yes, anyOption), reachOf(guard.no, anyOption)];
  if (yes === no) return yes;
  const byDefault = test.kind === "setting" && !anyOption ? test.byDefault : undefined;
  if (byDefault === "unknown") return "possible";
  const isChoice = test.kind === "setting" || test.kind === "equals";
  const chosen = byDefault === undefined ? [yes, no] : [byDefault ? yes : no];
  return isChoice && chosen.includes("certain") ? "certain" : "possible";
}

/** Whether the recipe refuses every choice under which all of `guards` hold. */
export function isRefused(guards: Guard[], conflicts: Conflict[]): boolean {
  if (conflicts.length === 0) return false;
  const where = allOf(guards);
  return conflicts.some((conflict) => implies(where, conflict.guard));
}

/** The scenarios with a known ROCm in which `guard` can hold, the certain ones first. */
export function reachedIn(guard: Guard, scenarios: Scenario[]): (Scenario & { rocm: Version; reach: Reach })[] {
  return scenarios
    .flatMap((scenario) => (scenario.rocm ? { ...scenario, rocm: scenario.rocm, reach: reach(guard, scenario) } : []))
    .filter(
      (scenario) => scenario.reach !== "never" && !isRefused([guard, ...scenario.assumptions], scenario.conflicts),
    )
    .sort((a, b) => Number(b.reach === "certain") - Number(a.reach === "certain"));
}

/** What may not happen is never more than information. */
export function atReach(reached: Reach, severity: Severity): Severity {
  return reached === "certain" || severity === "hint" ? severity : "information";
}

export function declarationOf({ declaration }: Scenario): Related[] {
  return declaration ? [{ span: declaration.span, message: `The recipe is for ROCm ${declaration.version}` }] : [];
}
