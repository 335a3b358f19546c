import { basename, join } from "node:path";
import { compareVersions, isVersion } from "../../../catalog/version";
import { recordUse } from "../../../model/uses";
import type { Span } from "../../../values/span";
import { asString, outline, slice, spanOf } from "../../../values/strings";
import { concat, empty, literal, unknown, type Plain } from "../../../values/text";
import { mayConcernRocm } from "../../../workspace/relevance";
import { keywords, Sections, take, type Arg, type Commands } from "../call";
import { pathText, type Evaluation } from "../evaluation";
import { useVariables } from "../heldValues";
import { askingFor, cmakePolicy } from "../policies";
import { findModule, runFile } from "../scripts";
import { targetName } from "../targets";
import { bound } from "../variables";
import { includeListedIn } from "./include";
import { provideResults } from "./packages";

function enableLanguages(languages: Arg[], evaluation: Evaluation): void {
  for (const item of languages) {
    evaluation.forEachFormOf(item, (form) => {
      const name = asString(form);
      // What we know of the language does not hold for a project that defines it by itself.
      if (name === "HIP" && !findModule("CMakeDetermineHIPCompiler", evaluation)) {
        recordUse(evaluation.recorder, { component: "hip-lang", how: "language", name }, item.written);
        useVariables("hipLanguage", evaluation);
      }
      // CMake finds this package for the language.
      if (name === "HIP" || name === undefined)
        provideResults("hip-lang", name === "HIP" || evaluation.flow.undecidable(), evaluation);
    });
  }
}

/** CMake reads the toolchain file at the first project(). */
function runToolchain(evaluation: Evaluation): void {
  evaluation.forEachForm(evaluation.read("CMAKE_TOOLCHAIN_FILE"), (form) => {
    const path = evaluation.projectPath(form);
    const file = path && evaluation.files.read(path);
    if (file) runFile(file, evaluation);
  });
}

const mostVisits = 2;

function runSubdirectory(form: Plain, hasOwnBuildDirectory: boolean, span: Span, evaluation: Evaluation): void {
  const { variables, files, recorder } = evaluation;
  const path = evaluation.projectPath(form);
  const file = path && files.read(join(path, "CMakeLists.txt"));
  if (!file) return recorder.unread(`the subdirectory ${basename(targetName(form))}`, { span });
  // Some projects add one directory dozens of times, for as many processors.
  const visits = (evaluation.visits.get(path) ?? 0) + 1;
  evaluation.visits.put(path, visits);
  if (visits > mostVisits && !mayConcernRocm(file.text)) return;
  const { directory, directories, builtHere, handedDown, policies, statementsRun } = evaluation;
  const outer = variables.directoryScope;
  useVariables("subdirectory", evaluation);
  recorder.revise(({ held }) => held.enter());
  variables.inNewScope(() => {
    variables.directoryScope = variables.scope;
    Object.assign(evaluation, { directory: path, directories: `${directories}${path}\n`, builtHere: new Set() });
    const build = concat(variables.lookUp("CMAKE_CURRENT_BINARY_DIR").value, literal(`/${basename(outline(form))}`));
    evaluation.provide("CMAKE_CURRENT_SOURCE_DIR", pathText(path));
    evaluation.provide("CMAKE_CURRENT_BINARY_DIR", hasOwnBuildDirectory ? unknown() : build);
    runFile(file, evaluation);
    const { scope } = variables;
    recorder.revise(({ held }) => held.leave(scope));
  });
  Object.assign(evaluation, { directory, directories, builtHere, handedDown, policies, statementsRun });
  variables.directoryScope = outer;
}

const firstHooks = ["CMAKE_PROJECT_TOP_LEVEL_INCLUDES", "CMAKE_USER_MAKE_RULES_OVERRIDE"];
const projectKeywords = keywords("VERSION COMPAT_VERSION SPDX_LICENSE DESCRIPTION HOMEPAGE_URL LANGUAGES");

export const projectCommands: Commands = {
  cmake_minimum_required({ args: [, number], span }, evaluation) {
    const [version = "", newest = version] = number?.word?.split("...") ?? [];
    if (!number || !isVersion(version) || !isVersion(newest)) return;
    evaluation.policies = askingFor(newest, evaluation.policies);
    const minimum = {
      version,
      ...evaluation.recorder.fact({ span: spanOf(slice(number.value, 0, version.length)) ?? span }),
    };
    evaluation.recorder.revise(({ unit }) => {
      const known = unit.cmakeMinimum;
      // A part of the project that asks for a newer CMake has taken care of what it needs.
      const isInTime = () => !unit.uses.some(({ how, order }) => how === "language" && order < minimum.order);
      const counts = known ? compareVersions(version, known.version) > 0 && isInTime() : minimum.guard === true;
      if (counts) unit.cmakeMinimum = { ...minimum };
    });
  },

  cmake_policy: cmakePolicy,

  project({ args, span }, evaluation) {
    const { variables, recorder } = evaluation;
    const [[name], rest] = take(args, 1);
    const sections = new Sections(rest, projectKeywords, (keyword) => (keyword === "LANGUAGES" ? Infinity : 1));
    const isTop = variables.directoryScope.parent === undefined;
    const version = sections.first("VERSION")?.value ?? empty;
    const parts = asString(version)?.split(".");
    const hooks = ["CMAKE_PROJECT_INCLUDE", `CMAKE_PROJECT_${name?.word}_INCLUDE`];
    for (const hook of hooks) includeListedIn(`${hook}_BEFORE`, span, evaluation);
    if (!recorder.met.get("project")) {
      recorder.met.put("project", true);
      recorder.revise(({ unit }) => Object.assign(unit, { name: name?.word ?? unit.name, span }));
      variables.cache.set("CMAKE_PROJECT_NAME", bound(name?.value ?? unknown()));
      runToolchain(evaluation);
      for (const hook of firstHooks) includeListedIn(hook, span, evaluation);
    }
    evaluation.provide("PROJECT_NAME", name?.value ?? unknown());
    for (const prefix of ["PROJECT", name?.word ?? "PROJECT"]) {
      evaluation.provide(`${prefix}_SOURCE_DIR`, pathText(evaluation.directory));
      evaluation.provide(`${prefix}_BINARY_DIR`, variables.lookUp("CMAKE_CURRENT_BINARY_DIR").value);
      evaluation.provide(`${prefix}_IS_TOP_LEVEL`, literal(isTop ? "ON" : "OFF"));
      if (version.length === 0) continue;
      evaluation.provide(`${prefix}_VERSION`, version);
      ["MAJOR", "MINOR", "PATCH"].forEach((part, index) => {
        evaluation.provide(`${prefix}_VERSION_${part}`, parts ? literal(parts[index] ?? "") : unknown());
      });
    }
    enableLanguages(sections.values("", "LANGUAGES"), evaluation);
    for (const hook of hooks) includeListedIn(hook, span, evaluation);
  },

  enable_language: ({ args }, evaluation) => enableLanguages(args, evaluation),

  check_language({ args: [language] }, { variables }) {
    if (language?.word) variables.cache.set(`CMAKE_${language.word}_COMPILER`, bound(unknown()));
  },

  add_subdirectory({ args, span }, evaluation) {
    evaluation.recorder.providers++;
    evaluation.forEachForm(take(args, 1)[0][0]?.value ?? empty, (form) => {
      const run = () => runSubdirectory(form, args.length > 1, span, evaluation);
      if (evaluation.focus) evaluation.focus.around(evaluation.projectPath(form), evaluation, run);
      else run();
    });
  },
};
