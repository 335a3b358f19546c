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

/** The answer that rules out all later tests of the same subject and kind, if it has one. */
export function excludingAnswer({ kind }: Test): boolean | undefined {
  return kind === "atLeast" ? false : kind === "equals" ? true : undefined;
}

/** One of 30 bits, the same for all tests of a subject. */
export function bitOf({ subject }: Test): number {
  let hash = 0;
  for (let at = 0; at < subject.length; at++) hash = (hash * 7 + subject.charCodeAt(at)) % 0x7fff;
  return 1 << (hash % 30);
}
