import { componentsOfPackage, followsRocmVersion } from "../../catalog/components";
import { filtered, itemsOf } from "../../languages/functional/lists";
import { list, listOf, optionsOf, string, stringOf, text, unknown } from "../../languages/functional/values";
import type { Item, Value } from "../../languages/functional/values";
import { headOf, partsOf } from "../../languages/scheme/data";
import type { Form } from "../../languages/scheme/interpreter";
import { always, under, type Guard } from "../../values/guard";
import { literal, symbol, type Text } from "../../values/text";
import { GuixRecord } from "./package";

/** An entry of an input field, in the old style `("label" ,package)` or the new. */
export interface Input {
  guard: Guard;
  /** A package, or something else such as an origin. */
  value: Value;
  /** The name of the package or, for a variable that we cannot follow, the variable's name without a version. */
  name?: string;
  label?: string;
  /** Whether `label` is only a guess from a variable's name. */
  isGuess: boolean;
}

const versionInName = /[-@](\d[\d.]*)$/;

export function inputsOf(field: Value): Input[] {
  return itemsOf(field).flatMap((item) =>
    optionsOf(item.value, item.guard).flatMap(({ guard, value: entry }) => {
      const parts = partsOf(entry);
      const isLabelled = parts[0]?.kind === "text";
      const label = isLabelled ? stringOf(parts[0]) : undefined;
      return optionsOf(parts[isLabelled ? 1 : 0] ?? entry, guard).map((option) => {
        const name = packageName(option.value);
        return { ...option, name, label: label ?? name, isGuess: !label && !isPackage(option.value) };
      });
    }),
  );
}

export function isPackage(value: Value | undefined): value is GuixRecord {
  return value instanceof GuixRecord && value.type === "package";
}

function packageName(value: Value): string | undefined {
  if (isPackage(value))
    return value.name ?? (value.parent && !value.field("name") ? packageName(value.parent) : undefined);
  return value.kind === "unknown" && value.origin === "outside" ? value.name?.replace(versionInName, "") : undefined;
}

/** The version of a ROCm component that we cannot read is that of ROCm. */
export function outsideVersion(value: Value): Text | undefined {
  if (value.kind !== "unknown" || !followsRocmVersion("guix", packageName(value) ?? "")) return undefined;
  return symbol({ is: "version", of: "rocm" }, value.span);
}

/** A value as part of a path. The directory of a ROCm component is laid out as ROCm's root is. */
export function inPath(value: Value): Value {
  const isComponent = componentsOfPackage("guix", packageName(value) ?? "").length > 0;
  return isComponent ? text(symbol({ is: "rocm-root" })) : value;
}

/** The release in a name such as `hipamd-6.2` or `hipamd@6.2.2`. */
export function versionNamedBy(value: Value): Text | undefined {
  const version = value.kind === "unknown" && versionInName.exec(value.name ?? "")?.[1];
  return version ? literal(version, value.span) : undefined;
}

/** An input field as the accessors give it: each entry with its label. */
export function labelled(field: Value): Value {
  const entry = (item: Item): Item[] =>
    item.many || stringOf(partsOf(item.value)[0]) !== undefined
      ? [item]
      : inputsOf(list([item])).map(({ guard, value, label, isGuess }) => ({
          guard,
          // Until a label is needed, the entry can stay as it is.
          value: label && !isGuess ? listOf([string(label), value]) : value,
        }));
  return list(itemsOf(field).flatMap(entry));
}

/** `(modify-inputs inputs (append ...) (prepend ...) (delete ...) (replace ...))` */
export function modifyInputs({ scheme, operands, parts, scope, site }: Form): Value {
  const labelOf = (item: Item) => inputsOf(list([item]))[0]?.label;
  let items = itemsOf(scheme.evaluate(parts[0], scope));
  for (const { value: clause } of operands.slice(1)) {
    const args = clause.kind === "list" ? scheme.evaluateEach(clause.items.slice(1), scope) : [];
    const labels = args.map(({ value }) => stringOf(value));
    const action = headOf(clause);
    if (action === "append") items = [...items, ...args];
    else if (action === "prepend") items = [...args, ...items];
    else if (action === "delete") {
      items = itemsOf(filtered(items, (item) => !labels.includes(labelOf(item) ?? "")));
    } else if (action === "replace" && args[0] && args[1]) {
      const replacement = always(listOf([args[0].value, args[1].value]));
      const isReplaced = (item: Item) => !item.many && labelOf(item) === labels[0];
      // It replaces nothing unless the label is there, which it may be among the entries that we cannot name.
      const mayBeThere = !items.some(isReplaced) && inputsOf(list(items)).some(({ isGuess }) => isGuess);
      items = items.flatMap<Item>((item) => (isReplaced(item) ? under(item.guard, [replacement]) : item));
      if (mayBeThere) items = [...items, replacement];
    } else items = itemsOf(unknown(site));
  }
  return list(items);
}
