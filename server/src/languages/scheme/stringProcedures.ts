import type { Span } from "../../values/span";
import { asString, mapCharacters, replace, trim } from "../../values/strings";
import { empty, literal } from "../../values/text";
import { partOf, testStrings } from "../functional/comparisons";
import { itemsOf, joined, splitText } from "../functional/lists";
import { boolean, eitherValue, number, string, stringOf, text, textOf, unknown } from "../functional/values";
import type { Value } from "../functional/values";
import { Atom } from "./data";
import { format } from "./format";
import type { Scheme } from "./interpreter";

const none = unknown();

export function provideStringProcedures(scheme: Scheme): void {
  const test =
    (holds: (a: string, b: string) => boolean) =>
    ([a = none, b = none]: Value[]) =>
      boolean(testStrings(scheme, a, b, holds));
  const part =
    (range: (length: number, first: number, second?: number) => [number, number]) =>
    ([whole = none, ...bounds]: Value[]) => {
      const [first, second] = bounds.map((bound) => (bound.kind === "number" ? bound.number : NaN));
      if (first === undefined || Number.isNaN(first + (second ?? 0))) return unknown();
      return text(partOf(whole, ({ length }) => range(length, first, second)));
    };
  const order =
    (holds: (a: string, b: string) => boolean) =>
    ([a = none, b = none]: Value[], site: Span) => {
      scheme.orderedAsStrings(a, b, site);
      return boolean(testStrings(scheme, a, b, holds));
    };
  const asText = (args: Value[]) => (args.length === 1 ? text(textOf(args[0])) : unknown());

  scheme.provideVariadic({ "string-append": (args) => text(joined(args, empty)) });
  scheme.provideProcedures({
    "string-join": ([items, separator, grammar]) =>
      grammar ? unknown() : text(joined(itemsOf(items), separator ? textOf(separator) : literal(" "))),
    "string-concatenate": ([items]) => text(joined(itemsOf(items), empty)),
    "string-split": ([whole, separator]) => {
      const character = separator instanceof Atom ? asString(separator.toText()) : undefined;
      return character ? splitText(textOf(whole), character) : unknown();
    },
    "string-replace-substring": ([whole, old, replacement]) => {
      const characters = stringOf(old);
      return characters ? text(replace(textOf(whole), characters, textOf(replacement))) : unknown();
    },
    "string-upcase": ([whole]) => text(mapCharacters(textOf(whole), (each) => each.toUpperCase())),
    "string-downcase": ([whole]) => text(mapCharacters(textOf(whole), (each) => each.toLowerCase())),
    "string-trim-both": (args) => (args.length === 1 ? text(trim(textOf(args[0]))) : unknown()),
    substring: part((length, start, end = length) => [start, end]),
    "string-take": part((_, count) => [0, count]),
    "string-drop": part((length, count) => [count, length]),
    "string-drop-right": part((length, count) => [0, length - count]),
    "string<?": order((a, b) => a < b),
    "string<=?": order((a, b) => a <= b),
    "string>?": order((a, b) => a > b),
    "string>=?": order((a, b) => a >= b),
    "string-prefix?": test((prefix, whole) => whole.startsWith(prefix)),
    "string-suffix?": test((suffix, whole) => whole.endsWith(suffix)),
    "string-contains": ([whole = none, inner = none]) => {
      const [a, b] = [stringOf(whole), stringOf(inner)];
      if (a === undefined || b === undefined) return unknown();
      return eitherValue(a.includes(b), number(a.indexOf(b)), boolean(false));
    },
    "string-null?": ([whole = none]) => boolean(testStrings(scheme, whole, string(""), (a, b) => a === b)),
    "string->number": (args) => {
      const digits = args.length === 1 ? (stringOf(args[0]) ?? "") : "";
      return /^\d+$/.test(digits) ? number(Number(digits)) : unknown();
    },
    "number->string": asText,
    "symbol->string": asText,
    format: ([port, template, ...args]) =>
      port?.kind === "boolean" && port.guard === false ? text(format(template, args)) : unknown(),
  });
}
