import { componentsOfPackage } from "../../catalog/components";
import { recordInput } from "../../languages/functional/inputs";
import { textOf, type Value } from "../../languages/functional/values";
import { recordDependency } from "../../model/dependencies";
import type { Place, Recorder } from "../../model/recorder";
import { under } from "../../values/guard";
import type { Span } from "../../values/span";
import { inputsOf, isPackage, versionNamedBy, type Input } from "./inputs";
import { GuixRecord, inputFields } from "./package";

/** What the reader knows beyond one package. */
export interface Surroundings {
  /** The place inside `field` where a variable with this value is named. */
  mention(value: Value, field: Span): Span | undefined;
  /** Whether a package is defined in a file that has to do with ROCm. */
  isNearRocm(record: GuixRecord): boolean;
}

/** Records a package's inputs, and gives all that its build can see. */
export function recordInputs(recorder: Recorder, record: GuixRecord, surroundings: Surroundings): Input[] {
  const visible: Input[] = [];
  const followed = new Set<Value>([record]);
  for (const field of inputFields) {
    const fieldSpan = record.field(field)?.span ?? record.span;
    for (const direct of inputsOf(record.get(field))) {
      const { value } = direct;
      const span = (value.kind === "unknown" ? value.span : surroundings.mention(value, fieldSpan)) ?? fieldSpan;
      const pending = [direct];
      for (const input of pending) {
        visible.push(input);
        recordEntry(recorder, input, input !== direct, { span, guard: input.guard });
        // Following every package's propagated inputs would evaluate much of the distribution.
        if (!isPackage(input.value) || followed.has(input.value) || !surroundings.isNearRocm(input.value)) continue;
        if (input.guard === true) followed.add(input.value);
        else if (pending.some((other) => other !== input && other.value === input.value)) continue;
        const propagated = inputsOf(input.value.get("propagated-inputs"));
        pending.push(...(under(input.guard, propagated) as Input[]));
      }
    }
  }
  return visible;
}

function recordEntry(recorder: Recorder, { name, label, value }: Input, implicit: boolean, place: Place): void {
  if (value instanceof GuixRecord && !isPackage(value)) return;
  const version = isPackage(value) ? textOf(value.get("version")) : versionNamedBy(value);
  recordInput(recorder, { name, ownVersion: implicit ? undefined : version, implicit }, place);
  // A variable may be named otherwise than its package, and then a label tells more.
  const isComponent = (candidate: string) => componentsOfPackage("guix", candidate).length > 0;
  if (label && isComponent(label) && !isComponent(name ?? ""))
    recordDependency(recorder, { name: label, implicit }, place);
}
