import { equals, opaque, setting, standIn } from "../../values/conditions";
import type { Guard } from "../../values/guard";
import { meaningOf } from "../../values/strings";
import { concatAll, forgotten, isForgotten, mapPieces, somePiece, symbol, unknown } from "../../values/text";
import type { Meaning, Plain, Symbolic, Text } from "../../values/text";

/** The name under which a symbol is tested, so that two tests of one value agree. */
interface Subject {
  name: string;
  /** Whether whoever builds chooses the value, and whether it is true when they do not. */
  choice?: { byDefault?: boolean };
}

const subjects = new WeakMap<Symbolic, Subject>();
let unnamed = 0;

function subjectOf(piece: Symbolic): Subject {
  const subject = subjects.get(piece) ?? { name: `~${unnamed++}` };
  subjects.set(piece, subject);
  return subject;
}

export function namedSymbol(meaning: Meaning, subject: Subject): Plain {
  const piece: Symbolic = { kind: "symbol", meaning };
  subjects.set(piece, subject);
  return [piece];
}

export function hasSymbol(text: Text): boolean {
  return somePiece(text, (piece) => piece.kind === "symbol");
}

/** Whether an item of a list may really be any number of items. A path with an unknown part is taken for one. */
export function isOpenEnded(item: Text): boolean {
  const meaning = meaningOf(item);
  return !!meaning && meaning.is !== "rocm-root";
}

/** A name that is the same for the same test of the same values. */
export function identityOf(test: string, ...operands: Plain[]): string {
  const names = operands.map((form) =>
    form.map((piece) => (piece.kind === "literal" ? piece.text : `<${subjectOf(piece).name}>`)).join(""),
  );
  return `${names.join(" ")} ${test}`;
}

/** A test that we cannot answer. */
export function question(test: string, ...operands: Plain[]): Guard {
  return (operands.some(isForgotten) ? standIn : opaque)(identityOf(test, ...operands));
}

export function isSymbolTrue(piece: Symbolic): Guard {
  const { name, choice } = subjectOf(piece);
  if (choice) return setting(name, choice.byDefault);
  return piece.meaning.is === "version" && !piece.meaning.part ? true : question("is true", [piece]);
}

/** Whether text with symbols in it equals a known string. */
export function equalsString(form: Plain, string: string): Guard {
  const first = form[0];
  const last = form.at(-1);
  if (first?.kind === "literal" && !string.startsWith(first.text)) return false;
  if (last?.kind === "literal" && !string.endsWith(last.text)) return false;
  if (form.some((piece) => piece.kind === "literal" && !string.includes(piece.text))) return false;
  const subject = form.length === 1 && first?.kind === "symbol" ? subjectOf(first) : undefined;
  if (!subject?.choice) return question(`is ${string}`, form);
  return string === "" ? setting(`${subject.name} is empty`, true) : equals(subject.name, string);
}

function edited(meaning: Meaning): Meaning {
  return meaning.is === "input" && !meaning.edited ? { ...meaning, edited: true } : meaning;
}

/** The text with each input or unknown made a value of its own, as after a change that may or may not touch it. */
export function renewed(text: Text): Text {
  if (!hasSymbol(text)) return text;
  return mapPieces(text, (piece) =>
    piece.kind === "literal" || piece.meaning.is === "rocm-root" || piece.meaning.is === "version"
      ? [piece]
      : symbol(edited(piece.meaning), piece.span),
  );
}

/** Any one of the items that a symbol stands for. */
export function oneOf(item: Text): Text {
  return meaningOf(item)?.is === "targets" ? symbol({ is: "targets" }) : renewed(item);
}

const isFromOutside = (piece: Plain[number]) =>
  piece.kind === "symbol" && ["input", "output"].includes(piece.meaning.is);

/** What is left of a text after a change that we cannot follow: which inputs and commands it came from. */
export function derivedFrom(text: Text): Text {
  if (isForgotten(text) && !somePiece(text, isFromOutside)) return forgotten();
  const origins = new Set<Meaning>();
  somePiece(text, (piece) => {
    if (piece.kind === "symbol" && isFromOutside(piece)) origins.add(piece.meaning);
    return false;
  });
  return origins.size > 0 ? concatAll([...origins].map((meaning) => symbol(edited(meaning)))) : unknown();
}

const indices = new WeakSet<Plain[number]>();

/** The position at which a search found something: unknown, but not negative. */
export function foundIndex(): Plain {
  const index = unknown();
  index.forEach((piece) => indices.add(piece));
  return index;
}

export function isFoundIndex([piece, ...others]: Plain): boolean {
  return !!piece && others.length === 0 && indices.has(piece);
}
