import type { SourceFile } from "../languages/source";
import type { Lexicon } from "./lexicon";

/** How far back a position can be recognised. It bounds the cost of patterns that are anchored at their end. */
const reach = 2000;

export interface Enclosure {
  bracket: string;
  /** What stands before the bracket, such as the name of a call. */
  head: string;
  /** From the bracket to the cursor, without comments. */
  inside: string;
}

/** What leads up to the start of a word. Nothing after it counts, since that may not be typed yet. */
export interface Cursor {
  /** The text before it, without comments. */
  before: string;
  /** The part of `before` on its line. */
  line: string;
  inComment: boolean;
  inString: boolean;
  /** The brackets that are open, innermost first. */
  enclosures: Enclosure[];
}

export function cursorAt(source: SourceFile, lexicon: Lexicon, offset: number): Cursor {
  // One more character shows whether a string or a comment is still open.
  const file = { ...source, text: `${source.text.slice(0, offset)}x` };
  const code = lexicon.code(file);
  const between = (start: number, end: number) =>
    file.text.slice(start, end).replace(/\S/g, (character, at) => (code[start + at] === " " ? " " : character));
  const before = between(Math.max(0, offset - reach), offset);
  const kind = lexicon.stretchAt(file, offset)?.kind;
  return {
    before,
    line: before.slice(before.lastIndexOf("\n") + 1),
    inComment: kind === "comment",
    inString: kind === "string",
    enclosures: lexicon
      .around(file, offset)
      .slice(0, 8)
      .map(({ open }) => ({
        bracket: code.charAt(open),
        head: between(Math.max(0, open - 200), open),
        inside: between(open + 1, Math.min(offset, open + reach)),
      })),
  };
}
