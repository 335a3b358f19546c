import { always } from "../../values/guard";
import type { Span } from "../../values/span";
import { spanOf } from "../../values/strings";
import { literal, type Text } from "../../values/text";
import { exactly, isCertain } from "../functional/lists";
import { list, Thing, unknown, type Item, type Value } from "../functional/values";

/** A symbol, a keyword (its name starts with "#:") or a character (its name starts with "#\"). */
export class Atom extends Thing {
  constructor(
    readonly name: string,
    readonly span?: Span,
  ) {
    super();
  }

  override equals(other: Thing): boolean {
    return other instanceof Atom && other.name === this.name;
  }

  override toText(): Text {
    const character = /^#\\(.*)/s.exec(this.name)?.[1];
    if (character === undefined) return literal(this.name, this.span);
    return character.length === 1 ? literal(character) : character === "space" ? literal(" ") : super.toText();
  }
}

export function nameOf(value: Value | undefined): string | undefined {
  return value instanceof Atom ? value.name : undefined;
}

export function spanOfDatum(value: Value | undefined): Span | undefined {
  if (value?.kind === "text") return spanOf(value.text);
  return value instanceof Atom || value?.kind === "list" ? value.span : undefined;
}

export function isKeyword(value: Value | undefined): boolean {
  return nameOf(value)?.startsWith("#:") ?? false;
}

/** The elements of a list whose shape is known, as that of written code is. */
export function partsOf(value: Value | undefined): Value[] {
  return (value?.kind === "list" && exactly(value.items)) || [];
}

/** The symbol that a list starts with. */
export function headOf(value: Value | undefined): string | undefined {
  const first = value?.kind === "list" ? value.items[0] : undefined;
  return first && isCertain(first) ? nameOf(first.value) : undefined;
}

/** A pair is kept as it is written: a list with a dot before its last element. */
export function pair(first: Value, second: Value): Value {
  return list([first, new Atom("."), second].map(always));
}

export function cdr(items: readonly Item[]): Value {
  if (!items[0] || !isCertain(items[0])) return unknown();
  return nameOf(items[1]?.value) === "." ? (items[2]?.value ?? unknown()) : list(items.slice(1));
}

/** The values of a list such as `(#:tests? #f #:phases ...)`, each with its keyword's name. */
export function keywordArguments(items: readonly Item[]): (Item & { keyword: string })[] {
  const found = [];
  for (let index = 0; index < items.length; index++) {
    const [key, next] = [items[index]?.value, items[index + 1]];
    if (!(key instanceof Atom) || !isKeyword(key) || !next) continue;
    found.push({ ...next, keyword: key.name.slice(2) });
    index++;
  }
  return found;
}
