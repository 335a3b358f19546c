import { join } from "node:path";
import { execa } from "execa";
import fc from "fast-check";
import { expect, it } from "vitest";
import { asString } from "../../../server/src/values/strings";
import { alternatives } from "../../../server/src/values/text";
import { projectOf } from "../../support/check";
import { temporaryFolder } from "../../support/folders";
import { describeWith } from "../../support/needs";
import { findProgram } from "../../support/programs";

const names = ["a", "b", "c", "d"];
const name = fc.constantFrom(...names);
const word = fc.constantFrom("gfx90a", "gfx942", "x", "Y", "0", "1", "12", "OFF", "6.2", "6.10.1", "p/q.r.s", "a", "é");
const reference = name.map((each) => `\${${each}}`);
const piece = fc.oneof(word, reference, reference, fc.constantFrom(";", ",", "-", "\\;", "\\\\;"));
const pieces = fc.array(piece, { minLength: 1, maxLength: 3 }).map((all) => all.join(""));
const quoted = fc
  .oneof(pieces, pieces, fc.constantFrom("", " x ", "u v", "[k;l];m", "x;;y"))
  .map((text) => `"${text}"`);
const argument = fc.oneof(word, reference, pieces, quoted, fc.constant("[[b;${a}]]"));
const args = fc.array(argument, { maxLength: 3 }).map((all) => all.join(" "));
const pattern = fc.constantFrom('"^gfx9"', '"[0-9]+"', '"(x|Y)"', '"^([^;]+);(.*)$"', '"\\\\."', '"a$"', '"[a-f]."');
const small = fc.integer({ min: 0, max: 3 });

/** An arbitrary string from a template whose holes are arbitraries. */
const form = (strings, ...holes) => fc.tuple(...holes).map((values) => String.raw({ raw: strings }, ...values));

const operand = fc.oneof(name, quoted, fc.constantFrom("1", "6.2", "gfx90a"));
const operator = fc.constantFrom(
  "STREQUAL",
  "STRLESS",
  "EQUAL",
  "LESS",
  "GREATER_EQUAL",
  "VERSION_LESS",
  "VERSION_EQUAL",
);
const test = fc.oneof(
  operand,
  fc.constantFrom("FREE", "SPARE"),
  form`${operand} ${operator} ${operand}`,
  form`${operand} MATCHES ${pattern}`,
  form`${operand} IN_LIST ${name}`,
  form`DEFINED ${name}`,
);
const connective = fc.constantFrom("AND", "OR", "AND NOT");
const condition = fc.oneof(test, form`NOT ${test}`, form`${test} ${connective} ${test} ${connective} (${test})`);

const simple = fc.oneof(
  form`set(${name} ${args})`,
  form`unset(${name})`,
  form`list(${fc.constantFrom("APPEND", "PREPEND", "REMOVE_ITEM")} ${name} ${word} ${args})`,
  form`list(${fc.constantFrom("REVERSE", "SORT", "REMOVE_DUPLICATES", "POP_BACK")} ${name})`,
  form`list(${fc.constantFrom("LENGTH", "POP_FRONT")} ${name} ${name})`,
  form`list(${fc.constantFrom("JOIN", "FIND")} ${name} ${word} ${name})`,
  form`list(FILTER ${name} ${fc.constantFrom("INCLUDE", "EXCLUDE")} REGEX ${pattern})`,
  form`list(TRANSFORM ${name} ${fc.constantFrom("PREPEND -", "APPEND z", "TOUPPER", "STRIP")})`,
  form`set(l ${word} ${word} ${word} ${word} ${args})\nlist(${fc.constantFrom("GET l", "SUBLIST l 1")} ${small} ${name})`,
  form`string(${fc.constantFrom("APPEND", "PREPEND", "CONCAT", "JOIN +")} ${name} ${args})`,
  form`string(${fc.constantFrom("TOUPPER", "TOLOWER", "STRIP", "LENGTH", "MAKE_C_IDENTIFIER")} ${quoted} ${name})`,
  form`string(REPLACE ${fc.constantFrom('";"', "gfx", ",")} ${quoted} ${name} ${quoted} ${args})`,
  form`string(REGEX ${fc.constantFrom("MATCH", "MATCHALL")} ${pattern} ${name} ${quoted})`,
  form`string(REGEX REPLACE ${pattern} ${fc.constantFrom('""', '"<\\\\0>"')} ${name} ${quoted})`,
  form`string(FIND ${quoted} ${word} ${name})`,
  form`string(SUBSTRING "abc${pieces}" ${small} ${small} ${name})`,
  form`get_filename_component(${name} ${word} ${fc.constantFrom("NAME", "DIRECTORY", "EXT", "NAME_WE", "NAME_WLE")})`,
  form`math(EXPR ${name} "${small} ${fc.constantFrom("+", "-", "<<", "|")} ${small} * (7 - ${small}) / 2")`,
  form`${fc.constantFrom("pick", "swap", "parse")}(${word} ${args})`,
);
const statement = fc.oneof(
  simple,
  simple,
  form`if(${condition})\n${simple}\nelseif(${condition})\n${simple}\nelse()\n${simple}\nendif()`,
  form`if(${fc.constantFrom("FREE", "SPARE")})\n${simple}\nendif()`,
  form`foreach(i ${fc.oneof(args, form`IN LISTS ${name} ITEMS ${word}`, form`RANGE ${small}`)})
if(${condition})\n${fc.constantFrom("break()", "continue()")}\nendif()\nlist(APPEND ${name} \${i})\nendforeach()`,
  form`if("${pieces}" MATCHES ${pattern})\nset(${name} "\${CMAKE_MATCH_0}+\${CMAKE_MATCH_1}")\nendif()`,
);

const prelude = `cmake_minimum_required(VERSION 3.20)
function(pick first)
  set(a "\${first}/\${ARGC}" PARENT_SCOPE)
  if(b)
    return()
  endif()
  set(c \${ARGN} "\${a}" PARENT_SCOPE)
endfunction()
macro(swap first)
  set(d \${ARGN} \${first})
endmacro()
function(parse)
  cmake_parse_arguments(p "OFF" "x" "Y;gfx942" \${ARGN})
  set(b "\${p_OFF}|\${p_x}|\${p_Y}|\${p_UNPARSED_ARGUMENTS}" PARENT_SCOPE)
endfunction()
`;
const script = fc
  .tuple(fc.array(quoted, { minLength: 4, maxLength: 4 }), fc.array(statement, { minLength: 1, maxLength: 6 }))
  .map(([starts, body]) =>
    [
      ...names.map((each) => `set(${each} 1)`),
      ...starts.map((value, at) => `set(${names[at]} ${value})`),
      ...body,
    ].join("\n"),
  );

async function evaluated(body) {
  const probes = names.map((each) => `set(ENV{PROBE} "\${${each}}")`).join("\n");
  const { units, notices } = await projectOf({ "script.cmake": `${prelude}${body}\n${probes}` });
  expect(notices, body).toEqual([]);
  const probed = units[0].settings.filter((setting) => setting.name === "PROBE");
  return probed.map(({ value }) => alternatives(value).map((each) => asString(each.value)));
}

describeWith("the evaluator against cmake -P", { cmake: findProgram("cmake") }, () => {
  it("gives each variable the value that CMake does, or an unknown one", async () => {
    const bodies = fc.sample(script, { seed: Number(process.env.SEED ?? 7), numRuns: Number(process.env.RUNS ?? 300) });
    const report = `message(STATUS "${names.map((each) => `\${${each}}`).join("¦")}")`;
    const all = bodies.map((body) => `function(case)\n${body}\n${report}\nendfunction()\ncase()`).join("\n");
    const folder = temporaryFolder({ "all.cmake": prelude + all });
    // FREE and SPARE are undecided for the evaluator, so one of its forms must fit whichever way they are set.
    const runs = await Promise.all(
      ["-DFREE=ON", "-DSPARE=ON"].map((choice) => execa("cmake", [choice, "-P", join(folder, "all.cmake")])),
    );
    const different = [];
    let known = 0;
    for (const [index, body] of bodies.entries()) {
      const ours = await evaluated(body);
      for (const { stdout } of runs) {
        const theirs = stdout.split("\n")[index].slice("-- ".length).split("¦");
        theirs.forEach((value, at) => {
          if (ours[at].includes(value)) known++;
          else if (!ours[at].includes(undefined)) different.push({ body, name: names[at], value, ours: ours[at] });
        });
      }
    }
    expect(different.sort((a, b) => a.body.length - b.body.length).slice(0, 5)).toEqual([]);
    expect(known / (bodies.length * runs.length * names.length)).toBeGreaterThan(0.9);
  });
});
