import { contains, type Span } from "../../values/span";
import { somePiece, type Text } from "../../values/text";
import type { Renderings, Site } from "../editing";
import { insertion, lineEnd } from "../edits";

/** The value of an argument on a command line: what follows its "=", up to a blank outside an expansion. */
const value =
  /^[^=\s]*=((?:[$%]?\{(?:[^{}\n]|\{[^{}\n]*\})*\}|[$%]\([^()\n]*\)|[^\s"'\\(){}&|<>])+)(?=\s|(?<!;)\\\n\s|\\n|["')}&|<>]|$)/d;

/** Quotes the value of the argument that starts at `list`, as a shell needs it, also inside a string of a recipe. */
export function* quoteForShell({ file, lexicon, unit }: Site, { span: list }: { span: Span }): Renderings {
  const rest = file.text.slice(list.start, lineEnd(file.text, list.start) + 1);
  const [from, to] = value.exec(rest)?.indices?.[1] ?? [];
  if (from === undefined || to === undefined) return;
  // A last semicolon ends the command. One before anything but a further target may do so too.
  const written = rest.slice(from, to).replace(/;+$/, "");
  if (/;(?!gfx|[$%{])/.test(written)) return;
  const start = list.start + from;
  const span = { file: file.path, start, end: start + written.length };
  // Quotes around a macro that brings its own on some branch would cancel those.
  if (unit.carriers.some((each) => contains(span, each.span) && holdsQuote(each.value))) return;
  const string = lexicon.stretchAt(file, list.start);
  // In a string with three quotes, a double quote does harm only at its end.
  const opening = string && /^\w*("""|")/.exec(file.text.slice(string.start, string.end))?.[1];
  const inDoubleQuotes = opening === '"' || (opening === '"""' && file.text[span.end] === '"');
  const quote = !inDoubleQuotes ? '"' : written.includes("$") ? '\\"' : "'";
  yield [insertion(file, span.start, quote), insertion(file, span.end, quote)];
}

function holdsQuote(text: Text): boolean {
  return somePiece(text, (piece) => piece.kind === "literal" && /["']/.test(piece.text));
}
