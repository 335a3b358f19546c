import { expect, it } from "vitest";
import { syntaxOf } from "../../server/src/languages/scheme/syntax";
import { outline } from "../../server/src/values/strings";

function shown(datum) {
  if (datum.kind === "list") return datum.items.map(({ value }) => shown(value));
  if (datum.kind === "text") return `"${outline(datum.text)}"`;
  return datum.kind === "thing" ? datum.name : (datum.number ?? datum.guard ?? undefined);
}

const read = (text) => syntaxOf({ path: "/a.scm", text });

it.each([
  ["(a [b 1] -2 #t #false)", [["a", ["b", 1], -2, true, false]]],
  ["1.5 #x1F 1/2 1+ - ...", [undefined, undefined, undefined, "1+", "-", "..."]],
  ["disable-c#-8.0 a,b a\\b a' #nil #:key", ["disable-c#-8.0", "a,b", "a\\b", "a'", "#nil", "#:key"]],
  ['(#\\( #\\) #\\" #\\; #\\  #\\cr #\\\\)', [["#\\(", "#\\)", '#\\"', "#\\;", "#\\ ", "#\\cr", "#\\\\"]]],
  ["#{a (b}# c", ["#{a (b}#", "c"]],
  ['"a;(\\"\\\n b"c', ['"a;(" b"', "c"]],
  ["#(1) #vu8(2) #t(3)", [[1], [2], true, [3]]],
  [
    "'a ,@b",
    [
      ["quote", "a"],
      ["unquote-splicing", "b"],
    ],
  ],
  [
    "#~(#$a #+@b)",
    [
      [
        "gexp",
        [
          ["ungexp", "a"],
          ["ungexp-splicing", "b"],
        ],
      ],
    ],
  ],
  ["a ; (\nb #| ( #| ( |# ( |# c", ["a", "b", "c"]],
  ["(a #;(b c) #;#;d e '#;f g)", [["a", ["quote", "g"]]]],
  ['(a (b (c #\\) ")") ; )\n #(d)) \'(e) [])', [["a", ["b", ["c", "#\\)", '")"'], ["d"]], ["quote", ["e"]], []]]],
  ["#!/bin/sh\nexec guile (\n!#\na #!r6rs b", ["a", "b"]],
])("reads %j as Guile does", (text, expected) => {
  const { forms, damaged } = read(text);
  expect([forms.map(shown), damaged]).toEqual([expected, []]);
});

it.each(["(a", "(a))", "(a]", "(a ')", '(a "b)', "(a #| b)"])("loses no other form to %j", (broken) => {
  const { forms, damaged } = read(`(before)\n${broken}\n(after)`);
  expect([shown(forms[0]), shown(forms.at(-1))]).toEqual([["before"], ["after"]]);
  expect(damaged).toEqual([{ file: "/a.scm", start: 9, end: 10 + broken.length }]);
});
