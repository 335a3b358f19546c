import type { Flow } from "../../../values/flow";
import type { Guard, Guarded } from "../../../values/guard";
import { either, empty, type Text } from "../../../values/text";

/** The text of one side or the other. What either side defines holds only there. */
export function branch(flow: Flow, condition: Guard, yes: () => Text, no: () => Text): Text {
  if (typeof condition === "boolean") return condition ? yes() : no();
  const [first, second] = flow.branch(condition, yes, no);
  return first && second ? either(first.guard, first.value, second.value) : (first?.value ?? empty);
}

/** The same for any number of options, of which exactly one holds. */
export function among<T>(flow: Flow, [first, ...rest]: readonly Guarded<T>[], run: (value: T) => Text): Text {
  if (!first) return empty;
  if (rest.length === 0) return run(first.value);
  return branch(
    flow,
    first.guard,
    () => run(first.value),
    () => among(flow, rest, run),
  );
}
