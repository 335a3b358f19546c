import { compareVersions, isVersion } from "../../catalog/version";
import { isRealTarget } from "../../model/gpuLists";
import { atLeast, equals, opaque, ROCM } from "../../values/conditions";
import { allOf, and, anyOf, eitherGuard, not, type Guard } from "../../values/guard";
import { asString, guardWhere, meaningOf, slice } from "../../values/strings";
import { mapForms, unknown as unknownText, type Plain, type Text } from "../../values/text";
import type { Evaluation } from "./evaluation";
import { exactly, isTargets, itemsOf } from "./lists";
import { stringOf, textOf, valueBehind, where, type Unknown, type Value } from "./values";

/** Where two values are equal. */
export function equal(run: Evaluation, a: Value, b: Value): Guard {
  run.budget.step();
  if (a === b) return true;
  return run.budget.nested(() => where(a, (left) => where(b, (right) => formsEqual(run, left, right))));
}

function formsEqual(run: Evaluation, a: Value, b: Value): Guard {
  if (a === b) return true;
  if (a.kind === "unknown") return unknownEquals(run, a, b);
  if (b.kind === "unknown") return unknownEquals(run, b, a);
  if (a.kind === "boolean" && b.kind === "boolean") return eitherGuard(a.guard, b.guard, not(b.guard));
  if (a.kind === "number" && b.kind === "number") return a.number === b.number;
  if (a.kind === "text" && b.kind === "text") return testStrings(run, a, b, (left, right) => left === right);
  if (a.kind === "thing" && b.kind === "thing") return a.equals(b) ?? run.flow.undecidable();
  if (a.kind !== "list" || b.kind !== "list") return false;
  if (a.items.length === 0 || b.items.length === 0) return isEmpty(run, a.items.length === 0 ? b : a);
  const [left, right] = [exactly(a.items), exactly(b.items)];
  if (!left || !right) return run.flow.undecidable();
  return left.length === right.length && allOf(left.map((each, index) => equal(run, each, right[index] ?? each)));
}

function unknownEquals(run: Evaluation, value: Unknown, other: Value): Guard {
  if (other.kind === "boolean") return eitherGuard(other.guard, run.holds(value), not(run.holds(value)));
  const characters = stringOf(other);
  if (!value.name || characters === undefined) return run.flow.undecidable();
  return value.origin === "parameter" ? equals(value.name, characters) : opaque(`${value.name} = ${characters}`);
}

export function isEmpty(run: Evaluation, value: Value): Guard {
  const present = itemsOf(value).map(({ guard, value: element, many }) => {
    if (!many) return guard;
    // Whoever chooses GPU targets chooses at least one.
    return isTargets(element) ? guard : and(guard, run.flow.undecidable());
  });
  return not(anyOf(present));
}

export function contains(run: Evaluation, whole: Value, element: Value): Guard {
  const amongMany = (like: Value) => {
    const name = isTargets(like) ? stringOf(element) : undefined;
    // Targets that are chosen elsewhere are valid, so they cannot let a misspelt one through.
    return name?.startsWith("gfx") ? isRealTarget(name) && opaque(`${name} is chosen`) : run.flow.undecidable();
  };
  return anyOf(
    itemsOf(whole).map(({ guard, value, many }) => and(guard, many ? amongMany(value) : equal(run, value, element))),
  );
}

/** Where a test of two strings holds. */
export function testStrings(run: Evaluation, a: Value, b: Value, test: (a: string, b: string) => boolean): Guard {
  return guardWhere(textOf(a), (first) =>
    guardWhere(textOf(b), (second) => {
      const [left, right] = [asString(first), asString(second)];
      return left === undefined || right === undefined ? run.flow.undecidable() : test(left, right);
    }),
  );
}

export function versionAtLeast(run: Evaluation, version: Value, bound: Value): Guard {
  const compare = (left: Plain, right: Plain): Guard => {
    const [have, want] = [asString(left), asString(right)];
    if (want === undefined || !isVersion(want)) return run.flow.undecidable();
    if (have !== undefined && isVersion(have)) {
      // Both languages put "6.0" before "6.0.0".
      return (compareVersions(have, want) || have.split(".").length - want.split(".").length) >= 0;
    }
    if (meaningOf(left)?.is === "version") return atLeast(ROCM, want);
    const source = left.length === 1 && left[0] ? valueBehind(left[0]) : undefined;
    return source?.kind === "unknown" && source.name ? opaque(`${source.name} >= ${want}`) : run.flow.undecidable();
  };
  return guardWhere(textOf(version), (left) => guardWhere(textOf(bound), (right) => compare(left, right)));
}

/** The stretch of a known string that `pick` gives the offsets of. */
export function partOf(value: Value, pick: (characters: string) => [number, number] | undefined): Text {
  return mapForms(textOf(value), (form) => {
    const characters = asString(form);
    const range = characters === undefined ? undefined : pick(characters);
    return range ? slice(form, ...range) : unknownText();
  });
}

/** The dotted parts of a version from index `from` up to `to`. */
export function versionPart(version: Value, from: number, to: number): Text {
  return partOf(version, (characters) => {
    const parts = characters.split(".");
    const end = (count: number) => parts.slice(0, count).join(".").length;
    return parts.length < to ? undefined : [from === 0 ? 0 : end(from) + 1, end(to)];
  });
}
