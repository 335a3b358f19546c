import { limits } from "../../../values/limits";
import { brokenStatementEnd, logicalLineEnd } from "./brokenLines";
import type { Name, Range } from "./nodes";
import { Scanner, type Token } from "./scanner";

// Made once, since a stack trace costs more than a statement does.
const notValid = new SyntaxError("This is not valid Python");

// Each may have been scanned to the end of the file. What follows the last is left out.
const mostUnclosed = 20;

/** The state of one parse, and the way on after what is not valid. */
export class Parser extends Scanner {
  /** The half-typed statements and headers. */
  readonly lost: Range[] = [];
  /** Where the limit on nesting was first met. */
  tooDeep?: Range;
  private depth = 0;
  private unclosed = 0;

  at(token: Token): boolean {
    return this.token === token;
  }

  take(token: Token): boolean {
    if (this.token !== token) return false;
    this.next();
    return true;
  }

  expect(token: Token): void {
    if (!this.take(token)) this.fail();
  }

  name(): Name {
    const { word: name, start, end } = this;
    this.expect("name");
    return { kind: "name", start, end, name };
  }

  endLine(): void {
    if (this.token !== "line end") this.fail();
    this.startLine(this.end);
  }

  fail(): never {
    throw notValid;
  }

  descend(): void {
    if (++this.depth <= limits.nesting) return;
    this.tooDeep ??= { start: this.start, end: this.start + 1 };
    this.fail();
  }

  ascend(): void {
    this.depth--;
  }

  /** Undefined where the text is not what `parse` reads. */
  attempt<T>(parse: (parser: Parser) => T): T | undefined {
    const { depth } = this;
    try {
      return parse(this);
    } catch (error) {
      if (error !== notValid) throw error;
      this.depth = depth;
      return undefined;
    }
  }

  /** To read a part of the current line in another way. No bracket is open at `offset`. */
  goBackTo(offset: number): void {
    this.openBrackets = 0;
    this.resumeAt(offset);
  }

  /** Notes that what starts at `start` is lost, and goes to the line after it. */
  skipBroken(start: number, what: "statement" | "header"): void {
    let end = logicalLineEnd(this.text, start);
    if (end === undefined || end < this.start) this.unclosed++;
    end ??= brokenStatementEnd(this.text, start, what === "header");
    if (this.unclosed > mostUnclosed) end = this.text.length;
    this.lost.push({ start, end });
    this.previousEnd = end;
    this.startLine(end);
  }
}
