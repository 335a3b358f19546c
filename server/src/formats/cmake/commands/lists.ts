import { always, and, not, type Guarded } from "../../../values/guard";
import { type List, nonEmpty } from "../../../values/lists";
import { asString, replace, trim } from "../../../values/strings";
import {
  concat,
  either,
  empty,
  isForgotten,
  isPlain,
  literal,
  mapForms,
  unknown,
  type Text,
} from "../../../values/text";
import { assign, assignUnknown, forEachName, type Name, setVariable, startingValue } from "../assign";
import { take, withOperations, type Arg, type Commands, type Handler } from "../call";
import { isAmong, matches } from "../comparisons";
import type { Evaluation } from "../evaluation";
import { appended, asItems, elementsOf, exactForm, listOf } from "../lists";
import { derivedFrom, foundIndex, hasSymbol, isOpenEnded, oneOf, renewed } from "../symbols";
import { recordCompared } from "../testedValues";
import { computed, dependsOnVersion } from "../versions";
import { changeCase, replaceMatches } from "./strings";

/** An operation that gives the list a new value. */
function changing(change: (list: Text, args: Arg[], evaluation: Evaluation) => Text, adds = false): Handler {
  return ({ args, span }, evaluation) => {
    const [[target], rest] = take(args, 1);
    forEachName(target, evaluation, (name) => {
      const old = adds ? startingValue(name.name, evaluation) : evaluation.read(name.name);
      if (adds ? rest.length > 0 : old.length > 0) setVariable(name, change(old, rest, evaluation), span, evaluation);
    });
  };
}

/** An operation that leaves its answer in the variable that its last argument names. */
function asking(answer: (list: Text, args: Arg[], evaluation: Evaluation) => Text): Handler {
  return ({ args, span }, evaluation) => {
    const [[source], rest] = take(args, 1);
    const list = mapForms(source?.value ?? empty, (form) => {
      const name = asString(form);
      return name === undefined ? unknown() : evaluation.read(name);
    });
    assign(rest.at(-1), answer(list, rest.slice(0, -1), evaluation), span, evaluation);
  };
}

/** For operations that count positions, which needs each form of the list by itself. */
function byPosition(list: Text, args: Arg[], pick: (items: Text[], numbers: number[]) => Text[] | undefined): Text {
  const numbers = args.map(({ word, guard }) => (guard === true && word ? Number(word) : NaN));
  const joined = (items?: Text[]) => items && listOf(items.map(always));
  return mapForms(list, (form) => {
    if (!numbers.every(Number.isInteger)) return derivedFrom(form);
    if (dependsOnVersion(form)) {
      const pickFrom = (string: string) =>
        joined(
          pick(
            string.split(";").map((each) => literal(each)),
            numbers,
          ),
        );
      return computed(form, (string) => asString(pickFrom(string) ?? unknown())) ?? unknown();
    }
    const items = elementsOf(exactForm(form)).map(({ value }) => value);
    return (items.some(isOpenEnded) ? undefined : joined(pick(items, numbers))) ?? derivedFrom(form);
  });
}

const inRange = (items: Text[], indices: number[]) => indices.every((index) => items.at(index) !== undefined);
const count = (number: number) => [literal(String(number))];

function without(
  list: Text,
  isDropped: (item: Guarded<Text>, index: number, items: List) => Guarded<Text>["guard"],
): Text {
  // A symbol stands for many items, of which some may stay.
  const kept = elementsOf(list).map((item, index, items) =>
    hasSymbol(item.value) ? item : { ...item, guard: and(item.guard, not(isDropped(item, index, items))) },
  );
  return listOf(kept.filter(({ guard }) => guard !== false));
}

function withoutDuplicates(list: Text): Text {
  const earlier = new Map<string | undefined, Guarded<Text>[]>();
  return without(list, (item) => {
    const key = asString(item.value);
    const twins = earlier.get(key) ?? [];
    earlier.set(key, [...twins, item]);
    return key !== undefined && isAmong(item.value, twins);
  });
}

function sorted(list: Text, options: Arg[]): Text {
  const items = elementsOf(list).map((item) => ({ ...item, key: Buffer.from(asString(item.value) ?? "") }));
  // Where the order cannot be worked out, a list with symbols keeps its items, which is what matters of it.
  if (options.length > 0 && isPlain(list) && !hasSymbol(list)) return unknown();
  return listOf(items.sort((a, b) => Buffer.compare(a.key, b.key)));
}

const popping =
  (fromBack: boolean): Handler =>
  ({ args, span }, evaluation) => {
    const [[source], targets] = take(args, 1);
    const pop = (name: Name, list: Text, target?: Arg) => {
      assign(
        target,
        byPosition(list, [], (items) => (fromBack ? items.slice(-1) : items.slice(0, 1))),
        span,
        evaluation,
      );
      setVariable(
        name,
        byPosition(list, [], (items) => (fromBack ? items.slice(0, -1) : items.slice(1))),
        span,
        evaluation,
      );
    };
    forEachName(source, evaluation, (name) => {
      for (const target of targets.length > 0 ? targets : [undefined]) {
        const list = evaluation.read(name.name);
        evaluation.flow.branch(
          nonEmpty(list),
          () => pop(name, list, target),
          () => forEachName(target, evaluation, (result) => setVariable(result, undefined, span, evaluation)),
        );
      }
    });
  };

function transformation([action, first, second]: Arg[]): [operands: number, change: (item: Text) => Text] | undefined {
  const operand = first?.value ?? empty;
  switch (action?.word) {
    case "APPEND":
      return [1, (item) => concat(item, operand)];
    case "PREPEND":
      return [1, (item) => concat(operand, item)];
    case "TOLOWER":
    case "TOUPPER":
      return [0, (item) => changeCase(item, action.word === "TOUPPER")];
    case "STRIP":
      return [0, (item) => mapForms(item, (form) => trim(form))];
    case "REPLACE":
      return [2, (item) => replaceMatches(item, operand, second?.value ?? empty)];
    default:
      return undefined;
  }
}

const transform: Handler = ({ args, span }, evaluation) => {
  const [[source], rest] = take(args, 1);
  const hasOutput = rest.at(-2)?.word === "OUTPUT_VARIABLE";
  const action = hasOutput ? rest.slice(0, -2) : rest;
  const list = source?.word ? evaluation.read(source.word) : unknown();
  const [operands, change] = transformation(action) ?? [];
  const isWhole = change && action.length === (operands ?? 0) + 1;
  const result = isWhole
    ? listOf(
        elementsOf(list).map((item) => ({
          ...item,
          value: change(isOpenEnded(item.value) ? oneOf(item.value) : item.value),
        })),
      )
    : derivedFrom(list);
  assign(hasOutput ? rest.at(-1) : source, result, span, evaluation);
};

const operations: Commands = {
  APPEND: changing(appended, true),
  PREPEND: changing((list, items) => listOf([...items, ...asItems(list)]), true),
  INSERT: changing((list, [index, ...added]) => {
    const at = Number(index?.word);
    const items = elementsOf(list);
    return Number.isInteger(at) ? listOf([...items.slice(0, at), ...added, ...items.slice(at)]) : derivedFrom(list);
  }, true),
  REMOVE_ITEM(call, evaluation) {
    for (const { value } of call.args.slice(1)) recordCompared(value, "REMOVE_ITEM", call.span, evaluation);
    changing((list, unwanted) => without(list, ({ value }) => isAmong(value, unwanted)))(call, evaluation);
  },
  REMOVE_DUPLICATES: changing(withoutDuplicates),
  REMOVE_AT: changing((list, args) =>
    byPosition(list, args, (items, indices) =>
      inRange(items, indices)
        ? items.filter((_, at) => !indices.includes(at) && !indices.includes(at - items.length))
        : undefined,
    ),
  ),
  FILTER: changing((list, [mode, , pattern]) =>
    without(list, ({ value }) => {
      const found = matches(value, pattern?.value ?? unknown());
      return mode?.word === "INCLUDE" ? not(found) : found;
    }),
  ),
  REVERSE: changing((list) => listOf(elementsOf(list).toReversed())),
  SORT: changing(sorted),
  POP_FRONT: popping(false),
  POP_BACK: popping(true),
  TRANSFORM: transform,
  JOIN: asking((list, [glue]) =>
    listOf(
      elementsOf(list).map((item) => ({ ...item, value: withSeparator(item.value, glue?.value ?? empty) })),
      glue?.value ?? empty,
    ),
  ),
  LENGTH: asking((list) =>
    mapForms(
      byPosition(list, [], (items) => count(items.length)),
      (form) => (hasSymbol(form) && !dependsOnVersion(form) && !isForgotten(form) ? unknown() : form),
    ),
  ),
  GET: asking((list, args) =>
    byPosition(list, args, (items, indices) =>
      inRange(items, indices) ? indices.map((index) => items.at(index) ?? empty) : undefined,
    ),
  ),
  SUBLIST: asking((list, args) =>
    byPosition(list, args, (items, [start = 0, length = -1]) =>
      items.slice(start, length < 0 ? undefined : start + length),
    ),
  ),
  FIND(call, evaluation) {
    const wanted = call.args[1]?.value ?? empty;
    recordCompared(wanted, "FIND", call.span, evaluation);
    asking((list) => {
      const all = asString(list);
      const one = asString(wanted);
      const items = elementsOf(list);
      if (all !== undefined && one !== undefined)
        return literal(String(items.findIndex(({ value }) => asString(value) === one)));
      return either(isAmong(wanted, items), foundIndex(), literal("-1"));
    })(call, evaluation);
  },
};

/** A symbol for many targets is joined along with the rest. */
function withSeparator(item: Text, glue: Text): Text {
  return asString(item) === undefined ? renewed(replace(item, ";", glue)) : item;
}

export const listCommands: Commands = {
  list: withOperations(operations, ({ args, span }, evaluation) =>
    assignUnknown([args[1], args.at(-1)], span, evaluation),
  ),
};
