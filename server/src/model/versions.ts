import { componentsOfPackage, followsRocmVersion } from "../catalog/components";
import { isOlderThanCatalog, findSeries, isNewerThanCatalog, newestSeries } from "../catalog/releases";
import { isVersion, majorOf, nextAfter, type Version } from "../catalog/version";
import { atLeast, justAbove, ROCM, type Comparison } from "../values/conditions";
import { and, anyOf, forgetting, not, someTest, type Guard } from "../values/guard";
import { asString, outline, slice, spanOf } from "../values/strings";
import { alternatives, type Text } from "../values/text";
import type { Test } from "../values/tests";
import type { Release, VersionRequest } from "./model";
import { within, type Place, type Recorder } from "./recorder";

/** Whether ROCm has had this number, or may soon have: a date or a library's own number is neither. */
export function isRocmVersion(text: string): boolean {
  if (!isVersion(text) || !text.includes(".")) return false;
  return !!findSeries(text) || (isNewerThanCatalog(text) && majorOf(text) <= majorOf(newestSeries.version) + 3);
}

/** Whether a variable or a macro of this name says which ROCm a recipe is for. */
export function namesRocmVersion(name: string): boolean {
  return /^[%_]*rocm[-_]?ver(sion)?$/i.test(name);
}

/** A value that says which ROCm a recipe is for. What is no ROCm version is passed over. */
export function recordRelease(recorder: Recorder, value: Text, evidence: Release["evidence"], place: Place): void {
  for (const { guard, value: form } of alternatives(value)) {
    const version = asString(form);
    if (version === undefined || !isRocmVersion(version)) continue;
    const fact = recorder.fact(within({ ...place, span: spanOf(form) ?? place.span }, guard));
    recorder.unit.releases.push({ version, ...fact, evidence });
  }
}

/** A variable whose name says that it holds the ROCm version gets a value. */
export function recordReleaseVariable(recorder: Recorder, name: string, value: Text, place: Place): void {
  recorder.releaseVariables.assign(recorder, name, place, () => recordRelease(recorder, value, "variable", place));
}

/** The URL or the tag of a recipe's own source, which may name a release. */
export function recordSource(recorder: Recorder, source: Text, place: Place): void {
  for (const { guard, value } of alternatives(source)) {
    const tag = /(?<=(?:^|[/=])(?:rocm?|therock)-)\d+\.\d+(\.\d+)?(?=$|\.[a-z]|[/#])/.exec(outline(value));
    if (!tag) continue;
    const here = within(place, guard);
    recordRelease(recorder, slice(value, tag.index, tag.index + tag[0].length), "source", here);
    if (isOlderThanCatalog(tag[0]) && recorder.fact(here).guard === true) recorder.unit.predatesCatalog = true;
  }
}

/** The version of the package that a recipe builds, which is a release where that package is part of ROCm. */
export function recordPackageVersion(recorder: Recorder, name: string, version: Text, place: Place): void {
  const { ecosystem } = recorder.unit;
  if (ecosystem === "cmake" || componentsOfPackage(ecosystem, name).length === 0) return;
  if (followsRocmVersion(ecosystem, name)) recordRelease(recorder, version, "source", place);
}

/** The request of a plain comparison. Equality with "6.4" takes every 6.4.x. */
export function requestFor(comparison: Comparison, number: Text): VersionRequest | undefined {
  const version = asString(number);
  if (version === undefined || !isVersion(version)) return undefined;
  const ranges = {
    "<": [{ below: version }],
    "<=": [{ below: justAbove(version) }],
    "==": [{ from: version, below: nextAfter(version) }],
    "!=": [{ below: version }, { from: justAbove(version) }],
    ">=": [{ from: version }],
    ">": [{ from: version }],
  }[comparison];
  const exact = comparison === "==" && version.includes(".") ? version : undefined;
  return { text: `${comparison === "==" ? "=" : comparison} ${version}`, span: spanOf(number), ranges, exact };
}

/** The guard for a request, given the guard for "at least this version". */
export function satisfying(request: VersionRequest, from = (version: Version) => atLeast(ROCM, version)): Guard {
  return anyOf(
    request.ranges.map((range) =>
      and(
        range.from === undefined ? true : from(range.from),
        range.below === undefined ? true : not(from(range.below)),
      ),
    ),
  );
}

export function isRocmTest(test: Test): boolean {
  return test.kind === "atLeast" && test.subject === ROCM;
}

/**
 * A statement that stops the build, called from inside its branch. `condition` is what the innermost branch tests,
 * and `place` is where. It is a claim only if that tests the ROCm version.
 */
export function recordAbort(recorder: Recorder, condition: Guard, place: Place): void {
  if (!someTest(condition, isRocmTest)) return;
  const fact = recorder.fact(place);
  // A release of which only some builds fail the test is not rejected.
  const surely = not(forgetting(not(condition), ({ kind }) => kind === "opaque"));
  const rejected = forgetting(and(fact.guard, surely || condition), (test) => !isRocmTest(test));
  if (rejected === true) return;
  recorder.unit.claims.push({
    kind: "abort",
    ...fact,
    guard: and(fact.guard, condition),
    subject: "This check",
    accepts: not(rejected),
  });
}
