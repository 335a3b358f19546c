import type { Span } from "../../values/span";
import { meaningOf } from "../../values/strings";
import type { Text } from "../../values/text";
import { libraryMember } from "./builtins";
import { bind, memberOf } from "./classes";
import { dictMethods, sequenceMethods } from "./collectionMethods";
import { elementAt, itemsOf, lookUp, put, refill, spoil } from "./collections";
import type { Python } from "./python";
import { stringMethods } from "./stringMethods";
import { callable, isCertain, item, none, numberOf, own, text, unknownValue } from "./values";
import type { Call, Item, Single, Value } from "./values";

export function attributeOf(python: Python, owner: Value, name: string, span: Span): Value {
  return python.current(
    python.each(owner, (single) => attribute(python, single, name, span) ?? unknownValue(`.${name}`)),
  );
}

function attribute(python: Python, owner: Single, name: string, span: Span): Value | undefined {
  const method = <T extends Value>(
    table: Record<string, (python: Python, self: T, call: Call) => Value | undefined>,
    self: T,
  ) =>
    callable((call) => {
      const known = own(table, name);
      return known ? known(python, self, call) : void spoil(python, self);
    });
  switch (owner.kind) {
    case "text":
      return stringMethod(python, owner.text, name);
    case "sequence":
      return method(sequenceMethods, owner);
    case "dict":
      return method(dictMethods, owner);
    case "class": {
      const member = memberOf(owner, name, span);
      return member && bind(python, member, owner, undefined, span);
    }
    case "host":
      return owner.attribute?.(name, span) ?? (owner.text && stringMethod(python, owner.text, name));
    case "unknown":
      return libraryMember(python, `${owner.name ?? ""}.${name}`);
    default:
      return undefined;
  }
}

export function stringMethod(python: Python, self: Text, name: string): Value | undefined {
  const method = own(stringMethods, name);
  return method && callable((call) => method(python, self, call));
}

export function subscript(python: Python, owner: Value, key: Value, span: Span): Value {
  const at = (single: Value) =>
    python.each(key, (one) => {
      const index = numberOf(one);
      if (index === undefined) return unknownValue();
      const items = itemsOf(python, single);
      return partOfOutput(items) ?? elementAt(items, index);
    });
  return python.current(
    python.each(owner, (single) => {
      if (single.kind === "host") return single.item?.(key, span) ?? at(single);
      if (single.kind === "dict") return python.each(key, (one) => lookUp(python, single, one, unknownValue(), span));
      return single.kind === "text" ? python.eachForm(single.text, (form) => at(text(form))) : at(single);
    }),
  );
}

/** Any line or word of what a program prints is its output too. */
function partOfOutput([only, ...rest]: Item[]): Value | undefined {
  const isOutput = only?.many && only.value.kind === "text" && meaningOf(only.value.text)?.is === "output";
  return isOutput && rest.length === 0 ? only.value : undefined;
}

export function setAttribute(python: Python, owner: Value, name: string, value: Value): void {
  python.each(owner, (single) => {
    if (single.kind === "class") single.members.set(name, value);
    else if (single.kind === "host") single.setAttribute?.(name, value);
    return none;
  });
}

export function setItem(python: Python, owner: Value, key: Value, value: Value, span: Span): void {
  python.each(owner, (single) => {
    if (single.kind === "host") single.setItem?.(key, value, span);
    else if (single.kind === "dict") put(single, { key, value, guard: python.flow.guard, span });
    else if (single.kind === "sequence") {
      const [items, index] = [itemsOf(python, single), numberOf(key)];
      if (index === undefined || !items.at(index) || !items.every(isCertain)) spoil(python, single);
      else refill(python, single, items.with(index, item(value, span)));
    }
    return none;
  });
}
