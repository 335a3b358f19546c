import { compareVersions, isVersion } from "../../../catalog/version";
import { atLeast, compared, equals, opaque, type Comparison } from "../../../values/conditions";
import { always, and, anyOf, not, under, type Guard, type Guarded } from "../../../values/guard";
import { limits } from "../../../values/limits";
import { asString, guardWhere, outline, slice } from "../../../values/strings";
import {
  alternatives,
  choice,
  isForgotten,
  literal,
  unknown,
  widened,
  type Plain,
  type Text,
} from "../../../values/text";
import type { Reading } from "../../format";
import { parseExpression, type Expression, type Term } from "../syntax/expression";
import { isDistributionNumber } from "./distribution";
import { identity, outsideName } from "./outside";

interface Value {
  kind: Term["kind"];
  text: Plain;
}

type Values = Guarded<Value>[];

const mirrored: Partial<Record<string, Comparison>> = { "<": ">", "<=": ">=", ">": "<", ">=": "<=" };

const number = (value: number): Value => ({ kind: "number", text: literal(String(value)) });
const unknownValue = (): Values => [always({ kind: "number", text: unknown() })];

function boolean(guard: Guard): Values {
  return under(true, [
    { guard, value: number(1) },
    { guard: not(guard), value: number(0) },
  ]);
}

function numberOf({ kind, text }: Value): number | undefined {
  const digits = asString(text);
  return kind === "number" && digits !== undefined && /^(-?\d{1,9}|0*\d{0,9})$/.test(digits)
    ? Number(digits)
    : undefined;
}

/** The macro whose value a number is, as in `0%{?fedora}`. */
function macroOf({ text }: Value): string | undefined {
  return /^0*\uFFFC$/.test(outline(text)) ? outsideName(text.at(-1)) : undefined;
}

function numberAtLeast(macro: string, bound: number): Guard {
  return bound <= (isDistributionNumber(macro) ? 1 : 0) || atLeast(`%${macro}`, String(bound));
}

function truthOf(value: Value): Guard {
  if (isForgotten(value.text)) return "unknown";
  const characters = outline(value.text);
  if (value.kind !== "number")
    return characters !== "" && (/[^\uFFFC]/.test(characters) || opaque(identity(value.text)));
  const [known, macro] = [numberOf(value), macroOf(value)];
  if (known !== undefined) return known !== 0;
  return macro ? numberAtLeast(macro, 1) : opaque(identity(value.text));
}

/** Negative, zero or positive, where both are known. */
function order(left: Value, right: Value): number | undefined {
  const [a, b] = [asString(left.text), asString(right.text)];
  if (a === undefined || b === undefined || left.kind !== right.kind) return undefined;
  if (left.kind === "string") return a === b ? 0 : a < b ? -1 : 1;
  if (left.kind === "version") {
    // To rpm, 6.4 is older than 6.4.0.
    return isVersion(a) && isVersion(b)
      ? compareVersions(a, b) || a.split(".").length - b.split(".").length
      : undefined;
  }
  const [x, y] = [numberOf(left), numberOf(right)];
  return x === undefined || y === undefined ? undefined : x - y;
}

function compare(operator: Comparison, left: Value, right: Value): Guard {
  const difference = order(left, right);
  if (difference !== undefined) return compared(operator, difference >= 0, difference > 0);
  if (isForgotten(left.text) || isForgotten(right.text)) return "unknown";
  const known = asString(right.text);
  if (known === undefined && asString(left.text) !== undefined)
    return compare(mirrored[operator] ?? operator, right, left);
  const [macro, bound] = [macroOf(left), numberOf(right)];
  if (macro && bound !== undefined)
    return compared(operator, numberAtLeast(macro, bound), numberAtLeast(macro, bound + 1));
  if (operator === "!=") return not(compare("==", left, right));
  if (
    operator === "==" &&
    left.kind === "string" &&
    known !== undefined &&
    /^%\{(_arch|_target_cpu)\}$/.test(identity(left.text))
  ) {
    return equals("arch", known);
  }
  return opaque(`${left.kind} ${identity(left.text)} ${operator} ${identity(right.text)}`);
}

function calculate(operator: string, left: Value, right: Value): Values {
  if (/[<>=]/.test(operator)) return boolean(compare(operator as Comparison, left, right));
  if (operator === "+" && left.kind === "string" && right.kind === "string") {
    return [always({ kind: "string", text: [...left.text, ...right.text] })];
  }
  const [a = NaN, b = NaN] = [numberOf(left), numberOf(right)];
  const result = operator === "+" ? a + b : operator === "-" ? a - b : operator === "*" ? a * b : Math.trunc(a / b);
  return Math.abs(result) < 2 ** 31 ? [always(number(result))] : unknownValue();
}

function each(values: Values, next: (value: Value) => Values): Values {
  const results = values.flatMap(({ guard, value }) => under(guard, next(value)));
  return results.length > limits.alternatives ? [always({ kind: "number", text: widened() })] : results;
}

function holds(values: Values): Guard {
  return anyOf(values.map(({ guard, value }) => and(guard, truthOf(value))));
}

/** With `expand`, each term is expanded only if it is reached, as in `%[...]`. */
function evaluate(source: Text, { flow, budget }: Reading, expand?: (text: Text) => Text): Values {
  const sides = (condition: Guard, yes: () => Values, no: () => Values) =>
    flow.branch(condition, yes, no).flatMap(({ guard, value }) => under(guard, value));

  function valuesOf(node: Expression): Values {
    budget.step();
    return budget.nested(() => {
      switch (node.kind) {
        case "ternary":
          return sides(
            holds(valuesOf(node.condition)),
            () => valuesOf(node.yes),
            () => valuesOf(node.no),
          );
        case "unary":
          if (node.operator === "!") return boolean(not(holds(valuesOf(node.operand))));
          return each(valuesOf(node.operand), (value) => calculate("-", number(0), value));
        case "binary": {
          const left = valuesOf(node.left);
          const [kept, next] = [() => left, () => valuesOf(node.right)];
          if (node.operator === "&&") return sides(holds(left), next, kept);
          if (node.operator === "||") return sides(holds(left), kept, next);
          const right = next();
          return each(left, (a) => each(right, (b) => calculate(node.operator, a, b)));
        }
        default: {
          const term = slice(source, node.start, node.end);
          const forms = alternatives(expand ? expand(term) : term);
          return forms.map(({ guard, value }) => ({ guard, value: { kind: node.kind, text: value } }));
        }
      }
    });
  }

  const characters = outline(source);
  // Most conditions expand to one number.
  const expression: Expression | undefined = /^[\d\uFFFC]+$/.test(characters)
    ? { kind: "number", start: 0, end: characters.length }
    : parseExpression(characters, !!expand, budget);
  return expression ? valuesOf(expression) : unknownValue();
}

/** The value of `%[...]`, or of `%{expr:...}` once expanded. */
export function expressionText(source: Text, reading: Reading, expand?: (text: Text) => Text): Text {
  const printed = (value: Value) => {
    const known = numberOf(value);
    if (known !== undefined) return number(known).text;
    return value.kind === "number" ? unknown() : value.text;
  };
  return choice(evaluate(source, reading, expand).map(({ guard, value }) => ({ guard, value: printed(value) })));
}

/** Where an expanded expression is true. */
export function expressionGuard(source: Text, reading: Reading): Guard {
  // A macro may hold operators, so each form is parsed by itself.
  return guardWhere(source, (form) => holds(evaluate(form, reading)));
}
