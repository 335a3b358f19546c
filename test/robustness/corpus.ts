import { readFileSync } from "node:fs";
import { kindOf } from "../../server/src/formats";
import { rules } from "../../server/src/rules";
import { recipes } from "../editing/recipes";

const examples = ["mistakes/CMakeLists.txt", "mistakes/mistakes.spec", "saxpy/CMakeLists.txt"];

/** The project's own files of a recipe's format: that recipe with mistakes, the rules' examples and `examples/`. */
export function corpusOf(recipe) {
  const files = [
    { file: recipe.file, text: withMistakes(recipe) },
    ...rules.map(({ example }) => ({ file: example.file, text: example.failing })),
    ...examples.map((file) => ({ file, text: readFileSync(`examples/${file}`, "utf8") })),
  ];
  return files.filter(({ file }) => kindOf(file) === kindOf(recipe.file)).map(({ text }) => text);
}

/** With a misspelt target and an undeclared library. */
export function withMistakes({ text, needs }) {
  return text({ needs }).replace("gfx1030", "gfx924");
}

export const eachFormat = recipes.map((recipe) => [recipe.format, recipe]);
