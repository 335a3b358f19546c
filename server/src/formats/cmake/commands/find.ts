import { recordPaths } from "../../../model/paths";
import { isCompilerVariable } from "../../../catalog/variables";
import { recordSetting } from "../../../model/settings";
import { always, and } from "../../../values/guard";
import type { Span } from "../../../values/span";
import { asString, outline } from "../../../values/strings";
import { concat, either, literal, unknown, type Text } from "../../../values/text";
import { forEachName } from "../assign";
import { keywords, Sections, take, type Commands, type Handler } from "../call";
import { isTrue } from "../comparisons";
import type { Evaluation } from "../evaluation";
import { listOf } from "../lists";
import { whereFound } from "../probes";
import { hasSymbol } from "../symbols";
import { absent, bound } from "../variables";

export const searchKeywords = `NAMES HINTS PATHS PATH_SUFFIXES REQUIRED REGISTRY_VIEW NO_DEFAULT_PATH NO_PACKAGE_ROOT_PATH
  NO_CMAKE_PATH NO_CMAKE_ENVIRONMENT_PATH NO_SYSTEM_ENVIRONMENT_PATH NO_CMAKE_SYSTEM_PATH NO_CMAKE_INSTALL_PREFIX
  CMAKE_FIND_ROOT_PATH_BOTH ONLY_CMAKE_FIND_ROOT_PATH NO_CMAKE_FIND_ROOT_PATH`;

const findKeywords = keywords(`${searchKeywords} NAMES_PER_DIR DOC VALIDATOR NO_CACHE`);

/** PATHS and HINTS add to the places that are searched anyway, unless those are turned off. */
export function recordSearch(sections: Sections, span: Span, { recorder }: Evaluation): void {
  const places = listOf(sections.values("PATHS", "HINTS"));
  if (sections.has("NO_DEFAULT_PATH") === true) return recordPaths(recorder, places, "search", { span });
  // Where the build depends on the result, it matters which install the places name.
  if (sections.has("REQUIRED") === true && !hasSymbol(places))
    recordPaths(recorder, listOf([always(unknown()), always(places)]), "search", { span });
  else recordPaths(recorder, places, "spare", { span });
}

/** `result` gives the path that a search for one known name finds. */
function finding(result: (name: Text) => Text): Handler {
  return ({ name: command, args, span }, evaluation) => {
    const { variables, recorder } = evaluation;
    const [[target], rest] = take(args, 1);
    const sections = new Sections(rest, findKeywords);
    const names = [...sections.values("").slice(0, 1), ...sections.values("NAMES")];
    const known = recorder.unit.paths.length;
    recordSearch(sections, span, evaluation);
    const paths = recorder.unit.paths.slice(known);
    // Of several names, each is only one more to try.
    const programs = (command === "find_program" && names.length === 1 ? names : []).flatMap(
      ({ word, guard, written }) =>
        word ? { ...recorder.fact({ span: written.span, guard }), name: word.replace(/.*\//, "") } : [],
    );
    recorder.unit.programs.push(...programs);
    const stems = new Set(names.map(({ word }) => word?.replace(/\.(exe|bat)$/, "")));
    const only = stems.size === 1 && /^[\w+.-]+$/.test(names[0]?.word ?? "") ? names[0]?.value : undefined;
    if (only && command === "find_library") recordPaths(recorder, only, "needed", { span });
    forEachName(target, evaluation, ({ name }) => {
      const found = only ? result(only) : unknown(span);
      const isFound = sections.has("REQUIRED") === true || whereFound(name);
      recorder.revise(({ probes }) => probes.searches.push({ variable: name, sought: [...paths, ...programs] }));
      // A variable that the project has already filled is not searched for.
      const old = variables.isUntouched(name) ? absent : variables.lookUp(name);
      const isKept = and(old.defined, asString(old.value) === "" ? false : isTrue(old.value));
      const value = either(isKept, old.value, either(isFound, found, literal(`${name}-NOTFOUND`)));
      if (variables.scope.get(name).defined !== false) evaluation.provide(name, value);
      if (isCompilerVariable(name)) recordSetting(recorder, { name, value, scope: "cache" }, { span });
      variables.cache.set(name, bound(value));
      variables.declared.set(name, true);
    });
  };
}

const inSomeDirectory = (name: Text) => concat(unknown(), literal("/"), name);

export const findCommands: Commands = {
  find_program: finding(inSomeDirectory),
  find_file: finding(inSomeDirectory),
  find_path: finding(() => unknown()),
  find_library: finding((name) =>
    inSomeDirectory(outline(name).includes(".") ? name : concat(literal("lib"), name, literal(".so"))),
  ),
};
