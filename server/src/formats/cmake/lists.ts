import { always, assuming, eitherGuard, isDecision, not, or, sameGuard, under } from "../../values/guard";
import type { Guard, Guarded } from "../../values/guard";
import { join, nonEmpty, split, type List } from "../../values/lists";
import { asString, cut, sliceLiteral } from "../../values/strings";
import { choice, concat, concatAll, either, empty, identical, isPlain, literal } from "../../values/text";
import {
  alternatives,
  mapPieces,
  narrow,
  somePiece,
  type Literal,
  type Piece,
  type Plain,
  type Text,
} from "../../values/text";
import { bounded } from "./guards";
import { hasFewForms, summarised, summarisedText } from "./summary";

export const semicolon = literal(";");

/** Stands for a semicolon that does not divide, while a list is cut. */
const shield = "\uE000";

function holds(text: Text, pattern: RegExp): boolean {
  return somePiece(text, (piece) => piece.kind === "literal" && pattern.test(piece.text));
}

export function holdsSemicolon(text: Text): boolean {
  return somePiece(text, (piece) => piece.kind === "literal" && piece.text.includes(";"));
}

/** The text with each backslash in one piece with a semicolon that follows it, as "\\;" leaves them apart. */
export function withWholeEscapes(text: Text): Text {
  const pieces: Piece[] = [];
  for (const piece of text) {
    const last = pieces.at(-1);
    if (piece.kind === "choice")
      pieces.push(...choice(piece.options.map(({ guard, value }) => ({ guard, value: withWholeEscapes(value) }))));
    else if (
      piece.kind === "literal" &&
      piece.text.startsWith(";") &&
      last?.kind === "literal" &&
      last.text.endsWith("\\")
    ) {
      pieces.splice(
        -1,
        1,
        ...sliceLiteral(last, 0, last.text.length - 1),
        ...literal("\\;", piece.span),
        ...sliceLiteral(piece, 1, piece.text.length),
      );
    } else pieces.push(piece);
  }
  return pieces;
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
  return at(shielded(holds(text, /\\$/) ? withWholeEscapes(text) : text)).map(({ guard, value }) => ({
    guard,
    value: mapPieces(value, (piece) =>
      piece.kind === "literal" && piece.text === shield ? literal(";", piece.span) : [piece],
    ),
  }));
}

const divided = new WeakMap<Text, List>();
/** The items from which a list was made, where some are conditional. Working on these spares dividing it again. */
const madeOf = new WeakMap<Text, List>();

function subdivided(item: Guarded<Text>): List {
  const isWhole = !holdsSemicolon(item.value) && nonEmpty(item.value) === true;
  return isWhole ? [item] : under(item.guard, itemsOf(item.value));
}

/** The items of a list without the empty ones, as an unquoted argument gives them. */
export function itemsOf(text: Text): List {
  const items = divided.get(text) ?? madeOf.get(text)?.flatMap(subdivided) ?? divide(text, (all) => split(all, ";"));
  divided.set(text, items);
  return items;
}

function hasEmptyElement(form: Text): boolean {
  return form[0] !== spare[0] && /^;|;;|;$/.test(asString(form) ?? "");
}

const withEmpties = new WeakMap<Text, List>();

function findElements(text: Text): List {
  const parts = madeOf.get(text);
  if (parts) {
    if (!parts.some(({ value }) => holdsSemicolon(value))) return parts;
    return parts.flatMap((part) => (holdsSemicolon(part.value) ? under(part.guard, elementsOf(part.value)) : part));
  }
  const forms = hasFewForms(text) ? alternatives(text) : [];
  if (!forms.some(({ value }) => hasEmptyElement(value))) return itemsOf(text);
  const cutUp = (form: Text) =>
    divide(form, (all) => (isPlain(all) && all.length > 0 ? cut(all, ";").map(always) : []));
  return forms.flatMap(({ guard, value }) => under(guard, cutUp(value)));
}

/** The elements of a list as the list() command sees them: empty ones too, unless it has too many forms to tell. */
export function elementsOf(text: Text): List {
  const elements = withEmpties.get(text) ?? findElements(text);
  withEmpties.set(text, elements);
  return elements;
}

/** Goes before an item where it is too intricate to say whether another comes before it. */
const spare = literal(";");
const mostTraced = 4;

/** A form of a list, without a semicolon that was put in only to be safe. */
export function exactForm(form: Plain): Plain {
  return form[0] === spare[0] ? form.slice(1) : form;
}

/** An item as a stretch of a list's text. `started` is where another item comes before it. */
interface Part {
  text: Text;
  started: Guard;
  startedAfter: Guard;
}

/** A list that grows keeps its items, so each is worked out once. */
const partsOfItems = new WeakMap<Guarded<Text>, Part>();

function simplified(item: Guarded<Text>): Guarded<Text> {
  return partsOfItems.has(item) ? item : { guard: bounded(item.guard), value: summarisedText(item.value) };
}

function partOf(item: Guarded<Text>, started: Guard): Part {
  const known = partsOfItems.get(item);
  if (known?.started === started) return known;
  const { guard, value } = item;
  const before = started === "unknown" ? spare : either(assuming(started, guard), semicolon, empty);
  const any = or(started, guard);
  const startedAfter = isDecision(any) && (any.size > mostTraced || !any.exact) ? "unknown" : any;
  const part: Part = { text: either(guard, concat(before, value), empty), started, startedAfter };
  partsOfItems.set(item, part);
  return part;
}

export function listOf(items: List, separator: Text = semicolon): Text {
  if (items.every(({ guard }) => guard === true)) {
    const parts: Text[] = [];
    for (const { value } of items) parts.push(separator, value);
    return concatAll(parts.slice(1));
  }
  if (separator !== semicolon) return join(items, separator);
  const kept = summarised(items.filter(({ guard }) => guard !== false)).map(simplified);
  let started: Guard = false;
  const parts = kept.map((item) => {
    const part = partOf(item, started);
    started = part.startedAfter;
    return part.text;
  });
  const text = [...concatAll(parts)];
  madeOf.set(text, kept);
  return text;
}

/** A list as items that make it up again when they are joined. */
export function asItems(list: Text): List {
  return madeOf.get(list) ?? (list.length > 0 ? [{ guard: nonEmpty(list), value: list }] : []);
}

export function appended(list: Text, items: List): Text {
  return listOf([...asItems(list), ...items]);
}

const lastNarrowed = new WeakMap<Text, Guarded<Text>>();

function narrowedItem(item: Guarded<Text>, where: Guard): Guarded<Text> {
  const guard = assuming(item.guard, where);
  const value = guard === false ? item.value : narrowed(item.value, where);
  return value === item.value && sameGuard(guard, item.guard) ? item : { guard, value };
}

/** A value as it is where `guard` holds. */
export function narrowed(text: Text, guard: Guard): Text {
  if (guard === true || isPlain(text)) return text;
  const last = lastNarrowed.get(text);
  if (last?.guard === guard) return last.value;
  const items = madeOf.get(text);
  const left = items?.map((item) => narrowedItem(item, guard));
  const isSame = left?.every((item, at) => item === items?.[at]);
  const result = isSame ? text : left ? listOf(left.filter((item) => item.guard !== false)) : narrow(text, guard);
  const value = identical(result, text) ? text : result;
  lastNarrowed.set(text, { guard, value });
  return value;
}

/** `yes` where the condition holds, else `no`. Items that two lists share are kept once, so that lists stay linear. */
export function eitherValue(condition: Guard, yes: Text, no: Text): Text {
  if (yes === no || typeof condition === "boolean") return either(condition, yes, no);
  const isList = (text: Text) => madeOf.has(text) || text.some((piece) => piece === semicolon[0]);
  if (!isList(yes) && !isList(no)) return summarisedText(either(condition, yes, no));
  if (holds(yes, /\\|\[/) || holds(no, /\\|\[/)) return either(condition, yes, no);
  const left = elementsOf(yes);
  const right = elementsOf(no);
  let done = 0;
  while (done < left.length && left[done] === right[done]) done++;
  const merged = left.slice(0, done);
  const positions = new Map<Piece | undefined, number[]>();
  for (let at = done; at < right.length; at++) {
    const first = right[at]?.value[0];
    if (!positions.get(first)?.push(at)) positions.set(first, [at]);
  }
  for (const item of left.slice(done)) {
    const at = positions
      .get(item.value[0])
      ?.find((each) => each >= done && identical(right[each]?.value ?? empty, item.value));
    if (at !== undefined) merged.push(...under(not(condition), right.slice(done, at)));
    merged.push({ guard: eitherGuard(condition, item.guard, right[at ?? -1]?.guard ?? false), value: item.value });
    if (at !== undefined) done = at + 1;
  }
  if (done === 0 && left.length > 0 && right.length > 0) return either(condition, yes, no);
  return listOf([...merged, ...under(not(condition), right.slice(done))]);
}
