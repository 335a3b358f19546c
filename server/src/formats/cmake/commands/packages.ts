import { componentOfCMakePackage, type Component } from "../../../catalog/components";
import { isVersion, majorOf, nextAfter, seriesOf, versionParts } from "../../../catalog/version";
import { recordDependency } from "../../../model/dependencies";
import type { Dependency, VersionRequest } from "../../../model/model";
import { recordPaths } from "../../../model/paths";
import { justAbove, opaque, setting } from "../../../values/conditions";
import type { Guard } from "../../../values/guard";
import type { Span } from "../../../values/span";
import { asString, outline, spanOf } from "../../../values/strings";
import { alternatives, concat, either, empty, literal, type Plain, symbol, unknown } from "../../../values/text";
import { mayConcernRocm } from "../../../workspace/relevance";
import { forEachName, noteResult } from "../assign";
import { keywords, Sections, take, type Call, type Commands } from "../call";
import { isTrue } from "../comparisons";
import type { Evaluation } from "../evaluation";
import { useVariables } from "../heldValues";
import { itemsOf, listOf } from "../lists";
import { versionMeaning } from "../outside";
import { findModule, runFile } from "../scripts";
import { isInteresting } from "../summary";
import { namedSymbol } from "../symbols";
import { ownerOf } from "../variables";
import { recordSearch, searchKeywords } from "./find";
import { isUnrelatedPackage } from "./harmless";

const packageKeywords = keywords(`${searchKeywords} EXACT QUIET MODULE CONFIG NO_MODULE COMPONENTS OPTIONAL_COMPONENTS
  OPTIONAL GLOBAL NO_POLICY_SCOPE BYPASS_PROVIDER CONFIGS NO_CMAKE_PACKAGE_REGISTRY NO_CMAKE_SYSTEM_PACKAGE_REGISTRY`);
const configOnly = ["CONFIG", "NO_MODULE", "NAMES", "CONFIGS", "HINTS", "PATHS", "PATH_SUFFIXES", "NO_DEFAULT_PATH"];
const yes = literal("1");
const no = literal("0");

function requestOf(
  number: Plain,
  isExact: boolean,
  rule?: Component["versionCompatibility"],
): VersionRequest | undefined {
  const text = asString(number) ?? "";
  const [, from = "", excluded, to] = /^([\d.]+?)(?:\.\.\.(<)?([\d.]+))?$/.exec(text) ?? [];
  if (!isVersion(from) || (to && !isVersion(to))) return undefined;
  const request = { text, span: spanOf(number) };
  if (to) return { ...request, ranges: [{ from, below: excluded ? to : justAbove(to) }] };
  // HIP's third number counts builds, so an exact request can be placed no closer than its series.
  if (isExact)
    return { ...request, ranges: [{ from, below: nextAfter(versionParts(from).length > 1 ? seriesOf(from) : from) }] };
  const below = {
    SameMajorVersion: String(majorOf(from) + 1),
    SameMinorVersion: nextAfter(seriesOf(from)),
    AnyNewerVersion: undefined,
  };
  return { ...request, ranges: [{ from, below: rule && below[rule] }] };
}

/** Undefined where CMake may find either FindHIP.cmake or the config package. */
function modeOf(name: string, sections: Sections, evaluation: Evaluation): Dependency["mode"] {
  if (sections.has("MODULE") === true) return "module";
  if (name !== "HIP" || sections.has(...configOnly) === true) return "config";
  const holdsModule = itemsOf(evaluation.read("CMAKE_MODULE_PATH")).some(({ value }) =>
    alternatives(value).some((form) => /\/(cmake\/hip|hip\/cmake)\/?$/.test(outline(form.value))),
  );
  return holdsModule ? "module" : undefined;
}

export function provideResults(name: string, isFound: Guard, evaluation: Evaluation): void {
  evaluation.variables.packages.put(ownerOf(name), true);
  evaluation.provide(`${name}_FOUND`, either(isFound, yes, no));
  for (const ending of ["", "_MAJOR", "_MINOR", "_PATCH"]) {
    const variable = `${name}_VERSION${ending}`;
    // find_package(ROCM) finds rocm-cmake, which has a number of its own.
    const meaning = /^rocm$/i.test(name) ? undefined : versionMeaning(variable);
    evaluation.provide(variable, meaning ? symbol(meaning) : namedSymbol({ is: "unknown" }, { name: variable }));
  }
}

function provideHipResults(evaluation: Evaluation): void {
  const hipconfig = concat(symbol({ is: "rocm-root" }), literal("/bin/hipconfig"));
  for (const prefix of ["hip", "HIP"]) {
    evaluation.provide(`${prefix}_LIBRARIES`, literal("hip::host;hip::device"));
    evaluation.provide(`${prefix}_HIPCONFIG_EXECUTABLE`, hipconfig);
  }
}

/** FindHIP.cmake must be in one of the module directories that are HIP's. */
function recordModulePath(span: Span, evaluation: Evaluation): void {
  const places = itemsOf(evaluation.read("CMAKE_MODULE_PATH")).filter(({ value }) => isInteresting(value));
  recordPaths(evaluation.recorder, listOf(places), "search", { span });
}

/** NAMES and CONFIGS say which package is searched for. The first argument then only names the results. */
function searchedFor(name: string, sections: Sections): string {
  const names = sections
    .values("NAMES", "CONFIGS")
    .flatMap(({ word }) => word?.replace(/(Config|-config)\.cmake$/, "") ?? []);
  const isOwnSpelling = (each: string) => componentOfCMakePackage(each)?.cmakePackage === each;
  return names.find(isOwnSpelling) ?? names.find(componentOfCMakePackage) ?? names[0] ?? name;
}

function findPackage({ name: command, args, span }: Call, evaluation: Evaluation): void {
  const { recorder } = evaluation;
  const [[target], rest] = take(args, 1);
  const sections = new Sections(rest, packageKeywords);
  const isRequired = command === "find_dependency" || sections.has("REQUIRED") === true;
  recordSearch(sections, span, evaluation);
  if (!target || alternatives(target.value).some(({ value }) => asString(value) === undefined)) {
    recorder.unread("a package whose name is unknown", { span });
  }

  forEachName(target, evaluation, ({ name }) => {
    noteResult(`${name}_FOUND`, evaluation);
    recorder.providers++;
    const searched = searchedFor(name, sections);
    const component = componentOfCMakePackage(searched);
    const module = sections.has(...configOnly) === true ? undefined : findModule(`Find${name}`, evaluation);
    // Projects carry copies of CMake's own modules, such as FindBoost: thousands of lines that tell us nothing.
    const isWorthRunning = module && (!isUnrelatedPackage(name) || mayConcernRocm(module.text));
    if (isWorthRunning && !evaluation.openFiles.includes(module.path)) {
      recordDependency(recorder, { name, optional: true, implicit: true }, { span });
      evaluation.provide(`${name}_FIND_REQUIRED`, isRequired ? yes : no);
      return runFile(module, evaluation);
    }
    const mode = modeOf(name, sections, evaluation);
    const isGlobal =
      sections.has("GLOBAL") !== false || !evaluation.variables.isUntouched("CMAKE_FIND_PACKAGE_TARGETS_GLOBAL");
    const directory = isGlobal ? undefined : evaluation.directories;
    if (name === "HIP" && isRequired && sections.has("MODULE") === true) recordModulePath(span, evaluation);
    if (component?.id === "hip" && mode === "config") provideHipResults(evaluation);
    const rule = mode === "config" ? component?.versionCompatibility : undefined;
    evaluation.forEachForm(sections.first("")?.value ?? empty, (number) => {
      const version = requestOf(number, sections.has("EXACT") === true, rule);
      recordDependency(recorder, { name: searched, version, mode, optional: !isRequired, directory }, { span });
    });
    if (!component && !isUnrelatedPackage(searched)) recorder.unread(`the package ${name}`, { span }, true);
    if (component && component.id !== "rocm-cmake") useVariables("rocmPackage", evaluation);
    provideResults(name, isRequired || setting(`${name}_FOUND`, component ? true : undefined), evaluation);
  });
}

function askPkgConfig({ args: [prefix] }: Call, evaluation: Evaluation): void {
  forEachName(prefix, evaluation, ({ name }) => {
    noteResult(`${name}_FOUND`, evaluation);
    provideResults(name, setting(`${name}_FOUND`), evaluation);
    for (const ending of ["LIBRARIES", "INCLUDE_DIRS"]) evaluation.provide(`${name}_${ending}`, unknown());
  });
}

const standardKeywords =
  keywords(`REQUIRED_VARS VERSION_VAR FOUND_VAR HANDLE_COMPONENTS HANDLE_VERSION_RANGE CONFIG_MODE
  NAME_MISMATCHED REASON_FAILURE_MESSAGE FAIL_MESSAGE`);

export const packageCommands: Commands = {
  find_package: findPackage,
  find_dependency: findPackage,

  find_package_handle_standard_args({ args: [target, ...rest] }, evaluation) {
    forEachName(target, evaluation, ({ name }) => {
      const { variables } = evaluation;
      const isRequired =
        !variables.isUntouched(`${name}_FIND_REQUIRED`) &&
        isTrue(variables.lookUp(`${name}_FIND_REQUIRED`).value) === true;
      const result = either(isRequired || opaque(`${name} is found`), yes, no);
      const own = new Sections(rest, standardKeywords).first("FOUND_VAR")?.word;
      for (const variable of [own ?? `${name}_FOUND`, `${name.toUpperCase()}_FOUND`]) {
        noteResult(variable, evaluation);
        evaluation.provide(variable, result);
      }
    });
  },

  pkg_check_modules: askPkgConfig,
  pkg_search_module: askPkgConfig,

  fetchcontent_makeavailable({ args, span }, evaluation) {
    for (const { word = "whose name is unknown" } of args) {
      if (!isUnrelatedPackage(word)) evaluation.recorder.unread(`the fetched project ${word}`, { span });
    }
  },
};
