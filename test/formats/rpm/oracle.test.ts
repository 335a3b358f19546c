import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";
import fc from "fast-check";
import { expect, it } from "vitest";
import { temporaryFolder } from "../../support/folders";
import { describeWith } from "../../support/needs";
import { findProgram } from "../../support/programs";
import { expandedLines, holdsWith } from "./support";

const rpmspec = findProgram("rpmspec");
const names = ["aaa", "bbb", "ccc", "ddd"];
const oneOf = (...values) => fc.constantFrom(...values);
const format = (parts, ...arbitraries) =>
  fc.tuple(...arbitraries).map((values) => String.raw({ raw: parts }, ...values));

/** Text that uses only the macros in `usable`, so that no definition is recursive. */
function texts(usable, depth = 2) {
  const word = oneOf("gfx90a", "x", "6.4", "a/b.c", "p  q", "%%", "07", ";", "%{nil}");
  if (depth === 0) return word;
  const [name, inner] = [oneOf("nowhere", "fedora", ...usable), texts(usable, depth - 1)];
  const piece = fc.oneof(
    { weight: 3, arbitrary: word },
    { weight: 3, arbitrary: format`%{${oneOf("", "?", "!?")}${name}}` },
    format`%${oneOf("", "?")}${name}.`,
    format`%{${oneOf("?", "!?", "?!")}${name}:${inner}}`,
    format`%{${oneOf("expand", "shrink", "basename", "dirname", "suffix", "shescape")}:${inner}}`,
    format`%{expand:%%{${name}}}`,
    format`%{${oneOf("defined", "undefined")} ${name}}`,
    format`%{${oneOf("with", "without")} ${oneOf("one", "two")}}`,
    format`%{call ${oneOf("", "-a ", "-b v ", "-abw ", "-- -a ")}${inner} ${oneOf("", "z", "%{quote:y z}", "-c")}}`,
    format`%{call:${inner}}`,
    format`%[${expressions(usable, 2)}]`,
  );
  return fc.array(piece, { minLength: 1, maxLength: 3 }).map((pieces) => pieces.join(""));
}

function expressions(usable, depth) {
  const leaf = fc.oneof(
    oneOf("0", "1", "2", "010", "41", "0%{?fedora}", "0%{?rhel}", "%{with one}", "%{without two}"),
    format`0%{?${oneOf("nowhere", ...usable)}:1}`,
    format`("%{?${oneOf("nowhere", ...usable)}}" ${oneOf("==", "!=", "<")} "${oneOf("", "x", "gfx90a")}")`,
    format`(v"${oneOf("6.4", "6.10", "6.4.0")}" ${oneOf("<", ">=", "==")} v"${oneOf("6.4", "6.9")}")`,
  );
  if (depth === 0) return leaf;
  const inner = expressions(usable, depth - 1);
  const operator = oneOf("&&", "||", "&&", "||", "==", "!=", "<", ">=", ">", "+", "-", "*");
  return fc.oneof(
    leaf,
    format`${inner} ${operator} ${inner}`,
    format`!(${inner})`,
    format`(${inner} ? ${inner} : ${inner})`,
  );
}

function statements(depth) {
  const definition = oneOf(...names.keys()).chain((index) => {
    const [keyword, body] = [oneOf("global", "define"), texts(names.slice(0, index))];
    const name = fc.constant(names[index]);
    return fc.oneof(
      { weight: 4, arbitrary: format`%${keyword} ${name} ${oneOf("k", "k\\\\")}${body}` },
      format`%{!?${name}: %${keyword} ${name} k${body}}`,
      format`# %global ${name} k${body}\n`,
      format`%dnl %global ${name} k${body}`,
      format`%undefine ${name}`,
    );
  });
  const simple = [
    { weight: 4, arbitrary: definition },
    { weight: 4, arbitrary: format`@<${texts(names)}>` },
    format`%bcond${oneOf("_with one", "_without one", " two 1", " two %{with one}", " two %[0%{?fedora} > 40]")}`,
  ];
  const lines = (...kinds) =>
    fc.array(fc.oneof(...kinds), { minLength: 2, maxLength: 3 * depth + 2 }).map((all) => all.join("\n"));
  if (depth === 0) return lines(...simple);
  const [inner, test] = [statements(depth - 1), expressions(names, 2)];
  return lines(
    ...simple,
    format`%if ${test}\n${inner}\n%elif ${test}\n${inner}\n%else\n${inner}\n%endif`,
    format`%${oneOf("ifarch", "ifnarch")} ${oneOf("x86_64", "aarch64 s390x")}\n${inner}\n%endif`,
  );
}

const head = `Name: demo\nVersion: 1\nRelease: 1\nSummary: s\nLicense: MIT
%define call(ab:c) %{-c}%{-a:A}%{!-a:N}%{-b*},%{-b},%#,%{?1},%{?2:%2},%*,%0
%description\nd\n%build\n`;

const builds = fc.record(
  { fedora: oneOf("40", "42"), _with_one: oneOf("1"), _without_two: oneOf("1") },
  { requiredKeys: [] },
);

describeWith("the expander beside rpmspec", { rpmspec }, () => {
  it("gives each line rpm's value or an unknown one", () => {
    const path = join(temporaryFolder({}), "demo.spec");
    let [compared, known] = [0, 0];
    const property = fc.property(statements(2), builds, (body, macros) => {
      let serial = 0;
      const text = `${head}${body.replace(/^@/gm, () => `@${serial++}`)}\n`;
      writeFileSync(path, text);
      const defines = Object.entries(macros).flatMap(([name, value]) => ["--define", `${name} ${value}`]);
      const real = execaSync(rpmspec, ["--target", "x86_64", ...defines, "-P", path], { reject: false });
      fc.pre(!real.failed);

      const forms = expandedLines(text).map((form) => ({ ...form, holds: holdsWith(form.guard, macros) }));
      const printed = real.stdout.split("\n").filter((line) => line.startsWith("@"));
      const fits = (form, line) =>
        new RegExp(`^${form.line.replace(/[^\w?]/g, "\\$&").replaceAll("?", ".*")}$`).test(line);
      for (const form of forms.filter(({ line, holds }) => holds && line.startsWith("@"))) {
        expect(
          printed.some((line) => fits(form, line)),
          `${form.line} is not among ${printed}`,
        ).toBe(true);
      }
      for (const line of printed) {
        const possible = forms.filter((form) => form.holds !== false && fits(form, line));
        expect(possible, line).not.toEqual([]);
        compared++;
        if (possible.some((form) => form.holds && !form.line.includes("?"))) known++;
      }
    });
    fc.assert(property, { seed: 5, numRuns: 150 });
    // An expander that knew nothing would never differ.
    expect(known / compared).toBeGreaterThan(0.4);
  }, 300_000);
});
