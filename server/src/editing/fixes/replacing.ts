import { findVariable } from "../../catalog/variables";
import type { Unit } from "../../model/model";
import type { Remedy } from "../../rules/rule";
import { contains, spanKey, type Span } from "../../values/span";
import { somePiece, type Text } from "../../values/text";
import { overlaps } from "../edits";

export type Replacement = Extract<Remedy, { intent: "replace" }>;

/** What a replacement takes out of the text of its file. */
export function replacedSpan(source: string, { span, old, text }: Replacement): Span | undefined {
  const written = source.slice(span.start, span.end);
  if (old === undefined || old === written) {
    const leavesGap = text === "" && source[span.start - 1] === " " && /[\s)]/.test(source.charAt(span.end));
    return leavesGap ? { ...span, start: span.start - 1 } : span;
  }
  const [word, ...others] = [...written.matchAll(/[\w:.+-]+/g)].filter(([each]) => each === old);
  if (!word || others.length > 0) return undefined;
  return { file: span.file, start: span.start + word.index, end: span.start + word.index + old.length };
}

/**
 * Whether the text at `span` reaches consumers of different kinds, so that what mends one may break another unseen:
 * one variable that names both the C++ compiler and the HIP compiler, say.
 */
export function isShared(units: Unit[], span: Span): boolean {
  // The name of a target means the same to all.
  const entries = units.flatMap(({ gpuLists }) => gpuLists.flatMap(({ entries }) => entries));
  if (entries.some((entry) => contains(entry.span, span))) return false;

  const holdsIt = (text: Text) => holdsSpan(text, span);
  const consumers = new Map<string, string>();
  for (const { settings, flags, programs } of units) {
    for (const { name, scope, value, span: place } of settings) {
      const isReadOutside = name.startsWith("CMAKE_") || findVariable(name) || !["variable", "cache"].includes(scope);
      const kind = findVariable(name)?.targets ? "targets" : name.replace(/^(CMAKE_)?(CXX|HIP)_STANDARD$/, "standard");
      if (isReadOutside && holdsIt(value)) consumers.set(`${spanKey(place)} ${name}`, kind);
    }
    const isOfSetting = (place: Span) => [...consumers.keys()].some((key) => key.startsWith(`${spanKey(place)} `));
    for (const flag of flags.filter(({ text }) => holdsIt(text))) {
      if (!isOfSetting(flag.span)) consumers.set(spanKey(flag.span), `flag ${flag.language}`);
    }
    for (const program of programs) if (overlaps(program.span, span)) consumers.set(spanKey(program.span), "program");
  }
  return new Set(consumers.values()).size > 1;
}

/** Whether `span` is a list of targets in a variable that other code reads too, and may split in its own way. */
export function hasOtherReaders(units: Unit[], span: Span): boolean {
  const entries = units.flatMap(({ gpuLists }) => gpuLists.flatMap(({ entries }) => entries));
  if (new Set(entries.filter((entry) => contains(span, entry.span)).map(({ id }) => id)).size < 2) return false;
  const holders = units.flatMap(({ carriers }) => carriers).filter(({ value }) => holdsSpan(value, span));
  // One is its definition, and one is the use that is at fault.
  return new Set(holders.map((each) => spanKey(each.span))).size > 2;
}

function holdsSpan(text: Text, span: Span): boolean {
  return somePiece(text, (piece) => piece.kind === "literal" && !!piece.span && overlaps(piece.span, span));
}
