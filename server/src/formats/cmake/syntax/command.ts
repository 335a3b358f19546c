import type { SourceFile } from "../../../languages/source";
import { limits } from "../../../values/limits";
import type { Span } from "../../../values/span";
import { unknown, type Literal, type Symbolic } from "../../../values/text";

/** `${NAME}`, `$ENV{NAME}` or `$CACHE{NAME}`. Its span covers the name. */
export interface Reference {
  kind: "reference";
  store: "" | "ENV" | "CACHE";
  name: Part[];
  span: Span;
}

export type Part = Literal | Symbolic | Reference;

/** An argument as written. Parentheses inside a command are arguments too. The span includes quotes. */
export interface Argument {
  quoted: boolean;
  parts: Part[];
  span: Span;
}

export interface Command {
  /** In lower case. */
  name: string;
  args: Argument[];
  span: Span;
  /** Set where a quote or a parenthesis is left open. The command then ends before the next line that starts one. */
  unfinished?: boolean;
}

const opening = /([A-Za-z_]\w*)[ \t]*\(/y;
const commandLine = /\n[ \t]*(?!(?:AND|OR|NOT)\b)(?=[A-Za-z_]\w*[ \t]*\()/g;
const blank = /\s+|#(?!\[=*\[)[^\n]*/y;
const bracketOpening = /#?\[(=*)\[\n?/y;
const quoteOrEscape = /["\\]/g;
// What a template engine fills in before CMake sees the file.
const placeholder = /\{\{.{1,200}?\}\}|<%.{1,200}?%>/;
// An unquoted argument may hold $(make_variables) and "quoted stretches" within one line.
const unquotedStretch = /\$\(\w*\)|\\[^]|"(?:[^"\\\n()#]|\\.|\$\(\w*\)){0,2000}"|[^\s()#"\\${<]+|[${<]/;
const unquotedOrPlaceholder = new RegExp(`${placeholder.source}|${unquotedStretch.source}`, "y");
const special = new RegExp(String.raw`\\[^]|\$(ENV|CACHE|)\{|\}|(${placeholder.source})`, "g");
const escapes: Record<string, string> = { n: "\n", t: "\t", r: "\r", "\n": "", ";": "\\;" };

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

/** Where the first line after `offset` that starts like a command does so. */
export function nextCommandLine(text: string, offset: number): number {
  return matchAt(commandLine, text, offset) ? commandLine.lastIndex : text.length;
}

/** Passes over white space and comments. */
export function skipBlank(text: string, offset: number): number {
  for (;;) {
    if (matchAt(blank, text, offset)) offset = blank.lastIndex;
    else {
      const end = text[offset] === "#" ? bracketAt(text, offset)?.end : undefined;
      if (end === undefined) return offset;
      offset = end;
    }
  }
}

function bracketAt(text: string, offset: number): { from: number; to: number; end?: number } | undefined {
  const match = matchAt(bracketOpening, text, offset);
  if (!match) return undefined;
  const from = bracketOpening.lastIndex;
  const closing = `]${match[1]}]`;
  const to = text.indexOf(closing, from);
  return { from, to, end: to < 0 ? undefined : to + closing.length };
}

function closingQuote(text: string, offset: number): number | undefined {
  for (let match; (match = matchAt(quoteOrEscape, text, offset)); offset = match.index + 2) {
    if (match[0] === '"') return match.index;
  }
  return undefined;
}

/** The command at `start`. Tree-sitter's grammar is not used: it cuts some arguments differently from CMake. */
export function readCommand(file: SourceFile, start: number): Command | undefined {
  const { path, text } = file;
  const name = matchAt(opening, text, start)?.[1]?.toLowerCase();
  if (!name) return undefined;
  let offset = opening.lastIndex;
  const args: Argument[] = [];
  const add = (quoted: boolean, parts: Part[], end: number) => {
    args.push({ quoted, parts, span: { file: path, start: offset, end } });
    offset = end;
  };

  for (let depth = 0; ;) {
    const previousEnd = offset;
    offset = skipBlank(text, offset);
    const character = text[offset];
    if (character === ")" && depth === 0) return { name, args, span: { file: path, start, end: offset + 1 } };
    const bracket = character === "[" ? bracketAt(text, offset) : undefined;
    if (character === "(" || character === ")") {
      depth += character === "(" ? 1 : -1;
      add(false, plain(file, offset, offset + 1), offset + 1);
    } else if (bracket) {
      if (bracket.end === undefined) break;
      add(true, plain(file, bracket.from, bracket.to), bracket.end);
    } else if (character === '"') {
      const end = closingQuote(text, offset + 1);
      if (end === undefined || isRunaway(text.slice(offset, end + 2))) break;
      add(true, partsOf(file, offset + 1, end), end + 1);
    } else {
      let end = offset;
      for (let match; (match = matchAt(unquotedOrPlaceholder, text, end));) end += match[0].length;
      const startsCommand = text[end] === "(" && matchAt(commandLine, text.slice(previousEnd, end + 1), 0);
      if (end === offset || startsCommand) break;
      add(false, partsOf(file, offset, end), end);
    }
  }

  const limit = nextCommandLine(text, start);
  const end = start + text.slice(start, limit).trimEnd().length;
  const kept = args.filter(({ span }) => span.end <= end);
  return { name, args: kept, span: { file: path, start, end }, unfinished: true };
}

/** Whether a string, given with the character after it, was closed by a quote that opens one in a later command. */
function isRunaway(string: string): boolean {
  return /"[^\s)]$/.test(string.slice(-2)) && matchAt(commandLine, string, 0) !== null;
}

function plain({ path, text }: SourceFile, start: number, end: number): Literal[] {
  return start < end ? [{ kind: "literal", text: text.slice(start, end), span: { file: path, start, end } }] : [];
}

function partsOf(file: SourceFile, start: number, end: number): Part[] {
  const content = file.text.slice(start, end);
  if (!matchAt(special, content, 0)) return plain(file, start, end);
  const open: { reference: Reference; outer: Part[] }[] = [];
  let parts: Part[] = [];
  let done = start;
  for (let match, from = 0; (match = matchAt(special, content, from));) {
    from = special.lastIndex;
    const [token] = match;
    const span = { file: file.path, start: start + match.index, end: start + from };
    if (token === "}" ? open.length === 0 : token.startsWith("$") && open.length >= limits.nesting) continue;
    parts.push(...plain(file, done, span.start));
    done = span.end;
    if (match[2]) parts.push(...unknown(span));
    else if (token.startsWith("\\")) {
      const text = escapes[token.charAt(1)] ?? token.charAt(1);
      if (text) parts.push({ kind: "literal", text, span });
    } else if (token === "}") {
      const closed = open.pop();
      if (closed) [closed.reference.span.end, parts] = [span.start, closed.outer];
    } else {
      const store = match[1] as Reference["store"];
      const reference: Reference = { kind: "reference", store, name: [], span: { ...span, start: span.end, end } };
      parts.push(reference);
      open.push({ reference, outer: parts });
      parts = reference.name;
    }
  }
  parts.push(...plain(file, done, end));
  return open[0]?.outer ?? parts;
}
