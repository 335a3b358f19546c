import { and, not } from "../../values/guard";
import { LimitExceeded, limits } from "../../values/limits";
import type { Span } from "../../values/span";
import { meaningOf, outline } from "../../values/strings";
import { concat, empty, literal, mapForms, symbol, unknown, type Text } from "../../values/text";
import { putArguments } from "./collectionMethods";
import { collect, elementAt, emptyDict, itemsOf } from "./collections";
import { everywhere, presenceOf, representationOf, textOf, truthOf } from "./conversions";
import { callValue } from "./functions";
import { attributeOf } from "./members";
import type { Python } from "./python";
import { argument, boolean, callable, integer, isCertain, item, none, numberOf, onlyWhere, own } from "./values";
import { sequence, stringOf, text, tupleOf, unknownItems, unknownValue } from "./values";
import type { Call, HostObject, Item, Sequence, Single, Value } from "./values";

type Builtin = (python: Python, call: Call) => Value | undefined;

/** A function of one value, which `absent` stands in for. */
function unary(apply: (python: Python, value: Single, call: Call) => Value | undefined, absent: Value = none): Builtin {
  return (python, call) =>
    python.each(argument(call, 0) ?? absent, (one) => apply(python, one, call) ?? unknownValue());
}

function ofItems(apply: (python: Python, items: Item[], call: Call) => Value | undefined): Builtin {
  return unary((python, value, call) => apply(python, itemsOf(python, value), call), tupleOf());
}

function converting(type: Sequence["type"]): Builtin {
  return ofItems((_, items) => collect(type, items));
}

function list(values: Value[]): Value {
  return sequence(
    "list",
    values.map((value) => item(value)),
  );
}

function applied(python: Python, callee: Value, value: Value, span: Span): Value {
  return callValue(python, callee, { args: [item(value)], keywords: new Map(), span });
}

function sorted(python: Python, items: Item[], call: Call): Item[] {
  const [key, reverse] = [call.keywords.get("key"), truthOf(python, call.keywords.get("reverse") ?? none)];
  const ranked = items.flatMap((each) => {
    const value = key ? applied(python, key, each.value, call.span) : each.value;
    const rank = stringOf(value) ?? numberOf(value);
    return rank === undefined ? [] : { each, rank };
  });
  // Where the order is not known, no element has a certain place.
  if (ranked.length < items.length || typeof reverse !== "boolean") {
    return items.length > 1 ? items.map((each) => ({ ...each, many: true })) : items;
  }
  const sign = reverse ? -1 : 1;
  return ranked.sort((a, b) => sign * (Number(a.rank > b.rank) - Number(a.rank < b.rank))).map(({ each }) => each);
}

const range: Builtin = (_, { args }) => {
  const numbers = args.flatMap((each) => (isCertain(each) ? (numberOf(each.value) ?? []) : []));
  const [start = 0, end = 0, step = 1] = numbers.length === 1 ? [0, ...numbers] : numbers;
  if (numbers.length < args.length || step === 0) return undefined;
  const length = Math.ceil((end - start) / step);
  if (length > limits.valueSize) throw new LimitExceeded("valueSize");
  return list(Array.from({ length }, (_, index) => integer(start + index * step)));
};

const product: Builtin = (python, { args, keywords }) => {
  if (keywords.size > 0 || !args.every(isCertain)) return undefined;
  let rows: (Item & { value: Sequence })[] = [{ value: tupleOf(), guard: true }];
  for (const column of args.map(({ value }) => itemsOf(python, value))) {
    python.budget.step(undefined, rows.length * column.length);
    rows = rows.flatMap((row) =>
      column.map(({ value, guard, many }) => ({
        value: sequence("tuple", [...row.value.items, item(value)]),
        guard: and(row.guard, guard),
        many: row.many || many,
      })),
    );
  }
  return sequence("list", rows);
};

/** `os.path.join`. */
export const joinPath: Builtin = (python, { args, span }) => {
  if (!args.every(isCertain)) return undefined;
  const join = (path: Text, part: Text) =>
    mapForms(part, (tail) => {
      if (outline(tail).startsWith("/")) return tail;
      return mapForms(path, (head) => concat(head, /(^|\/)$/.test(outline(head)) ? empty : literal("/"), tail));
    });
  return text(args.map(({ value }) => textOf(python, value, span)).reduce(join, empty));
};

/** What the environment holds under a name. */
export function environmentValue(name: string | undefined, span: Span): Text {
  if (name === undefined) return unknown(span);
  return symbol(
    /^ROCM_(PATH|ROOT|HOME)$/.test(name) ? { is: "rocm-root" } : { is: "input", name, from: "environment" },
    span,
  );
}

const getenv: Builtin = (python, call) => {
  const name = stringOf(argument(call, 0));
  const given = () => text(environmentValue(name, call.span));
  return python.branch(python.flow.undecidable(), given, () => argument(call, 1, "default") ?? none);
};

export function environment(python: Python): HostObject {
  return {
    kind: "host",
    attribute: (name) => (name === "get" ? callable((call) => getenv(python, call)) : undefined),
    item: (key, span) => text(environmentValue(stringOf(key), span)),
    setItem: (key, value, span) => python.host.setEnvironment?.(key, value, span),
  };
}

const dict: Builtin = (python, call) => putArguments(python, emptyDict(), call);

/** Built-in functions and those of the standard library, by their full names. Iterators are lists. */
const library: Record<string, Builtin> = {
  str: unary((python, value, { span }) => text(textOf(python, value, span)), text("")),
  repr: unary((python, value, { span }) => text(representationOf(python, value, span))),
  bool: unary((python, value) => boolean(truthOf(python, value))),
  int: unary((python, value, { args, span }) => {
    const meaning = value.kind === "text" && meaningOf(value.text);
    if (meaning) return python.host.integerOf?.(meaning, span);
    const digits = stringOf(value) ?? "";
    // A host's object that stands for a number knows best how to be compared.
    if (value.kind === "host") return value;
    return args.length === 1 ? integer(/^-?\d+$/.test(digits) ? Number(digits) : (numberOf(value) ?? NaN)) : undefined;
  }),
  len: ofItems((_, items) => (items.every(isCertain) ? integer(items.length) : undefined)),
  list: converting("list"),
  iter: converting("list"),
  tuple: converting("tuple"),
  set: converting("set"),
  frozenset: converting("set"),
  dict,
  range,
  sorted: ofItems((python, items, call) => sequence("list", sorted(python, items, call))),
  reversed: ofItems((_, items) => sequence("list", items.toReversed())),
  any: ofItems((python, items) => boolean(not(everywhere(items, (value) => not(truthOf(python, value)))))),
  all: ofItems((python, items) => boolean(everywhere(items, (value) => truthOf(python, value)))),
  enumerate: ofItems((_, items, call) => {
    const start = items.every(isCertain) ? numberOf(argument(call, 1, "start") ?? integer(0)) : undefined;
    return sequence(
      "list",
      items.map((each, index) => ({ ...each, value: tupleOf(integer((start ?? NaN) + index), each.value) })),
    );
  }),
  zip(python, { args }) {
    const columns = args.map(({ value }) => itemsOf(python, value));
    if (args.length === 0 || ![args, ...columns].every((items) => items.every(isCertain))) return undefined;
    const length = Math.min(...columns.map((column) => column.length));
    return list(Array.from({ length }, (_, row) => tupleOf(...columns.map((column) => elementAt(column, row)))));
  },
  map(python, { args: [callee, source, ...more], span }) {
    if (!callee || !source || more.length > 0) return undefined;
    const items = itemsOf(python, source.value);
    return sequence(
      "list",
      items.map((each) => ({ ...each, value: applied(python, callee.value, each.value, span) })),
    );
  },
  filter(python, { args: [callee, source], span }) {
    if (!callee || !source) return undefined;
    const test = (value: Value) => (callee.value.kind === "none" ? value : applied(python, callee.value, value, span));
    const items = itemsOf(python, source.value).flatMap((each) => onlyWhere(truthOf(python, test(each.value)), [each]));
    return sequence("list", items);
  },
  getattr: unary((python, value, call) => {
    const name = stringOf(argument(call, 1));
    return name === undefined ? undefined : attributeOf(python, value, name, call.span);
  }),
  isinstance: () => undefined,
  print: () => none,
  "collections.OrderedDict": dict,
  "itertools.product": product,
  "itertools.chain": (python, { args }) =>
    sequence(
      "list",
      args.flatMap((each) =>
        each.many ? unknownItems() : onlyWhere(presenceOf(python, each), itemsOf(python, each.value)),
      ),
    ),
  "os.getenv": getenv,
  "os.path.join": joinPath,
};

/** What a full name such as "os.path.join" stands for; an unknown value of that name where we do not have it. */
export function libraryMember(python: Python, name: string): Value {
  if (name === "os.environ") return environment(python);
  const builtin = own(library, name);
  return builtin ? callable((call) => builtin(python, call)) : unknownValue(name);
}
