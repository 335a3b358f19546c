import { cmakePackagesOf, componentOfCMakePackage } from "../../catalog/components";
import { recordVariable } from "../../model/gpuLists";
import { recordPackageVariable } from "../../model/uses";
import { assuming } from "../../values/guard";
import { nonEmpty } from "../../values/lists";
import type { Span } from "../../values/span";
import { asString } from "../../values/strings";
import { concatAll, mapForms, narrow, unknown, type Text } from "../../values/text";
import type { Arg } from "./call";
import type { Evaluation } from "./evaluation";
import { bounded } from "./guards";
import { holdsSemicolon, itemsOf, narrowed } from "./lists";
import { withoutRepeats } from "./summary";
import type { Argument, Command, Part, Reference } from "./syntax/command";

/** Whether only finding a ROCm package would set it. Projects also take names such as HIP_INCLUDE_DIR from the user. */
function belongsToPackage(name: string): boolean {
  const [, owner = "", ending] = /^(.+?)_(FOUND$|VERSION|INCLUDE_DIR|LIBRAR)/.exec(name) ?? [];
  const component = componentOfCMakePackage(owner);
  if (!component || /^rocm$/i.test(owner)) return false;
  return ending === "FOUND" || cmakePackagesOf(component).includes(owner);
}

/** Reads a variable whose name is written at `span`. */
export function readAt(name: string, span: Span, evaluation: Evaluation): Text {
  const value = evaluation.read(name);
  recordVariable(evaluation.recorder, name, value, { span });
  if (evaluation.variables.isUntouched(name) && belongsToPackage(name)) {
    recordPackageVariable(evaluation.recorder, name, { span });
  }
  return value;
}

function valueOfReference({ store, name: parts, span }: Reference, evaluation: Evaluation): Text {
  const { variables, flow, substitutions, recorder } = evaluation;
  return mapForms(valueOf(parts, evaluation), (form) => {
    const name = asString(form);
    if (name === undefined) return unknown(span);
    if (store === "") {
      const substitute = substitutions?.get(name);
      return substitute ? narrowed(substitute, flow.guard) : readAt(name, span, evaluation);
    }
    recorder.unit.reads.add(name);
    return narrow((store === "ENV" ? variables.environment : variables.cache).get(name).value, flow.guard);
  });
}

export function valueOf(parts: Part[], evaluation: Evaluation): Text {
  if (parts.every((part) => part.kind !== "reference")) return parts;
  return concatAll(parts.map((part) => (part.kind === "reference" ? valueOfReference(part, evaluation) : [part])));
}

/** What a written argument becomes: one if it is quoted, else one for each item of its value. */
export function argsOf(written: Argument, whole: Text, { flow, budget }: Evaluation): Arg[] {
  const word = asString(whole);
  if (written.quoted || (word && !word.includes(";"))) return [{ guard: true, value: whole, word, written, whole }];
  const items = holdsSemicolon(whole) ? withoutRepeats(itemsOf(whole)) : [{ guard: nonEmpty(whole), value: whole }];
  budget.step(undefined, items.length >> 4);
  const args = items.map((item) => {
    const guard = bounded(assuming(item.guard, flow.guard));
    const value = narrow(item.value, guard);
    return { guard, value, word: asString(value), written, whole };
  });
  return args.filter(({ guard }) => guard !== false);
}

/**
 * The last argument of an unfinished command is still being typed, so it is unknown. `keepsWhole` is for a command that
 * matters only for the variables that it reads, whose lists are not worth dividing.
 */
export function expand({ args, unfinished, span }: Command, evaluation: Evaluation, keepsWhole = false): Arg[] {
  const finished = unfinished && args.length > 1 ? args.slice(0, -1) : args;
  const expanded: Arg[] = [];
  for (const written of finished) {
    const whole = valueOf(written.parts, evaluation);
    for (const arg of argsOf(keepsWhole ? { ...written, quoted: true } : written, whole, evaluation))
      expanded.push(arg);
  }
  if (unfinished) expanded.push(...argsOf({ quoted: false, parts: [], span }, unknown(span), evaluation));
  return expanded;
}
