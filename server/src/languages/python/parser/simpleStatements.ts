import { expression, expressionList } from "./expressions";
import type { Expression, ImportedName, Statement } from "./nodes";
import type { Parser } from "./parser";

/** The statements up to the end of the logical line. */
export function simpleStatements(parser: Parser): Statement[] {
  const statements = [simpleStatement(parser)];
  while (parser.take(";") && !parser.at("line end")) statements.push(simpleStatement(parser));
  parser.endLine();
  return statements;
}

function simpleStatement(parser: Parser): Statement {
  const { token, start, end } = parser;
  switch (token) {
    case "pass":
    case "break":
    case "continue":
      parser.next();
      return { kind: token, start, end };
    case "return": {
      const value = operandOfKeyword(parser);
      return { kind: token, start, end: parser.previousEnd, value };
    }
    case "raise":
      if (operandOfKeyword(parser) && parser.take("from")) expression(parser);
      return { kind: token, start, end: parser.previousEnd };
    case "assert":
      operandOfKeyword(parser);
      return { kind: "pass", start, end: parser.previousEnd };
    case "del": {
      const target = operandOfKeyword(parser) ?? parser.fail();
      return {
        kind: token,
        start,
        end: target.end,
        targets: target.kind === "collection" ? target.elements : [target],
      };
    }
    case "global":
    case "nonlocal": {
      parser.next();
      const names = [parser.name().name];
      while (parser.take(",")) names.push(parser.name().name);
      return { kind: token, start, end: parser.previousEnd, names };
    }
    case "import":
    case "from":
      return importStatement(parser);
    default:
      return expressionOrAssignment(parser);
  }
}

function operandOfKeyword(parser: Parser): Expression | undefined {
  parser.next();
  return parser.at("line end") || parser.at(";") ? undefined : expressionList(parser);
}

const assignable = new Set<Expression["kind"]>(["name", "attribute", "subscript", "collection", "parenthesized"]);

function expressionOrAssignment(parser: Parser): Statement {
  const { start } = parser;
  let value = expressionList(parser);
  // Python 2's `print` and `exec`, and a type's alias.
  if (value.kind === "name" && (parser.at("name") || parser.at("string")) && /^(print|exec|type)$/.test(value.name)) {
    expressionList(parser);
    if (parser.take("=")) expression(parser);
    return { kind: "pass", start, end: parser.previousEnd };
  }
  const targets: Expression[] = [];
  let operator: string | undefined;
  if (parser.at("augmented assignment")) operator = parser.text.slice(parser.start, parser.end - 1);
  else if (assignable.has(value.kind) && parser.take(":")) {
    const annotation = expression(parser);
    if (!parser.at("=")) return { kind: "pass", start, end: annotation.end };
  }
  while (parser.take(operator && targets.length === 0 ? "augmented assignment" : "=")) {
    targets.push(assignable.has(value.kind) ? value : parser.fail());
    value = expressionList(parser);
  }
  if (targets.length === 0) return { kind: "expression", start, end: value.end, value };
  return { kind: "assignment", start, end: value.end, targets, operator, value };
}

function importStatement(parser: Parser): Statement {
  const { start } = parser;
  let from: string | undefined;
  if (parser.take("from")) {
    for (from = ""; parser.at(".") || parser.at("..."); parser.next()) from += parser.token;
    if (from === "" || parser.at("name")) from += dottedName(parser);
  }
  parser.expect("import");
  const names: ImportedName[] = [];
  const takesAll = from !== undefined && parser.take("*");
  if (!takesAll) {
    const isBracketed = parser.take("(");
    do names.push({ name: dottedName(parser), alias: parser.take("as") ? parser.name().name : undefined });
    while (parser.take(",") && parser.at("name"));
    if (isBracketed) parser.expect(")");
  }
  return { kind: "import", start, end: parser.previousEnd, from, names, takesAll };
}

function dottedName(parser: Parser): string {
  let { name } = parser.name();
  while (parser.take(".")) name += `.${parser.name().name}`;
  return name;
}
