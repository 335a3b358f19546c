import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseModule, statementEnd } from "../../../server/src/languages/python/syntax";

const parsed = (text) => parseModule({ path: "a.py", text });
const lostIn = (text) => parsed(text).lost.map(({ start, end }) => text.slice(start, end));

/** The kinds of the statements, with bodies in brackets. */
function outline(statements) {
  const bodies = (each) => [each, ...(each.clauses ?? each.cases ?? each.handlers ?? []), each.otherwise, each.cleanUp];
  const shown = (clause) => (clause?.body ? `[${outline(clause.body)}]` : "");
  return statements.map((each) => each.kind + bodies(each).map(shown).join("")).join(" ");
}

const valid = [
  ["a = b = 1; c += 2;", "assignment assignment"],
  ["a: int = 1\nb: list[str]", "assignment pass"],
  ["a, *b = c = 1, 2,", "assignment"],
  ["a = 1 + \\\n  2  # (\n\n  # '\nb = (\n1)", "assignment assignment"],
  ["a = 1.e-3, .5j, 0x_ff, 0755, 10L, ..., -a ** -b, x[::2, a:]", "assignment"],
  ["a = rb'\\'' '''it's\n''' r\"\\\\\"", "assignment"],
  [`a = f"{b!r:>{w}} {{ {c=} {d["k"]} {e != 1} \\N{DASH}" rf'\\{g}'`, "assignment"],
  ["f(*a, b=lambda c, *, d=1: c, **e)(x for x in y if x if z)", "expression"],
  ["a = {**b, 1: 2}, {c for c in d}, {k: v async for k, v in e}, (f := 1)", "assignment"],
  ["from ..a.b import (c as d, e,)\nfrom ... import *\nimport f.g as h, i", "import import import"],
  ["if a: b\nelif c is not d not in e:\n\tf\nelse: return", "if[expression][expression][return]"],
  ["for a, (b, c) in d, e:\n  break\nelse:\n  continue", "for[break][continue]"],
  ["try:\n a\nexcept* (B, C) as d:\n raise E from d\nfinally:\n del a, b", "try[expression][raise][del]"],
  ["with (a as b, c,):\n pass\nwith (a).b as (c, d), e:\n pass", "with[pass] with[pass]"],
  ["@a.b(1)\nasync def f[T](a, /, b: int = 1, *c, **d) -> T:\n yield\n await e", "def[expression expression]"],
  ["@a\nclass B(C, d=1):\n def e(): global f\nclass G: pass", "class[def[global]] class[pass]"],
  ['match a:\n case {"b": [c, *_]} if d: pass\n case _:\n  e\nmatch = match(1)', "match[pass][expression] assignment"],
  ['print "old"\ntype A = int\nprint(a)', "pass pass expression"],
  ["débit = 1\ndef empty():", "assignment def[]"],
];

it.each(valid)("reads %j", (text, expected) => {
  expect(lostIn(text)).toEqual([]);
  expect(outline(parsed(text).body)).toBe(expected);
});

describe("half-typed text costs only its own statement or header", () => {
  it.each([
    ["a.", "pass"],
    ["a = ", "pass"],
    ['f("a', "pass"],
    ['a = """b', "pass"],
    ['a = f"{b"', "pass"],
    ["f(a,\n  b c,\n)", "pass"],
    ["a = [\n  b,", "pass"],
    ["f(a))", "pass"],
    ["f() = 1", "pass"],
    ["if a ==:", "if[raise]"],
    ["if a", "if[raise]"],
    ["else:", "if[raise]"],
    ["for a in f(:", "for[raise]"],
    ['with when("a:', "with[raise]"],
    ["def f(self, :", "def[raise]"],
    ["class A(B", "class[raise]"],
  ])("%j", (broken, expected) => {
    const text = `break\n${broken}\n${expected === "pass" ? "" : "  raise\n"}return`;
    expect(lostIn(text)).toEqual([broken]);
    expect(outline(parsed(text).body)).toBe(`break ${expected} return`);
  });

  it("and a function keeps its name and first parameters", () => {
    expect(parsed("@when(\ndef f(self, a=:\n  pass").body).toMatchObject([
      { name: { name: "f" }, parameters: [{ name: "self" }] },
    ]);
  });

  it("and a line at an odd depth is read, but noted", () => {
    expect(outline(parsed("a\n  return").body)).toBe("expression return");
    expect(lostIn("a\n  return")).toEqual(["return"]);
  });
});

it.each([
  "(",
  "[",
  "{",
  "f(",
  "a[",
  "-",
  "not ",
  "a ** ",
  "lambda: ",
  "a if b else ",
  "f'{",
  "[a for a in ",
  "[a for ",
])("bounds the nesting of %j", (opening) => {
  const { body, tooDeep } = parsed(`a = ${opening.repeat(50_000)}\nreturn`);
  expect(tooDeep).toBeDefined();
  expect(outline(body)).toBe("pass return");
});

it("bounds the nesting of blocks", () => {
  const lines = Array.from({ length: 1500 }, (_, depth) => `${" ".repeat(depth)}try:\n`);
  expect(parsed(lines.join("")).tooDeep).toBeDefined();
});

it("ends on any mixture of pieces of Python", () => {
  const pieces = fc.constantFrom(...valid.flatMap(([text]) => text.match(/\w+ ?|\n\s*|[^]/g)));
  const ends = (chosen) => void parsed(chosen.join(""));
  fc.assert(fc.property(fc.array(pieces, { maxLength: 30, size: "max" }), ends), { seed: 7, numRuns: 3000 });
});

it.each([
  "«a = f(\n  b)»\nc",
  "if a:\n  b\n«else:\n  c\n  d»\ne",
  "class A:\n  «@b\n  def c():\n    d»\n  e",
  "a = [\n  «f(\n    b)»,\n  c,\n]",
  "«a = [\n  b c,\n]»\nd",
])("finds where the statement or the item ends in %j", (marked) => {
  const file = { path: "a.py", text: marked.replace(/[«»]/g, "") };
  expect(statementEnd(file, marked.indexOf("«"))).toBe(marked.indexOf("»") - 1);
});
