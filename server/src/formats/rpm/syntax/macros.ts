export interface Range {
  start: number;
  end: number;
}

/** `%name`, `%{name}`, `%{?name:text}`, `%{name arguments}` and their negations. */
export interface MacroCall extends Range {
  kind: "call";
  name: Range;
  braced: boolean;
  /** Whether it has a "?", and whether a "!". */
  tested: boolean;
  negated: boolean;
  afterColon?: Range;
  /** What a macro with parameters would take: the rest of the braces or, without braces, of the line. */
  words?: Range;
}

/** Something that starts with "%". A "percent" stands for the sign itself; an "unclosed" one runs to its line's end. */
export type Construct = MacroCall | (Range & { kind: "percent" | "shell" | "expression" | "unclosed" });

const marksOfCall = /[?!]*/y;
const bareName = /-?\w*(?:\*\*|[*#])?/y;
const bracedName = /[^ :}]*/y;
const withoutSigns = /[^%\\\n(){}[\]]*/y;
/** Most lines: no backslash, and no bracket after a "%" but in `%{name}`. */
const simpleLine = /[^%\\\n]*(?:%(?:\{[\w?! ]*\}|\w)[^%\\\n]*){0,20}/y;
const definitionHead = /[ \t]*([\w\uFFFC]+)(?:\(([^)\n]*)\))?[ \t]*/y;

export function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

/** Where the match of a sticky pattern ends, or `offset` if there is none. */
export function skip(pattern: RegExp, text: string, offset: number): number {
  pattern.lastIndex = offset;
  return pattern.test(text) ? pattern.lastIndex : offset;
}

function closerOf(opener: string): "}" | ")" | "]" | undefined {
  return opener === "{" ? "}" : opener === "(" ? ")" : opener === "[" ? "]" : undefined;
}

export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  return end < 0 ? text.length : end;
}

/** The offset after the bracket that closes the one at `open`. */
function afterClosing(text: string, open: number): number | undefined {
  const opener = text.charAt(open);
  const closer = closerOf(opener);
  for (let at = open, depth = 0; at < text.length; at++) {
    const character = text.charAt(at);
    if (character === "\\") at++;
    else if (character === opener) depth++;
    else if (character === closer && --depth === 0) return at + 1;
  }
  return undefined;
}

/** The construct whose "%" is at `start`. What it holds is parsed when it is expanded, as rpm does. */
export function constructAt(text: string, start: number): Construct {
  const next = text.charAt(start + 1);
  if (next === "%") return { kind: "percent", start, end: start + 2 };
  const braced = closerOf(next) !== undefined;
  const closed = braced ? afterClosing(text, start + 1) : undefined;
  if (braced && closed === undefined) return { kind: "unclosed", start, end: lineEnd(text, start) };
  if (closed && next !== "{") return { kind: next === "(" ? "shell" : "expression", start, end: closed };

  const from = start + (braced ? 2 : 1);
  const nameStart = skip(marksOfCall, text, from);
  const name = { start: nameStart, end: skip(braced ? bracedName : bareName, text, nameStart) };
  if (name.end === name.start) return { kind: "percent", start, end: start + 1 };
  const marks = text.slice(from, nameStart);
  const after = text.charAt(name.end);
  const rest = () => ({ start: name.end + 1, end: closed ? closed - 1 : lineEnd(text, name.end) });
  return {
    kind: "call",
    start,
    end: closed ?? name.end,
    name,
    braced,
    tested: marks.includes("?"),
    negated: marks.includes("!") && marks.split("!").length % 2 === 0,
    afterColon: braced && after === ":" ? rest() : undefined,
    words: after === " " || after === "\t" ? rest() : undefined,
  };
}

/** Where a line ends that goes on past escaped line ends and inside macros' brackets; undefined if one stays open. */
export function continuedLineEnd(text: string, start: number, joinsEscaped: boolean): number | undefined {
  const simpleEnd = skip(simpleLine, text, start);
  if (text[simpleEnd] === "\n") return simpleEnd;
  const open = { "}": 0, ")": 0, "]": 0 };
  const isClosed = () => open["}"] + open[")"] + open["]"] === 0;
  for (let at = start; at < text.length; at++) {
    at = skip(withoutSigns, text, at);
    const character = text.charAt(at);
    const afterPercent = character === "%" ? text.charAt(at + 1) : "";
    const closer = closerOf(afterPercent || character);
    if (character === "\n") {
      if (isClosed()) return at;
    } else if (character === "\\") at += joinsEscaped || text[at + 1] !== "\n" ? 1 : 0;
    else if (afterPercent === "%") at++;
    else if (closer && (afterPercent || open[closer] > 0)) {
      open[closer]++;
      at += afterPercent.length;
    } else if ((character === "}" || character === ")" || character === "]") && open[character] > 0) open[character]--;
  }
  return isClosed() ? text.length : undefined;
}

/** What follows `%define` or `%global`. */
export interface Definition {
  name: Range;
  /** The option letters of a macro with parameters. */
  options?: string;
  /** The stretches that make up the body, which leave out escaping backslashes. */
  body: Range[];
  end: number;
}

export function definitionAt(text: string, start: number): Definition | undefined {
  const head = matchAt(definitionHead, text, start);
  if (!head?.[1]) return undefined;
  const nameStart = start + head[0].indexOf(head[1]);
  const name = { start: nameStart, end: nameStart + head[1].length };
  const options = head[2];
  let from = start + head[0].length;
  const grouped = text[from] === "{" ? afterClosing(text, from) : undefined;
  if (grouped) return { name, options, body: [{ start: from + 1, end: grouped - 1 }], end: grouped };

  const end = continuedLineEnd(text, from, true) ?? lineEnd(text, from);
  const body: Range[] = [];
  for (let at = from; at < end - 1; at++) {
    if (text[at] !== "\\") continue;
    body.push({ start: from, end: at });
    from = ++at;
  }
  return { name, options, body: [...body, { start: from, end }], end };
}
