export interface Token {
  /** A word is a symbol, keyword, character, boolean or number. A prefix, such as a quote, bears on the next datum. */
  type: "open" | "close" | "prefix" | "string" | "word" | "list";
  start: number;
  end: number;
}

export interface Tokens {
  tokens: Token[];
  /** Quotes or brackets do not match, or a prefix lacks its datum. */
  isBroken: boolean;
}

const delimiters = String.raw`\s()[\]";`;
// What is never closed runs to the end, so that no stretch is searched twice.
const token = new RegExp(
  [
    String.raw`\s+|;.*|#![\w-]+|#![^]*?(?:!#|$)`,
    String.raw`(#\|)`,
    String.raw`((?:#(?![tf]\(|true\(|false\()\w*)?\(|\[)`,
    String.raw`([)\]])`,
    String.raw`(#;|#?['\x60]|#~|(?:#[$+,]|,)@?)`,
    String.raw`("[^"\\]*(?:\\[^]?[^"\\]*)*("?))`,
    String.raw`(#\{[^]*?(?:\}#|$)|#\\[${delimiters}]|[^${delimiters}]+)`,
  ].join("|"),
  "y",
);

/**
 * The tokens of Guile's syntax and of G-expressions, with `offset` added to their places.
 * With `foldsInnerLists`, each list inside a top-level form is one token of the type "list".
 */
export function tokensOf(source: string, offset: number, { foldsInnerLists = false } = {}): Tokens {
  const tokens: Token[] = [];
  const awaited: string[] = [];
  let isBroken = false;
  /** Where in `tokens` the latest inner list starts. */
  let inner = 0;
  const lacksDatum = () => tokens.at(-1)?.type === "prefix";
  token.lastIndex = 0;
  for (let match; (match = token.exec(source));) {
    const { 1: comment, 2: open, 3: close, 4: prefix, 5: string, 6: closingQuote, 7: word } = match;
    let type: Token["type"] | undefined;
    let start = match.index + offset;
    if (comment) {
      const end = endOfBlockComment(source, match.index);
      isBroken ||= end === undefined;
      token.lastIndex = end ?? source.length;
    } else if (open) {
      type = "open";
      if (awaited.push(open === "[" ? "]" : ")") === 2) inner = tokens.length;
    } else if (close) {
      type = "close";
      if (awaited.pop() !== close || lacksDatum()) isBroken = true;
      if (foldsInnerLists && awaited.length === 1) {
        type = "list";
        start = tokens[inner]?.start ?? start;
        tokens.length = inner;
      }
    } else if (string && !closingQuote) isBroken = true;
    else type = prefix ? "prefix" : string ? "string" : word ? "word" : undefined;
    if (type) tokens.push({ type, start, end: token.lastIndex + offset });
  }
  return { tokens, isBroken: isBroken || awaited.length > 0 || lacksDatum() };
}

/** Block comments nest. */
function endOfBlockComment(source: string, start: number): number | undefined {
  const marks = /#\||\|#/g;
  marks.lastIndex = start;
  for (let depth = 0, mark; (mark = marks.exec(source));) {
    depth += mark[0] === "#|" ? 1 : -1;
    if (depth === 0) return marks.lastIndex;
  }
  return undefined;
}
