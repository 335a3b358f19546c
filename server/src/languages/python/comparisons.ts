import { compared, type Comparison } from "../../values/conditions";
import { allOf, and, eitherGuard, not, or, type Guard } from "../../values/guard";
import type { Span } from "../../values/span";
import { asString, guardWhere, outline } from "../../values/strings";
import type { Plain } from "../../values/text";
import { elementAt, itemsOf } from "./collections";
import type { Python } from "./python";
import { isCertain, numberOf, type Sequence, type Single, type Value } from "./values";

const mirrored = { "<": ">", "<=": ">=", "==": "==", "!=": "!=", ">=": "<=", ">": "<" } as const;

function overAlternatives(value: Value, test: (single: Single) => Guard): Guard {
  if (value.kind !== "either") return test(value);
  return eitherGuard(value.condition, overAlternatives(value.yes, test), overAlternatives(value.no, test));
}

/** One link of a comparison, with any of Python's operators. */
export function relation(python: Python, operator: string, left: Value, right: Value, span: Span): Guard {
  if (operator === "not in") return not(relation(python, "in", left, right, span));
  if (operator === "is not") return not(relation(python, "is", left, right, span));
  return overAlternatives(left, (a) =>
    overAlternatives(right, (b) => {
      python.budget.step();
      let result: Guard | undefined;
      if (operator === "in") result = isIn(python, a, b, span);
      else if (operator === "is") result = isSame(a, b);
      else if (operator in mirrored) result = compare(python, operator as Comparison, a, b, span);
      return result ?? python.flow.undecidable();
    }),
  );
}

export function equal(python: Python, left: Value, right: Value, span: Span): Guard {
  return relation(python, "==", left, right, span);
}

function isSame(a: Single, b: Single): Guard | undefined {
  if (a.kind === "unknown" || b.kind === "unknown") return undefined;
  if (a.kind !== b.kind) return false;
  if (a.kind === "boolean" && b.kind === "boolean") return eitherGuard(a.guard, b.guard, not(b.guard));
  return a === b || undefined;
}

function compare(python: Python, comparison: Comparison, a: Single, b: Single, span: Span): Guard | undefined {
  if (a.kind === "host" || b.kind === "host") {
    const direct = a.kind === "host" ? a.compare?.(comparison, b, span) : undefined;
    return direct ?? (b.kind === "host" ? b.compare?.(mirrored[comparison], a, span) : undefined);
  }
  const [x, y] = [numberOf(a), numberOf(b)];
  if (x !== undefined && y !== undefined) return compared(comparison, x >= y, x > y);
  if (a.kind === "text" && b.kind === "text") {
    return guardWhere(a.text, (one) =>
      guardWhere(b.text, (other) => compareTexts(python, comparison, one, other, span) ?? python.flow.undecidable()),
    );
  }
  if (a.kind === "sequence" && b.kind === "sequence" && a.type === b.type) {
    return python.budget.nested(() => compareSequences(python, comparison, a, b, span));
  }
  if (comparison !== "==" && comparison !== "!=") return undefined;
  const kinds = [a.kind, b.kind];
  const same = kinds.includes("boolean") && kinds.includes("integer") ? undefined : isSame(a, b);
  return same === undefined || comparison === "==" ? same : not(same);
}

function compareTexts(python: Python, comparison: Comparison, a: Plain, b: Plain, span: Span): Guard | undefined {
  const [x, y] = [asString(a), asString(b)];
  if (x !== undefined && y !== undefined) return compared(comparison, x >= y, x > y);
  if (y !== undefined) return python.host.compare?.(a, comparison, b, span);
  return x === undefined ? undefined : python.host.compare?.(b, mirrored[comparison], a, span);
}

function compareSequences(python: Python, comparison: Comparison, a: Sequence, b: Sequence, span: Span) {
  const [left, right] = [itemsOf(python, a), itemsOf(python, b)];
  if (a.type === "set" || ![...left, ...right].every(isCertain)) return undefined;
  const pairs = left.slice(0, right.length).map(({ value }, index) => [value, elementAt(right, index)] as const);
  if (comparison === "==" || comparison === "!=") {
    const same = left.length === right.length && allOf(pairs.map(([x, y]) => equal(python, x, y, span)));
    return comparison === "==" ? same : not(same);
  }
  return pairs.reduceRight<Guard>(
    (rest, [x, y]) => eitherGuard(equal(python, x, y, span), rest, relation(python, comparison, x, y, span)),
    compared(comparison, left.length >= right.length, left.length > right.length),
  );
}

function isIn(python: Python, element: Single, container: Single, span: Span): Guard | undefined {
  if (container.kind === "host") return container.contains?.(element, span);
  if (container.kind === "sequence" || container.kind === "dict") {
    return itemsOf(python, container).reduce<Guard>(
      (found, { guard, value }) => found === true || or(found, and(guard, equal(python, element, value, span))),
      false,
    );
  }
  if (container.kind !== "text" || element.kind !== "text") return undefined;
  return guardWhere(container.text, (whole) =>
    guardWhere(element.text, (part) => {
      const sought = asString(part);
      if (sought !== undefined && outline(whole).includes(sought)) return true;
      return sought !== undefined && asString(whole) !== undefined ? false : python.flow.undecidable();
    }),
  );
}
