import { element, expression, expressionList, loopTarget, readParameters } from "./expressions";
import type { Argument, Clause, Expression, Manager, Name, Parameter, Statement } from "./nodes";
import type { Parser } from "./parser";
import { primary, readArguments } from "./primaries";
import type { Token } from "./scanner";
import { simpleStatements } from "./simpleStatements";

/** The lines that are indented more than `outer`. One that is not valid is left out. */
export function block(parser: Parser, outer: number): Statement[] {
  const statements: Statement[] = [];
  let usual = parser.indentation;
  while (parser.indentation > outer) {
    const { start, indentation } = parser;
    // It is read all the same, but may be meant for another block.
    if (indentation !== usual) parser.lost.push({ start, end: parser.end });
    usual = indentation;
    const line = parser.attempt(statementsOfLine);
    if (line) for (const statement of line) statements.push(statement);
    else {
      parser.skipBroken(start, "statement");
      statements.push({ kind: "pass", start, end: parser.previousEnd });
    }
  }
  return statements;
}

function statementsOfLine(parser: Parser): Statement[] {
  const compound = compounds.get(parser.token);
  if (!compound && !startsMatch(parser)) return simpleStatements(parser);
  parser.descend();
  const statement = (compound ?? matchStatement)(parser);
  parser.ascend();
  return [statement];
}

/**
 * Reads a keyword, then a header through `readHeader`, then the body. A half-typed header does not spoil its body, and
 * leaves what `readHeader` had not yet set as it was.
 */
function headerAndBody(parser: Parser, readHeader?: () => void): Statement[] {
  const { start, indentation } = parser;
  const onSameLine = parser.attempt(() => {
    parser.next();
    readHeader?.();
    parser.expect(":");
    if (!parser.at("line end")) return simpleStatements(parser);
    parser.endLine();
    return [];
  });
  if (!onSameLine) parser.skipBroken(start, "header");
  return onSameLine?.length ? onSameLine : block(parser, indentation);
}

function unknownAt({ start, end }: Parser): Expression {
  return { kind: "unknown", start, end };
}

/** The last part of a header. Without its colon, more of it may be to come. */
function beforeColon<T>(parser: Parser, parse: (parser: Parser) => T): T {
  const result = parse(parser);
  return parser.at(":") ? result : parser.fail();
}

function plainClause(parser: Parser, readHeader?: () => void): Clause {
  const { start } = parser;
  const body = headerAndBody(parser, readHeader);
  return { start, end: parser.previousEnd, condition: undefined, body };
}

function conditionalClause(parser: Parser): Required<Clause> {
  const { start } = parser;
  let condition = unknownAt(parser);
  const body = headerAndBody(parser, () => (condition = beforeColon(parser, element)));
  return { start, end: parser.previousEnd, condition, body };
}

function continuesWith(parser: Parser, keyword: Token, indentation: number): boolean {
  return parser.at(keyword) && parser.indentation === indentation;
}

function optionalClause(parser: Parser, keyword: Token, indentation: number): Clause | undefined {
  return continuesWith(parser, keyword, indentation) ? plainClause(parser) : undefined;
}

function ifStatement(parser: Parser): Statement {
  const { start, indentation } = parser;
  const clauses: Clause[] = [conditionalClause(parser)];
  while (continuesWith(parser, "elif", indentation)) clauses.push(conditionalClause(parser));
  if (continuesWith(parser, "else", indentation)) clauses.push(plainClause(parser));
  return { kind: "if", start, end: parser.previousEnd, clauses };
}

/** A clause without the statement that it belongs to, whose body runs under a condition that is not known. */
function strayClause(parser: Parser): Statement {
  const condition = unknownAt(parser);
  const clause = plainClause(parser, () => parser.fail());
  return { kind: "if", start: clause.start, end: clause.end, clauses: [{ ...clause, condition }] };
}

function whileStatement(parser: Parser): Statement {
  const { indentation } = parser;
  const { start, condition, body } = conditionalClause(parser);
  const otherwise = optionalClause(parser, "else", indentation);
  return { kind: "while", start, end: parser.previousEnd, condition, body, otherwise };
}

function forStatement(parser: Parser): Statement {
  const { start, indentation } = parser;
  let target: Expression | undefined;
  let items = unknownAt(parser);
  const body = headerAndBody(parser, () => {
    target = loopTarget(parser);
    parser.expect("in");
    items = beforeColon(parser, expressionList);
  });
  const otherwise = optionalClause(parser, "else", indentation);
  return { kind: "for", start, end: parser.previousEnd, target, items, body, otherwise };
}

function tryStatement(parser: Parser): Statement {
  const { start, indentation } = parser;
  const body = headerAndBody(parser);
  const readCaught = () => {
    if (!parser.at(":")) expressionList(parser);
    if (parser.take("as")) parser.name();
  };
  const handlers: Clause[] = [];
  while (continuesWith(parser, "except", indentation)) handlers.push(plainClause(parser, readCaught));
  const otherwise = optionalClause(parser, "else", indentation);
  const cleanUp = optionalClause(parser, "finally", indentation);
  return { kind: "try", start, end: parser.previousEnd, body, handlers, otherwise, cleanUp };
}

function withStatement(parser: Parser): Statement {
  const { start, end } = parser;
  let managers: Manager[] = [{ start, end, value: unknownAt(parser) }];
  const body = headerAndBody(parser, () => {
    const first = parser.start;
    // A bracket may hold all managers, or be a part of the first.
    const bracketed = parser.at("(") ? parser.attempt(bracketedManagers) : undefined;
    if (!bracketed) parser.goBackTo(first);
    managers = bracketed ?? beforeColon(parser, managerList);
  });
  return { kind: "with", start, end: parser.previousEnd, managers, body };
}

function bracketedManagers(parser: Parser): Manager[] {
  parser.next();
  const managers = managerList(parser);
  parser.expect(")");
  return parser.at(":") ? managers : parser.fail();
}

function managerList(parser: Parser): Manager[] {
  const managers: Manager[] = [];
  do {
    const value = expression(parser);
    const target = parser.take("as") ? primary(parser) : undefined;
    managers.push({ start: value.start, end: parser.previousEnd, value, target });
  } while (parser.take(",") && !parser.at(")"));
  return managers;
}

/** `match` is also a name like any other. */
function startsMatch(parser: Parser): boolean {
  if (!parser.at("name") || parser.word !== "match") return false;
  const { start } = parser;
  const isHeader = parser.attempt(() => {
    parser.next();
    expressionList(parser);
    return parser.take(":") && parser.at("line end");
  });
  parser.goBackTo(start);
  return isHeader === true;
}

function matchStatement(parser: Parser): Statement {
  const { start, indentation } = parser;
  parser.next();
  expressionList(parser);
  parser.expect(":");
  parser.endLine();
  const skipPattern = () => {
    while (!parser.at("line end") && (!parser.at(":") || parser.openBrackets > 0)) {
      if (parser.at("string")) primary(parser);
      else parser.next();
    }
  };
  const cases: Clause[] = [];
  while (parser.indentation > indentation) cases.push(plainClause(parser, skipPattern));
  return { kind: "match", start, end: parser.previousEnd, cases };
}

function unnamed({ start, end }: Parser): Name {
  return { kind: "name", start, end, name: "_" };
}

/** The name after `def` or `class`, whose type parameters say nothing of values. */
function definedName(parser: Parser): Name {
  const name = parser.name();
  if (parser.at("[")) {
    while (parser.openBrackets > 0 && !parser.at("line end")) parser.next();
    parser.expect("]");
  }
  return name;
}

function functionDefinition(parser: Parser, decorators: Expression[] = []): Statement {
  const { start } = parser;
  let name = unnamed(parser);
  const parameters: Parameter[] = [];
  const body = headerAndBody(parser, () => {
    name = definedName(parser);
    parser.expect("(");
    readParameters(parser, ")", parameters);
    if (parser.take("->")) expression(parser);
  });
  return { kind: "def", start, end: parser.previousEnd, decorators, name, parameters, body };
}

function classDefinition(parser: Parser): Statement {
  const { start } = parser;
  let name = unnamed(parser);
  const bases: Argument[] = [];
  const body = headerAndBody(parser, () => {
    name = definedName(parser);
    if (parser.at("(")) readArguments(parser, bases);
  });
  return { kind: "class", start, end: parser.previousEnd, name, bases, body };
}

function decorated(parser: Parser): Statement {
  const { start } = parser;
  const decorators: Expression[] = [];
  const decorator = () => {
    parser.next();
    const value = element(parser);
    parser.endLine();
    return decorators.push(value);
  };
  while (parser.at("@")) {
    const line = parser.start;
    if (!parser.attempt(decorator)) parser.skipBroken(line, "statement");
  }
  parser.take("async");
  if (parser.at("class")) return { ...classDefinition(parser), start };
  if (parser.at("def")) return { ...functionDefinition(parser, decorators), start };
  parser.lost.push({ start, end: parser.previousEnd });
  return { kind: "pass", start, end: parser.previousEnd };
}

function asynchronous(parser: Parser): Statement {
  const { start } = parser;
  parser.next();
  const compound = parser.at("def") || parser.at("for") || parser.at("with") ? compounds.get(parser.token) : undefined;
  return compound ? { ...compound(parser), start } : parser.fail();
}

const compounds = new Map<Token, (parser: Parser) => Statement>([
  ["if", ifStatement],
  ["while", whileStatement],
  ["for", forStatement],
  ["try", tryStatement],
  ["with", withStatement],
  ["def", functionDefinition],
  ["class", classDefinition],
  ["@", decorated],
  ["async", asynchronous],
  ["elif", strayClause],
  ["else", strayClause],
  ["except", strayClause],
  ["finally", strayClause],
]);
