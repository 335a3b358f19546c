import type { Span } from "../../../values/span";
import type { Piece, Plain, Symbolic } from "../../../values/text";

const macroNames = new WeakMap<Piece, string>();
const serials = new WeakMap<Piece, number>();
let nextSerial = 0;

/** The value of a macro that the spec has not defined. It remembers the name, since the spec may define it later. */
export function outsideValue(name: string, span?: Span): Plain {
  const piece: Symbolic = { kind: "symbol", meaning: { is: "unknown" }, span };
  macroNames.set(piece, name);
  return [piece];
}

export function outsideName(piece: Piece | undefined): string | undefined {
  return piece && macroNames.get(piece);
}

/** A name that two texts share only if they have the same value, so that the same test twice is the same guard. */
export function identity(text: Plain): string {
  const ofSymbol = (piece: Symbolic) => {
    if (!serials.has(piece)) serials.set(piece, nextSerial++);
    return `%{${outsideName(piece) ?? serials.get(piece)}}`;
  };
  return text.map((piece) => (piece.kind === "literal" ? piece.text : ofSymbol(piece))).join("");
}
