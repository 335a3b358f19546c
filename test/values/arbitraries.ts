import fc from "fast-check";
import { compareVersions } from "../../server/src/catalog/version";
import { atLeast, equals, opaque, setting } from "../../server/src/values/conditions";
import { and, isDecision, not, or } from "../../server/src/values/guard";

export const seeded = { seed: 20261225, numRuns: 300 };

/** Every way to answer the tests that `formula` uses. */
export const worlds = ["4.5", "5.7", "6.0", "6.4"].flatMap((rocm) =>
  ["amd", "nvidia", "other"].flatMap((platform) =>
    [true, false].flatMap((tests) => [true, false].map((found) => ({ rocm, platform, tests, found }))),
  ),
);

function answer(test, world) {
  if (test.kind === "atLeast") return compareVersions(world[test.subject], test.version) >= 0;
  return test.kind === "equals" ? world[test.subject] === test.value : world[test.subject];
}

export function holds(guard, world) {
  return isDecision(guard) ? holds(answer(guard.test, world) ? guard.yes : guard.no, world) : guard;
}

const atoms = [
  ...["5.0", "6.0", "6.2"].map((version) => atLeast("rocm", version)),
  ...["amd", "nvidia"].map((value) => equals("platform", value)),
  setting("tests", false),
  opaque("found"),
];

/** A guard, with its truth worked out by plain logic. */
export const { formula } = fc.letrec((tie) => ({
  formula: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(...atoms).map((guard) => ({ guard, truth: (world) => holds(guard, world) })),
    tie("formula").map((a) => ({ guard: not(a.guard), truth: (world) => !a.truth(world) })),
    fc.tuple(tie("formula"), tie("formula"), fc.boolean()).map(([a, b, both]) => ({
      guard: (both ? and : or)(a.guard, b.guard),
      truth: (world) => (both ? a.truth(world) && b.truth(world) : a.truth(world) || b.truth(world)),
    })),
  ),
}));

/** The characters that a text has in a world. */
export function valueIn(text, world) {
  const chosen = (piece) => piece.options.find(({ guard }) => holds(guard, world))?.value ?? [];
  return text.map((piece) => (piece.kind === "choice" ? valueIn(chosen(piece), world) : piece.text)).join("");
}
