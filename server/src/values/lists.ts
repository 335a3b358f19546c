import { and, isExact, or, under, type Guard, type Guarded } from "./guard";
import { limits } from "./limits";
import { sliceLiteral } from "./strings";
import { concat, concatAll, distinct, either, empty, isPlain, narrow, somePiece, widened } from "./text";
import type { Literal, Piece, Plain, Text } from "./text";

/** Items in order, each present where its guard holds. */
export type List = readonly Guarded<Text>[];

function splitPlain(text: Plain, separators: string): Guarded<Text>[] {
  const items: Guarded<Text>[] = [];
  let value: Piece[] = [];
  const close = () => {
    if (value.length > 0) items.push({ guard: true, value });
    value = [];
  };
  for (const piece of text) {
    if (piece.kind === "symbol") value.push(piece);
    else {
      let start = 0;
      for (let at = 0; at < piece.text.length; at++) {
        if (!separators.includes(piece.text.charAt(at))) continue;
        value.push(...sliceLiteral(piece, start, at));
        close();
        start = at + 1;
      }
      value.push(...sliceLiteral(piece, start, piece.text.length));
    }
  }
  close();
  return items;
}

/**
 * Splits at each of the `separators` characters and drops empty items. Choices are not multiplied out,
 * so a list that many independent branches append to stays linear. A symbol may stand for any number of items.
 */
export function split(text: Text, separators: string): Guarded<Text>[] {
  if (isPlain(text)) return splitPlain(text, separators);
  const items: Guarded<Text>[] = [];
  const separatorsIn = (piece: Literal) => {
    const offsets = [];
    for (let at = 0; at < piece.text.length; at++) if (separators.includes(piece.text.charAt(at))) offsets.push(at);
    return offsets;
  };
  const holdsSeparator = (piece: Piece) =>
    somePiece([piece], (inner) => inner.kind === "literal" && separatorsIn(inner).length > 0);

  /** For each position of `part`, whether an item surely ends there. */
  function boundaries(part: Text, atEnd: boolean): boolean[] {
    const result = [atEnd];
    for (const piece of part.toReversed()) {
      const after = result.at(-1) ?? atEnd;
      if (piece.kind === "choice") result.push(piece.options.every(({ value }) => boundaries(value, after)[0]));
      else result.push(piece.kind === "literal" && separators.includes(piece.text.charAt(0)));
    }
    return result.reverse();
  }

  /** `open` holds the forms of the item being read; returns them as they are after `part`. */
  function read(part: Text, guard: Guard, open: Guarded<Text>[], atEnd: boolean): Guarded<Text>[] {
    // What all forms go on with is gathered first, so that a long item is not copied for each piece.
    let common: Piece[] = [];
    const extend = (more: Text) => common.push(...more);
    const settle = () => {
      if (common.length > 0) open = open.map((form) => ({ ...form, value: concat(form.value, common) }));
      common = [];
      return open;
    };
    const close = () => {
      for (const form of settle()) {
        const value = narrow(form.value, form.guard);
        if (value.length > 0) items.push({ guard: form.guard, value });
      }
      open = [{ guard, value: empty }];
    };
    const ends = boundaries(part, atEnd);
    part.forEach((piece, index) => {
      const endsAfter = ends[index + 1] ?? atEnd;
      if (piece.kind === "literal") {
        let start = 0;
        for (const at of separatorsIn(piece)) {
          extend(sliceLiteral(piece, start, at));
          close();
          start = at + 1;
        }
        extend(sliceLiteral(piece, start, piece.text.length));
      } else if (piece.kind === "choice" && (endsAfter || holdsSeparator(piece))) {
        const before = settle();
        open = piece.options.flatMap((option) => {
          const both = and(guard, option.guard);
          const forms = under(option.guard, before).map((form) => ({ ...form, value: narrow(form.value, both) }));
          return both === false ? [] : read(option.value, both, forms, endsAfter);
        });
        open = open.length > limits.alternatives ? [{ guard, value: widened() }] : distinct(open);
      } else extend([piece]);
      if (endsAfter) close();
    });
    return settle();
  }

  read(text, true, [{ guard: true, value: empty }], true);
  return items;
}

export function join(items: List, separator: Text): Text {
  let started: Guard = false;
  const parts = items.map(({ guard, value }) => {
    // A spare separator is harmless, while a missing one would glue two items into a name that nobody wrote.
    const part = either(guard, concat(either(isExact(started) ? started : true, separator, empty), value), empty);
    started = or(started, guard);
    return part;
  });
  return concatAll(parts);
}

/** Where the text has at least one piece. A symbol counts, though it may stand for nothing. */
export function nonEmpty(text: Text): Guard {
  let result: Guard = false;
  for (const piece of text) {
    if (piece.kind !== "choice") return true;
    for (const option of piece.options) result = or(result, and(option.guard, nonEmpty(option.value)));
  }
  return result;
}

/** Adds items to a list that is kept as separated text. */
export function append(list: Text, items: List, separator: Text): Text {
  const started = nonEmpty(list);
  if (started === true || !isExact(started)) {
    return concatAll([list, ...items.map(({ guard, value }) => either(guard, concat(separator, value), empty))]);
  }
  return concat(list, join([{ guard: started, value: empty }, ...items], separator));
}
