import { severities } from "../../rules/rule";
import type { Entry, Location, Report } from "../report";

const widestExcerpt = 160;

/** A file's control characters must not reach the terminal as such. */
export function printable(text: string): string {
  return text.replace(/(?!\t)\p{Cc}/gu, "\uFFFD");
}

function place({ file, line, column }: Location): string {
  return `${file}:${line}:${column}`;
}

/** Blanks as wide as `text` is in a terminal. */
function blanksFor(text: string): string {
  const wide = /[\p{Emoji_Presentation}\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]/u;
  return Array.from(text.replace(/\p{M}/gu, ""), (each) => (each === "\t" ? each : wide.test(each) ? "  " : " ")).join(
    "",
  );
}

function describe(entry: Entry): string {
  const { source, line, column, endLine, endColumn } = entry;
  const from = source.length > widestExcerpt ? Math.max(0, column - 1 - widestExcerpt / 2) : 0;
  const excerpt = source.slice(from, from + widestExcerpt);
  const marked = excerpt.slice(column - 1 - from, endLine === line ? endColumn - 1 - from : undefined);
  const gutter = String(line).padStart(5);
  return [
    `${place(entry)}: ${entry.severity}: ${entry.message} [${entry.code}]`,
    `${gutter} | ${excerpt}`,
    `${blanksFor(gutter)} | ${blanksFor(excerpt.slice(0, column - 1 - from))}${"^".repeat(blanksFor(marked).length || 1)}`,
    ...entry.related.map((related) => `  ${place(related)}: note: ${related.message}`),
  ]
    .map(printable)
    .join("\n");
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 || noun === "information" ? "" : "s"}`;
}

export function text({ files, findings }: Report): string {
  const counts = severities.flatMap((severity) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    return count > 0 ? counted(count, severity) : [];
  });
  return [...findings.map(describe), `${counts.join(", ") || "No findings"} in ${counted(files, "file")}.`].join(
    "\n\n",
  );
}
