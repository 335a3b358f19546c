import { TextDocument, type Range } from "vscode-languageserver-textdocument";
import { perFile } from "../languages/source";
import type { Finding, Related } from "../rules/rule";
import type { Span } from "../values/span";
import type { Project } from "./project";

/** Turns a file's offsets into lines and columns, and back. */
export const linesOf = perFile((file) => TextDocument.create(file.path, "", 0, file.text));

/** Lines and columns from 0, the columns in UTF-16 units. */
export function rangeOf(project: Project, span: Span): Range {
  const lines = linesOf(project.files.sources.get(span.file) ?? project.root);
  return { start: lines.positionAt(span.start), end: lines.positionAt(span.end) };
}

/** A finding with lines and columns, which stands without its project. */
export interface Located extends Pick<Finding, "code" | "severity" | "message" | "span"> {
  range: Range;
  related: (Related & { range: Range })[];
}

export function located(project: Project, { code, severity, message, span, related = [] }: Finding): Located {
  const ranged = related.map((each) => ({ ...each, range: rangeOf(project, each.span) }));
  return { code, severity, message, span, range: rangeOf(project, span), related: ranged };
}
