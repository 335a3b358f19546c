/** The last words of test frameworks that exit with success though they ran no case, or skipped every one. */
const summaries = [
  // GoogleTest
  /^\[ {2}PASSED {2}\] 0 tests\./,
  // Catch2
  /^No tests ran$|^No test cases matched|^test cases: +(\d+) \| +\1 skipped$/,
  // doctest
  /^\[doctest\] test cases: +0 \|/,
  // pytest
  /^=* ?\d+ skipped(, \d+ (deselected|warnings?))* in [\d.]+s\b/,
];

/** Whether a program's test framework says that no case ran. */
export function ranNoCase(lines: string[]): boolean {
  return (
    lines.some((line) => summaries.some((summary) => summary.test(line))) ||
    skippedInGoogleTestSetUp(lines) ||
    skippedAllOfUnittest(lines)
  );
}

/** After a skip in a global environment, GoogleTest 1.12 starts no case and counts them all as passed. */
function skippedInGoogleTestSetUp(lines: string[]): boolean {
  return lines.some((line) => /:\d+: Skipped$/.test(line)) && !lines.some((line) => line.includes("[  SKIPPED ]"));
}

function skippedAllOfUnittest(lines: string[]): boolean {
  const [, ran, skipped = "0"] = /^Ran (\d+) tests? in .*\n\nOK(?: \(skipped=(\d+)\))?$/m.exec(lines.join("\n")) ?? [];
  // A class that is skipped in its set-up counts as skipped, but not as run.
  return ran === "0" || ran === skipped;
}
