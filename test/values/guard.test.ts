import fc from "fast-check";
import { expect, it } from "vitest";
import { hipAtLeast, opaque, ROCM, versionStartsWith } from "../../server/src/values/conditions";
import { and, anyOf, assuming, compatible, exclude, implies, isExact } from "../../server/src/values/guard";
import { formula, holds, seeded, worlds } from "./arbitraries";

it("combines guards as logic does", () => {
  fc.assert(
    fc.property(formula, ({ guard, truth }) => worlds.every((world) => holds(guard, world) === truth(world))),
    seeded,
  );
});

it("decides implication and compatibility exactly", () => {
  fc.assert(
    fc.property(formula, formula, (a, b) => {
      expect(implies(a.guard, b.guard)).toBe(worlds.every((world) => !a.truth(world) || b.truth(world)));
      expect(compatible(a.guard, b.guard)).toBe(worlds.some((world) => a.truth(world) && b.truth(world)));
      expect(exclude(a.guard, b.guard)).toBe(!worlds.some((world) => a.truth(world) && b.truth(world)));
    }),
    seeded,
  );
});

it("simplifies under an assumption without changing the answer where it holds", () => {
  fc.assert(
    fc.property(formula, formula, (a, b) =>
      worlds.filter(b.truth).every((world) => holds(assuming(a.guard, b.guard), world) === a.truth(world)),
    ),
    seeded,
  );
});

it("widens a guard that grows too large, and concludes nothing false from it", () => {
  const pairs = Array.from({ length: 40 }, (_, index) => and(opaque(`a${index}`), opaque(`b${index}`)));
  const large = anyOf(pairs);
  expect(isExact(large)).toBe(false);
  expect(implies(pairs[3], large)).not.toBe(false);
  expect(compatible(pairs[3], large)).not.toBe(false);
  expect(exclude(pairs[3], large)).toBe(false);
});

it.each([
  ["7.0", "10.1", true],
  ["7.0", "6.4", false],
  ["6.2.41134", "6.3", true],
  ["6.2.41134", "6.1", false],
])("places HIP %s against ROCm %s", (hip, rocm, reached) => {
  expect(assuming(hipAtLeast(hip), versionStartsWith(ROCM, rocm))).toBe(reached);
});
