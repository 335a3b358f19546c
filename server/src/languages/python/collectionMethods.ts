import { and, not, type Guard } from "../../values/guard";
import { elementAt, emptyDict, entriesOf, extend, itemsOf, lookUp, put, putAll, refill, spoil } from "./collections";
import { equal } from "./comparisons";
import { setOperation } from "./operators";
import type { Python } from "./python";
import { argument, constantKey, isCertain, item, none, numberOf, sequence, text, tupleOf } from "./values";
import { unknownValue, type Call, type Dict, type Sequence, type Value } from "./values";

type Method<T> = (python: Python, self: T, call: Call) => Value | undefined;

function first(call: Call): Value {
  return argument(call, 0) ?? unknownValue();
}

function changing<T>(change: (python: Python, self: T, call: Call) => void): Method<T> {
  return (python, self, call) => {
    change(python, self, call);
    return none;
  };
}

const append = changing<Sequence>((python, self, call) => extend(python, self, call.args));
const addAll = changing<Sequence>((python, self, call) => {
  const items = call.args.flatMap(({ value }) => itemsOf(python, value));
  extend(
    python,
    self,
    items.map((each) => (each.span ? each : { ...each, span: call.span })),
  );
});
const remove = changing<Sequence>((python, self, call) => {
  let sought: Guard = python.flow.guard;
  self.items = self.items.map((each) => {
    const found = sought && and(each.guard, equal(python, each.value, first(call), call.span));
    const guard = each.many ? each.guard : and(each.guard, not(and(sought, found)));
    sought = and(sought, not(found));
    return { ...each, guard };
  });
});

/** The methods that are not here leave their collection unknown. */
export const sequenceMethods: Record<string, Method<Sequence>> = {
  append,
  add: append,
  extend: addAll,
  update: addAll,
  remove,
  discard: remove,
  insert: changing((python, self, call) => {
    const index = numberOf(first(call));
    const added = [call.args[1] ?? item(unknownValue())];
    const isPlaced = index === 0 || (index !== undefined && self.items.every(isCertain));
    // In a list of uncertain length the place is not known, but the element is there.
    extend(python, self, isPlaced ? added : added.map((each) => ({ ...each, many: true })), isPlaced ? index : 0);
  }),
  pop(python, self, call) {
    const items = itemsOf(python, self);
    const index = call.args.length > 0 ? numberOf(first(call)) : -1;
    if (index === undefined || self.type === "set" || !items.every(isCertain)) return void spoil(python, self);
    refill(python, self, items.toSpliced(index, 1));
    return elementAt(items, index);
  },
  reverse: changing((python, self) => refill(python, self, itemsOf(python, self).reverse())),
  clear: changing((python, self) => refill(python, self, [])),
  copy: (python, self) => sequence(self.type, itemsOf(python, self)),
  union: (python, self, call) => setOperation(python, "|", self, first(call), call.span),
  difference: (python, self, call) => setOperation(python, "-", self, first(call), call.span),
  intersection: (python, self, call) => setOperation(python, "&", self, first(call), call.span),
  index: () => undefined,
  count: () => undefined,
};

/** What `dict(...)` and `update(...)` are given. */
export function putArguments(python: Python, dict: Dict, call: Call, guard: Guard = true): Dict {
  for (const { value } of call.args) putAll(python, dict, value, guard);
  for (const [name, value] of call.keywords) put(dict, { key: text(name), value, guard });
  if (call.open) putAll(python, dict, unknownValue(), guard);
  return dict;
}

export const dictMethods: Record<string, Method<Dict>> = {
  get: (python, self, call) => lookUp(python, self, first(call), argument(call, 1) ?? none, call.span),
  keys: (python, self) => sequence("list", itemsOf(python, self)),
  values: (python, self) => sequence("list", entriesOf(python, self)),
  items: (python, self) =>
    sequence(
      "list",
      entriesOf(python, self).map((entry) => ({ ...entry, value: tupleOf(entry.key, entry.value) })),
    ),
  update: changing((python, self, call) => putArguments(python, self, call, python.flow.guard)),
  setdefault(python, self, call) {
    const value = lookUp(python, self, first(call), argument(call, 1) ?? none, call.span);
    put(self, { key: first(call), value, guard: python.flow.guard });
    return value;
  },
  pop(python, self, call) {
    const value = lookUp(python, self, first(call), argument(call, 1) ?? unknownValue(), call.span);
    removeKey(python, self, first(call));
    return value;
  },
  copy(python, self) {
    const copy = emptyDict();
    putAll(python, copy, self);
    return copy;
  },
};

export function removeKey(python: Python, dict: Dict, key: Value): void {
  const constant = constantKey(key);
  if (constant === undefined) return spoil(python, dict);
  const entry = dict.entries.get(constant);
  if (!entry) return;
  const guard = and(entry.guard, not(python.flow.guard));
  if (guard === false) dict.entries.delete(constant);
  else dict.entries.set(constant, { ...entry, guard });
}
