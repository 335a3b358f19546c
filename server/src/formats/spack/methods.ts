import { instanceOf, lineageOf } from "../../languages/python/classes";
import { callValue } from "../../languages/python/functions";
import { callable, item, own, sequence, text, unknownItems, unknownValue } from "../../languages/python/values";
import type { HostObject, PythonClass, PythonFunction, Value } from "../../languages/python/values";
import { spanIn } from "../../languages/source";
import { PACKAGE } from "../../values/conditions";
import type { Span } from "../../values/span";
import { unknown } from "../../values/text";
import { buildHelpers, recordHandledFlags, recordResult } from "./build";
import { environmentModifications } from "./environment";
import type { Recipe } from "./recipe";
import { lookUp, prefix, specObject } from "./specObjects";
import { chosenVersion } from "./versionObjects";

/** These look at installs outside Spack, or at other packages, and say nothing of this build. */
const notOfTheBuild = /^(determine_\w+|filter_detected_exes|validate_detected_spec|url_for_version|__\w+__)$/;
const isTest = /^(test|check|installcheck)(_(?!.*(args|options)$)|$)/;
const returnsArguments = /(args|arguments|options|opts|targets|entries|defs|definitions|config_settings)$/;

/** An instance of the package's class or, given the package, of one of its builders. */
export function selfOf(recipe: Recipe, type: PythonClass, pkg?: Value): HostObject {
  const self: HostObject = instanceOf(recipe.python, type, (name, span) => {
    const helper = own(buildHelpers, name);
    if (helper) return callable((call) => helper(recipe, call));
    if (name === "pkg" || name === "builder") return pkg ?? self;
    if (/^(inject|env|build_system)_flags$/.test(name)) return callable(({ args }) => sequence("tuple", args.slice(1)));
    if (name === "name") return text(recipe.recorder.unit.name);
    return name === "version" ? chosenVersion(recipe, PACKAGE, span) : knownObject(recipe, name, span);
  });
  self.item = (key, span) => {
    lookUp(recipe, key, span);
    return unknownValue();
  };
  return self;
}

function knownObject(recipe: Recipe, name: string, span: Span): Value | undefined {
  return name === "spec" ? specObject(recipe) : name === "prefix" ? prefix(recipe, unknown(span)) : undefined;
}

/** Evaluates each method that no other has called. */
export function runMethods(recipe: Recipe, type: PythonClass, self: HostObject): void {
  const { python } = recipe;
  const methods = new Map<string, PythonFunction>();
  for (const owner of lineageOf(type)) {
    if (owner.kind !== "class") continue;
    for (const name of owner.members.names()) {
      const member = owner.members.get(name);
      if (member?.kind === "function" && !methods.has(name) && !notOfTheBuild.test(name)) methods.set(name, member);
    }
  }
  // Helpers come last, so that they are seen with their callers' arguments and conditions.
  const helpers = [...methods].filter(([name, { scope }]) => scope.file.text.includes(`self.${name}`));
  for (const [name] of helpers) methods.delete(name);
  for (const [name, method] of [...methods, ...helpers]) {
    if (python.called.has(method.node) && !returnsArguments.test(name)) continue;
    recipe.processEnvironment.held.clear();
    const { node } = method;
    const span = spanIn(method.scope.file, node.kind === "def" ? node.name : node);
    const parameters = node.parameters.slice(method.style === "staticmethod" ? 0 : 1);
    const args = parameters
      .filter(({ collects }) => collects !== "keywords")
      .map(({ name: parameter }, index) => item(argumentFor(recipe, self, name, parameter, index, span)));
    const bound = { ...method, self: method.style === "staticmethod" ? undefined : self };
    const call = () => callValue(python, bound, { args, keywords: new Map(), open: true, span });
    // A test runs only on request, on a machine with a GPU, and its failure stops no build.
    const result = isTest.test(name) ? python.branch(python.flow.undecidable(), call, unknownValue) : call();
    if (name === "flag_handler") recordHandledFlags(recipe, result, span);
    else if (returnsArguments.test(name)) recordResult(recipe, result, span);
  }
}

function argumentFor(recipe: Recipe, self: HostObject, method: string, name: string, index: number, span: Span): Value {
  if (/^(spack_|run_|build_)?env$/.test(name) || (index === 0 && /^setup_\w*environment$/.test(method))) {
    return environmentModifications(recipe);
  }
  // These methods get the spec of another package.
  if (method.startsWith("setup_dependent_") && name === "spec") return unknownValue();
  if (method === "flag_handler" && index === 1) return sequence("list", [unknownItems()]);
  return (name === "pkg" ? self.attribute?.(name, span) : knownObject(recipe, name, span)) ?? unknownValue();
}
