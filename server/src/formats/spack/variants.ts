import { findGpu } from "../../catalog/gpus";
import { itemsOf } from "../../languages/python/collections";
import { textOf } from "../../languages/python/conversions";
import { noteCollection } from "../../languages/python/facts";
import { argument, boolean, isCertain, sequence, stringOf, text, unknownItems } from "../../languages/python/values";
import { unknownValue, type Call, type HostObject, type Item, type Value } from "../../languages/python/values";
import { recordGpus, recordPossibleGpus } from "../../model/gpuLists";
import { equals, opaque, setting } from "../../values/conditions";
import { and, anyOf, not, or, type Guard } from "../../values/guard";
import { limits } from "../../values/limits";
import type { Span } from "../../values/span";
import { spanOf } from "../../values/strings";
import { choice, symbol } from "../../values/text";
import type { Recipe } from "./recipe";

export const TARGETS = "amdgpu_target";

export interface Variant {
  kind: "switch" | "single" | "multi" | "unknown";
  /** Where the package has it. */
  exists: Guard;
  byDefault?: boolean | string;
  /** Absent where they are not all known. */
  values?: Item[];
}

/** What `any_combination_of` and its like give: values of which several may be chosen. */
export function combinations(items: Item[]): HostObject {
  const set: HostObject = { kind: "host", items, attribute: () => ({ kind: "host", call: () => set }) };
  return set;
}

export function declareVariant(recipe: Recipe, call: Call, where: Guard): void {
  const { python, variants } = recipe;
  const name = stringOf(argument(call, 0, "name"));
  if (name === undefined) return;
  const [given, values, multi] = [
    argument(call, 1, "default"),
    argument(call, 3, "values"),
    argument(call, 4, "multi"),
  ];
  if (given?.kind === "text") recordPossibleGpus(recipe.recorder, name, given.text, { span: call.span });
  if (values?.kind === "sequence") noteCollection(python, values, call.span, name);

  const isSwitch = given?.kind === "boolean";
  const isMulti = values?.kind === "host" || (multi?.kind === "boolean" && multi.guard === true);
  const isSingle = given?.kind === "text" && values?.kind !== "unknown" && (!multi || multi.kind === "boolean");
  const kind = isMulti ? "multi" : isSwitch ? "switch" : isSingle ? "single" : "unknown";
  const items = values && itemsOf(python, values);
  for (const { value } of name === TARGETS ? (items ?? []) : []) {
    if (value.kind !== "text" || !spanOf(value.text)) continue;
    recordGpus(recipe.recorder, value.text, { role: "listed", consumer: name }, { span: call.span });
  }
  const isKnown = items?.every((each) => isCertain(each) && stringOf(each.value) !== undefined);
  const earlier = variants.get(name);
  // A definition for some versions leaves the earlier one in force for the others.
  const isPartial = earlier && where !== true;
  const byDefault = isSwitch && typeof given.guard === "boolean" ? given.guard : stringOf(given);
  variants.set(name, {
    kind: isPartial && earlier.kind !== kind ? "unknown" : kind,
    exists: or(earlier?.exists ?? false, where),
    byDefault,
    values: isKnown && !isPartial && items && items.length <= limits.alternatives ? items : undefined,
  });
  recipe.guards.clear();
}

/** Where `+name`, `~name` or `name=value` holds. */
export function variantIs({ variants }: Recipe, name: string, value: boolean | string): Guard {
  const variant = variants.get(name);
  return and(variant?.exists ?? true, valueIs(name, variant, value));
}

function valueIs(name: string, variant: Variant | undefined, value: boolean | string): Guard {
  const { kind, byDefault, values } = variant ?? {};
  if (typeof value === "boolean" || (kind === "switch" && /^(true|false)$/i.test(value))) {
    const on = setting(`+${name}`, typeof byDefault === "boolean" ? byDefault : undefined);
    return String(value).toLowerCase() === "true" ? on : not(on);
  }
  if (value === "*") return true;
  // Which GPU to build for is the choice of whoever builds, so what follows from one is not the recipe's fault.
  if (name === TARGETS)
    return findGpu(value.replace(/:.*/s, "")) ? opaque(`${name}=${value}`) : setting(`${name}=${value}`);
  if (kind === "multi") {
    return setting(
      `${name}=${value}`,
      typeof byDefault === "string" ? byDefault.split(",").includes(value) : undefined,
    );
  }
  if (kind !== "single")
    return /^(platform|os|build_system)$/.test(name) ? equals(name, value) : opaque(`${name}=${value}`);

  const changed = setting(`${name} changed`, false);
  if (value === byDefault) return not(changed);
  const others = values?.flatMap((each) => stringOf(each.value) ?? []).filter((each) => each !== byDefault) ?? [];
  // The last value is what is left, so that the values together cover every case.
  const isLast = others.at(-1) === value;
  return and(changed, isLast ? not(anyOf(others.slice(0, -1).map((each) => equals(name, each)))) : equals(name, value));
}

/** What `spec.variants[name].value` gives. */
export function variantValue(recipe: Recipe, name: string, span: Span): Value {
  const variant = recipe.variants.get(name);
  const { kind, values } = variant ?? { kind: name === TARGETS ? "multi" : "unknown" };
  if (kind === "switch") return boolean(valueIs(name, variant, true));
  if (kind === "unknown") return unknownValue();
  const chosen = (value: Value) => valueIs(name, variant, stringOf(value) ?? "");
  if (name === TARGETS) {
    const target = text(symbol({ is: "targets" }, span));
    return kind === "single" ? target : sequence("tuple", [{ value: target, guard: true, many: true }]);
  }
  if (kind === "multi") {
    return sequence("tuple", values?.map(({ value }) => ({ value, guard: chosen(value) })) ?? [unknownItems()]);
  }
  if (!values?.some(({ value }) => stringOf(value) === variant?.byDefault)) return unknownValue();
  return text(choice(values.map(({ value }) => ({ guard: chosen(value), value: textOf(recipe.python, value) }))));
}
