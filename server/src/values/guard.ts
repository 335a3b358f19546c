import { effort } from "./effort";
import { bitOf, compareTests, excludingAnswer, type Test } from "./tests";

/**
 * The condition under which something holds: an ordered decision tree over tests.
 * A tree that grows too large becomes "unknown", about which nothing is concluded.
 */
export type Guard = boolean | "unknown" | Decision;

interface Decision {
  test: Test;
  yes: Guard;
  no: Guard;
  size: number;
  exact: boolean;
  /** The bit of its own test, and those of all its tests. Two guards that share no bit have no subject in common. */
  bit: number;
  bits: number;
}

export interface Guarded<T> {
  guard: Guard;
  value: T;
}

const largestTree = 96;

export function isDecision(guard: Guard): guard is Decision {
  return typeof guard === "object";
}

/** Whether no part of it was widened to unknown. */
export function isExact(guard: Guard): boolean {
  return isDecision(guard) ? guard.exact : guard !== "unknown";
}

/** Whether it is exact, and has at most so many decisions. */
export function isWithin(guard: Guard, size: number): boolean {
  return isDecision(guard) ? guard.exact && guard.size <= size : guard !== "unknown";
}

export function guardOf(test: Test): Guard {
  const bit = bitOf(test);
  return { test, yes: true, no: false, size: 1, exact: true, bit, bits: bit };
}

export function sameGuard(a: Guard, b: Guard): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || a.size !== b.size || a.bits !== b.bits) return false;
  return compareTests(a.test, b.test) === 0 && sameGuard(a.yes, b.yes) && sameGuard(a.no, b.no);
}

/** What is left of a guard once the test of `first`, which comes before all of its own, is answered. */
function given(guard: Guard, first: Decision, answer: boolean): Guard {
  if (typeof guard !== "object" || guard.bit !== first.bit || excludingAnswer(first.test) !== answer) return guard;
  const { kind, subject } = first.test;
  while (typeof guard === "object" && guard.test.kind === kind && guard.test.subject === subject) guard = guard.no;
  return guard;
}

/** A decision on the test of `first`, unless one side can stand for both. */
function decision(first: Decision, yes: Guard, no: Guard): Guard {
  if (yes === first.yes && no === first.no) return first;
  if (sameGuard(given(yes, first, false), no)) return yes;
  if (sameGuard(given(no, first, true), yes)) return no;
  const { test, bit } = first;
  const size = 1 + (typeof yes === "object" ? yes.size : 0) + (typeof no === "object" ? no.size : 0);
  const bits = bit | (typeof yes === "object" ? yes.bits : 0) | (typeof no === "object" ? no.bits : 0);
  return size > largestTree ? "unknown" : { test, yes, no, size, exact: isExact(yes) && isExact(no), bit, bits };
}

/** Below zero where the first test of `a` comes first, and above where that of `b` does. */
function orderOf(a: Guard, b: Guard): number {
  effort.spent++;
  return typeof a !== "object" ? 1 : typeof b !== "object" ? -1 : compareTests(a.test, b.test);
}

/** `given`, for a guard that may start with that very test. */
function side(guard: Guard, first: Decision, answer: boolean, startsWithIt: boolean): Guard {
  return given(startsWithIt && typeof guard === "object" ? (answer ? guard.yes : guard.no) : guard, first, answer);
}

/** "and" when `decisive` is false, "or" when it is true. */
function combine(a: Guard, b: Guard, decisive: boolean): Guard {
  if (a === decisive || b === decisive) return decisive;
  if (a === !decisive || a === b) return b;
  if (b === !decisive) return a;
  const order = orderOf(a, b);
  const first = order > 0 ? b : a;
  if (typeof first !== "object") return "unknown";
  return decision(
    first,
    combine(side(a, first, true, order <= 0), side(b, first, true, order >= 0), decisive),
    combine(side(a, first, false, order <= 0), side(b, first, false, order >= 0), decisive),
  );
}

/** Whether `and` would give false. This makes no tree, and stops at the first way in which both may hold. */
export function exclude(a: Guard, b: Guard): boolean {
  if (a === false || b === false) return true;
  if (typeof a !== "object" || typeof b !== "object" || (a.bits & b.bits) === 0) return false;
  const order = orderOf(a, b);
  const first = order > 0 ? b : a;
  return (
    exclude(side(a, first, true, order <= 0), side(b, first, true, order >= 0)) &&
    exclude(side(a, first, false, order <= 0), side(b, first, false, order >= 0))
  );
}

export function and(a: Guard, b: Guard): Guard {
  return combine(a, b, false);
}

export function or(a: Guard, b: Guard): Guard {
  return combine(a, b, true);
}

export function allOf(guards: readonly Guard[]): Guard {
  return guards.reduce(and, true);
}

export function anyOf(guards: readonly Guard[]): Guard {
  return guards.reduce(or, false);
}

export function not(guard: Guard): Guard {
  if (!isDecision(guard)) return guard === "unknown" ? guard : !guard;
  const { test, yes, no, size, exact, bit, bits } = guard;
  return { test, yes: not(yes), no: not(no), size, exact, bit, bits };
}

export function eitherGuard(condition: Guard, yes: Guard, no: Guard): Guard {
  if (no === false) return and(condition, yes);
  return sameGuard(yes, no) ? yes : or(and(condition, yes), and(not(condition), no));
}

/** A simpler guard that agrees with `guard` wherever `assumption` holds. */
export function assuming(guard: Guard, assumption: Guard): Guard {
  if (!isDecision(guard) || !isDecision(assumption) || (guard.bits & assumption.bits) === 0) return guard;
  const order = orderOf(guard, assumption);
  const first = order > 0 ? assumption : guard;
  const yes = side(guard, first, true, order <= 0);
  const no = side(guard, first, false, order <= 0);
  const ifYes = side(assumption, first, true, order >= 0);
  const ifNo = side(assumption, first, false, order >= 0);
  if (ifYes === false) return assuming(no, ifNo);
  if (ifNo === false) return assuming(yes, ifYes);
  if (yes === no) return assuming(yes, or(ifYes, ifNo));
  return decision(first, assuming(yes, ifYes), assuming(no, ifNo));
}

function canBeTrue(guard: Guard): boolean {
  return isDecision(guard) ? canBeTrue(guard.yes) || canBeTrue(guard.no) : guard === true;
}

/** Whether both can hold at once; undefined when that is unknown. */
export function compatible(a: Guard, b: Guard): boolean | undefined {
  const both = and(a, b);
  return both === false ? false : canBeTrue(both) || undefined;
}

/** Whether `b` holds wherever `a` does; undefined when that is unknown. */
export function implies(a: Guard, b: Guard): boolean | undefined {
  const counterexample = compatible(a, not(b));
  return counterexample === undefined ? undefined : !counterexample;
}

export function testsOf(guard: Guard): Test[] {
  return isDecision(guard) ? [guard.test, ...testsOf(guard.yes), ...testsOf(guard.no)] : [];
}

export function someTest(guard: Guard, passes: (test: Test) => boolean): boolean {
  return isDecision(guard) && (passes(guard.test) || someTest(guard.yes, passes) || someTest(guard.no, passes));
}

/** Whether it may seem to hold where it really cannot, since a part of it was widened or replaced. */
export function isApproximate(guard: Guard): boolean {
  return !isExact(guard) || someTest(guard, (test) => test.kind === "opaque" && !!test.standsIn);
}

/** Where two facts meet. That is certain if one of them comes only with the other. */
export function meeting(a: Guard, b: Guard): Guard {
  const both = and(a, b);
  return both !== false && (implies(a, b) || implies(b, a)) ? true : both;
}

/** Where a statement that runs under `guard` gets one form of a value. That is certain if it has no other. */
export function arrival(guard: Guard, form: Guard): Guard {
  return form === true || and(guard, form);
}

/** The guard with each test that `forget` picks answered whichever way lets it hold. */
export function forgetting(guard: Guard, forget: (test: Test) => boolean): Guard {
  if (!isDecision(guard)) return guard;
  const yes = forgetting(guard.yes, forget);
  const no = forgetting(guard.no, forget);
  return forget(guard.test) ? or(yes, no) : decision(guard, yes, no);
}

/** The items that can hold under `guard`, each narrowed to it. */
export function under<T>(guard: Guard, items: readonly Guarded<T>[]): Guarded<T>[] {
  return items.map((item) => ({ ...item, guard: and(guard, item.guard) })).filter((item) => item.guard !== false);
}

/** Where a test holds for whichever of the options applies. Their guards exclude each other and leave nothing out. */
export function whereAmong<T>(options: readonly Guarded<T>[], test: (value: T) => Guard): Guard {
  const results = options.map(({ value }) => test(value));
  const [first = false] = results;
  if (results.every((result) => result === first)) return first;
  return anyOf(options.map(({ guard }, at) => and(guard, results[at] ?? false)));
}

export function always<T>(value: T): Guarded<T> {
  return { guard: true, value };
}
