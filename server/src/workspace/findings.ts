import { severities, type Finding } from "../rules/rule";
import { spanKey } from "../values/span";

/** A finding that is reached in several ways appears once, at its most severe. */
export function withoutRepeats<T extends Pick<Finding, "code" | "span" | "severity">>(findings: T[]): T[] {
  const kept = new Map<string, T>();
  for (const finding of findings) {
    const key = `${finding.code} ${spanKey(finding.span)}`;
    const twin = kept.get(key);
    if (!twin || severities.indexOf(finding.severity) < severities.indexOf(twin.severity)) kept.set(key, finding);
  }
  return [...kept.values()];
}
