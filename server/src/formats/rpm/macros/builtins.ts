import { always, not, type Guard } from "../../../values/guard";
import { asString, cut, guardWhere, mapCharacters, outline, replace, slice, spanOf } from "../../../values/strings";
import { concat, concatAll, either, empty, literal, mapForms, symbol, unknown } from "../../../values/text";
import type { Plain, Text } from "../../../values/text";
import { join } from "../../../values/lists";
import { QUOTE, spaced } from "./arguments";
import type { Expander } from "./expander";
import { expressionGuard, expressionText } from "./expressions";

/** Gets its arguments expanded: the text after a colon as one, or else each word. */
type Builtin = (words: Plain[], expander: Expander) => Text;

const flag = (guard: Guard) => either(guard, literal("1"), literal("0"));

/** A function of one argument that must be wholly known. */
function ofKnown(change: (characters: string, text: Plain, rest: (string | undefined)[]) => Text): Builtin {
  return ([text = empty, ...rest]) => {
    const characters = asString(text);
    return characters === undefined ? unknown(spanOf(text)) : change(characters, text, rest.map(asString));
  };
}

function isDefined(prefix: string, [name = empty]: Plain[], { table, reading }: Expander): Guard {
  return guardWhere(name, (form) => {
    const known = asString(form);
    return known === undefined ? reading.flow.undecidable() : table.isDefined(prefix + known);
  });
}

/** `--with` and `--without` turn a build condition from its default. */
function buildCondition(nameText: Plain | undefined, byDefault: Guard, expander: Expander): Text {
  const { table, reading } = expander;
  const name = asString(nameText ?? unknown());
  if (name === undefined) {
    table.isComplete = false;
    return empty;
  }
  table.claim(`with_${name}`);
  const enableWhere = (guard: Guard) => reading.flow.when(guard, () => table.define(`with_${name}`, literal("1")));
  reading.flow.branch(
    byDefault,
    () => enableWhere(not(table.isDefined(`_without_${name}`))),
    () => enableWhere(table.isDefined(`_with_${name}`)),
  );
  return empty;
}

function shrink(text: Plain): Text {
  const words = [...outline(text).matchAll(/\S+/g)];
  return spaced(words.map((match) => slice(text, match.index, match.index + match[0].length)));
}

/** Lua's string.sub: it counts from 1, and from the end where negative. */
function substring(characters: string, text: Plain, bounds: (string | undefined)[]): Text {
  const [first = NaN, last = -1] = bounds
    .map(Number)
    .map((bound) => (bound < 0 ? characters.length + bound + 1 : bound));
  if (Number.isNaN(first + last)) return unknown();
  return slice(text, Math.max(first - 1, 0), bounds.length > 1 ? Math.max(last, 0) : Infinity);
}

/** Lua's string.gsub, for a pattern that matches one string. */
function substitute(_: string, text: Plain, rest: (string | undefined)[]): Text {
  const [pattern = "", replacement = "%"] = rest;
  const isPlain = /^(%\W|[^%^$().[\]*+?-])+$/.test(pattern) && !replacement.includes("%");
  if (!isPlain || rest.length > 2) return unknown(spanOf(text));
  return replace(text, pattern.replace(/%(.)/gs, "$1"), literal(replacement));
}

const silent: Builtin = () => empty;
const pythonPackages: Builtin = (words) =>
  spaced(words.map(() => concat(literal("python3dist("), unknown(), literal(")"))));

export const builtins = new Map<string, Builtin>(
  Object.entries<Builtin>({
    expand: (words, expander) => expander.expand(spaced(words)),
    expr: (words, { reading }) => mapForms(spaced(words), (form) => expressionText(form, reading)),
    span: (words) => spaced(words),
    macrobody: ([name = empty], { table }) => {
      const { defined, body } = table.get(outline(name));
      return defined === true && body ? body : unknown(spanOf(name));
    },
    gsub: ofKnown(substitute),
    shrink: (words) => mapForms(spaced(words), shrink),
    quote: (words, { keepsQuotes }) =>
      keepsQuotes ? concat(literal(QUOTE), spaced(words), literal(QUOTE)) : spaced(words),
    shescape: (words) =>
      spaced(
        words.map((word) => concat(literal("'"), join(cut(word, "'").map(always), literal("'\\''")), literal("'"))),
      ),
    lower: ofKnown((_, text) => mapCharacters(text, (each) => each.toLowerCase())),
    upper: ofKnown((_, text) => mapCharacters(text, (each) => each.toUpperCase())),
    len: ofKnown((characters) => literal(String(Buffer.byteLength(characters)))),
    reverse: ofKnown((characters, text) => literal([...characters].reverse().join(""), spanOf(text))),
    sub: ofKnown(substring),
    rep: ([text = empty, count = empty, separator = empty], { reading }) => {
      const times = Number(/^\d+$/.exec(outline(count))?.[0]);
      if (Number.isNaN(times)) return unknown();
      reading.budget.step(undefined, times);
      return concatAll(Array.from({ length: times }, (_, index) => (index ? concat(separator, text) : text)));
    },
    basename: ofKnown((path, text) => (path.endsWith("/") ? unknown() : slice(text, path.lastIndexOf("/") + 1))),
    dirname: ofKnown((path, text) => (/[^/]\/[^/]+$/.test(path) ? slice(text, 0, path.lastIndexOf("/")) : unknown())),
    suffix: ofKnown((path, text) => (path.includes(".") ? slice(text, path.lastIndexOf(".") + 1) : empty)),
    getenv: ofKnown((name, text) =>
      symbol(name === "ROCM_PATH" ? { is: "rocm-root" } : { is: "input", name, from: "environment" }, spanOf(text)),
    ),
    echo: silent,
    warn: silent,
    error: (_, expander) => {
      expander.abort();
      return empty;
    },
    undefine: ([name = empty], { table }) => {
      table.undefine(outline(name));
      return empty;
    },
    load: ([file = empty], expander) => {
      expander.missed("a file of macros", spanOf(file));
      return empty;
    },
    defined: (words, expander) => flag(isDefined("", words, expander)),
    undefined: (words, expander) => flag(not(isDefined("", words, expander))),
    with: (words, expander) => flag(isDefined("with_", words, expander)),
    without: (words, expander) => flag(not(isDefined("with_", words, expander))),
    bcond: ([name, byDefault = empty], expander) =>
      buildCondition(name, expressionGuard(byDefault, expander.reading), expander),
    bcond_with: ([name], expander) => buildCondition(name, false, expander),
    bcond_without: ([name], expander) => buildCondition(name, true, expander),
    py3_dist: pythonPackages,
    python_module: pythonPackages,
  }),
);
