// Programs that are right however their options are set, with conditions too intricate to be kept exactly.
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { findingsOf } from "../support/check";
import { seeded } from "../values/arbitraries";

const indented = (text) => text.replace(/^/gm, "    ");
const options = Array.from({ length: 25 }, (_, index) => `o${index}`);

const languages = {
  cmake: {
    signs: ["NOT ", " AND ", " OR "],
    option: (name) => name.toUpperCase(),
    branch: (test, yes, no) => `if(${test})\n${yes}\n${no && `else()\n${no}\n`}endif()`,
    set: (name, value) => `set(${name} "${value}")`,
    read: (name) => `\${${name}}`,
    equals: (name, value) => `${name} STREQUAL "${value}"`,
    build: (value) => `set(CMAKE_HIP_ARCHITECTURES "${value}")`,
    file: (body) => ({ "CMakeLists.txt": `cmake_minimum_required(VERSION 3.25)\nproject(a HIP)\n${body}\n` }),
  },
  spec: {
    signs: ["!", " && ", " || "],
    option: (name) => `%{with ${name}}`,
    branch: (test, yes, no) => `%if ${test}\n${yes}\n${no && `%else\n${no}\n`}%endif`,
    set: (name, value) => `%global ${name} ${value || "%{nil}"}`,
    read: (name) => `%{${name}}`,
    equals: (name, value) => `"%{${name}}" == "${value}"`,
    build: (value) => `%cmake -DCMAKE_HIP_ARCHITECTURES="${value}"`,
    file: (body) => ({
      "a.spec": `${options.map((name) => `%bcond_with ${name}\n`).join("")}Name: a
BuildRequires: rocm-hip-devel rocm-runtime-devel rocm-comgr-devel\n%build\n${body}\n`,
    }),
  },
  shell: {
    signs: ["! ", " && ", " || "],
    option: (name) => `[ -n "$${name.toUpperCase()}" ]`,
    branch: (test, yes, no) => `if ${test}; then\n${yes}\n${no && `else\n${no}\n`}fi`,
    set: (name, value) => `${name}="${value}"`,
    read: (name) => `\${${name}}`,
    equals: (name, value) => `[ $${name} = ${value} ]`,
    build: (value) => `cmake -DCMAKE_HIP_ARCHITECTURES="${value}"`,
    file: (body) => ({ PKGBUILD: `pkgname=a\nmakedepends=(rocm-hip-sdk)\nbuild() {\n${body}\n}\n` }),
  },
  python: {
    signs: ["not ", " and ", " or "],
    option: (name) => `self.spec.satisfies("+${name}")`,
    branch: (test, yes, no) => `if ${test}:\n${indented(yes)}${no && `\nelse:\n${indented(no)}`}`,
    set: (name, value) => `${name} = f"${value}"`,
    read: (name) => `{${name}}`,
    equals: (name, value) => `${name} == "${value}"`,
    build: (value) => `args.append(f"-DCMAKE_HIP_ARCHITECTURES=${value}")`,
    file: (body) => ({
      "package.py": `from spack.package import *\nclass A(CMakePackage, ROCmPackage):
${indented(options.map((name) => `variant("${name}", default=False)`).join("\n"))}
    def cmake_args(self):\n${indented(indented(`args = []\n${body}\nreturn args`))}\n`,
    }),
  },
};

/** Each is what comes first, what the branch `at` does with a GPU, and what comes last. */
const inAnyLanguage = {
  "a name that a second variable keeps from being built": ({ set, read, branch, equals, build }) => [
    `${set("kind", "amd")}\n${set("gpu", "gfx90a")}`,
    (gpu, at) => `${set("kind", at % 2 ? "other" : "amd")}\n${set("gpu", at % 2 ? `card${at}` : gpu)}`,
    branch(equals("kind", "amd"), build(read("gpu")), ""),
  ],
  "pieces that never meet": ({ set, read, branch, equals, build }) => [
    `${set("kind", "amd")}\n${set("number", "90a")}`,
    (gpu, at) => `${set("kind", at % 2 ? "other" : "amd")}\n${set("number", at % 2 ? "850" : gpu.slice(3))}`,
    branch(equals("kind", "amd"), build(`gfx${read("number")}`), ""),
  ],
};

const appending = (words, use) => () => ["set(all)", (gpu, at) => `list(APPEND all ${words(gpu, `hip${at}`)})`, use];
const passedTo = (parameters, body) => `function(build ${parameters})\n${body}\nendfunction()\nbuild(\${all})`;
const inCMake = {
  "arguments by position": appending(
    (gpu, name) => `${gpu} ${name}`,
    passedTo("gpu name", "set(CMAKE_HIP_ARCHITECTURES ${gpu})"),
  ),
  "arguments by keyword": appending(
    (gpu, name) => `GPUS ${gpu} NAME ${name}`,
    passedTo("", 'cmake_parse_arguments(A "" NAME GPUS ${ARGN})\nset(CMAKE_HIP_ARCHITECTURES ${A_GPUS})'),
  ),
  "flags in pairs": appending(
    (gpu, name) => `-Xarch_host -fcf-protection --offload-arch=${gpu} -D${name}`,
    "add_library(k k.hip)\ntarget_compile_options(k PRIVATE ${all})",
  ),
  "every other item of a loop": appending(
    (gpu, name) => `${gpu} ${name}`,
    `set(isGpu ON)\nforeach(x IN LISTS all)\nif(isGpu)\nlist(APPEND CMAKE_HIP_ARCHITECTURES \${x})
set(isGpu OFF)\nelse()\nset(isGpu ON)\nendif()\nendforeach()`,
  ),
};

const term = fc.record({ name: fc.constantFrom(...options), isNegated: fc.boolean(), isAlternative: fc.boolean() });
const level = fc.record({ terms: fc.array(term, { minLength: 1, maxLength: 6 }), hasElse: fc.boolean() });
const branches = fc.array(
  fc.record({
    gpu: fc.constantFrom("gfx90a", "gfx942", "gfx1030"),
    levels: fc.array(level, { minLength: 1, maxLength: 3 }),
  }),
  { minLength: 4, maxLength: 14, size: "max" },
);

async function alarmsIn(language, shape, all, first) {
  const [not, and, or] = language.signs;
  const [start, step, end] = shape(language);
  const testOf = (terms) =>
    terms
      .map(
        ({ name, isNegated, isAlternative }, at) =>
          (at ? (isAlternative ? or : and) : "") + (isNegated ? not : "") + language.option(name),
      )
      .join("");
  const blocks = all.map(({ gpu, levels }, at) =>
    levels.reduce(
      (inner, { terms, hasElse }) => language.branch(testOf(terms), inner, hasElse ? step(gpu, at + 1) : ""),
      step(gpu, at),
    ),
  );
  const findings = await findingsOf(
    language.file([start, ...(first ? [step(first, 0)] : []), ...blocks, end].join("\n")),
  );
  return findings.filter(({ severity }) => /error|warning/.test(severity)).map(({ message }) => message);
}

describe.each(Object.entries(languages))("%s", (name, language) => {
  it.each(Object.entries({ ...inAnyLanguage, ...(name === "cmake" && inCMake) }))(
    "raises no alarm over %s",
    (_, shape) =>
      fc.assert(
        fc.asyncProperty(branches, async (all) => void expect(await alarmsIn(language, shape, all)).toEqual([])),
        { ...seeded, numRuns: 12, endOnFailure: true },
      ),
  );

  it("still finds a misspelt target behind such conditions", async () => {
    const terms = options.slice(0, 8).map((each, at) => ({ name: each, isAlternative: at % 2 === 0 }));
    const all = [0, 1, 2].map((at) => ({ gpu: "gfx90a", levels: [{ terms: terms.slice(at) }] }));
    const [shape] = Object.values(inAnyLanguage);
    expect(await alarmsIn(language, shape, all, "gfx924")).toEqual([expect.stringContaining("gfx924 is not")]);
  });
});
