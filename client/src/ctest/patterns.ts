import { runInNewContext } from "node:vm";
import type { Test } from "./listing";
import type { Report } from "./transcript";

/** A project's pattern may backtrack without end, and the editor waits meanwhile. */
const timeLimitMilliseconds = 250;

/**
 * CTest matched the test's patterns against our log as well. This is what it would have reported on the test's own
 * `output`, or nothing if that cannot be told.
 */
export function reportWithoutLog(test: Test, report: Report, output: string | undefined): Report | undefined {
  const { passPatterns, failPatterns, willFail } = test;
  if (passPatterns.length + failPatterns.length === 0) return report;
  if (report.status !== "passed" && report.status !== "failed") return report;
  if (output === undefined) return undefined;
  const [required, forbidden] = [matchesAny(passPatterns, output), matchesAny(failPatterns, output)];
  if (required === undefined || forbidden === undefined) return undefined;

  const ended = (fault: string): Report =>
    (fault !== "") === willFail
      ? { ...report, status: "passed", detail: "" }
      : { ...report, status: "failed", detail: fault };
  if (forbidden) return ended(`Error regular expression found in output: ${failPatterns.join(", ")}`);
  if (required) return ended("");
  if (passPatterns.length > 0) return ended(`Required regular expression not found: ${passPatterns.join(", ")}`);
  // The exit status decides, and CTest does not tell it where a pattern matched the log.
  const logMayHaveMatched = willFail ? report.status === "passed" : report.detail !== "";
  return logMayHaveMatched ? undefined : report;
}

function matchesAny(patterns: string[], text: string): boolean | undefined {
  try {
    const context = { expressions: patterns.map(toRegExp), text };
    const code = "expressions.some((expression) => expression.test(text))";
    return runInNewContext(code, context, { timeout: timeLimitMilliseconds }) === true;
  } catch {
    return undefined;
  }
}

/** CMake has no counted repeats and no classes such as \d, and a backslash within brackets is itself. */
function toRegExp(pattern: string): RegExp {
  const source = pattern.replaceAll(
    /\[(\^?)(.[^\]]*)\]|\\(.)|[{}]/gs,
    (token, not: string, set?: string, escaped?: string) => {
      if (set !== undefined) return `[${not}${set.replaceAll(/[\\\]]/g, "\\$&")}]`;
      return (escaped ?? token).replace(/\W/, "\\$&");
    },
  );
  return new RegExp(source, "s");
}
