import { execaSync } from "execa";
import fc from "fast-check";
import { expect, it } from "vitest";
import { representationOf } from "../../../server/src/languages/python/conversions";
import { Python } from "../../../server/src/languages/python/python";
import { Recorder } from "../../../server/src/model/recorder";
import { Budget } from "../../../server/src/values/budget";
import { Flow } from "../../../server/src/values/flow";
import { asString } from "../../../server/src/values/strings";
import { describeWith } from "../../support/needs";
import { findProgram } from "../../support/programs";

/** Each $ and letter is an expression of that type: Text, Number, List or Boolean. */
const forms = {
  T: `$T + $T ¦ $T * $N ¦ $T[$N] ¦ $T[$N:] ¦ $T[$N:$N:-1] ¦ $L[$N] ¦ $T.join($L) ¦ $T.replace($T, $T) ¦ $T.upper() ¦ $T.strip($T)
    ¦ $T.rstrip() ¦ "%s-%d%%" % ($T, $N) ¦ "%5s|%03d" % ($T, $N) ¦ "%(k)s" % {"k": $T} ¦ "{1}{{{0}}}{k!r}".format($T, $N, k=$T)
    ¦ (lambda v, n=$N: f"{v:>4}{n}{{")($T) ¦ str($L) ¦ str(tuple($L)) ¦ $T if $B else $T ¦ $T or $T ¦ $T.partition($T)[2]
    ¦ $T.rpartition($T)[0] ¦ dict(zip($L, $L)).get($T, $T) ¦ $T.removesuffix($T) ¦ os.path.join($T, $T)`,
  N: `$N + $N ¦ $N - $N ¦ $N // $N ¦ $N % $N ¦ -$N ¦ len($L) ¦ len($T) ¦ len(set($L) - set($L)) ¦ $T.find($T)`,
  L: `[$T, $T] ¦ $L + $L ¦ [*$L, $T] ¦ $T.split() ¦ $T.split($T) ¦ $T.split(";", $N) ¦ $T.rsplit(";", $N) ¦ $L[$N:$N] ¦ $L[::-2]
    ¦ sorted($L, reverse=$B) ¦ sorted(set($L)) ¦ [v + $T for v in $L if v != $T] ¦ [str(i) + v for i, v in enumerate($L)]
    ¦ list({v: 1 for v in $L}) ¦ list(map(str, range($N, $N))) ¦ list(filter(None, $L)) ¦ changed($L, $T, $N)`,
  B: `$T in $T ¦ $T not in $L ¦ $T < $T ¦ $L <= $L ¦ $L == $L ¦ $N < $N <= $N ¦ not $L ¦ $B and $B ¦ $B or $B ¦ any($L) ¦ all($L)
    ¦ $T.startswith($T) ¦ $T.endswith(($T, $T)) ¦ $T is None`,
};
const leaves = {
  T: ['""', '"a"', '";"', '"a;b;;c"', '" x y "', "'\\x61/' 'b'", '"/gfx90a"'],
  N: ["0", "1", "2", "-1", "-3", "5"],
  L: ["[]", '["a"]', '["b", "", "a", "b"]'],
  B: ["True", "False"],
};
const prelude = `import os
def changed(items, word, at):
    result = []
    for each in items:
        if each == word:
            continue
        if not each:
            break
        result += [each]
    else:
        result.append("end")
    result.insert(at, word)
    first, *rest = result
    if "b" in rest:
        rest.remove("b")
        return rest
    return rest + [first]
`;

function expression(type, depth) {
  const leaf = fc.constantFrom(...leaves[type]).map((text) => `(${text})`);
  if (depth === 0) return leaf;
  const compound = fc.constantFrom(...forms[type].split("¦")).chain((form) => {
    const holes = [...form.matchAll(/\$(\w)/g)].map(([, inner]) => expression(inner, depth - 1));
    return fc.tuple(...holes).map((parts) => `(${form.trim().replace(/\$\w/g, () => parts.shift())})`);
  });
  return fc.oneof(leaf, { arbitrary: compound, weight: depth * 2 });
}

function evaluated(code) {
  const [flow, span] = [new Flow(), { file: "a.py", start: 0, end: 0 }];
  const recorder = new Recorder({ name: "a", span, ecosystem: "spack" }, flow, new Budget());
  const python = new Python(recorder, { flow, budget: new Budget() }, {});
  const { variables } = python.run({ path: "a.py", text: `${prelude}answer = ${code}\n` });
  return asString(representationOf(python, variables.get("answer")));
}

const oracle = `${prelude}
import json, sys
def attempt(code):
    try:
        return repr(eval(code))
    except Exception:
        return None
print(json.dumps([attempt(code) for code in json.load(sys.stdin)]))`;

describeWith("the evaluator beside python3", { python3: findProgram("python3") }, () => {
  it("gives the same value or an unknown one", { timeout: 120_000 }, () => {
    const codes = fc.sample(fc.oneof(...Object.keys(forms).map((type) => expression(type, 3))), {
      seed: 7,
      numRuns: 1000,
    });
    const answers = JSON.parse(execaSync("python3", ["-c", oracle], { input: JSON.stringify(codes) }).stdout);
    const valid = codes
      .map((code, index) => ({ code, theirs: answers[index] }))
      .filter(({ theirs }) => theirs !== null);
    const known = valid
      .map((each) => ({ ...each, ours: evaluated(each.code) }))
      .filter(({ ours }) => ours !== undefined);
    expect(known.filter(({ ours, theirs }) => ours !== theirs)).toEqual([]);
    expect(known.length / valid.length).toBeGreaterThan(0.8);
  });
});
