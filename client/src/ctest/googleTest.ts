import type { Test } from "./listing";

export interface GoogleTestCase {
  /** A case that the program did not survive has failed. */
  outcome: "OK" | "SKIPPED" | "FAILED";
  /** What SetUpTestSuite printed. The cases of a suite share the array. */
  setUp: string[];
  lines: string[];
}

const caseMark = /\[ +(RUN|OK|SKIPPED|FAILED) +\] /;

/** The cases in a program's output; none when it does not use GoogleTest. */
export function googleTestCases(lines: string[]): GoogleTestCase[] {
  const cases: GoogleTestCase[] = [];
  let setUp: string[] = [];
  let open: GoogleTestCase | "setUp" | undefined;
  for (const line of lines) {
    const mark = caseMark.exec(line)?.[1];
    if (mark === "RUN") {
      open = { outcome: "FAILED", setUp, lines: [] };
      cases.push(open);
    } else if (/\[-{10}\] \d+ tests? from /.test(line)) {
      setUp = [];
      open = "setUp";
    } else if (open === "setUp") {
      setUp.push(line);
    } else if (open && mark) {
      if (mark === "OK" || mark === "SKIPPED") open.outcome = mark;
      open = undefined;
    } else open?.lines.push(line);
  }
  return cases;
}

/** The output that belongs to `cases`, without that of main() and the global environments. */
export function linesOf(cases: GoogleTestCase[]): string[] {
  return [...new Set(cases.flatMap(({ setUp, lines }) => [setUp, lines]))].flat();
}

/** Whether the program ended before GoogleTest's summary, as when a case calls exit(). */
export function leftGoogleTestEarly(lines: string[], { command, environment }: Test): boolean {
  const summary = lines.findLastIndex((line) => /\[={10}\] \d+ tests? from |\[ {2}PASSED {2}\] /.test(line));
  const rest = lines.slice(summary + 1);
  // Other harnesses borrow the marks of a case, but have no banner or summary.
  const lastMark = rest.findLast((line) => caseMark.test(line)) ?? "";
  if (lastMark.includes("[ RUN ") || rest.some((line) => /\[={10}\] Running \d+ test/.test(line))) return true;
  const isBrief = [...command, ...environment].some((word) =>
    /(--gtest_brief|GTEST_BRIEF)\b(?!=(set:)?[0fF])/.test(word),
  );
  // Brief output announces nothing. Only the ready-made main() does so itself.
  return isBrief && rest.some((line) => /^Running main\(\) from .*g(test|mock)_main\.cc$/.test(line));
}
