import { environment, joinPath } from "../../languages/python/builtins";
import { itemsOf } from "../../languages/python/collections";
import { textOf } from "../../languages/python/conversions";
import { noteCollection } from "../../languages/python/facts";
import { argument, boolean, callable, none, own, sequence, unknownValue } from "../../languages/python/values";
import type { Call, HostObject, Value } from "../../languages/python/values";
import { recordWrittenText } from "../../model/writtenText";
import type { Span } from "../../values/span";
import { literal, unknown } from "../../values/text";
import { builtInBase } from "./bases";
import { buildHelpers } from "./build";
import { satisfies } from "./conditions";
import { defaultArgs, directiveNamed, when } from "./directives";
import { executable } from "./programs";
import type { Recipe } from "./recipe";
import { prefix } from "./specObjects";
import { combinations } from "./variants";
import { writtenVersion } from "./versionObjects";

type ApiFunction = (recipe: Recipe, call: Call) => Value | undefined;

function firstText({ python }: Recipe, call: Call) {
  return textOf(python, argument(call, 0) ?? unknownValue());
}

const combinationOf: ApiFunction = ({ python }, { args, span }) => {
  const items = args.flatMap((each) => (each.value.kind === "sequence" ? itemsOf(python, each.value) : each));
  noteCollection(python, sequence("tuple", items), span);
  return combinations(items);
};

const program: ApiFunction = (recipe, call) => executable(recipe, firstText(recipe, call));
const version: ApiFunction = (recipe, call) => writtenVersion(firstText(recipe, call));

/** `@run_after("install", when=spec)`. */
const hook: ApiFunction = (recipe, { keywords, span }): HostObject => ({
  kind: "host",
  decorate: (method) => ({
    ...method,
    overload: { applies: () => satisfies(recipe, keywords.get("when") ?? boolean(true), span) },
  }),
});

/** A function whose argument at `position` is written into a file. */
function writing(position: number): ApiFunction {
  return ({ python, recorder }, call) => {
    const written = textOf(python, argument(call, position, "repl") ?? none, call.span);
    recordWrittenText(recorder, "a file", written, { span: call.span });
    return none;
  };
}

function fileWith(method: string, run: ApiFunction): ApiFunction {
  return (recipe) => ({
    kind: "host",
    attribute: (name) => (name === method ? callable((call) => run(recipe, call)) : undefined),
  });
}

const functions: Record<string, ApiFunction> = {
  ...buildHelpers,
  when: (recipe, call) => when(recipe, argument(call, 0, "condition") ?? unknownValue(), call),
  default_args: defaultArgs,
  run_before: hook,
  run_after: hook,
  any_combination_of: combinationOf,
  auto_or_any_combination_of: combinationOf,
  disjoint_sets: combinationOf,
  conditional({ conditionsOfValues }, { args: [only, ...others], keywords }) {
    if (!only || others.length > 0) return undefined;
    conditionsOfValues.set(only.value, keywords.get("when") ?? none);
    return only.value;
  },
  // Repeats say nothing new, so they may as well stay.
  dedupe: (_, call) => argument(call, 0),
  Version: version,
  ver: version,
  Executable: program,
  which: program,
  Prefix: (recipe, call) => prefix(recipe, firstText(recipe, call)),
  join_path: ({ python }, call) => joinPath(python, call),
  // Only the replacement ends up in the build: a pattern names what is to go.
  filter_file: writing(1),
  FileFilter: fileWith("filter", writing(1)),
  open: fileWith("write", writing(0)),
};

/** The programs that Spack puts into a package's module. */
const programs = new Set(["cmake", "configure", "make", "gmake", "meson", "ninja", "pip", "python", "scons"]);

/** What `from spack.package import *` and the modules of the build systems give. */
export function apiMember(recipe: Recipe, name: string, span: Span): Value | undefined {
  const known = own(functions, name);
  if (known) return callable((call) => known(recipe, call));
  if (programs.has(name)) return executable(recipe, literal(name, span));
  if (name === "env") return environment(recipe.python);
  if (name === "prefix") return prefix(recipe, unknown(span));
  return directiveNamed(recipe, name) ?? builtInBase(recipe, name);
}
