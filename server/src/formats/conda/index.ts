import { basename, dirname, join } from "node:path";
import { statementEnd } from "../../languages/shell/parser";
import type { SourceFile } from "../../languages/source";
import type { Format } from "../format";
import { condaEditing } from "./editing";
import { readConda, recipeFiles } from "./read";

/** The end of the line at `offset`, with the lines that are indented further. */
function entryEnd({ text }: SourceFile, offset: number): number {
  const indent = offset - text.lastIndexOf("\n", offset - 1) - 1;
  const next = new RegExp(`(?<!\\\\)\\n {0,${indent}}\\S`, "g");
  next.lastIndex = offset;
  return next.exec(text)?.index ?? text.length;
}

export const format: Format = {
  grammars: [],
  rootsOf: (path) => (recipeFiles.includes(basename(path)) ? [] : recipeFiles.map((name) => join(dirname(path), name))),
  read: readConda,
  commentMarker: "#",
  statementEnd: (file, offset) => (file.path.endsWith(".sh") ? statementEnd : entryEnd)(file, offset),
  editing: condaEditing,
};
