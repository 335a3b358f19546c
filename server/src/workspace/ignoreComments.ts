import type { Format } from "../formats/format";
import type { SourceFile } from "../languages/source";

interface Exemption {
  codes: string[];
  start: number;
  end: number;
}

const directive = /rocm-lint:[ \t]*ignore(-file)?[ \t]+([a-z\d-]+(?:[ \t]*,[ \t]*[a-z\d-]+)*)/g;

function exemptionsOf(file: SourceFile, format: Format): Exemption[] {
  const { text } = file;
  const lineEnd = (offset: number) => (text.includes("\n", offset) ? text.indexOf("\n", offset) : text.length);

  return [...text.matchAll(directive)].flatMap((match) => {
    const start = text.lastIndexOf("\n", match.index) + 1;
    const before = text.slice(start, match.index);
    if (!before.includes(format.commentMarker)) return [];
    const codes = (match[2] ?? "").split(",").map((code) => code.trim());
    if (match[1]) return { codes, start: 0, end: text.length };
    let end = lineEnd(match.index);
    if (before.trimStart().startsWith(format.commentMarker)) {
      // Further comments and blank lines may stand between it and its statement.
      while (end < text.length) {
        const line = text.slice(end + 1, lineEnd(end + 1));
        const indent = line.search(/\S/);
        if (indent >= 0 && !line.startsWith(format.commentMarker, indent)) {
          return { codes, start, end: lineEnd(Math.max(format.statementEnd(file, end + 1 + indent) - 1, end + 1)) };
        }
        end = lineEnd(end + 1);
      }
    }
    return { codes, start, end };
  });
}

const known = new WeakMap<SourceFile, Exemption[]>();

export function isIgnored(file: SourceFile, format: Format, code: string, offset: number): boolean {
  const exemptions = known.get(file) ?? exemptionsOf(file, format);
  known.set(file, exemptions);
  return exemptions.some(({ codes, start, end }) => codes.includes(code) && start <= offset && offset <= end);
}
