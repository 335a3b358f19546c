import { shellLexicon, startsShellVariable } from "../../../editing/dialects";
import type { Editing } from "../../../editing/editing";
import { Lexicon } from "../../../editing/lexicon";
import type { SourceFile } from "../../../languages/source";
import { depend, listAtEnd } from "./depend";
import { statementStart } from "./entries";

const yamlLexicon = new Lexicon({
  comments: [/(?<![^\s])#.*/],
  strings: [/(?<!\w)'[^'\n]*'?/, /"(?:[^"\\\n]|\\.)*"?/],
});

const recipeEditing: Editing = {
  lexicon: yamlLexicon,
  ecosystem: "conda",
  bareWords: true,
  expects: {
    package: ({ line, before }) => /^\s*(-|(then|else):) +["']?$/.test(line) && listAtEnd(before) !== undefined,
    environmentVariable: startsShellVariable,
  },
  statementStart,
  depend,
};

const scriptEditing: Editing = {
  lexicon: shellLexicon,
  ecosystem: "conda",
  bareWords: true,
  expects: { environmentVariable: startsShellVariable },
};

export function condaEditing({ path }: SourceFile): Editing {
  return path.endsWith(".sh") ? scriptEditing : recipeEditing;
}
