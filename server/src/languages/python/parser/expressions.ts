import { primary } from "./primaries";
import type { ComparisonLink, Expression, Parameter } from "./nodes";
import type { Parser } from "./parser";
import type { Token } from "./scanner";

/** From the loosest to the tightest. After an operand, "not" can only start "not in". */
const levels: Token[][] = [
  ["or"],
  ["and"],
  ["<", ">", "<=", ">=", "==", "!=", "in", "not", "is"],
  ["|"],
  ["^"],
  ["&"],
  ["<<", ">>"],
  ["+", "-"],
  ["*", "/", "//", "%", "@"],
  ["**"],
];
const precedence = new Map(levels.flatMap((tokens, level) => tokens.map((token) => [token, level] as const)));
const comparing = levels.findIndex((tokens) => tokens.includes("=="));
const power = levels.length - 1;

/** What may follow the trailing comma of a tuple without brackets. */
const afterList = new Set<Token>(["line end", ";", "=", "augmented assignment", ":", "in", ")", "}"]);

/** An expression, or a tuple without brackets. */
export function expressionList(parser: Parser, element = elementOfList): Expression {
  const first = element(parser);
  if (!parser.at(",")) return first;
  const elements = [first];
  while (parser.take(",") && !afterList.has(parser.token)) elements.push(element(parser));
  return { kind: "collection", start: first.start, end: parser.previousEnd, type: "tuple", elements };
}

/** What `for` binds, which ends before `in`. */
export function loopTarget(parser: Parser): Expression {
  return expressionList(parser, () => (parser.at("*") ? starred(parser, primary) : primary(parser)));
}

function elementOfList(parser: Parser): Expression {
  return parser.at("*") ? starred(parser, expression) : expression(parser);
}

function starred(parser: Parser, operand: (parser: Parser) => Expression): Expression {
  const { start } = parser;
  parser.next();
  const value = operand(parser);
  return { kind: "starred", start, end: value.end, value };
}

/** An element or a condition, which may also be `*value` or `name := value`. */
export function element(parser: Parser): Expression {
  const target = elementOfList(parser);
  if (!parser.take(":=")) return target;
  const value = expression(parser);
  return { kind: "walrus", start: target.start, end: value.end, target, value };
}

export function expression(parser: Parser): Expression {
  parser.descend();
  let result = parser.at("lambda") ? lambda(parser) : parser.at("yield") ? yielding(parser) : operation(parser);
  if (parser.take("if")) {
    const condition = operation(parser);
    parser.expect("else");
    const no = expression(parser);
    result = { kind: "conditional", start: result.start, end: no.end, yes: result, condition, no };
  }
  parser.ascend();
  return result;
}

/** Operands with the operators between them that bind at least as tightly as `loosest`. */
export function operation(parser: Parser, loosest = 0): Expression {
  let left = operand(parser);
  for (;;) {
    const { token: operator } = parser;
    const level = precedence.get(operator);
    if (level === undefined || level < loosest) return left;
    if (level === comparing) {
      left = comparison(parser, left);
      continue;
    }
    parser.next();
    // Only `**` groups to the right.
    const right = nestedOperation(parser, Math.min(level + 1, power));
    left =
      operator === "and" || operator === "or"
        ? { kind: "logical", start: left.start, end: right.end, operator, left, right }
        : { kind: "binary", start: left.start, end: right.end, operator, left, right };
  }
}

function nestedOperation(parser: Parser, loosest: number): Expression {
  parser.descend();
  const result = operation(parser, loosest);
  parser.ascend();
  return result;
}

function operand(parser: Parser): Expression {
  const { token: operator, start } = parser;
  if (operator !== "not" && operator !== "-" && operator !== "+" && operator !== "~" && operator !== "await") {
    return primary(parser);
  }
  parser.next();
  const inner = nestedOperation(parser, operator === "not" ? comparing : power);
  if (operator === "await") return { kind: "unknown", start, end: inner.end };
  return { kind: "unary", start, end: inner.end, operator, operand: inner };
}

function comparison(parser: Parser, first: Expression): Expression {
  const links: ComparisonLink[] = [];
  while (precedence.get(parser.token) === comparing) {
    const { token, start } = parser;
    parser.next();
    if (token === "not") parser.expect("in");
    const operator = token === "not" ? "not in" : token === "is" && parser.take("not") ? "is not" : token;
    const right = nestedOperation(parser, comparing + 1);
    links.push({ start, end: right.end, operator, operand: right });
  }
  return { kind: "comparison", start: first.start, end: parser.previousEnd, first, links };
}

function lambda(parser: Parser): Expression {
  const { start } = parser;
  parser.next();
  const parameters: Parameter[] = [];
  readParameters(parser, ":", parameters);
  const body = expression(parser);
  return { kind: "lambda", start, end: body.end, parameters, body };
}

/** Reads up to and with `closer`. Where one is half-typed, those before it are in `parameters`. */
export function readParameters(parser: Parser, closer: ":" | ")", parameters: Parameter[]): void {
  while (!parser.at(closer)) {
    const { start } = parser;
    if (!parser.take("/")) {
      const collects = parser.take("*") ? "positional" : parser.take("**") ? "keywords" : undefined;
      const name = collects === "positional" && parser.at(",") ? "" : parser.name().name;
      if (closer === ")" && parser.take(":")) elementOfList(parser);
      const byDefault = parser.take("=") ? expression(parser) : undefined;
      parameters.push({ start, end: parser.previousEnd, name, collects, byDefault });
    }
    if (!parser.take(",")) break;
  }
  parser.expect(closer);
}

function yielding(parser: Parser): Expression {
  const { start } = parser;
  parser.next();
  const isFrom = parser.take("from");
  const value = afterList.has(parser.token) ? undefined : expressionList(parser);
  return { kind: "yield", start, end: parser.previousEnd, value, isFrom };
}
