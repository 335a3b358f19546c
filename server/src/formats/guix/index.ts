import type { Value } from "../../languages/functional/values";
import { isKeyword, spanOfDatum } from "../../languages/scheme/data";
import { syntaxOf } from "../../languages/scheme/syntax";
import type { SourceFile } from "../../languages/source";
import type { Format } from "../format";
import { guixEditing } from "./editing";
import { readGuix } from "./read";
import { mentionsRocm } from "./relevance";

/** The end of the first datum from `offset` on or, for a keyword, of its value. */
function statementEnd(file: SourceFile, offset: number): number {
  for (let level: Value[] = syntaxOf(file).forms; ;) {
    const index = level.findIndex((datum) => (spanOfDatum(datum)?.end ?? 0) > offset);
    const datum = level[index];
    if (datum?.kind !== "list" || (datum.span?.start ?? offset) >= offset) {
      return spanOfDatum(isKeyword(datum) ? level[index + 1] : datum)?.end ?? offset;
    }
    level = datum.items.map(({ value }) => value);
  }
}

export const format: Format = {
  grammars: [],
  concernsRocm: (file) => /\(\s*(guix|gnu\s+packages)[\s)]/.test(file.text) && mentionsRocm(file),
  read: readGuix,
  commentMarker: ";",
  statementEnd,
  editing: () => guixEditing,
};
