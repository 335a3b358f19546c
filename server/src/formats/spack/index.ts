import { statementEnd } from "../../languages/python/syntax";
import type { Format } from "../format";
import { spackEditing } from "./editing";
import { readRecipe } from "./read";

export const format: Format = {
  grammars: [],
  // Other tools have files of this name too.
  concernsRocm: ({ text }) => /^(from|import) +spack|^class \w+\([^)]*Package\b/m.test(text),
  read: readRecipe,
  commentMarker: "#",
  statementEnd,
  editing: () => spackEditing,
};
