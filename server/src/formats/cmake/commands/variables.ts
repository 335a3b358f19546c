import { setting } from "../../../values/conditions";
import { and, not, someTest, or, type Guard } from "../../../values/guard";
import { split, type List } from "../../../values/lists";
import type { Span } from "../../../values/span";
import { asString, outline } from "../../../values/strings";
import { either, empty, literal, narrow, type Text } from "../../../values/text";
import { assign, assignUnknown, forEachName, recordAssignment, setVariable, type Name } from "../assign";
import { take, type Arg, type Call, type Commands } from "../call";
import { isTrue } from "../comparisons";
import type { Evaluation } from "../evaluation";
import { withdraw } from "../heldValues";
import { elementsOf, holdsSemicolon, listOf } from "../lists";
import { given } from "../outside";
import { derivedFrom } from "../symbols";
import { absent, bound } from "../variables";
import { recordPossibleGpus } from "../../../model/gpuLists";

export function setInCache(name: Name, value: Text, span: Span, evaluation: Evaluation): void {
  const { variables, flow } = evaluation;
  const local = variables.scope.get(name.name);
  // A normal variable of that name goes on hiding the entry, unless the project asks for CMake's old ways.
  const hides = evaluation.policies.keepsVariables;
  const guard = hides && local.defined !== true ? not(local.defined) : true;
  const owner = hides && local.defined === true ? "hidden" : variables.directoryScope;
  recordAssignment({ ...name, value: narrow(value, flow.guard), scope: "cache" }, { span, guard }, evaluation, owner);
  variables.cache.set(name.name, bound(value));
  variables.declared.set(name.name, true);
  if (!hides && local.defined !== false) variables.scope.set(name.name, absent);
}

/** Declares a cache entry, whose default counts where nobody has given it a value. */
function declare(name: Name, byDefault: Text, span: Span, evaluation: Evaluation): void {
  const { variables, flow, recorder } = evaluation;
  const declared = variables.declared.get(name.name) ?? false;
  if (declared === true) recordPossibleGpus(recorder, name.name, byDefault, { span });
  flow.when(not(declared), () => {
    const outside = variables.cache.has(name.name) ? variables.cache.get(name.name) : given(name.name, "cache");
    setInCache(name, either(outside.defined, outside.value, byDefault), span, evaluation);
  });
}

function environmentName(arg?: Arg): string | undefined {
  return /^ENV\{(.+)\}$/.exec(arg?.word ?? "")?.[1];
}

/** The value of a lone argument, where dividing and joining it would change nothing. Sharing it keeps lists small. */
function copyOf(items: Arg[], all: Arg[]): Text | undefined {
  const [first] = items;
  if (!first || asString(first.whole) !== undefined || /\\/.test(outline(first.whole))) return undefined;
  const isLone = all.every((arg) => (arg.written === first.written) === items.includes(arg));
  if (!isLone) return undefined;
  const changes = ({ value }: List[number]) => value.length === 0 || holdsSemicolon(value);
  return holdsSemicolon(first.whole) && elementsOf(first.whole).some(changes) ? undefined : first.whole;
}

function set({ args, span }: Call, evaluation: Evaluation): void {
  const { variables, flow } = evaluation;
  const [[target], rest] = take(args, 1);
  const inEnvironment = environmentName(target);
  if (inEnvironment) {
    const value = take(rest, 1)[0][0]?.value ?? empty;
    if (rest.length > 1)
      recordPossibleGpus(evaluation.recorder, inEnvironment, listOf(rest), { span }, "argument-list");
    recordAssignment({ name: inEnvironment, value, scope: "environment" }, { span }, evaluation);
    return variables.environment.set(inEnvironment, value.length > 0 ? bound(value) : absent);
  }
  const cache = rest.findLastIndex(({ word }, index) => word === "CACHE" && index >= rest.length - 4);
  const toParent = rest.at(-1)?.word === "PARENT_SCOPE";
  const items = rest.slice(0, toParent ? -1 : cache >= 0 ? cache : undefined);
  const value = copyOf(items, rest) ?? listOf(items);
  if (target?.word === undefined) recordPossibleGpus(evaluation.recorder, "a variable", value, { span });

  forEachName(target, evaluation, (name) => {
    if (toParent) {
      recordAssignment({ ...name, value, scope: "variable" }, { span }, evaluation, variables.scope.parent);
      variables.scope.setInParent(name.name, items.length > 0 ? bound(value) : absent);
    } else if (cache < 0) setVariable(name, items.length > 0 ? value : undefined, span, evaluation);
    else {
      const forcing = [rest[cache + 1], rest.at(-1)].filter((arg) => arg?.word === "INTERNAL" || arg?.word === "FORCE");
      flow.branch(
        forcing.reduce<Guard>((found, arg) => or(found, arg?.guard ?? false), false),
        () => setInCache(name, value, span, evaluation),
        () => declare(name, value, span, evaluation),
      );
    }
  });
}

const on = literal("ON");
const off = literal("OFF");

export function declareOption(name: string, byDefault: Guard, { variables }: Evaluation): void {
  const declared = variables.declared.get(name) ?? false;
  const isDetected = someTest(byDefault, ({ kind }) => kind === "opaque");
  const isOn = setting(name, typeof byDefault === "boolean" ? byDefault : isDetected ? "unknown" : undefined);
  variables.cache.set(name, bound(either(declared, variables.cache.get(name).value, either(isOn, on, off))));
  variables.declared.set(name, true);
}

export const variableCommands: Commands = {
  set,

  unset({ args, span }, evaluation) {
    const { variables, flow } = evaluation;
    const [[target, where]] = take(args, 2);
    const inEnvironment = environmentName(target);
    if (inEnvironment) {
      withdraw(`ENV{${inEnvironment}}`, flow.guard, undefined, evaluation);
      return variables.environment.set(inEnvironment, absent);
    }
    forEachName(target, evaluation, (name) => {
      if (where?.word === "PARENT_SCOPE") variables.scope.setInParent(name.name, absent);
      else if (where?.word !== "CACHE") setVariable(name, undefined, span, evaluation);
      else {
        const isSeen = and(flow.guard, not(variables.scope.get(name.name).defined));
        withdraw(name.name, isSeen, variables.directoryScope, evaluation);
        variables.cache.set(name.name, absent);
        variables.declared.set(name.name, false);
      }
    });
  },

  option({ args }, evaluation) {
    const [[target, , initial]] = take(args, 3);
    forEachName(target, evaluation, ({ name }) => declareOption(name, isTrue(initial?.value ?? empty), evaluation));
  },

  cmake_dependent_option({ args }, evaluation) {
    const [[target, , initial]] = take(args, 3);
    const isOn = isTrue(initial?.value ?? empty);
    // Its conditions may force it either way, so it has a default only where both ways agree.
    const forced = isTrue(args.at(-1)?.value ?? empty);
    forEachName(target, evaluation, ({ name }) => declareOption(name, isOn === forced ? isOn : "unknown", evaluation));
  },

  separate_arguments({ args, span }, evaluation) {
    const [[target, mode], rest] = take(args, 2);
    const text = mode ? rest.at(-1)?.whole : target?.word && evaluation.read(target.word);
    if (!text || rest.some(({ word }) => word === "PROGRAM")) return assignUnknown([target], span, evaluation);
    const isSimple =
      !/["'\\]/.test(outline(text)) && (mode ? !outline(text).includes(";") : !/^ | {2}| $|[\t\n]/.test(outline(text)));
    assign(target, isSimple ? listOf(split(text, " \t\n")) : derivedFrom(text), span, evaluation);
  },
};
