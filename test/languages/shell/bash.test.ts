import { execa } from "execa";
import fc from "fast-check";
import { expect, it } from "vitest";
import { asString } from "../../../server/src/values/strings";
import { describeWith } from "../../support/needs";
import { findProgram } from "../../support/programs";
import { evaluated } from "./support";

const of = fc.constantFrom;
/** A template whose holes are filled from arbitraries. */
const code = (strings, ...holes) => fc.tuple(...holes).map((values) => String.raw({ raw: strings }, ...values));
const several = (item, separator) =>
  fc.array(item, { minLength: 1, maxLength: 3 }).map((items) => items.join(separator));

const name = of("a", "b", "c");
const bare = of("gfx90a", "gfx1100", "6.4.3", "x", "Lib", "1", "x,y");
const pattern = of("x", ".", "*.", ".*", "gfx", "gfx*", "[0-9]", "[!a-z]*", "?", "' '", "\\;", '"$b"');
const parameter = fc.oneof(
  code`\${${name}}`,
  code`\${${name}${of(":-", "-", ":+", "+")}${bare}}`,
  code`\${${name}${of("#", "##", "%", "%%")}${pattern}}`,
  code`\${${name}${of("/", "//", "/#", "/%")}${pattern}/${of("", "_", "yy")}}`,
  code`\${${name}${of("^", "^^", ",", ",,", ":1", ":0:2", ": -1")}}`,
  code`\${#${name}}`,
  code`\${list[${of("@", "*", "0", "1", "-1")}]}`,
  of("${#list[@]}", "${list[@]/#/-D}", "${list[@]:1}", "${list[@]%a}", "$((1 + 2 * 3 % 4))"),
  code`$(${of("echo", "printf '%s;'", "printf '%s\\n'")} "$${name}" ${bare}${of("", " | tr x y", " | sed 's/x/z/g'", " | cut -d. -f2", " | paste -sd,")})`,
  of('$(IFS=,; echo "${list[*]}")', '$(twice "$a")'),
);
const word = several(fc.oneof(bare, parameter, code`"${parameter}"`, of("'p q'", '"r;s"', "''", "\\ ", '" "')), "");
const words = several(fc.oneof(word, of("gfx{900,906}", "v{1..3}")), " ");
const condition = fc.oneof(
  code`[ "$${name}" ${of("=", "!=")} ${bare} ]`,
  code`[ ${of("-n", "-z", "! -n")} "$${name}" ]`,
  code`[[ $${name} == ${pattern} ${of("", "|| -z $c", "&& -n $a")} ]]`,
  of("true", "false", "! true", "(( ${#list[@]} > 2 ))"),
);
const { statement } = fc.letrec((tie) => ({
  statement: fc.oneof(
    { maxDepth: 2 },
    code`${name}${of("=", "+=")}${word}`,
    code`list${of("=", "+=")}(${words} z)`,
    code`unset ${name}`,
    code`if ${condition}; then ${tie("statement")}; else ${tie("statement")}; fi`,
    code`${condition} ${of("&&", "||")} ${tie("statement")}`,
    code`for ${name} in ${words}; do ${condition} && ${of("break", "continue", ":")}; ${tie("statement")}; done`,
    code`case $${name} in ${pattern}|x) ${tie("statement")};; *) ${tie("statement")};; esac`,
    code`( ${tie("statement")} )`,
    code`{ f() { local ${name}="$1"; ${condition} && return; c=$a$b; }; f ${words}; }`,
  ),
}));
const script = code`a=gfx90a.1; b='x y'; c=; list=(gfx90a 'u v'); twice() { echo "$1$1"; }
${several(statement, "\n")}
show "$a" "$b" "$c" "\${list[@]}" ${words}`;

describeWith("the evaluator beside bash", { bash: findProgram("bash") }, () => {
  it("gives the same values, or unknown ones", async () => {
    const scripts = fc.sample(script, { seed: 7, numRuns: 300 });
    const show = `set -f; show() { printf '%s\\1' "$@"; }`;
    const input = [show, ...scripts.map((each) => `(\n${each}\n); printf '\\2'`)].join("\n");
    const { stdout } = await execa("bash", { input, env: { LC_ALL: "C" } });
    const expected = stdout.split("\u0002").map((line) => line.split("\u0001").slice(0, -1));
    let compared = 0;
    scripts.forEach((each, index) => {
      const [{ words }] = evaluated(each).shown;
      // What is unknown may stand for any number of words, so the comparison ends there.
      const known = words.map(({ guard, value }) => (guard === true ? asString(value) : undefined));
      const count = known.includes(undefined) ? known.indexOf(undefined) : undefined;
      expect.soft(known.slice(0, count), each).toEqual(expected[index].slice(0, count));
      if (count === undefined) compared++;
    });
    expect(compared).toBeGreaterThan(scripts.length * 0.8);
  });
});
