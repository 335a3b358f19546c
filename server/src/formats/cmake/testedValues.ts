import { componentOfCMakePackage } from "../../catalog/components";
import { releases } from "../../catalog/releases";
import { majorOf, seriesOf } from "../../catalog/version";
import { recordGpus } from "../../model/gpuLists";
import type { VersionComparison } from "../../model/model";
import { isRocmTest, isRocmVersion, requestFor } from "../../model/versions";
import { ROCM, versionStartsWith } from "../../values/conditions";
import { and, compatible, type Guard, someTest } from "../../values/guard";
import type { Span } from "../../values/span";
import { asString, meaningOf } from "../../values/strings";
import { alternatives, type Plain, type Text } from "../../values/text";
import type { Operator } from "./comparisons";
import type { Evaluation } from "./evaluation";
import { identityOf } from "./symbols";
import { dependsOnVersion, exampleOf } from "./versions";

export interface Compared {
  operator: Operator;
  left: Text;
  right: Text;
  span: Span;
}

/** A value that something is tested against. It counts only where it is written in the test itself. */
export function recordCompared(value: Text, consumer: string, span: Span, { recorder, compared }: Evaluation): void {
  const [piece] = value;
  const isInPlace = piece?.kind === "literal" && piece.span?.file === span.file && piece.span.start >= span.start;
  if (value.length === 1 && isInPlace && piece.text.startsWith("gfx") && !compared.get(piece)) {
    compared.put(piece, true);
    recordGpus(recorder, value, { role: "compared", consumer }, { span });
  }
}

/** An inequality between the version, or a part of it, and a number. */
function versionTestOf(compared: Compared): (Compared & { form: Plain; number: string; guard: Guard })[] {
  const { operator, left, right } = compared;
  const number = asString(right) ?? asString(left);
  if (operator.relation === "==" || !number || !/^\d+(\.\d+)*$/.test(number)) return [];
  const found = alternatives(asString(right) ? left : right).find(({ value }) => dependsOnVersion(value));
  return found ? [{ ...compared, form: found.value, number, guard: found.guard }] : [];
}

function isPart(text: Text, part: string): boolean {
  return alternatives(text).some(({ value }) => {
    const meaning = meaningOf(value);
    return meaning?.is === "version" && meaning.part === part;
  });
}

/** The series at which a guard starts or ceases to hold. One bound gives one, and a range two. */
function turningPoints(guard: Guard): string[] {
  const holds = releases.map((release) => compatible(guard, versionStartsWith(ROCM, release)) !== false);
  return releases.filter((_, at) => at > 0 && holds[at] !== holds[at - 1]).map(seriesOf);
}

/** A test of a library's own version asks for that version, as find_package does. */
function recordRequest({ left, right, span }: Compared, { recorder }: Evaluation): void {
  const number = asString(right);
  const [piece, ...more] = left;
  if (!number || piece?.kind !== "symbol" || more.length > 0 || !isRocmVersion(number)) return;
  const name = /^<(.+)_VERSION>/.exec(identityOf("", [piece]))?.[1] ?? "";
  if (componentOfCMakePackage(name)?.versionScheme !== "own" || /^rocm$/i.test(name)) return;
  const { order } = recorder;
  recorder.revise(({ unit: { dependencies } }) => {
    const at = dependencies.findLastIndex((each) => each.name === name && each.order < order);
    const found = dependencies[at];
    if (found) dependencies.splice(at + 1, 0, { ...found, span, version: requestFor(">=", right) });
  });
}

/** The comparisons of one condition that put some releases in the wrong order. */
export function recordFlaws(comparisons: Compared[], whole: Guard, evaluation: Evaluation): void {
  if (comparisons.length === 0) return;
  const { recorder, flow } = evaluation;
  for (const each of comparisons) recordRequest(each, evaluation);
  const record = (flaw: VersionComparison["flaw"], version: string, span: Span, guard: Guard) =>
    recorder.unit.comparisons.push({ flaw, ...recorder.fact({ span, guard }), version, holds: whole });
  const tests = comparisons.flatMap(versionTestOf);
  for (const { operator, form, number, span, guard } of tests) {
    // As a decimal number, every version is on the right side of a major one.
    const isMajor = /^\d+\.0$/.test(number) && /^(<|>=)$/.test(operator.relation);
    const isDotted = !isMajor && number.includes(".") && exampleOf(form)?.includes(".");
    if (operator.order === "STR" || (operator.order === "" && isDotted)) record("as-strings", number, span, guard);
  }

  const [major, minor] = ["major", "minor"].map((part) => tests.find(({ form }) => isPart(form, part)));
  const majorTests = comparisons.filter(({ left, right }) => isPart(left, "major") || isPart(right, "major"));
  for (const { left, right, span } of minor ? [] : majorTests) {
    const version = asString(right) ?? asString(left) ?? "";
    recorder.unit.comparisons.push({ version, holds: whole, ...recorder.fact({ span }) });
  }
  if (!minor || (minor.number === "0" && minor.operator.relation === ">=")) return;
  // A further test of the major, here or around here, is how the two are compared rightly, if the outcome bears that out.
  if (majorTests.length > 1) return;
  if (someTest(flow.guard, isRocmTest)) {
    const [first, , third] = turningPoints(and(flow.guard, whole));
    if (!first || !third || turningPoints(flow.guard).length > 1) return;
    if (!major) record("parts-separately", `${majorOf(first)}.${minor.number}`, minor.span, minor.guard);
  }
  if (!major) return;
  const span = {
    ...major.span,
    start: Math.min(major.span.start, minor.span.start),
    end: Math.max(major.span.end, minor.span.end),
  };
  const meantMajor = Number(major.number) - Number(major.operator.relation === "<");
  record("parts-separately", `${meantMajor}.${minor.number}`, span, major.guard);
}
