import { always, and, anyOf, not, type Guard } from "../../values/guard";
import type { Span } from "../../values/span";
import { contains, equal, isEmpty } from "../functional/comparisons";
import { append, appended, elementAt, exactly, filtered, isCertain, itemsOf } from "../functional/lists";
import { boolean, eitherValue, list, listOf, number, Procedure, unknown, where } from "../functional/values";
import type { Item, Value } from "../functional/values";
import { Atom, cdr, pair } from "./data";
import type { Scheme } from "./interpreter";

const none = unknown();

function consAll(args: readonly Item[]): Value {
  const tail = args.at(-1);
  return tail && isCertain(tail) ? append(list(args.slice(0, -1)), tail.value) : unknown();
}

/** The entry of an association list whose key is `key`, or false. */
export function associated(scheme: Scheme, entries: Value, key: Value, pick: (entry: Value) => Value): Value {
  return itemsOf(entries).reduceRight((rest: Value, { guard, value, many }) => {
    if (many || value.kind !== "list") return eitherValue(guard, unknown(), rest);
    return eitherValue(and(guard, equal(scheme, elementAt(value.items, 0), key)), pick(value), rest);
  }, boolean(false));
}

export function provideListProcedures(scheme: Scheme): void {
  const onItems = (value: Value, run: (items: readonly Item[]) => Value) =>
    scheme.each(value, (form) => run(itemsOf(form)));
  const nth =
    (index: number) =>
    ([whole = none]: Value[]) =>
      onItems(whole, (items) => elementAt(items, index));
  const passes = (test: Value, site: Span) => (item: Item) => scheme.truth(scheme.call(test, [item.value], site));
  const isA =
    (test: (form: Value) => boolean) =>
    ([value = none]: Value[]) =>
      boolean(where(value, (form) => (form.kind === "unknown" ? scheme.flow.undecidable() : test(form))));
  const same = ([a = none, b = unknown()]: Value[]) => boolean(equal(scheme, a, b));
  const member = ([element = none, whole = none]: Value[]) =>
    // Its value is a tail of the list, of which only the truth is followed.
    eitherValue(contains(scheme, whole, element), list(itemsOf(none)), boolean(false));
  const reference = ([entries = none, key = none]: Value[]) =>
    associated(scheme, entries, key, (entry) => cdr(itemsOf(entry)));
  const map = ([change = none, first = none, ...others]: Value[], site: Span) => {
    if (others.length === 0) return scheme.map(itemsOf(first), (element) => scheme.call(change, [element], site));
    const columns = [first, ...others].map((each) => exactly(itemsOf(each)));
    if (columns.includes(undefined)) return unknown(site);
    const row = (index: number) => columns.map((column) => column?.[index] ?? none);
    return listOf(columns[0]?.map((_, index) => scheme.call(change, row(index), site)) ?? []);
  };
  const fold = (step: Value, initial: Value, items: readonly Item[], site: Span) =>
    items.reduce((sum, { guard, value, many }) => {
      const next = scheme.given(guard, () => scheme.call(step, [value, sum], site));
      return many ? unknown(site) : eitherValue(guard, next, sum);
    }, initial);
  const slice = (pick: (elements: Value[], count: number) => Value[]) => (args: Value[]) => {
    const [elements, count] = [exactly(itemsOf(args[0])), args[1]];
    return elements && count?.kind === "number" ? listOf(pick(elements, count.number)) : unknown();
  };
  const numeric = (operate: (a: number, b: number) => number | Guard) => (args: Value[]) => {
    const [a, b] = args;
    if (args.length !== 2 || a?.kind !== "number" || b?.kind !== "number") return unknown();
    const result = operate(a.number, b.number);
    return typeof result === "number" ? number(result) : boolean(result);
  };

  scheme.provideVariadic({
    list: (items, site) => scheme.listed(list(items), site),
    append: appended,
    "cons*": consAll,
    apply: ([callee, ...args], site) => scheme.apply(callee?.value ?? none, itemsOf(consAll(args)), site),
  });
  scheme.provideProcedures({
    cons: ([first = none, rest = none]) =>
      ["list", "choice", "unknown"].includes(rest.kind) ? append(listOf([first]), rest) : pair(first, rest),
    car: nth(0),
    first: nth(0),
    cadr: nth(1),
    second: nth(1),
    third: nth(2),
    cdr: ([whole = none]) => onItems(whole, cdr),
    last: ([whole = none]) => onItems(whole, (items) => elementAt(items.toReversed(), 0)),
    "list-ref": ([whole = none, index]) => (index?.kind === "number" ? nth(index.number)([whole]) : unknown()),
    take: slice((elements, count) => elements.slice(0, count)),
    drop: slice((elements, count) => elements.slice(count)),
    length: ([whole = none]) => onItems(whole, (items) => (exactly(items) ? number(items.length) : unknown())),
    reverse: ([whole]) => list(itemsOf(whole).toReversed()),
    concatenate: ([lists]) => appended(itemsOf(lists)),
    map,
    "for-each": map,
    "append-map": (args, site) => appended(itemsOf(map(args, site))),
    "filter-map": (args, site) => filtered(itemsOf(map(args, site)), ({ value }) => scheme.truth(value)),
    filter: ([test = none, whole], site) => filtered(itemsOf(whole), passes(test, site)),
    remove: ([test = none, whole], site) => filtered(itemsOf(whole), (item) => not(passes(test, site)(item))),
    any: ([test = none, whole], site) =>
      eitherValue(
        anyOf(itemsOf(whole).map((item) => and(item.guard, passes(test, site)(item)))),
        list(itemsOf(none)),
        boolean(false),
      ),
    delete: ([element = none, whole]) => filtered(itemsOf(whole), ({ value }) => not(equal(scheme, value, element))),
    "delete-duplicates": ([whole]) => {
      const items = itemsOf(whole);
      return filtered(items, (item) => not(contains(scheme, list(items.slice(0, items.indexOf(item))), item.value)));
    },
    "lset-difference": ([, whole, ...others]) =>
      filtered(itemsOf(whole), ({ value }) => not(contains(scheme, append(...others), value))),
    "lset-intersection": ([, whole, ...others]) =>
      others.reduce(
        (left, other) => filtered(itemsOf(left), ({ value }) => contains(scheme, other, value)),
        whole ?? none,
      ),
    fold: ([step = none, initial = none, whole], site) => fold(step, initial, itemsOf(whole), site),
    "fold-right": ([step = none, initial = none, whole], site) =>
      fold(step, initial, itemsOf(whole).toReversed(), site),
    member,
    memq: member,
    assoc: ([key = none, entries = none]) => associated(scheme, entries, key, (entry) => entry),
    "assoc-ref": reference,
    "assq-ref": reference,
    "alist-delete": ([key = none, entries]) =>
      filtered(itemsOf(entries), ({ value }) => not(equal(scheme, nth(0)([value]), key))),
    "null?": ([whole = none]) =>
      boolean(where(whole, (form) => (form.kind === "list" || form.kind === "unknown") && isEmpty(scheme, form))),
    "list?": isA(({ kind }) => kind === "list"),
    "pair?": ([whole = none]) =>
      boolean(where(whole, (form) => (form.kind === "list" || form.kind === "unknown") && not(isEmpty(scheme, form)))),
    "string?": isA(({ kind }) => kind === "text"),
    "symbol?": isA((form) => form instanceof Atom && !form.name.startsWith("#")),
    not: ([value = none]) => boolean(not(scheme.truth(value))),
    "equal?": same,
    "eqv?": same,
    "eq?": same,
    "string=?": same,
    "string=": same,
    "=": same,
    "+": numeric((a, b) => a + b),
    "-": numeric((a, b) => a - b),
    "<": numeric((a, b) => a < b),
    "<=": numeric((a, b) => a <= b),
    ">": numeric((a, b) => a > b),
    ">=": numeric((a, b) => a >= b),
    const: ([value = none]) => new Procedure(() => value),
    identity: ([value = none]) => value,
    force: ([value = none]) => value,
    "and=>": ([value = none, next = none], site) =>
      scheme.branch(
        scheme.truth(value),
        () => scheme.apply(next, [always(value)], site),
        () => boolean(false),
      ),
  });
}
