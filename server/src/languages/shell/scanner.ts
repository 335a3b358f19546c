import type { Budget } from "../../values/budget";
import type { Span } from "../../values/span";
import { HOLE, outline, slice, sliceLiteral, spanOf } from "../../values/strings";
import type { Choice, Text } from "../../values/text";

/** What the scanners of one script share. */
export interface Scanning {
  budget: Budget;
  broken: boolean;
  /** Set on the second try at a broken script: a quote reaches past its line only if it closes plausibly. */
  wary: boolean;
}

/** A position in traced text, which is read by its outline. */
export class Scanner {
  readonly characters: string;
  at = 0;
  /** Where a word met a choice that holds more than words. */
  fork?: number;
  /** The here-documents that start at the next line. */
  readonly documents: { delimiter: string; text: Text }[] = [];
  private readonly starts: number[] = [];

  /** `forks` counts how often the commands around this text were multiplied out. */
  constructor(
    private readonly text: Text,
    readonly scanning: Scanning,
    readonly forks = 0,
  ) {
    this.characters = outline(text);
    let offset = 0;
    for (const piece of text) {
      this.starts.push(offset);
      offset += piece.kind === "literal" ? piece.text.length : 1;
    }
  }

  get done(): boolean {
    return this.at >= this.characters.length;
  }

  peek(ahead = 0): string {
    return this.characters.charAt(this.at + ahead);
  }

  /** What a sticky pattern matches here. */
  sees(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    return pattern.test(this.characters) ? this.characters.slice(this.at, pattern.lastIndex) : undefined;
  }

  take(what: RegExp | string): string | undefined {
    if (typeof what === "string" && !this.characters.startsWith(what, this.at)) return undefined;
    const taken = typeof what === "string" ? what : this.sees(what);
    this.at += taken?.length ?? 0;
    return taken;
  }

  /** Takes a closing bracket or keyword, and notes if it is missing. */
  close(what: RegExp | string): void {
    if (this.take(what) === undefined) this.scanning.broken = true;
  }

  lineEnd(): number {
    const end = this.characters.indexOf("\n", this.at);
    return end < 0 ? this.characters.length : end;
  }

  /** Skips blanks, continuations and a comment. */
  skipBlanks(): void {
    while (this.take(/[ \t\r]+|\\\n/y));
    if (this.peek() === "#") this.at = this.lineEnd();
  }

  /** Skips line ends too, and the here-documents that follow them. */
  skipLines(): void {
    for (this.skipBlanks(); this.take("\n"); this.skipBlanks()) {
      for (const document of this.documents.splice(0)) {
        const start = this.at;
        for (let line; !this.done && line !== document.delimiter; this.take("\n")) {
          line = this.take(/[^\n]*/y)?.replace(/^[\s\uFFFC]+/, "");
        }
        document.text = this.slice(start);
      }
    }
  }

  slice(start: number, end = this.at): Text {
    if (start >= end) return [];
    const first = this.pieceAt(start);
    const offset = this.starts[first] ?? 0;
    const piece = this.text[first];
    if (piece?.kind === "literal" && end - offset <= piece.text.length) {
      return sliceLiteral(piece, start - offset, end - offset);
    }
    return slice(this.text.slice(first, this.pieceAt(end - 1) + 1), start - offset, end - offset);
  }

  span(start: number, end = this.at): Span | undefined {
    return spanOf(this.slice(start, end));
  }

  choiceAt(offset: number): Choice | undefined {
    const piece = this.characters.charAt(offset) === HOLE ? this.text[this.pieceAt(offset)] : undefined;
    return piece?.kind === "choice" ? piece : undefined;
  }

  private pieceAt(offset: number): number {
    let low = 0;
    let high = this.starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}
