import { concatAll, literal, type Text } from "../../values/text";
import { spanIn, written, type SourceFile } from "../source";
import type { SyntaxNode } from "../treeSitter";

const escapes: Record<string, string> = { n: "\n", t: "\t", r: "\r" };

/** The text of a quoted or an indented string. `interpolate` gives that of a `${...}`. */
export function stringText(file: SourceFile, node: SyntaxNode, interpolate: (hole: SyntaxNode) => Text): Text {
  const isIndented = node.type === "indented_string_expression";
  const indent = isIndented ? indentOf(file, node) : 0;
  return concatAll(
    node.children.flatMap((part) => {
      if (part.type === "interpolation") return [interpolate(part)];
      if (part.type === "string_fragment") {
        return isIndented ? unindented(file, node, part, indent) : [written(file, part.start, part.end)];
      }
      if (part.type !== "escape_sequence") return [];
      const sequence = file.text.slice(part.start, part.end);
      const letter = sequence.slice(sequence.indexOf("\\") + 1);
      return [literal(sequence === "'''" ? "''" : (escapes[letter] ?? letter), spanIn(file, part))];
    }),
  );
}

/** The least indentation of the lines that hold anything. */
function indentOf(file: SourceFile, node: SyntaxNode): number {
  const content = node.children
    .slice(1, -1)
    .map(({ type, start, end }) => (type === "string_fragment" ? file.text.slice(start, end) : "x"));
  let least = Infinity;
  for (const [spaces] of content.join("").matchAll(/^ *(?=[^ \n])/gm)) least = Math.min(least, spaces.length);
  return least;
}

function unindented(file: SourceFile, node: SyntaxNode, part: SyntaxNode, indent: number): Text[] {
  const [isFirst, isLast] = [part.start === node.start + 2, part.end === node.end - 2];
  const lines = file.text.slice(part.start, part.end).split(/(?<=\n)/);
  let start = part.start;
  return lines.map((line, index) => {
    const end = start + line.length;
    const startsLine = index > 0 || isFirst;
    const isDropped = (isFirst && index === 0 && /^ *\n$/.test(line)) || (isLast && index > 0 && /^ *$/.test(line));
    const skipped = isDropped ? line.length : startsLine ? Math.min(indent, line.search(/[^ ]|$/)) : 0;
    const text = written(file, start + skipped, end);
    start = end;
    return text;
  });
}
