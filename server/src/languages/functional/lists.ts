import { always, and, not, under, type Guard } from "../../values/guard";
import { LimitExceeded, limits } from "../../values/limits";
import { join, type List } from "../../values/lists";
import { asString, cut, meaningOf } from "../../values/strings";
import { alternatives, concatAll, either, empty, symbol, type Text } from "../../values/text";
import { joinedTargets } from "../joinedTargets";
import { list, listOf, oneOf, text, textOf, unknown, type Item, type Value } from "./values";

/** GPU targets that are chosen elsewhere. */
export const chosenTargets = list([{ guard: true, value: text(symbol({ is: "targets" })), many: true }]);

export function isTargets(value: Value): boolean {
  return value.kind === "text" && meaningOf(value.text)?.is === "targets";
}

/** The elements of a list. What two alternatives share stays unguarded, so that appending stays linear. */
export function itemsOf(value: Value | undefined): readonly Item[] {
  if (value?.kind === "list") return value.items;
  if (value?.kind !== "choice") {
    return [{ guard: true, value: unknown(value?.kind === "unknown" ? value.span : undefined), many: true }];
  }
  const [yes, no] = [itemsOf(value.yes), itemsOf(value.no)];
  const shortest = Math.min(yes.length, no.length);
  let [head, tail] = [0, 0];
  while (head < shortest && yes[head] === no[head]) head++;
  while (head + tail < shortest && yes.at(-1 - tail) === no.at(-1 - tail)) tail++;
  return [
    ...yes.slice(0, head),
    ...under(value.condition, yes.slice(head, yes.length - tail)),
    ...under(not(value.condition), no.slice(head, no.length - tail)),
    ...yes.slice(yes.length - tail),
  ];
}

export function isCertain(item: Item): boolean {
  return item.guard === true && !item.many;
}

/** The elements, where their number and order are known. */
export function exactly(items: readonly Item[]): Value[] | undefined {
  return items.every(isCertain) ? items.map(({ value }) => value) : undefined;
}

export function elementAt(items: readonly Item[], index: number): Value {
  return exactly(items.slice(0, index + 1))?.[index] ?? unknown();
}

/** Joins a list of lists into one. */
export function appended(lists: readonly Item[]): Value {
  const all: Item[] = [];
  for (const { guard, value, many } of lists) {
    const items = itemsOf(value);
    if (all.length + items.length > limits.valueSize / 16) throw new LimitExceeded("valueSize");
    for (const item of guard === true ? items : under(guard, items)) all.push(many ? { ...item, many } : item);
  }
  return list(all);
}

export function append(...lists: Value[]): Value {
  return appended(lists.map(always));
}

export function filtered(items: readonly Item[], keep: (item: Item) => Guard): Value {
  // Whatever is kept of an unknown number of elements is again an unknown number.
  const kept = items.map((item) => (item.many ? item : { ...item, guard: and(item.guard, keep(item)) }));
  return list(kept.filter(({ guard }) => guard !== false));
}

export function wordsOf(items: readonly Item[]): List {
  return items.map(({ guard, value }) => ({ guard, value: textOf(value) }));
}

export function joined(items: readonly Item[], separator: Text): Text {
  const words = items.map(({ guard, value, many }) => ({
    guard,
    value: many && isTargets(value) ? joinedTargets(separator) : textOf(value),
  }));
  if (separator.length > 0) return join(words, separator);
  return concatAll(words.map(({ guard, value }) => either(guard, value, empty)));
}

export function splitText(whole: Text, separator: string): Value {
  const options = alternatives(whole).map(({ guard, value: form }) => {
    const meaning = meaningOf(form);
    if (meaning?.is === "targets" && meaning.separator === separator) return { guard, value: chosenTargets };
    const parts = listOf(cut(form, separator).map(text));
    // An unknown piece may hold more separators.
    const items = parts.items.map((item) => ({ ...item, many: asString(textOf(item.value)) === undefined }));
    return { guard, value: list(items) };
  });
  return oneOf(options);
}
