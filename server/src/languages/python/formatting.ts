import { someTest } from "../../values/guard";
import type { Span } from "../../values/span";
import { asString, outline, slice } from "../../values/strings";
import { concat, concatAll, literal, mapForms, unknown, type Plain, type Text } from "../../values/text";
import { elementAt, itemsOf, lookUp } from "./collections";
import { chosenTargets, representationOf, textOf } from "./conversions";
import { attributeOf, subscript } from "./members";
import type { Python } from "./python";
import { argument, integer, item, numberOf, text, unknownValue, type Call, type Single, type Value } from "./values";

/** Replaces each match in a template; the rest keeps where it was written. */
export function substitute(template: Plain, pattern: RegExp, fill: (match: RegExpExecArray) => Text): Text {
  const pieces: Text[] = [];
  let from = 0;
  for (const match of outline(template).matchAll(pattern)) {
    pieces.push(slice(template, from, match.index), fill(match));
    from = match.index + match[0].length;
  }
  return concatAll([...pieces, slice(template, from)]);
}

/** A field of an f-string or of `format`. Of the format specifications, padding is evaluated. */
export function formatted(python: Python, value: Value, conversion: string, specification: string, span: Span): Text {
  if (conversion === "a") return unknown(span);
  const shown = conversion === "r" ? representationOf(python, value, span) : textOf(python, value, span);
  if (specification === "" || specification === "s") return shown;
  const [, fill, align, zero, width] = /^(?:(.)?([<>]))?(0)?(\d{0,3})[sd]?$/.exec(specification) ?? [];
  const isNumber = value.kind === "integer" && !conversion;
  const known = asString(shown);
  const isSimple = isNumber ? value.value >= 0 || !zero : !zero && (value.kind === "text" || conversion);
  if (width === undefined || known === undefined || !isSimple) return unknown(span);
  const padding = literal((fill ?? zero ?? " ").repeat(Math.max(0, Number(width) - [...known].length)), span);
  return (align ?? (isNumber ? ">" : "<")) === ">" ? concat(padding, shown) : concat(shown, padding);
}

/** `template % operand`. */
export function percentFormat(python: Python, template: Text, operand: Single, span: Span): Text {
  const isSpread = operand.kind === "unknown" || (operand.kind === "sequence" && operand.type === "tuple");
  const spread = isSpread ? itemsOf(python, operand) : [item(operand)];
  // `%` fails on a tuple of several targets. Under a test that we cannot evaluate, there may be just one.
  const isUnjoined = chosenTargets(spread) && !someTest(python.flow.guard, ({ subject }) => subject.startsWith("#"));
  const operands = isUnjoined ? [item(operand)] : spread;
  return mapForms(template, (form) => {
    let next = 0;
    return substitute(form, /%(?:\(([^()]*)\))?([-+ #0]*)([\d.*]*)([a-zA-Z%])/g, (match) => {
      const [, key, flags = "", width = "", type = ""] = match;
      if (type === "%") return slice(form, match.index, match.index + 1);
      if (width.includes("*")) next = Infinity;
      let value: Value = unknownValue();
      if (key === undefined) value = elementAt(operands, next++);
      else if (operand.kind === "dict") value = lookUp(python, operand, text(key), value, span);
      if (!/^[-0]?$/.test(flags) || !"srdi".includes(type)) return unknown(span);
      const padding = width && (flags === "-" ? "<" : flags === "0" ? "0" : ">") + width;
      if (type === "s" || type === "r") return formatted(python, value, type, padding, span);
      const number = numberOf(value);
      return number === undefined ? unknown(span) : formatted(python, integer(number), "", padding, span);
    });
  });
}

/** `template.format(...)`. */
export function braceFormat(python: Python, template: Text, call: Call): Text {
  const { span } = call;
  return mapForms(template, (form) => {
    let next = 0;
    if (/\{[^{}]*:[^{}]*\{/.test(outline(form).replaceAll("{{", ""))) return unknown(span);
    return substitute(form, /\{\{|\}\}|\{(\w*)([^{}!:]*)(?:!(\w))?(?::([^{}]*))?\}/g, (match) => {
      const [, name, path = "", conversion = "", specification = ""] = match;
      if (name === undefined) return slice(form, match.index, match.index + 1);
      const isPosition = /^\d*$/.test(name);
      let value =
        (isPosition ? argument(call, name ? Number(name) : next++) : call.keywords.get(name)) ?? unknownValue();
      for (const [, attribute, key = ""] of path.matchAll(/\.(\w+)|\[([^\]]*)\]|./g)) {
        value = attribute
          ? attributeOf(python, value, attribute, span)
          : subscript(python, value, /^\d+$/.test(key) ? integer(Number(key)) : text(key), span);
      }
      return formatted(python, value, conversion, specification, span);
    });
  });
}
