import type { YAMLError } from "yaml";
import { ReadingStopped } from "../../values/limits";
import type { Span } from "../../values/span";
import { HOLE, outline, slice, spanOf } from "../../values/strings";
import { concatAll } from "../../values/text";
import type { Reading } from "../format";
import type { Segment } from "./jinja/template";
import { parseYaml } from "./tree";

/** Tells the user where a recipe is no valid YAML, unless our own rendering of its Jinja may be to blame. */
export function noteInvalidYaml(segments: Segment[], { budget }: Reading): void {
  if (budget.stop) return;
  const fault = firstFault(segments);
  if (!fault) return;
  // Both sides of an undecided condition are rendered, and need not fit together. The author's fault stays without them.
  const certain = segments.filter(({ guard }) => guard === true);
  if (certain.length < segments.length && firstFault(certain)?.span.start !== fault.span.start) return;
  budget.place = fault.span;
  budget.noteStop(new ReadingStopped(`text that is no valid YAML (${fault.reason})`));
}

function firstFault(segments: Segment[]): { span: Span; reason: string } | undefined {
  const text = concatAll(segments.map(({ value }) => value));
  const source = outline(text);
  const [error] = parseYaml(source).errors;
  if (!error || isTolerated(error, source)) return undefined;
  const [start, end] = error.pos;
  // An unknown value that starts a line may be any piece of YAML.
  const mayBeStructure = source
    .slice(0, end)
    .split("\n")
    .some((line) => line.trimStart().startsWith(HOLE));
  if (mayBeStructure || source.slice(start, end).includes(HOLE)) return undefined;
  const at = Math.min(start, source.trimEnd().length - 1);
  const span = spanOf(slice(text, at, at + 1));
  return span && { span, reason: error.message.replace(/^./, (first) => first.toLowerCase()) };
}

// What our parser rejects and conda's takes: each message, with what must follow its place.
const tolerated: [RegExp, RegExp][] = [
  [/^Comments must be separated/, /^/],
  // Quotes and brackets may close on a line of any indentation.
  [/^Missing closing 'quote/, /^(?:[^']|'')*'[ \t]*(?:#|\n|$)/],
  [/^Missing closing "quote/, /^(?:[^"\\]|\\[^])*"[ \t]*(?:#|\n|$)/],
  [/must be sufficiently indented/, /^[^[{]*[\]}]/],
];

function isTolerated({ message, pos: [start] }: YAMLError, source: string): boolean {
  return tolerated.some(([kind, rest]) => kind.test(message) && rest.test(source.slice(start)));
}
