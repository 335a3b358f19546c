import { describe, expect, it } from "vitest";
import { expandedLines, holdsWith } from "./support";

/** The lines of a build in which `macros` are defined from outside. One that may or may not be there starts with "~". */
function linesWith(text, macros = {}) {
  return expandedLines(text).flatMap(({ guard, line }) => {
    const holds = holdsWith(guard, macros);
    return holds === false ? [] : (holds ? "" : "~") + line.trim();
  });
}

describe("expansion", () => {
  it.each([
    ["%global aa 1\n%global bb %aa\n%define cc %aa\n%global aa 2\n%bb %cc", "1 2"],
    ["%global options -DX=%{late}\n%global late on\n%options", "-DX=on"],
    ["%global optflags %{optflags} -g\n%{build_cxxflags}", "? -g"],
    ["%global old %{_libexecdir}\n%global _libexecdir /new\n%old", "?"],
    ["%define aa 1\n%define aa 2\n%undefine aa\n%aa\n%undefine aa\n%{?aa}", "1"],
    ["%define ff(n:v) %{-n*} %{-v:loud} %1 %#\n%ff -v -n name %{quote:a b} c", "name loud a b 2"],
    ["%global aa out\n%define ff() %{expand:%%define aa in}%aa\n%{ff} %aa", "in out"],
    ["%define ff() %1 %2 %3 %# [%*]\n%ff a %{any_words} b", "a ? ? ? [a ? b]"],
    ["%define aa {b c}\n%{aa}d", "b cd"],
    ["%global aa %{shrink:\n  b\n  c }\n[%aa]", "[b c]"],
    [
      "%{upper:a} %{lower:B} %{len:abc} %{reverse:ab} %{sub 6.4.3 1 3} %{sub abc -1} %{rep a 3 -}",
      "A b 3 ba 6.4 c a-a-a",
    ],
    ['%[2 + 3 * 4] %[7 / 2] %[1 / 0] %["a" + "b"] %[v"6.10" > v"6.9"] %{expr:1 ? 5 : 6}', "14 3 ? ab 1 5"],
    ['%[0 && "%{expand:%%global aa 1}"]%{?aa}', "0"],
    ["a %dnl %global aa 1\n%{?aa}", "a"],
    ["printf %s 100%% %", "printf %s 100% %"],
    ["%(rm -rf x) %{lua: print(1)} %{gsub a . c} %unheard_of", "? ? ? ?"],
    ["%{gsub 6.4.3 %%. _} %{gsub %{quote:a b} %{quote: } ;} %{gsub aa a b 1}", "6_4_3 a;b ?"],
    ["%define aa %%{late}\n%{span:x y} %{len:%{macrobody:aa}}", "x y 8"],
  ])("%j gives %j", (text, line) => expect(linesWith(text)).toEqual([line]));

  it("keeps a continued definition's lines, and expands a definition in a comment", () => {
    expect(linesWith("%global aa b \\\\\\\n c\\\nd\n# %global ee f\n%aa %ee")).toEqual(["#", "b \\", "c", "d f"]);
  });

  it("follows conditionals that a macro expands to", () => {
    expect(linesWith("%define both() \\\n%if %1\\\nyes\\\n%else\\\nno\\\n%endif\n%both 0")).toEqual(["no"]);
  });
});

describe("conditions", () => {
  const choose = (head) => `${head}\nyes\n%else\nno\n%endif`;

  it.each([
    ["%bcond_with aa\n%if %{with aa}", {}, "no"],
    ["%bcond_with aa\n%if %{with aa}", { _with_aa: 1 }, "yes"],
    ["%bcond_without aa\n%if %{without aa}", { _without_aa: 1 }, "yes"],
    ["%bcond aa %[0%{?fedora} >= 42]\n%if %{with aa}", { fedora: 42 }, "yes"],
    ["%bcond aa %[0%{?fedora} >= 42]\n%if %{with aa}", { fedora: 41 }, "no"],
    ["%if 0%{?rhel} && 9 >= 0%{?rhel}", { rhel: 9 }, "yes"],
    ["%if 0 || \\\n 1", {}, "yes"],
    ["%ifnarch aarch64 x86_64", {}, "no"],
    ['%if "%{_arch}" == "x86_64"', {}, "yes"],
    ["%ifos linux", {}, "yes"],
    ["%if 0\n%elifarch x86_64", {}, "yes"],
  ])("%j with %j is %s", (head, macros, line) => expect(linesWith(choose(head), macros)).toEqual([line]));

  it.each(["%if %(test)", "%if 1 +", "%ifarch %{ix86}", "%ifpython3"])("leaves %s undecided", (head) => {
    expect(linesWith(choose(head))).toEqual(["~yes", "~no"]);
  });

  it.each([
    ["0%{?fedora} > 40", "0%{?fedora} < 39"],
    ["0%{?fedora}", "0%{?suse_version}"],
    ["%{probe}", "!%{probe}"],
    ['"%{flavor}" == "a"', '"a" != "%{flavor}"'],
  ])("knows that %s rules out %s", (outer, inner) => {
    expect(expandedLines(`%global probe %(test)\n%if ${outer}\n%if ${inner}\nnever\n%endif\n%endif`)).toEqual([]);
  });
});
