import type { Word } from "../../model/commandLine";
import { recordFlags } from "../../model/flags";
import { mentionsTargets, recordPossibleGpus, resemblesTarget } from "../../model/gpuLists";
import type { FlagUse, Splitter } from "../../model/model";
import type { Recorder } from "../../model/recorder";
import { equals } from "../../values/conditions";
import { and, assuming, type Guard, implies, someTest, under } from "../../values/guard";
import { split, type List } from "../../values/lists";
import type { Span } from "../../values/span";
import { asString, outline, slice } from "../../values/strings";
import { concat, either, empty, literal, type Text } from "../../values/text";
import { byWrittenArgument, type Arg } from "./call";
import { generatedItems, LANGUAGE } from "./generatorExpressions";
import { holdsSemicolon, listOf, semicolon } from "./lists";

function isOption(value: Text): boolean {
  return /^(-[^=\uFFFC]*|[A-Z][A-Z_]*)=/.test(outline(value));
}

/** The items of one written argument, with those that belong to an option put together again. */
function rejoined(items: Arg[], splitBy?: Splitter): Word[] {
  const [first] = items;
  const head = first?.written.parts[0];
  if (!first || (items.length === 1 && (first.written.quoted || holdsSemicolon(first.value)))) return items;
  const isStray = ({ value }: Arg) =>
    outline(value).startsWith("-") && !outline(value).startsWith(outline(first.value).replace(/=.*/s, "="));
  const isOneOption = head?.kind === "literal" && isOption([head]) && first.written.parts.length > 1;
  if (isOneOption && !items.some(isStray) && !outline(first.whole).includes("$<")) {
    return [{ guard: true, value: first.whole, splitBy }];
  }
  const words: Word[] = [];
  for (const item of items) {
    const last = words.at(-1);
    if (last && isOption(last.value) && outline(item.value).startsWith("gfx") && implies(item.guard, last.guard)) {
      const more = either(assuming(item.guard, last.guard), concat(semicolon, item.value), empty);
      words[words.length - 1] = { guard: last.guard, value: concat(last.value, more), splitBy };
    } else words.push(item);
  }
  return words;
}

/** Arguments as the words that their author meant. One such as `-DX=${list}`, which the list cuts, gets `splitBy`. */
export function meantWords(args: Arg[], splitBy?: Splitter): Word[] {
  return byWrittenArgument(args).flatMap((items) => rejoined(items, splitBy));
}

function prefixed(prefix: string, args: Arg[]): Arg[] {
  return args.map((arg) =>
    outline(arg.value).startsWith(prefix)
      ? arg
      : { ...arg, value: concat(literal(prefix), arg.value), word: undefined },
  );
}

function withoutWrapper({ guard, value }: Word): List {
  if (!outline(value).startsWith("SHELL:")) return [{ guard, value }];
  return split(slice(value, "SHELL:".length), " \t").map((word) => ({ ...word, guard: and(guard, word.guard) }));
}

/** CMake drops repeated options. That matters for -Xarch_host, and for the flags that need it. */
export function withoutRepeatedOptions<T extends Word>(words: T[], earlier: List = []): T[] {
  const seen = [...earlier];
  return words.filter((word) => {
    const option = asString(word.value) ?? "";
    if (!/^-(Xarch_host|fcf-|fstack-)/.test(option)) return true;
    const isRepeat = seen.some((other) => asString(other.value) === option && implies(word.guard, other.guard));
    if (!isRepeat) seen.push(word);
    return !isRepeat;
  });
}

function testsLanguage(guard: Guard): boolean {
  return someTest(guard, ({ subject }) => subject === LANGUAGE);
}

/** Options as target_compile_options and its like take them. `prefix` makes each a flag, such as -I. */
export function recordOptions(recorder: Recorder, args: Arg[], use: FlagUse, span: Span, prefix = ""): void {
  if (args.length === 0) return;
  const items = generatedItems(args);
  const given: Word[] = prefix ? prefixed(prefix, items) : meantWords(items);
  const words = (use.isListed ? withoutRepeatedOptions(given) : given).flatMap(withoutWrapper);
  // -Xarch_host for one language changes the meaning of the next flag for that language alone.
  const isAfterXarch = (at: number) =>
    outline(words[at - 1]?.value ?? empty) === "-Xarch_host" && testsLanguage(words[at - 1]?.guard ?? true);
  const specific = words.filter(({ guard }, at) => testsLanguage(guard) || isAfterXarch(at));
  recordFlags(recorder, specific.length > 0 ? words.filter((word) => !specific.includes(word)) : words, use, { span });
  if (specific.length === 0) return;
  for (const language of ["C", "CXX", "HIP"] as const) {
    const narrowed = specific.map((word) => ({ ...word, guard: assuming(word.guard, equals(LANGUAGE, language)) }));
    recordFlags(
      recorder,
      narrowed.filter(({ guard }) => guard !== false),
      { ...use, language },
      { span },
    );
  }
}

/** GPU targets after a word that announces them, as in `ARCH gfx90a` and `--target gfx90a`, for a reader unknown to us. */
export function recordNamedGpus(recorder: Recorder, args: List, span: Span): void {
  const isGpuLike = (word?: List[number]) => resemblesTarget(outline(word?.value ?? empty));
  if (!args.some((arg) => mentionsTargets(arg.value) || isGpuLike(arg))) return;
  const words = args.flatMap(({ guard, value }) => under(guard, split(value, " ")));

  words.forEach(({ value }, at) => {
    const name = asString(value) ?? "";
    if (!/^(--[a-z-]+|[A-Z_]+)$/.test(name) || !isGpuLike(words[at + 1])) return;
    const end = words.findIndex((word, index) => index > at && !isGpuLike(word));
    recordPossibleGpus(recorder, name, listOf(words.slice(at + 1, end < 0 ? undefined : end)), { span });
  });
}
