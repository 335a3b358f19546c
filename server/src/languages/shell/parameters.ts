import { recordVariable } from "../../model/gpuLists";
import type { Budget } from "../../values/budget";
import { always, and, anyOf, isExact, type Guard } from "../../values/guard";
import { join, type List } from "../../values/lists";
import { asString, HOLE, mapCharacters, meaningOf, outline, replace, slice } from "../../values/strings";
import {
  concat,
  either,
  empty,
  literal,
  mapForms,
  mapPieces,
  symbol,
  unknown,
  type Plain,
  type Text,
} from "../../values/text";
import { isFilled } from "./conditions";
import type { Mode } from "./expansion";
import { edgeMatch, replaceMatches, type Pattern } from "./patterns";
import type { Shell } from "./shell";
import type { Parameter } from "./syntax";
import { isSingle, itemAt, itemsOf, scalar, textOf, unset, type Variable } from "./variables";

const unknownVariable = scalar(unknown(), "unknown");

/** The value of `$name` or `${name...}`. */
export function expandParameter(shell: Shell, parameter: Parameter, mode: Mode): Text {
  const { expander } = shell;
  const { name, operator, quoted } = parameter;
  const all = [parameter.index?.raw, name].find((each) => each === "@" || each === "*");
  const variable = select(shell, parameter, all !== undefined);
  const render = (items: List): Text => {
    if (all && mode === "fields" && !(all === "*" && quoted)) return expander.fields(items, quoted);
    const separator = all === "*" ? expander.separators()?.charAt(0) : " ";
    return expander.value(join(items, separator === undefined ? unknown() : literal(separator)), quoted, mode);
  };
  const items = all ? itemsOf(variable) : [always(textOf(variable))];
  if (parameter.prefix === "#") return lengthOf(items, all !== undefined);
  if (operator === undefined || operator.endsWith("?")) return render(items);
  if (operator === ":" && all) return render(someItems(shell, parameter, items));
  if (!/[-=+]$/.test(operator)) {
    const operate = operation(shell, parameter, operator);
    // A part of a program's output still comes from that program.
    const change = (text: Text) => {
      const meaning = meaningOf(text);
      return meaning?.is === "output" ? symbol(meaning) : operate(text);
    };
    return render(items.map(({ guard, value }) => ({ guard, value: change(value) })));
  }

  const isSet = variable.kind === "scalar" ? variable.isSet : anyOf(variable.items.map(({ guard }) => guard));
  const present = decided(shell, operator.startsWith(":") ? and(isSet, isFilled(join(items, literal(" ")))) : isSet);
  const operand = () => {
    if (!operator.endsWith("=")) return expander.operand(parameter.operand, mode);
    shell.set(name, expander.whole(parameter.operand).value);
    return expander.value(shell.get(name), quoted, mode);
  };
  const [yes, no] = operator.endsWith("+") ? [operand, () => empty] : [() => render(items), operand];
  const [first, second] = shell.reading.flow.branch(present, yes, no);
  return concat(
    expander.value(empty, quoted, mode),
    either(first?.guard ?? true, first?.value ?? empty, second?.value ?? empty),
  );
}

function decided(shell: Shell, guard: Guard): Guard {
  return isExact(guard) ? guard : shell.reading.flow.undecidable();
}

/** The variable or the item that a parameter names. */
function select(shell: Shell, { name, span, prefix, index, operator }: Parameter, all: boolean): Variable {
  const variable = lookUp(shell, name);
  if (span) recordVariable(shell.recorder, name, join(itemsOf(variable), literal(" ")), { span });
  const keys = variable.kind === "array" ? variable.keys : undefined;
  if (prefix === "!") {
    if (all && keys) return { kind: "array", items: keys.map((key) => always(literal(key))) };
    const target = index || operator === "*" || operator === "@" ? undefined : asString(textOf(variable));
    return target && /^\w+$/.test(target) ? lookUp(shell, target) : scalar(unknown(span));
  }
  if (!index || all) return variable;
  if (!keys) {
    const position = shell.expander.number(index.parts);
    return position === undefined ? unknownVariable : itemAt(itemsOf(variable), position);
  }
  const key = asString(shell.expander.whole(index.parts).value);
  const item = key === undefined ? undefined : itemsOf(variable)[keys.indexOf(key)];
  return key === undefined ? unknownVariable : item ? scalar(item.value) : unset;
}

function lookUp(shell: Shell, name: string): Variable {
  if (/^[A-Za-z_]/.test(name)) {
    shell.recorder.unit.reads.add(name);
    return shell.scopes.get(name);
  }
  const positional = shell.scopes.own("@") ?? scalar(unknown());
  if (name === "@" || name === "*") return positional;
  if (name === "#") return scalar(lengthOf(itemsOf(positional), true));
  if (!/^[1-9]/.test(name) || positional.kind === "scalar") return unknownVariable;
  return itemAt(positional.items, Number(name) - 1);
}

function lengthOf(items: List, isArray: boolean): Text {
  if (isArray) return items.every(isSingle) ? literal(String(items.length)) : unknown();
  return mapKnown(items[0]?.value ?? empty, (_, characters) => literal(String(characters.length)));
}

/** Applies an operation to the forms that are wholly known. The others become unknown. */
export function mapKnown(text: Text, change: (form: Plain, characters: string) => Text): Text {
  return mapForms(text, (form) => (outline(form).includes(HOLE) ? unknown() : change(form, outline(form))));
}

/** The start and the end that `:offset:length` picks among `count` things. */
function bounds(shell: Shell, { operand, second }: Parameter, count: number): [number, number] | undefined {
  const offset = operand.length > 0 ? shell.expander.number(operand) : 0;
  const length = second ? shell.expander.number(second) : count;
  if (offset === undefined || length === undefined || offset < -count) return undefined;
  const start = offset < 0 ? count + offset : offset;
  return [start, length < 0 ? count + length : start + length];
}

function someItems(shell: Shell, parameter: Parameter, items: List): List {
  // Positional parameters count from one.
  const counted = parameter.index ? items : [always(unknown()), ...items];
  const range = items.every(isSingle) ? bounds(shell, parameter, counted.length) : undefined;
  return range ? counted.slice(...range) : [always(unknown())];
}

function operation(shell: Shell, parameter: Parameter, operator: string): (text: Text) => Text {
  const { expander, reading } = shell;
  if (operator === ":") {
    return (text) =>
      mapKnown(text, (form, { length }) => {
        const range = bounds(shell, parameter, length);
        return range && range[0] <= range[1] ? slice(form, ...range) : unknown();
      });
  }
  if (/^[,^]/.test(operator) && parameter.operand.length === 0) return (text) => withCase(text, operator);
  const pattern = /^[#%/]/.test(operator) ? expander.pattern(parameter.operand) : undefined;
  if (!pattern) return () => unknown(parameter.span);
  const replacement = expander.whole(parameter.second ?? []).value;
  // Since bash 5.2, an ampersand in the replacement may stand for the match.
  if (outline(replacement).includes("&")) return () => unknown(parameter.span);
  if (operator === "//" && pattern.exact) return (text) => replaced(text, pattern.exact ?? "", replacement);
  if (operator === "/" || operator === "//") {
    return (text) =>
      mapKnown(text, (form) => replaceMatches(form, pattern, replacement, operator === "//", reading.budget));
  }
  const edge = operator.startsWith("/") ? operator.slice(1).repeat(2) : operator;
  return (text) => mapForms(text, (form) => replaceEdge(form, pattern, edge, replacement, reading.budget));
}

/** Replaces everywhere. What the environment gave is no longer just that afterwards. */
export function replaced(text: Text, old: string, replacement: Text): Text {
  return withoutInputs(replace(text, old, replacement));
}

function withoutInputs(text: Text): Text {
  return mapPieces(text, (piece) =>
    piece.kind === "symbol" && piece.meaning.is === "input" ? unknown(piece.span) : [piece],
  );
}

function withCase(text: Text, operator: string): Text {
  const change = (characters: string) =>
    operator.startsWith("^") ? characters.toUpperCase() : characters.toLowerCase();
  if (operator.length === 2) return withoutInputs(mapCharacters(text, change));
  return mapKnown(text, (form) => concat(mapCharacters(slice(form, 0, 1), change), slice(form, 1)));
}

function replaceEdge(form: Plain, pattern: Pattern, edge: string, replacement: Text, budget: Budget): Text {
  const meaning = meaningOf(form);
  if (
    meaning?.is === "version" &&
    !meaning.part &&
    edge === "%%" &&
    pattern.source === ".*" &&
    replacement.length === 0
  ) {
    return symbol({ ...meaning, part: "major" });
  }
  const characters = outline(form);
  const atStart = edge.startsWith("#");
  const known = characters.split(HOLE).at(atStart ? 0 : -1) ?? "";
  const length = edgeMatch(pattern, known, edge, budget);
  if (known !== characters) {
    // Targets neither start nor end with a separator.
    if (known === "" && /^[;, ]$/.test(pattern.exact ?? "")) return withoutInputs(form);
    const isSettled =
      pattern.exact === undefined ? length !== undefined && edge.length === 1 : pattern.exact.length <= known.length;
    if (!isSettled) return unknown();
  }
  if (length === undefined) return form;
  return atStart
    ? concat(replacement, slice(form, length))
    : concat(slice(form, 0, characters.length - length), replacement);
}
