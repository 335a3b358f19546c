import { concatAll, literal, unknown, type Text } from "../../values/text";
import { spanIn, written, type SourceFile } from "../source";
import { evaluate } from "./expressions";
import { formatted } from "./formatting";
import type { Field, Node } from "./parser/nodes";
import type { Python } from "./python";
import { text, type Scope, type Value } from "./values";

const escapes: Record<string, string> = { "\n": "", a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };
const escape = /\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|N\{[^}]*\}|[0-7]{1,3}|[\n\\'"abfnrtv])/;
const brace = /\{\{|\}\}/;
const special = {
  plain: new RegExp(escape, "g"),
  formatted: new RegExp(`${escape.source}|${brace.source}`, "g"),
  rawFormatted: new RegExp(brace, "g"),
};

/** A string literal, which may be an f-string. */
export function stringLiteral(python: Python, { content, isRaw, fields }: Node<"string">, scope: Scope): Value {
  const { file } = scope;
  if (!fields) return text(unescaped(file, content.start, content.end, isRaw ? undefined : special.plain));
  const pattern = isRaw ? special.rawFormatted : special.formatted;
  const pieces: Text[] = [];
  let from = content.start;
  for (const field of fields) {
    pieces.push(unescaped(file, from, field.start, pattern), interpolated(python, field, scope));
    from = field.end;
  }
  pieces.push(unescaped(file, from, content.end, pattern));
  return text(concatAll(pieces));
}

function interpolated(python: Python, field: Field, scope: Scope): Text {
  const span = spanIn(scope.file, field);
  const value = evaluate(python, field.value, scope);
  return field.showsSource ? unknown(span) : formatted(python, value, field.conversion, field.specification, span);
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
