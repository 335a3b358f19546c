import { and, assuming, isWithin, not, or, under, type Guard, type Guarded } from "./guard";
import { LimitExceeded, limits } from "./limits";
import type { Span } from "./span";

/** What is known of a piece whose characters are not. */
export type Meaning =
  | { is: "rocm-root" }
  | { is: "version"; of: "rocm" | "hip"; part?: "major" | "minor" | "patch" }
  /** Valid GPU targets chosen elsewhere, such as by a variant. Without a separator, just one. */
  | { is: "targets"; separator?: string; tuple?: boolean }
  /** What a command line prints; `programs` are those of its pipeline. */
  | { is: "output"; programs: string[] }
  /** What whoever builds gave for a cache or an environment variable; `edited` once it may have been changed. */
  | { is: "input"; name: string; from: "cache" | "environment"; edited?: boolean }
  /** `forgotten` for what was known, but too intricate to keep; `widened` where that was past the stated limit. */
  | { is: "unknown"; forgotten?: boolean; widened?: boolean };

/** Never empty. Where its span is as long as its text, they match character by character. */
export interface Literal {
  kind: "literal";
  text: string;
  span?: Span;
}

export interface Symbolic {
  kind: "symbol";
  meaning: Meaning;
  span?: Span;
}

/** Exactly one of the options holds. */
export interface Choice {
  kind: "choice";
  options: readonly Guarded<Text>[];
  size: number;
  depth: number;
}

export type Piece = Literal | Symbolic | Choice;

/** A string whose pieces know where they were written. Pieces are shared between texts and never changed. */
export type Text = readonly Piece[];

/** A text without choices. */
export type Plain = readonly (Literal | Symbolic)[];

export const empty: Plain = [];

// A piece costs memory and time beyond its characters.
const pieceOverhead = 16;
// Each use of a deep choice is costly, so only one of short values, such as names, may go on growing.
const deepChoice = 24;
const largestDeepChoice = 4096;
const largestOpenedGuard = 24;

export function literal(text: string, span?: Span): Plain {
  return text === "" ? empty : [{ kind: "literal", text, span }];
}

export function symbol(meaning: Meaning, span?: Span): Plain {
  return [{ kind: "symbol", meaning, span }];
}

export function unknown(span?: Span): Plain {
  return symbol({ is: "unknown" }, span);
}

/** What a value becomes when it has too many alternatives. */
export function widened(): Plain {
  return symbol({ is: "unknown", forgotten: true, widened: true });
}

/** What a value becomes when it is too intricate to keep, and no rule can care about it. */
export function forgotten(): Plain {
  return symbol({ is: "unknown", forgotten: true });
}

function holdsUnknown(text: Text, kind: "forgotten" | "widened"): boolean {
  return somePiece(text, (piece) => piece.kind === "symbol" && piece.meaning.is === "unknown" && !!piece.meaning[kind]);
}

export const isForgotten = (text: Text) => holdsUnknown(text, "forgotten");
export const isWidened = (text: Text) => holdsUnknown(text, "widened");

export function sizeOf(text: Text): number {
  let size = 0;
  for (const piece of text) {
    size += pieceOverhead + (piece.kind === "literal" ? piece.text.length : piece.kind === "choice" ? piece.size : 0);
  }
  return size;
}

export function concatAll(texts: readonly Text[]): Text {
  if (texts.length === 1) return texts[0] ?? empty;
  const pieces: Piece[] = [];
  let size = 0;
  for (const text of texts) {
    size += sizeOf(text);
    if (size > limits.valueSize) throw new LimitExceeded("valueSize");
    for (const piece of text) pieces.push(piece);
  }
  return pieces;
}

export function concat(...texts: Text[]): Text {
  return concatAll(texts);
}

/** Whether two texts are made of the very same pieces. */
export function identical(a: Text, b: Text): boolean {
  return a === b || (a.length === b.length && a.every((piece, index) => piece === b[index]));
}

/** The options that can hold, with identical ones merged. */
export function distinct<T extends Text>(options: readonly Guarded<T>[]): Guarded<T>[] {
  const merged: Guarded<T>[] = [];
  for (const { guard, value } of options) {
    if (guard === false) continue;
    const twin = merged.find((other) => identical(other.value, value));
    if (twin) twin.guard = or(twin.guard, guard);
    else merged.push({ guard, value });
  }
  return merged;
}

/** One of several texts, whose guards exclude each other and leave nothing out. */
export function choice(all: readonly Guarded<Text>[]): Text {
  if (all.length > limits.alternatives * 4) return widened();
  const options = distinct(all);
  if (options.length <= 1) return options[0]?.value ?? empty;
  let size = 0;
  let depth = 1;
  for (const { value } of options) {
    size += sizeOf(value);
    for (const piece of value) if (piece.kind === "choice") depth = Math.max(depth, piece.depth + 1);
  }
  const largest = depth > deepChoice ? largestDeepChoice : limits.valueSize / 16;
  const tooMany = Math.max(options.length, depth) > limits.alternatives || size > largest;
  return tooMany ? widened() : [{ kind: "choice", options, size, depth }];
}

/**
 * One side of a choice. A value that is set deep inside nested conditions leaves the old one at each level, and would
 * multiply it with every such assignment. So a choice that holds the other side again is opened up.
 */
function optionsOf(guard: Guard, value: Text, otherSide: Text): Guarded<Text>[] {
  const inner = value.length === 1 && value[0]?.kind === "choice" ? value[0].options : undefined;
  if (inner?.some((option) => identical(option.value, otherSide))) {
    const opened = under(guard, inner);
    if (opened.every((option) => isWithin(option.guard, largestOpenedGuard))) return opened;
  }
  return [{ guard, value }];
}

/** `yes` where the condition holds, else `no`. What they share stays outside the choice, so appending stays linear. */
export function either(condition: Guard, yes: Text, no: Text): Text {
  if (condition === true || yes === no) return yes;
  if (condition === false) return no;
  const shortest = Math.min(yes.length, no.length);
  let head = 0;
  let tail = 0;
  while (head < shortest && yes[head] === no[head]) head++;
  while (head + tail < shortest && yes.at(-1 - tail) === no.at(-1 - tail)) tail++;
  const ifYes = yes.slice(head, yes.length - tail);
  const ifNo = no.slice(head, no.length - tail);
  const differing = choice([...optionsOf(condition, ifYes, ifNo), ...optionsOf(not(condition), ifNo, ifYes)]);
  return concat(yes.slice(0, head), differing, yes.slice(yes.length - tail));
}

export function isPlain(text: Text): text is Plain {
  for (const piece of text) if (piece.kind === "choice") return false;
  return true;
}

/** The text as it is where `guard` holds. */
export function narrow(text: Text, guard: Guard): Text {
  if (guard === true || isPlain(text)) return text;
  // Loops, because flatMap would take most of the time here.
  const pieces: Piece[] = [];
  for (const piece of text) {
    if (piece.kind !== "choice") pieces.push(piece);
    else for (const each of narrowChoice(piece, guard)) pieces.push(each);
  }
  return identical(pieces, text) ? text : pieces;
}

function narrowChoice(piece: Choice, guard: Guard): Text {
  const options: Guarded<Text>[] = [];
  let isSame = true;
  for (const option of piece.options) {
    const left = assuming(option.guard, guard);
    const value = left === false ? empty : narrow(option.value, guard);
    isSame &&= left === option.guard && value === option.value;
    options.push({ guard: left, value });
  }
  return isSame ? [piece] : choice(options);
}

const knownForms = new WeakMap<Choice, Guarded<Plain>[]>();

function formsOf(piece: Choice): Guarded<Plain>[] {
  let forms = knownForms.get(piece);
  forms ??= piece.options.flatMap((option) => under(option.guard, alternatives(option.value)));
  knownForms.set(piece, forms);
  return forms;
}

/** Every form that the text can take; past the limit, one unknown. */
export function alternatives(text: Text): Guarded<Plain>[] {
  if (isPlain(text)) return [{ guard: true, value: text }];
  let forms: Guarded<Plain[number][]>[] = [{ guard: true, value: [] }];
  for (const piece of text) {
    if (piece.kind !== "choice") {
      for (const form of forms) form.value.push(piece);
      continue;
    }
    const longer: typeof forms = [];
    for (const form of forms) {
      for (const ending of formsOf(piece)) {
        const guard = and(form.guard, ending.guard);
        if (guard !== false) longer.push({ guard, value: form.value.concat(ending.value) });
      }
      if (longer.length > limits.alternatives) return [{ guard: true, value: widened() }];
    }
    forms = longer;
  }
  return forms;
}

/** Applies an operation on plain text to every form of a text. */
export function mapForms(text: Text, change: (form: Plain) => Text): Text {
  if (isPlain(text)) return change(text);
  return choice(alternatives(text).map(({ guard, value }) => ({ guard, value: change(value) })));
}

/** Applies an operation to each piece, also inside choices, without multiplying them out. */
export function mapPieces(text: Text, change: (piece: Literal | Symbolic) => Text): Text {
  return concatAll(
    text.map((piece) =>
      piece.kind === "choice"
        ? choice(piece.options.map(({ guard, value }) => ({ guard, value: mapPieces(value, change) })))
        : change(piece),
    ),
  );
}

/** Whether some piece, in any option, passes the test. */
export function somePiece(text: Text, test: (piece: Literal | Symbolic) => boolean): boolean {
  for (const piece of text) {
    if (piece.kind !== "choice") {
      if (test(piece)) return true;
    } else for (const option of piece.options) if (somePiece(option.value, test)) return true;
  }
  return false;
}
