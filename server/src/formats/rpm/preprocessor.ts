import { written, perFile, spanIn, type SourceFile } from "../../languages/source";
import { equals, opaque } from "../../values/conditions";
import { and, anyOf, not, type Guard } from "../../values/guard";
import { split } from "../../values/lists";
import type { Span } from "../../values/span";
import { asString, guardWhere, outline, replace, slice, trim } from "../../values/strings";
import { alternatives, literal, mapForms, somePiece, type Plain, type Text } from "../../values/text";
import type { Reading } from "../format";
import { Expander, type Listener } from "./macros/expander";
import { expressionGuard } from "./macros/expressions";
import { identity } from "./macros/outside";
import { MacroTable } from "./macros/table";
import { parseBlocks, type Block, type Clause, type Conditional } from "./syntax/blocks";
import type { Range } from "./syntax/macros";

export const blocksOf = perFile(({ text }) => parseBlocks(text));

/** Commented-out definitions count too: they are switches that the author left for others. */
const ownNamesOf = perFile(
  ({ text }) => new Set(Array.from(text.matchAll(/[%#](?:global|define)\s+(\w+)/g), ([, name = ""]) => name)),
);

/** The start of a line that cannot expand to a section's header: text, a directory, or an attribute of a file. */
const plainStart = /^\s*([^%\s]|$|%\{?_|%(dir|doc|license|config|attr|ghost|exclude)\b)/;
/** rpm expands the macros in a comment too. */
const remark = /^[ \t]*(#[^%]*)?\n$/;
const hasEffect = /%[{?!]*(global|define|undefine|bcond|load|lua|expand)/;

export interface LineListener extends Listener {
  /** Expanded text that is in effect: none, one or several lines. `span` is the line that it came from. */
  lines(text: Text, span: Span): void;
  /** The expression of an `%if`, before its macros are expanded. */
  tested?(condition: Text, isFirstClause: boolean): void;
  /** Whether it has no use for the text of the current section. */
  skipsText?(): boolean;
  /** Whether it has no use for comments and blank lines here. */
  skipsRemarks?(): boolean;
}

/** Gives the expanded text of a range, and the place in the file that it stands for. */
type Source = (range: Range) => { text: Text; span: Span };

/** Expands a spec line by line and follows its conditionals. */
export class Preprocessor {
  readonly table: MacroTable;
  readonly expander: Expander;
  /** The expressions of the conditionals around the current line, as they are written. */
  readonly enclosing: { text: Text; holds: boolean }[] = [];

  constructor(
    private readonly file: SourceFile,
    private readonly reading: Reading,
    private readonly listener: LineListener,
  ) {
    this.table = new MacroTable(reading.flow, ownNamesOf(file));
    this.expander = new Expander(this.table, reading, listener);
  }

  run(): void {
    this.blocks(blocksOf(this.file), (range) => {
      const isLine = this.file.text[range.end - 1] === "\n";
      const span = spanIn(this.file, { start: range.start, end: range.end - Number(isLine) });
      this.reading.budget.step(span);
      return { text: this.expander.expand(written(this.file, range.start, range.end)), span };
    });
  }

  private blocks(blocks: Block[], source: Source, isGenerated = false): void {
    for (const block of blocks) {
      if (block.kind === "conditional") {
        this.conditional(block, block.clauses, source, isGenerated);
        continue;
      }
      if (!isGenerated && this.isIdle(block)) continue;
      const { text, span } = source(block);
      if (isGenerated || !hasKeyword(text)) this.listener.lines(text, span);
      else this.generated(text, span);
    }
  }

  /** Whether a line need not be expanded, since neither its text nor an effect of its macros matters. */
  private isIdle({ start, end }: Range): boolean {
    const line = this.file.text.slice(start, end);
    if (!this.listener.skipsText?.()) return remark.test(line) && !!this.listener.skipsRemarks?.();
    return plainStart.test(line) && !hasEffect.test(line);
  }

  /** Macros may expand to conditionals and to the headers of sections. */
  private generated(text: Text, span: Span): void {
    for (const { guard, value } of alternatives(text)) {
      const source: Source = ({ start, end }) => ({ text: slice(value, start, end), span });
      this.reading.flow.when(guard, () => this.blocks(parseBlocks(outline(value)), source, true));
    }
  }

  private conditional(block: Conditional, [clause, ...rest]: Clause[], source: Source, isGenerated: boolean): void {
    if (!clause) return;
    const { flow, budget } = this.reading;
    const isExpression = !isGenerated && /^(el)?if$/.test(clause.keyword);
    const text = isExpression ? written(this.file, clause.condition.start, clause.condition.end) : undefined;
    if (text) this.listener.tested?.(text, clause.keyword === "if");
    const side = (holds: boolean, run: () => void) => () => {
      if (text) this.enclosing.push({ text, holds });
      run();
      if (text) this.enclosing.pop();
    };
    // Until its %endif is typed, a false condition would hide the rest of the file.
    const condition = clause.keyword === "else" || this.condition(clause, source);
    budget.nested(() =>
      flow.branch(
        condition === false && !block.closed ? flow.undecidable() : condition,
        side(true, () => this.blocks(clause.body, source, isGenerated)),
        side(false, () => this.conditional(block, rest, source, isGenerated)),
      ),
    );
  }

  private condition({ keyword, condition }: Clause, source: Source): Guard {
    const text = mapForms(source(condition).text, joinLines);
    if (keyword === "if" || keyword === "elif") return expressionGuard(text, this.reading);
    const subject = /(arch|os)$/.exec(keyword)?.[0];
    if (!subject) return opaque(`%${keyword} holds`);
    const matches = (word: Plain) => {
      const name = asString(word)?.toLowerCase();
      if (name === undefined) return opaque(`${subject} in ${identity(word)}`);
      return subject === "os" ? name === "linux" : equals(subject, name);
    };
    const listed = anyOf(split(text, " \t\n,").map(({ guard, value }) => and(guard, guardWhere(value, matches))));
    return keyword.startsWith("ifn") ? not(listed) : listed;
  }
}

function hasKeyword(text: Text): boolean {
  return somePiece(text, (piece) => piece.kind === "literal" && /(^|\n)[ \t]*%[a-z]{2}/i.test(piece.text));
}

function joinLines(text: Plain): Text {
  return trim(outline(text).includes("\\\n") ? replace(text, "\\\n", literal(" ")) : text);
}
