import type { List } from "../../values/lists";
import { somePiece, unknown, type Piece, type Text } from "../../values/text";
import { mayConcernRocm } from "../../workspace/relevance";
import type { Arg } from "./call";

const mostConditionalItems = 20;
const flagForRules = /-f(gpu|cf-protection|(no-)?stack|openmp)|-std=|-Xarch/;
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

/**
 * Lists of sources and of warning flags gather hundreds of conditional items, each of which would cost time at every
 * later step. Past a few dozen, those that no rule can care about become one unknown.
 */
export function summarised(items: List): List {
  if (items.length <= mostConditionalItems) return items;
  const dull = new Set(items.filter(({ guard, value }) => guard !== true && !isInteresting(value)));
  if (dull.size <= mostConditionalItems) return items;
  return [...items.filter((item) => !dull.has(item)), { guard: true, value: unknown() }];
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
  return !hasFewForms(text) && !isInteresting(text) ? unknown() : text;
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
