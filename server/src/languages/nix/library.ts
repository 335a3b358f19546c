import { always, and, anyOf, not, under } from "../../values/guard";
import type { Span } from "../../values/span";
import { asString, mapCharacters, replace, slice, trim } from "../../values/strings";
import { concat, either, empty, literal, mapForms, unknown as unknownText, type Text } from "../../values/text";
import { contains, partOf, testStrings, versionAtLeast, versionPart } from "../functional/comparisons";
import { append, appended, elementAt, exactly, filtered, itemsOf, joined, splitText } from "../functional/lists";
import { boolean, eitherValue, list, listOf, number, Procedure, string, stringOf } from "../functional/values";
import { text, textOf, unknown, type Item, type Value } from "../functional/values";
import { Attributes, attributesOf, nothing, setOf, updated } from "./attributes";
import type { Nix } from "./interpreter";
import { same } from "./operators";

/** A function of `arity` arguments, which it takes one at a time. */
export function curried(arity: number, run: (args: Value[], site: Span) => Value, given: Value[] = []): Procedure {
  return new Procedure(([argument], site) => {
    const args = [...given, argument?.value ?? unknown()];
    return args.length < arity ? curried(arity, run, args) : run(args, site);
  });
}

export function flattened(nix: Nix, value: Value): readonly Item[] {
  if (value.kind === "choice") {
    return [
      ...under(value.condition, flattened(nix, value.yes)),
      ...under(not(value.condition), flattened(nix, value.no)),
    ];
  }
  if (value.kind !== "list") return [always(value)];
  nix.budget.step(undefined, value.items.length);
  return nix.budget.nested(() =>
    value.items.flatMap((item): Item | readonly Item[] => {
      if (item.many) return item;
      return item.guard === true ? flattened(nix, item.value) : under(item.guard, flattened(nix, item.value));
    }),
  );
}

/** `toString`, which is also how an attribute of a derivation becomes an environment variable. */
export function coerced(nix: Nix, value: Value): Text {
  if (value.kind === "choice") return either(value.condition, coerced(nix, value.yes), coerced(nix, value.no));
  if (value.kind === "boolean") return either(value.guard, literal("1"), empty);
  if (value.kind !== "list") return value === nothing ? empty : textOf(value);
  const items = flattened(nix, value).map((item) => ({ ...item, value: text(coerced(nix, item.value)) }));
  return joined(items, literal(" "));
}

/** The functions of `builtins` and of Nixpkgs' `lib`, by their last name. */
export function standardLibrary(nix: Nix): Map<string, Value> {
  // The call that completed a function's arguments is the latest step.
  const call = (callee: Value, ...args: Value[]) =>
    args.reduce(
      (next, argument) => (nix.budget.place ? nix.call(next, [argument], nix.budget.place) : unknown()),
      callee,
    );
  const map = (change: Value, whole: Value) => nix.map(itemsOf(whole), (element) => call(change, element));
  const glue = (separator: Text, whole: Value) => text(joined(itemsOf(whole), separator));
  const when = (condition: Value, yes: Value, no: Value) => eitherValue(nix.truth(condition), yes, no);
  const flag = (...parts: (string | Value)[]) =>
    text(concat(...parts.map((part) => (typeof part === "string" ? literal(part) : textOf(part)))));
  const some = (test: Value, whole: Value, wanted: boolean) =>
    anyOf(
      itemsOf(whole).map(({ guard, value, many }) => {
        const passes = many ? nix.flow.undecidable() : nix.truth(call(test, value));
        return and(guard, wanted ? passes : not(passes));
      }),
    );
  const withoutAffix = (affix: Value, whole: Value, range: (whole: string, affix: string) => [number, number]) => {
    const known = stringOf(affix);
    return known === undefined ? unknown() : text(partOf(whole, (characters) => range(characters, known)));
  };
  const overAttributes = (set: Value, change: (name: string, value: Value) => Value) => {
    const { entries, isOpen } = attributesOf(set);
    const items = [...entries].map(([name, { present, value, span }]) => ({ name, span, guard: present, value }));
    items.sort((a, b) => (a.name < b.name ? -1 : 1));
    const known = list(items.map(({ name, guard, value }) => ({ guard, value: change(name, value()) })));
    return isOpen ? append(known, unknown()) : known;
  };
  const nameText = (set: Value, name: string) => {
    const span = attributesOf(set).entries.get(name)?.span;
    return text(literal(name, span && span.end - span.start === name.length ? span : undefined));
  };
  const identity = (value: Value) => value;
  const fold = (step: Value, initial: Value, whole: Value) =>
    itemsOf(whole).reduce(
      (sum, { guard, value, many }) => (many ? unknown() : eitherValue(guard, call(step, sum, value), sum)),
      initial,
    );

  const functions: Record<string, (...args: Value[]) => Value> = {
    optional: (condition, element) => when(condition, listOf([element]), list([])),
    optionals: (condition, whole) => when(condition, whole, list([])),
    optionalString: (condition, whole) => when(condition, whole, string("")),
    optionalAttrs: (condition, set) => when(condition, set, new Attributes()),

    map,
    forEach: (whole, change) => map(change, whole),
    concatMap: (change, whole) => appended(itemsOf(map(change, whole))),
    concatLists: (lists) => appended(itemsOf(lists)),
    flatten: (whole) => list(flattened(nix, whole)),
    toList: (value) =>
      nix.each(value, (form) => (form.kind === "text" ? listOf([form]) : form.kind === "list" ? form : unknown())),
    singleton: (element) => listOf([element]),
    filter: (test, whole) => filtered(itemsOf(whole), ({ value }) => nix.truth(call(test, value))),
    remove: (element, whole) => filtered(itemsOf(whole), ({ value }) => not(same(nix, value, element))),
    subtractLists: (unwanted, whole) => filtered(itemsOf(whole), ({ value }) => not(contains(nix, unwanted, value))),
    intersectLists: (allowed, whole) =>
      list(
        itemsOf(whole).map((item) => ({
          ...item,
          guard: and(item.guard, item.many ? nix.flow.undecidable() : contains(nix, allowed, item.value)),
        })),
      ),
    unique: (whole) => {
      const items = itemsOf(whole);
      return filtered(items, (item) => not(contains(nix, list(items.slice(0, items.indexOf(item))), item.value)));
    },
    reverseList: (whole) => list(itemsOf(whole).toReversed()),
    elem: (element, whole) => boolean(contains(nix, whole, element)),
    any: (test, whole) => boolean(some(test, whole, true)),
    all: (test, whole) => boolean(not(some(test, whole, false))),
    head: (whole) => nix.each(whole, (form) => elementAt(itemsOf(form), 0)),
    last: (whole) => nix.each(whole, (form) => elementAt(itemsOf(form).toReversed(), 0)),
    elemAt: (whole, index) => (index.kind === "number" ? elementAt(itemsOf(whole), index.number) : unknown()),
    length: (whole) => (exactly(itemsOf(whole)) ? number(itemsOf(whole).length) : unknown()),
    foldl: fold,
    "foldl'": fold,
    pipe: (value, steps) => exactly(itemsOf(steps))?.reduce((sum, step) => call(step, sum), value) ?? unknown(),

    toString: (value: Value) => text(coerced(nix, value)),
    concatStrings: (whole) => glue(empty, whole),
    concatStringsSep: (separator, whole) => glue(textOf(separator), whole),
    join: (separator, whole) => glue(textOf(separator), whole),
    concatMapStrings: (change, whole) => glue(empty, map(change, whole)),
    concatMapStringsSep: (separator, change, whole) => glue(textOf(separator), map(change, whole)),
    splitString: (separator, whole) => {
      const known = stringOf(separator);
      return known ? splitText(textOf(whole), known) : unknown();
    },
    replaceStrings: (from, to, whole) => {
      const [olds, news] = [exactly(itemsOf(from)), exactly(itemsOf(to))];
      const old = olds?.length === 1 ? stringOf(olds[0]) : undefined;
      return old && news ? text(replace(textOf(whole), old, textOf(news[0]))) : unknown();
    },
    escapeShellArg: (word) => text(quoted(textOf(word))),
    escapeShellArgs: (words) =>
      glue(
        literal(" "),
        nix.map(itemsOf(words), (word) => text(quoted(textOf(word)))),
      ),
    toUpper: (whole) => text(mapCharacters(textOf(whole), (each) => each.toUpperCase())),
    toLower: (whole) => text(mapCharacters(textOf(whole), (each) => each.toLowerCase())),
    trim: (whole) => text(trim(textOf(whole))),
    hasPrefix: (prefix, whole) => boolean(testStrings(nix, whole, prefix, (a, b) => a.startsWith(b))),
    hasSuffix: (suffix, whole) => boolean(testStrings(nix, whole, suffix, (a, b) => a.endsWith(b))),
    hasInfix: (infix, whole) => boolean(testStrings(nix, whole, infix, (a, b) => a.includes(b))),
    removePrefix: (prefix, whole) => withoutAffix(prefix, whole, (a, b) => [a.startsWith(b) ? b.length : 0, a.length]),
    removeSuffix: (suffix, whole) =>
      withoutAffix(suffix, whole, (a, b) => [0, a.length - (a.endsWith(b) ? b.length : 0)]),
    substring: (start, count, whole) => {
      if (start.kind !== "number" || count.kind !== "number") return unknown();
      return text(
        mapForms(textOf(whole), (form) =>
          asString(form) === undefined ? unknownText() : slice(form, start.number, start.number + count.number),
        ),
      );
    },
    boolToString: (value) => when(value, string("true"), string("false")),

    versionAtLeast: (version, bound) => boolean(versionAtLeast(nix, version, bound)),
    versionOlder: (version, bound) => boolean(not(versionAtLeast(nix, version, bound))),
    major: (version) => text(versionPart(version, 0, 1)),
    minor: (version) => text(versionPart(version, 1, 2)),
    patch: (version) => text(versionPart(version, 2, 3)),
    majorMinor: (version) => text(versionPart(version, 0, 2)),

    cmakeFeature: (name, value) => flag("-D", name, ":STRING=", value),
    cmakeBool: (name, value) => flag("-D", name, ":BOOL=", when(value, string("TRUE"), string("FALSE"))),
    cmakeOptionType: (type, name, value) =>
      flag("-D", name, ":", text(literal(stringOf(type)?.toUpperCase() ?? "STRING")), "=", value),
    mesonOption: (name, value) => flag("-D", name, "=", value),
    getExe: (owner) =>
      flag(owner, "/bin/", nix.budget.place ? nix.select(owner, "pname", nix.budget.place) : unknown()),
    "getExe'": (owner, program) => flag(owner, "/bin/", program),
    getDev: identity,
    getLib: identity,
    getBin: identity,
    getOutput: (_, owner) => owner,
    id: identity,
    makeLibraryPath: (owners) =>
      glue(
        literal(":"),
        nix.map(itemsOf(owners), (owner) => flag(owner, "/lib")),
      ),
    makeBinPath: (owners) =>
      glue(
        literal(":"),
        nix.map(itemsOf(owners), (owner) => flag(owner, "/bin")),
      ),

    attrNames: (set) => overAttributes(set, (name) => nameText(set, name)),
    attrValues: (set) => overAttributes(set, (_, value) => value),
    mapAttrsToList: (change, set) => overAttributes(set, (name, value) => call(change, nameText(set, name), value)),
    mapAttrs: (change, set) => {
      const { entries, isOpen } = attributesOf(set);
      const changed = [...entries].map(([name, entry]) => {
        const value = nix.lazy(() => call(change, nameText(set, name), entry.value()));
        nix.eventually(value);
        return [name, { ...entry, value }] as const;
      });
      return new Attributes(new Map(changed), isOpen);
    },
    genAttrs: (names, make) =>
      itemsOf(names).reduce((set: Value, { guard, value }) => {
        const [name, made] = [stringOf(value), call(make, value)];
        return updated(
          set,
          name === undefined ? unknown() : eitherValue(guard, setOf([[name, made]]), new Attributes()),
        );
      }, new Attributes()),
    hasAttr: (name, set) => boolean(nix.has(set, stringOf(name))),
    removeAttrs: (set, names) => {
      const [{ entries, isOpen }, unwanted] = [attributesOf(set), itemsOf(names).map(({ value }) => stringOf(value))];
      const kept = unwanted.includes(undefined) ? [] : [...entries].filter(([name]) => !unwanted.includes(name));
      return new Attributes(new Map(kept), isOpen || unwanted.includes(undefined));
    },
    fix: (make) => {
      const self = new Attributes(new Map(), true);
      return self.become(call(make, self));
    },
    trace: (_, value) => value,
    warn: (_, value) => value,
  };
  const library = Object.entries(functions).map(
    ([name, run]) => [name, curried(run.length, (args) => run(...args))] as const,
  );
  return new Map([...library, ["assertMsg", curried(2, ([condition = unknown()]) => condition)]]);
}

function quoted(word: Text): Text {
  return concat(literal("'"), replace(word, "'", literal("'\\''")), literal("'"));
}
