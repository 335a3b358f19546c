import { and, not, or } from "../../values/guard";
import { LimitExceeded, limits } from "../../values/limits";
import type { Span } from "../../values/span";
import { concat, concatAll } from "../../values/text";
import { collect, emptyDict, extend, itemsOf, putAll, refill } from "./collections";
import { relation } from "./comparisons";
import { textOf } from "./conversions";
import { percentFormat } from "./formatting";
import type { Python } from "./python";
import { boolean, integer, numberOf, own, sequence, text, unknownItems, unknownValue } from "./values";
import type { Sequence, Single, Value } from "./values";

const arithmetic: Record<string, (x: number, y: number) => number> = {
  "+": (x, y) => x + y,
  "-": (x, y) => x - y,
  "*": (x, y) => x * y,
  "//": (x, y) => Math.floor(x / y),
  "%": (x, y) => ((x % y) + y) % y,
  "**": (x, y) => (y < 0 ? NaN : x ** y),
};

export function binary(python: Python, operator: string, left: Value, right: Value, span: Span): Value {
  return python.each(left, (a) => python.each(right, (b) => operate(python, operator, a, b, span) ?? unknownValue()));
}

/** `left += right` and its like, which change a list or a dict in place. */
export function inPlace(python: Python, operator: string, left: Value, right: Value, span: Span): Value {
  const changeable = (value: Value): boolean =>
    value.kind === "either"
      ? changeable(value.yes) && changeable(value.no)
      : value.kind === "dict" || (value.kind === "sequence" && value.type !== "tuple");
  const result = python.each(left, (target) => {
    if (target.kind === "dict") putAll(python, target, right, python.flow.guard);
    else if (target.kind !== "sequence" || target.type === "tuple")
      return binary(python, operator, target, right, span);
    else if (operator === "+") extend(python, target, itemsOf(python, right));
    else refill(python, target, itemsOf(python, binary(python, operator, target, right, span)));
    return target;
  });
  return changeable(left) ? left : result;
}

function operate(python: Python, operator: string, a: Single, b: Single, span: Span): Value | undefined {
  const [x, y] = [numberOf(a), numberOf(b)];
  if (a.kind === "boolean" && b.kind === "boolean" && "|&".includes(operator)) {
    return boolean((operator === "|" ? or : and)(a.guard, b.guard));
  }
  if (x !== undefined && y !== undefined) return integer(own(arithmetic, operator)?.(x, y) ?? NaN);
  if (operator === "%" && a.kind === "text") return text(percentFormat(python, a.text, b, span));
  if (operator === "*") return y !== undefined ? repeated(a, y) : x !== undefined ? repeated(b, x) : undefined;
  if (operator === "+") return added(python, a, b, span);
  if (a.kind === "sequence" && a.type === "set") return setOperation(python, operator, a, b, span);
  if (operator !== "|" || a.kind !== "dict") return undefined;
  const union = emptyDict();
  for (const source of [a, b]) putAll(python, union, source);
  return union;
}

function added(python: Python, a: Single, b: Single, span: Span): Value | undefined {
  const model = [a, b].find((each) => each.kind === "sequence");
  if (model) {
    const items = [a, b].flatMap((each) => (each.kind === "sequence" ? each.items : unknownItems()));
    return { ...sequence(model.type, items), joined: true };
  }
  const isText = (each: Single) => each.kind === "text" || (each.kind === "host" && each.text);
  return isText(a) || isText(b) ? text(concat(textOf(python, a, span), textOf(python, b, span))) : undefined;
}

function repeated(value: Single, times: number): Value | undefined {
  if (value.kind !== "text" && value.kind !== "sequence") return undefined;
  const unit = value.kind === "text" ? value.text : value.items;
  if (times * Math.max(unit.length, 1) > limits.valueSize) throw new LimitExceeded("valueSize");
  const copies = <T>(each: T) => Array.from({ length: times }, () => each);
  return value.kind === "text" ? text(concatAll(copies(value.text))) : sequence(value.type, copies(value.items).flat());
}

export function setOperation(python: Python, operator: string, a: Sequence, b: Value, span: Span): Value | undefined {
  if (operator === "|") return collect("set", [...itemsOf(python, a), ...itemsOf(python, b)]);
  if (operator !== "-" && operator !== "&") return undefined;
  const other = sequence("list", itemsOf(python, b));
  const items = itemsOf(python, a).map((each) => {
    const shared = relation(python, "in", each.value, other, span);
    return { ...each, guard: and(each.guard, operator === "&" ? shared : not(shared)) };
  });
  return sequence("set", items);
}
