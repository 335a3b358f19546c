// Projects read COMPILE_OPTIONS, filter it and write it back, so the options that a rule may care about are kept.
import type { Reset } from "../../model/model";
import { always } from "../../values/guard";
import type { List } from "../../values/lists";
import { empty, unknown, type Text } from "../../values/text";
import type { Arg } from "./call";
import type { Evaluation } from "./evaluation";
import { appended, asItems, itemsOf, listOf, narrowed } from "./lists";
import { keyOf } from "./owners";
import { isInteresting } from "./summary";
import { bound } from "./variables";
import { withoutRepeatedOptions } from "./words";

export const COMPILE_OPTIONS = "COMPILE_OPTIONS";

/** A directory's options are kept as a variable, since a subdirectory starts from them too. No file can name this one. */
const ofDirectory = "${options}";

const keyFor = (target: string) => keyOf({ kind: "TARGET", name: target }, COMPILE_OPTIONS);

/** Those of a target or, without one, of the current directory. */
function keptOptions(target: string | undefined, { variables, properties, flow }: Evaluation): Text {
  if (target === undefined) return narrowed(variables.directoryScope.get(ofDirectory).value, flow.guard);
  const key = keyFor(target);
  return properties.has(key) ? narrowed(properties.get(key).value, flow.guard) : empty;
}

function keep(target: string | undefined, options: Text, { variables, properties }: Evaluation): void {
  if (target === undefined) variables.directoryScope.set(ofDirectory, bound(options));
  else properties.set(keyFor(target), bound(options));
}

export function readOptions(target: string | undefined, evaluation: Evaluation): Text {
  return listOf([always(unknown()), ...asItems(keptOptions(target, evaluation))]);
}

export function inheritOptions(target: string, evaluation: Evaluation): void {
  const options = keptOptions(undefined, evaluation);
  if (options.length > 0) keep(target, options, evaluation);
}

/** Adds options, and gives those that CMake keeps. */
export function addOptions(target: string | undefined, args: Arg[], evaluation: Evaluation): Arg[] {
  const added: List = args.flatMap(({ guard, value }) => (isInteresting(value) ? { guard, value } : []));
  if (added.length === 0) return args;
  const earlier = keptOptions(target, evaluation);
  keep(target, appended(earlier, added), evaluation);
  return withoutRepeatedOptions(args, itemsOf(earlier));
}

/** A target, or each that the current directory goes on to define, loses the options that it has so far. */
export function dropOptions(target: string | undefined, evaluation: Evaluation): void {
  keep(target, empty, evaluation);
  if (target === undefined) evaluation.handDown((each) => noteReset(each, "private", evaluation), COMPILE_OPTIONS);
  else noteReset(target, "private", evaluation);
}

export function noteReset(target: string, scope: Reset["scope"], { recorder, targets, flow }: Evaluation): void {
  const reset = { scope, order: recorder.order, guard: flow.guard };
  for (const each of targets.named(target, flow.guard))
    recorder.revise((draft) => draft.artifactOf(each)?.resets.push(reset));
}
