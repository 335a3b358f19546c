import { expressionList } from "./expressions";
import type { Expression, Field } from "./nodes";
import type { Parser } from "./parser";

const stopInString = /["'\\\n{]/g;

/** A string literal, with those that follow it directly. */
export function strings(parser: Parser): Expression {
  const first = string(parser);
  if (!parser.at("string")) return first;
  const all = [first];
  while (parser.at("string")) all.push(string(parser));
  return { kind: "adjacentStrings", start: first.start, end: parser.previousEnd, strings: all };
}

function string(parser: Parser): Expression {
  const { text, start } = parser;
  const opening = parser.end - 1;
  const prefix = opening > start ? text.slice(start, opening).toLowerCase() : "";
  const mark = text.charAt(opening);
  const quote = text[opening + 1] === mark && text[opening + 2] === mark ? mark.repeat(3) : mark;
  const isRaw = prefix !== "" && prefix.includes("r");
  const fields: Field[] | undefined = prefix !== "" && prefix.includes("f") ? [] : undefined;

  let at = opening + quote.length;
  for (;;) {
    stopInString.lastIndex = at;
    at = stopInString.test(text) ? stopInString.lastIndex - 1 : parser.fail();
    const character = text[at];
    if (character === mark && (quote === mark || text.startsWith(quote, at))) break;
    if (character === "\n" && quote === mark) parser.fail();
    if (character === "\\") at += escapeLength(text, at, isRaw);
    else if (character !== "{" || !fields) at++;
    else if (text[at + 1] === "{") at += 2;
    else {
      const found = field(parser, at);
      fields.push(found);
      at = found.end;
    }
  }
  const end = at + quote.length;
  parser.resumeAt(end);
  // Bytes and templates are no text.
  if (prefix !== "" && /[bt]/.test(prefix)) return { kind: "unknown", start, end };
  return { kind: "string", start, end, content: { start: opening + quote.length, end: at }, isRaw, fields };
}

/** How much of an escape could be taken for something else. A backslash does not escape a brace, but `\N{` has one. */
function escapeLength(text: string, backslash: number, isRaw: boolean): number {
  if (text[backslash + 1] === "{") return 1;
  return !isRaw && text.startsWith("N{", backslash + 1) ? 3 : 2;
}

function field(parser: Parser, start: number): Field {
  const { text, openBrackets } = parser;
  parser.openBrackets++;
  parser.resumeAt(start + 1);
  const value = expressionList(parser);
  const showsSource = parser.take("=");
  const conversion = parser.take("!") ? parser.name().name : "";
  const rest = parser.start;
  if (text[rest] !== ":" && text[rest] !== "}") parser.fail();
  // A specification is no Python, and may hold fields of its own.
  let end = rest;
  for (let open = 1; open > 0; end++) {
    if (end >= text.length || text[end] === "\n") parser.fail();
    if (text[end] === "{") open++;
    else if (text[end] === "}") open--;
  }
  parser.openBrackets = openBrackets;
  return { start, end, value, showsSource, conversion, specification: text.slice(rest + 1, end - 1) };
}
