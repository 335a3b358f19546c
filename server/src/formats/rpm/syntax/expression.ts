import type { Budget } from "../../../values/budget";
import { constructAt, matchAt, type Range } from "./macros";

export type Term = Range & { kind: "number" | "string" | "version" };

export type Expression =
  | Term
  | { kind: "unary"; operator: string; operand: Expression }
  | { kind: "binary"; operator: string; left: Expression; right: Expression }
  | { kind: "ternary"; condition: Expression; yes: Expression; no: Expression };

/** From the loosest to the tightest. As in rpm, "&&" binds no tighter than "||". */
const levels = [/\s*(&&|\|\|)/y, /\s*([=!<>]=|[<>])/y, /\s*([+-])/y, /\s*([*/])/y];

/**
 * The expression of `%if` or `%[...]`; undefined where it is malformed or calls a function.
 * With `hasMacros`, its terms may hold macros that are still to be expanded.
 */
export function parseExpression(text: string, hasMacros: boolean, budget: Budget): Expression | undefined {
  let at = 0;

  function take(pattern: RegExp): string | undefined {
    const match = matchAt(pattern, text, at);
    at += match?.[0].length ?? 0;
    return match?.[1];
  }

  function term(kind: Term["kind"], character: RegExp): Term {
    const start = at;
    while (at < text.length) {
      if (hasMacros && text[at] === "%") at = constructAt(text, at).end;
      else if (character.test(text.charAt(at))) at++;
      else break;
    }
    return { kind, start, end: at };
  }

  function primary(): Expression | undefined {
    const opener = take(/\s*(v?"|[(!-]|)/y);
    if (opener === "(") {
      const inner = ternary();
      return take(/\s*(\))/y) ? inner : undefined;
    }
    if (opener === "!" || opener === "-") {
      const operand = budget.nested(primary);
      return operand && { kind: "unary", operator: opener, operand };
    }
    const read = opener ? term(opener === '"' ? "string" : "version", /[^"]/) : term("number", /[\d\uFFFC]/);
    return (opener ? take(/(")/y) : read.end > read.start) ? read : undefined;
  }

  function binary(level: number): Expression | undefined {
    const operators = levels[level];
    if (!operators) return primary();
    let left = binary(level + 1);
    for (let operator; left && (operator = take(operators));) {
      const right = binary(level + 1);
      left = right && { kind: "binary", operator, left, right };
    }
    return left;
  }

  function ternary(): Expression | undefined {
    return budget.nested(() => {
      const condition = binary(0);
      if (!condition || !take(/\s*(\?)/y)) return condition;
      const yes = ternary();
      const no = take(/\s*(:)/y) ? ternary() : undefined;
      return yes && no && { kind: "ternary", condition, yes, no };
    });
  }

  const expression = ternary();
  return text.slice(at).trim() === "" ? expression : undefined;
}
