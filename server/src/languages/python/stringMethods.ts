import { or, type Guard } from "../../values/guard";
import { split } from "../../values/lists";
import {
  asString,
  cut,
  guardWhere,
  HOLE,
  mapCharacters,
  meaningOf,
  outline,
  replace,
  slice,
} from "../../values/strings";
import { concatAll, empty, literal, symbol, type Plain, type Text } from "../../values/text";
import { itemsOf } from "./collections";
import { joined, textOf } from "./conversions";
import { braceFormat } from "./formatting";
import type { Python } from "./python";
import {
  argument,
  boolean,
  integer,
  item,
  unknownItems,
  numberOf,
  sequence,
  stringOf,
  text,
  tupleOf,
  unknownValue,
} from "./values";
import type { Call, Item, Value } from "./values";

type Method = (python: Python, self: Text, call: Call) => Value | undefined;

const whitespace = " \t\n\r\v\f";

/** A method that needs all the characters, and at most one argument, which is known text. */
function ofKnown(apply: (self: string, other: string, form: Plain) => Value): Method {
  return (python, self, call) => {
    const other = call.args.length === 0 ? "" : stringOf(argument(call, 0));
    if (other === undefined || call.args.length > 1) return undefined;
    return python.eachForm(self, (form) => {
      const known = asString(form);
      return known === undefined || /[^\0-\x7f]/.test(known) ? unknownValue() : apply(known, other, form);
    });
  };
}

function stripping(left: boolean, right: boolean): Method {
  return (python, self, call) => {
    const given = argument(call, 0);
    const characters = !given || given.kind === "none" ? whitespace : stringOf(given);
    if (characters === undefined) return undefined;
    return python.eachForm(self, (form) => {
      const all = outline(form);
      let [start, end] = [0, all.length];
      while (left && start < end && characters.includes(all.charAt(start))) start++;
      while (right && start < end && characters.includes(all.charAt(end - 1))) end--;
      return text(slice(form, start, end));
    });
  };
}

function affixTest(method: "startsWith" | "endsWith"): Method {
  return (python, self, call) => {
    const given = argument(call, 0);
    if (!given || call.args.length > 1) return undefined;
    const affixes = given.kind === "sequence" ? itemsOf(python, given) : [{ value: given, guard: true }];
    const test = (form: Plain, affix?: string) => {
      const runs = outline(form).split(HOLE);
      const edge = runs.at(method === "startsWith" ? 0 : -1) ?? "";
      const isDecided = affix !== undefined && (runs.length === 1 || edge.length >= affix.length);
      return isDecided ? edge[method](affix) : python.flow.undecidable();
    };
    const anyAffix = (form: Plain) =>
      affixes.reduce<Guard>(
        (found, { value, guard }) => or(found, test(form, guard === true ? stringOf(value) : undefined)),
        false,
      );
    return boolean(guardWhere(self, anyAffix));
  };
}

/** A part with a symbol in it may be several parts. */
function partItem(part: Text, separators: string): Item {
  const meaning = meaningOf(part);
  if (meaning?.is === "targets" && meaning.separator && separators.includes(meaning.separator)) {
    return { value: text(symbol({ is: "targets" })), guard: true, many: true };
  }
  const isOne = asString(part) !== undefined || (meaning?.is === "targets" && !meaning.tuple);
  return { value: text(part), guard: true, many: !isOne };
}

function splitting(fromRight: boolean): Method {
  return (python, self, call) => {
    const given = argument(call, 0, "sep");
    const separator = !given || given.kind === "none" ? undefined : (stringOf(given) ?? "");
    const most = numberOf(argument(call, 1, "maxsplit") ?? integer(-1));
    if (separator === "" || most === undefined || (fromRight && separator?.length !== 1)) return undefined;
    return python.eachForm(self, (form) => {
      const meaning = meaningOf(form);
      if (meaning?.is === "version" && !meaning.part && separator === "." && most < 0) {
        const known = (["major", "minor"] as const).map((part) => item(text(symbol({ ...meaning, part }))));
        return sequence("list", [...known, unknownItems()]);
      }
      let parts: Text[] = separator ? cut(form, separator) : split(form, whitespace).map(({ value }) => value);
      if (most >= 0) {
        if (!separator || asString(form) === undefined) return unknownValue();
        const kept = Math.max(parts.length - most, 1);
        const rest = (fromRight ? parts.splice(0, kept) : parts.splice(-kept)).flatMap((part, index) =>
          index ? [literal(separator), part] : [part],
        );
        parts = fromRight ? [concatAll(rest), ...parts] : [...parts, concatAll(rest)];
      }
      return sequence(
        "list",
        parts.map((part) => partItem(part, separator ?? whitespace)),
      );
    });
  };
}

function partitioned(form: Plain, at: number, length: number): Value {
  return tupleOf(text(slice(form, 0, at)), text(slice(form, at, at + length)), text(slice(form, at + length)));
}

export const stringMethods: Record<string, Method> = {
  format: (python, self, call) => text(braceFormat(python, self, call)),
  join: (python, self, call) =>
    python.each(argument(call, 0) ?? unknownValue(), (elements) =>
      text(joined(python, itemsOf(python, elements), self, call.span)),
    ),
  replace(python, self, call) {
    const [old, replacement] = [stringOf(argument(call, 0)), argument(call, 1)];
    if (!old || !replacement || call.args.length > 2) return undefined;
    // Whoever edits the text of a tuple is taking its brackets and quotes out.
    const meaning = meaningOf(self);
    if (meaning?.is === "targets" && meaning.tuple) return undefined;
    return text(replace(self, old, textOf(python, replacement, call.span)));
  },
  upper: (_, self) => text(mapCharacters(self, (characters) => characters.toUpperCase())),
  lower: (_, self) => text(mapCharacters(self, (characters) => characters.toLowerCase())),
  strip: stripping(true, true),
  lstrip: stripping(true, false),
  rstrip: stripping(false, true),
  startswith: affixTest("startsWith"),
  endswith: affixTest("endsWith"),
  split: splitting(false),
  splitlines: (_, self) => (meaningOf(self)?.is === "output" ? sequence("list", [partItem(self, "\n")]) : undefined),
  // The only bytes that are known are those that a program prints.
  decode: (_, self) => text(self),
  rsplit: splitting(true),
  partition: ofKnown((self, other, form) =>
    partitioned(form, self.includes(other) ? self.indexOf(other) : self.length, other.length),
  ),
  rpartition: ofKnown((self, other, form) =>
    self.includes(other)
      ? partitioned(form, self.lastIndexOf(other), other.length)
      : tupleOf(text(empty), text(empty), text(form)),
  ),
  removeprefix: ofKnown((self, other, form) => text(self.startsWith(other) ? slice(form, other.length) : form)),
  removesuffix: ofKnown((self, other, form) =>
    text(self.endsWith(other) ? slice(form, 0, self.length - other.length) : form),
  ),
  find: ofKnown((self, other) => integer(self.indexOf(other))),
  isdigit: ofKnown((self) => boolean(/^\d+$/.test(self))),
};
