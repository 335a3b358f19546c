import { and, assuming, not, or, type Guard } from "../../values/guard";
import { limits } from "../../values/limits";
import type { Span } from "../../values/span";
import { asString, slice } from "../../values/strings";
import { concatAll, type Plain } from "../../values/text";
import { equal } from "./comparisons";
import type { Python } from "./python";
import { constantKey, isCertain, item, onlyWhere, pick, sequence, text, unknownItems, unknownValue } from "./values";
import type { Dict, Entry, Item, Sequence, Single, Value } from "./values";

/** The items that can be there under the current condition. */
function present<T extends Item>(python: Python, items: readonly T[]): T[] {
  python.budget.step(undefined, items.length >> 3);
  const found: T[] = [];
  for (const each of items) {
    const guard = assuming(each.guard, python.flow.guard);
    if (guard !== false) found.push(guard === each.guard ? each : { ...each, guard });
  }
  return found;
}

export function entriesOf(python: Python, dict: Dict): Entry[] {
  return present(python, [...dict.entries.values()]);
}

/** What iterating over a value gives. */
export function itemsOf(python: Python, value: Value): Item[] {
  switch (value.kind) {
    case "sequence":
      return present(python, value.items);
    case "dict":
      return entriesOf(python, value).map(({ key, guard, many }) => ({ value: key, guard, many }));
    case "either":
      return present(python, [
        ...onlyWhere(value.condition, itemsOf(python, value.yes)),
        ...onlyWhere(not(value.condition), itemsOf(python, value.no)),
      ]);
    case "text":
      return charactersOf(value) ?? [unknownItems()];
    default:
      return (value.kind === "host" && value.items) || [unknownItems()];
  }
}

function charactersOf(value: Single & { kind: "text" }): Item[] | undefined {
  let offset = 0;
  const known = asString(value.text);
  if (known === undefined) return undefined;
  return [...known].map(({ length }) => item(text(slice(value.text, offset, (offset += length)))));
}

export function collect(type: Sequence["type"], items: Item[]): Sequence {
  if (type !== "set") return sequence(type, items);
  const members = new Map<unknown, Item>();
  for (const each of items) {
    const key = constantKey(each.value);
    const twin = members.get(key);
    // What is not known may repeat another member.
    if (key === undefined) members.set(each, { ...each, many: true });
    else members.set(key, twin ? { ...twin, guard: or(twin.guard, each.guard) } : each);
  }
  return sequence(type, [...members.values()]);
}

export function extend(python: Python, target: Sequence, items: Item[], at = target.items.length): void {
  const all = [...target.items.slice(0, at), ...onlyWhere(python.flow.guard, items), ...target.items.slice(at)];
  python.budget.step(undefined, all.length >> 6);
  target.items = collect(target.type, all).items;
}

/** Replaces the elements, under the current condition. */
export function refill(python: Python, target: Sequence, items: Item[]): void {
  target.items = onlyWhere(not(python.flow.guard), target.items).filter(({ guard }) => guard !== false);
  extend(python, target, items);
}

/** The element at an index, which counts from the end where it is negative. */
export function elementAt(items: Item[], index: number): Value {
  if (index < 0) return elementAt(items.toReversed(), -index - 1);
  const start = items.findIndex((each) => !isCertain(each));
  if (start < 0 || index < start) return items[index]?.value ?? unknownValue();
  if (index > start || items.length - start > limits.alternatives) return unknownValue();
  // It is the first of the others that is there.
  return items.slice(start).reduceRight<Value>((rest, { guard, value }) => pick(guard, value, rest), unknownValue());
}

export interface Bounds {
  start?: number;
  end?: number;
  step: number;
}

function sliced<T>(elements: T[], { start, end, step }: Bounds): T[] {
  const place = (index: number) => (index < 0 ? index + elements.length : index);
  const run =
    step > 0
      ? elements.slice(start, end)
      : elements
          .slice(end === undefined ? 0 : Math.max(place(end) + 1, 0), Math.max(place(start ?? -1) + 1, 0))
          .reverse();
  return run.filter((_, index) => index % step === 0);
}

export function sliceOf(python: Python, value: Single, bounds: Bounds): Value {
  if (value.kind === "text") return python.eachForm(value.text, (form) => sliceOfText(form, bounds));
  if (value.kind !== "sequence") return unknownValue();
  const items = itemsOf(python, value);
  const isWhole = !bounds.start && bounds.end === undefined && Math.abs(bounds.step) === 1;
  return sequence(value.type, isWhole || items.every(isCertain) ? sliced(items, bounds) : [unknownItems()]);
}

function sliceOfText(form: Plain, bounds: Bounds): Value {
  const characters = charactersOf({ kind: "text", text: form });
  if (!characters) return unknownValue();
  return text(concatAll(sliced(characters, bounds).map(({ value }) => (value.kind === "text" ? value.text : []))));
}

export function emptyDict(): Dict {
  return { kind: "dict", entries: new Map() };
}

/** Sets a key where `guard` holds. */
export function put(dict: Dict, entry: Entry): void {
  const key = constantKey(entry.key);
  const old = key === undefined ? undefined : dict.entries.get(key);
  if (key === undefined) dict.vague = true;
  dict.entries.set(
    key ?? { ...entry.key },
    old && old.guard !== false
      ? { ...entry, key: old.key, guard: or(old.guard, entry.guard), value: pick(entry.guard, entry.value, old.value) }
      : entry,
  );
}

/** Adds the entries of a dict, or the pairs of a list. */
export function putAll(python: Python, dict: Dict, source: Value, where: Guard = true): void {
  const pairs = (each: Item): Entry => {
    const pair = itemsOf(python, each.value);
    return { ...each, key: elementAt(pair, 0), value: elementAt(pair, 1) };
  };
  const entries = source.kind === "dict" ? entriesOf(python, source) : itemsOf(python, source).map(pairs);
  for (const entry of onlyWhere(where, entries)) put(dict, entry);
}

/** The value for a key, or `fallback` where there is none. */
export function lookUp(python: Python, dict: Dict, key: Value, fallback: Value, span: Span): Value {
  const constant = constantKey(key);
  if (constant !== undefined && !dict.vague) {
    const entry = dict.entries.get(constant);
    return entry ? python.current(pick(entry.guard, entry.value, fallback)) : fallback;
  }
  if (dict.entries.size > limits.alternatives) return unknownValue();
  if (key.kind === "text" && key.text.some((piece) => piece.kind === "choice")) {
    return python.eachForm(key.text, (form) => lookUp(python, dict, text(form), fallback, span));
  }
  return entriesOf(python, dict).reduce(
    (rest, entry) => pick(and(entry.guard, equal(python, key, entry.key, span)), entry.value, rest),
    fallback,
  );
}

/** After a change that we cannot follow, nothing is known of what a collection holds. */
export function spoil(python: Python, value: Value): void {
  if (value.kind === "sequence") refill(python, value, [unknownItems()]);
  else if (value.kind === "dict") {
    for (const [key, entry] of value.entries) {
      value.entries.set(key, { ...entry, guard: and(entry.guard, not(python.flow.guard)) });
    }
    mayGrow(python, value);
  }
}

/** Unknown code that is handed a collection may add to it. */
export function mayGrow(python: Python, value: Value): void {
  if (value.kind === "sequence" && value.type !== "tuple") extend(python, value, [unknownItems()]);
  else if (value.kind === "dict") put(value, { ...unknownItems(python.flow.guard), key: unknownValue() });
}
