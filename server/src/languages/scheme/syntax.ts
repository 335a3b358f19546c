import { always } from "../../values/guard";
import type { Span } from "../../values/span";
import { concatAll, literal, type Text } from "../../values/text";
import { parsableText } from "../brackets";
import { boolean, number, text, unknown, type Item, type Value } from "../functional/values";
import { perFile, spanIn, written, type SourceFile } from "../source";
import { Atom } from "./data";
import { tokensOf, type Token } from "./tokens";

/** A file as data, which is also its code. Lists, symbols and strings know where they were written. */
export interface Syntax {
  forms: Value[];
  /** The top-level forms whose quotes or brackets do not match, and which were read as well as they could be. */
  damaged: Span[];
}

const prefixes = new Map([
  ["'", "quote"],
  ["`", "quasiquote"],
  [",", "unquote"],
  [",@", "unquote-splicing"],
  ["#~", "gexp"],
  ["#$", "ungexp"],
  ["#+", "ungexp"],
  ["#$@", "ungexp-splicing"],
  ["#+@", "ungexp-splicing"],
  ["#'", "syntax"],
  ["#`", "quasisyntax"],
  ["#,", "unsyntax"],
  ["#,@", "unsyntax-splicing"],
]);

export const syntaxOf = perFile((file): Syntax => {
  const source = parsableText(file);
  // A module may hold thousands of packages that nobody asks for.
  const { tokens, isBroken } = tokensOf(file.text.slice(0, source.length), 0, { foldsInnerLists: true });
  if (!isBroken) return { forms: nest(file, tokens), damaged: [] };
  // By convention only a top-level form has a bracket in the first column, so one mistake costs one form.
  const starts = [0, ...[...source.matchAll(/\n\(/g)].map(({ index }) => index + 1)];
  const parts = starts.map((start, index) => readStretch(file, start, starts[index + 1] ?? source.length, true));
  return { forms: parts.flatMap(({ forms }) => forms), damaged: parts.flatMap(({ damaged }) => damaged) };
});

export function readStretch(file: SourceFile, start: number, end: number, mend = false): Syntax {
  const source = file.text.slice(start, end);
  const first = tokensOf(source, start);
  const { tokens } = first.isBroken && mend ? tokensOf(withoutOpenQuote(source), start) : first;
  return { forms: nest(file, tokens), damaged: first.isBroken ? [spanIn(file, { start, end })] : [] };
}

/** A list that is parsed when its items are first needed. */
function foldedList(file: SourceFile, span: Span): Value {
  let parsed: Value | undefined;
  return {
    kind: "list",
    span,
    get items() {
      parsed ??= readStretch(file, span.start, span.end).forms[0];
      return parsed?.kind === "list" ? parsed.items : [];
    },
  };
}

/**
 * Turns a string that lacks its closing quote into a symbol, which is unknown.
 * It shows by running over its line and ending where another string starts.
 */
function withoutOpenQuote(source: string): string {
  const strings = [...source.matchAll(/;.*|#\\.|"(?:[^"\\]|\\[^])*("?)/g)].filter(([token]) => token.startsWith('"'));
  if (strings.at(-1)?.[1] !== "") return source;
  const open =
    strings.find(({ 0: token, index }) => token.includes("\n") && !/[\s)]/.test(source.charAt(index + token.length))) ??
    strings.at(-1);
  const at = open?.index ?? 0;
  // With several strings on its line, any of them may be the open one.
  const line = source.lastIndexOf("\n", at) + 1;
  const from = strings.find(({ index }) => index >= line)?.index ?? at;
  const length = /^.*?(?=\)*$)/m.exec(source.slice(from))?.[0].length ?? 1;
  return source.slice(0, from) + "_".repeat(length) + source.slice(from + length);
}

interface Open {
  items: Item[];
  start: number;
  /** Set for a prefix such as a quote, which ends after one datum. */
  isPrefix?: boolean;
  /** The prefix is `#;`, which drops that datum. */
  isComment?: boolean;
}

/** Builds lists from tokens. Where closing brackets are lacking, indentation shows where they belong. */
function nest(file: SourceFile, tokens: Token[]): Value[] {
  const columnOf = (offset: number) => offset - file.text.lastIndexOf("\n", offset - 1) - 1;
  let lacking = tokens.reduce((sum, { type }) => sum + +(type === "open") - +(type === "close"), 0);
  const forms: Value[] = [];
  const stack: Open[] = [];
  let end = 0;
  const finished = ({ items, start }: Open): Value => ({ kind: "list", items, span: spanIn(file, { start, end }) });
  const add = (datum: Value) => {
    for (let top; (top = stack.at(-1))?.isPrefix; stack.pop()) {
      if (top.isComment) return void stack.pop();
      datum = finished({ ...top, items: [...top.items, always(datum)] });
    }
    if (stack.length > 0) stack.at(-1)?.items.push(always(datum));
    else forms.push(datum);
  };
  const close = () => {
    while (stack.at(-1)?.isPrefix) add(unknown());
    const top = stack.pop();
    if (top) add(finished(top));
  };

  for (const token of tokens) {
    if (lacking > 0 && file.text.slice(end, token.start).includes("\n")) {
      const isOutside = (top?: Open) => top && !top.isPrefix && columnOf(token.start) <= columnOf(top.start);
      for (; lacking > 0 && isOutside(stack.at(-1)); lacking--) close();
    }
    end = token.end;
    const { type, start } = token;
    if (type === "open") stack.push({ items: [], start });
    else if (type === "close") close();
    else if (type === "prefix") {
      const name = prefixes.get(file.text.slice(start, end));
      stack.push({ items: name ? [always(new Atom(name))] : [], start, isPrefix: true, isComment: !name });
    } else add(datumOf(file, token));
  }
  while (stack.length > 0) close();
  return forms;
}

function datumOf(file: SourceFile, token: Token): Value {
  if (token.type === "list") return foldedList(file, spanIn(file, token));
  if (token.type === "string") return text(stringText(file, token.start + 1, token.end - 1));
  const spelling = file.text.slice(token.start, token.end);
  if (/^#(t|f|true|false)$/i.test(spelling)) return boolean(/^#t/i.test(spelling));
  if (/^-?\d+$/.test(spelling)) return number(Number(spelling));
  return otherNumber.test(spelling) ? unknown(spanIn(file, token)) : new Atom(spelling, spanIn(file, token));
}

const otherNumber = /^(#[bodxei]|[+-]?(\d+(\.\d*|\/\d+)?|\.\d+)(e[+-]?\d+)?$|[+-](inf|nan)\.0$)/i;

const escapes: Record<string, string> = { n: "\n", t: "\t", r: "\r", "\n": "" };

function stringText(file: SourceFile, start: number, end: number): Text {
  const pieces: Text[] = [];
  let from = start;
  for (const { 0: whole, 1: letter = "", 2: code, index } of file.text
    .slice(start, end)
    .matchAll(/\\(x(\p{AHex}{2})|[^])/gu)) {
    const range = { start: start + index, end: start + index + whole.length };
    const character = code ? String.fromCharCode(parseInt(code, 16)) : (escapes[letter] ?? letter);
    pieces.push(written(file, from, range.start), literal(character, spanIn(file, range)));
    from = range.end;
  }
  return concatAll([...pieces, written(file, from, end)]);
}
