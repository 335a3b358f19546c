import { isApproximate, isDecision, whereAmong, type Guard } from "./guard";
import type { Span } from "./span";
import { alternatives, concatAll, isForgotten, isPlain, literal, mapForms, mapPieces } from "./text";
import type { Literal, Meaning, Plain, Symbolic, Text } from "./text";

/** Stands for a symbolic piece in `outline`. */
export const HOLE = "\uFFFC";

/** The characters of a text that is wholly known. */
export function asString(text: Text): string | undefined {
  let result = "";
  for (const piece of text) {
    if (piece.kind !== "literal") return undefined;
    result += piece.text;
  }
  return result;
}

/** The characters of a text, with one HOLE for each symbol or choice. Its offsets are those of `slice`. */
export function outline(text: Text): string {
  let result = "";
  for (const piece of text) result += piece.kind === "literal" ? piece.text : HOLE;
  return result;
}

/** The meaning of a text that is one symbol. */
export function meaningOf(text: Text): Meaning | undefined {
  return text.length === 1 && text[0]?.kind === "symbol" ? text[0].meaning : undefined;
}

export function sliceLiteral(piece: Literal, start: number, end: number): Plain {
  if (start === 0 && end === piece.text.length) return [piece];
  const { text, span } = piece;
  const exact = span && span.end - span.start === text.length;
  return literal(
    text.slice(start, end),
    exact ? { file: span.file, start: span.start + start, end: span.start + end } : span,
  );
}

export function slice(text: Plain, start: number, end?: number): Plain;
export function slice(text: Text, start: number, end?: number): Text;
export function slice(text: Text, start: number, end = Infinity): Text {
  const pieces: Text[number][] = [];
  let offset = 0;
  for (const piece of text) {
    if (offset >= end) break;
    const length = piece.kind === "literal" ? piece.text.length : 1;
    if (offset + length > start) {
      if (piece.kind !== "literal") pieces.push(piece);
      else pieces.push(...sliceLiteral(piece, Math.max(0, start - offset), Math.min(length, end - offset)));
    }
    offset += length;
  }
  return pieces;
}

export function trim(text: Plain): Plain;
export function trim(text: Text): Text;
export function trim(text: Text): Text {
  const characters = outline(text);
  return slice(text, characters.length - characters.trimStart().length, characters.trimEnd().length);
}

/** Cuts at every `separator`, keeping empty parts. */
export function cut(text: Plain, separator: string): Plain[] {
  const parts: Plain[] = [];
  let current: Plain[number][] = [];
  const characters = outline(text);
  let offset = 0;
  let next = separator === "" ? -1 : characters.indexOf(separator);
  let skipTo = 0;
  for (const piece of text) {
    const end = offset + (piece.kind === "literal" ? piece.text.length : 1);
    if (piece.kind === "symbol") current.push(piece);
    else {
      for (; next >= 0 && next < end; next = characters.indexOf(separator, skipTo)) {
        parts.push([...current, ...sliceLiteral(piece, Math.max(skipTo - offset, 0), next - offset)]);
        current = [];
        skipTo = next + separator.length;
      }
      if (skipTo < end) current.push(...sliceLiteral(piece, Math.max(skipTo - offset, 0), piece.text.length));
    }
    offset = end;
  }
  return [...parts, current];
}

/** Replaces `old` in the known pieces, and as the separator of symbolic targets. Other symbols stay as they are. */
export function replace(text: Text, old: string, replacement: Text): Text {
  const inKnown = (run: Plain) =>
    concatAll(cut(run, old).flatMap((part, index) => (index ? [replacement, part] : [part])));
  const inSymbol = (piece: Symbolic): Text => {
    if (piece.meaning.is !== "targets" || piece.meaning.separator !== old) return [piece];
    const separator = asString(replacement);
    return [{ ...piece, meaning: separator === undefined ? { is: "unknown" } : { ...piece.meaning, separator } }];
  };
  // One character cannot straddle two pieces, so choices need not be multiplied out.
  const replaced =
    old.length === 1
      ? mapPieces(text, (piece) => (piece.kind === "literal" ? inKnown([piece]) : [piece]))
      : mapForms(text, inKnown);
  return mapPieces(replaced, (piece) => (piece.kind === "symbol" ? inSymbol(piece) : [piece]));
}

/** Changes characters, as upper-casing does, and keeps where they were written. */
export function mapCharacters(text: Text, change: (characters: string) => string): Text {
  return mapPieces(text, (piece) => (piece.kind === "literal" ? literal(change(piece.text), piece.span) : [piece]));
}

/** The guard under which a test of plain text holds. */
export function guardWhere(text: Text, test: (form: Plain) => Guard): Guard {
  // What a reader asks of a value that it has forgotten must not pass for a condition that is free to hold.
  const answer = (form: Plain) => {
    const guard = test(form);
    return isDecision(guard) && isForgotten(form) && !isApproximate(guard) ? "unknown" : guard;
  };
  return isPlain(text) ? answer(text) : whereAmong(alternatives(text), answer);
}

/** Where a text was written: its longest run of known pieces that stand together in a file, else its first symbol. */
export function spanOf(text: Text): Span | undefined {
  const length = (span?: Span) => (span ? span.end - span.start : -1);
  let longest: Span | undefined, run: Span | undefined;
  for (const piece of text) {
    const span = piece.kind === "literal" ? piece.span : undefined;
    run = span && run?.file === span.file && run.end === span.start ? { ...run, end: span.end } : span;
    if (length(run) > length(longest)) longest = run;
  }
  return longest ?? text.find((piece): piece is Symbolic => piece.kind === "symbol" && !!piece.span)?.span;
}

/** The span that holds exactly these characters, so that a fix may replace it. */
export function exactSpanOf(text: Text): Span | undefined {
  const span = spanOf(text);
  const fits = text.every((piece) => piece.kind === "literal" && piece.span?.file === span?.file);
  return span && fits && span.end - span.start === asString(text)?.length ? span : undefined;
}
