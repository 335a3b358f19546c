import { always } from "../../../values/guard";
import { asString, cut, mapCharacters, outline, replace, slice, trim } from "../../../values/strings";
import {
  concat,
  concatAll,
  either,
  empty,
  isPlain,
  literal,
  mapForms,
  narrow,
  somePiece,
  unknown,
} from "../../../values/text";
import type { Plain, Text } from "../../../values/text";
import { assign, assignUnknown, forEachName, setVariable, startingValue } from "../assign";
import { take, withOperations, type Arg, type Commands, type Handler } from "../call";
import { captured, compare, keepCaptures, operators } from "../comparisons";
import { listOf } from "../lists";
import { findAll, patternOf, type Match } from "../patterns";
import { derivedFrom, foundIndex, question, renewed } from "../symbols";
import { summarisedText } from "../summary";
import { computed, dependsOnVersion } from "../versions";
import { readTemplateText } from "./templates";

const joined = (args: Arg[]) => listOf(args, empty);
const isAscii = (string: string) => Buffer.byteLength(string) === string.length;

/** Applies a change of known text to every form, and to what depends only on the version. */
export function rewritten(text: Text, change: (form: Plain, string: string) => Text | undefined): Text {
  return mapForms(text, (form) => {
    const known = asString(form);
    if (known !== undefined) return change(form, known) ?? unknown();
    return computed(form, (string) => asString(change(literal(string), string) ?? unknown())) ?? derivedFrom(form);
  });
}

export function changeCase(text: Text, toUpper: boolean): Text {
  const change = (letters: string) => (toUpper ? letters.toUpperCase() : letters.toLowerCase());
  return renewed(mapCharacters(text, (characters) => characters.replace(/[A-Za-z]+/g, change)));
}

function substituted(replacement: Plain, form: Plain, match: Match): Text | undefined {
  const parts: Text[] = [];
  let done = 0;
  for (const { 1: escaped = "", index } of (asString(replacement) ?? "").matchAll(/\\([^]?)/g)) {
    const range = /\d/.test(escaped) ? match[Number(escaped)] : undefined;
    if (!range && escaped !== "n" && escaped !== "\\") return undefined;
    parts.push(slice(replacement, done, index), range ? slice(form, ...range) : literal(escaped === "n" ? "\n" : "\\"));
    done = index + 2;
  }
  return concatAll([...parts, slice(replacement, done)]);
}

export function replaceMatches(text: Text, source: Text, replacement: Text): Text {
  const pattern = patternOf(asString(source));
  if (!pattern || !isPlain(replacement)) return derivedFrom(text);
  return rewritten(text, (form, string) => {
    const parts: (Text | undefined)[] = [];
    let done = 0;
    const found = findAll(pattern, string);
    for (const match of found ?? []) {
      const [start, end] = match[0] ?? [done, done];
      parts.push(slice(form, done, start), substituted(replacement, form, match));
      done = end;
    }
    return found && parts.every((part) => part !== undefined) ? concatAll([...parts, slice(form, done)]) : undefined;
  });
}

/** An operation with `count` operands before the name of its result, and its input after that. */
function producing(count: number, produce: (operands: Text[], input: Text) => Text): Handler {
  return ({ args, span }, evaluation) => {
    const [taken, rest] = take(args, count + 1);
    const operands = taken.slice(0, count).map((arg) => arg?.value ?? empty);
    assign(taken[count], produce(operands, joined(rest)), span, evaluation);
  };
}

/** An operation whose input comes first. An unquoted input may be empty, so the others are counted from the end. */
function converting(count: number, convert: (input: Text, operands: Text[]) => Text): Handler {
  return ({ args, span }, evaluation) => {
    const operands = args.slice(-1 - count, -1).map(({ value }) => value);
    assign(args.at(-1), convert(listOf(args.slice(0, -1 - count)), operands), span, evaluation);
  };
}

const adding =
  (combine: (old: Text, added: Text) => Text): Handler =>
  ({ args, span }, evaluation) => {
    const [[target], rest] = take(args, 1);
    forEachName(target, evaluation, (name) => {
      const old = narrow(startingValue(name.name, evaluation), evaluation.flow.guard);
      if (rest.length > 0) setVariable(name, summarisedText(combine(old, joined(rest))), span, evaluation);
    });
  };

function replaceText([old = empty, replacement = empty]: Text[], input: Text): Text {
  const wanted = asString(old);
  if (!wanted) return wanted === "" ? input : derivedFrom(input);
  const hasVersion = somePiece(input, (piece) => dependsOnVersion([piece]));
  return hasVersion
    ? rewritten(input, (form) => replace(form, wanted, replacement))
    : renewed(replace(input, wanted, replacement));
}

const regexOperations: Commands = {
  MATCH(call, evaluation) {
    const [[source], rest] = take(call.args, 2);
    const pattern = patternOf(source?.word);
    keepCaptures(joined(rest), pattern, evaluation);
    producing(1, (_, input) => captured(input, pattern, 0))(call, evaluation);
  },
  MATCHALL(call, evaluation) {
    keepCaptures(empty, undefined, evaluation);
    producing(1, ([source = empty], input) => {
      const pattern = patternOf(asString(source));
      return rewritten(input, (form, string) => {
        const found = pattern && findAll(pattern, string);
        return found && listOf(found.map(([range = [0, 0]]) => always(slice(form, range[0], range[1]))));
      });
    })(call, evaluation);
  },
  REPLACE(call, evaluation) {
    keepCaptures(empty, undefined, evaluation);
    producing(2, ([source = empty, replacement = empty], input) => replaceMatches(input, source, replacement))(
      call,
      evaluation,
    );
  },
};

const unknownResult: Handler = ({ args, span }, evaluation) => {
  const resultIsFirst = /^(JSON|UUID|TIMESTAMP|MD5|SHA.*)$/.test(args[0]?.word ?? "");
  assignUnknown([resultIsFirst ? args[1] : args.at(-1)], span, evaluation);
};

const operations: Commands = {
  APPEND: adding((old, added) => concat(old, added)),
  PREPEND: adding((old, added) => concat(added, old)),
  CONCAT: producing(0, (_, input) => input),
  JOIN({ args, span }, evaluation) {
    const [[glue, target], rest] = take(args, 2);
    const separator = glue?.value ?? empty;
    const items = rest.map((arg) =>
      arg.word === undefined && !arg.written.quoted ? { ...arg, value: replace(arg.value, ";", separator) } : arg,
    );
    assign(target, listOf(items, separator), span, evaluation);
  },
  REPLACE: producing(2, replaceText),
  CONFIGURE({ args: [input, target, ...options], span }, evaluation) {
    readTemplateText(input?.value ?? empty, evaluation);
    const value = mapForms(input?.value ?? empty, (form) => {
      const parts = cut(form, "@");
      const isName = (part: Plain, at: number) => at % 2 === 0 || /^\w+$/.test(outline(part));
      const isSimple = parts.length % 2 === 1 && parts.every(isName) && !/[$#\uFFFC]/.test(outline(form));
      if (!isSimple || options.some(({ word }) => word !== "@ONLY")) return unknown(span);
      return concatAll(parts.map((part, at) => (at % 2 ? evaluation.read(outline(part)) : part)));
    });
    assign(target, value, span, evaluation);
  },
  REGEX: withOperations(regexOperations, unknownResult),
  TOUPPER: converting(0, (input) => changeCase(input, true)),
  TOLOWER: converting(0, (input) => changeCase(input, false)),
  STRIP: converting(0, (input) => mapForms(input, (form) => trim(form))),
  LENGTH: converting(0, (input) =>
    mapForms(input, (form) => computed(form, (string) => String(Buffer.byteLength(string))) ?? unknown()),
  ),
  MAKE_C_IDENTIFIER: converting(0, (input) =>
    rewritten(input, (_, string) => (isAscii(string) ? literal(string.replace(/^(?=\d)|\W/g, "_")) : undefined)),
  ),
  SUBSTRING: converting(2, (input, numbers) => {
    const [start = NaN, length = NaN] = numbers.map((number) => Number(asString(number) || NaN));
    return rewritten(input, (form, string) =>
      isAscii(string) && start >= 0 && length >= -1
        ? slice(form, start, length < 0 ? undefined : start + length)
        : undefined,
    );
  }),
  FIND(call, evaluation) {
    const backwards = call.args.at(-1)?.word === "REVERSE";
    converting(1, (input, [part = empty]) =>
      mapForms(input, (form) => {
        const wanted = asString(part);
        if (wanted === undefined) return unknown();
        const position = (string: string) => (backwards ? string.lastIndexOf(wanted) : string.indexOf(wanted));
        const known = computed(form, (string) => (isAscii(string) ? String(position(string)) : undefined));
        return known ?? either(question("contains", form, literal(wanted)), foundIndex(), literal("-1"));
      }),
    )({ ...call, args: backwards ? call.args.slice(0, -1) : call.args }, evaluation);
  },
  COMPARE({ args, span }, evaluation) {
    const [[relation, left, right, target]] = take(args, 4);
    const differs = relation?.word === "NOTEQUAL";
    const operator = operators.get(`STR${differs ? "EQUAL" : relation?.word}`);
    if (!operator || !left || !right) return assignUnknown([args.at(-1)], span, evaluation);
    const holds = compare(operator, left.value, right.value);
    assign(target, either(holds, literal(differs ? "0" : "1"), literal(differs ? "1" : "0")), span, evaluation);
  },
};

export const stringCommands: Commands = { string: withOperations(operations, unknownResult) };
