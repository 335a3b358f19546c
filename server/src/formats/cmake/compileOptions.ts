// Projects read COMPILE_OPTIONS, filter it and write it back, so the options that a rule may care about are kept.
import { always, implies } from "../../values/guard";
import type { List } from "../../values/lists";
import { asString } from "../../values/strings";
import { empty, unknown, type Text } from "../../values/text";
import type { Arg } from "./call";
import type { Evaluation } from "./evaluation";
import { appended, asItems, itemsOf, listOf, narrowed } from "./lists";
import { isInteresting } from "./summary";
import { bound } from "./variables";

export const COMPILE_OPTIONS = "COMPILE_OPTIONS";

/** A directory's options are kept as a variable, since a subdirectory starts from them too. No file can name this one. */
const ofDirectory = "${options}";

/** Those of a target or, without one, of the current directory. */
function keptOptions(target: string | undefined, { variables, properties, flow }: Evaluation): Text {
  if (target === undefined) return narrowed(variables.directoryScope.get(ofDirectory).value, flow.guard);
  const key = `TARGET ${target} ${COMPILE_OPTIONS}`;
  return properties.has(key) ? narrowed(properties.get(key).value, flow.guard) : empty;
}

function keep(target: string | undefined, options: Text, { variables, properties }: Evaluation): void {
  if (target === undefined) variables.directoryScope.set(ofDirectory, bound(options));
  else properties.set(`TARGET ${target} ${COMPILE_OPTIONS}`, bound(options));
}

export function readOptions(target: string | undefined, evaluation: Evaluation): Text {
  return listOf([always(unknown()), ...asItems(keptOptions(target, evaluation))]);
}

export function inheritOptions(target: string, evaluation: Evaluation): void {
  const options = keptOptions(undefined, evaluation);
  if (options.length > 0) keep(target, options, evaluation);
}

/** Adds options, and gives those that CMake keeps. Of the repeats that it drops, only -Xarch_host makes a difference. */
export function addOptions(target: string | undefined, args: Arg[], evaluation: Evaluation): Arg[] {
  const added: List = args.flatMap(({ guard, value }) => (isInteresting(value) ? { guard, value } : []));
  if (added.length === 0) return args;
  const earlier = keptOptions(target, evaluation);
  keep(target, appended(earlier, added), evaluation);
  const isRepeat = ({ word, guard }: Arg) =>
    word === "-Xarch_host" &&
    itemsOf(earlier).some((item) => asString(item.value) === word && implies(guard, item.guard));
  return args.filter((arg) => !isRepeat(arg));
}

/** A target, or each that the current directory goes on to define, loses the options that it has so far. */
export function dropOptions(target: string | undefined, evaluation: Evaluation): void {
  const dropFrom = (name: string) => {
    const { recorder, targets, flow } = evaluation;
    const optionsReplacedAt = recorder.order;
    for (const each of targets.named(name, flow.guard))
      recorder.revise((draft) => Object.assign(draft.artifactOf(each) ?? {}, { optionsReplacedAt }));
  };
  keep(target, empty, evaluation);
  if (target === undefined) evaluation.handDown(dropFrom, COMPILE_OPTIONS);
  else dropFrom(target);
}
