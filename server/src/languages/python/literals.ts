import { concatAll, literal, unknown, type Text } from "../../values/text";
import { spanIn, written, type SourceFile } from "../source";
import { field, type SyntaxNode } from "../treeSitter";
import { evaluate } from "./expressions";
import { formatted } from "./formatting";
import type { Python } from "./python";
import { sourceOf } from "./syntax";
import { text, unknownValue, type Scope, type Value } from "./values";

const escapes: Record<string, string> = { "\n": "", a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };
const escape = /\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|N\{[^}]*\}|[0-7]{1,3}|[\n\\'"abfnrtv])/;
const brace = /\{\{|\}\}/;
const special = {
  plain: new RegExp(escape, "g"),
  formatted: new RegExp(`${escape.source}|${brace.source}`, "g"),
  rawFormatted: new RegExp(brace, "g"),
};

/** A string literal, which may be an f-string. */
export function stringLiteral(python: Python, node: SyntaxNode, scope: Scope): Value {
  const { file } = scope;
  if (node.children.length === 0) return text(unescaped(file, node.start + 1, node.end - 1, special.plain));
  const prefix = sourceOf(file, node.children[0]).toLowerCase();
  if (prefix.includes("b")) return unknownValue();
  const isFormatted = prefix.includes("f");
  const raw = isFormatted ? special.rawFormatted : undefined;
  const pattern = prefix.includes("r") ? raw : isFormatted ? special.formatted : special.plain;

  const pieces: Text[] = [];
  let from = node.children[0]?.end ?? node.start;
  for (const child of node.children) {
    if (child.type !== "interpolation") continue;
    pieces.push(unescaped(file, from, child.start, pattern), interpolated(python, child, scope));
    from = child.end;
  }
  // The grammar counts a raw string's last backslashes as part of the closing quote.
  const quoteLength = prefix.replace(/^\w+/, "").length;
  return text(concatAll([...pieces, unescaped(file, from, node.end - quoteLength, pattern)]));
}

function interpolated(python: Python, node: SyntaxNode, scope: Scope): Text {
  const span = spanIn(scope.file, node);
  const value = evaluate(python, field(node, "expression"), scope);
  if (node.children.some(({ type }) => type === "=")) return unknown(span);
  const option = (name: string) => sourceOf(scope.file, field(node, name)).slice(1);
  return formatted(python, value, option("type_conversion"), option("format_specifier"), span);
}

function unescaped(file: SourceFile, start: number, end: number, pattern?: RegExp): Text {
  const source = file.text.slice(start, end);
  if (!pattern || !/[\\{}]/.test(source)) return written(file, start, end);
  const pieces: Text[] = [];
  let from = start;
  for (const match of source.matchAll(pattern)) {
    const span = spanIn(file, { start: start + match.index, end: start + match.index + match[0].length });
    const character = decoded(match[0].slice(1));
    pieces.push(written(file, from, span.start), character === undefined ? unknown(span) : literal(character, span));
    from = span.end;
  }
  return concatAll([...pieces, written(file, from, end)]);
}

function decoded(code: string): string | undefined {
  if (!/^[\dxuUN]/.test(code)) return escapes[code] ?? code;
  const point = /^\d/.test(code) ? parseInt(code, 8) : parseInt(code.slice(1), 16);
  return point <= 0x10ffff ? String.fromCodePoint(point) : undefined;
}
