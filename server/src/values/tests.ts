import { compareVersions, type Version } from "../catalog/version";

/** One yes-or-no question that evaluation cannot answer. */
export type Test =
  | { kind: "atLeast"; subject: string; version: Version }
  | { kind: "equals"; subject: string; value: string }
  /** Without `byDefault` both answers are usual; with "unknown" one is, and we cannot tell which. */
  | { kind: "setting"; subject: string; byDefault?: boolean | "unknown" }
  /** `standsIn` for a condition that was too intricate to keep, so that what it excludes is forgotten. */
  | { kind: "opaque"; subject: string; standsIn?: boolean };

function compareStrings(a: string, b: string): number {
  return a === b ? 0 : a < b ? -1 : 1;
}

/** A total order that keeps the tests of one subject together, versions ascending. */
export function compareTests(a: Test, b: Test): number {
  if (a === b) return 0;
  const order = compareStrings(a.subject, b.subject) || compareStrings(a.kind, b.kind);
  if (order !== 0) return order;
  if (a.kind === "atLeast" && b.kind === "atLeast") return compareVersions(a.version, b.version);
  if (a.kind === "equals" && b.kind === "equals") return compareStrings(a.value, b.value);
  return 0;
}

/** Whether its answer tells nothing of any other test. */
export function standsAlone({ kind }: Test): boolean {
  return kind === "opaque" || kind === "setting";
}

/** What `known` having the given answer tells of a test that does not come before it. */
export function consequence(known: Test, answer: boolean, later: Test): boolean | undefined {
  if (known.subject !== later.subject || known.kind !== later.kind) return undefined;
  if (compareTests(known, later) === 0) return answer;
  const excluded = known.kind === "atLeast" ? !answer : answer;
  return excluded ? false : undefined;
}
