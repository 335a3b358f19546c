import type { Comparison } from "../../values/conditions";
import { anyOf, and, not, or, type Guard } from "../../values/guard";
import type { List } from "../../values/lists";
import { asString, guardWhere, outline, slice } from "../../values/strings";
import { empty, identical, isPlain, mapForms, unknown, type Plain, type Text } from "../../values/text";
import type { Evaluation } from "./evaluation";
import { bounded } from "./guards";
import { exactForm, holdsSemicolon, itemsOf } from "./lists";
import { mayCutCharacter, type Pattern, patternOf } from "./patterns";
import { derivedFrom, equalsString, isFoundIndex, isSymbolTrue, question } from "./symbols";
import { computed, dependsOnVersion, releasesWhere } from "./versions";

const falseConstant = /^(0|off|no|false|n|ignore|)$/i;
const number = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

function isOff(string: string): boolean {
  return falseConstant.test(string) || /(^|-)NOTFOUND$/.test(string);
}

/** What a word means in a condition, unless it is left to be the name of a variable. */
export function constantOf(word: string): boolean | undefined {
  if (/^(on|yes|true|y)$/i.test(word)) return true;
  return isOff(word) ? false : number.test(word) ? Number(word) !== 0 : undefined;
}

/** Whether a variable with this value is true. */
export function isTrue(value: Text): Guard {
  const isList = value.some((piece) => piece.kind === "literal" && piece.text.includes(";"));
  if (isList && !outline(value).endsWith("-NOTFOUND")) return true;
  const items = holdsSemicolon(value) && !isPlain(value) ? itemsOf(value) : [];
  if (items.length > 4) {
    const truthOf = ({ guard, value: item }: List[number]) => and(guard, holdsSemicolon(item) || isTrue(item));
    return items.reduce<Guard>((found, item) => bounded(or(found, truthOf(item))), false);
  }
  return guardWhere(value, (listed) => {
    const form = exactForm(listed);
    const [first] = form;
    if (form.length === 1 && first?.kind === "symbol") {
      const byRelease = first.meaning.is === "version" && !first.meaning.part ? undefined : form;
      return (byRelease && releasesWhere("is true", [form, empty], (string) => !isOff(string))) ?? isSymbolTrue(first);
    }
    return form.every((piece) => piece.kind === "symbol") && first ? question("is true", form) : !isOff(outline(form));
  });
}

/** Each gives a number whose sign is the order, or NaN where there is none. */
const orders = {
  STR: (a: string, b: string) => Buffer.compare(Buffer.from(a), Buffer.from(b)),
  "": (a: string, b: string) => parseFloat(a) - parseFloat(b),
  VERSION_: (a: string, b: string) => {
    for (const rest = [a, b]; rest.some((text) => /^\d/.test(text));) {
      // C's strtoul reads each part, for which a negative number is a huge one.
      const parts = rest.map((text) => Number(/^\s*[-+]?\d+/.exec(text)?.[0] ?? 0));
      const [left = 0, right = 0] = parts.map((part) => (part < 0 ? Number.MAX_SAFE_INTEGER + part : part));
      if (left !== right) return left - right;
      rest.forEach((text, index) => (rest[index] = text.replace(/^(\s*[-+]?\d+)?\.?/, "")));
    }
    return 0;
  },
};

const relations = { LESS: "<", LESS_EQUAL: "<=", EQUAL: "==", GREATER_EQUAL: ">=", GREATER: ">" } as const;

export interface Operator {
  name: string;
  order: keyof typeof orders;
  relation: Comparison;
}

export const operators = new Map<string, Operator>(
  (["STR", "", "VERSION_"] as const).flatMap((order) =>
    Object.entries(relations).map(([word, relation]) => [order + word, { name: order + word, order, relation }]),
  ),
);

function holds({ order, relation }: Operator, a: string, b: string): boolean {
  if (order === "STR" && relation === "==") return a === b;
  const sign = orders[order](a, b);
  return (
    (relation.includes("=") && sign === 0) ||
    (relation.includes("<") && sign < 0) ||
    (relation.includes(">") && sign > 0)
  );
}

export function compare(operator: Operator, left: Text, right: Text): Guard {
  return guardWhere(left, (leftForm) =>
    guardWhere(right, (rightForm) => {
      const a = exactForm(leftForm);
      const b = exactForm(rightForm);
      const first = asString(a);
      const second = asString(b);
      if (first !== undefined && second !== undefined) return holds(operator, first, second);
      if (isFoundIndex(a) && (second === "-1" || (second === "0" && /^(<|>=)$/.test(operator.relation)))) {
        return holds(operator, "0", second);
      }
      const byRelease = releasesWhere(operator.name, [a, b], (x, y) => holds(operator, x, y));
      if (byRelease !== undefined) return byRelease;
      if (operator.name === "STREQUAL") {
        if (identical(a, b)) return true;
        if (second !== undefined) return equalsString(a, second);
        if (first !== undefined) return equalsString(b, first);
      }
      const opposite = operator.order !== "" && { ">=": "<", "<=": ">" }[operator.relation as string];
      const guard = question(operator.order + (opposite || operator.relation), a, b);
      return opposite ? not(guard) : guard;
    }),
  );
}

export function areEqual(left: Text, right: Text): Guard {
  return compare({ name: "STREQUAL", order: "STR", relation: "==" }, left, right);
}

export function isAmong(value: Text, items: List): Guard {
  return anyOf(items.map((item) => and(item.guard, isItem(value, item.value))));
}

/** A symbol among the items may stand for many. */
function isItem(value: Text, item: Text): Guard {
  return guardWhere(item, (form) =>
    asString(form) === undefined ? guardWhere(value, (each) => question("holds", form, each)) : areEqual(value, form),
  );
}

export function matches(text: Text, source: Text): Guard {
  return guardWhere(source, (written) => {
    const pattern = patternOf(asString(written));
    return guardWhere(text, (form) => {
      const known = asString(exactForm(form));
      if (pattern && known !== undefined) return !!pattern.find(known);
      const byRelease = pattern && releasesWhere("MATCHES", [form, written], (string) => !!pattern.find(string));
      return byRelease ?? question("matches", form, written);
    });
  });
}

/** What a group of a pattern captures in a text. */
export function captured(text: Text, pattern: Pattern | undefined, group: number): Text {
  if (!pattern) return unknown();
  const rangeIn = (string: string): [number, number] => pattern.find(string)?.[group] ?? [0, 0];
  return mapForms(text, (form: Plain) => {
    const known = asString(form);
    if (known !== undefined)
      return mayCutCharacter(known.slice(...rangeIn(known))) ? unknown() : slice(form, ...rangeIn(known));
    return (
      (dependsOnVersion(form) && computed(form, (string) => string.slice(...rangeIn(string)))) || derivedFrom(form)
    );
  });
}

/** Sets CMAKE_MATCH_<n>. Without a pattern they become unknown. */
export function keepCaptures(text: Text, pattern: Pattern | undefined, evaluation: Evaluation): void {
  for (const group of evaluation.readGroups.keys()) {
    const value = pattern && group > pattern.groups ? empty : captured(text, pattern, group);
    evaluation.provide(`CMAKE_MATCH_${group}`, value);
  }
}
