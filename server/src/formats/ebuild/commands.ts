import { compareVersions, isVersion } from "../../catalog/version";
import { assignScalar } from "../../languages/shell/assignments";
import { abort } from "../../languages/shell/builtins";
import { comparisons } from "../../languages/shell/conditions";
import { mapKnown } from "../../languages/shell/parameters";
import { compilePattern, matches } from "../../languages/shell/patterns";
import type { Call, Handler } from "../../languages/shell/shell";
import { recordArguments, type Word } from "../../model/commandLine";
import { compared } from "../../values/conditions";
import type { Guard } from "../../values/guard";
import { join, split } from "../../values/lists";
import { asString, outline, slice, spanOf } from "../../values/strings";
import { concat, either, empty, literal, symbol, unknown, type Text } from "../../values/text";
import { recordTargetFlags, useGuard } from "./useFlags";

/** Eclasses of Gentoo's own repository that add no ROCm package to the dependencies. */
const harmlessEclass =
  /^(rocm|cmake(-multilib)?|meson|autotools|cuda|cargo|go-module|edo|flag-o-matic|toolchain-funcs|check-reqs|git-r3|prefix|multiprocessing|multibuild|multilib.*|llvm.*|python-.*|distutils-r1|pypi|fortran-2|linux-info|optfeature|systemd|udev|desktop|xdg.*|unpacker|virtualx|ninja-utils|.*-completion.*)$/;

const argument = ({ words }: Call, index: number): Text | undefined => words[index]?.value;

function inherit({ shell, words, place }: Call): void {
  for (const { value } of words) {
    const name = outline(value);
    if (!harmlessEclass.test(name)) shell.recorder.unread(`the eclass ${name}`, { span: spanOf(value) ?? place.span });
    if (name === "rocm" && !shell.scopes.own("ROCM_SKIP_GLOBALS")) shell.set("ROCM_USEDEP", unknown());
  }
}

function use(call: Call): Guard {
  const flag = argument(call, 0) ?? unknown();
  recordTargetFlags(call.shell.recorder, flag, call.place);
  return useGuard(call.shell, outline(flag));
}

/** A command that prints one text where its USE flag is on, and another where it is off. */
function printing(texts: (given: (index: number) => Text | undefined) => [Text, Text]): Handler {
  return (call) => {
    const guard = use(call);
    call.shell.print(either(guard, ...texts((index) => argument(call, index))));
    return call.name === "usev" ? guard : true;
  };
}

function configureOption(on: string, off: string): Handler {
  return printing((given) => {
    const [name, value] = [given(1) ?? given(0) ?? empty, given(2)];
    return [concat(literal(on), name, value ? concat(literal("="), value) : empty), concat(literal(off), name)];
  });
}

function appendingTo(...names: string[]): Handler {
  return ({ shell, words, place }) => {
    const value = concat(literal(" "), join(words, literal(" ")));
    for (const name of names) assignScalar(shell, { name, value, append: true }, { exported: true }, place);
  };
}

function asLibraryFlag(word: Word): Word {
  return /^[\w+-]+$/.test(outline(word.value)) && !outline(word.value).startsWith("-")
    ? { ...word, value: concat(literal("-l"), word.value) }
    : word;
}

/** Takes the flags that match its patterns out of variables. */
function filtering(...names: string[]): Handler {
  return ({ shell, words, place }) => {
    const patterns = words.map(({ value }) => compilePattern(asString(value) ?? "*"));
    const stays = (flag: Text) => patterns.every((each) => each && !matches(each, outline(flag), shell.reading.budget));
    for (const name of names) {
      const flags = split(shell.get(name), " \t\n");
      const kept = flags.filter(({ value }) => stays(value));
      if (kept.length < flags.length)
        assignScalar(shell, { name, value: join(kept, literal(" ")) }, { exported: true }, place);
    }
  };
}

/** Which flags these leave depends on the eclass or on the compiler. */
function stripFlags({ shell, place }: Call): void {
  for (const name of ["CFLAGS", "CXXFLAGS"]) assignScalar(shell, { name, value: unknown() }, { exported: true }, place);
}

function configuringWith(array: string): Handler {
  return ({ shell, words, place }) => {
    const { recorder } = shell;
    if (array === "mycmakeargs") recorder.unit.programs.push({ name: "cmake", ...recorder.fact(place) });
    recordArguments(recorder, [...shell.getArray(array), ...words], place);
  };
}

function useHipcc({ shell, place }: Call): void {
  for (const name of ["CC", "CXX"]) {
    assignScalar(shell, { name, value: literal("hipcc", place.span) }, { exported: true }, place);
  }
}

function cutVersion(call: Call): void {
  const [, first, dash, last] = /^([1-9])(-?)([1-9]?)$/.exec(outline(argument(call, 0) ?? empty)) ?? [];
  const cutOut = mapKnown(argument(call, 1) ?? call.shell.get("PV"), (version, characters) => {
    const parts = [...characters.matchAll(/\d+|[A-Za-z]+/g)].slice(
      Number(first) - 1,
      dash ? Number(last) || undefined : Number(first),
    );
    const [from, to] = [parts[0], parts.at(-1)];
    if (!first) return unknown();
    return from && to ? slice(version, from.index, to.index + to[0].length) : empty;
  });
  call.shell.print(cutOut);
}

function testVersion({ shell, words }: Call): Guard {
  const operands = [...(words.length === 2 ? [shell.get("PV")] : []), ...words.map(({ value }) => value)];
  const [left = "", operator = "", right = ""] = operands.map((operand) => asString(operand));
  const comparison = comparisons.get(operator);
  if (!comparison || !isVersion(left) || !isVersion(right)) return "unknown";
  // To Portage, 6.4.0 is above 6.4.
  const order = compareVersions(left, right) || left.split(".").length - right.split(".").length;
  return compared(comparison, order >= 0, order > 0);
}

const runArguments: Handler = ({ shell, words, place }) => shell.execute(words, place);
const printFirst: Handler = (call) => call.shell.print(argument(call, 0) ?? empty);

/** The commands of the package manager and of the usual eclasses. */
export const commands: Record<string, Handler> = {
  inherit,
  die: abort,
  use,
  usev: printing((given) => [given(1) ?? given(0) ?? empty, empty]),
  usex: printing((given) => [
    concat(given(1) ?? literal("yes"), given(3) ?? empty),
    concat(given(2) ?? literal("no"), given(4) ?? empty),
  ]),
  use_with: configureOption("--with-", "--without-"),
  use_enable: configureOption("--enable-", "--disable-"),
  ver_cut: cutVersion,
  ver_test: testVersion,

  get_amdgpu_flags: ({ shell }) => shell.print(symbol({ is: "targets", separator: ";" })),
  rocm_use_hipcc: useHipcc,

  "tc-getCC": ({ shell }) => shell.print(shell.get("CC")),
  "tc-getCXX": ({ shell }) => shell.print(shell.get("CXX")),
  "append-flags": appendingTo("CFLAGS", "CXXFLAGS"),
  "append-cflags": appendingTo("CFLAGS"),
  "append-cxxflags": appendingTo("CXXFLAGS"),
  "append-cppflags": appendingTo("CPPFLAGS"),
  "append-ldflags": appendingTo("LDFLAGS"),
  "filter-flags": filtering("CFLAGS", "CXXFLAGS", "CPPFLAGS", "LDFLAGS"),
  "filter-ldflags": filtering("LDFLAGS"),
  "replace-flags": (call) => filtering("CFLAGS", "CXXFLAGS")({ ...call, words: call.words.slice(0, 1) }),
  "strip-flags": stripFlags,
  "strip-unsupported-flags": stripFlags,
  "append-libs": (call) => appendingTo("LIBS")({ ...call, words: call.words.map(asLibraryFlag) }),

  cmake_src_configure: configuringWith("mycmakeargs"),
  "cmake-utils_src_configure": configuringWith("mycmakeargs"),
  "cmake-multilib_src_configure": configuringWith("mycmakeargs"),
  ecm_src_configure: configuringWith("mycmakeargs"),
  meson_src_configure: configuringWith("emesonargs"),

  edo: runArguments,
  edob: runArguments,
  nonfatal: runArguments,
  python_foreach_impl: runArguments,
  multibuild_foreach_variant: runArguments,
  multilib_foreach_abi: runArguments,
  python_gen_cond_dep: printFirst,
  python_gen_any_dep: printFirst,
  llvm_gen_dep: printFirst,
};
