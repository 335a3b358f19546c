import { mapKnown, replaced } from "../../../languages/shell/parameters";
import { always } from "../../../values/guard";
import { join, split } from "../../../values/lists";
import { asString, cut, guardWhere, mapCharacters, outline, slice, trim } from "../../../values/strings";
import { empty, isPlain, unknown, type Text } from "../../../values/text";
import { number, numberOf, stringOf, text, textOf, truth, unknownValue, type Value } from "./values";

type Filter = (subject: Value, ...operands: Value[]) => Value | undefined;

const itemsOf = (value: Value | undefined) => (value?.kind === "list" ? value.items : undefined);

function joined(list: Value | undefined, separator: Text): Value | undefined {
  const items = itemsOf(list);
  return (
    items &&
    text(
      join(
        items.map((item) => always(textOf(item))),
        separator,
      ),
    )
  );
}

function changing(change: (characters: string) => string): Filter {
  return (subject) => text(mapKnown(textOf(subject), (form) => mapCharacters(form, change)));
}

function testing(test: (characters: string, operand: string) => boolean): Filter {
  return (subject, operand) => {
    const wanted = stringOf(operand);
    if (wanted === undefined) return undefined;
    return truth(
      guardWhere(textOf(subject), (form) => (asString(form) === undefined ? "unknown" : test(outline(form), wanted))),
    );
  };
}

/** Jinja's filters and Python's string methods, which both take their subject first. */
const filters: Record<string, Filter> = {
  lower: changing((characters) => characters.toLowerCase()),
  upper: changing((characters) => characters.toUpperCase()),
  trim: (subject, more) => (more ? undefined : text(mapKnown(textOf(subject), (form) => trim(form)))),
  string: (subject) => text(textOf(subject)),
  list: (subject) => (itemsOf(subject) ? subject : undefined),
  first: (subject) => itemsOf(subject)?.[0],
  last: (subject) => itemsOf(subject)?.at(-1),
  int: (subject) => (/^\d{1,15}$/.test(stringOf(subject) ?? "") ? number(Number(stringOf(subject))) : undefined),
  default: (subject, _, alsoIfEmpty) => (alsoIfEmpty ? undefined : subject),
  startswith: testing((characters, start) => characters.startsWith(start)),
  endswith: testing((characters, end) => characters.endsWith(end)),
  replace(subject, old, replacement, count) {
    const known = stringOf(old);
    return known && !count ? text(replaced(textOf(subject), known, textOf(replacement))) : undefined;
  },
  split(subject, separator, count) {
    const [whole, known] = [textOf(subject), stringOf(separator)];
    if (!isPlain(whole) || asString(whole) === undefined || count || (separator && !known)) return undefined;
    const parts = known ? cut(whole, known) : split(whole, " \t\n").map(({ value }) => value);
    return { kind: "list", items: parts.map(text) };
  },
  // As a filter it takes the list first, as a method the separator.
  join: (subject, operand) =>
    itemsOf(subject) ? joined(subject, operand ? textOf(operand) : empty) : joined(operand, textOf(subject)),
};

export function applyFilter(name: string, subject: Value, operands: Value[]): Value {
  const key = name === "strip" ? "trim" : name;
  return (Object.hasOwn(filters, key) ? filters[key]?.(subject, ...operands) : undefined) ?? unknownValue;
}

/** `subject[index]`, or with two bounds `subject[from:to]`. */
export function subscript(subject: Value, bounds: (Value | undefined)[]): Value {
  const [from, to] = bounds.map(numberOf);
  if (bounds.length > 2 || bounds.some((bound) => bound && numberOf(bound) === undefined)) return unknownValue;
  const items = itemsOf(subject);
  if (items)
    return bounds.length === 1 ? (items.at(from ?? 0) ?? unknownValue) : { kind: "list", items: items.slice(from, to) };
  return text(
    mapKnown(textOf(subject), (form, { length }) => {
      const offset = (bound: number) => (bound < 0 ? Math.max(0, length + bound) : bound);
      const start = offset(from ?? 0);
      const end = bounds.length === 1 ? start + 1 : offset(to ?? length);
      return start <= end ? slice(form, start, end) : unknown();
    }),
  );
}
