import { perFile, type SourceFile } from "../languages/source";
import type { Token } from "./editing";
import { lineStart, type Range } from "./edits";

export interface Stretch extends Range {
  kind: "comment" | "string";
}

export interface Bracket {
  open: number;
  /** The offset of its partner; absent while that is not typed yet. */
  close?: number;
}

const closers: Partial<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };

/** Stands for each character of a string in `code`. */
export const HIDDEN = "\u2063";

/** In double quotes, with backslash escapes. Like every string pattern, it takes the rest of the file if left open. */
export const doubleQuoted = /"[^"\\]*(?:\\[^][^"\\]*)*(?:"|\\?$(?![^]))/;

/**
 * Where a language's comments, strings and brackets are. That is all the structure that editing needs, and unlike a
 * syntax tree it survives half-typed text.
 */
export class Lexicon {
  readonly hasComments: boolean;
  private readonly pattern: RegExp;

  /** `escapes` match what only looks like the start of a comment, a string or a bracket. */
  constructor({ comments, strings, escapes = [] }: { comments: RegExp[]; strings: RegExp[]; escapes?: RegExp[] }) {
    const anyOf = (patterns: RegExp[]) => patterns.map(({ source }) => source).join("|") || "(?!)";
    this.pattern = new RegExp(`${anyOf(escapes)}|(?<comment>${anyOf(comments)})|(?<string>${anyOf(strings)})`, "gm");
    this.hasComments = comments.length > 0;
  }

  private readonly scan = perFile(({ text }) => {
    const stretches: Stretch[] = [];
    let [code, done] = ["", 0];
    for (const { index: start, groups, 0: found } of text.matchAll(this.pattern)) {
      const kind = groups?.comment ? "comment" : groups?.string ? "string" : undefined;
      if (kind) stretches.push({ kind, start, end: start + found.length });
      code += text.slice(done, start);
      if (kind) code += kind === "comment" ? found.replace(/[^\n]/g, " ") : HIDDEN.repeat(found.length);
      else code += found.replace(/[()[\]{}]/g, HIDDEN);
      done = start + found.length;
    }
    return { stretches, code: code + text.slice(done) };
  });

  /** All pairs, in the order in which they open. */
  readonly brackets = perFile((file) => {
    const code = this.code(file);
    const [all, open]: [Bracket[], Bracket[]] = [[], []];
    for (const { index, 0: character } of code.matchAll(/[()[\]{}]/g)) {
      const innermost = open.at(-1);
      if (closers[character]) {
        const bracket = { open: index };
        all.push(bracket);
        open.push(bracket);
      } else if (innermost && closers[code.charAt(innermost.open)] === character) {
        innermost.close = index;
        open.pop();
      }
    }
    return all;
  });

  stretches(file: SourceFile): Stretch[] {
    return this.scan(file).stretches;
  }

  /** The text with its comments blanked and its strings hidden. Offsets stay. */
  code(file: SourceFile): string {
    return this.scan(file).code;
  }

  /** The comment or the string that holds the character at `offset`. */
  stretchAt(file: SourceFile, offset: number): Stretch | undefined {
    return this.stretches(file).find(({ start, end }) => start <= offset && offset < end);
  }

  /** The brackets around `offset`, innermost first. */
  around(file: SourceFile, offset: number): Bracket[] {
    return this.brackets(file)
      .filter(({ open, close = Infinity }) => open < offset && offset <= close)
      .reverse();
  }

  /** The start of the line that holds `offset` or, where that continues a string or a line, of the first such line. */
  logicalLineStart(file: SourceFile, offset: number): number {
    const code = this.code(file);
    let start = lineStart(code, offset);
    while (code.endsWith("\\\n", start)) start = lineStart(code, start - 1);
    return start;
  }
}

/** The comments and strings of a file, and what `patterns` match in the rest. The first pattern to match wins. */
export function tokensIn(
  file: SourceFile,
  lexicon: Lexicon,
  patterns: Partial<Record<Token["type"], RegExp>>,
): Token[] {
  const any = Object.entries(patterns).map(([type, { source }]) => `(?<${type}>${source})`);
  const words = Array.from(
    lexicon.code(file).matchAll(new RegExp(any.join("|"), "g")),
    ({ index, 0: word, groups }) => ({
      type: Object.keys(patterns).find((type) => groups?.[type]) as Token["type"],
      start: index,
      end: index + word.length,
    }),
  );
  const stretches = lexicon.stretches(file).map(({ kind, start, end }) => ({ type: kind, start, end }));
  return [...words, ...stretches].sort((a, b) => a.start - b.start);
}
