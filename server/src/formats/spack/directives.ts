import { textOf } from "../../languages/python/conversions";
import { argument, callable, none, own, stringOf, unknownValue } from "../../languages/python/values";
import type { Call, HostObject, PythonFunction, Value } from "../../languages/python/values";
import { setting } from "../../values/conditions";
import { allOf, and, not, or, type Guard } from "../../values/guard";
import { outline } from "../../values/strings";
import { satisfies } from "./conditions";
import { declareConstraint, declareDependency } from "./dependencies";
import type { Directive, Recipe } from "./recipe";
import { declareVariant, TARGETS, variantIs } from "./variants";
import { declareVersion } from "./versions";

interface Kind {
  /** Where `when` stands among its arguments. */
  when?: number;
  apply?(recipe: Recipe, directive: Directive, where: Guard): void;
}

/** A resource or a patch is another project's code, so only its condition says something of this package. */
const kinds: Record<string, Kind> = {
  version: { apply: (recipe, { call }) => declareVersion(recipe, call) },
  variant: { when: 6, apply: (recipe, { call }, where) => declareVariant(recipe, call, where) },
  depends_on: { when: 1, apply: declareDependency },
  extends: { when: 1, apply: declareDependency },
  conflicts: { when: 1, apply: declareConstraint },
  requires: { apply: declareConstraint },
  patch: { when: 2 },
  resource: {},
  provides: {},
};

export function directiveNamed(recipe: Recipe, name: string): Value | undefined {
  const kind = own(kinds, name);
  return (
    kind &&
    callable((given) => {
      const { python, context, directives } = recipe;
      if (!python.defining) return none;
      const keywords = () => new Map([...context.defaults, given.keywords].flatMap((each) => [...each]));
      const call = context.defaults.length > 0 ? { ...given, keywords: keywords() } : given;
      const when = kind.when ? argument(call, kind.when, "when") : call.keywords.get("when");
      const conditions = [...context.conditions, when ?? (call.open ? unknownValue() : none)];
      const list = directives.get(python.defining) ?? [];
      list.push({ name, call, conditions, guard: python.flow.guard });
      directives.set(python.defining, list);
      return none;
    })
  );
}

/** Variants come first, since any condition may test them. */
export function applyDirectives(recipe: Recipe, directives: Directive[]): void {
  const isVariant = ({ name }: Directive) => name === "variant";
  for (const directive of [...directives.filter(isVariant), ...directives.filter((each) => !isVariant(each))]) {
    const { name, call, conditions, guard } = directive;
    recipe.python.budget.step(call.span);
    if (!kinds[name]?.apply && !conditions.some(mayNameOthers)) continue;
    const where = allOf([guard, ...conditions.map((each) => satisfies(recipe, each, call.span))]);
    if (where !== false) kinds[name]?.apply?.(recipe, directive, where);
  }
  refuseWhatCannotBeChosen(recipe);
  const propagates = directives.some(({ call }) =>
    call.args.some(
      ({ value }) => value.kind === "text" && outline(textOf(recipe.python, value)).includes(`${TARGETS}==`),
    ),
  );
  for (const dependency of recipe.recorder.unit.dependencies) {
    if (dependency.targets && (propagates || recipe.tied.has(dependency.name))) dependency.targets = "forwarded";
  }
}

/** A variant cannot be on where it does not exist, nor take a `conditional` value where its condition fails. */
function refuseWhatCannotBeChosen(recipe: Recipe): void {
  const { recorder, variants, conditionsOfValues } = recipe;
  const { span } = recorder.unit;
  for (const [name, { values = [], kind, exists }] of variants) {
    if (kind === "switch" && exists !== true)
      recorder.unit.conflicts.push(recorder.fact({ span, guard: and(setting(`+${name}`), not(exists)) }));
    for (const { value } of values) {
      const condition = conditionsOfValues.get(value);
      if (!condition) continue;
      const guard = and(variantIs(recipe, name, stringOf(value) ?? ""), not(satisfies(recipe, condition, span)));
      recorder.unit.conflicts.push(recorder.fact({ span, guard }));
    }
  }
}

/** Whether a condition may test a GPU target or another package. */
function mayNameOthers(condition: Value): boolean {
  return condition.kind !== "none" && !/^[@+~][^^%=]*$/.test(stringOf(condition) ?? "");
}

function pushing<T>(stack: T[], entry: T): HostObject["around"] {
  return (body) => {
    stack.push(entry);
    body();
    stack.pop();
  };
}

export function defaultArgs(recipe: Recipe, call: Call): HostObject {
  return { kind: "host", around: pushing(recipe.context.defaults, call.keywords) };
}

/** Where each method under `@when`, or one of that name before it, is the one that runs. */
const covered = new WeakMap<PythonFunction, () => Guard>();

/** `with when(spec)` and `@when(spec)`. Of several methods with one name, the first whose spec holds runs. */
export function when(recipe: Recipe, spec: Value, { span }: Call): HostObject {
  return {
    kind: "host",
    around: pushing(recipe.context.conditions, spec),
    decorate(definition, previous) {
      const earlier = previous?.kind === "function" ? covered.get(previous) : undefined;
      let guards: { own: Guard; before: Guard } | undefined;
      const guardsOf = () => (guards ??= { own: satisfies(recipe, spec, span), before: earlier?.() ?? false });
      const applies = () => and(guardsOf().own, not(guardsOf().before));
      const method = { ...definition, overload: { applies, otherwise: previous } };
      covered.set(method, () => or(guardsOf().own, guardsOf().before));
      return method;
    },
  };
}
