import { describe, expect, it } from "vitest";
import { outline } from "../../../server/src/values/strings";
import { alternatives } from "../../../server/src/values/text";
import { projectOf } from "../../support/check";

/** Every form that an expression's string can take, with ? for an unknown piece. */
async function formsOf(expression) {
  const project = await projectOf({
    "default.nix": `{ lib, stdenv, x, on ? true, kind ? "a" }: stdenv.mkDerivation { OUT = ${expression}; }`,
  });
  expect(project.notices).toEqual([]);
  const forms = project.units.flatMap((unit) => unit.settings).flatMap(({ value }) => alternatives(value));
  return [...new Set(forms.map(({ value }) => outline(value).replaceAll("\uFFFC", "?")))].sort();
}

describe("Nix", () => {
  it.each([
    ['let a = "${b}!"; b = "1"; in a', "1!"],
    ['(rec { a = b; b = "1"; }).a', "1"],
    ['let a = "outer"; in ({ a = "inner"; b = a; }).b', "outer"],
    ['let a = "let"; in with { a = "with"; b = "b"; }; a + b', "letb"],
    ['with { a = "1"; }; with { a = "2"; }; a', "2"],
    ['let s = { a.b = "1"; a.c = "2"; }; inherit (s.a) b c; in b + c', "12"],
    ['let a = "1"; in (rec { inherit a; }).a', "1"],
    ['let k = "a"; in { ${k} = "1"; }.${k}', "1"],
    ['{ a = { }; }.a.b.c or "none"', "none"],
    ['({ a, b ? a + "2", ... }@all: b + all.c) { a = "1"; c = "3"; }', "123"],
    ['({ a = "1"; } // { a = "2"; } // lib.optionalAttrs false { a = "3"; }).a', "2"],
    ['if { a = 1; } ? a && [ 1 ] != [ ] && null == null then "y" else "n"', "y"],
    ['"a\\n\\${b}\\""', 'a\n${b}"'],
    ["''\n    a\n      ${\"b\"} ''${c} '''\n  ''", "a\n  b ${c} ''\n"],
    ['[ "a" [ 1 true ] ]', "a 1 1"],
    ['lib.concatMapStringsSep "," lib.toUpper (lib.remove "b" (lib.splitString ";" "a;b;c"))', "A,C"],
    ['with lib; concatStrings (unique (flatten [ "a" [ "b" "a" ] ]) ++ optional false "c")', "ab"],
    ['builtins.concatStringsSep " " (lib.mapAttrsToList (n: v: n + v) { b = "2"; a = "1"; })', "a1 b2"],
    ['lib.versions.majorMinor "6.10.1" + lib.boolToString (lib.versionOlder "6.9" "6.10")', "6.10true"],
    ['lib.cmakeBool "A" false + lib.strings.cmakeFeature "B" "c"', "-DA:BOOL=FALSE-DB:STRING=c"],
    ['(lib.fix (self: { a = self.b; b = "1"; })).a', "1"],
    ['(stdenv.mkDerivation (final: { a = final.b; b = "1"; })).a', "1"],
    ['((stdenv.mkDerivation (final: { a = final.b; b = "1"; })).overrideAttrs (old: { b = old.b + "2"; })).a', "12"],
  ])("evaluates %s", async (expression, value) => expect(await formsOf(expression)).toEqual([value]));

  it.each([
    ['lib.optionalString on "a" + (if on then "b" else "c")', ["ab", "c"]],
    ['if kind == "b" then "1" else "2"', ["1", "2"]],
    ["kind", ["?", "a"]],
    ['"${x}/bin"', ["?/bin"]],
    ['x.a or "1"', ["1", "?"]],
    ["let a = a; in a", ["?"]],
    ['let f = n: if x n then "end" else f n; in f 1', ["?", "end"]],
    ['builtins.replaceStrings [ "a" "b" ] [ "b" "c" ] "ab"', ["?"]],
  ])("follows what is undecided in %s", async (expression, forms) => expect(await formsOf(expression)).toEqual(forms));
});
