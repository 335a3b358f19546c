import { componentsOfPackage } from "../../catalog/components";
import { isVersion } from "../../catalog/version";
import { itemsOf } from "../../languages/python/collections";
import { relation } from "../../languages/python/comparisons";
import { textOf } from "../../languages/python/conversions";
import { stringMethod } from "../../languages/python/members";
import {
  argument,
  boolean,
  callable,
  item,
  sequence,
  stringOf,
  text,
  unknownValue,
} from "../../languages/python/values";
import type { HostObject, Value } from "../../languages/python/values";
import { recordUse } from "../../model/uses";
import { PACKAGE, type Comparison } from "../../values/conditions";
import { not, type Guard } from "../../values/guard";
import type { Span } from "../../values/span";
import { exactSpanOf, meaningOf, outline } from "../../values/strings";
import { concat, literal, symbol, unknown, type Plain, type Text } from "../../values/text";
import { recordTargets, satisfies, subjectOf } from "./conditions";
import { executable } from "./programs";
import type { Recipe } from "./recipe";
import { TARGETS, variantIs, variantValue } from "./variants";
import { chosenVersion } from "./versionObjects";

/** A path whose attributes are the paths below it. That of a ROCm component is laid out as ROCm's root is. */
export function prefix(recipe: Recipe, path: Text): HostObject {
  const below = (name: Text) => prefix(recipe, concat(path, literal("/"), name));
  return {
    kind: "host",
    text: path,
    attribute: (name, span) =>
      name === "join"
        ? callable((call) => below(textOf(recipe.python, argument(call, 0) ?? unknownValue())))
        : (stringMethod(recipe.python, path, name) ?? below(literal(name, span))),
  };
}

/** `self.spec` or, with `of`, the spec of that dependency. */
export function specObject(recipe: Recipe, of?: string): HostObject {
  const holds = (spec: Value, span: Span) => satisfies(recipe, spec, span, of);
  return {
    kind: "host",
    contains: holds,
    item: (key, span) => lookUp(recipe, key, span),
    attribute(name, span) {
      switch (name) {
        case "satisfies":
          return callable((call) => boolean(holds(argument(call, 0) ?? unknownValue(), call.span)));
        case "version":
          return chosenVersion(recipe, of === undefined ? PACKAGE : subjectOf(of), span);
        case "prefix":
          return prefix(recipe, of && componentNamed(of) ? symbol({ is: "rocm-root" }, span) : unknown(span));
        case "variants":
          return of === undefined ? variantsObject(recipe) : undefined;
        case "hipcc":
          return text(concat(unknown(span), literal("/bin/"), literal(name, span)));
        case "command":
          return of === undefined ? undefined : executable(recipe, literal(of, span));
        default:
          return undefined;
      }
    },
  };
}

function componentNamed(name: string): string | undefined {
  return componentsOfPackage("spack", name).find((each) => each.packages.spack?.[0] === name)?.id;
}

/** `spec["name"]`, which fails where the package is not in the graph. */
export function lookUp(recipe: Recipe, key: Value, span: Span): Value {
  const { python, recorder } = recipe;
  return python.eachForm(textOf(python, key), (form) => {
    const name = stringOf(text(form))?.replace(/:.*/s, "");
    if (name === undefined) return unknownValue();
    if (name === recorder.unit.name) return specObject(recipe);
    const component = componentNamed(name);
    if (component && !recipe.tested.has(name) && python.trying === 0) {
      recordUse(recorder, { component, how: "lookup", name, nameSpan: exactSpanOf(form) }, { span });
    }
    return specObject(recipe, name);
  });
}

function variantsObject(recipe: Recipe): HostObject {
  const named = (key: Value | undefined, span: Span) => {
    const name = stringOf(key);
    return name === undefined ? unknownValue() : variantObject(recipe, name, span);
  };
  return {
    kind: "host",
    item: named,
    contains: (key) => recipe.variants.get(stringOf(key) ?? "")?.exists ?? recipe.python.flow.undecidable(),
    attribute: (name) => (name === "get" ? callable((call) => named(argument(call, 0), call.span)) : undefined),
  };
}

function variantObject(recipe: Recipe, name: string, span: Span): HostObject {
  const value = variantValue(recipe, name, span);
  const all = value.kind === "sequence" || value.kind === "unknown" ? value : sequence("tuple", [item(value)]);
  return {
    kind: "host",
    items: itemsOf(recipe.python, all),
    contains: (element, where) => relation(recipe.python, "in", element, all, where),
    attribute: (attribute) => (attribute === "value" ? value : attribute === "values" ? all : undefined),
  };
}

/** A chosen target, or the text of a ROCm version, compared with known text. */
export function compareSymbol(recipe: Recipe, symbol: Plain, comparison: Comparison, known: Plain, span: Span) {
  const { recorder } = recipe;
  const [meaning, written] = [meaningOf(symbol), outline(known)];
  const isEquality = comparison === "==" || comparison === "!=";
  if (meaning?.is === "version" && !isEquality && isVersion(written) && meaning.part !== "minor") {
    recorder.unit.comparisons.push({ flaw: "as-strings", ...recorder.fact({ span }), version: written });
  }
  if (meaning?.is !== "targets" || meaning.tuple || !isEquality) return undefined;
  recordTargets(recipe, known, "compared", { span });
  const same: Guard = variantIs(recipe, TARGETS, written);
  return comparison === "==" ? same : not(same);
}
