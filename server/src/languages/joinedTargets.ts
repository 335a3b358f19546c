import type { Span } from "../values/span";
import { asString } from "../values/strings";
import { concat, symbol, unknown, type Text } from "../values/text";

/** GPU targets that are chosen elsewhere, with `separator` between them. */
export function joinedTargets(separator: Text, span?: Span): Text {
  const between = asString(separator);
  if (!between) return unknown(span);
  // A separator such as " --offload-arch=" makes a flag of each target, which two of them show.
  const one = symbol({ is: "targets" }, span);
  return /\w/.test(between) ? concat(one, separator, one) : symbol({ is: "targets", separator: between }, span);
}
