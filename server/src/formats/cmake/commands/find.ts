import { recordPaths } from "../../../model/paths";
import { setting } from "../../../values/conditions";
import { and } from "../../../values/guard";
import type { Span } from "../../../values/span";
import { asString, outline } from "../../../values/strings";
import { concat, either, literal, unknown, type Text } from "../../../values/text";
import { forEachName } from "../assign";
import { keywords, Sections, take, type Commands, type Handler } from "../call";
import { isTrue } from "../comparisons";
import type { Evaluation } from "../evaluation";
import { listOf } from "../lists";
import { absent, bound } from "../variables";

export const searchKeywords = `NAMES HINTS PATHS PATH_SUFFIXES REQUIRED REGISTRY_VIEW NO_DEFAULT_PATH NO_PACKAGE_ROOT_PATH
  NO_CMAKE_PATH NO_CMAKE_ENVIRONMENT_PATH NO_SYSTEM_ENVIRONMENT_PATH NO_CMAKE_SYSTEM_PATH NO_CMAKE_INSTALL_PREFIX
  CMAKE_FIND_ROOT_PATH_BOTH ONLY_CMAKE_FIND_ROOT_PATH NO_CMAKE_FIND_ROOT_PATH`;

const findKeywords = keywords(`${searchKeywords} NAMES_PER_DIR DOC VALIDATOR NO_CACHE`);

/** PATHS and HINTS add to the places that are searched anyway, unless those are turned off. */
export function recordSearch(sections: Sections, span: Span, { recorder }: Evaluation): void {
  const use = sections.has("NO_DEFAULT_PATH") === true ? "search" : "spare";
  recordPaths(recorder, listOf(sections.values("PATHS", "HINTS")), use, { span });
}

/** `result` gives the path that a search for one known name finds. */
function finding(result: (name: Text) => Text): Handler {
  return ({ name: command, args, span }, evaluation) => {
    const { variables, recorder } = evaluation;
    const [[target], rest] = take(args, 1);
    const sections = new Sections(rest, findKeywords);
    const names = [...sections.values("").slice(0, 1), ...sections.values("NAMES")];
    recordSearch(sections, span, evaluation);
    for (const { word, guard, written } of command === "find_program" ? names : []) {
      if (word)
        recorder.unit.programs.push({
          ...recorder.fact({ span: written.span, guard }),
          name: word.replace(/.*\//, ""),
        });
    }
    const only = names.length === 1 && /^[\w+.-]+$/.test(names[0]?.word ?? "") ? names[0]?.value : undefined;
    forEachName(target, evaluation, ({ name }) => {
      const found = only ? result(only) : unknown(span);
      const isFound = sections.has("REQUIRED") === true || setting(`${name} is found`, true);
      // A variable that the project has already filled is not searched for.
      const old = variables.isUntouched(name) ? absent : variables.lookUp(name);
      const isKept = and(old.defined, asString(old.value) === "" ? false : isTrue(old.value));
      const value = either(isKept, old.value, either(isFound, found, literal(`${name}-NOTFOUND`)));
      if (variables.scope.get(name).defined !== false) evaluation.provide(name, value);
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
