import type { Span } from "../values/span";
import type { Recorder } from "./recorder";

/** An inequality between the ROCm or HIP version, or a part of it, and a number. */
export interface VersionTest {
  part?: "major" | "minor" | "patch";
  number: string;
  asStrings: boolean;
  span: Span;
}

/** The tests of one condition of a recipe. `standsAlone` where only "and" joins them, and no test around them settles the major. */
export function recordVersionTests(recorder: Recorder, tests: VersionTest[], standsAlone: boolean): void {
  const { comparisons } = recorder.unit;
  for (const { part, number, asStrings, span } of tests) {
    if (asStrings && !part) comparisons.push({ flaw: "as-strings", ...recorder.fact({ span }), version: number });
  }
  const [major, otherMajor] = tests.filter(({ part }) => part === "major");
  const minor = tests.find(({ part }) => part === "minor");
  if (major && !minor) comparisons.push({ version: major.number, ...recorder.fact(major) });
  if (!standsAlone || !major || otherMajor || !minor || minor.number === "0") return;
  const version = `${major.number}.${minor.number}`;
  comparisons.push({ flaw: "parts-separately", ...recorder.fact({ span: minor.span }), version });
}
