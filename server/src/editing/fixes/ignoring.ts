import type { SourceFile } from "../../languages/source";
import type { Editing, Renderings } from "../editing";
import { insertion, lineAbove } from "../edits";
import type { Lexicon } from "../lexicon";

/** A comment above the line of a finding or, where the format wants it before a whole statement, further up. */
export function* ignoreHere(file: SourceFile, editing: Editing, offset: number, comment: string): Renderings {
  const { lexicon } = editing;
  const places = [offset, ...lexicon.around(file, offset).map(({ open }) => open)];
  const starts = new Set(
    places.map((place) => editing.statementStart?.(file, place) ?? lexicon.logicalLineStart(file, place)),
  );
  for (const start of starts) yield [lineAbove(file, start, comment)];
}

/** A comment below those that head the file, since tools look there for a licence or an interpreter. */
export function* ignoreInFile(file: SourceFile, lexicon: Lexicon, comment: string): Renderings {
  let end = 0;
  for (const stretch of lexicon.stretches(file)) {
    if (stretch.kind !== "comment" || stretch.start !== end || file.text[stretch.end] !== "\n") break;
    end = stretch.end + 1;
  }
  yield [insertion(file, end, `${comment}\n`)];
}
