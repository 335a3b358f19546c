import { TextDocument, type Range } from "vscode-languageserver-textdocument";
import { perFile } from "../languages/source";
import type { Span } from "../values/span";
import type { Project } from "./project";

/** Turns a file's offsets into lines and columns, and back. */
export const linesOf = perFile((file) => TextDocument.create(file.path, "", 0, file.text));

/** Lines and columns from 0, the columns in UTF-16 units. */
export function rangeOf(project: Project, span: Span): Range {
  const lines = linesOf(project.files.sources.get(span.file) ?? project.root);
  return { start: lines.positionAt(span.start), end: lines.positionAt(span.end) };
}
