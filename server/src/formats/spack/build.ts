import { entriesOf, itemsOf } from "../../languages/python/collections";
import { joined, textOf, truthOf } from "../../languages/python/conversions";
import { argument, none, stringOf, text } from "../../languages/python/values";
import { unknownValue, type Call, type Item, type Value } from "../../languages/python/values";
import { afterOption, recordArguments } from "../../model/commandLine";
import { recordFlags } from "../../model/flags";
import { recordGpus } from "../../model/gpuLists";
import { HeldFacts } from "../../model/heldFacts";
import { within, type Place, type Recorder } from "../../model/recorder";
import { recordSetting } from "../../model/settings";
import { and } from "../../values/guard";
import { split } from "../../values/lists";
import type { Span } from "../../values/span";
import { asString, exactSpanOf, slice, outline } from "../../values/strings";
import { alternatives, concat, either, literal, type Text } from "../../values/text";
import type { Recipe } from "./recipe";
import { variantValue } from "./variants";

type Helper = (recipe: Recipe, call: Call) => Value | undefined;

export function given(call: Call, position: number, name?: string): Value {
  return argument(call, position, name) ?? unknownValue();
}

/** `-DNAME:TYPE=value`, with a list's elements joined by semicolons. */
function definition({ python }: Recipe, name: Value, value: Value, span: Span): Value {
  const start = (type: string) => concat(literal("-D"), textOf(python, name, span), literal(`:${type}=`));
  const shown = python.each(value, (single) => {
    if (single.kind === "boolean") return text(either(single.guard, literal("ON"), literal("OFF")));
    return text(
      single.kind === "sequence"
        ? joined(python, itemsOf(python, single), literal(";"), span)
        : textOf(python, single, span),
    );
  });
  return text(concat(start(value.kind === "boolean" ? "BOOL" : "STRING"), textOf(python, shown, span)));
}

const define: Helper = (recipe, call) =>
  definition(recipe, given(call, 0, "cmake_var"), given(call, 1, "value"), call.span);

/** An entry of CMake's initial cache has the effect of a definition, but a list in it is shown as Python shows it. */
const cacheEntry: Helper = (recipe, call) =>
  definition(
    recipe,
    given(call, 0, "name"),
    text(textOf(recipe.python, given(call, 1, "value"), call.span)),
    call.span,
  );

/** What packages and builders inherit, and what modules of build systems export. */
export const buildHelpers: Record<string, Helper> = {
  define,
  define_from_variant(recipe, call) {
    const name = given(call, 0, "cmake_var");
    const written = argument(call, 1, "variant");
    const variant = written && written.kind !== "none" ? stringOf(written) : stringOf(name)?.toLowerCase();
    return definition(recipe, name, variant ? variantValue(recipe, variant, call.span) : unknownValue(), call.span);
  },
  define_hip_architectures: (recipe, { span }) =>
    definition(recipe, text("CMAKE_HIP_ARCHITECTURES"), variantValue(recipe, "amdgpu_target", span), span),
  cmake_cache_string: cacheEntry,
  cmake_cache_path: cacheEntry,
  cmake_cache_filepath: cacheEntry,
  cmake_cache_option: (recipe, call) =>
    definition(
      recipe,
      given(call, 0, "name"),
      { kind: "boolean", guard: truthOf(recipe.python, given(call, 1)) },
      call.span,
    ),
};

/** Arguments for the package's build system, each in the place where it was added. */
export function recordBuildArguments({ python, recorder }: Recipe, items: Item[], span: Span): void {
  const earlier = new HeldFacts();
  let word: Text | undefined;
  for (const { value, guard, span: added } of items) {
    word = afterOption(word, textOf(python, value));
    // Linker flags and libraries are arguments of their own in some build systems.
    const isFlag = /^(-l|-fopenmp-targets=)/.test(outline(word));
    const [words, place] = [[{ guard, value: word }], { span: added ?? span }];
    const known = recorder.unit.gpuLists.length;
    if (isFlag) recordFlags(recorder, words, { phase: "both" }, place);
    else recordArguments(recorder, words, place, earlier);
    recordStrayTuple(recorder, word, { ...place, guard }, known);
  }
}

/** No option takes the text of a Python tuple, whatever its name. `known` lists were there before this word. */
function recordStrayTuple(recorder: Recorder, word: Text, place: Place, known: number): void {
  const tuple = word.find((piece) => piece.kind === "symbol" && piece.meaning.is === "targets" && piece.meaning.tuple);
  if (!tuple || recorder.unit.gpuLists.slice(known).some(({ role }) => role === "built")) return;
  const before = outline(word.slice(0, word.indexOf(tuple)));
  const consumer = /(?:^-D)?([\w-]+)(?::[A-Z]+)?=$/.exec(before.slice(-100))?.[1];
  const separators = consumer?.startsWith("--") ? "," : ";";
  if (consumer) recordGpus(recorder, [tuple], { role: "built", consumer, separators }, place);
}

/** What a method such as `cmake_args` or `config_settings` returns. */
export function recordResult(recipe: Recipe, result: Value, span: Span): void {
  const { python } = recipe;
  python.each(result, (single) => {
    if (single.kind === "sequence") recordBuildArguments(recipe, itemsOf(python, single), span);
    if (single.kind !== "dict") return none;
    for (const { key, value, guard, span: set } of entriesOf(python, single)) {
      const name = textOf(python, key);
      const start = /^(cmake\.define\.)?/.exec(outline(name))?.[0].length ?? 0;
      const place = { span: set ?? span, guard };
      for (const [named, here] of namesIn(slice(name, start), place))
        recordSetting(recipe.recorder, { value: textOf(python, value, set), scope: "argument", ...named }, here);
    }
    return none;
  });
}

/** The three lists that `flag_handler` returns. */
export function recordHandledFlags({ python, recorder }: Recipe, result: Value, span: Span): void {
  for (const list of itemsOf(python, result)) {
    for (const each of itemsOf(python, list.value)) {
      const place = { span: each.span ?? span, guard: and(list.guard, each.guard) };
      recordFlags(recorder, split(textOf(python, each.value), " "), { phase: "both" }, place);
    }
  }
}

/** The variables that a text may name, each with where it does. */
export function* namesIn(names: Text, place: Place): Iterable<[{ name: string; nameSpan?: Span }, Place]> {
  for (const { guard, value: form } of alternatives(names)) {
    const name = asString(form);
    if (name) yield [{ name, nameSpan: exactSpanOf(form) }, within(place, guard)];
  }
}
