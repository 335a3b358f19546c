import { always, type Guarded, or } from "../../values/guard";
import type { List } from "../../values/lists";
import { outline } from "../../values/strings";
import { forgotten, somePiece, unknown, type Piece, type Text } from "../../values/text";
import { mayConcernRocm } from "../../workspace/relevance";
import type { Arg } from "./call";
import { bounded } from "./guards";

const mostConditionalItems = 20;
const flagForRules = /-f((no-)?(gpu|stack)|cf-protection|openmp)|-std=|-Xarch/;
const interesting = new WeakMap<Piece, boolean>();

/** Whether some rule may care about a value. */
export function isInteresting(item: Text): boolean {
  return somePiece(item, (piece) => {
    if (piece.kind === "symbol") return piece.meaning.is !== "unknown" && piece.meaning.is !== "input";
    const verdict = interesting.get(piece) ?? (flagForRules.test(piece.text) || mayConcernRocm(piece.text));
    interesting.set(piece, verdict);
    return verdict;
  });
}

/** How many generator expressions an item opens, less those that it closes. */
export function depthOf(item: Text): number {
  if (!item.some((piece) => piece.kind === "literal" && /[<>]/.test(piece.text))) return 0;
  const characters = outline(item);
  return characters.split("$<").length - characters.split(">").length;
}

const origins = new WeakMap<Text, string>();

/** The same for two texts that were put together from the same written pieces. */
function originOf(text: Text): string {
  const originOfPiece = (piece: Piece) =>
    piece.kind === "choice"
      ? `(${piece.options.map(({ value }) => originOf(value)).join("|")})`
      : piece.kind === "literal"
        ? `${piece.text}@${piece.span?.start}`
        : piece.meaning.is;
  const origin = origins.get(text) ?? text.map(originOfPiece).join();
  origins.set(text, origin);
  return origin;
}

/**
 * Where branches cannot be lined up, an item is kept once for each, and a list doubles with every further branch.
 * Each written item then stays once, and an unknown one stands for the order and the count.
 */
export function withoutRepeats(items: List): List {
  if (items.filter(({ guard }) => guard !== true).length <= mostConditionalItems) return items;
  const kept = new Map<unknown, Guarded<Text>>();
  for (const item of items) {
    const key = item.guard === true || depthOf(item.value) !== 0 ? item : originOf(item.value);
    const twin = kept.get(key);
    kept.set(key, twin ? { ...twin, guard: bounded(or(twin.guard, item.guard)) } : item);
  }
  return items.length - kept.size > mostConditionalItems ? [...kept.values(), always(forgotten())] : items;
}

/**
 * Lists of sources and of warning flags gather hundreds of conditional items, each of which would cost time at every
 * later step. Past a few dozen, those that no rule can care about become one unknown.
 */
export function summarised(all: List): List {
  if (all.length <= mostConditionalItems) return all;
  const items = withoutRepeats(all);
  const isListSeparator = (item?: List[number]) => !!item && outline(item.value) === "LIST_SEPARATOR";
  const matters = (item: List[number], at: number) =>
    isInteresting(item.value) || depthOf(item.value) !== 0 || isListSeparator(item) || isListSeparator(items[at - 1]);
  const dull = new Set(items.filter((item, at) => item.guard !== true && !matters(item, at)));
  if (dull.size <= mostConditionalItems) return items;
  // An item that stays keeps the keyword before it, or it would seem to follow an earlier one.
  let keyword: List[number] | undefined;
  for (const item of items) {
    if (dull.has(item)) keyword = /^[A-Z_]+$/.test(outline(item.value)) ? item : keyword;
    else if (keyword) dull.delete(keyword);
  }
  return [...items.filter((item) => !dull.has(item)), always(forgotten())];
}

const mostForms = 12;

function formCount(text: Text): number {
  let count = 1;
  for (const piece of text) {
    if (piece.kind === "choice") count *= piece.options.reduce((sum, { value }) => sum + formCount(value), 0);
  }
  return count;
}

export function hasFewForms(text: Text): boolean {
  return formCount(text) <= mostForms;
}

/** Text that is not a list, as unknown if it has many forms and no rule can care about any of them. */
export function summarisedText(text: Text): Text {
  return !hasFewForms(text) && !isInteresting(text) ? forgotten() : text;
}

const sourceFile = /\.(c|cc|cpp|cxx|cu|hip|h|hpp)$/;

/** The arguments with each run of source files as one unknown. */
export function withoutSources(args: Arg[]): Arg[] {
  const isSource = (arg?: Arg) => sourceFile.test(arg?.word ?? "");
  return args.flatMap((arg, index) => {
    if (!isSource(arg)) return arg;
    if (isSource(args[index - 1])) return [];
    return isSource(args[index + 1])
      ? { ...arg, guard: true, value: unknown(), word: undefined, written: { ...arg.written, quoted: true } }
      : arg;
  });
}
