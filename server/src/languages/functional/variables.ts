import { recordPossibleGpus, recordVariable } from "../../model/gpuLists";
import type { Recorder } from "../../model/recorder";
import { join } from "../../values/lists";
import { contains, spanKey, type Span } from "../../values/span";
import { either, empty, literal, type Text } from "../../values/text";
import type { Observer } from "./evaluation";
import { wordsOf } from "./lists";
import type { Value } from "./values";

/** A string, or the strings of a list joined with ";". */
function carried(value: Value): Text {
  if (value.kind === "choice") return either(value.condition, carried(value.yes), carried(value.no));
  if (value.kind !== "list") return value.kind === "text" ? value.text : empty;
  return join(wordsOf(value.items.filter((item) => item.value.kind === "text")), literal(";"));
}

/** Records the variables of a file that carry GPU targets. Each place is recorded once for each value. */
export function variableObserver(within: Span, recorder: () => Recorder): Observer {
  const seen = new WeakMap<Value, Set<string>>();
  return (event, name, value, span) => {
    if (!["text", "list", "choice"].includes(value.kind) || !contains(within, span)) return;
    const places = seen.get(value) ?? new Set();
    if (places.has(spanKey(span))) return;
    seen.set(value, places.add(spanKey(span)));
    const text = carried(value);
    recordVariable(recorder(), name, text, { span });
    if (event === "defined") recordPossibleGpus(recorder(), name, text, { span });
  };
}
