import type { Severity } from "../../rules/rule";
import type { Entry, Report } from "../report";

const commands: Record<Severity, string> = {
  error: "error",
  warning: "warning",
  information: "notice",
  hint: "notice",
};

// A line end would let a file's text start a workflow command of its own.
const asData = (text: string) => text.replace(/[%\p{Cc}]/gu, encodeURIComponent);
const asProperty = (text: string) => asData(text).replace(/[:,]/g, encodeURIComponent);

function annotation({ file, line, column, endLine, endColumn, severity, code, message, related }: Entry): string {
  // GitHub takes columns only within one line, and counts the last one in.
  const columns = line === endLine ? { col: column, endColumn: Math.max(column, endColumn - 1) } : {};
  const properties = Object.entries({ file, line, endLine, ...columns, title: code });
  const text = [message, ...related.map((each) => `${each.file}:${each.line}: ${each.message}`)].join("\n");
  const list = properties.map(([name, value]) => `${name}=${asProperty(String(value))}`).join(",");
  return `::${commands[severity]} ${list}::${asData(text)}`;
}

/** Workflow commands, which GitHub Actions shows as annotations of a pull request. */
export function github({ findings }: Report): string {
  return findings.map(annotation).join("\n");
}
