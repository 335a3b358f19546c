import { compareVersions, isVersion } from "../../../catalog/version";
import { Scanner } from "../../../languages/shell/scanner";
import type { Budget } from "../../../values/budget";
import { compared, type Comparison } from "../../../values/conditions";
import { and, anyOf, not, or, type Guard } from "../../../values/guard";
import { asString, guardWhere, outline } from "../../../values/strings";
import { alternatives, concat, somePiece, unknown, type Text } from "../../../values/text";
import { applyFilter, subscript } from "./filters";
import { eitherValue, equal, number, numberOf, stringOf, text, textOf, truth, truthOf, unknownValue } from "./values";
import type { Value } from "./values";

export interface Surroundings {
  /** The value of a name that is written as `written`. */
  lookUp(name: string, written: Text): Value;
  /** Hears of each value that is ordered against a string, where versions may come out in the wrong order. */
  orderedAsString(value: Value, bound: Text): void;
}

const constants = new Map<string, Value>([
  ["true", truth(true)],
  ["false", truth(false)],
  ["none", { kind: "none" }],
]);
const identifier = /[A-Za-z_]\w*/y;

/** The value of a Jinja expression or of a selector. Expressions have no effects, so it is found while reading. */
export function evaluateExpression(source: Text, surroundings: Surroundings, budget: Budget): Value {
  const reader = new ExpressionReader(source, surroundings, budget);
  const value = reader.conditional();
  return reader.isFinished() ? value : unknownValue;
}

function mayMisorder(value: Text, bound: string): boolean {
  return alternatives(value).some((form) => {
    const known = asString(form.value);
    if (known === undefined || !isVersion(known) || !isVersion(bound)) return known === undefined;
    const order = compareVersions(known, bound);
    return order !== 0 && order < 0 !== known < bound;
  });
}

class ExpressionReader {
  private readonly scanner: Scanner;

  constructor(
    source: Text,
    private readonly surroundings: Surroundings,
    private readonly budget: Budget,
  ) {
    this.scanner = new Scanner(source, { budget, broken: false, wary: false });
  }

  isFinished(): boolean {
    return this.take(/$/y) !== undefined && !this.scanner.scanning.broken;
  }

  conditional(): Value {
    return this.budget.nested(() => {
      const value = this.disjunction();
      if (!this.take(/if\b/y)) return value;
      const condition = truthOf(this.disjunction());
      return eitherValue(condition, value, this.take(/else\b/y) ? this.conditional() : text([]));
    });
  }

  private take(what: RegExp | string): string | undefined {
    this.scanner.take(/\s+/y);
    return this.scanner.take(what);
  }

  private disjunction(): Value {
    let value = this.conjunction();
    while (this.take(/or\b/y)) {
      const other = this.conjunction();
      const areTexts = value.kind === "text" && other.kind === "text";
      value = areTexts ? eitherValue(truthOf(value), value, other) : truth(or(truthOf(value), truthOf(other)));
    }
    return value;
  }

  private conjunction(): Value {
    let value = this.comparison();
    while (this.take(/and\b/y)) {
      const other = this.comparison();
      value = truthOf(value) === true ? other : truth(and(truthOf(value), truthOf(other)));
    }
    return value;
  }

  private comparison(): Value {
    if (this.take(/not\b/y)) return truth(not(truthOf(this.budget.nested(() => this.comparison()))));
    const left = this.sum();
    const operator = this.take(/[<>!=]=|[<>]|(not\s+)?in\b|is(\s+not)?\b/y);
    if (!operator) return left;
    const guard = this.compare(left, operator, this.sum());
    return truth(/not|!/.test(operator) ? not(guard) : guard);
  }

  private compare(left: Value, operator: string, right: Value): Guard {
    if (operator === "==" || operator === "!=") return equal(left, right, this.budget);
    if (operator.endsWith("in")) {
      if (right.kind === "list") return anyOf(right.items.map((item) => equal(left, item, this.budget)));
      const part = stringOf(left);
      return guardWhere(textOf(right), (form) => (part ? (asString(form)?.includes(part) ?? "unknown") : "unknown"));
    }
    const [a, b] = [numberOf(left), numberOf(right)];
    if (operator.startsWith("is")) return "unknown";
    if (a !== undefined && b !== undefined) return compared(operator as Comparison, a >= b, a > b);
    const bound = right.kind === "text" && !right.isNumber ? stringOf(right) : undefined;
    if (bound && mayMisorder(textOf(left), bound)) this.surroundings.orderedAsString(left, textOf(right));
    return guardWhere(textOf(left), (form) => {
      const known = asString(form);
      return known && bound ? compared(operator as Comparison, known >= bound, known > bound) : "unknown";
    });
  }

  private sum(): Value {
    let value = this.postfix();
    for (let operator; (operator = this.take(/[-+~*%]|\/\/?/y));) {
      const other = this.postfix();
      const [a, b] = [numberOf(value), numberOf(other)];
      const isString = (each: Value) =>
        each.kind === "text" && !each.isNumber && somePiece(each.text, ({ kind }) => kind === "literal");
      if (operator === "~" || (operator === "+" && (isString(value) || isString(other)))) {
        value = text(concat(textOf(value), textOf(other)));
      } else if (operator === "+" && value.kind === "list" && other.kind === "list") {
        this.budget.step(undefined, value.items.length + other.items.length);
        value = { kind: "list", items: [...value.items, ...other.items] };
      } else if (a === undefined || b === undefined) value = unknownValue;
      else value = operator === "+" ? number(a + b) : operator === "-" ? number(a - b) : unknownValue;
    }
    return value;
  }

  private postfix(): Value {
    let value = this.primary();
    for (let mark; (mark = this.take(/[.|([]/y));) {
      this.budget.step();
      if (mark === "[") value = subscript(value, this.bounds());
      else if (mark === "(") {
        const { positional, named } = this.operands(")");
        value = value.kind === "function" ? value.call(positional, named) : unknownValue;
      } else {
        const name = this.take(identifier) ?? "";
        const { positional, named } = this.take("(") ? this.operands(")") : { positional: [], named: new Map() };
        value = named.size > 0 ? unknownValue : applyFilter(name, value, positional);
      }
    }
    return value;
  }

  private bounds(): (Value | undefined)[] {
    const bounds = [];
    do bounds.push(this.take(/(?=[:\]])/y) === undefined ? this.conditional() : undefined);
    while (this.take(":"));
    this.scanner.close(/\s*\]/y);
    return bounds;
  }

  private operands(end: string) {
    const [positional, named] = [[] as Value[], new Map<string, Value>()];
    let hasComma = false;
    while (!this.take(end)) {
      const name = this.take(/\w+(?=\s*=(?!=))/y);
      if (name && this.take("=")) named.set(name, this.conditional());
      else positional.push(this.conditional());
      if (this.take(",")) hasComma = true;
      else {
        this.scanner.close(end);
        break;
      }
    }
    return { positional, named, hasComma };
  }

  private primary(): Value {
    const { scanner } = this;
    if (this.take("[")) return { kind: "list", items: this.operands("]").positional };
    if (this.take("(")) {
      const { positional, hasComma } = this.operands(")");
      return hasComma || !positional[0] ? { kind: "list", items: positional } : positional[0];
    }
    const start = scanner.at;
    if (this.take(/"(\\.|[^"\\])*"|'(\\.|[^'\\])*'/y)) {
      const content = scanner.slice(start + 1, scanner.at - 1);
      return text(outline(content).includes("\\") ? unknown(scanner.span(start)) : content);
    }
    if (this.take(/-?\d+(\.\d+)?/y)) return { kind: "text", text: scanner.slice(start), isNumber: true };
    const name = this.take(/(((os\.)?environ|env)\.get|loop\.(first|last))\b/y) ?? this.take(identifier);
    if (name) return constants.get(name.toLowerCase()) ?? this.surroundings.lookUp(name, scanner.slice(start));
    scanner.scanning.broken = true;
    return unknownValue;
  }
}
