import { always, and, not, or, type Guard, type Guarded } from "../../values/guard";
import { join, split, type List } from "../../values/lists";
import { asString, cut, sliceLiteral } from "../../values/strings";
import { choice, concatAll, empty, isPlain, literal, mapPieces, narrow, somePiece } from "../../values/text";
import type { Literal, Text } from "../../values/text";

export const semicolon = literal(";");

/** Stands for a semicolon that does not divide, while a list is cut. */
const shield = "\uE000";

function holds(text: Text, pattern: RegExp): boolean {
  return somePiece(text, (piece) => piece.kind === "literal" && pattern.test(piece.text));
}

export function holdsSemicolon(text: Text): boolean {
  return holds(text, /;/);
}

/** A semicolon divides nothing after a backslash or inside square brackets. */
function shielded(text: Text): Text {
  let depth = 0;
  const inLiteral = (piece: Literal): Text => {
    const parts: Text[] = [];
    let done = 0;
    for (const { 0: token, index } of piece.text.matchAll(/\\?;|[[\]]/g)) {
      if (token === "[" || token === "]") depth += token === "[" ? 1 : -1;
      else if (token !== ";" || depth !== 0) {
        const end = index + token.length;
        parts.push(sliceLiteral(piece, done, index), literal(shield, sliceLiteral(piece, end - 1, end)[0]?.span));
        done = end;
      }
    }
    return concatAll([...parts, sliceLiteral(piece, done, piece.text.length)]);
  };
  return mapPieces(text, (piece) => (piece.kind === "literal" ? inLiteral(piece) : [piece]));
}

function divide(text: Text, at: (text: Text) => List): List {
  if (!holds(text, /[\\[\]]/)) return at(text);
  return at(shielded(text)).map(({ guard, value }) => ({
    guard,
    value: mapPieces(value, (piece) =>
      piece.kind === "literal" && piece.text === shield ? literal(";", piece.span) : [piece],
    ),
  }));
}

const divided = new WeakMap<Text, List>();

/** The items of a list without the empty ones, as an unquoted argument gives them. */
export function itemsOf(text: Text): List {
  const items = divided.get(text) ?? divide(text, (all) => split(all, ";"));
  divided.set(text, items);
  return items;
}

/** The elements of a list as the list() command sees them. Empty ones are kept where the list is wholly known. */
export function elementsOf(text: Text): List {
  if (!asString(text)) return itemsOf(text);
  return divide(text, (all) => (isPlain(all) ? cut(all, ";").map(always) : []));
}

export function listOf(items: List, separator: Text = semicolon): Text {
  if (items.some(({ guard }) => guard !== true)) return join(items, separator);
  return concatAll(items.flatMap(({ value }, index) => (index ? [separator, value] : [value])));
}

/** The first item, whichever that is under each condition, and those after it. */
export function shift<T extends Guarded<Text>>(items: readonly T[]): { first: Text; present: Guard; rest: T[] } {
  if (items[0]?.guard === true) return { first: items[0].value, present: true, rest: items.slice(1) };
  const options: Guarded<Text>[] = [];
  const rest: T[] = [];
  let present: Guard = false;
  for (const item of items) {
    const [asFirst, asLater] = [and(item.guard, not(present)), and(item.guard, present)];
    if (asFirst !== false) options.push({ guard: asFirst, value: narrow(item.value, asFirst) });
    if (asLater !== false) rest.push({ ...item, guard: asLater });
    present = or(present, item.guard);
  }
  return { first: choice([...options, { guard: not(present), value: empty }]), present, rest };
}
