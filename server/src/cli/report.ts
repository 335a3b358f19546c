import { relative, sep } from "node:path";
import type { Finding, Severity } from "../rules/rule";
import type { Span } from "../values/span";
import { linesOf, rangeOf } from "../workspace/positions";
import type { Project } from "../workspace/project";

/** The path is relative to the working directory; lines and columns start at 1. */
export interface Location {
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export interface Entry extends Location {
  severity: Severity;
  code: string;
  message: string;
  related: (Location & { message: string })[];
  /** The text of `line`. */
  source: string;
}

export interface Report {
  files: number;
  findings: Entry[];
}

function locationOf(project: Project, span: Span): Location {
  const { start, end } = rangeOf(project, span);
  return {
    file: relative(".", span.file).replaceAll(sep, "/"),
    line: start.line + 1,
    column: start.character + 1,
    endLine: end.line + 1,
    endColumn: end.character + 1,
  };
}

export function entryOf(project: Project, { span, severity, code, message, related = [] }: Finding): Entry {
  const location = locationOf(project, span);
  const line = location.line - 1;
  const lines = linesOf(project.files.sources.get(span.file) ?? project.root);
  return {
    ...location,
    severity,
    code,
    message,
    related: related.map((each) => ({ ...locationOf(project, each.span), message: each.message })),
    source: lines.getText({ start: { line, character: 0 }, end: { line, character: Infinity } }),
  };
}
