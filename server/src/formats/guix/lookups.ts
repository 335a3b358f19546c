import { componentsOfPackage } from "../../catalog/components";
import { stringOf, textOf, Thing, unknown, type Value } from "../../languages/functional/values";
import { Testable } from "../../languages/scheme/interpreter";
import type { Recorder } from "../../model/recorder";
import { recordUse } from "../../model/uses";
import { opaque } from "../../values/conditions";
import { anyOf, implies, or, type Guard } from "../../values/guard";
import type { Span } from "../../values/span";
import { exactSpanOf } from "../../values/strings";
import { symbol, type Text } from "../../values/text";
import type { Input } from "./inputs";

/** The `inputs` that a phase is given. */
export class BuildInputs extends Thing {}

/** An input that may be lacking. Asking whether it is there is fine: only using it is a need. */
class Wanted extends Testable {
  constructor(
    private readonly present: Guard,
    private readonly isComponent: boolean,
    private readonly use: () => void,
  ) {
    super();
  }

  truth(): Guard {
    return this.present;
  }

  whereTrue(): Value {
    return new Wanted(true, this.isComponent, () => {});
  }

  override toText(): Text {
    this.use();
    return this.isComponent ? symbol({ is: "rocm-root" }) : super.toText();
  }
}

/** Looks up an input by its label. The need is recorded where there is a recorder. `fieldWith` names the field that has a label. */
export function lookUp(
  inputs: Input[],
  key: Value | undefined,
  site: Span,
  recorder?: Recorder,
  fieldWith?: (label: string) => string | undefined,
): Value {
  const label = stringOf(key);
  if (label === undefined) return unknown(site);
  const found = inputs.filter((input) => input.label === label);
  const certain = found.find(({ guard }) => guard === true);
  if (certain && certain.value.kind !== "unknown") return certain.value;
  const component = componentsOfPackage("guix", label)[0]?.id;
  const isOpen = inputs.some(({ isGuess }) => isGuess);
  const present = or(anyOf(found.map(({ guard }) => guard)), isOpen && opaque(`input ${label}`));
  return new Wanted(present, component !== undefined, () => {
    // Whatever carries the label answers for it, whichever package that is.
    if (!recorder || !component || found.length > 0) return;
    if (implies(recorder.fact({ span: site }).guard, present)) return;
    const areAllNamed = inputs.every((input) => input.label !== undefined);
    const unsearchedList = areAllNamed ? fieldWith?.(label) : undefined;
    const nameSpan = exactSpanOf(textOf(key));
    recordUse(recorder, { component, how: "lookup", name: label, nameSpan, unsearchedList }, { span: site });
  });
}
