import { itemsOf } from "../../languages/python/collections";
import { joined, textOf } from "../../languages/python/conversions";
import { argument, callable, none, stringOf, text } from "../../languages/python/values";
import type { Call, HostObject, Value } from "../../languages/python/values";
import { factsOfValue, HeldFacts } from "../../model/heldFacts";
import { recordSetting } from "../../model/settings";
import type { Span } from "../../values/span";
import { given, namesIn } from "./build";
import type { Recipe } from "./recipe";

/** What a recipe sets in one environment. */
export class Environment {
  readonly held = new HeldFacts();

  constructor(private readonly recipe: Recipe) {}

  set(variable: Value, value: Value, span: Span, manner: "replaces" | "adds" = "replaces"): void {
    const { python, recorder } = this.recipe;
    for (const [named, place] of namesIn(textOf(python, variable), { span })) {
      const record = () =>
        recordSetting(recorder, { value: textOf(python, value, span), scope: "environment", ...named }, place);
      if (manner === "replaces") this.held.assign(recorder, named.name, place, record);
      else this.held.add(named.name, factsOfValue(recorder, named.name, record));
    }
  }
}

/** The `env` that `setup_build_environment` and its like are given. */
export function environmentModifications(recipe: Recipe): HostObject {
  const { python, recorder } = recipe;
  const environment = new Environment(recipe);
  const modify = (manner: "replaces" | "adds", valueOf = (call: Call) => given(call, 1, "value")) =>
    callable((call) => {
      environment.set(given(call, 0, "name"), valueOf(call), call.span, manner);
      return none;
    });
  const methods = new Map([
    ["set", modify("replaces")],
    ...["append_flags", "append_path", "prepend_path"].map((name) => [name, modify("adds")] as const),
    [
      "set_path",
      modify("replaces", (call) => {
        const separator = textOf(python, argument(call, 2, "separator") ?? text(":"));
        return text(joined(python, itemsOf(python, given(call, 1, "elements")), separator, call.span));
      }),
    ],
    [
      "unset",
      callable((call) => {
        environment.held.replace(stringOf(given(call, 0, "name")) ?? "", recorder.flow.guard);
        return none;
      }),
    ],
  ]);
  return { kind: "host", attribute: (name) => methods.get(name) };
}
