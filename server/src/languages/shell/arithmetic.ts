import { asString } from "../../values/strings";
import { literal, unknown } from "../../values/text";
import { scalar, textOf, type Scopes } from "./variables";

/** Loosest first. NaN stands for an unknown number. */
const levels: Record<string, (a: number, b: number) => number | boolean>[] = [
  { "||": (a, b) => a !== 0 || b !== 0 },
  { "&&": (a, b) => a !== 0 && b !== 0 },
  { "==": (a, b) => a === b, "!=": (a, b) => a !== b },
  { "<": (a, b) => a < b, "<=": (a, b) => a <= b, ">": (a, b) => a > b, ">=": (a, b) => a >= b },
  { "+": (a, b) => a + b, "-": (a, b) => a - b },
  { "*": (a, b) => a * b, "/": (a, b) => Math.trunc(a / b), "%": (a, b) => a % b },
];
const mostTokens = 200;

export function integerOf(text: string | undefined): number {
  return /^\s*-?(0|[1-9]\d{0,14})\s*$/.test(text ?? "") ? Number(text) : NaN;
}

/** The value of an integer expression; undefined where it is unknown. What it assigns to becomes unknown. */
export function calculate(expression: string, scopes: Scopes): number | undefined {
  for (const [, before, after] of expression.matchAll(/\b(\w+)\s*(?:\+\+|--|[-+*/%|&]?=(?!=))|(?:\+\+|--)(\w+)/g)) {
    scopes.set(before ?? after ?? "", scalar(unknown()));
  }
  const tokens = expression.match(/\w+|[<>=!]=|&&|\|\||\S/g) ?? [];
  if (tokens.length > mostTokens) return undefined;

  function operand(): number {
    const token = tokens.shift() ?? "";
    if (token === "-") return 0 - operand();
    if (token !== "(")
      return integerOf(asString(/^[A-Za-z_]/.test(token) ? textOf(scopes.get(token)) : literal(token)));
    const inner = binary(0);
    return tokens.shift() === ")" ? inner : NaN;
  }
  function binary(level: number): number {
    const operators = levels[level];
    if (!operators) return operand();
    let value = binary(level + 1);
    while (Object.hasOwn(operators, tokens[0] ?? "")) {
      const [apply, right] = [operators[tokens.shift() ?? ""], binary(level + 1)];
      value = Number.isSafeInteger(value) && Number.isSafeInteger(right) ? Number(apply?.(value, right)) : NaN;
    }
    return value;
  }
  const value = binary(0);
  return tokens.length === 0 && Number.isSafeInteger(value) ? value : undefined;
}
