// prettier-ignore
const keywordList = [
  "False", "None", "True", "and", "as", "assert", "async", "await", "break", "class", "continue", "def", "del", "elif",
  "else", "except", "finally", "for", "from", "global", "if", "import", "in", "is", "lambda", "nonlocal", "not", "or",
  "pass", "raise", "return", "try", "while", "with", "yield",
] as const;

// prettier-ignore
const operatorList = [
  "+", "-", "*", "/", "//", "%", "**", "@", "&", "|", "^", "~", "<<", ">>", "<", ">", "<=", ">=", "==", "!=",
  "=", ":=", ":", ";", ",", ".", "...", "->", "!", "(", ")", "[", "]", "{", "}",
] as const;

/** A keyword or an operator is a token of its own. "string" is only the prefix and the opening quote. */
export type Token =
  | (typeof keywordList)[number]
  | (typeof operatorList)[number]
  | "name"
  | "number"
  | "string"
  | "augmented assignment"
  | "line end"
  | "invalid";

const keywords = new Map<string, Token>(keywordList.map((keyword) => [keyword, keyword]));
const operators = new Map<string, Token>(operatorList.map((operator) => [operator, operator]));

const word = /[A-Za-z_\u00A1-\uFFFF][\w\u00A1-\uFFFF]*/y;
const stringPrefix = /^(?:[rubft]|r[bft]|[ubft]r)$/i;
const number = /(?:0[xob][\da-f_]+|(?:\d[\d_]*\.?|\.\d)[\d_]*(?:e[+-]?\d+)?)[jl]?/iy;
const operator = /(?:\*\*|\/\/|<<|>>|[-+*/%@&|^<>=!:])=|\*\*|\/\/|<<|>>|->|\.\.\.|[^]/y;
const tabWidth = 8;

export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  return end < 0 ? text.length : end;
}

/** Holds one token at a time, and makes no object for it. */
export class Scanner {
  token: Token = "line end";
  start = 0;
  end = 0;
  /** The text of the latest "name". */
  word = "";
  /** Where the token before this one ends. */
  previousEnd = 0;
  /** That of the current logical line; -1 past the last. */
  indentation = 0;
  /** Inside brackets, a line end is a blank. */
  openBrackets = 0;

  constructor(readonly text: string) {}

  /** Goes to the first token of the first line, from `offset` on, that has one. */
  startLine(offset: number): void {
    const { text } = this;
    let width = 0;
    let at = offset;
    for (; at < text.length; at++) {
      const character = text[at];
      if (character === " ") width++;
      else if (character === "\t") width += tabWidth;
      else if (character === "\n" || character === "\f") width = 0;
      else if (character === "#") at = lineEnd(text, at) - 1;
      else break;
    }
    this.indentation = at < text.length ? width : -1;
    this.openBrackets = 0;
    this.scanFrom(at);
  }

  next(): void {
    this.resumeAt(this.end);
  }

  /** Takes all before `offset` as read. */
  resumeAt(offset: number): void {
    this.previousEnd = offset;
    this.scanFrom(offset);
  }

  private scanFrom(offset: number): void {
    const { text } = this;
    let at = offset;
    for (; at < text.length; at++) {
      const character = text[at];
      if (character === " " || character === "\t" || character === "\f") continue;
      if (character === "#") at = lineEnd(text, at) - 1;
      else if (character === "\\" && text[at + 1] === "\n") at++;
      else if (character !== "\n" || this.openBrackets === 0) break;
    }
    this.start = Math.min(at, text.length);
    this.end = this.start + 1;
    this.token = at < text.length ? this.scanToken() : "line end";
  }

  private scanToken(): Token {
    const { text, start } = this;
    const character = text[start];
    switch (character) {
      case "\n":
        return "line end";
      case '"':
      case "'":
        return "string";
      case ",":
        return character;
      case "(":
      case "[":
      case "{":
        this.openBrackets++;
        return character;
      case ")":
      case "]":
      case "}":
        if (this.openBrackets > 0) this.openBrackets--;
        return character;
    }
    if (this.matches(word)) {
      const written = text.slice(start, this.end);
      if ((text[this.end] === '"' || text[this.end] === "'") && stringPrefix.test(written)) {
        this.end++;
        return "string";
      }
      this.word = written;
      return keywords.get(written) ?? "name";
    }
    if (this.matches(number)) return "number";
    this.matches(operator);
    return operators.get(text.slice(start, this.end)) ?? (this.end > start + 1 ? "augmented assignment" : "invalid");
  }

  private matches(pattern: RegExp): boolean {
    pattern.lastIndex = this.start;
    if (!pattern.test(this.text)) return false;
    this.end = pattern.lastIndex;
    return true;
  }
}
