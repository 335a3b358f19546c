export interface GoogleTestCase {
  /** A case that the program did not survive has failed. */
  outcome: "OK" | "SKIPPED" | "FAILED";
  lines: string[];
}

/** The cases in a program's output; none when it does not use GoogleTest. */
export function googleTestCases(lines: string[]): GoogleTestCase[] {
  const cases: GoogleTestCase[] = [];
  let open: GoogleTestCase | undefined;
  for (const line of lines) {
    const mark = /\[ +(RUN|OK|SKIPPED|FAILED) +\] /.exec(line)?.[1];
    if (mark === "RUN") {
      open = { outcome: "FAILED", lines: [] };
      cases.push(open);
    } else if (open && mark) {
      if (mark === "OK" || mark === "SKIPPED") open.outcome = mark;
      open = undefined;
    } else open?.lines.push(line);
  }
  return cases;
}
