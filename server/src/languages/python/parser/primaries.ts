import { element, expression, loopTarget, operation } from "./expressions";
import type { Argument, CollectionType, ComprehensionClause, Expression, Pair, Unpacked } from "./nodes";
import type { Parser } from "./parser";
import { strings } from "./strings";

/** A name, a literal or something in brackets, with the attributes, calls and subscripts that follow it. */
export function primary(parser: Parser): Expression {
  const { start } = parser;
  let result = atom(parser);
  for (;;) {
    if (parser.take(".")) {
      const { name, end } = parser.name();
      result = { kind: "attribute", start, end, owner: result, name };
    } else if (parser.at("(")) {
      const args: Argument[] = [];
      readArguments(parser, args);
      result = { kind: "call", start, end: parser.previousEnd, callee: result, args };
    } else if (parser.take("[")) {
      const key = subscriptKey(parser);
      result = { kind: "subscript", start, end: parser.previousEnd, owner: result, key };
    } else return result;
  }
}

function atom(parser: Parser): Expression {
  const { token, start, end } = parser;
  if (token === "name") return parser.name();
  if (token === "string") return strings(parser);
  parser.next();
  switch (token) {
    case "number": {
      const digits = parser.text.slice(start, end).replaceAll("_", "");
      const isInteger = /^(\d+$|0[xob])/i.test(digits);
      return isInteger ? { kind: "integer", start, end, value: Number(digits) } : { kind: "unknown", start, end };
    }
    case "True":
    case "False":
    case "None":
      return { kind: "constant", start, end, value: token === "None" ? undefined : token === "True" };
    case "...":
      return { kind: "unknown", start, end };
    case "(":
      return inParentheses(parser, start);
    case "[":
      return collection(parser, start, "list", parser.at("]") ? undefined : element(parser));
    case "{":
      return inBraces(parser, start);
    default:
      return parser.fail();
  }
}

function inParentheses(parser: Parser, start: number): Expression {
  const value = parser.at(")") ? undefined : element(parser);
  if (value && parser.take(")")) return { kind: "parenthesized", start, end: parser.previousEnd, value };
  return collection(parser, start, "tuple", value);
}

const closers = { list: "]", tuple: ")", set: "}" } as const;

/** What follows the first element, with the closing bracket. A generator counts as a list. */
function collection(parser: Parser, start: number, type: CollectionType, first?: Expression): Expression {
  const closer = closers[type];
  if (first && startsComprehension(parser)) {
    const clauses = comprehensionClauses(parser);
    parser.expect(closer);
    const end = parser.previousEnd;
    return { kind: "comprehension", start, end, type: type === "set" ? type : "list", element: first, clauses };
  }
  const elements = first ? [first] : [];
  while (parser.take(",") && !parser.at(closer)) elements.push(element(parser));
  parser.expect(closer);
  return { kind: "collection", start, end: parser.previousEnd, type, elements };
}

function inBraces(parser: Parser, start: number): Expression {
  const entries: (Pair | Unpacked)[] = [];
  while (!parser.at("}")) {
    if (parser.at("**")) entries.push(unpacked(parser));
    else {
      const key = element(parser);
      if (entries.length === 0 && !parser.at(":")) return collection(parser, start, "set", key);
      parser.expect(":");
      const value = expression(parser);
      const pair: Pair = { kind: "pair", start: key.start, end: value.end, key, value };
      if (entries.length === 0 && startsComprehension(parser)) {
        const clauses = comprehensionClauses(parser);
        parser.expect("}");
        return { kind: "dictComprehension", start, end: parser.previousEnd, pair, clauses };
      }
      entries.push(pair);
    }
    if (!parser.take(",")) break;
  }
  parser.expect("}");
  return { kind: "dict", start, end: parser.previousEnd, entries };
}

function unpacked(parser: Parser): Unpacked {
  const { start } = parser;
  parser.next();
  const value = expression(parser);
  return { kind: "unpacked", start, end: value.end, value };
}

function startsComprehension(parser: Parser): boolean {
  return parser.at("for") || parser.at("async");
}

function comprehensionClauses(parser: Parser): ComprehensionClause[] {
  const clauses: ComprehensionClause[] = [];
  parser.descend();
  while (startsComprehension(parser) || parser.at("if")) {
    const { start } = parser;
    let target: Expression | undefined;
    if (!parser.take("if")) {
      parser.take("async");
      parser.expect("for");
      target = loopTarget(parser);
      parser.expect("in");
    }
    const value = operation(parser);
    clauses.push({ start, end: value.end, target, value });
  }
  parser.ascend();
  return clauses;
}

/** Reads both parentheses and what is between them. Where one is half-typed, those before it are in `args`. */
export function readArguments(parser: Parser, args: Argument[]): void {
  const { start } = parser;
  parser.expect("(");
  while (!parser.at(")")) {
    const first = parser.at("**") ? unpacked(parser) : element(parser);
    if (first.kind === "name" && parser.take("=")) {
      const value = expression(parser);
      args.push({ kind: "keyword", start: first.start, end: value.end, name: first.name, value });
    } else if (first.kind !== "unpacked" && startsComprehension(parser)) {
      return void args.push(collection(parser, start, "tuple", first));
    } else args.push(first);
    if (!parser.take(",")) break;
  }
  parser.expect(")");
}

/** With the closing bracket. */
function subscriptKey(parser: Parser): Expression {
  const first = indexOrSlice(parser);
  if (parser.take("]")) return first;
  const elements = [first];
  while (parser.take(",") && !parser.at("]")) elements.push(indexOrSlice(parser));
  const end = parser.previousEnd;
  parser.expect("]");
  return { kind: "collection", start: first.start, end, type: "tuple", elements };
}

function indexOrSlice(parser: Parser): Expression {
  const { start } = parser;
  const first = parser.at(":") ? undefined : element(parser);
  if (first && !parser.at(":")) return first;
  const bounds = [first];
  while (parser.take(":")) {
    bounds.push(parser.at(":") || parser.at("]") || parser.at(",") ? undefined : expression(parser));
  }
  return { kind: "slice", start, end: parser.previousEnd, bounds };
}
