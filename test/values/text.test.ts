import fc from "fast-check";
import { expect, it } from "vitest";
import { opaque } from "../../server/src/values/conditions";
import { Flow } from "../../server/src/values/flow";
import { always } from "../../server/src/values/guard";
import { LimitExceeded } from "../../server/src/values/limits";
import { append, join, nonEmpty, split } from "../../server/src/values/lists";
import { asString, cut, exactSpanOf, replace, spanOf } from "../../server/src/values/strings";
import { alternatives, concat, concatAll, either, empty, literal, narrow } from "../../server/src/values/text";
import { formula, holds, seeded, valueIn, worlds } from "./arbitraries";

const word = fc.string({ unit: fc.constantFrom("a", "b", ";"), maxLength: 4 }).map((each) => literal(each));
const { text } = fc.letrec((tie) => ({
  text: fc.oneof(
    { maxDepth: 2 },
    word,
    fc.array(tie("text"), { maxLength: 3 }).map(concatAll),
    fc.tuple(formula, tie("text"), tie("text")).map(([{ guard }, yes, no]) => either(guard, yes, no)),
  ),
}));
const present = (items, world) =>
  items.filter(({ guard }) => holds(guard, world)).map(({ value }) => valueIn(value, world));
const inEveryWorld = (...args) => {
  const check = args.pop();
  fc.assert(
    fc.property(...args, (...values) => worlds.forEach((world) => check(world, ...values))),
    { ...seeded, numRuns: 150 },
  );
};

it("splits as each of its forms would", () => {
  inEveryWorld(text, (world, value) => {
    expect(present(split(value, ";"), world)).toEqual(valueIn(value, world).split(";").filter(Boolean));
  });
});

it("joins the items that are present", () => {
  const item = fc.tuple(formula, text).map(([{ guard }, value]) => ({ guard, value }));
  inEveryWorld(fc.array(item, { maxLength: 3 }), (world, items) => {
    expect(valueIn(join(items, literal(",")), world)).toBe(present(items, world).join(","));
  });
});

it("has exactly one form in each world", () => {
  inEveryWorld(text, (world, value) => expect(present(alternatives(value), world)).toEqual([valueIn(value, world)]));
});

it("keeps its value when it is set again inside nested conditions", () => {
  const assignment = fc.tuple(fc.array(fc.tuple(formula, fc.boolean()), { minLength: 1, maxLength: 3 }), word);
  inEveryWorld(fc.array(assignment, { maxLength: 3 }), (world, assignments) => {
    let [value, expected] = [literal("start"), "start"];
    for (const [conditions, next] of assignments) {
      const old = value;
      value = conditions.reduce(
        (inner, [{ guard }, side]) => (side ? either(guard, inner, old) : either(guard, old, inner)),
        next,
      );
      if (conditions.every(([{ truth }, side]) => truth(world) === side)) expected = asString(next);
    }
    expect(valueIn(value, world)).toBe(expected);
    expect(holds(nonEmpty(value), world)).toBe(expected !== "");
  });
});

it("replaces across pieces", () => {
  inEveryWorld(text, fc.constantFrom(";", "ab", "aa"), (world, value, old) => {
    expect(valueIn(replace(value, old, literal("|")), world)).toBe(valueIn(value, world).replaceAll(old, "|"));
  });
});

it("keeps its value where it is narrowed to", () => {
  inEveryWorld(text, formula, (world, value, { guard, truth }) => {
    if (truth(world)) expect(valueIn(narrow(value, guard), world)).toBe(valueIn(value, world));
  });
});

it("remembers where each character was written", () => {
  const list = literal("gfx90a,gfx942", { file: "a", start: 10, end: 23 });
  const [, second] = cut(replace(concat(literal("-D"), list), ",", literal(";")), ";");
  expect(exactSpanOf(second)).toEqual({ file: "a", start: 17, end: 23 });
  const glued = concat(
    literal("gfx", { file: "a", start: 0, end: 3 }),
    literal("1030", { file: "b", start: 5, end: 9 }),
  );
  expect([spanOf(glued).file, exactSpanOf(glued)]).toEqual(["b", undefined]);
});

it("keeps each item of a list that hundreds of independent branches append to", () => {
  const flow = new Flow();
  const scope = flow.variables((condition, yes, no) => either(condition, yes ?? empty, no ?? empty));
  scope.set("list", literal("first"));
  const names = Array.from({ length: 300 }, (_, index) => `item${index}`);
  for (const name of names) {
    flow.when(opaque(name), () => scope.set("list", append(scope.get("list"), [always(literal(name))], literal(";"))));
  }
  expect(split(scope.get("list"), ";").map(({ value }) => asString(value))).toEqual(["first", ...names]);
});

it("stops a value that keeps doubling", () => {
  expect(() => Array.from({ length: 64 }).reduce((value) => concat(value, value), literal("x"))).toThrow(LimitExceeded);
});

it("runs what follows an early return only where it was not taken", () => {
  inEveryWorld(formula, formula, (world, first, second) => {
    const flow = new Flow();
    const scope = flow.variables((condition, yes, no) => either(condition, yes, no));
    const add = (more) => () => scope.set("trace", concat(scope.get("trace"), literal(more)));
    const leaveIf =
      ({ guard }) =>
      () =>
        flow.when(guard, () => flow.exit("return"));
    scope.set("trace", empty);
    flow.sequence([add("a"), leaveIf(first), add("b"), leaveIf(second), add("c")], (run) => run());
    flow.resume("return");
    flow.sequence([add("z")], (run) => run());
    expect(valueIn(scope.get("trace"), world)).toBe(first.truth(world) ? "az" : second.truth(world) ? "abz" : "abcz");
  });
});
