import { and, or, type Guard, type Guarded } from "./guard";
import { limits } from "./limits";
import { sliceLiteral } from "./strings";
import { concat, empty, identical, isPlain, narrow, somePiece, widened } from "./text";
import type { Literal, Piece, Plain, Text } from "./text";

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

/** An item, or one form of it while it is being read. `start` counts the stretches of text before it. */
interface Form extends Guarded<Text> {
  start: number;
}

/** Those made of the same pieces as one. It starts where the last of them does, which is after all that precedes any. */
function merged(forms: Form[]): Form[] {
  const kept: Form[] = [];
  for (const form of forms) {
    const twin = kept.find((other) => identical(other.value, form.value));
    if (twin) [twin.guard, twin.start] = [or(twin.guard, form.guard), Math.max(twin.start, form.start)];
    else kept.push({ ...form });
  }
  return kept;
}

/** An item ends in each option of a later choice. It is put back beside its neighbours, once. */
function inWrittenOrder(items: Form[]): Guarded<Text>[] {
  const ordered: Guarded<Text>[] = [];
  let lastStart = -1;
  for (const { guard, value, start } of items.sort((a, b) => a.start - b.start)) {
    const last = ordered.at(-1);
    if (last && start === lastStart && identical(last.value, value)) last.guard = or(last.guard, guard);
    else ordered.push({ guard, value });
    lastStart = start;
  }
  return ordered;
}

/** A directory's flags are split again for each of its targets. */
const lastSplit = new WeakMap<Text, { separators: string; items: Guarded<Text>[] }>();

/**
 * Splits at each of the `separators` characters and drops empty items. Choices are not multiplied out,
 * so a list that many independent branches append to stays linear. A symbol may stand for any number of items.
 */
export function split(text: Text, separators: string): Guarded<Text>[] {
  if (isPlain(text)) return splitPlain(text, separators);
  let last = lastSplit.get(text);
  if (last?.separators !== separators)
    lastSplit.set(text, (last = { separators, items: splitChoices(text, separators) }));
  return [...last.items];
}

function splitChoices(text: Text, separators: string): Guarded<Text>[] {
  const items: Form[] = [];
  let stretches = 0;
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
  function read(part: Text, guard: Guard, open: Form[], atEnd: boolean): Form[] {
    // What all forms go on with is gathered first, so that a long item is not copied for each piece.
    let common: Piece[] = [];
    const extend = (more: Text) => common.push(...more);
    const settle = () => {
      if (common.length === 0) return open;
      stretches++;
      open = open.map(({ guard, value, start }) => ({
        guard,
        value: concat(value, common),
        start: value.length > 0 ? start : stretches,
      }));
      common = [];
      return open;
    };
    const close = () => {
      for (const form of settle()) {
        const value = narrow(form.value, form.guard);
        if (value.length > 0) items.push({ ...form, value });
      }
      open = [{ guard, value: empty, start: stretches }];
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
          if (both === false) return [];
          const forms = before.flatMap(({ guard: own, value, start }) => {
            const left = and(option.guard, own);
            return left === false ? [] : { guard: left, value: narrow(value, both), start };
          });
          return read(option.value, both, forms, endsAfter);
        });
        open = open.length > limits.alternatives ? [{ guard, value: widened(), start: ++stretches }] : merged(open);
      } else extend([piece]);
      if (endsAfter) close();
    });
    return settle();
  }

  read(text, true, [{ guard: true, value: empty, start: 0 }], true);
  return inWrittenOrder(items);
}
